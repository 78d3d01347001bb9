// What crashes do to tasks that cannot simply go on: those too large to keep, too slow to save, or to blame.

import { describe, expect, test, vi } from "vitest";
import { StoredPieces } from "../../actors/object/stored-pieces.ts";
import { Script } from "../../actors/script/script.ts";
import { homeOwnerOf } from "../../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { countTime } from "../support/counted-time.ts";
import { openStage } from "../support/stage.ts";

const CUT_SHORT = "Your conversation was cut short by a restart.";
const READ = "function exports.read(key) return state[key] end";

const inHome = (path) => path.startsWith("/home/");

async function play(scripts, limits = {}) {
  const stage = await openStage(Object.fromEntries(Object.entries(scripts).filter(([path]) => !inHome(path))), limits);
  for (const [path, text] of Object.entries(scripts)) if (inHome(path)) await stage.save(path, text);
  let seat = await stage.join("Ann");
  return {
    stage,
    async type(line) {
      seat.take();
      seat.send(line);
      await stage.settle();
      return seat.take();
    },
    send: (line) => seat.send(line),
    async logIn() {
      seat = await stage.join("Ann");
      return seat.take();
    },
    async state(id, key) {
      const message = { type: "call", name: "read", args: [key], thread: "test" };
      return (await stage.world.router.ask(ENGINE, id, message, inBackground()))[0];
    },
  };
}

describe("a builder's saved tasks", () => {
  const HOME = {
    "/start": `add_object("/items/pearl") add_exit("in", "/home/bea/start")`,
    "/items/pearl": `set_short("a pearl")`,
    "/home/bea/npcs/clerk": `set_name("clerk")
      function on_given()
        local ballast = ("x"):rep(state.size or 20000)
        return self.askYesNo("Keep it?") and #ballast > 0
      end
      add_action("fatten", nil, function() state.size = 300000 end)`,
    "/home/bea/start": `set_short("Bea's") add_object("npcs/clerk")`,
  };
  const open = () => play(HOME, { builder_stored_bytes: 200_000 });
  const stored = (stage) => stage.world.quotas.held(homeOwnerOf("/home/bea/start"), "stored");

  test("count as stored bytes for as long as they wait, before a crash and after", async () => {
    const { stage, type, logIn } = await open();
    for (const line of ["get pearl", "in"]) await type(line);
    const before = stored(stage);
    await type("give pearl to clerk");
    expect(stored(stage) - before).toBeGreaterThan(20_000);
    await stage.crash();
    expect(stored(stage) - before).toBeGreaterThan(20_000);
    expect(await logIn()).toContain("Keep it?");
    await type("no");
    expect(stored(stage) - before).toBeLessThan(1000);
  });

  test("leave the store once they are no longer counted", async () => {
    const { stage, type } = await open();
    for (const line of ["get pearl", "in", "give pearl to clerk", "no"]) await type(line);
    expect(await stage.world.journal.scan("pieces")).toEqual([]);
    await type("give pearl to clerk");
    await stage.crash();
    expect(stage.errors).toEqual([]);
  });

  test("are still charged after a restart for the messages that started them", async () => {
    const { stage, type } = await play({
      "/start": `add_exit("in", "/home/bea/start")`,
      "/home/bea/start": `function exports.hoard(text) text = nil sleep(100) end
        add_action("fill", nil, function() for _ = 1, 10 do send(this(), "hoard", ("x"):rep(50000)) end end)`,
    });
    for (const line of ["in", "fill"]) await type(line);
    await stage.restart();
    const memory = () => stage.world.quotas.held(homeOwnerOf("/home/bea/start"), "memory");
    expect(memory()).toBeGreaterThan(500_000);
    await stage.wait(100);
    expect(memory()).toBeLessThan(100_000);
  });

  test("that are too large go on for as long as the server does", async () => {
    const { stage, type } = await open();
    for (const line of ["get pearl", "in", "fatten", "give pearl to clerk"]) await type(line);
    expect(await type("no")).toContain("pearl");
    expect(stage.errors).toEqual([]);
  });

  test.each(["crash", "restart"])(
    "that are too large end at a %s: all are told, and the gift comes back",
    async (end) => {
      const { stage, type, logIn } = await open();
      for (const line of ["get pearl", "in", "fatten", "give pearl to clerk"]) await type(line);
      await stage[end]();
      expect(await logIn()).toContain(CUT_SHORT);
      expect(await type("i")).toContain("a pearl");
      expect(stage.errors).toEqual([expect.stringMatching(/lost its waiting tasks: .*builder_stored_bytes/)]);
    },
  );
});

test("a gift comes back if its task was saved by another version", async () => {
  const { stage, type, logIn } = await play({
    "/start": `set_short("The start") add_object("/npcs/clerk") add_object("/items/pearl")`,
    "/items/pearl": `set_short("a pearl")`,
    "/npcs/clerk": `set_name("clerk") function on_given() return self.askYesNo("Keep it?") end`,
  });
  for (const line of ["get pearl", "give pearl to clerk"]) await type(line);
  const { journal } = stage.world;
  for (const [key, piece] of await journal.scan("pieces")) journal.put("pieces", key, { ...piece, version: "0" });
  await journal.saved();
  await stage.crash();
  expect(await logIn()).toContain(CUT_SHORT);
  expect(await type("i")).toContain("a pearl");
  expect(stage.errors).toEqual([expect.stringMatching(/lost its waiting tasks: .*another version/)]);
});

test("a gift comes back if its hook refuses it after being edited away, and after a crash", async () => {
  const { stage, type, logIn } = await play({
    "/start": `add_object("/npcs/clerk") add_object("/items/pearl")`,
    "/items/pearl": `set_short("a pearl")`,
    "/npcs/clerk": `set_name("clerk") function on_given() return self.askYesNo("Keep it?") end`,
  });
  for (const line of ["get pearl", "give pearl to clerk"]) await type(line);
  await stage.save("/npcs/clerk", `set_name("clerk")`);
  await stage.crash();
  await logIn();
  await type("no");
  expect(await type("i")).toContain("a pearl");
});

test("a thing that has destroyed itself finishes its task after a crash", async () => {
  const { stage, type, logIn } = await play({
    "/start": `set_short("The start") add_object("/items/potion")`,
    "/items/potion": `set_short("a potion")
      add_action("quaff", nil, function(ob) destroy(this()) sleep(10) ob:add("gold", 5) end)`,
  });
  await type("quaff");
  await stage.crash();
  await stage.restart();
  await logIn();
  await stage.wait(11);
  expect(await type("i")).toContain("You have 5 gold.");
  expect(await stage.world.journal.scan("pieces")).toEqual([]);
  expect(stage.errors).toEqual([]);
});

test("a line typed after a crash does not overtake the command that was under way", async () => {
  const { stage, type, send } = await play({
    "/start": 'add_object("/items/bone") add_object("/npcs/dog")',
    "/items/bone": 'set_short("a bone")',
    "/npcs/dog": 'set_name("dog") function on_given() return false end',
  });
  await type("get bone");
  // The dog is slow to wake, both before the crash and after it.
  stage.world.router.sweep(0);
  const get = stage.store.get.bind(stage.store);
  const wakings = [];
  const reads = vi.spyOn(stage.store, "get").mockImplementation(async (collection, key) => {
    if (key.startsWith("/npcs/dog")) await new Promise((resolve) => wakings.push(resolve));
    return get(collection, key);
  });
  const settle = vi.spyOn(stage, "settle").mockResolvedValue();
  send("give bone to dog");
  await expect.poll(() => [...stage.world.places.contents("player:ann")]).toEqual([]);
  await stage.world.journal.saved();
  await stage.crash();
  const seat = await stage.connect("Ann", stage.world.accounts.find("Ann"));
  seat.send("inventory");
  await expect.poll(() => seat.seen).toContain("Exits:");
  reads.mockRestore();
  settle.mockRestore();
  wakings.at(-1)();
  expect(await seat.type()).toMatch(/hands a bone back.*a bone.*You have/s);
});

test("tasks that begin and end between two commits write nothing of themselves", async () => {
  const { stage, type } = await play({
    "/start": `add_action("count", nil, function(ob) for _ = 1, 5 do ob:add("n", 1) end end)`,
  });
  const release = stage.world.journal.hold();
  const commit = vi.spyOn(stage.store, "commit");
  const typed = type("count");
  await expect.poll(() => stage.world.router.recipientOf("player:ann").field("n")).toBe(5);
  release();
  await typed;
  expect(commit.mock.calls.flat(2).map(({ collection }) => collection)).toEqual(["objects"]);
});

describe("a task that brings the server down", () => {
  /** Starts the server until it stays up. It goes down whenever a task of that name is about to run. */
  async function crashWhile(stage, label, begin) {
    let crashes = 0;
    const { nextReady } = Script.prototype;
    vi.spyOn(Script.prototype, "nextReady").mockImplementation(function () {
      const task = nextReady.call(this);
      if (task?.spec.label !== label) return task;
      crashes++;
      void stage.engine.abandon();
      throw new Error("down");
    });
    const settle = stage.settle.bind(stage);
    stage.settle = () => stage.engine.settle(300).then(() => {});
    await begin();
    for (let handled = 0; handled < crashes && crashes < 10; handled++) await stage.crash();
    stage.settle = settle;
    return { crashes, reports: stage.errors.filter((error) => !error.includes("Error: down")) };
  }

  test("each time it resumes is ended after three tries, and no other is", async () => {
    const { stage, type, state } = await play({
      "/start": `add_action("doom", nil, function() finally(function() state.ended = true end) sleep(5) end)
        add_action("nap", nil, function() sleep(100) state.napped = true end)
        add_action("ring", nil, function() send("/belfry", "ring") end) ${READ}`,
      "/belfry": `function exports.ring() for _ = 1, 10 do sleep(1) state.rung = (state.rung or 0) + 1 end end ${READ}`,
    });
    for (const line of ["doom", "nap", "ring"]) await type(line);
    const { crashes, reports } = await crashWhile(stage, "the action doom", () => stage.crash(6));
    expect(crashes).toBe(3);
    expect(reports).toEqual([expect.stringMatching(/doom was ended, since the server went down each time/)]);
    await stage.wait(100);
    expect([await state("/start", "ended"), await state("/start", "napped"), await state("/belfry", "rung")]).toEqual([
      true,
      true,
      10,
    ]);
  });

  test("each time it begins is not begun again after three tries, and its caller goes on", async () => {
    const { stage, send, state } = await play({
      "/start": `add_action("go", nil, function() state.began = true state.ok = pcall(call, "/pit", "doom") end) ${READ}`,
      "/pit": "function exports.doom() end",
    });
    const { crashes, reports } = await crashWhile(stage, "the export doom", async () => {
      // The letter is committed while its reader wakes.
      const { router, journal } = stage.world;
      void router.recover(
        (id) => id === "/pit",
        expect
          .poll(() => journal.scan("work"))
          .toHaveLength(2)
          .then(() => []),
      );
      send("go");
      await expect.poll(() => stage.errors).toHaveLength(1);
    });
    expect(crashes).toBe(4);
    expect(reports).toEqual([expect.stringMatching(/doom was not run, since the server went down each time/)]);
    expect(await state("/start", "ok")).toBe(false);
  });
});

test("a turn too long for a commit to wait for is ended by a crash in its middle, and only that", async () => {
  const { stage, type, send, state } = await play(
    {
      "/start": `add_action("nap", nil, function() sleep(5) state.napped = true end)
      add_action("grind", nil, function()
        finally(function() state.ended = true end)
        state.began = true
        yield()
        state.began = "half"
        while true do end
      end) ${READ}`,
    },
    { turn_ms: 60_000 },
  );
  await type("nap");
  send("grind");
  const { journal } = stage.world;
  await expect.poll(() => journal.isClosing).toBe(true);
  await stage.clock.advance(20);
  await journal.saved();
  await stage.crash(5);
  expect([await state("/start", "began"), await state("/start", "ended"), await state("/start", "napped")]).toEqual([
    true,
    true,
    true,
  ]);
  expect(stage.errors).toEqual([expect.stringMatching(/grind was ended, since the server went down in mid-turn/)]);
});

test("a crash in the middle of a task's first turn leaves nothing of that turn in `state`", async () => {
  const { stage, send, state } = await play(
    {
      "/start": `add_action("grind", nil, function()
        state.due = os.time() + 5
        spawn(function() sleep(5) state.napped = true end)
        send(this(), "grind")
      end)
      function exports.grind()
        state.runs = (state.runs or 0) + 1
        while os.time() < state.due do end
      end ${READ}`,
    },
    { turn_ms: 60_000 },
  );
  const { journal } = stage.world;
  const release = journal.hold();
  send("grind");
  await expect.poll(() => stage.world.router.recipientOf("/start").lifeCycle.script.busy).toBe(true);
  release();
  await stage.clock.advance(20);
  await journal.saved();
  await stage.crash(5);
  expect([await state("/start", "runs"), await state("/start", "napped")]).toEqual([1, true]);
});

test("`wait_ticks` keeps its count through a restart and then a crash", async () => {
  const { stage, type, state } = await play({
    "/start": `add_action("nap", nil, function() wait_ticks(100) state.napped = true end) ${READ}`,
  });
  const tick = stage.world.settings.tick_ms / 1000;
  await type("nap");
  await stage.restart();
  await stage.wait(90 * tick);
  await stage.crash();
  await stage.wait(11 * tick);
  expect(await state("/start", "napped")).toBe(true);
});

test("a task's reminder that arrives after it has finished does not cut the conversation short", async () => {
  const game = await play({
    "/start": 'add_action("quiz", nil, function() while self.askYesNo("More?") do self.say("A star.") end end)',
  });
  await game.type("quiz");
  const { router } = game.stage.world;
  const { thread } = router.recipientOf("player:ann").conversation.save();
  router.send("/start", "player:ann", { type: "rejoin", thread, task: -1 }, inBackground());
  await game.stage.settle();
  expect(await game.type("yes")).toMatch(/A star.*More/s);
});

test.each([
  ["is saved", "", 300],
  ["is undone", "state.bad = print", 0],
])("a builder's long turn that spawns many tasks, and %s, leaves the same after a crash", async (_, ending, woken) => {
  countTime(1);
  const { stage, type, logIn } = await play({
    "/start": `add_exit("in", "/home/bea/start")`,
    "/home/bea/start": `local woken = 0
      add_action("count", nil, function(ob) tell(ob, woken .. " woke.") end)
      add_action("doze", nil, function() sleep(100) end)
      add_action("swarm", nil, function()
        for _ = 1, 300 do spawn(function() sleep(10) woken = woken + 1 end) end
        ${ending}
      end)`,
  });
  const staging = vi.spyOn(StoredPieces.prototype, "stage");
  for (const line of ["in", "doze", "swarm"]) await type(line);
  expect(staging.mock.calls.filter(([{ bytes }]) => bytes.length > 5000).length).toBeGreaterThan(2);
  await stage.crash();
  await stage.wait(11);
  await logIn();
  expect(await type("count")).toMatch(new RegExp(`^${woken} woke`));
});
