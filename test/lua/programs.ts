// Generators of Lua code whose results do not depend on the width of integers or the order of keys.

import fc from "fast-check";

export const one = fc.constantFrom;
export const words = (list) => one(...list.split(" "));
export const joined = (part, maxLength, separator = "") =>
  fc.array(part, { maxLength }).map((parts) => parts.join(separator));
export const quoted = (text) => `"${[...Buffer.from(text, "latin1")].map((byte) => `\\${byte}`).join("")}"`;

/** A template whose holes are generators. */
export const lua = (strings, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: strings }, ...values));

const small = fc.integer({ min: -9, max: 12 }).map((n) => `(${n})`);
const finite = fc
  .oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: -99_999, max: 99_999 }).map((n) => n / 1000),
    fc.integer({ min: -999, max: 999 }).map((n) => n / 16),
    fc.integer({ min: -25, max: 25 }).chain((n) => one(2 ** n, Number(`1e${n}`), Number(`9.9999999999999995e${n}`))),
  )
  .map((x) => `(${x.toExponential()})`);
const real = fc.oneof({ arbitrary: finite, weight: 9 }, words("(1/0) (-1/0) (-0.0)"));
const subject = joined(one(..."aaabbc AB1()[].%-\0\n\xe9"), 12).map(quoted);

const item = words("a a b c . . %a %d %s %w %p %A %S %u %l %x %c %g %. %% [ab] [^a] [a-c] [%a-] []] [^]%d] [a-] \xe9");
const repeated = lua`${item}${one("", "", "*", "+", "-", "?")}`;
const piece = fc.oneof(
  { arbitrary: repeated, weight: 8 },
  { arbitrary: lua`(${joined(repeated, 2)})`, weight: 3 },
  words("() %b() %bab %f[%a] %f[^a] %f[%z] %1 %2 ( ) [ % ^ $ * %b %f"),
);
const pattern = lua`${one("", "", "", "^")}${joined(piece, 4)}${one("", "", "", "$")}`.map(quoted);
const replacement = fc.oneof(
  joined(words("x %0 %1 %2 %% % %y"), 3).map(quoted),
  one("{a = 1, b = false, [1] = 'one', c = {}}", "function(a, b) return b or a .. a end", "function() end", "7"),
);

export const PATTERNS = fc.oneof(
  lua`return string.${words("find match")}(${subject}, ${pattern}, ${fc.oneof(one("nil"), small)})`,
  lua`return string.find(${subject}, ${joined(one(..."ab.%"), 2).map(quoted)}, ${small}, true)`,
  lua`return string.gsub(${subject}, ${pattern}, ${replacement}, ${fc.oneof(one("nil"), small)})`,
  lua`local t = {} for a, b in string.gmatch(${subject}, ${pattern}) do t[#t + 1] = {a, b} end return t`,
);

const flags = lua`${joined(one(..."-+ #0"), 3)}${one("", "", "1", "8", "25")}${one("", "", ".", ".0", ".2", ".5", ".17", ".60")}`;

export const FORMATS = fc.oneof(
  // glibc drops a zero from `%#g` when rounding reaches a power of ten.
  lua`return string.format("<%${flags}${words("e E f g G a A")}>", ${real})`.filter((code) => !/#.*g>/i.test(code)),
  lua`return string.format("%%%${flags}${words("d i")}", ${fc.oneof(small, fc.integer())})`,
  lua`return string.format("%${flags}${words("o u x X")}", ${fc.oneof(one(0), fc.nat())})`,
  lua`return string.format("%${flags}s|%${one("", "3", "-3")}c", ${fc.oneof(words("'' 'abcdef' nil 1.5"), small)}, 65)`,
  lua`return string.format("%q", ${fc.oneof(subject, finite, small, words("nil true {}"))})`,
  lua`return string.format("${joined(words("% %d %s %y 100 - . x"), 4)}", 1, 2.5)`,
  lua`return tostring(${real}), ${real} .. ""`,
  lua`return tonumber(${joined(one(..."0119.e-+ xp"), 6).map(quoted)}${one("", "", ", 2", ", 16", ", 36")})`,
  lua`return os.date("!${joined(lua`%${one(..."aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYz%")} `, 6)}", ${fc.nat()})`,
  lua`return os.date("*t", ${fc.nat()}), os.time{year = 2000, month = ${small}, day = ${small} * 9, min = ${small}}`,
);

const list = fc.array(fc.nat(20), { maxLength: 7 }).map((items) => `{${items}}`);
const smalls = (most) => joined(lua`, ${small}`, most);
const unicode = one('"aé€😀z"', '"\\xff\\x80a"', '""', '"é"');

export const LIBRARY_CALLS = fc.oneof(
  lua`return string.${words("sub byte rep upper lower reverse len")}(${subject}${smalls(2)})`,
  lua`return string.rep(${subject}, ${small}, ${subject}), string.char(65${smalls(2)})`,
  lua`local t = ${list} return {table.${words("insert remove")}(t${smalls(2)})}, t`,
  lua`local t = ${list} return table.move(t, ${small}, ${small}, ${small}${one("", ", {}")}), t`,
  lua`return table.concat(${list}, ${subject}${smalls(2)})`,
  lua`return table.pack(table.unpack(${list}${smalls(2)}))`,
  lua`local t = ${list} table.sort(t${one("", ", function(a, b) return a > b end")}) return t`,
  lua`local t = {${joined(subject, 5, ",")}} table.sort(t) return t`,
  lua`return select(${small}${smalls(5)})`,
  lua`return utf8.${words("len codepoint offset")}(${unicode}${smalls(2)})`,
  lua`return math.${words("abs ceil floor fmod max min modf tointeger type")}(${small} / ${words("1 2 4")}, ${words("2 -3 1.5")})`,
  lua`local f = "${words("< > =")}${words("b h i3 i4 d f !4bi4")}${words("z s1 c20")}"
      local s = string.pack(f, ${small}, "ab") return s, string.unpack(f, s)`,
);

const variable = words("a b c");
const { expression, statement } = fc.letrec((tie) => {
  const e = tie("expression");
  const block = joined(tie("statement"), 3, "\n");
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(variable, variable, small, words("0.5 -2.25 3.0 '4' t[1] t.x #t")),
      lua`tame(${e} ${words("+ - * / // %")} ${e})`,
      lua`tame(${e} ${words("+ - *")} ${e})`,
      lua`(${e} ${words("< <= == ~= >")} ${e} and ${e} or ${e})`,
      lua`((${e} // 1 ${words("& | ~")} ${small}) & 255 ${words("<< >>")} ${fc.integer({ min: -4, max: 4 })})`,
      lua`(${words("- ~")} ${e})`,
      lua`#(${e} .. ${e})`,
      lua`(function(...) local a = select("#", ...) return ${e}, ... end)(${e}, ${e})`,
      lua`(object(${e}) ${words("+ ..")} ${e})`,
    ),
    statement: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(lua`note(${e})`, lua`${words("a b c t[1] t.x")} = ${e}`, lua`a, b = ${e}, a`),
      lua`if ${e} > ${e} then ${block} else ${block} end`,
      lua`for ${variable} = ${small}, ${small}, ${words("5 -7 6.5")} do ${block} end`,
      lua`for _, ${variable} in ipairs{${e}, ${e}} do ${block} if a == b then break end end`,
      lua`do local fs = {} for i = 1, 2 do local ${variable} = ${e} fs[i] = function() ${block} end end fs[2]() fs[1]() end`,
      lua`do local n = 0 ::again:: do ${block} end n = n + 1 if n < 2 then goto again end end`,
      lua`note((pcall(function() ${block} end)))`,
      lua`note(xpcall(function() ${block} error({${e}}) end, type))`,
      lua`for ${variable} in coroutine.wrap(function() ${block} coroutine.yield(${e}) ${block} end) do ${block} end`,
    ),
  };
});

export const PROGRAMS = lua`local a, b, c, t, notes = 1, 2.5, -3, {4, x = 5}, {}
  local function note(...) notes[#notes + 1] = {...} end
  local function tame(n) return n == n and math.abs(n) < 10000 and n or 7 end
  local function first(o) return o.n end
  local function object(n) return setmetatable({n = n}, {__add = first, __concat = first}) end
  local ok = pcall(function() ${joined(statement, 6, "\n")} note(${expression}) end)
  return ok, a, b, c, t, notes`;
