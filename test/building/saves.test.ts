import { expect, test } from "vitest";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import { liveMiB, serve } from "../limits/server.ts";
import { Client, PASSWORD } from "../support/client.ts";
import { sized } from "../support/full-run.ts";

const room = (version) => `
  local ballast = ("${version}"):rep(20000)
  every(60, "ring")
  function ring() state.rings = (state.rings or 0) + 1 end
  function on_reload() state.reloads = (state.reloads or 0) + 1 end
  add_action("poke", nil, function(ob, n)
    state.pokes = (state.pokes or 0) + 1
    tell(ob, "Poked " .. n .. " in version " .. ballast:sub(1, #"${version}") .. ".")
  end)`;

const SAVES = sized({ usual: 40, full: 200 });

test(`${SAVES} saves of a room in which 50 players act lose nothing, double nothing and keep nothing`, async () => {
  const clock = new VirtualClock();
  const server = await serve({ "/start": room(1) }, {}, { clock });
  const wizard = await server.join("Wiz", "wizard");
  const names = Array.from({ length: 50 }, (_, n) => `Bot${String(n).replace(/\d/g, (digit) => "abcdefghij"[digit])}`);
  const players = await Promise.all(names.map((name) => server.join(name)));
  const memory = [];
  for (let version = 2; version <= SAVES + 1; version++) {
    await Promise.all([
      wizard.ask(`write here\r\n${room(version)}\r\n.`, `Saved /start version ${version}`),
      ...players.map((player) =>
        player.ask(`poke ${version}`, new RegExp(`Poked ${version} in version (${version}|${version - 1})\\.`)),
      ),
    ]);
    await clock.advance(3000);
    if (version % (SAVES / 2) === 1) memory.push([server.world.quotas.held("(world)", "memory"), liveMiB()]);
  }
  await wizard.ask("evalin here state.pokes, state.rings, state.reloads", `=> ${50 * SAVES}, ${SAVES / 20}, ${SAVES}`);
  expect(server.world.timers.of("/start")).toHaveLength(1);
  expect(server.logged).toEqual([]);
  // Had each version's 60 KB of ballast stayed, the second half would add 1.2 MB, or 6 MB in the full run.
  expect(memory[1][0] - memory[0][0]).toBeLessThan(256 * 1024);
  expect(memory[1][1] - memory[0][1]).toBeLessThan(3);
}, 120_000);

test("a paste in one packet is stored whole, with its indentation, and runs no command", async () => {
  const server = await serve();
  const ann = await server.join("Ann", "wizard");
  const text = "--[[\nquit\n\t  indented #r\n\n]]\n";
  await ann.ask(`edit /t/items/sword\r\n${text}.`, "Saved /t/items/sword version 1");
  expect(server.world.library.source("/t/items/sword").text).toBe(text);
});

test("a paste with an over-long line is not saved with a hole in it", async () => {
  const server = await serve({}, { line_bytes: 100 });
  const ann = await server.join("Ann", "wizard");
  await ann.ask(`edit /t/a\r\nx = 1\r\n--${"y".repeat(200)}\r\n.`, "Not saved: a line was too long");
  await ann.ask(`.q\r\nwrite /t/b\r\nx = 1\r\n--${"y".repeat(200)}\r\n.`, "Not saved: line 2 was longer");
  await ann.ask("drafts", /edit \/t\/a.*edit \/t\/b/s);
});

test("a banned player is put out and kept out until the ban is lifted", async () => {
  const server = await serve();
  const [wizard, ann] = [await server.join("Wiz", "wizard"), await server.join("Ann")];
  await wizard.ask("ban ann spam", "Ann is now banned.");
  await ann.closed;
  await (await Client.telnet(server.telnetPort)).ask(`connect ann ${PASSWORD}`, "Ann is banned: spam");
  await wizard.ask("unban ann", "no longer banned");
  expect(await (await Client.telnet(server.telnetPort)).logIn("Ann")).toContain("The start");
});
