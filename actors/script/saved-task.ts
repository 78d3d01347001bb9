// One waiting task as plain data, and how it takes up its wait again.

import type { Values } from "../../src/lua/api.ts";
import { type Cause, decides, type Envelope } from "../../src/protocol/messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import { CallFailure, type OpenCall } from "../../src/runtime/calls.ts";
import type { Program } from "../../src/sdk/program.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import type { Claim } from "./admission.ts";
import type { Script } from "./script.ts";
import { ScriptTask, type TaskSpec } from "./task.ts";
import type { TaskProgress, Wait } from "./task-progress.ts";

export interface SavedTask extends TaskProgress {
  readonly spec: Pick<TaskSpec, "label" | "caller" | "thread" | "quiet" | "typed" | "envelope">;
  readonly cause: Cause;
  readonly claim: Claim;
  readonly wait: Wait | undefined;
  /** The time, and the count of ticks, when it was saved. */
  readonly at: number;
  readonly atTick: number;
}

/** Time for a callee whose sleep ended while the server was down to wake and reply. */
const SHORTEST_DEADLINE_MS = 1000;

/** A hook that decides something cannot be saved, as the engine's work that waits for its verdict would be gone. */
export function canBeSaved({ awaited, parked, spec: { envelope } }: ScriptTask): boolean {
  return awaited !== undefined && parked && !(envelope && decides(envelope.message));
}

export function saveTask(task: ScriptTask): SavedTask {
  const { number, fiber, startedAt, turns, toldPlayer, partner, calleeAsked, waitingFor, finalizers, world } = task;
  const { label, caller, thread, quiet, typed, envelope } = task.spec;
  // Only a script that waits in `call` can still be there for the reply.
  const request: Envelope | undefined =
    envelope?.message.type === "call" && thread !== undefined
      ? { ...envelope, message: { ...envelope.message, args: [] } }
      : undefined;
  return {
    ...{ number, fiber, startedAt, turns, toldPlayer, partner, calleeAsked, waitingFor, finalizers },
    spec: { label, caller, thread, quiet, typed, envelope: request },
    cause: { ...task.cause, fresh: false },
    thread: task.thread,
    claim: task.claim,
    wait: task.awaited,
    at: world.clock.now(),
    atTick: world.ticker.count,
  };
}

function allValues(results: Values): readonly Value[] {
  return Array.from({ length: results.count }, (_, i) => results.value(i));
}

/** Gives the task and a promise of its result. If the task waits for a lock, the caller must queue it. */
export function resumeTask(script: Script, program: Program, saved: SavedTask): [ScriptTask, Promise<unknown>] {
  const { world, id } = program;
  const { cause, claim, wait, partner, number } = saved;
  const { envelope } = saved.spec;
  const spec = { ...saved.spec, fn: { name: "" }, args: [], cause, result: envelope && allValues };
  const task = new ScriptTask(script, program, spec, cause, claim, saved);
  script.admission.count({ ...claim, bytes: 0 }, saved.finalizers.length);
  const ending = script.register(task);
  if (envelope) world.router.answer(envelope, ending);
  if (partner) world.router.send(id, partner, { type: "rejoin", thread: task.thread, task: number }, cause);
  if (wait?.on === "clock") task.setAlarm("clock", wait.due);
  else if (wait?.on === "ticker") task.setAlarm("ticker", world.ticker.count + wait.due - saved.atTick);
  else if (wait?.on === "call") resumeCall(script, task, wait.call, saved.at);
  else if (wait?.on === "outside") task.resumeAfter(Promise.resolve(wait.otherwise));
  else task.awaited = wait;
  return [task, ending];
}

function resumeCall(script: Script, task: ScriptTask, open: OpenCall, savedAt: number): void {
  const { router } = task.world;
  const { call, to, deadline } = open;
  const ms = deadline === undefined ? undefined : Math.max(deadline - savedAt, SHORTEST_DEADLINE_MS);
  task.resumeAfter(router.calls.reopen(open, task.cause, ms, task.savableCallOptions) as Promise<readonly Value[]>);
  // The callee may not have been saved, or may have replied when there was nobody to hear.
  void router
    .ask(task.id, to, { type: "owes", call }, task.cause)
    .catch((error: unknown) => ignoreCallFailure(error) ?? !(error instanceof CallFailure && error.reason === "gone"))
    .then((isAnswering) => !isAnswering && router.calls.drop(call) && script.cutShort(task));
}
