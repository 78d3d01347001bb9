import fc from "fast-check";
import { expect, test } from "vitest";
import {
  dealt,
  EMPTY_ROSTER,
  freed,
  groupOf,
  hashedSlot,
  SLOTS,
  slotsOf,
  surplusOf,
  takersIn,
  withMember,
  withoutMembers,
} from "../../src/cluster/roster.ts";

test("what belongs together is in one group", () => {
  expect(["/town/inn/bar", "/town/npcs/cook#0a1b2c3d4e5f"].map(groupOf)).toEqual(["/town", "/town"]);
  expect(["/crypt/fieldsets/crypt#abc", "/other/vault#abc"].map(groupOf)).toEqual(["abc", "abc"]);
  expect(["player:ann", "/home/ann/#eval", "/@ann/#eval"].map(groupOf)).toEqual(Array(3).fill("player:ann"));
  expect(groupOf("/home/ann/hall")).toBe("/home/ann");
});

test("groups spread over the slots", () => {
  const counts = Array(SLOTS).fill(0);
  for (let n = 0; n < SLOTS * 100; n++) counts[hashedSlot(`/area${n}`)]++;
  expect(Math.min(...counts)).toBeGreaterThan(60);
  expect(Math.max(...counts)).toBeLessThan(140);
});

test("however nodes come and go, every slot ends with one that runs objects, and none has more than its share", () => {
  const event = fc.record({
    id: fc.constantFrom(..."abcdef"),
    does: fc.constantFrom("all", "world", "gateway", "drain", "die"),
  });
  fc.assert(
    fc.property(fc.array(event), (events) => {
      let roster = EMPTY_ROSTER;
      for (const { id, does } of events) {
        const member = roster.members.find((other) => other.id === id);
        if (does === "die") roster = withoutMembers(roster, [id]);
        else if (does === "drain") roster = member ? withMember(roster, { ...member, draining: true }) : roster;
        else if (!member) roster = withMember(roster, { id, name: id, role: does, draining: false });
        roster = dealt(roster);
        for (const { id } of roster.members) roster = dealt(freed(roster, new Set(surplusOf(roster, id))));

        const shares = takersIn(roster).map((taker) => slotsOf(roster, taker.id).length);
        expect(shares.reduce((sum, share) => sum + share, 0)).toBe(shares.length > 0 ? SLOTS : 0);
        for (const share of shares) expect(share).toBeLessThanOrEqual(Math.ceil(SLOTS / shares.length));
      }
    }),
  );
});
