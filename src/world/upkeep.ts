// Keeps objects in step with their scripts, though nobody has sent them anything.

import { randomUUID } from "node:crypto";
import { type ActorId, isPlayer, isRoom, type Path, scriptKind } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { awaken, isCurrent } from "./hooks.ts";
import { emptyLostRooms } from "./lost-rooms.ts";
import type { World } from "./world.ts";

const AT_A_TIME = 50;
const UNFINISHED = "to wake ";

/**
 * Wakes each object of these scripts whose card is out of date, and creates each room that has something to do
 * before its first visitor comes. Players leave the rooms that have been removed.
 */
export async function bringUpToDate(
  world: World,
  paths: readonly Path[] | ReadonlySet<Path>,
  only: (id: ActorId) => boolean,
  everyCard = false,
): Promise<void> {
  const { places, library, index, scenario } = world;
  if ([...paths].some((path) => scriptKind(path) === "plugin")) world.viewers.noteEveryone("plugins");
  let due: ActorId[] = [];
  for (const path of paths) {
    if (
      isRoom(path) &&
      !places.get(path) &&
      library.summary(path)?.lively &&
      !index.isTemplate(path) &&
      !scenario.withholds(path)
    )
      due.push(path);
    for (const place of places.held.instancesOf(path)) {
      const { id } = place;
      if (everyCard || (!isCurrent(world, place) && (!isPlayer(id) || places.online.has(id)))) due.push(id);
    }
  }
  due = due.filter(only);
  emptyLostRooms(world, paths, places.held, only).catch(world.scheduler.onFault);
  for (let i = 0; i < due.length; i += AT_A_TIME) {
    await Promise.all(
      due.slice(i, i + AT_A_TIME).map((id) => awaken({ world, id: ENGINE, cause: inBackground() }, id)),
    );
  }
}

/** Wakes every object of these scripts that is due. A server that runs alone finishes that at its next start. */
export async function wakeAllOf(world: World, paths: readonly Path[], isDue: (id: ActorId) => boolean): Promise<void> {
  const { journal } = world;
  const key = UNFINISHED + randomUUID();
  if (!journal.isShared) journal.put("world", key, paths);
  await bringUpToDate(world, paths, isDue, true);
  if (!journal.isShared) journal.delete("world", key);
}

/** At start: also covers a crash between a save and its reloads, and a change to which fields are public. */
export async function bringAllUpToDate(world: World, only: (id: ActorId) => boolean): Promise<void> {
  const { journal, library, places, settings } = world;
  const fields = [...settings.public_fields].sort();
  const before = (await journal.get<{ fields: string[] }>("world", "public_fields"))?.fields ?? [];
  const changed = JSON.stringify(before) !== JSON.stringify(fields);
  await bringUpToDate(world, new Set([...library.paths(), ...places.held.paths()]), only, changed);
  if (changed) journal.put("world", "public_fields", { fields });
  for (const [key, paths] of journal.isShared ? [] : await journal.scanCommitted<Path[]>("world", UNFINISHED)) {
    await bringUpToDate(world, paths, only, true);
    journal.delete("world", key);
  }
}
