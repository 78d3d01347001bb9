// The tasks of one script that are ready for a turn.

import { Queue } from "../../src/runtime/queue.ts";
import type { ScriptTask } from "./task.ts";

/** Tasks that other builders asked for alternate with the rest, so a queue of them delays others by only one turn. */
export class ReadyTasks {
  private readonly own = new Queue<ScriptTask>();
  private guests: Queue<ScriptTask> | undefined;
  private guestIsNext = false;

  /** Guests do not count, since nobody should be kept waiting for them. */
  get empty(): boolean {
    return this.own.length === 0;
  }

  push(task: ScriptTask): void {
    if (task.claim.guest) this.guests ??= new Queue();
    ((task.claim.guest && this.guests) || this.own).push(task);
  }

  shift(): ScriptTask | undefined {
    this.guestIsNext = !this.guestIsNext;
    return (this.guestIsNext ? this.guests?.shift() : undefined) ?? this.own.shift() ?? this.guests?.shift();
  }
}
