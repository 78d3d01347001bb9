// Scripts that would hang or exhaust a server, each with the error that stops it. Every `code` is a function body.

const TURN = /limits\.turn_ms/;
const STUCK = /limits\.unyielding_ms/;
const STRING = /limits\.string_bytes/;
const STATE = /limits\.state_bytes/;
const MEMORY = /limits\.\w*memory_bytes/;
const STACK = /stack overflow/;

/** For a script that breaks several limits, of which the machine's speed decides the first. */
const either = (...errors: RegExp[]): RegExp => new RegExp(errors.map((error) => error.source).join("|"));
const TIME = either(TURN, STUCK);
const HOARD = either(MEMORY, TURN);

const SPIN = "function() while true do end end";
const BIG = 'local big = ("x"):rep(1000000)';
const MANY = "local many = {} for i = 1, 15000 do many[i] = i end";
const forever = (body: string, setup = ""): string => `${setup} while true do ${body} end`;
const hoard = (value: string, setup = ""): string => forever(`kept[#kept + 1] = ${value}`, `${setup} local kept = {}`);

const TABLE: readonly (readonly [string, string, RegExp])[] = [
  ["an endless loop", "while true do end", TURN],
  ["an endless goto", "::again:: goto again", TURN],
  ["endless tail calls", "local function f() return f() end f()", TURN],
  ["a loop that pcall restarts", forever(`pcall(${SPIN})`), TURN],
  ["a loop after a caught error", "pcall(error) while true do end", TURN],
  ["a loop of caught errors", forever("pcall(error, {})"), TURN],
  ["a loop under xpcall with a looping handler", forever(`xpcall(${SPIN}, ${SPIN})`), TURN],
  ["a loop in an xpcall handler", forever(`xpcall(error, ${SPIN})`), TIME],
  ["a handler that fails again", forever("xpcall(error, error)"), TIME],
  ["a loop in coroutine.wrap", `coroutine.wrap(${SPIN})()`, TURN],
  ["a loop that coroutine.resume restarts", forever(`coroutine.resume(coroutine.create(${SPIN}))`), TURN],
  [
    "endless yielding",
    forever("co()", `local co = coroutine.wrap(function() ${forever("coroutine.yield()")} end)`),
    TURN,
  ],
  ["a loop under 150 coroutines", "local function f(n) while n == 0 do end coroutine.wrap(f)(n - 1) end f(150)", TURN],
  ["a loop in a sort comparator", `table.sort({3, 2, 1}, ${SPIN})`, TURN],
  ["a loop in a gsub callback", `("abc"):gsub(".", ${SPIN})`, TURN],
  ["a loop in __index", `return setmetatable({}, {__index = ${SPIN}}).x`, TURN],
  ["a loop in __tostring", forever(`pcall(tostring, setmetatable({}, {__tostring = ${SPIN}}))`), TIME],
  ["a loop in __pairs", `pairs(setmetatable({}, {__pairs = ${SPIN}}))`, TIME],
  ["a coroutine's loop in __len", `table.unpack(setmetatable({}, {__len = coroutine.wrap(${SPIN})}))`, TIME],
  ["an error whose __tostring loops", `error(setmetatable({}, {__tostring = ${SPIN}}))`, TIME],
  ["a loop in load's reader", forever(`pcall(load, ${SPIN})`), TIME],

  ["a pattern of many stars", '("a"):rep(40):find(("a*"):rep(12) .. "b")', TIME],
  ["a pattern of lazy repeats", '("a"):rep(20000):find(".-.-b")', TIME],
  ["a pattern of many options", '("a"):rep(40):match(("a?"):rep(40) .. ("a"):rep(40))', TIME],
  ["a pattern with a huge set", `${BIG} big:find("[" .. ("y"):rep(500000) .. "x]*z")`, TIME],
  ["a pattern of unclosed brackets", '("("):rep(1000000):find("%b()")', TIME],
  ["a pattern with back references", `${BIG} big:find("(x*)%1%1y")`, TIME],
  ["a plain search that nearly matches", `${BIG} big:find(("x"):rep(500000) .. "y", 1, true)`, TIME],
  ["gmatch that backtracks", `${BIG} for _ in big:gmatch("x*y") do end`, TIME],
  ["gsub that multiplies", `${BIG} big:gsub(".", big)`, STRING],
  ["gsub with a huge empty template", `${BIG} big:gsub("y*", ("%0"):rep(500000))`, TIME],
  [
    "gsub within gsub",
    'local s = ("x"):rep(900000) .. "y" local function f() return (s:gsub("y", f)) end f()',
    either(MEMORY, TIME),
  ],

  ["table.move over a huge range", "table.move({}, 1, 2^30, 1)", TURN],
  [
    "table.insert with a false length",
    "table.insert(setmetatable({}, {__len = function() return 2^30 end}), 1, 0)",
    TURN,
  ],
  ["table.remove with a false length", "table.remove(setmetatable({}, {__len = function() return 2^30 end}), 1)", TURN],
  ["table.sort with a false length", "table.sort(setmetatable({}, {__len = function() return 2^30 end}))", TURN],
  [
    "table.concat of nothing, endlessly",
    'table.concat(setmetatable({}, {__index = function() return "" end}), "", 1, 2^30)',
    TURN,
  ],
  ["table.concat with a huge separator", `${BIG} table.concat({1, 2, 3}, big)`, STRING],
  ["table.unpack of a huge range", "table.unpack({}, 1, 2^30)", /too many results to unpack/],
  [
    "sorting huge strings",
    `${BIG} local other, t = ("x"):rep(1000000), {} for i = 1, 2000 do t[i] = i % 2 == 0 and big or other end ${forever("table.sort(t)")}`,
    TIME,
  ],
  ["a huge string.rep", '("x"):rep(2^30)', STRING],
  ["string.rep of nothing", forever('string.rep("", 2^31 - 1)'), TURN],
  ["string.format of huge strings", `${BIG} string.format("%s%s%s", big, big, big)`, STRING],
  [
    "string.format of huge floats",
    forever('string.format(("%.99f"):rep(2000), table.unpack(t))', "local t = {} for i = 1, 2000 do t[i] = 1e308 end"),
    TIME,
  ],
  ["quoting control characters", forever('pcall(string.format, "%q", s)', 'local s = ("\\1"):rep(1000000)'), TIME],
  ["string.pack with huge padding", 'string.pack("c2000000000", "")', either(STRING, STUCK)],
  ["string.pack with a huge format", forever("string.pack(format)", 'local format = (" "):rep(1000000)'), TIME],
  [
    "string.unpack of unfinished strings",
    `${BIG} ${forever('pcall(string.unpack, ("z"):rep(40000), big)')}`,
    either(MEMORY, TIME),
  ],
  ["string.byte of a huge string", `${BIG} big:byte(1, -1)`, STACK],
  ["changing case", forever("big:upper():reverse()", BIG), TIME],
  ["utf8.len of a huge string", forever("utf8.len(big) utf8.offset(big, 999999)", BIG), TIME],
  ["utf8.char of many values", forever("utf8.char(table.unpack(many))", MANY), TIME],
  ["os.date with a huge format", 'os.date(("%c"):rep(500000))', either(STRING, STUCK)],

  ["a string that doubles", 'local s = "x" for i = 1, 29 do s = s .. s end', STRING],
  [
    "a string that grows through __concat",
    `${BIG} local t = setmetatable({}, {__concat = function() return big end}) return big .. t .. ""`,
    STRING,
  ],
  ["one huge concatenation", `${BIG} return ${Array(150).fill("big").join(" .. ")}`, STRING],
  ["a 4 MiB key", 'return {[("x"):rep(4 * 2^20)] = true}', STRING],
  ["ever new long keys", forever('local _ = t[big .. "y"]', `${BIG} local t = {}`), TURN],
  [
    "long keys of one length",
    forever(
      "local _ = t[key]",
      'local t, stem = {}, ("x"):rep(17000) for i = 100, 400 do t[stem .. i] = 1 end local key = stem .. 999',
    ),
    TURN,
  ],
  ["== on long strings", forever("local _ = a == b", 'local a, b = ("x"):rep(65536), ("x"):rep(65536)'), TURN],
  ["< on long strings", forever("local _ = big < other", `${BIG} local other = ("x"):rep(1000000)`), TURN],
  [
    "math.max of long strings",
    `${BIG} local other, t = ("x"):rep(1000000), {big} for i = 2, 15000 do t[i] = other end ${forever("math.max(table.unpack(t))")}`,
    TIME,
  ],
  [
    "arithmetic on a long string",
    forever(
      "pcall(function() return digits + 1 end) tonumber(digits) tonumber(digits, 10)",
      'local digits = ("1"):rep(1000000)',
    ),
    TURN,
  ],
  ["huge error messages", forever("pcall(function() error(big) end)", BIG), TURN],
  ["a huge error message", `${BIG} error(big)`, /: x{1700,2000}\.\.\./],
  [
    "a long __index chain",
    forever("local _ = t.x", "local t = {} for i = 1, 1990 do t = setmetatable({}, {__index = t}) end"),
    TURN,
  ],
  ["an __index cycle", "local t = {} setmetatable(t, {__index = t}) return t.x", /'__index' chain too long/],
  [
    "next over removed keys",
    forever("next(t)", "local t = {} for i = 1, 40000 do t[-i] = 1 end for k in pairs(t) do t[k] = nil end"),
    TURN,
  ],

  ["forwarding varargs", `${MANY} local function f(...) return f(...) end f(table.unpack(many, 1, 5000))`, TURN],
  ["growing varargs", "local function f(...) return f(1, ...) end f()", either(STACK, TURN)],
  [
    "many results through many frames",
    `${MANY} local function f(n) if n == 0 then return table.unpack(many) end return 1, f(n - 1) end ${forever("f(5000)")}`,
    TURN,
  ],
  ["pcall of pcall", `local t = {} for i = 1, 15000 do t[i] = pcall end ${forever("pcall(table.unpack(t))")}`, TIME],
  ["deep recursion", "local function f() return 1 + f() end f()", STACK],
  ["deep recursion, caught and repeated", `local function f() return 1 + f() end ${forever("pcall(f)")}`, TURN],
  ["recursion through __index", "return setmetatable({}, {__index = function(t, k) return t[k] + 1 end}).x", STACK],
  ["recursion through coroutines", "local function f() coroutine.wrap(f)() end f()", STACK],
  [
    "errors from a deep stack",
    "local function f(n) if n > 0 then f(n - 1) end while true do pcall(error, 'x', 9000) end end f(9000)",
    TURN,
  ],

  ["loading a huge text", 'load(("x=1 "):rep(250000))', /limits\.script_bytes/],
  ["loading from an endless reader", 'load(function() return ("x"):rep(1000) end)', STRING],
  ["loading again and again", forever("load(text)", 'local text = ("x=f(1) "):rep(9000)'), TIME],
  ["loading endless branches", forever("load(text)", 'local text = "x=" .. ("a or "):rep(13000) .. "a"'), TIME],
  ["loading one huge token", forever("load(text)", 'local text = "x=[[" .. ("a"):rep(65000) .. "]]"'), TIME],

  ["hoarding numbers", hoard("1"), HOARD],
  ["hoarding tables", hoard("{}"), HOARD],
  ["hoarding keys", "local t = {} for i = 1, 2^30 do t['k' .. i] = true end", HOARD],
  ["hoarding long strings", hoard("big .. #kept", BIG), HOARD],
  ["hoarding closures", "local f while true do local g = f f = function() return g end end", HOARD],
  ["hoarding coroutines", hoard("coroutine.create(type)"), HOARD],
  [
    "hoarding deep stacks",
    hoard(
      "deep()",
      "local function f(n) if n == 0 then coroutine.yield() end f(n - 1) end local function deep() local co = coroutine.wrap(f) co(9000) return co end",
    ),
    HOARD,
  ],
  [
    "hoarding empty stacks",
    hoard(
      "wide()",
      `${MANY} local function f() select("#", table.unpack(many)) coroutine.yield() end local function wide() local co = coroutine.wrap(f) co() return co end`,
    ),
    HOARD,
  ],
  ["hoarding compiled code", hoard("load(text)", 'local text = ("x=1 "):rep(500)'), HOARD],
  ["hoarding in metatables", "local t = {} while true do t = setmetatable({}, t) end", HOARD],
  ["hoarding in iterators", hoard('(big .. #kept):gmatch(".")', BIG), HOARD],
  [
    "hoarding in removed keys",
    hoard(
      "emptied()",
      `${BIG} local function emptied() local key = big .. "y" local t = {[key] = 1} t[key] = nil return t end`,
    ),
    HOARD,
  ],
  [
    "hoarding under pcall",
    `local kept = {} ${forever("pcall(function() while true do kept[#kept + 1] = {} end end)")}`,
    HOARD,
  ],

  ["saving a table that doubles", "local t = {} for i = 1, 24 do t = {t, t} end state.t = t", STATE],
  ["saving a huge string", `${BIG} state.big = big`, STATE],
  [
    "saving one emptied table many times",
    "local t = {} for i = 1, 30000 do t[-i] = 1 end for k in pairs(t) do t[k] = nil end for i = 1, 20000 do state[i] = t end",
    STATE,
  ],
  ["saving a cycle", "state.t = {} state.t.t = state.t", /state\.t\.t is a table that contains itself/],
  ["saving a deep table", "local t = {} for i = 1, 10000 do t = {t} end state.t = t", /nested more than 100 deep/],
];

/** The errors of those named "saving" come when `state` is captured at the end of the turn. */
export const RUNAWAYS: { name: string; code: string; error: RegExp }[] = TABLE.map(([name, code, error]) => ({
  name,
  code,
  error,
}));

export const UNTIMED = { turn_ms: 60_000, unyielding_ms: 60_000 };

/** These can be paused between steps, but on a slow machine a single step passes `unyielding_ms`. */
const LONG_STEPS = /^(hoarding|< on long strings|arithmetic on a long string|many results through many frames)/;

/** Time is short for a runaway that it is to stop. Any other must meet its own limit however slow the machine is. */
export function timeFor(name: string, { source }: RegExp): typeof UNTIMED {
  const isTimed = /turn_ms|unyielding_ms/.test(source) && !LONG_STEPS.test(name);
  return { ...UNTIMED, ...(/turn_ms/.test(source) && { turn_ms: 60 }), ...(isTimed && { unyielding_ms: 40 }) };
}
