import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { EditableTable, edited } from "../../src/protocol/edits.ts";
import { list, sizeOf, tableOf } from "../../src/protocol/values.ts";
import { HELPERS, rare, usual } from "../support/state-changes.ts";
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

  it("gives edits that keep a copy of it equal, in size and in the order of its keys", () => {
    const turn = fc.array(fc.oneof({ weight: 100, arbitrary: usual }, rare), { minLength: 1, maxLength: 4 });
    let turnsEdited = 0;
    const property = fc.property(fc.array(turn, { maxLength: 40, size: "max" }), (turns) => {
      const { state, run } = machine({ limits: { value_bytes: 1e6 } });
      run(`${HELPERS} fill(state, 120)`);
      let saved = state.capture();
      let [filed, copy, since] = [saved, new EditableTable(saved), []];
      for (const parts of turns) {
        run(`local ob = ... ${parts.join("; ")}`, [{ handle: "/hall" }]);
        const edits = state.edits();
        if (edits) {
          const size = edits.reduce((sum, edit) => sum + copy.growth(edit), sizeOf(saved));
          for (const edit of edits) copy.apply(edit);
          since.push(...edits);
          state.editsSaved();
          [saved] = run("return state");
          expect(isDeepStrictEqual([copy.whole(), edited(filed, since), size], [saved, saved, sizeOf(saved)])).toBe(
            true,
          );
          turnsEdited++;
        } else {
          if (state.canCapture()) saved = state.capture();
          else state.restore(saved);
          [filed, copy, since] = [saved, new EditableTable(saved), []];
        }
        expect(state.changed).toBe(false);
      }
    });
    fc.assert(property, { seed: 20, numRuns: 150 });
    expect(turnsEdited).toBeGreaterThan(1000);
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
