// Generates programs that use every instruction on every kind of value, and that often fail. Each gives a log as text.

import fc from "fast-check";
import { joined, lua, one, quoted, words } from "./programs.ts";

/** Each would end a string, a comment, a template or a function, if it were written into JavaScript. */
export const HOSTILE_TEXT = [
  '";globalThis.escaped=1;"',
  "';globalThis.escaped=1;'",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is meant to look like one
  "`;${globalThis.escaped=1}`",
  "*/globalThis.escaped=1/*",
  "\n});globalThis.escaped=1;(function(){",
  "\xe2\x80\xa8globalThis.escaped=1\\",
  "__proto__",
  "\0\xff",
];

/** They mean something to JavaScript, or to the code that is generated. */
export const HOSTILE_NAMES = "constructor __proto__ prototype this eval thread frame stack cell entry t0 v1 k0".split(
  " ",
);

const often = <T>(arbitrary: fc.Arbitrary<T>, weight: number) => ({ arbitrary, weight });

const integer = words("0 1 1 2 3 (-1) 7 (-8) 31 32 (-33) 2147483647 (-2147483647-1) 46341");
const float = words("0.0 (-0.0) 0.5 2.0 (-2.5) 1e308 1e999 (0/0) 2147483648.0 1e-320");
const text = fc.oneof(words("'' 'a' 'b' '10' '0x2' '1.5' long"), one(...HOSTILE_TEXT).map(quoted));
const field = one("x", "y", "n", ...HOSTILE_NAMES);
const counter = words("i j up");
const variable = words("a b c far global");
const table = words("list list record object heir proxy state");

const { number, any, statement } = fc.letrec((tie) => {
  const [n, e] = [tie("number"), tie("any")];
  const args = joined(e, 3, ", ");
  const block = joined(tie("statement"), 3, ";\n");
  const body = lua`local ${words("a,i b,j c")} = ${e}, 2 ${block} return ${fc.oneof(args, one("..."), lua`pass(${args})`)}`;
  const place = fc.oneof(
    variable,
    lua`${table}.${field}`,
    lua`${table}[${e}]`,
    lua`${table}[${words("1 2 3 i #list+1")}]`,
  );
  const condition = fc.oneof(e, lua`${n} ${words("< <= > >= == ~=")} ${n}`);
  return {
    number: fc.oneof(
      { maxDepth: 3 },
      often(fc.oneof(counter, counter, integer, float, words("#list #long #object record.n heir.n")), 4),
      often(lua`(${n} ${words("+ - * / // % ^ + - *")} ${n})`, 4),
      lua`(${fc.oneof(counter, integer)} ${words("& | ~ << >> // %")} ${fc.oneof(counter, integer, n)})`,
      lua`(${words("- ~")} ${n})`,
      lua`(${condition} and ${n} or ${n})`,
      lua`math.${words("floor ceil abs sqrt max min")}(${n}, ${n})`,
    ),
    any: fc.oneof(
      { maxDepth: 3 },
      often(fc.oneof(variable, variable, counter, text, table, integer, words("nil true false pass who")), 6),
      often(n, 3),
      often(place, 2),
      often(lua`(${e} ${words("and or == ~=")} ${e})`, 3),
      lua`(not ${e})`,
      lua`(${fc.oneof(text, n)} .. ${fc.oneof(text, n, one("object"))} .. ${fc.oneof(text, e)})`,
      lua`(${fc.oneof(e, one("object"))} ${words("+ - * / // % ^ & | ~ << >> < <= > ==")} ${fc.oneof(n, words("object heir"))})`,
      lua`(${fc.oneof(text, e)} ${words("< <=")} ${text})`,
      lua`(${words("- ~ #")}(${fc.oneof(e, one("object"))}))`,
      lua`${words("pass pass object heir:method wait select")}(${args})`,
      lua`${words("type math.abs math.floor math.max math.min math.sqrt")}(${args})`,
      lua`(${text}):${words("len upper nothing")}()`,
      lua`({${e}, ${field} = ${e}, [${text}] = ${e}, ${args}})`,
      lua`(function(${words("... a,... b,c,...")}) ${body} end)(${args})`,
    ),
    statement: fc.oneof(
      { maxDepth: 3 },
      often(fc.oneof(lua`note(${args})`, lua`${place} = ${e}`, lua`${counter} = ${n}`), 8),
      lua`${place}, ${place}, ${variable} = ${e}, ${e}`,
      lua`local a, b, ${field} = ${e}, ${e}`,
      lua`if ${condition} then ${block} elseif ${condition} then ${block} else ${block} end`,
      lua`for i = ${words("1 -1 0.5 '1' a")}, ${words("2 0 2.5 -1e99 '2'")}${one("", "", ", -1", ", 1.5")} do
        if spent() then break end ${block} end`,
      lua`for ${words("a a,b b,c,a")} in ${fc.oneof(lua`${words("pairs ipairs")}(${table})`, words("upto,2,0 long:gmatch'x'"))} do
        if spent() or ${condition} then break end ${block} end`,
      lua`while not spent() and ${condition} do local c = ${e} keep(function() c = i return c end) ${block} end`,
      lua`repeat local b = ${e} keep(function() return b, a end) ${block} until spent() or b`,
      lua`do ::again:: do ${block} end if not spent() and ${condition} then goto again end end`,
      lua`do local a = ${e} local t = setmetatable({}, {__index = function() a = ${e} end}) note(a, t.x, a) end`,
      often(lua`note(pcall(function(...) ${body} end, ${e}))`, 2),
      lua`note(pcall(coroutine.wrap(function(...) ${block} coroutine.yield(${e}) end)))`,
    ),
  };
});

const PRELUDE = `
  local log, kept, fuel = {}, {}, 0
  local function show(value, depth)
    if type(value) == "number" then return math.type(value) .. ("%a"):format(value) end
    if type(value) ~= "table" or depth > 1 then return type(value) == "string" and value:sub(1, 99) or tostring(value) end
    local parts = {}
    for key, item in next, value do parts[#parts + 1] = show(key, depth + 1) .. "=" .. show(item, depth + 1) end
    return "{" .. table.concat(parts, ",") .. "}"
  end
  local function note(...) log[#log + 1] = show(table.pack(...), 0) end
  local function pass(...) return ... end
  local function keep(f) kept[#kept + 1] = f end
  local function spent() fuel = fuel + 1 return fuel > 60 or fuel % 4 == 0 end
  local function upto(most, at) if at < most then return at + 1, wait() end end
  local class = {n = 4, method = pass, __call = pass, __len = function() return wait() end}
  class.__index = class
  for name in ("add sub mul div idiv mod pow band bor bxor shl shr unm bnot concat lt eq"):gmatch("%a+") do
    class["__" .. name] = function(x, y) note(name) return x ~= nil and type(y) == "number" and y or wait() > 3 end
  end
  local list, record, long, up, far = {1, 2.5, "c"}, {x = 1, n = 2.5}, ("x-"):rep(40), 3, "far"
  local object, heir = setmetatable({}, class), setmetatable({}, {__index = setmetatable({y = false}, class)})
  local proxy = setmetatable({}, {__index = function(_, key) if key == 1 then return wait() end end, __newindex = record})`;

const attempt = lua`note(pcall(function(...) local a, b, c, i, j = 1, "b", nil, 2, 5
  ${joined(statement, 4, ";\n")}
  note(a, b, c, i, j) return ${any}, ${number} end))`;

export const WILD_PROGRAMS = lua`${one(PRELUDE)}
  ${fc.array(attempt, { minLength: 5, maxLength: 5 }).map((attempts) => attempts.join("\n"))}
  for _, f in ipairs(kept) do note(f()) end
  note(list, record, object, heir, state, up, far, global)
  return table.concat(log, " ")`;
