import fc from "fast-check";
import { expect, test } from "vitest";
import { Link, type Packet } from "../../src/cluster/link.ts";

test("frames arrive whole, once and in order, whatever packets are lost, repeated or late", () => {
  const frames = fc.array(fc.uint8Array({ minLength: 1, maxLength: 40 }), { maxLength: 20 });
  const fates = fc.array(fc.constantFrom("arrives", "lost", "twice", "late"), { maxLength: 200 });
  fc.assert(
    fc.property(frames, frames, fates, (there, back, fate) => {
      const flying: [number, Packet][] = [];
      const got: number[][][] = [[], []];
      const ends = [0, 1].map(
        (end) =>
          new Link(
            (packet) => flying.push([1 - end, packet]),
            (frame) => got[end].push([...frame]),
          ),
      );
      for (const frame of there) ends[0].send(frame, 7);
      for (const frame of back) ends[1].send(frame, 7);
      for (let beat = 0; beat < 5000 && !ends.every((end) => end.settled); beat++) {
        for (const [to, packet] of flying.splice(0)) {
          const now = fate.pop() ?? "arrives";
          if (now === "twice" || now === "late") flying.push([to, packet]);
          if (now === "twice" || now === "arrives") ends[to].receive(packet);
        }
        for (const end of ends) end.beat();
      }
      expect(got).toEqual([back, there].map((sent) => sent.map((frame) => [...frame])));
      expect(ends.map((end) => end.settled)).toEqual([true, true]);
    }),
  );
});
