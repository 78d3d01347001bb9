import fc from "fast-check";
import { expect, it } from "vitest";
import { integerSlot, NIL, textSlot } from "../../src/lua/fengari.ts";
import { Table } from "../../src/lua/table.ts";

const slotOf = (v) => (v === null ? NIL : typeof v === "string" ? textSlot(v) : integerSlot(v));
const plain = ({ value }) => value?.text ?? value;

const range = (from, count) => Array.from({ length: count }, (_, i) => from + i);
const keys = fc.oneof(
  fc.constantFrom(..."abcdefgh").map((key) => [key]),
  fc
    .tuple(fc.integer({ min: -2, max: 100 }), fc.nat(100), fc.boolean())
    .map(([from, count, down]) => (down ? range(from, count).reverse() : range(from, count))),
);
const writes = fc.array(fc.tuple(keys, fc.option(fc.nat(9), { freq: 2 }), fc.boolean()), {
  maxLength: 30,
  size: "max",
});

it("a table holds what a Map would, has a border, and can be emptied as it is traversed", () => {
  fc.assert(
    fc.property(writes, (steps) => {
      const table = new Table();
      const model = new Map();
      for (const [written, value, asList] of steps) {
        for (const key of written) {
          if (asList && typeof key === "number") table.place(key, slotOf(value));
          else table.set(slotOf(key), slotOf(value));
          if (value === null) model.delete(key);
          else model.set(key, value);
        }
        const { length } = table.items;
        expect([length === 0 || model.has(length), model.has(length + 1)]).toEqual([true, false]);
      }
      for (const key of [...range(-2, 205), ..."abcdefgh"]) {
        expect(plain(table.get(slotOf(key)))).toBe(model.get(key) ?? null);
      }
      const seen = [];
      for (let pair = table.after(NIL); pair; pair = table.after(pair[0])) {
        seen.push(pair.map(plain));
        table.set(pair[0], NIL);
      }
      expect(seen.length).toBe(model.size);
      expect(new Map(seen)).toEqual(model);
      expect(table.pairs()).toEqual([]);
    }),
    { numRuns: 300 },
  );
});
