// Suspends every actor when the server stops, and wakes those with saved tasks when it starts.

import { setTimeout as delay } from "node:timers/promises";
import type { ActorId } from "../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../src/protocol/messages.ts";
import { unheeded } from "../src/world/hooks.ts";
import type { World } from "../src/world/world.ts";
import { actorsWithSavedTasks } from "./object/saved-tasks.ts";

/** In real time, for each batch. It is reached only if the store or the scheduler has stalled. */
const PATIENCE_MS = 20_000;
const SETTLE_MS = 1000;
/** Each actor looks through every open call, and these are among them. */
const BATCH = 250;

/** Gives false if they did not all answer in time. */
async function askBatch({ router }: World, ids: readonly ActorId[], type: "halt" | "suspend"): Promise<boolean> {
  const options = { deadlineMs: PATIENCE_MS };
  const replies = ids.map((id) => router.ask(ENGINE, id, { type }, inBackground(), options).catch(unheeded));
  const finished = new AbortController();
  const late = delay(PATIENCE_MS, false, { signal: finished.signal }).catch(() => false);
  return Promise.race([Promise.all(replies).then(() => true), late]).finally(() => finished.abort());
}

/** Also reaches those who wake meanwhile. */
async function askAll(world: World, type: "halt" | "suspend"): Promise<void> {
  const asked = new Set<ActorId>();
  for (;;) {
    const ids = [...world.router.awake()].map(({ id }) => id).filter((id) => !asked.has(id));
    if (ids.length === 0) return;
    for (const id of ids) asked.add(id);
    for (let from = 0; from < ids.length; from += BATCH) {
      if (!(await askBatch(world, ids.slice(from, from + BATCH), type))) return;
    }
  }
}

/** All are halted before any is suspended, so that a `finally` can still reach the others. */
export async function suspendAll(world: World, settle: (ms: number) => Promise<unknown>): Promise<void> {
  await settle(SETTLE_MS);
  await askAll(world, "halt");
  await settle(SETTLE_MS);
  await askAll(world, "suspend");
}

export async function wakeSuspended(world: World): Promise<void> {
  for (const id of await actorsWithSavedTasks(world)) world.router.send(ENGINE, id, { type: "wake" }, inBackground());
}
