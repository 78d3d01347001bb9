// A VM that is built from the pieces of its log is the VM that wrote them, and a piece holds only what changed.

import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { ScriptError } from "../../src/lua/api.ts";
import { compile } from "../../src/lua/compile.ts";
import { LogTooLong, VmLog } from "../../src/lua/image.ts";
import { renameInVm } from "../../src/lua/renaming.ts";
import { StackFrame } from "../../src/lua/stack-frame.ts";
import { Stepper } from "../../src/lua/stepper.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { all, machine, writeImage } from "./harness.ts";
import { PRELUDE, taskProgram } from "./task-programs.ts";
import { translate } from "./tiers.ts";

const SEEDS = Number(process.env.LOG_SEEDS ?? 12);
const TASKS = 3;
const MOST_TURNS = 40;
/** At this turn its task is ended from outside. */
const CUT_SHORT = 12;

/** A machine with a log, and the pieces that a store would hold. */
function logged(code = "", options = {}) {
  const lua = machine(options);
  lua.run(code);
  const log = new VmLog(lua.vm);
  log.hold("env", () => lua.env);
  log.hold("state", () => lua.state);
  const pieces = [];
  function write(mostBytes?: number) {
    const piece = log.write(mostBytes);
    if (piece.whole) pieces.length = 0;
    pieces.push(piece);
    return piece;
  }
  function turn(key: string, fiber) {
    const outcome = lua.settle(fiber);
    if (outcome.status === "waiting") log.hold(key, () => fiber);
    else log.release(key);
    return outcome;
  }
  return { ...lua, log, pieces, write, turn, restore: (more = {}) => machine({ ...more, image: pieces }) };
}

describe("generated tasks", () => {
  /** Each turn says which task runs. All that it says and gives goes into the trace. */
  function takeTurn(lua, fibers, which: number, number: number): unknown[] {
    const fiber = fibers[which];
    if (!fiber) return [];
    const trace = [];
    fiber.adopt({ host: (call) => void trace.push(all(call)) });
    fiber.resolve([number]);
    if (number === CUT_SHORT) fiber.close();
    const outcome = lua.settle(fiber);
    if (outcome.status !== "waiting") fibers[which] = undefined;
    return [...trace, outcome.error?.message ?? (outcome.results && all(outcome.results)), lua.state.changed];
  }

  function begin(programs: string[]) {
    const lua = logged(PRELUDE);
    const fibers = programs.map((code) => lua.start(code, [{ handle: "/ann" }]));
    fibers[0].keepGlobals();
    return { lua, fibers };
  }

  function restored(image) {
    const lua = machine({ image });
    return { lua, fibers: Array.from({ length: TASKS }, (_, i) => lua.held[i]) };
  }

  const look = (lua) => lua.env.callNow(lua.env.get("look"), [], {}).value(0);

  test.each(Array.from({ length: SEEDS }, (_, i) => i + 1))("go on from their pieces, with seed %i", (seed) => {
    if (seed % 2 === 0) translate("always");
    const random = seededRandom(seed);
    const programs = Array.from({ length: TASKS }, () => taskProgram(random));
    const turns = Array.from({ length: MOST_TURNS }, () => Math.floor(random() * TASKS));
    const playOn = ({ lua, fibers }, from: number) => [
      ...turns.slice(from).map((which, i) => takeTurn(lua, fibers, which, from + i)),
      look(lua),
      lua.run("return words(), words()"),
    ];
    const expected = playOn(begin(programs), 0);
    const [{ lua, fibers }, twin] = [begin(programs), begin(programs)];
    for (const [i, fiber] of fibers.entries()) lua.log.hold(i, () => fiber);
    // Both use the libraries that looking needs.
    expect(look(lua)).toEqual(look(twin.lua));
    lua.write();
    for (const [number, which] of turns.entries()) {
      if (!fibers[which]) continue;
      expect(takeTurn(lua, fibers, which, number)).toEqual(expected[number]);
      takeTurn(twin.lua, twin.fibers, which, number);
      if (fibers[which]) lua.log.hold(which, () => fibers[which]);
      else lua.log.release(which);
      if (random() < 0.3) continue;
      lua.write();
      expect(lua.log.changed).toBe(false);
      const fromPieces = restored(lua.pieces);
      expect(look(fromPieces.lua)).toEqual(look(twin.lua));
      if (random() < 0.7) continue;
      expect(playOn(fromPieces, number + 1)).toEqual(expected.slice(number + 1));
      if (random() < 0.7) continue;
      const whole = writeImage(twin.lua.vm, { env: twin.lua.env, state: twin.lua.state, ...twin.fibers });
      expect(playOn(restored(whole), number + 1)).toEqual(expected.slice(number + 1));
    }
  });
});

describe("a piece holds", () => {
  const CHAT = "local n = 0 while true do local said = wait() n = n + 1 big[n], last = said, said end";
  const filled = (keys: number) => `big = {} for i = 1, ${keys} do big[i], big["k" .. i] = i, {} end`;

  function answerBytes(keys: number, others: number): number {
    const lua = logged(filled(keys));
    for (let i = 0; i < others; i++) lua.turn(`other ${i}`, lua.start("local mine = {} wait()"));
    const fiber = lua.start(CHAT);
    lua.turn("chat", fiber);
    lua.write();
    fiber.resolve(["yes"]);
    lua.turn("chat", fiber);
    const { whole, bytes } = lua.write();
    expect(whole).toBe(false);
    expect(lua.restore().run("return big[1], big[2], last")).toEqual(["yes", 2, "yes"]);
    return bytes.length;
  }

  test("one turn, whatever the size of the VM or the number of tasks", () => {
    const small = answerBytes(10, 0);
    expect(small).toBeLessThan(150);
    // The numbers of objects take a byte or two more.
    expect(answerBytes(5000, 0)).toBeLessThan(small + 30);
    expect(answerBytes(10, 1000)).toBeLessThan(small + 30);
  });

  test("a key once, however often it was written", () => {
    const lua = logged(filled(1000));
    lua.write();
    lua.run("for i = 1, 5000 do big.k7 = i end");
    expect(lua.write().bytes.length).toBeLessThan(30);
    expect(lua.restore().run("return big.k7")).toEqual([5000]);
  });

  test("a long string once, however long it stays on the stack", () => {
    const lua = logged();
    const fiber = lua.start("local text = ('x'):rep(20000) wait() wait() return #text");
    lua.turn("task", fiber);
    lua.write();
    lua.turn("task", fiber);
    expect(lua.write().bytes.length).toBeLessThan(100);
  });

  test("nothing of a task that changed nothing and has ended", () => {
    const lua = logged("n = 1 function describe() local t = { n } n = 1 return ('a well'):upper() end describe()");
    lua.write();
    for (let i = 0; i < 200; i++) lua.turn("look", lua.start("return describe()"));
    expect(lua.log.changed).toBe(false);
  });
});

test.each([
  ["a key", "t.a = 2"],
  ["a metatable", "setmetatable(t, {})"],
  ["an upvalue", "bump()"],
  ["a coroutine", "step()"],
  ["an iterator", "words()"],
  ["a builtin", "pairs = nil"],
  ["the random generator", "math.random()"],
  ["an address", "tostring(t)"],
])("a change to %s is noticed", (_, code) => {
  const lua = logged(`local n = 0 function bump() n = n + 1 end math.randomseed(1)
    t, step, words = { a = 1 }, coroutine.wrap(function() coroutine.yield() end), ("a b"):gmatch("%a")`);
  lua.write();
  lua.run(code);
  expect(lua.log.changed).toBe(true);
});

test("a local is followed even if its task is not held, once a closure shares it", () => {
  const lua = logged();
  const fiber = lua.start("local n = 1 function get() return n end wait() n = 2 wait()");
  lua.settle(fiber);
  lua.write();
  lua.settle(fiber);
  lua.write();
  expect(lua.restore().run("return get()")).toEqual([2]);
});

test("a task that is ended from outside is dead to those who hold its coroutine", () => {
  const lua = logged();
  const fiber = lua.start("co = coroutine.create(wait) coroutine.resume(co)");
  lua.turn("task", fiber);
  lua.write();
  fiber.close();
  lua.log.release("task");
  lua.write();
  expect(lua.restore().run("return coroutine.status(co)")).toEqual(["dead"]);
});

test("marks are kept, for each environment by itself", () => {
  const lua = logged("function early() end function late() end function never() end native = type");
  const other = lua.vm.environment(lua.state);
  lua.log.hold("other", () => other);
  const names = ["early", "late", "native", "never"];
  for (const name of ["early", "native"]) lua.env.mark(lua.env.get(name));
  lua.write();
  lua.env.mark(lua.env.get("late"));
  lua.write();
  const { env, held, vm, state } = lua.restore();
  expect(names.map((name) => env.hasMarked(env.get(name)))).toEqual([true, true, true, false]);
  for (const stranger of [held.other, vm.environment(state)])
    expect(names.filter((name) => stranger.hasMarked(env.get(name)))).toEqual([]);
});

test("plain data comes back as it was", () => {
  const lua = logged();
  const data = {
    gap: undefined,
    list: [[-0, 2 ** 40, -7, null], "é", "\ud800 龍"],
    map: new Map([[1, new Set([true])]]),
  };
  lua.log.hold("data", () => ({ ...data, bytes: new Uint8Array(99).fill(7) }));
  lua.write();
  expect(lua.restore().held.data).toStrictEqual({ ...data, bytes: new Uint8Array(99).fill(7) });
});

describe("a task goes on that was", () => {
  function outcomes(code: string, prepare: (fiber, lua) => void) {
    const lua = logged();
    const fiber = lua.start(code, ["first"]);
    lua.write();
    prepare(fiber, lua);
    lua.log.hold("task", () => fiber);
    lua.write();
    const next = lua.restore();
    return [next.settle(next.held.task), lua.settle(fiber)].map(({ results, error }) =>
      error ? { ...error, message: error.message, cause: undefined } : all(results),
    );
  }

  test("never started", () => {
    expect(outcomes("return ...", () => {})).toEqual([["first"], ["first"]]);
  });

  test("woken with results", () => {
    const results = [{ handle: "/ann" }, { table: [1, "a", "b", { table: [] }] }, null, 2.5];
    const wake = (fiber, lua) => lua.settle(fiber) && fiber.resolve(results);
    expect(outcomes("return wait()", wake)).toEqual([results, results]);
  });

  test.each([
    new Refusal("no", "timers"),
    new CallFailure("gone", "it has gone", "tasks"),
    Object.assign(new ScriptError("/a:1: no", ["/a:1: in main chunk"], "tasks", { "/a": 3 }), { deliberate: true }),
    new Error("a fault"),
  ])("woken with %s", (error) => {
    const [restored, original] = outcomes("wait()", (fiber, lua) => lua.settle(fiber) && fiber.reject(error));
    expect(restored).toEqual(original);
    expect(restored.message).toContain(error.message);
  });

  test("holding a refusal that it caught, and raises again", () => {
    const code = "caught = { select(2, pcall(refuse)) } wait() wait() error(caught[1], 0)";
    const [restored, original] = outcomes(code, (fiber, lua) => {
      lua.turn("task", fiber);
      lua.write();
      lua.settle(fiber);
    });
    expect(restored).toEqual(original);
    expect(restored.limit).toBe("timers");
  });

  test("stopped by the debugger, which changed its variables", () => {
    const text =
      "local up = 1\nlocal function make() local shut = 2 return function(own)\nreturn up, shut, own end end";
    const chunk = compile("/well", `${text}\nreturn make()(3)`, DEFAULT_LIMITS, 1);
    const lua = logged();
    const fiber = lua.env.start(chunk, [], {});
    const stepper = new Stepper(fiber);
    stepper.follow({ marksIn: () => ({ lines: new Set([3]), takesSteps: false }), passed() {} });
    do expect(fiber.run(1000).status).toBe("stopped");
    while (
      !StackFrame.of(fiber, 1, () => true)[0]
        .variables()
        .some(({ name }) => name === "own")
    );
    stepper.hold();
    lua.log.hold("task", () => fiber);
    lua.write();
    const typed = StackFrame.of(fiber, 1, () => true)[0].compile("up, shut, own = 10, 20, 30", "player:ann");
    lua.env.callNow(typed.fn, [], {});
    typed.keep();
    expect(lua.write().whole).toBe(false);
    const next = lua.restore({ chunkFor: () => chunk });
    expect(all(next.finish(next.held.task))).toEqual([10, 20, 30]);
  });
});

describe("the next piece is whole", () => {
  test("when the others have outgrown it, so that they stay few", () => {
    const lua = logged("n = 0");
    let [wholes, most] = [0, 0];
    for (let i = 0; i < 200; i++) {
      lua.run("n = n + 1");
      wholes += Number(lua.write().whole);
      most = Math.max(most, lua.pieces.length);
    }
    expect([wholes < 20, most < 20]).toEqual([true, true]);
    expect(lua.restore().run("return n")).toEqual([200]);
  });

  test("after a renaming", () => {
    const lua = logged("places = { ['/old'] = '/old' }");
    lua.write();
    renameInVm(lua.vm, (text) => text.replace("old", "new"));
    expect([lua.log.changed, lua.write().whole]).toEqual([true, true]);
    expect(lua.restore().run("return places['/new']")).toEqual(["/new"]);
  });

  test("when only a whole one fits, and after a refusal", () => {
    const lua = logged("text = ('a'):rep(1000)");
    lua.write(1500);
    lua.run("text = ('b'):rep(1000)");
    expect(lua.write(1500).whole).toBe(true);
    lua.run("more = ('c'):rep(1000)");
    expect(() => lua.write(1500)).toThrow(LogTooLong);
    lua.run("text = nil");
    expect([lua.log.changed, lua.write(1500).whole]).toEqual([true, true]);
    expect(lua.restore().run("return text, #more")).toEqual([null, 1000]);
  });
});

test("a missing piece is noticed", () => {
  const lua = logged();
  for (const code of ["a = 1", "a = 2", "a = 3"]) lua.write(lua.run(code)[0]);
  for (const image of [lua.pieces.slice(1), lua.pieces.toSpliced(1, 1)])
    expect(() => machine({ image })).toThrow(/damaged/);
});

test("changes that are never written do not keep dead tables alive", async () => {
  setFlagsFromString("--expose-gc");
  const lua = logged("boxes = {} for i = 1, 100 do boxes[i] = {} end");
  lua.write();
  const boxes = [];
  const context = { host: (call) => void boxes.push(new WeakRef(call.ref(0).ref)) };
  lua.run("for i = 1, 100 do boxes[i].text = ('x'):rep(50000) host(boxes[i]) boxes[i] = nil end", [], context);
  await new Promise(setImmediate);
  runInNewContext("gc")();
  expect(boxes.filter((box) => box.deref()).length).toBeLessThan(5);
  expect(lua.write().whole).toBe(true);
});
