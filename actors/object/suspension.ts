// Brings an actor to rest and stops it, so that what it has under way can go on in another process.

import { setImmediate as nextPass } from "node:timers/promises";
import type { ObjectReplies } from "../../src/protocol/object-messages.ts";
import { Grace } from "../../src/runtime/grace.ts";
import type { Mailbox } from "../../src/runtime/mailbox.ts";
import type { LeftWork } from "../../src/runtime/work.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { LifeCycle } from "./life-cycle.ts";
import type { ObjectRecord } from "./record.ts";
import { reportLostTasks } from "./resumption.ts";
import type { InWorld } from "./roles.ts";

interface WithLifeCycle extends InWorld {
  readonly lifeCycle: LifeCycle;
}

interface Suspendable extends WithLifeCycle {
  readonly record: ObjectRecord;
  readonly keeper: Checkpoint | undefined;
  halting(): void;
  followMoves(): void;
  leaveOff(): void;
}

/** Real time allowed for running turns and brief waits, and again for the `finally` of tasks that cannot be kept. */
const GRACE_MS = 1000;

/** Whether all that the object has under way is waiting for time or for a person. */
export function isQuiet({ world, id, lifeCycle }: WithLifeCycle): boolean {
  if (lifeCycle.suspended) return true;
  const tasks = lifeCycle.scripts().flatMap((script) => script.tasks());
  const calls = world.router.calls.madeBy(id);
  return !lifeCycle.loading && tasks.every(({ parked }) => parked) && calls.every(({ parked }) => parked);
}

export function isBusy({ recipient, hasUnopened, engineWork }: Mailbox): boolean {
  return hasUnopened || engineWork > 0 || recipient?.isQuiet === false;
}

async function untilQuiet(object: WithLifeCycle): Promise<void> {
  await nextPass();
  await new Grace(GRACE_MS).until(() => isQuiet(object));
}

/** Stops sleeping tasks from waking. Those that cannot be kept have a moment to finish, and are then ended. */
export async function halt(object: Suspendable): Promise<void> {
  const { lifeCycle } = object;
  lifeCycle.halt();
  await untilQuiet(object);
  if (lifeCycle.suspended) return;
  object.halting();
  object.keeper?.saveAll();
  const failure = object.keeper?.failure;
  if (failure) reportLostTasks(object, failure.message);
  let hasEnded = false;
  for (const script of lifeCycle.scripts()) {
    const isKept = script === lifeCycle.lastingScript && !failure;
    for (const task of script.tasks()) {
      if (isKept && task !== script.runningTask) continue;
      script.cutShort(task);
      hasEnded = true;
    }
  }
  if (hasEnded) await untilQuiet(object);
}

export async function suspend(object: Suspendable): Promise<void> {
  // A trade that waits for the cluster's lock would fail if the record were closed first.
  await object.world.journal.afterSteps(() => halt(object));
  if (!object.lifeCycle.suspended) suspendAtRest(object);
}

/** For an object that has nothing running. Gives the engine's work that it has left for the next process. */
export function suspendAtRest(object: Suspendable): LeftWork[] {
  const { world, id, lifeCycle, record } = object;
  lifeCycle.halt();
  object.halting();
  object.followMoves();
  object.keeper?.saveAll();
  object.keeper?.close();
  const left = world.router.work.leaveBegun(id);
  object.leaveOff();
  record.close();
  if (!object.keeper?.failure) lifeCycle.lastingScript?.handOver();
  lifeCycle.shutDown();
  for (const { call } of world.router.calls.madeBy(id)) world.router.calls.drop(call);
  return left;
}

/** Gives null if the object has no such task, and otherwise the question that the task is asking, if any. */
export function holdsTask({ lifeCycle }: WithLifeCycle, number: number): ObjectReplies["holds"] {
  const task = lifeCycle.currentOrRetired?.task(number);
  return task ? { question: task.awaited?.on === "question" ? task.awaited.question : null } : null;
}
