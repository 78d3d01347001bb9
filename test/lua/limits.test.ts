import { describe, expect, it, onTestFinished, vi } from "vitest";
import { countTime } from "../support/counted-time.ts";
import { all, machine } from "./harness.ts";
import { RUNAWAYS, timeFor, UNTIMED } from "./runaways.ts";
import { EXTREMES, translate } from "./tiers.ts";

describe("a runaway", () => {
  it.each(RUNAWAYS)("is stopped: $name", ({ name, code, error }) => {
    const { state, run } = machine({ limits: timeFor(name, error) });
    expect(() => {
      run(code);
      state.capture();
    }).toThrow(error);
    expect(run("return ('still'):upper()")).toEqual(["STILL"]);
  });

  it.each(RUNAWAYS.filter(({ name }) => name.startsWith("hoarding")))("runs out of memory: $name", ({ code }) => {
    const { failure } = machine({ limits: { memory_bytes: 4 * 2 ** 20, ...UNTIMED } });
    expect(failure(code).limit).toBe("memory_bytes");
  });

  it.each(EXTREMES)("runs out of memory in a row of lists with no call between them, translated %s", (policy) => {
    translate(policy);
    const { failure } = machine({ limits: { memory_bytes: 4 * 2 ** 20, ...UNTIMED } });
    const code = `local function f(...) ${"local list = {...} ".repeat(70)} end f(("x"):rep(24000):byte(1, -1))`;
    expect(failure(code).limit).toBe("memory_bytes");
  });

  it.each([
    ["turn_ms", "while true do end"],
    ["unyielding_ms", "tostring(setmetatable({}, {__tostring = function() while true do end end}))"],
    ["memory_bytes", "local t = {} while true do t[#t + 1] = {} end"],
  ])("runs nothing after passing %s", (limit, body) => {
    const { failure, run } = machine({ limits: { turn_ms: limit === "turn_ms" ? 20 : 9000, memory_bytes: 2 ** 20 } });
    const error = failure(`
      local function body() ${body} end
      local function note() noticed = true end
      pcall(function() coroutine.resume(coroutine.create(function() xpcall(body, note) note() end)) note() end)
      note()`);
    expect(error).toMatchObject({ limit, message: expect.stringMatching(`^/test:2: .*limits.${limit}`) });
    expect(error.traceback.at(-1)).toBe("/test:4: in main chunk");
    expect(run("return noticed")).toEqual([null]);
  });

  it("in a top level ends the fiber that loaded it", () => {
    const { env, chunk, failure } = machine();
    const host = () => void env.run(chunk("while true do pcall(error) end", "/lib"), {});
    expect(failure("pcall(host)", { host })).toMatchObject({
      limit: "unyielding_ms",
      message: expect.stringMatching("^/lib:1: "),
    });
  });

  it("of top levels within top levels overflows the stack", () => {
    const { env, chunk } = machine();
    const again = chunk("host()");
    const context = { host: () => void env.run(again, context) };
    expect(() => env.run(again, context)).toThrow(/stack overflow/);
  });
});

describe("time", () => {
  it("starts again at each wait", () => {
    countTime(0.1);
    const { start, settle } = machine({ limits: { turn_ms: 20 } });
    const fiber = start("for _ = 1, 10 do for _ = 1, 20000 do end wait() end for _ = 1, 200000 do end");
    for (let i = 0; i < 10; i++) expect(settle(fiber).status).toBe("waiting");
    expect(settle(fiber).error.limit).toBe("turn_ms");
  });

  it("is counted for each unyielding stretch by itself", () => {
    countTime(0.1);
    const code = `local slow = setmetatable({}, {__tostring = function() for _ = 1, 50000 do end return "x" end})
      local s = "" for _ = 1, 10 do s = s .. tostring(slow) end return s`;
    const { start, finish } = machine();
    expect(all(finish(start(code), 1000))).toEqual(["xxxxxxxxxx"]);
  });

  it("that the machine lost is not held against small work", () => {
    const pass = countTime(0);
    const { env, chunk, run } = machine();
    const code = "for _ = 1, 5 do host() for _ = 1, 2000 do end end return true";
    const context = { host: () => pass(1000) };
    expect(all(env.run(chunk(code), context))).toEqual([true]);
    expect(run(code, [], context)).toEqual([true]);
  });

  it("of one slow host call is excused, wherever it comes, but not that of a run of them", () => {
    const pass = countTime(0);
    const cpu = vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: performance.now() * 1000, system: 0 }));
    onTestFinished(() => cpu.mockRestore());
    const { env, chunk } = machine();
    const topLevel = (...times) =>
      all(
        env.run(chunk("host() host() host() for _ = 1, 999 do end return true"), { host: () => pass(times.shift()) }),
      );
    expect(topLevel(200, 5, 5)).toEqual([true]);
    expect(topLevel(5, 200, 5)).toEqual([true]);
    expect(() => topLevel(30, 30, 30)).toThrow("limits.unyielding_ms");
  });
});

describe("long honest work", () => {
  const WORK = [
    ["a loop", "local n = 0 for i = 1, 60000 do n = n + i end return n", 1_800_030_000],
    ["recursion", "local function f(n) return n < 2 and n or f(n - 1) + f(n - 2) end return f(18)", 2584],
    [
      "metamethods",
      `local mt = {} local function v(n) for _ = 1, 100 do end return setmetatable({n = n}, mt) end
       function mt.__add(a, b) return v(a.n + b.n) end function mt.__concat(a, b) return v(a.n + b.n) end
       function mt.__lt(a, b) return v(a.n).n < b.n end function mt.__index(t) return v(t.n).n end
       local sum = v(0) for i = 1, 100 do if sum <= v(1e9) then sum = sum + v(i) .. v(1) .. v(1) end end return sum.any`,
      5250,
    ],
    [
      "a sort",
      `local t = {} for i = 1, 3000 do t[i] = i * 7919 % 3001 end table.sort(t, function(a, b) return a > b end)
       for i = 1, 3000 do assert(t[i] == 3001 - i) end table.sort(t) return t[1] + t[3000]`,
      3001,
    ],
    [
      "gsub with a function",
      `return ("ab "):rep(2000):gsub("%a+", function(s) return s:reverse() end) == ("ba "):rep(2000)`,
      true,
    ],
    ["a search", 'return (("x"):rep(50000) .. "y"):find("xy+$")', 50_000],
    ["gmatch", 'local n = 0 for p in ((" "):rep(5000) .. "w"):rep(4):gmatch("()w") do n = n + p end return n', 50_010],
    [
      "moving and joining",
      `local t = {} for i = 1, 9000 do t[i] = i % 10 end table.insert(t, 1, "<") table.move(t, 1, 9001, 2)
       return table.remove(t, 1) .. table.concat(t) == "<<" .. ("1234567890"):rep(900)`,
      true,
    ],
    [
      "a generator",
      `local n = 0 for i in coroutine.wrap(function() for i = 1, 9 do for _ = 1, 5000 do end coroutine.yield(i) end end) do
       n = n + i end return n`,
      45,
    ],
  ];
  const WRAPPERS = ["return f()", "return select(2, pcall(f))", "return select(2, coroutine.wrap(xpcall)(f, error))"];

  it.each(WORK)("gives the right answer in the shortest slices: %s", (_, body, answer) => {
    for (const wrapper of WRAPPERS) {
      const { start, settle } = machine({ limits: { turn_ms: 60_000 } });
      const { results, slices, error } = settle(start(`local function f() ${body} end ${wrapper}`), 0);
      expect(error ?? results.value(0)).toBe(answer);
      expect(slices).toBeGreaterThan(50);
    }
  });

  it("can be paused between the places that a long set is tried at", () => {
    const { start, settle } = machine({ limits: UNTIMED });
    const { slices } = settle(start('return ("b"):rep(60):find("[" .. ("a"):rep(100000) .. "]")'), 0);
    expect(slices).toBeGreaterThan(30);
  });

  it("can wait in a comparator and in a gsub callback", () => {
    const { start, settle } = machine();
    const fiber = start("local t = {1, 2} table.sort(t, wait) return t[1], ('ab'):gsub('.', wait)");
    for (const reply of [true, "x", "y"]) {
      expect(settle(fiber).status).toBe("waiting");
      fiber.resolve([reply]);
    }
    expect(all(settle(fiber).results)).toEqual([2, "xy", 2]);
  });
});

describe("memory", () => {
  const limits = { memory_bytes: 2 ** 20, ...UNTIMED };

  it.each([
    "for i = 1, 30000 do local t = {i, tostring(i), function() return i end} end",
    "local s = '' for i = 1, 5000 do s = s .. 'more text' end",
    "local q = {} for i = 1, 200000 do q[i] = i q[i - 5] = nil end",
    "local set = {} for i = 1, 30000 do local k = {} set[k] = true set[k] = nil end",
    "for i = 1, 3000 do coroutine.wrap(coroutine.yield)() load('return 1') dialog(i).say() end",
  ])("does not count garbage: %s", (code) => {
    const { vm, run } = machine({ limits });
    run(code);
    expect(vm.measure()).toBeLessThan(20_000);
  });

  it("counts what waiting tasks, their globals and the host's references hold", () => {
    const { vm, roots, start, settle, finish } = machine();
    const fiber = start(
      "local a = ('x'):rep(1e5) b = a .. 'y' coroutine.wrap(function() local c = a .. 'z' wait() end)()",
    );
    fiber.keepGlobals();
    settle(fiber);
    roots.add(finish(start("local d = ('x'):rep(1e5) return function() return d end")).ref(0));
    expect(vm.memory).toBeGreaterThan(400_000);
    expect(Math.round(vm.measure() / 1e5)).toBe(4);
    fiber.close();
    roots.delete(fiber);
    expect(Math.round(vm.measure() / 1e5)).toBe(1);
  });

  it("counts the pieces of a gsub that is suspended", () => {
    const { vm, run } = machine();
    run(`local function last(char) return char == "!" and coroutine.yield() or "" end
      kept = coroutine.wrap(string.gsub) kept(("ab,"):rep(250) .. "!", "[,!]", last)`);
    expect(vm.measure()).toBeGreaterThan(250 * 64);
  });

  it("does not count a string twice once utf8 has read it", () => {
    const { vm, run } = machine();
    run("kept = ('x'):rep(1e5) utf8.len(kept)");
    expect(Math.round(vm.measure() / 1e5)).toBe(1);
  });

  it("adds up over many short tasks", () => {
    const { run } = machine({ limits });
    expect(() => {
      for (let i = 0; i < 1000; i++) run("kept = {kept, ('x'):rep(2000)}");
    }).toThrow("limits.memory_bytes");
  });
});
