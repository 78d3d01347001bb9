// What a player whose surroundings a plugin has veiled can still see and name: themselves, and what they carry.

import type { ActorId } from "../protocol/ids.ts";
import type { Place } from "./places.ts";
import type { World } from "./world.ts";

type Seen = Pick<World, "places">;

export function isVeiled({ places }: Seen, viewer: ActorId): boolean {
  return places.get(viewer)?.card.veiled === true;
}

/** What the viewer can see of their room's contents, among which they are themselves. */
export function inSight(world: Seen, viewer: ActorId, room: ActorId): Iterable<Place> {
  const self = world.places.get(viewer);
  return self?.card.veiled ? [self] : world.places.contents(room);
}

export function isVeiledFrom(world: Seen, viewer: ActorId, thing: ActorId): boolean {
  const { places } = world;
  return isVeiled(world, viewer) && thing !== viewer && places.get(thing)?.parent === places.roomOf(viewer);
}
