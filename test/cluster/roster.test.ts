import fc from "fast-check";
import { expect, test } from "vitest";
import {
  dealt,
  EMPTY_ROSTER,
  freed,
  hashedSlot,
  SLOTS,
  slotsOf,
  surplusOf,
  takersIn,
  withMember,
  withoutMembers,
} from "../../src/cluster/roster.ts";
import { keeperId } from "../../src/protocol/row-messages.ts";
import { zoneOfId } from "../../src/protocol/zones.ts";

test("what belongs together is in one zone", () => {
  expect(["/town/inn/bar", "/town/cellar"].map(zoneOfId)).toEqual(["/town", "/town"]);
  expect(["/crypt/fieldsets/crypt#abc", "/other/vault#abc"].map(zoneOfId)).toEqual(["abc", "abc"]);
  const bea = ["/home/bea/hall", "/home/bea/#eval", "/home/bea/maze@500,500", keeperId("bea")];
  expect(new Set(bea.map(zoneOfId))).toEqual(new Set(["/home/bea"]));
  const cells = ["-49,49", "inn", "50,-49", "149,0", "0,-250"].map((key) => zoneOfId(`/wild/cell@${key}`));
  expect(cells).toEqual(["/wild", "/wild", "/wild/cell@1,0", "/wild/cell@1,0", "/wild/cell@0,-2"]);
});

test("zones spread over the slots", () => {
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
