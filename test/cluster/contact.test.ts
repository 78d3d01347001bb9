import { expect, test } from "vitest";
import { Standoffs } from "../../src/cluster/contact.ts";

const SENIORITY = ["old", "own", "young"];

/** Whom the node makes way for, after so many beats beside one that it cannot reach. */
function winner({ ownReach, node, reach, beats = 4, isRenewing = true }) {
  const standoffs = new Standoffs(3);
  const judge = (_, beat) =>
    standoffs.judge({ node: "own", reach: ownReach }, [{ node, reach, expires: isRenewing ? beat : 0 }], SENIORITY);
  return Array.from({ length: beats }, judge).at(-1);
}

test.each([
  ["one that reaches more", { ownReach: 1, node: "young", reach: 2 }, "young"],
  ["one that has yet to join, if it alone has NATS", { ownReach: 0, node: "new", reach: 1 }, "new"],
  ["an equal that joined earlier", { ownReach: 1, node: "old", reach: 1 }, "old"],
])("a node makes way for %s", (_, standoff, expected) => expect(winner(standoff)).toBe(expected));

test("in an even split, the side of the first to join stays whole", () => {
  const standoffs = new Standoffs(1);
  const judge = (expires) =>
    standoffs.judge(
      { node: "b", reach: 2 },
      ["c", "d"].map((node) => ({ node, reach: 2, expires })),
      [..."acbd"],
    );
  expect([1, 2, 3].map(judge)).toEqual([undefined, undefined, undefined]);
});

test.each([
  ["one that reaches fewer", { ownReach: 2, node: "old", reach: 1 }],
  ["an equal that joined later", { ownReach: 1, node: "young", reach: 1 }],
  ["an equal that has yet to join", { ownReach: 1, node: "new", reach: 1 }],
  ["anyone, when NATS is away for all", { ownReach: 0, node: "old", reach: 0 }],
  ["one that has frozen", { ownReach: 1, node: "old", reach: 3, isRenewing: false, beats: 50 }],
  ["one that has been out of reach only briefly", { ownReach: 1, node: "old", reach: 3, beats: 3 }],
])("a node does not make way for %s", (_, standoff) => expect(winner(standoff)).toBeUndefined());
