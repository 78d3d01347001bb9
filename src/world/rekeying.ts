// Gives the engine's records of objects their new ids when scripts move.

import type { ActorId } from "../protocol/ids.ts";
import type { Rename } from "../protocol/renaming.ts";
import type { Collection } from "../protocol/store.ts";
import { prepareErasure } from "./erasing-tasks.ts";
import type { Place } from "./places.ts";
import { timeStray } from "./things.ts";
import type { World } from "./world.ts";

/** An object's own records. What they hold is brought up to date when it wakes. */
const OF_OBJECTS: readonly Collection[] = ["objects", "states", "past_states"];
const AT_A_TIME = 100;

/** The actors must be suspended, and `folders` must hold their scripts. Gives the step that files their records under the new ids. */
export async function readObjects(world: World, rename: Rename, folders: readonly string[]): Promise<() => void> {
  const { places, journal } = world;
  const ids = [...places.all(folders)].map(({ id }) => id).filter((id) => rename(id) !== id);
  places.prefetch(ids.map(rename));
  const wanted = OF_OBJECTS.flatMap((collection) => ids.map((id) => ({ collection, id })));
  const records: (object | undefined)[] = [];
  for (let from = 0; from < wanted.length; from += AT_A_TIME) {
    const batch = wanted.slice(from, from + AT_A_TIME);
    records.push(...(await Promise.all(batch.map(({ collection, id }) => journal.get<object>(collection, id)))));
  }
  const refileTasks = await readTasks(world, ids, rename);
  return () => {
    refileTasks();
    for (const [index, { collection, id }] of wanted.entries()) {
      const record = records[index];
      if (record) journal.delete(collection, id);
      if (!places.get(id)) continue;
      if (record) journal.put(collection, rename(id), record);
      else if (places.get(rename(id))) journal.delete(collection, rename(id));
    }
  };
}

/** A thing that has been destroyed may still have tasks. Those of a room whose place is taken end with it. */
async function readTasks(world: World, ids: readonly ActorId[], rename: Rename): Promise<() => void> {
  const { places, journal } = world;
  const moved = (await journal.scan<object>("tasks")).filter(([id]) => rename(id) !== id);
  const replaced = ids.map(rename).filter((id) => places.get(id));
  const erasures = await Promise.all(replaced.map((id) => prepareErasure(world, id)));
  return () => {
    for (const erase of erasures) erase();
    for (const [id, record] of moved) {
      journal.delete("tasks", id);
      journal.put("tasks", rename(id), record);
    }
  };
}

/** Renames the records that this node holds, and other nodes' that mention any of the folders. It needs `journal.exclusive`. */
export function rekey(world: World, rename: Rename, folders?: readonly string[]): void {
  const { places, instances, timers, doors, mail, attributes, router } = world;
  instances.rename(rename);
  const changed = places.rename(rename, folders ? places.all(folders) : places.held.all());
  timers.rename(rename, folders);
  for (const part of [doors, mail]) part.rename(rename);
  for (const [id, held] of [...attributes])
    if (rename(id) !== id && attributes.delete(id)) attributes.set(rename(id), held);
  const isRenamed = ({ id, was }: Place): boolean => was !== undefined && rename(was) === id;
  // Another node sees to its own renamed things as it wakes them.
  for (const place of changed) if (!isRenamed(place) || router.hosts(place.id)) timeStray(world, place);
}
