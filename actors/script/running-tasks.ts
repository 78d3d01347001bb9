// The tasks of one script that have yet to end: what each is charged, and the promise of its ending.

import type { Values } from "../../src/lua/api.ts";
import { WORLD } from "../../src/protocol/ids.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import { SmallMap } from "../../src/runtime/small-map.ts";
import { asScriptError, bytesOutsideVm } from "../../src/sdk/program.ts";
import type { Admission } from "./admission.ts";
import type { MemoryAccount } from "./memory.ts";
import type { Rejoining, ScriptTask } from "./task.ts";

interface Running {
  readonly task: ScriptTask;
  /** The size of the arguments of a task that a builder pays for, which the message or timer that started it still holds. */
  bytes: number;
  readonly resolve: (result: unknown) => void;
  readonly reject: (failure: CallFailure) => void;
  readonly ending: Promise<unknown>;
}

export function endedByRestart(): CallFailure {
  return new CallFailure("ended", "the task was ended by a restart");
}

export class RunningTasks {
  private readonly admission: Admission;
  private readonly memory: MemoryAccount;
  private readonly byNumber = new SmallMap<number, Running>();
  /** The tasks that came from the store, for the work that started them to find. Some may only just have ended. */
  private restored: Map<number, Running> | undefined;

  constructor(admission: Admission, memory: MemoryAccount) {
    this.admission = admission;
    this.memory = memory;
  }

  get empty(): boolean {
    return this.byNumber.empty;
  }

  all(): ScriptTask[] {
    return this.byNumber.values().map(({ task }) => task);
  }

  get(number: number): Running | undefined {
    return this.byNumber.get(number);
  }

  has(task: ScriptTask): boolean {
    return this.byNumber.has(task.number);
  }

  add(task: ScriptTask, bytes: number): Running {
    this.admission.count(task.claim, 1);
    this.memory.add(bytes);
    let resolve!: Running["resolve"];
    let reject!: Running["reject"];
    const ending = new Promise((onDone, onFailure) => {
      resolve = onDone;
      reject = onFailure;
    });
    const running = { task, bytes, resolve, reject, ending };
    this.byNumber.set(task.number, running);
    return running;
  }

  /** Gives a promise of the task's results, as they are in Lua. */
  addRestored(task: ScriptTask): Promise<unknown> {
    const running = this.add(task, 0);
    this.restored = (this.restored ?? new Map<number, Running>()).set(task.number, running);
    const forget = (): void => void setImmediate(() => this.restored?.delete(task.number));
    running.ending.then(forget, forget);
    return running.ending;
  }

  /** Gives the ending of a task that an earlier process started. */
  rejoin<T>(number: number, { envelope, onParked, result }: Rejoining<T>): Promise<T> {
    const running = this.restored?.get(number);
    if (!running) return Promise.reject(endedByRestart());
    const { task, ending } = running;
    const message = envelope?.message;
    if (!task.ended && task.cause.payer !== WORLD && (message?.type === "call" || message?.type === "hook")) {
      running.bytes = bytesOutsideVm({ table: message.args });
      this.memory.add(running.bytes);
    }
    Object.assign(task.spec, { envelope, onParked });
    if (task.parked) onParked?.();
    return ending.then((results) => {
      try {
        return result?.(results as Values, task) as T;
      } catch (error) {
        throw new CallFailure("error", asScriptError(error, task.where).message);
      }
    });
  }

  /** Frees what it was charged, and leaves its ending to be settled. Undefined if it has been removed already. */
  remove(task: ScriptTask): Running | undefined {
    const running = this.byNumber.get(task.number);
    if (!running) return undefined;
    this.byNumber.delete(task.number);
    this.admission.count(task.claim, -1);
    this.memory.add(-running.bytes);
    return running;
  }
}
