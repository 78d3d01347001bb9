// Deletes the waiting tasks that were saved for an object which has gone.

import type { ActorId } from "../protocol/ids.ts";
import type { World } from "./world.ts";

/** The record goes in one commit with its pieces, which nothing else names. If the object is back by then, both stay. */
export async function eraseSavedTasks({ journal, places }: World, id: ActorId): Promise<void> {
  const saved = await journal.get<{ log?: string }>("tasks", id);
  const log = saved?.log;
  const pieces = log ? await journal.scanLatest("pieces", log) : [];
  if (!saved || places.get(id)) return;
  journal.delete("tasks", id);
  for (const [key] of pieces) journal.delete("pieces", key);
}
