import fc from "fast-check";
import { expect, test } from "vitest";
import { openStage } from "../support/stage.ts";

const bytes = fc
  .uint8Array({ maxLength: 8 })
  .map((all) => `"${[...all].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("")}"`);
const key = fc.oneof(
  bytes,
  fc.integer().map((n) => `math.tointeger(${n})`),
  fc.constantFrom(
    "1",
    '"1"',
    "1.5",
    "true",
    "false",
    "me",
    "here",
    '"__proto__"',
    '"é漢😀"',
    '"\\1\\35"',
    '"\\18\\3"',
    '"\\u{FEFF}x"',
  ),
);
const float = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n.toExponential()),
  fc.constantFrom("3.0", "-0.0", "1/0", "-1/0", "0/0", "2^31", "2^53"),
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, key, float, tie("table")),
  table: fc
    .array(fc.tuple(key, tie("value")), { maxLength: 4 })
    .map((entries) => `{${entries.map(([k, v]) => `[${k}] = ${v}`).join(", ")}}`),
}));

const SAME = `
  function same(a, b)
    if type(a) == "number" then return math.type(a) == math.type(b) and (a ~= a and b ~= b or a == b and 1 / a == 1 / b) end
    if type(a) ~= "table" or type(b) ~= "table" then return a == b end
    for k, v in pairs(a) do if not same(v, b[k]) then return false end end
    for k in pairs(b) do if a[k] == nil then return false end end
    return true
  end`;

test("any Lua value comes back from the store as it went in, in state, a field and the cache", async () => {
  const values = fc.sample(value, 200);
  const stage = await openStage({ "/start": SAME });
  let wizard = await stage.join("Wiz", { role: "wizard" });
  for (const [n, lua] of values.entries()) {
    const keep = `local v = ${lua} state[${n}] = v me:set("k${n}", v) me:set_cache("k${n}", v)`;
    expect(await wizard.type(`evalin here ${keep}`), lua).toBe("=> nil\n");
  }
  await stage.restart();
  wizard = await stage.join("Wiz");
  for (const [n, lua] of values.entries()) {
    const compare = `local v = ${lua} return same(v, state[${n}]), same(v, me:get("k${n}")), same(v, me:cache("k${n}"))`;
    expect(await wizard.type(`evalin here ${compare}`), lua).toBe("=> true, true, true\n");
  }
});
