import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { pack, unpack } from "msgpackr";
import { describe, expect, it } from "vitest";
import { entriesOf, float, list, sizeOf, tableOf } from "../../src/protocol/values.ts";
import { machine, run } from "./harness.ts";

const text = fc.oneof(fc.string({ unit: "binary", size: "+1" }), fc.constantFrom("__proto__", "1", "\uFEFFa", "\0"));
const bytes = fc.uint8Array({ size: "+1" }).filter((b) => !isUtf8(b));
const handle = fc.record({ handle: fc.string() }, { noNullPrototype: true });
const key = fc.oneof(text, handle, fc.boolean(), fc.integer({ max: 0 }), fc.constantFrom(0.5, 2 ** 40));
const scalar = fc.oneof(
  key,
  fc.integer(),
  fc.oneof(fc.double(), fc.integer(), fc.constant(-0)).map(float),
  bytes.map((b) => ({ bytes: b })),
);
const { value, table } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, tie("table")),
  table: fc
    .tuple(
      fc.array(tie("value"), { maxLength: 4 }),
      fc.uniqueArray(fc.tuple(key, tie("value")), { maxLength: 4, selector: ([k]) => JSON.stringify(k) }),
    )
    .map(([items, entries]) => tableOf([...entriesOf(list(items)), ...entries])),
}));

const results = (code, args = []) => {
  const { start, finish } = machine();
  return finish(start(code, args));
};

describe("plain values", () => {
  it("come back as they went in", () => {
    fc.assert(fc.property(value, (v) => void expect(run("return echo(...)", [v])).toEqual([v])));
  });

  it("survive state and msgpack", () => {
    fc.assert(
      fc.property(table, (contents) => {
        const first = machine();
        first.run("for k, v in pairs(...) do state[k] = v end", [contents]);
        const second = machine({ state: unpack(pack(first.state.capture())) });
        expect(second.state.capture()).toEqual(contents);
      }),
    );
  });

  it("are limited in the measure of sizeOf", () => {
    fc.assert(
      fc.property(value, (v) => {
        const within = (value_bytes) => machine({ limits: { value_bytes } }).run("return ...", [v]);
        expect(within(sizeOf(v))).toEqual([v]);
        expect(() => within(sizeOf(v) - 1)).toThrow("limits.value_bytes");
      }),
    );
  });

  it("keep integers and floats apart", () => {
    const numbers = run("return 3, 3.0, -0.0, math.ceil(-0.5), 2^31, 0/0");
    expect(numbers).toEqual([3, { float: 3 }, { float: "-0" }, 0, 2 ** 31, Number.NaN]);
  });

  it("count in all, but once each", () => {
    const values = results("local s = ('x'):rep(40000) return s, s");
    expect(values.text(0)).toBe(values.value(0));
    expect(() => values.text(1)).toThrow("limits.value_bytes");
  });

  it("cannot be functions or cycles, or double without end", () => {
    expect(() => run("echo({a = {type}})")).toThrow("/test:1: echo: value.a[1] is a function");
    expect(() => run("local t = {} t[1] = t echo(t)")).toThrow("value[1] is a table that contains itself");
    expect(() => run("local t = {} for i = 1, 24 do t = {t, t} end echo(t)")).toThrow("limits.value_bytes");
  });
});

describe("values as text", () => {
  it("read as tostring gives them", () => {
    const values = results("return 1.0, nil, 'a\\255', setmetatable({}, {__tostring = function() return 'x' end}), {}");
    const texts = [0, 1, 2, 3, 4].map((i) => values.text(i));
    expect(texts).toEqual(["1.0", "nil", "a\uFFFD", "x", expect.stringMatching(/^table: 0x/)]);
  });

  it("are shown on one bounded line", () => {
    const values = results(
      `local t = {1, "a\\n\\27", x = {y = true}, [10] = ..., f = type} t.t = t
       local wide = {} for i = 1, 24 do wide = {wide, wide, wide} end return t, wide`,
      [{ handle: "item:1" }],
    );
    expect(values.show(0)).toBe('{1, "a\\n\\027", x = {y = true}, [10] = <item:1>, f = <function>, t = {...}}');
    expect(values.show(1).length).toBeLessThan(2010);
  });
});

describe("strings", () => {
  it("are one key only if equal, and are ordered by their bytes", () => {
    const short = fc.uint8Array({ maxLength: 3, max: 0x24 });
    const code = "local a, b = ... return ({[a] = true})[b] or false, a < b";
    const examples = [[Uint8Array.of(1, 35), Uint8Array.of(18, 3)]];
    const check = (a, b) => {
      const order = Buffer.compare(a, b);
      expect(run(code, [{ bytes: a }, { bytes: b }])).toEqual([order === 0, order < 0]);
    };
    fc.assert(fc.property(fc.oneof(short, bytes), fc.oneof(short, bytes), check), { examples });
  });
});
