// Suspends every actor when the server stops, and wakes those with saved tasks when it starts.

import { setTimeout as delay } from "node:timers/promises";
import type { ActorId } from "../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../src/protocol/messages.ts";
import { unheeded } from "../src/world/hooks.ts";
import type { World } from "../src/world/world.ts";
import { actorsWithSavedTasks } from "./object/saved-tasks.ts";

/** In real time, for each step. It is reached only if the store or the scheduler has stalled. */
const PATIENCE_MS = 20_000;
const SETTLE_MS = 1000;

/** Also reaches those who wake meanwhile. */
async function askAll({ router }: World, type: "halt" | "suspend"): Promise<void> {
  const asked = new Set<ActorId>();
  const finished = new AbortController();
  const late = delay(PATIENCE_MS, "late", { signal: finished.signal }).catch(() => {});
  for (;;) {
    const ids = [...router.awake()].map(({ id }) => id).filter((id) => !asked.has(id));
    const replies = ids.map((id) => {
      asked.add(id);
      return router.ask(ENGINE, id, { type }, inBackground(), { deadlineMs: PATIENCE_MS }).catch(unheeded);
    });
    if (ids.length === 0 || (await Promise.race([Promise.all(replies), late])) === "late") return finished.abort();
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
