// Deletes a deleted account's home: its scripts with their history, its objects and its collections.

import { type ActorId, accountOf, isRoom, type Owner, type Path } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { keeperId, rowSetKey } from "../protocol/row-messages.ts";
import { deleteAll } from "../runtime/trimming.ts";
import { emptyLostRooms } from "./lost-rooms.ts";
import { eraseUnnoticed, handBack, relocate } from "./things.ts";
import type { World } from "./world.ts";

const REMOVER = "(deletion)";

/** Each step can be done again. A home that holds the start room stays. */
export async function clearHome(world: World, player: ActorId): Promise<void> {
  const { journal, library, places, settings } = world;
  const owner = accountOf(player);
  const folder = `/home/${owner}/`;
  const isInside = (path: Path): boolean => path.startsWith(folder);
  if (isInside(settings.start)) return;
  // The scripts go first, so that none can make anything more.
  for (const path of [...library.paths()].filter(isInside)) await library.remove(path, REMOVER);
  const paths = [...places.held.paths()].filter(isInside);
  await emptyLostRooms(world, paths, places);
  const ids = paths.flatMap((path) => [...places.held.instancesOf(path)].map(({ id }) => id));
  for (const id of [...ids.filter((id) => !isRoom(id)), ...ids.filter(isRoom)])
    await journal.exclusive(() => emptyAndErase(world, id));
  await clearRows(world, owner);
  await deleteAll(journal, "versions", folder);
}

/** What a player left inside goes back to that player. Anything else stays where the holder was, or goes to the start. */
function emptyAndErase(world: World, id: ActorId): void {
  const { places, settings } = world;
  const place = places.get(id);
  if (!place) return;
  for (const inner of [...places.contents(id)]) {
    if (inner.leftBy) handBack(world, inner.id);
    else relocate(world, inner.id, place.parent ?? settings.start);
  }
  eraseUnnoticed({ world, id: ENGINE, cause: inBackground() }, id);
}

async function clearRows({ journal, router }: World, owner: Owner): Promise<void> {
  const prefix = rowSetKey(owner, "");
  await journal.saved();
  for (const [key] of await journal.scan("row_sets", prefix)) {
    const name = key.slice(prefix.length);
    while ((await router.ask(ENGINE, keeperId(owner, name), { type: "clear_rows", name }, inBackground())) > 0);
  }
}
