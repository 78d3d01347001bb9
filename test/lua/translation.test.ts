// A function that has been translated to JavaScript does just what the interpreter would.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/lua/compile.ts";
import { protosOf } from "../../src/lua/fengari.ts";
import { js } from "../../src/lua/jit/source.ts";
import { sourceOf } from "../../src/lua/jit/translate.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { sized } from "../support/full-run.ts";
import { all, machine, writeImage } from "./harness.ts";
import { quoted } from "./programs.ts";
import { UNTIMED } from "./runaways.ts";
import { translate } from "./tiers.ts";
import { HOSTILE_NAMES, HOSTILE_TEXT, WILD_PROGRAMS } from "./wild-programs.ts";

const limits = { ...UNTIMED, script_bytes: 2 ** 20, value_bytes: 2 ** 24 };
const script = (code) => compile("/test", code, { ...DEFAULT_LIMITS, ...limits }, 1);
const translated = (chunk) => protosOf(chunk.proto).map(({ generated }) => generated !== undefined);

/** Answers the nth wait with n. At the stops that `isReborn` picks, it goes on in a VM that is read from an image. */
function play(chunk, sliceMs, isReborn = (_stop: number) => false) {
  let lua = machine({ limits });
  let fiber = lua.env.start(chunk, [], {});
  for (let stops = 0, waits = 0; ; stops++) {
    const outcome = fiber.run(sliceMs);
    if (outcome.status === "done") return [...all(outcome.results), lua.state.changed];
    if (outcome.status === "failed") throw outcome.error;
    if (isReborn(stops)) {
      const image = writeImage(lua.vm, { env: lua.env, state: lua.state, fiber });
      lua = machine({ limits, image, chunkFor: () => chunk });
      fiber = lua.held.fiber;
      fiber.adopt({});
    }
    if (outcome.status === "waiting") fiber.resolve([++waits]);
  }
}

test("generated programs give the same values and errors, however they are paused and saved", () => {
  fc.assert(
    fc.property(WILD_PROGRAMS, (code) => {
      const chunk = script(code);
      translate("never");
      const expected = play(chunk, 1000);
      translate("always");
      expect(play(chunk, 1000)).toEqual(expected);
      expect(play(chunk, 0, (stop) => stop % 7 === 0)).toEqual(expected);
      expect(translated(chunk)).toContain(true);
    }),
    { numRuns: Number(process.env.TRANSLATION_RUNS ?? sized({ usual: 40, full: 1000 })), endOnFailure: true },
  );
  expect(globalThis).not.toHaveProperty("escaped");
});

test("long strings are compared and used as keys as short ones are", () => {
  translate("always");
  const chunk = script(`local long = ("x"):rep(100)
    local a, b, c, t = long .. "a", long .. "a", long .. "b", {}
    t[a], t[c] = 1, 2
    return a == b, a == c, a ~= c, a < c, c <= a, t[b], t[c], t[long] == nil`);
  expect(play(chunk, 0).slice(0, -1)).toEqual([true, false, true, true, false, 1, 2, true]);
});

describe("generated source", () => {
  const sources = (name, text) => {
    const code = `local function ${name}(${name}) ::${name}:: g_${name} = ${name}.${name} .. ${text}
      if ${name}[${text}] == ${text} or ${text} < ${name} then goto ${name} end return {${name} = ${text}}, ${name}:${name}() end`;
    return protosOf(script(code).proto).map((proto) => sourceOf(proto).text);
  };

  test("is the same whatever the script's names and strings are", () => {
    const name = fc.oneof(fc.constantFrom(...HOSTILE_NAMES), fc.stringMatching(/^[A-Z]\w{0,9}$/));
    const text = fc.oneof(fc.constantFrom(...HOSTILE_TEXT), fc.string());
    fc.assert(
      fc.property(name, text, (name, text) => {
        expect(sources(name, quoted(`${text} `))).toEqual(sources("plain", '"words"'));
      }),
    );
  });

  test.each(["text", 1.5, Number.NaN, { text: "text" }, ["text"]])("cannot be given %s", (hole) => {
    expect(() => js`${hole}`).toThrow("only integers");
  });
});

describe("a function is translated", () => {
  const COUNT = "local n = 0 for i = 1, 100000 do n = n + i % 3 end return n";

  test("once it is hot, even in the middle of a loop, and for every VM that runs it", () => {
    translate("hot");
    const chunk = script(`local function cold() return 1 end cold() ${COUNT}`);
    expect(play(chunk, 1000)[0]).toBe(100_000);
    expect(translated(chunk)).toEqual([true, false]);
    const { generated } = chunk.proto;
    expect(play(chunk, 1000)[0]).toBe(100_000);
    expect(chunk.proto.generated).toBe(generated);
  });

  test("but not where Lua cannot pause, nor if it is very long", () => {
    translate("hot");
    const [top, long] = [script(COUNT), script(`local x = 0 for _ = 1, 1000 do ${"x = x + 1 ".repeat(700)} end`)];
    machine({ limits }).env.run(top, {});
    play(long, 1000);
    expect([...translated(top), ...translated(long)]).toEqual([false, false]);
  });

  test("at the VM's expense if `load` made it, and only with memory to spare", () => {
    translate("hot");
    const growth = (memory_bytes) => {
      const { vm, run } = machine({ limits: { ...limits, memory_bytes } });
      run(`count = load("${COUNT}")`);
      const before = vm.measure();
      expect(run("return count()")).toEqual([100_000]);
      return vm.measure() - before;
    };
    expect(growth(2 ** 20)).toBeGreaterThan(10_000);
    expect(growth(40_000)).toBeLessThan(1000);
  });
});

test("what a translated function has let go of does not count as memory", () => {
  translate("always");
  const { vm, start, settle } = machine();
  settle(
    start(`local function size() local a, b, c, big = 1, 2, 3, ("x"):rep(500000) return #(big .. "y") end
      local n, kept = size(), ("z"):rep(500000) kept = nil wait()`),
  );
  expect(vm.measure()).toBeLessThan(20_000);
});
