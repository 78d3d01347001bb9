// Notices items that pass from one player to another, whether by hand, from the ground, or through a box or a shop.

import { type ActorId, scriptKind } from "../protocol/ids.ts";
import type { Reason } from "./ledger.ts";
import type { Place, Places } from "./places.ts";
import type { World } from "./world.ts";

/** The player who put down this thing, or else what it is in. */
export function droppedBy(places: Places, id: ActorId): ActorId | undefined {
  let place = places.get(id);
  while (place?.parent && !place.droppedBy) place = places.get(place.parent);
  return place?.droppedBy;
}

/** Call it once a thing has moved, with the thing and then all that is in it, and the player who last had the thing. */
export function notePassing(
  { places, ledger }: World,
  moved: readonly Place[],
  giver: ActorId | undefined,
  reason: Reason,
): void {
  const [outermost] = moved;
  if (!outermost || !ledger.isOn) return;
  const taker = places.carrierOf(outermost.id);
  if (!taker) {
    places.setDroppedBy(outermost.id, giver);
    return;
  }
  for (const { id } of moved) {
    const from = droppedBy(places, id) ?? giver;
    if (from && from !== taker && scriptKind(id) === "item") ledger.handed(id, from, taker, reason);
  }
  for (const { id } of moved) places.setDroppedBy(id, undefined);
}
