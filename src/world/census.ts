// Lists what has a place, a page at a time, without waking anything.

import { type ActorId, isRoom, type Path } from "../protocol/ids.ts";
import { exists } from "./things.ts";
import type { World } from "./world.ts";

/** Pages are in order of id, so what comes and goes between two of them moves nothing else from one to the other. */
export interface IdPage {
  readonly after: ActorId | undefined;
  readonly limit: number;
}

/** What runs the script. A room counts though it has never been visited, and its copies follow it. */
export async function pageOfInstances(world: World, path: Path, { after, limit }: IdPage): Promise<ActorId[]> {
  const found = isRoom(path) && exists(world, path) ? pageOf([path], { after, limit }) : [];
  for (const prefix of isRoom(path) ? [`${path}#`, `${path}@`] : [`${path}#`]) {
    if (found.length < limit) found.push(...(await pageUnder(world, prefix, { after, limit: limit - found.length })));
  }
  return found;
}

/** The same, for a builder, who has few things. Their many tasks could otherwise fill the store's queue with reads. */
export function pageOfFewInstances(world: World, path: Path, page: IdPage): ActorId[] {
  const copies = [...world.places.held.instancesOf(path)].map(({ id }) => id).filter((id) => id !== path);
  return pageOf(isRoom(path) && exists(world, path) ? [path, ...copies] : copies, page);
}

/** Everyone who has ever entered the game. */
export function pageOfPlayers(world: World, page: IdPage): Promise<ActorId[]> {
  return pageUnder(world, "player:", page);
}

export function pageOf(ids: readonly ActorId[], { after, limit }: IdPage): ActorId[] {
  // This is the order of `compareKeys`, which would encode each id at every comparison.
  const start = Buffer.from(after ?? "");
  return ids
    .map((id) => ({ id, key: Buffer.from(id) }))
    .filter(({ key }) => key.compare(start) > 0)
    .sort((a, b) => a.key.compare(b.key))
    .slice(0, limit)
    .map(({ id }) => id);
}

async function pageUnder({ journal, places }: World, prefix: string, page: IdPage): Promise<ActorId[]> {
  const ids = await journal.keys("places", prefix, page);
  places.prefetch(ids);
  // The store may have another node's commit that this one has yet to apply, and a handle without its card has no name.
  if (ids.some((id) => !places.get(id))) await journal.exclusive(() => {});
  return ids;
}
