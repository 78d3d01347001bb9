// Turns a path into the object that it means from where one stands.

import { type ActorId, isCell, isRoom, type Path, pathOf, withHomeKey } from "../protocol/ids.ts";
import { roomFrom } from "./instances.ts";
import { exists } from "./things.ts";
import type { World } from "./world.ts";

/**
 * The room at a path, or a thing made from it: one in the room `here` if possible, and otherwise the oldest, or in a cluster any.
 * From inside an instance its own copies come first, and another instance's are never found.
 */
export function findByPath(world: World, here: ActorId | undefined, path: Path): ActorId | undefined {
  const { places, instances, library } = world;
  const instance = instances.around(here);
  if (isRoom(path)) {
    if (isCell(path) ? exists(world, path) : instance?.rooms.includes(path) || library.source(path))
      return roomFrom(instance, path);
    // Lua changes the case of ASCII only, so a script may write a home's name as its builder's name is shown.
    const keyed = withHomeKey(path);
    return keyed === path ? undefined : findByPath(world, here, keyed);
  }
  if (here) for (const { id } of places.contents(here)) if (pathOf(id) === path) return id;
  if (instance) {
    const candidates = places.areInOneZone(instance.id) ? places.held : places;
    for (const { id } of candidates.instancesOf(path)) if (instances.around(id) === instance) return id;
  }
  for (const { id } of places.someInstancesOf(path)) if (!instances.around(id)) return id;
  return undefined;
}
