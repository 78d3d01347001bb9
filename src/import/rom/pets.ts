// Pet shops, whose stock ROM keeps in the room with the next vnum.

import type { Mobile, Room } from "./area.ts";
import type { Context } from "./statements.ts";
import { has } from "./tokens.ts";

const PET_SHOP = "M";
const PET = "I";
/** The one stock shop whose back room is elsewhere. */
const BACK_ROOMS = new Map([[9621, 9706]]);

function isPetShop({ atlas }: Context, room: number): boolean {
  return has(atlas.record("room", room)?.flags ?? 0n, PET_SHOP);
}

/** Whatever a reset puts in the room after a pet shop is a pet, flagged or not. */
export function isPet(context: Context, { vnum, act }: Mobile): boolean {
  return has(act, PET) || context.population.roomsOf(vnum).some((room) => isPetShop(context, room - 1));
}

/** Gives nothing if it is no pet shop. */
export function petsSoldIn(context: Context, { vnum }: Room): number[] | undefined {
  if (!isPetShop(context, vnum)) return undefined;
  const stock = context.population.mobilesInRoom.of(BACK_ROOMS.get(vnum) ?? vnum + 1);
  return [...stock.keys()].filter((each) => {
    const mobile = context.atlas.record("mobile", each);
    return mobile !== undefined && isPet(context, mobile);
  });
}

/** In a pet shop the room does the selling, and a keeper's own `list` would come before it. */
export function mindsPetShop(context: Context, keeper: number): boolean {
  const rooms = context.population.roomsOf(keeper);
  return rooms.length > 0 && rooms.every((room) => isPetShop(context, room));
}
