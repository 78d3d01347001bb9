// Counts how often an actor's tasks have been resumed without coming to rest, in case they are what ends the process.

import type { ActorId } from "../../src/protocol/ids.ts";
import type { World } from "../../src/world/world.ts";
import type { Resumption } from "./saved-tasks.ts";

/** At this try the tasks that would run at once are ended. At the later one all are dropped, with no `finally`. */
export const GIVE_UP_ON_READY = 4;
export const GIVE_UP_ON_ALL = 6;
/** Tasks that have run this long without resting are not to blame either. */
export const PROBATION_MS = 2000;

/** By world, the last suspect's having had its go. */
const lines = new WeakMap<World, Promise<void>>();

/**
 * Resolves once the try has been committed. Actors that were resuming at the last crash go one at a time, so that only
 * the one to blame goes on counting: the function given lets the next have its go.
 */
export async function countTry(world: World, id: ActorId, saved: Resumption): Promise<() => void> {
  let letNextGo = (): void => {};
  const { script, tries = 0 } = saved.head;
  if (!script) return letNextGo;
  if (tries > 0) {
    const before = lines.get(world);
    lines.set(
      world,
      new Promise((resolve) => {
        letNextGo = resolve;
      }),
    );
    await before;
  }
  saved.head = { ...saved.head, tries: tries + 1 };
  world.journal.put("tasks", id, saved.head);
  await world.journal.saved();
  return letNextGo;
}
