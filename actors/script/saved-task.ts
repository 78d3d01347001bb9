// One waiting task as plain data, and how it takes up its wait again.

import type { Values } from "../../src/lua/api.ts";
import type { Cause } from "../../src/protocol/messages.ts";
import type { Program } from "../../src/sdk/program.ts";
import type { Claim } from "./admission.ts";
import { asWork, type FirstFormatTask } from "./first-format.ts";
import type { Script } from "./script.ts";
import { ScriptTask, type TaskSpec } from "./task.ts";
import type { TaskProgress, Wait } from "./task-progress.ts";

export interface SavedTask extends TaskProgress {
  readonly spec: Pick<TaskSpec, "label" | "caller" | "thread" | "quiet" | "typed" | "cannotAsk">;
  readonly cause: Cause;
  readonly claim: Claim;
  /** Undefined for a task that has yet to start, or that the debugger had stopped. */
  readonly wait: Wait | undefined;
  /** The time, and the count of ticks, when it was saved. */
  readonly at: number;
  readonly atTick: number;
  /** Whether ticks went on after it was saved, as they do unless the server is stopping. */
  readonly ticksOn?: boolean;
}

/** A task that has been woken is saved as still waiting, since what woke it is kept until its turn has ended. */
export function saveTask(task: ScriptTask, script: Script): SavedTask {
  const { number, fiber, startedAt, turns, toldPlayer, partner, calleeAsked, finalizers, world } = task;
  const { label, caller, thread, quiet, typed, cannotAsk } = task.spec;
  return {
    number,
    fiber,
    startedAt,
    turns,
    toldPlayer,
    partner,
    calleeAsked,
    finalizers,
    waitingFor: task.waitName,
    spec: { label, caller, thread, quiet, typed, cannotAsk },
    cause: { ...task.cause, fresh: false },
    thread: task.thread,
    claim: task.claim,
    wait: task === script.runningTask ? { on: "turn" } : task.lastWait,
    at: world.clock.now(),
    atTick: world.ticker.count,
    ticksOn: script.mode !== "halted",
  };
}

/** Gives the task and a promise of its results. If the task waits for a lock, the caller must queue it. */
export function resumeTask(
  script: Script,
  program: Program,
  found: SavedTask | FirstFormatTask,
): [ScriptTask, Promise<unknown>] {
  const { world, id } = program;
  const saved = asWork(world, id, found) as SavedTask;
  const { cause, claim, wait, partner, number } = saved;
  const spec = { ...saved.spec, fn: { name: "" }, args: [], cause, result: (results: Values) => results };
  const task = new ScriptTask(script, program, spec, cause, claim, saved);
  script.admission.count({ ...claim, bytes: 0 }, saved.finalizers.length);
  const ending = script.running.addRestored(task);
  if (partner) world.router.send(id, partner, { type: "rejoin", thread: task.thread, task: number }, cause);
  task.lastWait = wait;
  task.parked = wait !== undefined && wait.on !== "work" && wait.on !== "turn";
  if (!wait) script.wake(task);
  else if (wait.on === "clock") task.setAlarm("clock", wait.due);
  else if (wait.on === "ticker") {
    const passed = saved.ticksOn ? Math.floor((world.clock.now() - saved.at) / world.settings.tick_ms) : 0;
    task.setAlarm("ticker", world.ticker.count + wait.due - saved.atTick - passed);
  } else if (wait.on === "outside") task.resumeAfter(Promise.resolve(wait.otherwise));
  return [task, ending];
}
