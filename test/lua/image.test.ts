// A VM that is written out and read back goes on as if nothing had happened.

import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/lua/compile.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { tempFolder } from "../support/folders.ts";
import { all, machine, writeImage } from "./harness.ts";

/** The same machine and fibers, by way of bytes. */
function reborn(old, fibers, options = {}) {
  const image = writeImage(old.vm, { env: old.env, state: old.state, fibers });
  const next = machine({ ...options, image: deserialize(serialize(image)) });
  for (const fiber of next.held.fibers) {
    fiber.adopt(options.context ?? {});
    next.roots.add(fiber);
  }
  return [next, ...next.held.fibers];
}

/** Answers the nth wait with n. With `reborn` as the `step`, the VM is a new one after every wait and pause. */
function play(code, step, sliceMs = 1000) {
  let lua = machine();
  let fiber = lua.start(code, [{ handle: "/ann" }]);
  for (let waits = 0, pauses = 0; ; ) {
    const outcome = fiber.run(sliceMs);
    if (outcome.status === "done") return { results: all(outcome.results), waits, pauses };
    if (outcome.status === "failed") return { error: outcome.error.message, trace: outcome.error.traceback, waits };
    [lua, fiber] = step(lua, [fiber]);
    if (outcome.status === "waiting") fiber.resolve([++waits]);
    else pauses++;
  }
}

const unchanged = (lua, fibers) => [lua, ...fibers];

const WAITING = {
  locals: ["local a, b = 1.0, -0.0 local c = wait() return math.type(a), 1 / b, c", ["float", -Infinity, 1]],
  "odd values": ["local n, s = 0/0, '\\xff\\0' wait() return n ~= n, #s, s:byte(1)", [true, 2, 255]],
  varargs: ["return (function(...) wait() return select('#', ...), ... end)(1, nil, 3)", [3, 1, null, 3]],
  pcall: ["return pcall(function() wait() error({ code = wait() }) end)", [false, { table: ["code", 2] }]],
  xpcall: ["return xpcall(function() wait() error('x', 0) end, function(e) return e .. '!' end)", [false, "x!"]],
  "open upvalues": ["local n = 0 local function up() n = n + wait() end up() n = n * 10 up() return n", [12]],
  "closed upvalues": [
    `local up, get = (function() local n = 0 return function() n = n + 1 end, function() return n end end)()
     up() wait() up() return get()`,
    [2],
  ],
  coroutines: [
    `local inner = coroutine.wrap(function() while true do coroutine.yield(wait()) end end)
     local outer = coroutine.create(function() coroutine.yield(inner() + inner()) return inner() end)
     local _, a = coroutine.resume(outer) wait() local _, b = coroutine.resume(outer)
     return a, b, coroutine.status(outer)`,
    [3, 4, "dead"],
  ],
  "a loop up to a string": ["local n = 0 for _ = 1, '2' do n = n + wait() end return n", [3]],
  pairs: [
    "local t, s = { 1, x = 2, y = 3, z = 4 }, '' for k in pairs(t) do t[k] = nil wait() s = s .. k end return s",
    ["1xyz"],
  ],
  ipairs: ["local n = 0 for _, v in ipairs({ 5, 6 }) do n = n + v * wait() end return n", [17]],
  gmatch: ["local s = '' for w in ('a b c'):gmatch('%a') do s = s .. w .. wait() end return s", ["a1b2c3"]],
  gsub: ["return (('a-b'):gsub('%a', function(c) return c .. wait() end))", ["a1-b2"]],
  "utf8.codes": ["local n = 0 for _, c in utf8.codes('é!') do wait() n = n + c end return n", [266]],
  sort: ["local t = { 3, 1, 2 } table.sort(t, function(a, b) wait() return a < b end) return t[1], t[3]", [1, 3]],
  metamethods: [
    "local t = setmetatable({}, { __index = wait, __add = function() return wait() end }) return t.x, t + 1",
    [1, 2],
  ],
  "keys of every type": [
    `local k, f, ann = {}, function() end, ...
     local t = { [k] = 1, [f] = 2, [type] = 3, [echo] = 4, [ann] = 5, [true] = 6, [1.5] = 7 }
     wait() return t[k], t[f], t[type], t[echo], t[echo(ann)], t[true], t[1.5]`,
    [1, 2, 3, 4, 5, 6, 7],
  ],
  handles: ["local ann = ... local get = ann.get wait() return ann.name, get == ann.get", ["name of /ann", true]],
  "bound tables": [
    "local d = dialog('ann') local say = d.say wait() return d == dialog('ann'), say('hi')",
    [true, "ann", "hi"],
  ],
  "the server's own Lua": ["return twice(wait), twice(wait)", [3, 7]],
  "changed libraries": [
    "string.shout = string.upper math.pi = nil tostring = nil wait() return ('a'):shout(), math.pi, tostring",
    ["A", null, null],
  ],
  "unchanged libraries": ["local m = math wait() m.extra = 1 return m == math, math.floor(2.5)", [true, 2]],
  load: ["local f = load('local n = ... return n + wait() + x', 'c', 't', { wait = wait, x = 5 }) return f(1)", [7]],
  addresses: ["local t = {} local s = tostring(t) wait() return s ~= tostring({}), s == tostring(t)", [true, true]],
  "a seeded generator": [
    "math.randomseed(4) local a = math.random(1e6) math.randomseed(4) wait() return a == math.random(1e6)",
    [true],
  ],
  "a caught refusal": ["local _, e = pcall(refuse) wait() return e", ["/test:1: refuse: no"]],
  "a long chain": ["local t for i = 1, 5000 do t = { t } end wait() return #t", [1]],
};

describe("a waiting fiber goes on", () => {
  test.each(Object.entries(WAITING))("with %s", (_, [code, results]) => {
    const played = play(code, reborn);
    expect(played).toMatchObject({ results });
    expect(played.waits).toBeGreaterThan(0);
    expect(played).toEqual(play(code, unchanged));
  });

  test("and fails with its own lines", () => {
    const code = "local function f()\nwait()\nlocal x = nil + 1\nend\nf()";
    expect(play(code, reborn).error).toMatch(/^\/test:3: attempt to perform arithmetic/);
    expect(play(code, reborn)).toEqual(play(code, unchanged));
  });

  test("whatever has been done to its table", () => {
    const key = fc.oneof(fc.integer({ min: 1, max: 8 }).map(String), fc.constantFrom("'a'", "'b'", "'c'", "2.5"));
    const step = fc.oneof(
      fc.tuple(key, fc.constantFrom("nil", "1", "'x'")).map(([k, v]) => `t[${k}] = ${v}`),
      fc.constant("wait()"),
    );
    fc.assert(
      fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
        const code = `local t = {} ${steps.join(" ")} return t, #t`;
        expect(play(code, reborn)).toEqual(play(code, unchanged));
      }),
    );
  });
});

test("a paused fiber goes on, even from inside a library function", () => {
  const code = `local t = {} for i = 1, 300 do table.insert(t, 1, i) end
    local s = table.concat(t, ",") return select(2, s:gsub("%d+", "n")), s:find("2,1$")`;
  const played = play(code, reborn, 0);
  expect(played.results).toEqual([300, 1089, 1091]);
  expect(played.pauses).toBeGreaterThan(10);
});

test("each fiber keeps its own globals, and shares the rest", () => {
  const lua = machine();
  lua.run("shared = {} mood = 'calm'");
  const fibers = ["ann", "bob"].map((name) => {
    const fiber = lua.start(`name = '${name}' mood = nil wait() shared[#shared + 1] = name return name, mood, who`);
    fiber.keepGlobals();
    lua.settle(fiber);
    return fiber;
  });
  const [next, ann, bob] = reborn(lua, fibers, { context: { who: "new" } });
  expect(all(next.finish(bob))).toEqual(["bob", null, "new"]);
  expect(all(next.finish(ann))).toEqual(["ann", null, "new"]);
  expect(next.run("return table.concat(shared, ' '), name, mood")).toEqual(["bob ann", null, "calm"]);
  expect(all(lua.finish(fibers[0]))).toEqual(["ann", null, null]);
});

test("a write to a table inside `state` is still noticed", () => {
  const lua = machine({ state: { table: ["bag", { table: ["gold", 1] }] } });
  const fiber = lua.start("local bag = state.bag wait() bag.gold = 2");
  lua.settle(fiber);
  const [next, again] = reborn(lua, [fiber]);
  expect(next.state.changed).toBe(false);
  next.finish(again);
  expect(next.state.changed).toBe(true);
  expect(next.state.capture()).toEqual({ table: ["bag", { table: ["gold", 2] }] });
});

test("memory and time are still limited", () => {
  const lua = machine();
  const fibers = ["while true do end", "local t = {} while true do t[#t + 1] = {} end"].map((rest) => {
    const fiber = lua.start(`local big = ('x'):rep(50000) wait() ${rest}`);
    lua.settle(fiber);
    return fiber;
  });
  const [next, spinner] = reborn(lua, fibers, { limits: { turn_ms: 20 } });
  expect(next.vm.measure()).toBeGreaterThan(100_000);
  expect(next.settle(spinner).error.limit).toBe("turn_ms");
  const [small, , hoarder] = reborn(lua, fibers, { limits: { memory_bytes: 300_000 } });
  expect(small.settle(hoarder).error.limit).toBe("memory_bytes");
});

describe("a script's code", () => {
  const text = "return wait() + 1 -- a remark";
  const chunk = (source) => compile("/well", source, DEFAULT_LIMITS, 7);

  function image() {
    const lua = machine();
    const fiber = lua.env.start(chunk(text), [], {});
    lua.settle(fiber);
    return writeImage(lua.vm, { env: lua.env, state: lua.state, fiber });
  }

  test("is named, not held", () => {
    expect(image().chunks).toEqual([{ name: "/well", version: 7 }]);
    expect(Buffer.from(image().bytes).includes("a remark")).toBe(false);
    const next = machine({ image: image(), chunkFor: () => chunk(text) });
    next.held.fiber.resolve([1]);
    expect(all(next.finish(next.held.fiber))).toEqual([2]);
  });

  test.each([
    ["missing code", {}, undefined, /the code of \/well that it was running is gone/],
    ["other code", {}, "return wait() + 2", /the code of \/well that it was running is gone/],
    ["another version", { version: "0" }, text, /another version of the server/],
    ["damage", { bytes: new Uint8Array([1, 2]) }, text, /damaged/],
  ])("is refused for %s", (_, change, source, message) => {
    const read = () => machine({ image: { ...image(), ...change }, chunkFor: () => source && chunk(source) });
    expect(read).toThrow(Refusal);
    expect(read).toThrow(message);
  });
});

test("what cannot be written is refused, and the VM goes on", () => {
  const lua = machine();
  lua.env.set("stray", { name: "stray", run: () => [1] });
  expect(() => writeImage(lua.vm, { env: lua.env })).toThrow(/cannot be saved: it holds the function/);
  expect(() => writeImage(lua.vm, { date: new Date() })).toThrow(Refusal);
  expect(lua.failure("host()", { host: () => writeImage(lua.vm, {}) }).message).toMatch(/it is running/);
  expect(lua.run("return stray()")).toEqual([1]);
});

test("a fresh process takes up where this one stopped", () => {
  const lua = machine();
  const cases = Object.values(WAITING).filter(([code]) => !code.includes("math.pi"));
  const fibers = cases.map(([code]) => lua.start(code, [{ handle: "/ann" }]));
  for (const fiber of fibers) lua.settle(fiber);
  const input = serialize(writeImage(lua.vm, { env: lua.env, state: lua.state, fibers }));
  const program = `
    import { readFileSync } from "node:fs";
    import { deserialize, serialize } from "node:v8";
    import { all, machine } from "./harness.ts";
    const lua = machine({ image: deserialize(readFileSync(0)) });
    process.stdout.write(serialize(lua.held.fibers.map((fiber) => {
      fiber.adopt({});
      for (let n = 1; ; n++) {
        fiber.resolve([n]);
        const outcome = lua.settle(fiber);
        if (outcome.status !== "waiting") return outcome.error?.message ?? all(outcome.results);
      }
    })));`;
  const { outputFiles } = buildSync({
    stdin: { contents: program, resolveDir: import.meta.dirname },
    ...{ bundle: true, format: "esm", packages: "external", platform: "node", write: false },
  });
  const folder = tempFolder();
  symlinkSync(join(import.meta.dirname, "../../node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "resume.mjs"), outputFiles[0].contents);
  const output = execFileSync(process.execPath, [join(folder, "resume.mjs")], { input });
  expect(deserialize(output)).toEqual(cases.map(([, results]) => results));
});

test("an earlier release's image goes on from the middle of a gsub and of a concat, with a builtin hidden", () => {
  const stored = JSON.parse(readFileSync(new URL("byte-builders.json", import.meta.url), "utf8"));
  const lua = machine({ image: { ...stored, bytes: Buffer.from(stored.bytes, "base64") } });
  const [replacing, joining] = lua.held.fibers;
  replacing.resolve([2]);
  expect(all(lua.finish(replacing))).toEqual(["é-b1-c2", null, 3]);
  expect(all(lua.finish(joining))).toEqual([Array.from({ length: 300 }, (_, i) => i + 1).join(",").length]);
});
