// Sends a builder's things home when they are left lying in another's room.

import { type ActorId, homeOf, isArea, isLiving, isRoom, WORLD } from "../protocol/ids.ts";
import type { Agent } from "./agent.ts";
import { isStray } from "./authority.ts";
import { move } from "./moving.ts";
import { sentence, tellRoom } from "./speech.ts";
import { destroy, relocate, timeStray, titleOf } from "./things.ts";
import type { World } from "./world.ts";

/** One whose builder has no home to go to is destroyed, as is an area's. */
export async function sendHome(by: Agent): Promise<void> {
  const { world } = by;
  const { places } = world;
  const owner = world.ownerOf(by.id);
  // Each of an area's things goes by itself, as the box around it may have been paid for.
  const around = isArea(owner) ? [] : places.outwards(by.id);
  const id = around.findLast((outer) => world.ownerOf(outer) === owner) ?? by.id;
  const check = (): string | undefined => (isStray(world, id) ? undefined : "It has been picked up.");
  const holder = places.get(id)?.parent;
  if (!holder || check()) return;
  const text = world.text.phrase("stray-fades", { thing: sentence(titleOf(world, id)) });
  const announce = (): void => void (isRoom(holder) && tellRoom(by, holder, text));
  await world.journal.exclusive(() => check() ?? leaveBehind(world, id, holder));
  // An NPC is seen to leave, as by any other move.
  const onMoved = isLiving(id) ? undefined : announce;
  const isHome = !isArea(owner) && (await move(by, id, homeOf(owner), { forced: true, check, onMoved })) === undefined;
  if (isHome || check()) return;
  announce();
  destroy(by, id);
}

/** The world's things stay where they are, unless a player can reclaim them. */
function leaveBehind(world: World, stray: ActorId, holder: ActorId): void {
  for (const { id, leftBy } of world.places.everythingIn(stray, (inner) => world.ownerOf(inner.id) !== WORLD)) {
    if (world.ownerOf(id) === WORLD && leftBy === undefined) relocate(world, id, holder);
  }
}

/** Finds those that were lying about before anything timed them. */
export function timeAllStrays(world: World, only: (id: ActorId) => boolean): void {
  const { places } = world;
  for (const path of places.paths()) {
    if (world.ownerOf(path) !== WORLD)
      for (const place of places.instancesOf(path)) if (only(place.id)) timeStray(world, place);
  }
}
