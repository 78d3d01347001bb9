// Zones: the parts into which a cluster divides the world. A zone is some rooms, and whatever is in them now.

import {
  type ActorId,
  areaOf,
  cellKeyOf,
  homeOf,
  homeOwnerOf,
  instanceKeyOf,
  isArea,
  isCell,
  isPlayer,
  pathOf,
  scriptKind,
  WORLD,
} from "./ids.ts";
import { keeperOwner } from "./row-messages.ts";
import type { Place } from "./world.ts";

/** The path of an area, the key of an instance, or the name of a block of cells. */
export type Zone = string;

/** The record of an object that has been destroyed but is still awake, which says where its letters are to go. */
export interface Remains {
  readonly id: ActorId;
  readonly zone: Zone;
}

const BLOCK_SIDE = 100;

/** Players, NPCs and items are in the zone of whatever holds them. Any other actor's zone follows from its id. */
export function isMovable(id: ActorId): boolean {
  if (isPlayer(id)) return true;
  const kind = id.startsWith("/") && id.includes("#") && !id.includes("/#") ? scriptKind(id) : undefined;
  return kind === "npc" || kind === "item";
}

/** For a movable actor, this is its zone only while it has no place. The store has it in an index, so a change needs a migration. */
export function zoneOfId(id: ActorId): Zone {
  const rowsOf = keeperOwner(id);
  // A builder's rows stay with their home, so that one node counts both against their quota.
  if (rowsOf !== undefined) return rowsOf === WORLD ? id : isArea(rowsOf) ? rowsOf : areaOf(homeOf(rowsOf));
  return isPlayer(id) ? id : (instanceKeyOf(id) ?? blockOf(id) ?? areaOf(pathOf(id)));
}

/** The numbers in a cell's key are taken for coordinates. The block around the origin stays with its area. */
function blockOf(id: ActorId): Zone | undefined {
  const numbers = homeOwnerOf(id) === WORLD ? cellKeyOf(id)?.match(/-?\d+/g) : undefined;
  const block = numbers?.map((number) => Math.round(Number(number) / BLOCK_SIDE));
  return block?.some((number) => number !== 0) ? `${pathOf(id)}@${block.join()}` : undefined;
}

/**
 * Whether every node has a copy of the place. That is so of ordinary rooms, which routes are sought through, of all that
 * counts against a builder's or an area's quota, and of what a player has left with one.
 */
export function isCopied({ id, parent, area, leftBy }: Place): boolean {
  if (area !== undefined || leftBy !== undefined || homeOwnerOf(id) !== WORLD) return true;
  return parent === null && !isCell(id) && instanceKeyOf(id) === undefined;
}
