import { execFileSync, spawnSync } from "node:child_process";
import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { sized } from "../support/full-run.ts";
import { machine } from "./harness.ts";
import { FORMATS, LIBRARY_CALLS, PATTERNS, PROGRAMS } from "./programs.ts";
import { UNTIMED } from "./runaways.ts";
import { EXTREMES, translate } from "./tiers.ts";

const isInstalled = spawnSync("lua5.3", ["-v"]).status === 0;
if (!isInstalled && process.env.CI) throw new Error("lua5.3 is missing: apt-get install lua5.3");

/** Defines `outcome(code)`: one line of ASCII for what the code returns or raises. */
const OUTCOME = `
  local function render(v)
    if type(v) == "string" then return '"' .. v:gsub("[^ -~]", function(c) return "\\\\" .. c:byte() end) .. '"' end
    if type(v) == "function" or type(v) == "thread" then return type(v) end
    if type(v) ~= "table" then return tostring(v) end
    local parts = {}
    for k, item in pairs(v) do parts[#parts + 1] = render(k) .. "=" .. render(item) end
    table.sort(parts)
    return "{" .. table.concat(parts, ",") .. "}"
  end
  function outcome(code)
    local f, message = load(code, "=case")
    return render(f and table.pack(pcall(f)) or message)
  end`;

/** Lua's wording of an error, and ours where it says more. */
const REWORDED = [
  [`"invalid key to 'next'`, `"case:1: invalid key to 'next'`],
  ['"attempt to compare two table', '"case:1: attempt to compare two table'],
  ["'for iterator' (table expected, got nil)", "'pairs' (table expected, got nil)"],
  ["#1 to 'remove' (position", "#2 to 'remove' (position"],
  ["invalid option '%<\\0>'", "invalid option '%'"],
];

function expectSame(cases) {
  const input = `${OUTCOME}\n${cases.map((code) => `print(outcome[====[${code}]====])`).join("\n")}`;
  const output = execFileSync("lua5.3", ["-"], { input, env: { ...process.env, TZ: "UTC" }, maxBuffer: 2 ** 26 });
  const expected = REWORDED.reduce((text, [theirs, ours]) => text.replaceAll(theirs, ours), String(output)).split("\n");
  const { env, chunk, finish } = machine({ limits: { value_bytes: 2 ** 24, ...UNTIMED } });
  env.run(chunk(OUTCOME), {});
  const differences = cases
    .map((code, i) => ({ code, real: expected[i], ours: finish(env.start(env.get("outcome"), [code], {}), 0).text(0) }))
    .filter(({ real, ours }) => real !== ours);
  expect(differences.slice(0, 12)).toEqual([]);
}

const CORNERS = `
  return #{1, nil, 3}, #{1, 2, nil}, #{n = 1}, #table.pack(nil, 2), next({}), {[1.0] = 1, [2^30] = 2}
  return ~3.0, ~"3", "10" + 1, "0x10" | 0, 5 // 0.0, -5 % 3, 5.5 % -2, 1e15, 1e14, 2^-20, -2^63, 1e100
  return 5 % math.huge, -5 % math.huge, 1 // -math.huge
  return ("%#g %#.3G %#.0g"):format(1.5, 1e-9, 12)
  return 1 // 0
  return 1 % 0
  return 1.5 | 0
  return {} < {}
  return 1 < "2"
  local t = {} return t.a.b
  local t = {} t[nil] = 1
  local t = {} t[0 / 0] = 1
  return undefined()
  return ("x"):nothing()
  return #5
  return {} .. "x"
  return -{}
  for i = 1, "x" do end
  x = = 1
  goto nowhere
  return "unfinished
  error()
  error("plain", 0)
  local function f() error("up", 2) end f()
  assert(false, "why")
  assert(nil)
  return assert(1, 2, 3)
  return pcall(error, "bare")
  return pcall(string.rep)
  return pcall(math.floor, {})
  return pcall(pcall)
  return xpcall(error, function(e) return e.x end, {x = 1})
  return (select(2, xpcall(error, error)))
  return ("x"):rep({})
  return ("x"):rep(1.5)
  return setmetatable(1, {})
  return setmetatable(setmetatable({}, {__metatable = 1}), {})
  return getmetatable(setmetatable({}, {__metatable = 1})), getmetatable("").__index == string
  return next({}, "missing")
  for _ in pairs(nil) do end
  for _ in ipairs(nil) do end
  return rawlen({1}), rawlen("ab"), rawequal("a", "a"), rawequal(1, 1.0), rawequal(nil, false), rawget({5}, 1)
  local t = {} for k, v in pairs(setmetatable({}, {__pairs = function() return ipairs{7} end})) do t[k] = v end return t
  local t = setmetatable({}, {__index = function(_, i) return i < 4 and i or nil end, __len = function() return 3 end}) return table.concat(t), table.unpack(t)
  local log = {} table.insert(setmetatable({}, {__newindex = log}), "x") return log
  return tostring(setmetatable({}, {__tostring = function() return 1 end})), tostring(setmetatable({}, {__name = "N"})):sub(1, 5)
  return tostring(setmetatable({}, {__tostring = function() end}))
  return tonumber("1e1"), tonumber(" 0x.8p1 "), tonumber("1 2"), tonumber("1\\0"), tonumber("inf"), tonumber({}), tonumber("z", 36)
  return tonumber(10, 10)
  return math.random(0)
  return math.sqrt(2), math.log(8, 2), math.exp(1), math.sin(1), math.atan(1, 2), math.deg(1), math.ult(1, -1)
  return table.concat({1, {}})
  table.sort({1, 2}, 3)
  table.sort({{}, {}})
  local t = {} for p, c in utf8.codes("aé") do t[p] = c end return t, utf8.char(8364, 0, 128512), utf8.charpattern
  return utf8.char(), utf8.char(127, 128, 2047, 2048, 0xD800, 65535, 65536, 0x10FFFF), pcall(utf8.char, 65, -1)
  local get local function f(n) local x = n get = get or function() return x end if n == 0 then error({}) end f(n - 1) end pcall(f, 5) pcall(f, 9) return get()
  return string.unpack("z", "abc")
  return string.pack("i1", 200)
  return ("a"):rep(300):match(("a?"):rep(300))
  return ("a"):match(("()"):rep(33))
  local co = coroutine.create(function(a) local b = coroutine.yield(a, 1) error(b) end) return {coroutine.resume(co, 0)}, coroutine.status(co), {coroutine.resume(co, "x")}, coroutine.status(co), coroutine.resume(co)
  local f = coroutine.wrap(function() error("in") end) f()
  local f = coroutine.wrap(function() end) f() f()
  return coroutine.wrap(function() local me = coroutine.running() return coroutine.status(me), coroutine.wrap(coroutine.status)(me), coroutine.isyieldable(), coroutine.resume(me) end)()
  return coroutine.wrap(function() return pcall(coroutine.yield, 1, 2) end)()
  return coroutine.wrap(function() return pcall(tostring, setmetatable({}, {__tostring = coroutine.yield})) end)()
  return coroutine.resume(1)
  local parts = {"1", "return "} return load(function() return table.remove(parts) end)()
  return load("x ="), select(2, pcall(load("error('e')"))), select(2, pcall(load("\\nerror('e')", "name")))
  return os.date("%Q")
  return os.date("!%Ey %Od", 0)
  return os.time{year = 2000}`;

describe.skipIf(!isInstalled).each(EXTREMES)(
  "translated %s, it agrees with lua5.3 (apt-get install lua5.3) on",
  (policy) => {
    /** Translating each case takes longer than running it. */
    const sample = (cases, count) =>
      fc.sample(cases, policy === "always" ? sized({ usual: count / 10, full: count }) : count);
    beforeEach(() => translate(policy));
    it("corner cases", () => expectSame(CORNERS.trim().split(/\n\s*/)));
    it("generated programs", () =>
      expectSame(fc.sample(PROGRAMS, policy === "always" ? sized({ usual: 200, full: 600 }) : 600)));
    it("generated patterns", () => expectSame(sample(PATTERNS, 4000)));
    it("generated formats", () => expectSame(sample(FORMATS, 4000)));
    it("generated library calls", () => expectSame(sample(LIBRARY_CALLS, 3000)));
  },
);
