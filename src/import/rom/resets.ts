// Plays the resets, to learn what each room, mobile and container starts with.

import { DEFAULT_LIMITS } from "../../protocol/limits.ts";
import { type Area, DIRECTIONS, type Direction, type Reset, type Shop } from "./area.ts";
import type { Atlas, Kind } from "./atlas.ts";
import type { Omissions } from "./omissions.ts";

/** How many of each vnum. */
export type Counts = Map<number, number>;

class Holdings {
  private readonly byHolder = new Map<number, Counts>();

  of(holder: number): Counts {
    const counts = this.byHolder.get(holder) ?? new Map();
    this.byHolder.set(holder, counts);
    return counts;
  }

  /** One script serves every copy of a holder, so it gets the most that any copy has. */
  atLeast(holder: number, vnum: number, count: number): void {
    const counts = this.of(holder);
    counts.set(vnum, Math.min(DEFAULT_LIMITS.contents, Math.max(counts.get(vnum) ?? 1, count)));
  }
}

function increase(counts: Counts, vnum: number): number {
  const count = (counts.get(vnum) ?? 0) + 1;
  counts.set(vnum, count);
  return count;
}

/** How many times ROM's resets are taken to have run. Each adds a mobile where there may be more. */
const REPEATS = 5;

export class Population {
  readonly mobilesInRoom = new Holdings();
  readonly objectsInRoom = new Holdings();
  readonly carried = new Holdings();
  readonly forSale = new Holdings();
  readonly contained = new Holdings();
  readonly shops = new Map<number, Shop>();
  /** The directions whose exits change places, by room. */
  readonly shuffled = new Map<number, readonly Direction[]>();
  /** Objects that some reset leaves on the ground. */
  readonly grounded = new Set<number>();
  /** By mobile. */
  readonly specials = new Map<number, string>();
  private readonly roomsByMobile = new Holdings();
  private readonly doors = new Map<string, number>();
  private readonly inWorld: Counts = new Map();
  private readonly atlas: Atlas;
  /** The mobile of the last M reset, and what it has been given since. */
  private last: { readonly mobile: number; readonly given: Counts } | undefined;

  constructor(areas: readonly Area[], atlas: Atlas, omissions: Omissions) {
    this.atlas = atlas;
    for (const shop of areas.flatMap((area) => area.shops)) {
      if (atlas.record("mobile", shop.keeper)) this.shops.set(shop.keeper, shop);
      else omissions.note("shops", shop.where, `the shop's keeper, mobile ${shop.keeper}, is not in these files`);
    }
    for (const area of areas) {
      this.last = undefined;
      for (const reset of area.resets) {
        const obstacle = this.play(reset);
        if (obstacle) omissions.note("resets", reset.where, `a reset is left out, as ${obstacle}`);
      }
    }
    const limited = areas
      .flatMap((area) => area.resets)
      .filter((reset) => reset.does === "mobile" && reset.most.inWorld > 0 && reset.most.inRoom > 0);
    for (let run = 1; run < REPEATS; run++) for (const reset of limited) this.play(reset);
    for (const { mobile, name } of areas.flatMap((area) => area.specials)) {
      if (atlas.record("mobile", mobile)) this.specials.set(mobile, name);
      else omissions.addNamed("specials", [name]);
    }
  }

  roomsOf(mobile: number): number[] {
    return [...this.roomsByMobile.of(mobile).keys()];
  }

  /** 0 is open and 1 closed. 2 is locked, and so are the states above it, which OLC adds for stronger locks. */
  doorState(room: number, direction: Direction): number {
    return this.doors.get(`${room} ${direction}`) ?? 0;
  }

  /** Gives the reason if it cannot be done. */
  private play(reset: Reset): string | undefined {
    if (reset.does === "mobile") this.last = undefined;
    const obstacle = this.missing(reset);
    if (obstacle) return obstacle;
    switch (reset.does) {
      case "mobile": {
        const { mobile, room, most } = reset;
        this.last = { mobile, given: new Map() };
        const here = this.mobilesInRoom.of(room);
        const full = (counts: Counts, limit: number): boolean => limit > 0 && (counts.get(mobile) ?? 0) >= limit;
        if (full(here, most.inRoom) || full(this.inWorld, most.inWorld)) return;
        increase(here, mobile);
        increase(this.roomsByMobile.of(mobile), room);
        increase(this.inWorld, mobile);
        return;
      }
      case "object":
        this.objectsInRoom.atLeast(reset.room, reset.object, 1);
        this.grounded.add(reset.object);
        return;
      case "put":
        if (this.holds(reset.object, reset.container)) return `object ${reset.container} would be inside itself`;
        this.contained.atLeast(reset.container, reset.object, reset.count);
        return;
      case "give":
      case "equip": {
        if (!this.last) return `there is no mobile to take object ${reset.object}`;
        const { mobile, given } = this.last;
        if (!this.atlas.record("mobile", mobile)) return `mobile ${mobile} is not in these files`;
        if (reset.does === "give" && this.shops.has(mobile)) this.forSale.atLeast(mobile, reset.object, 1);
        else this.carried.atLeast(mobile, reset.object, increase(given, reset.object));
        return;
      }
      case "door": {
        const { room, direction, state } = reset;
        if (!this.atlas.record("room", room)?.exits.get(direction)?.door)
          return `room ${room} has no door leading ${direction}`;
        this.doors.set(`${room} ${direction}`, state);
        return;
      }
      case "shuffle":
        this.shuffled.set(reset.room, DIRECTIONS.slice(0, Math.max(0, reset.directions)));
        return;
    }
  }

  /** What is placed may come from an earlier import, but the script of its place has to be written by this one. */
  private missing(reset: Reset): string | undefined {
    const absent = (kind: Kind, vnum: number): string => `${kind} ${vnum} is not in these files`;
    if ("mobile" in reset && !this.atlas.path("mobile", reset.mobile)) return absent("mobile", reset.mobile);
    if ("object" in reset && !this.atlas.path("object", reset.object)) return absent("object", reset.object);
    if ("room" in reset && !this.atlas.record("room", reset.room)) return absent("room", reset.room);
    if ("container" in reset && !this.atlas.record("object", reset.container)) return absent("object", reset.container);
    return undefined;
  }

  private holds(outer: number, inner: number): boolean {
    const reached = new Set([outer]);
    for (const vnum of reached) for (const held of this.contained.of(vnum).keys()) reached.add(held);
    return reached.has(inner);
  }
}
