import { createRequire } from "node:module";
import { afterEach, describe, expect, it, vi } from "vitest";
import { all, machine, run } from "./harness.ts";

afterEach(() => vi.unstubAllEnvs());

it("fengari is the version whose internals src/lua patches", () => {
  const require = createRequire(import.meta.url);
  expect(require("fengari/package.json").version).toBe("0.1.5");
  expect(require("../../package.json").dependencies.fengari).toBe("0.1.5");
});

describe("scripts", () => {
  it.each(
    "io debug package dofile loadfile collectgarbage require print fengari js string.dump os.exit os.getenv os.clock".split(
      " ",
    ),
  )("have no %s", (name) => {
    expect(run(`return ${name}`)).toEqual([null]);
  });

  it("load only text, into their own globals", () => {
    expect(run("return load('\\27LuaS', '=x', 'bt')")).toEqual([null, "x:1: attempt to load a binary chunk"]);
    expect(run("x = 1 return load('return x')(), load('return x', '', 't', {x = 2})()")).toEqual([1, 2]);
  });
});

describe("one VM cannot change another's", () => {
  const PROBE = `return ("a"):rep(2), string.upper("a"), string.extra, ("a").extra, math.pi, table.concat({1, 2}),
    type(next), math.random(100), utf8.char(65), (...).name, coroutine.wrap(tostring)(1), twice(os.time)`;
  const args = [{ handle: "x" }];

  it.each([
    "string.rep = nil string.extra = 1",
    "getmetatable('').__index = function() return error end",
    "getmetatable('').__index.upper = string.lower",
    "for _, lib in ipairs{string, table, math, utf8, coroutine, os} do for k in pairs(lib) do lib[k] = nil end end",
    "setmetatable(string, {__index = function() return 1 end}) rawset(math, 'pi', 3)",
    "table.insert(string, 1) string[1] = nil math.pi = 3",
    "next, type, twice = nil _G.tostring = nil _ENV = nil",
    "math.randomseed(7)",
    "pcall(rawset, getmetatable(...), '__index', nil)",
  ])("%s", (code) => {
    const before = run(PROBE, args);
    const bystander = machine();
    bystander.run(PROBE, args);
    run(code, args);
    expect(bystander.run(PROBE, args)).toEqual(before);
    expect(run(PROBE, args)).toEqual(before);
  });

  it("closures, though they share a chunk", () => {
    const shared = machine().chunk("return function() end");
    const [a, b] = [machine(), machine()].map(({ env }) => env.run(shared, {}).ref(0).ref);
    expect(a).not.toBe(b);
  });
});

describe("within a VM", () => {
  it("environments have their own globals and one string library", () => {
    const { vm, state, chunk, run } = machine();
    run("x = 1 function string.shout(s) return s .. '!' end");
    expect(all(vm.environment(state).run(chunk("return x, ('a'):shout()"), {}))).toEqual([null, "a!"]);
  });

  it("random numbers are the host's until seeded", () => {
    expect(machine({ random: 0.25 }).run("return math.random(), math.random(8), math.random(-4, 3)")).toEqual([
      0.25, 3, -2,
    ]);
    const draws = (seed) => run(`math.randomseed(${seed}) return math.random(1e6), math.random(1e6)`);
    expect(draws(1)).toEqual(draws(1));
    expect(new Set([...draws(1), ...draws(2)]).size).toBe(4);
  });

  it("time is the host's, in UTC unless TZ is set", () => {
    const code = "return os.time(), os.date('%F %R %z'), os.date('*t').isdst, os.time(os.date('*t')), os.date('!%H')";
    const { run } = machine({ now: 1_720_000_000_500 });
    vi.stubEnv("TZ", undefined);
    expect(run(code)).toEqual([1_720_000_000, "2024-07-03 09:46 +0000", false, 1_720_000_000, "09"]);
    vi.stubEnv("TZ", "America/New_York");
    expect(run(code)).toEqual([1_720_000_000, "2024-07-03 05:46 -0400", true, 1_720_000_000, "09"]);
  });

  it("pairs gives a list in order, then other keys as they were added", () => {
    const code =
      "local t, s = {z = 1, 'a', 'b', y = 1}, '' t.z = nil t.z = 1 for k in pairs(t) do s = s .. k end return s";
    expect(run(code)).toEqual(["12yz"]);
  });

  it("errors in library functions name the script's line", () => {
    expect(() => run("\nreturn table.sort({1, 'a'})")).toThrow("/test:2: attempt to compare string with number");
    expect(() => run("\n\nreturn twice(type)")).toThrow("/test:3: bad argument #1");
  });
});
