// Suspends actors when the server stops, or when they are to go to another node.

import type { Departure } from "../src/protocol/departure.ts";
import type { ActorId } from "../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../src/protocol/messages.ts";
import { Grace } from "../src/runtime/grace.ts";
import { ignoreCallFailure } from "../src/world/hooks.ts";
import type { World } from "../src/world/world.ts";
import { dropRowCharges } from "./keeper/charges.ts";
import { isBusy } from "./object/suspension.ts";
import { WorldObject } from "./object/world-object.ts";

type ActorFilter = (id: ActorId) => boolean;

/** Suspending has no deadline of its own, since an actor that was skipped could save after it had moved. */
const NO_DEADLINE = { deadlineMs: Number.MAX_SAFE_INTEGER };
const SETTLE_MS = 1000;
/** Time to finish work that waits on other nodes or commits. Messages held meanwhile must not reach `call_seconds`. */
const HANDOVER_MS = 4000;
/** The waits between unblockings double, so that what one lets in can finish before the next, even on a slow machine. */
const FIRST_UNBLOCK_MS = 250;
/** Actors are asked in batches, because each looks through the recent open calls, and these requests are among them. */
const BATCH = 250;

/** Asks every matching actor that is awake, including those that wake while it is asking. */
async function askAll({ router }: World, which: ActorFilter, type: "halt" | "suspend"): Promise<void> {
  const asked = new Set<ActorId>();
  const ask = (id: ActorId): Promise<unknown> =>
    router.ask(ENGINE, id, { type }, inBackground(), NO_DEADLINE).catch(ignoreCallFailure);
  for (;;) {
    const ids = [...router.awake()].map(({ id }) => id).filter((id) => !asked.has(id) && which(id));
    if (ids.length === 0) return;
    for (const id of ids) asked.add(id);
    for (let from = 0; from < ids.length; from += BATCH) await Promise.all(ids.slice(from, from + BATCH).map(ask));
  }
}

/** All are halted before any is suspended, so that a `finally` can still reach the others. */
export async function suspendAll(world: World, settle: (ms: number) => Promise<unknown>): Promise<void> {
  await settle(SETTLE_MS);
  await askAll(world, () => true, "halt");
  await settle(SETTLE_MS);
  await askAll(world, () => true, "suspend");
}

/** Stops these actors' sleeping tasks from waking, and gives whether all their work can be saved as it is. */
function haltSleepers({ router }: World, which: ActorFilter): boolean {
  const mailboxes = [...router.awake()].filter(({ id }) => which(id));
  for (const { recipient } of mailboxes) {
    const script = recipient instanceof WorldObject ? recipient.lifeCycle.script : undefined;
    if (script?.mode === "running") script.halt();
  }
  return !mailboxes.some(isBusy);
}

/** Suspends the departing actors, which are already being given no new work, while the rest of the world goes on. */
export async function suspendSome(
  world: World,
  { includes: which, unblock, keepStep, seal }: Departure,
): Promise<void> {
  const grace = new Grace(HANDOVER_MS);
  let unblockAt = FIRST_UNBLOCK_MS;
  const isAtRest = (): boolean => {
    if (haltSleepers(world, which)) return true;
    if (grace.spentMs >= unblockAt && unblockAt < HANDOVER_MS) {
      unblockAt *= 2;
      unblock();
    }
    return false;
  };
  const haltAtRest = async (): Promise<void> => {
    await grace.until(isAtRest);
    await askAll(world, which, "halt");
  };
  await haltAtRest();
  // Halting one actor can start a `finally` in another, on any node.
  if (await keepStep()) {
    await haltAtRest();
    await keepStep();
  }
  // Once the actors are sealed off, a task that is between two long waits could not reach the next.
  await grace.until(isAtRest);
  // A `finally` gets time to run even if the task that was ended had used up the grace period.
  await new Grace(SETTLE_MS).until(isAtRest);
  // A letter that was recovered later would wake its actor again, or be passed on without its steps.
  while (world.router.recoveries.of()) await world.router.recoveries.of();
  seal();
  await askAll(world, which, "suspend");
}

/** Drops what is left in memory of suspended actors. */
export function forgetSome({ router, attributes, quotas }: World, which: ActorFilter): void {
  dropRowCharges(quotas, which);
  for (const { id } of router.awake()) if (which(id)) router.detach(id);
  for (const id of attributes.keys()) if (which(id)) attributes.delete(id);
}
