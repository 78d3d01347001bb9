import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/lua/compile.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { withArgument, withField, withoutField } from "../../src/scripts/declarations.ts";
import { luaString } from "../../src/text/lua-string.ts";

test.each([
  ["set_fields{ level=1 ; hp = 2 } -- why\n", "set_fields{ level=3 ; hp = 2 } -- why\n"],
  ['set_fields({["level"] = f(1, {2}), hp = 2})', 'set_fields({["level"] = 3, hp = 2})'],
  ["set_fields{loot = {level = 1}}", "set_fields{loot = {level = 1}, level = 3}"],
  ["set_fields{\r\n  hp = 2, -- low\r\n}\r\n", "set_fields{\r\n  hp = 2, -- low\r\n  level = 3,\r\n}\r\n"],
  ['set_long("set_fields{level = 1}")\n\nf()\n', 'set_long("set_fields{level = 1}")\nset_fields{level = 3}\n\nf()\n'],
  ["--[[\nset_fields{level = 1}]]", "--[[\nset_fields{level = 1}]]\nset_fields{level = 3}\n"],
  ["if x then set_fields{level = 1} end\n", "if x then set_fields{level = 1} end\nset_fields{level = 3}\n"],
  ['set_fields{level = 1}\ninherit("a")\n', 'set_fields{level = 1}\ninherit("a")\nset_fields{level = 3}\n'],
  ["local m = {}\nreturn m\n", "local m = {}\nset_fields{level = 3}\nreturn m\n"],
])("a field is set in %j", (before, after) => expect(withField(before, "level", "3")).toBe(after));

test.each([
  ["set_fields{level = 1, hp = 2}", "set_fields{hp = 2}"],
  ["set_fields{hp = 2, level = 1}", "set_fields{hp = 2}"],
  ["set_fields{\n  level = 1,\n  hp = 2, -- low\n}", "set_fields{\n  hp = 2, -- low\n}"],
])("a field is taken out of %j", (before, after) => expect(withoutField(before, "level")).toBe(after));

test.each([
  ['set_name("a" .. b, {"c"}) -- why', 'set_name("x", {"c"}) -- why'],
  ["set_name [[a\nb]]\nf()", 'set_name("x")\nf()'],
])("an argument is set in %j", (before, after) => expect(withArgument(before, "set_name", ['"x"'])).toBe(after));

test("any run of changes leaves Lua that compiles, with its comments and its other code", () => {
  const kept = ["-- set_fields{a = 1}", "function f() set_fields{a = 1} end", "x = [[set_long(\n]]", "y = 'a, }'"];
  const lines = [...kept, "set_fields{a = 1; b = {2}}", "set_fields{\n  b = 1, -- b\n}", 'set_long"a"', 'inherit("p")'];
  const changes = fc.array(fc.tuple(fc.constantFrom("a", "b", "end", "é", "long"), fc.option(fc.string())));
  const property = fc.property(fc.shuffledSubarray(lines), changes, (chosen, steps) => {
    let text = chosen.join("\n");
    for (const [key, value] of steps) {
      if (value === null) text = withoutField(text, key);
      else if (key === "long") text = withArgument(text, "set_long", [luaString(value)]);
      else text = withField(text, key, luaString(value));
      compile("script", text, DEFAULT_LIMITS);
    }
    for (const line of chosen) if (kept.includes(line)) expect(text).toContain(line);
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});
