import { describe, expect, it } from "vitest";
import { list, tableOf } from "../../src/protocol/values.ts";
import { machine } from "./harness.ts";

const CONTENTS = tableOf([
  ["n", 1],
  ["name", "x"],
  ["list", list([3, 1, 2])],
]);

describe("a saved table", () => {
  it.each([
    "state.n = 2",
    "state.n = 1.0",
    "state.n = nil",
    "state.other = false",
    "rawset(state, 'n', 2)",
    "state.list[2] = nil",
    "table.insert(state.list, 4)",
    "table.remove(state.list, 1)",
    "table.sort(state.list)",
    "table.move({9}, 1, 1, 1, state.list)",
    "state = {}",
  ])("is changed by %s", (code) => {
    const { state, run } = machine({ state: CONTENTS });
    run(code);
    expect(state.changed).toBe(true);
    expect(state.capture()).not.toEqual(CONTENTS);
    expect(state.changed).toBe(false);
  });

  it.each([
    "state = state or {}",
    "state.n = 1 state.name = 'x' state.missing = nil",
    "local t = {state.list} t[2] = #state.list",
    "setmetatable(state, {})",
  ])("is not changed by %s", (code) => {
    const { state, run } = machine({ state: CONTENTS });
    run(code);
    expect(state.changed).toBe(false);
  });

  it("watches tables from when they are attached until they leave", () => {
    const { state, run } = machine();
    const changes = ["t = {{}} state.t = t", "t[1].x = 1", "state.t = nil", "t[1].x = 2"].map((code) => {
      run(code);
      const { changed } = state;
      state.capture();
      return changed;
    });
    expect(changes).toEqual([true, true, true, false]);
  });

  it("shares a table with another saved table", () => {
    const { vm, env, state, chunk, run } = machine();
    const other = vm.savedTable(CONTENTS);
    const shared = vm.environment(other).run(chunk("return state.list"), {}).ref(0);
    env.set("shared", shared);
    run("state.shared = shared");
    state.capture();
    run("shared[1] = 0");
    expect([state.changed, other.changed]).toEqual([true, true]);
  });

  it("stays the same table when assigned or restored", () => {
    const { state, start, finish, run } = machine({ state: CONTENTS });
    run("old = state");
    const fiber = start("state = {a = state.n}");
    fiber.keepGlobals();
    finish(fiber);
    expect(state.capture()).toEqual(tableOf([["a", 1]]));
    state.restore(CONTENTS);
    expect(state.changed).toBe(false);
    expect(run("return old == state, old.a, old.n")).toEqual([true, null, 1]);
    expect(() => run("state = 5")).toThrow("/test:1: state must be a table, not a number value");
  });

  it.each([
    ["state.a = {[2] = {f = type}}", "state.a[2].f is a function, which cannot be saved"],
    ["state.a = {b = state}", "state.a.b is a table that contains itself"],
    ["local t = state for i = 1, 200 do t.t = {} t = t.t end", "is nested more than 100 deep"],
    ["local t = {} for i = 1, 24 do t = {t, t} end state.t = t", "limits.state_bytes"],
  ])("refuses %s", (code, message) => {
    const { state, run } = machine();
    run(code);
    expect(() => state.capture()).toThrow(message);
    expect(state.changed).toBe(true);
  });
});
