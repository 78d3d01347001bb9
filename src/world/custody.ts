// The world's things that a player has left in a builder's room, box or NPC. They stay that player's.

import { type ActorId, isLiving, isPlayer, WORLD } from "../protocol/ids.ts";
import type { Place, Places } from "./places.ts";

/**
 * Call it once things have moved, with the player who carried them before, if any did.
 * Gives those that have come into the hands of someone whose they are not.
 */
export function noteCustody(places: Places, moved: readonly Place[], before: ActorId | undefined): ActorId[] {
  const mislaid: ActorId[] = [];
  for (const { id, leftBy } of moved) {
    if (places.ownerOf(id) !== WORLD) continue;
    const carrier = places.carrierOf(id);
    const wasMovedByOthers = leftBy !== undefined && leftBy !== before && leftBy !== carrier;
    const owner = wasMovedByOthers || isWithBuilder(places, id) ? (leftBy ?? before ?? carrier) : undefined;
    places.setLeftBy(id, owner);
    if (owner && carrier && carrier !== owner) mislaid.push(id);
  }
  return mislaid;
}

/** What is in one of the world's things goes with that. And the world's NPC may have paid for all that it holds. */
function isWithBuilder(places: Places, id: ActorId): boolean {
  const [, ...holders] = places.outwards(id);
  const isWorldNpc = (holder: ActorId): boolean =>
    places.ownerOf(holder) === WORLD && isLiving(holder) && !isPlayer(holder);
  return places.ownerOf(holders[0] ?? "") !== WORLD && !holders.some(isWorldNpc);
}

/** The things inside one that was left which do not go back with it: a builder's, and what others have left. */
export function strangersIn(places: Places, id: ActorId): Place[] {
  const owner = places.get(id)?.leftBy;
  const belongs = (inner: Place): boolean => places.ownerOf(inner.id) === WORLD && (inner.leftBy ?? owner) === owner;
  return places.everythingIn(id, belongs).filter((inner) => !belongs(inner));
}
