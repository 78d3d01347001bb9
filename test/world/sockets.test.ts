// The main promises, over real sockets.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseTranscript } from "../../src/cli/play/transcript.ts";
import { APOLOGY, serve } from "../limits/server.ts";
import { Client } from "../support/client.ts";
import { spawnServer } from "../support/process.ts";

const nameOf = (n) => `Bot${String(n).replace(/\d/g, (digit) => "abcdefghij"[digit])}`;

test("on the starter world, a telnet and a WebSocket player meet, buy, and see their room rewritten", async () => {
  const server = await spawnServer();
  const [ann, bob] = [await Client.telnet(server.telnetPort), await Client.websocket(server.httpPort)];
  await ann.signUp("Ann");
  expect(await bob.signUp("Bob")).toMatch(/Here: .*Ann/);
  await bob.ask("say hi", 'You say, "hi"');
  await ann.expect('Bob says, "hi"');

  await bob.ask("talk crier", "[Enter");
  await bob.ask("", "[Enter");
  await bob.ask("", "You receive 50 gold.");
  for (const player of [ann, bob]) await player.ask("east", "The chandlery");
  await bob.ask("talk chandler", "1. A lantern");
  await bob.ask("1", "Agreed?");
  await bob.ask("yes", "Mind the oil.");

  await ann.ask(`claim ${server.claimCode}`, "You are now an admin.");
  await ann.ask('write here\r\nset_long("It has all melted.")\r\n.', "Saved /town/chandlery version 2");
  expect(await bob.ask("look", /Here: .*\./)).toMatch(/It has all melted\..*Here: .*chandler/s);
  await bob.ask("inventory", "a brass lantern");
});

test("the abbey's room and conversation run as written", async () => {
  const steps = parseTranscript("abbey", readFileSync(new URL("../gameplay/abbey.play", import.meta.url), "utf8"));
  const scripts = Object.fromEntries(
    steps.filter((step) => step.does === "script").map((step) => [step.path, step.text]),
  );
  const server = await serve(scripts);
  const [ann, bob] = [await server.join("Ann", "wizard"), await Client.websocket(server.httpPort)];
  await bob.signUp("Bob");
  await ann.ask(
    'eval for _, ob in ipairs(here:contents()) do ob:set("gold", 45) move(ob, "/abbey/gate") end',
    "=> nil",
  );
  await bob.ask("ring rope", "Nobody comes.");
  await ann.expect("Bob rings the bell in vain.");
  await ann.ask('eval match("bob"):set("class", "monk")', "=> nil");
  await bob.ask("ring bell", /The gate swings open\..*The cloister/s);
  await ann.ask("look", "The bell has been rung 2 times.");
  await bob.ask("talk chandler", "What will it be, Bob?");
  await bob.ask("1", "Agreed?");
  await bob.ask("y", "Mind the oil.");
  await bob.ask("talk chandler\n1\nyes", "You are short.");
});

test("fifty players in one NPC's conversation each get their own result, and a silent one delays nobody", async () => {
  const server = await serve({
    "/start": 'add_object("/t/npcs/seer")',
    "/t/npcs/seer": `function on_talk(player)
      number = self.askNumber("Number?", 0, 0, 99)
      word = self.askText("Word?")
      self.say(player.name .. " has " .. word .. number * 2 .. ".")
    end`,
  });
  const silent = await server.join("Silent");
  await silent.ask("talk seer", "Number?");
  const players = await Promise.all(Array.from({ length: 50 }, (_, n) => server.join(nameOf(n))));
  await Promise.all(players.map((player) => player.ask("talk seer", "Number?")));
  await Promise.all(players.map((player, n) => player.ask(String(n), "Word?")));
  const results = await Promise.all(players.map((player, n) => player.ask(`w${n}-`, / has .*\./)));
  for (const [n, result] of results.entries()) expect(result).toContain(`${nameOf(n)} has w${n}-${2 * n}.`);
  await silent.ask("7\r\nlate", "Silent has late14.");
});

test("A calls B calls A without deadlock", async () => {
  const server = await serve({
    "/start": `exports.pong = function(n) return n + 1 end
      add_action("ping", nil, function(ob) tell(ob, "Got " .. call("/b", "relay", 1)) end)`,
    "/b": 'exports.relay = function(n) return call(caller(), "pong", n * 10) end',
  });
  const ann = await server.join("Ann");
  expect(await ann.ask("ping", /Got \d+/)).toContain("Got 11");
});

test("an endless loop in one room leaves the others answering", async () => {
  const scripts = {
    "/start": 'add_exit("north", "/mill")',
    "/mill": 'add_action("spin", nil, function(ob) tell(ob, "Spinning.") yield() while true do end end)',
  };
  const server = await serve(scripts, { turn_ms: 600_000 });
  const [ann, bob] = [await server.join("Ann"), await server.join("Bob")];
  await ann.ask("north\r\nspin", "Spinning.");
  for (let n = 0; n < 20; n++) await bob.ask(`say ${n}`, `You say, "${n}"`);
  expect(server.world.scheduler.idle).toBe(false);
  expect(server.logged).toEqual([]);
  server.world.limits.turn_ms = 1;
  await ann.expect(APOLOGY);
});

test("a timer that sets itself again with no delay leaves the others answering", async () => {
  const server = await serve({
    "/start": `function whirl() state.n = (state.n or 0) + 1 after(0, "whirl") end
      add_action("whirl", nil, whirl)
      add_action("count", nil, function(ob) tell(ob, "Whirled " .. state.n .. ".") end)`,
  });
  const [ann, bob] = [await server.join("Ann"), await server.join("Bob")];
  await ann.ask("whirl\r\ncount", "Whirled");
  const count = async () => Number(/Whirled (\d+)/.exec(await bob.ask("count", /Whirled \d+\./))[1]);
  await expect.poll(count).toBeGreaterThan(100);
  await ann.ask("say hi", 'You say, "hi"');
  expect(server.logged).toEqual([]);
});

test("what a player types is shown as typed, less control codes, wherever it is shown", async () => {
  const server = await serve({
    "/start": `add_action("carve", nil, function(ob, text) state.carved = text end)
      add_action("sign", nil, function(ob) ob:set("job", self.askText("As what?")) emit("Signed " .. ob:get("job")) end)
      function long() return "Carved " .. (state.carved or "") end`,
  });
  const [ann, bob] = [await server.join("Ann", "wizard"), await server.join("Bob")];
  const [typed, shown] = ["#r#e<b>##\x1b[31m\x07#h #.", "#r#e<b>##[31m#h #."];
  for (const verb of ["say", "emote", "tell bob", "chat", "wall", "sign\r\n"]) {
    ann.send(`${verb} ${typed}`);
    await bob.expect(shown);
  }
  await ann.ask(`carve ${typed}\r\nlook`, `Carved ${shown}`);
  ann.send(`boot bob ${typed}`);
  await bob.expect(shown);
  expect(bob.transcript).not.toContain("\x07");
});

test("a login hook that throws leaves no ghost, and logging in again works", async () => {
  const server = await serve({
    "/start": 'function entered_inv() error("no entry") end',
    "/t/plugins/greeter": 'on("login", function() error("no greeting") end)',
  });
  const [ann, bob] = [await server.join("Ann"), await server.join("Bob")];
  await ann.ask("quit", "Goodbye.");
  await bob.ask("who", "1 in the game");
  await (await Client.telnet(server.telnetPort)).logIn("Ann");
  expect(await bob.ask("look", /Here: .*\./)).toContain("Here: Ann.");
});
