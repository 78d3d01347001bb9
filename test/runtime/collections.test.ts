import fc from "fast-check";
import { expect, test } from "vitest";
import { Queue } from "../../src/runtime/queue.ts";
import { SmallMap } from "../../src/runtime/small-map.ts";

test("a Queue behaves as an array that is pushed and shifted", () => {
  const bursts = fc.array(fc.tuple(fc.nat(400), fc.nat(400)), { maxLength: 12 });
  fc.assert(
    fc.property(bursts, (steps) => {
      const [queue, model] = [new Queue<number>(), [] as number[]];
      let next = 0;
      for (const [pushes, shifts] of steps) {
        for (let i = 0; i < pushes; i++, next++) for (const each of [queue, model]) each.push(next);
        expect(Array.from({ length: shifts }, () => queue.shift())).toEqual(
          Array.from({ length: shifts }, () => model.shift()),
        );
        expect([queue.length, queue.peek()]).toEqual([model.length, model[0]]);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a SmallMap behaves as a Map, in its order too", () => {
  const changes = fc.array(fc.tuple(fc.nat(3), fc.option(fc.nat())), { maxLength: 30, size: "max" });
  fc.assert(
    fc.property(changes, (steps) => {
      const [map, model] = [new SmallMap<number, number>(), new Map<number, number>()];
      for (const [key, value] of steps) {
        for (const each of [map, model]) value === null ? each.delete(key) : each.set(key, value);
        expect([map.values(), map.entries(), map.empty]).toEqual([[...model.values()], [...model], model.size === 0]);
        expect([0, 1, 2, 3].map((k) => map.get(k))).toEqual([0, 1, 2, 3].map((k) => model.get(k)));
      }
    }),
    { seed: 1 },
  );
});
