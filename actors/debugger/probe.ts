// Runs a task that someone is debugging. A stop is a wait like any other: it ends the turn, and other tasks go on.

import { performance } from "node:perf_hooks";
import { type ChunkVersion, type Outcome, ScriptError } from "../../src/lua/api.ts";
import { StackFrame } from "../../src/lua/stack-frame.ts";
import { type Guide, type Hit, type Marks, Stepper } from "../../src/lua/stepper.ts";
import type { Resumption, Watches } from "../../src/protocol/debugging.ts";
import type { ActorId } from "../../src/protocol/ids.ts";
import { plain } from "../../src/text/markup.ts";
import { mayDebug } from "../../src/world/authority.ts";
import { tell } from "../../src/world/speech.ts";
import { canSaveState, type StateTables } from "../script/states.ts";
import type { ScriptTask, TaskProbe, TaskRunner } from "../script/task.ts";
import { mayDebugTask, obstacleTo, type Trap, trapsFor } from "./eligibility.ts";
import { Stop, stopsIn } from "./stop.ts";

/** The longest that `step` and the like keep their typist waiting to see where the task gets to. */
const PATIENCE_MS = 1000;

interface Verdict {
  readonly setter: ActorId;
  readonly remark?: string;
}

export class Probe implements TaskProbe, Guide {
  private readonly task: ScriptTask;
  private readonly script: TaskRunner & StateTables;
  private readonly stepper: Stepper;
  private traps: readonly Trap[] = [];
  /** Who is stepping through the task. */
  private stepping: ActorId | undefined;
  private stop: Stop | undefined;
  /** Those for whom the task stops no more, until they change their breakpoints from these. */
  private readonly done = new Map<ActorId, Watches | undefined>();
  /** Those who have heard that it passed a breakpoint, which a loop might do very often. */
  private readonly warned = new Set<ActorId>();
  /** Time in this turn that Lua's own clocks miss, since it went on hits that were no stop. */
  private overhead = { turn: 0, ms: 0 };
  private onRest: (() => void) | undefined;

  private constructor(task: ScriptTask, script: TaskRunner & StateTables) {
    this.task = task;
    this.script = script;
    this.stepper = new Stepper(task.fiber);
  }

  /** Undefined if no breakpoint concerns the task. */
  static for(task: ScriptTask, script: TaskRunner & StateTables): Probe | undefined {
    return trapsFor(task).length > 0 ? new Probe(task, script) : undefined;
  }

  get isStopped(): boolean {
    return this.stop?.isCurrent ?? false;
  }

  run(sliceMs: number): Outcome {
    const { task, stepper } = this;
    const end = performance.now() + sliceMs;
    if (this.overhead.turn !== task.turns) this.overhead = { turn: task.turns, ms: 0 };
    this.aim();
    for (let start = performance.now(); ; ) {
      const outcome = task.fiber.run(end - start);
      if (outcome.status !== "stopped" || !stepper.hit) return outcome;
      const verdict = this.judge(stepper.hit);
      if (verdict) return this.hold(stepper.hit, verdict);
      const now = performance.now();
      this.overhead.ms += now - start;
      start = now;
      if (now >= end) return { status: "paused" };
    }
  }

  marksIn({ name, version }: ChunkVersion): Marks {
    const { world } = this.task;
    // A breakpoint's line means nothing in an older version.
    const traps = world.library.source(name)?.version === version ? this.traps : [];
    return {
      lines: new Set(traps.filter(({ path }) => path === name).map(({ line }) => line)),
      takesSteps: this.stepping !== undefined && mayDebug(world, this.stepping, name),
    };
  }

  passed(hit: Hit): void {
    for (const { setter } of this.trapsAt(hit)) this.warn(setter, hit, "Lua cannot pause there");
  }

  parked(): void {
    this.onRest?.();
  }

  release(why: string): void {
    if (this.stop?.isCurrent) this.stop.release(why);
  }

  ended(): void {
    if (this.stop?.isCurrent) this.stop.close("was ended");
    else if (this.stepping) tell(this.task, this.stepping, "The task has ended.");
    this.onRest?.();
  }

  /** Breakpoints and roles may have changed since the last slice. */
  private aim(): void {
    const { task, stepping, done } = this;
    const { debuggers } = task.world.logins;
    const isRunning = this.script.mode === "running";
    if (stepping && !(isRunning && task.world.logins.get(stepping)?.session && mayDebugTask(task, stepping)))
      this.stepping = undefined;
    this.traps = isRunning ? trapsFor(task).filter(({ setter }) => done.get(setter) !== debuggers.get(setter)) : [];
    this.stepper.follow(this.stepping || this.traps.length > 0 ? this : undefined);
  }

  private giveUp(setter: ActorId): void {
    this.done.set(setter, this.task.world.logins.debuggers.get(setter));
  }

  private trapsAt(hit: Hit): Trap[] {
    if (!this.marksIn(hit).lines.has(hit.line)) return [];
    return this.traps.filter(({ path, line }) => path === hit.name && line === hit.line);
  }

  private judge(hit: Hit): Verdict | undefined {
    const step = hit.endsStep && this.stepping ? [{ setter: this.stepping, condition: undefined }] : [];
    for (const { setter, condition } of [...step, ...this.trapsAt(hit)]) {
      const verdict = this.judgeFor(setter, condition, hit);
      if (verdict) return verdict;
      if (this.overhead.ms <= this.task.world.limits.turn_ms) continue;
      this.warned.delete(setter);
      this.warn(setter, hit, "the task has come there too often in one turn (limits.turn_ms), and runs on unwatched");
      this.giveUp(setter);
      if (this.stepping === setter) this.stepping = undefined;
      this.aim();
    }
    return undefined;
  }

  private judgeFor(setter: ActorId, condition: string | undefined, hit: Hit): Verdict | undefined {
    const { task } = this;
    const obstacle = stopsIn(task.world).has(setter) ? "you have another task stopped" : obstacleTo(task, setter);
    if (obstacle) return this.warn(setter, hit, obstacle);
    let remark: string | undefined;
    try {
      if (condition && !StackFrame.of(task.fiber, 1, () => true)[0]?.holds(condition, setter)) return undefined;
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      remark = `The condition failed: ${error.message}`;
    }
    // A turn whose `state` cannot be saved is undone, though the script may have been about to put that right.
    return canSaveState(this.script) ? { setter, remark } : this.warn(setter, hit, "state could not be saved there");
  }

  /** Others' tasks pass in silence, or a busy room would flood the setter. */
  private warn(setter: ActorId, { name, line }: Hit, why: string): undefined {
    const { task, warned } = this;
    if (warned.has(setter) || (task.cause.typist !== setter && this.stepping !== setter)) return;
    warned.add(setter);
    tell(task, setter, plain(`A task went past ${name}:${line}, since ${why}.`));
  }

  private hold({ name, line }: Hit, { setter, remark }: Verdict): Outcome {
    this.stepper.hold();
    this.task.waitForDebugger(setter, `the debugger at ${name}:${line}`, () => {
      this.stop = new Stop(this.task, setter, remark, (how, forGood) => this.goOn(setter, how, forGood));
    });
    return { status: "waiting" };
  }

  private goOn(setter: ActorId, how: Resumption, forGood: boolean): Promise<void> {
    const { task } = this;
    if (forGood) this.giveUp(setter);
    this.stepping = how === "continue" ? undefined : setter;
    this.stepper.step(how === "continue" ? undefined : how);
    this.script.wake(task);
    return new Promise((resolve) => {
      const cancel = task.world.clock.after(PATIENCE_MS, resolve);
      this.onRest = (): void => resolve(cancel());
    });
  }
}
