// One task's coroutine, run a slice at a time.

import { type Fiber, type LuaValue, type Outcome, ScriptError } from "./api.ts";
import { finishRun } from "./execute.ts";
import { Status } from "./fengari.ts";
import { traceback } from "./frames.ts";
import { toSlot } from "./host.ts";
import { withAccount } from "./meter.ts";
import type { Run } from "./run.ts";
import { Table } from "./table.ts";
import { SlotValues } from "./values.ts";

const ENDED = new ScriptError("the task has ended");

export class LuaFiber implements Fiber<unknown> {
  readonly task: Run;
  /** Arguments on the stack for the first run. */
  args: number;
  private running = false;

  constructor(task: Run, args: number) {
    this.task = task;
    this.args = args;
  }

  run(sliceMs: number): Outcome {
    const { task, args } = this;
    if (this.running) throw new Error("the fiber is already running");
    if (task.root.life === "dead") return { status: "failed", error: ENDED };
    this.args = 0;
    this.running = true;
    const status = task.enter(args, sliceMs);
    this.running = false;
    if (status === Status.yielded && task.suspension && !task.fatal) return { status: task.suspension };
    const ending = finishRun(task, status);
    if (ending instanceof ScriptError) return { status: "failed", error: ending };
    return { status: "done", results: new SlotValues(task.globals, task.context, ending) };
  }

  resolve(results: readonly LuaValue<unknown>[]): void {
    const { sandbox } = this.task;
    this.task.reply = withAccount(sandbox, () => results.map((value) => toSlot(sandbox, value)));
  }

  reject(error: Error): void {
    this.task.reply = error;
  }

  keepGlobals(sharing?: Fiber<unknown>): void {
    if (sharing instanceof LuaFiber) {
      sharing.keepGlobals();
      this.task.overlay = sharing.task.overlay;
    } else this.task.overlay ??= withAccount(this.task.sandbox, () => new Table());
  }

  get keepsGlobals(): boolean {
    return this.task.overlay !== undefined;
  }

  adopt(context: unknown): void {
    this.task.context = context;
  }

  traceback(): string[] {
    return traceback(this.task.thread);
  }

  close(): void {
    this.task.abort(ENDED);
    if (!this.running) this.task.root.die();
  }
}

export function runOfFiber(fiber: Fiber<unknown>): Run {
  if (!(fiber instanceof LuaFiber)) throw new Error("the fiber was not made by start");
  return fiber.task;
}
