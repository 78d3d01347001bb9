// Stops an actor so that its waiting tasks can go on in another process, and takes them up there.

import { randomUUID } from "node:crypto";
import { setImmediate as nextPass } from "node:timers/promises";
import { Refusal } from "../../src/protocol/errors.ts";
import type { Cause, Envelope, MessageOf } from "../../src/protocol/messages.ts";
import type { ObjectReplies } from "../../src/protocol/object-messages.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import type { SavedPlayer } from "../../src/protocol/saved-player.ts";
import { isLasting } from "../../src/runtime/calls.ts";
import { Grace } from "../../src/runtime/grace.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { canBeSaved } from "../script/saved-task.ts";
import { restoreScript } from "../script/saving.ts";
import type { Script, ScriptHost } from "../script/script.ts";
import { ScriptLog } from "../script/script-log.ts";
import { discardState } from "../script/states.ts";
import type { LifeCycle } from "./life-cycle.ts";
import type { ObjectRecord } from "./record.ts";
import { type RunningRhythms, tickingIn } from "./rhythms.ts";
import type { InWorld } from "./roles.ts";
import { type Resumption, type SavedScript, type SavedTasks, TASKS_FORMAT } from "./saved-tasks.ts";
import { StoredPieces } from "./stored-pieces.ts";

interface WithLifeCycle extends InWorld {
  readonly lifeCycle: LifeCycle;
}

interface Suspendable extends WithLifeCycle {
  readonly record: ObjectRecord;
  halting(): void;
  followMoves(): void;
  leaveOff(): SavedPlayer | null;
}

interface Resumable extends WithLifeCycle, ScriptHost, RunningRhythms {
  pickUp(saved: SavedPlayer | undefined, cause: Cause): void;
}

/** Real time allowed for running turns and brief waits, and again for the `finally` of tasks that did not finish. */
const GRACE_MS = 1000;

/** Whether all that the object has under way can be saved as it is. */
export function isQuiet({ world, id, lifeCycle }: WithLifeCycle): boolean {
  if (lifeCycle.suspended) return true;
  const tasks = lifeCycle.scripts().flatMap((script) => script.tasks());
  const calls = world.router.calls.madeBy(id);
  return !lifeCycle.loading && tasks.every(({ parked }) => parked) && calls.every(({ parked }) => parked);
}

async function untilQuiet(object: WithLifeCycle): Promise<void> {
  await nextPass();
  await new Grace(GRACE_MS).until(() => isQuiet(object));
}

/** Stops sleeping tasks from waking. Work that cannot be saved has a moment to finish, and is then ended. */
export async function halt(object: Suspendable): Promise<void> {
  const { world, id, lifeCycle } = object;
  lifeCycle.halt();
  await untilQuiet(object);
  if (lifeCycle.suspended) return;
  object.halting();
  const keepsTasks = world.places.get(id) !== undefined;
  let hasEnded = false;
  for (const script of lifeCycle.scripts()) {
    const isKept = keepsTasks && script === lifeCycle.script;
    for (const task of script.tasks()) {
      if (isKept && canBeSaved(task)) continue;
      script.cutShort(task);
      hasEnded = true;
    }
  }
  // The engine's own work that waits for a script gives up, and puts back what it was in the middle of.
  for (const { call, parked } of world.router.calls.madeBy(id)) {
    if (!parked || isLasting(call)) continue;
    world.router.calls.settle({ call, status: "failed", reason: "ended", message: `${id} was stopped` });
    hasEnded = true;
  }
  if (hasEnded) await untilQuiet(object);
}

/** Gives undefined if the object has no task to save. Throws a Refusal. */
function imageOf({ world, id, lifeCycle }: WithLifeCycle): SavedScript | undefined {
  const { script, stamp, libraryStamp } = lifeCycle;
  const tasks = script?.tasks().filter(canBeSaved) ?? [];
  if (!script || lifeCycle.suspended || tasks.length === 0 || !world.places.get(id)) return undefined;
  if (script.midTurn) discardState(script);
  const [log, stored] = [new ScriptLog(script), new StoredPieces(world.journal)];
  for (const task of tasks) log.keep(task);
  stored.put(log.write());
  return { log: stored.name, stamp, libraryStamp };
}

function reportLostTasks({ world, id }: InWorld, error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
  world.reports.error(id, `${id} lost its waiting tasks: ${error.message}`);
}

export async function suspend(object: Suspendable): Promise<void> {
  const { world, id, lifeCycle, record } = object;
  // A trade that waits for the cluster's lock would fail if the record were closed first.
  await world.journal.stepsDone();
  await halt(object);
  object.followMoves();
  let script: SavedScript | undefined;
  try {
    script = imageOf(object);
  } catch (error) {
    reportLostTasks(object, error);
    for (const task of lifeCycle.script?.tasks() ?? []) lifeCycle.script?.cutShort(task);
    await untilQuiet(object);
  }
  if (lifeCycle.suspended) return;
  const player = object.leaveOff();
  if (script ?? player) {
    const saved: SavedTasks = { format: TASKS_FORMAT, seal: randomUUID(), script: script ?? null, player };
    world.journal.put("tasks", id, saved);
    record.save(saved.seal);
  }
  record.close();
  if (script) lifeCycle.script?.handOver(lifeCycle.script.tasks().filter(canBeSaved));
  lifeCycle.shutDown();
  for (const { call } of world.router.calls.madeBy(id)) world.router.calls.drop(call);
}

/** Loads the script as a waking does, but with the tasks that it had. */
export function resume(object: Resumable, saved: Resumption, seal: string | undefined, cause: Cause): void {
  const { world, id, lifeCycle } = object;
  // Whatever the tasks go on to do is committed with this or after it.
  world.journal.delete("tasks", id);
  saved.stored.clear();
  const isUsable = saved.seal === seal && saved.format === TASKS_FORMAT;
  let script: Script | undefined;
  try {
    if (saved.script && !isUsable) throw new Refusal("they were saved by another version, or with other state");
    if (saved.script) script = restore(object, saved);
  } catch (error) {
    reportLostTasks(object, error);
  }
  if (script && saved.script) lifeCycle.useRestored(script, saved.script, cause);
  else lifeCycle.load(cause);
  if (saved.player)
    object.pickUp(isUsable ? renamed(saved.player, world.library.moves.since(saved.move)) : undefined, cause);
}

function restore(object: Resumable, { pieces, sources, piecesMove }: Resumption): Script {
  const { script, endings } = restoreScript(object, pieces, sources, piecesMove);
  for (const [{ spec }, ending] of endings) {
    // An `every_ticks` skips ticks for as long as its last run waits.
    const rhythm = /^every_ticks (.+)/s.exec(spec.label)?.[1];
    if (rhythm) tickingIn(object).set(rhythm, true);
    void ending.catch(ignoreCallFailure).then(() => rhythm && object.ticking?.delete(rhythm));
  }
  return script;
}

/** Gives null if the object has no such task, and otherwise the question that the task is asking, if any. */
export function holdsTask({ lifeCycle }: WithLifeCycle, number: number): ObjectReplies["holds"] {
  const task = lifeCycle.currentOrRetired?.task(number);
  return task ? { question: task.awaited?.on === "question" ? task.awaited.question : null } : null;
}

/** Whether a task here is still working on the sender's call. */
export async function isAnswering(
  { world, lifeCycle }: WithLifeCycle,
  asking: Envelope<MessageOf<"owes">>,
): Promise<boolean> {
  const envelopes = lifeCycle.scripts().flatMap((script) => script.tasks().map(({ spec }) => spec.envelope));
  if (
    envelopes.some(
      (envelope) => envelope?.call === asking.message.call && world.library.moves.id(envelope.from) === asking.from,
    )
  )
    return true;
  // If the call's task has only just ended, its reply must reach the caller before this answer does.
  await nextPass();
  return false;
}
