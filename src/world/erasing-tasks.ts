// Deletes the waiting tasks that were saved for an object which has gone.

import type { ActorId } from "../protocol/ids.ts";
import type { World } from "./world.ts";

/** The record goes in one commit with its pieces, which nothing else names. If the object is back by then, both stay. */
export async function eraseSavedTasks(world: World, id: ActorId): Promise<void> {
  const erase = await prepareErasure(world, id);
  if (!world.places.get(id)) erase();
}

/** Gives the step that deletes the record and its pieces. */
export async function prepareErasure({ journal }: World, id: ActorId): Promise<() => void> {
  const saved = await journal.get<{ log?: string }>("tasks", id);
  const log = saved?.log;
  const pieces = log ? await journal.scanLatest("pieces", log) : [];
  return () => {
    if (saved) journal.delete("tasks", id);
    for (const [key] of pieces) journal.delete("pieces", key);
  };
}
