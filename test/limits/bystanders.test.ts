import { once } from "node:events";
import { connect } from "node:net";
import { setImmediate as nextPass } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import { PASSWORD } from "../support/client.ts";
import { homeWith } from "./runaways.ts";
import { catchUp, serve } from "./server.ts";

/** It runs until the world's clock has moved half a second, and says how far it got. */
const WORK = `
  local function work()
    local stop, n, sum = now() + 0.5, 0, 0
    repeat
      for _ = 1, 1000 do n = n + 1 sum = (sum * 31 + n) % 1000003 end
    until now() >= stop
    return n, sum
  end`;

test.each([
  ["by itself", "work()"],
  ["in pcall", "select(2, pcall(work))"],
  ["in a coroutine", "coroutine.wrap(function() coroutine.yield(work()) end)()"],
  ["in pcall in a coroutine", "select(3, coroutine.resume(coroutine.create(pcall), work))"],
])("half a second of honest work gives the right answer %s, while others play", async (_, call) => {
  const code = `${WORK} tell(ob, "Working.") yield() tell(ob, ("Got %d %d."):format(${call}))`;
  const clock = new VirtualClock();
  const { join, logged } = await serve(homeWith("bob", code), {}, { clock });
  const [ann, cat] = [await join("Ann", "wizard"), await join("Cat")];
  await ann.ask("goto /home/bob/arena", "Exits:");
  await ann.ask("run", "Working.");
  const end = performance.now() + 500;
  for (let looks = 0; looks < 3 || performance.now() < end; looks++) await cat.ask("look", "Exits:");
  expect(ann.transcript).not.toContain("Got ");
  await clock.advance(500);
  const [, steps, answer] = /Got (\d+) (\d+)\./.exec(await ann.expect(/Got .*\./));
  let sum = 0;
  for (let n = 1; n <= Number(steps); n++) sum = (sum * 31 + n) % 1000003;
  expect(Number(answer)).toBe(sum);
  expect(logged).toEqual([]);
});

test.each([
  ["recall", "The start"],
  ["quit", "Goodbye."],
])("%s works behind a stuck command, and others see the busy room and walk out", async (wayOut, answer) => {
  const scripts = homeWith("bob", 'tell(ob, "Stuck.") yield() while true do end');
  scripts["/home/bob/arena"] += ' function long() return "Sand everywhere." end';
  const { join, world } = await serve(scripts, { turn_ms: 600_000 });
  const [ann, cat] = [await join("Ann", "wizard"), await join("Cat", "wizard")];
  for (const player of [ann, cat]) await player.ask("goto /home/bob/arena", "Exits:");
  await ann.ask("run", "Stuck.");
  await cat.ask("look", "Sand everywhere.");
  await cat.ask("out", "The start");
  await ann.ask(wayOut, answer);
  expect(world.quotas.held("bob", "tasks")).toBeGreaterThan(0);
  expect(world.reports.of("bob", "error")).toEqual([]);
  world.limits.turn_ms = 1;
  await expect.poll(() => world.quotas.held("bob", "tasks")).toBe(0);
});

test("a builder's queue of slow calls does not keep players from the world's object", async () => {
  const scripts = {
    ...homeWith("bob", 'for i = 1, 200 do send("/start", "spin") end'),
    "/start": `
      exports.spin = public(function() state.spun = (state.spun or 0) + 1 for i = 1, 300000 do end end)
      add_action("count", nil, function(ob) tell(ob, "Spun " .. (state.spun or 0) .. ".") end)`,
  };
  const { join, world } = await serve(scripts);
  const [ann, cat] = [await join("Ann", "wizard"), await join("Cat")];
  await ann.ask("goto /home/bob/arena", "Exits:");
  // Any answer would wait for the disk, and the calls could all be done by then.
  ann.send("run");
  await expect.poll(() => world.quotas.held("bob", "tasks"), { interval: 1 }).toBeGreaterThan(1);
  expect(Number(/Spun (\d+)/.exec(await cat.ask("count", /Spun \d+\./))[1])).toBeLessThan(200);
  // Otherwise the server waits for them as it stops.
  world.limits.turn_ms = 0.1;
});

async function rawPlayer(port: number, name: string) {
  const socket = connect({ host: "127.0.0.1", port }).on("error", () => {});
  onTestFinished(() => void socket.destroy());
  const player = { socket, text: "" };
  socket.on("data", (bytes) => {
    player.text += bytes;
  });
  await once(socket, "connect");
  socket.write(`create ${name} ${PASSWORD}\n`);
  await expect.poll(() => player.text).toContain("Exits:");
  return player;
}

test("a flood of commands waits in its sender's own socket", async () => {
  const { join, telnetPort } = await serve({}, { commands_per_second: 20 });
  const cat = await join("Cat");
  const { socket } = await rawPlayer(telnetPort, "Ann");
  const start = performance.now();
  socket.write("say hi\n".repeat(4_000_000));
  await cat.expect('Ann says, "hi"');
  for (let n = 0; n < 10; n++) await cat.ask("look", "Exits:");
  const heard = cat.transcript.split("Ann says").length - 1;
  expect(heard).toBeLessThanOrEqual(21 + (20 * (performance.now() - start)) / 1000);
  expect(socket.writableLength).toBeGreaterThan(0);
});

test("a client that stops reading loses output, and nobody else does", async () => {
  const scripts = { "/start": 'add_action("roar", nil, function(_, n) emit(("x"):rep(60000) .. " " .. n .. ".") end)' };
  const { join, telnetPort } = await serve(scripts, { backlog_bytes: 2 ** 17, output_bytes_per_second: 2 ** 24 });
  const ann = await rawPlayer(telnetPort, "Ann");
  const cat = await join("Cat");
  ann.socket.pause();
  // The kernel's buffers take the first few MiB.
  for (let n = 1; n <= 200; n++) await cat.ask(`roar ${n}`, `x ${n}.`);
  expect(await catchUp(cat)).not.toContain("skipped");
  ann.socket.resume();
  await expect.poll(() => ann.text.slice(-300)).toContain("Some output was skipped");
  expect(ann.text.length).toBeLessThan(200 * 60_000);
});

test("a builder who changes data faster than the store takes it never makes a long commit for others to wait on", async () => {
  const code = 'for i = 1, 40 do call(clone("items/servant"), "save") end tell(ob, "Saved.")';
  const { join, world } = await serve(homeWith("bob", code));
  const ann = await join("Ann", "wizard");
  await ann.ask("goto /home/bob/arena", "Exits:");
  const { store } = world.journal.options;
  const commit = store.commit.bind(store);
  const sizes: number[] = [];
  store.commit = async (writes) => {
    sizes.push(writes.reduce((sum, { value }) => sum + (value?.length ?? 0), 0));
    // Ample for a script that was not held back to finish.
    for (let pass = 0; pass < 1000; pass++) await nextPass();
    return commit(writes);
  };
  await ann.ask("run", "Saved.");
  expect(sizes.reduce((sum, size) => sum + size)).toBeGreaterThan(40 * 250_000);
  expect(Math.max(...sizes)).toBeLessThan(2 ** 21);
});
