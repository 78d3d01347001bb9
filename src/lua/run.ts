// One entry into Lua, by a fiber or a direct call: its context, its clocks, and the errors that nothing can catch.

import { performance } from "node:perf_hooks";
import { overLimit, type Refusal } from "../protocol/errors.ts";
import type { Bound, ScriptError, VmHost } from "./api.ts";
import { lua } from "./c-api.ts";
import { type Slot, Status } from "./fengari.ts";
import { errorIn, position } from "./frames.ts";
import { type Account, CHECK_INTERVAL, HostWatch, meter, Stopwatch } from "./meter.ts";
import type { Table } from "./table.ts";
import { type Continuation, type GlobalState, Thread } from "./thread.ts";

/** Fengari's own bound on native calls within one another. */
export const MAX_NESTING = 200;

/** What a run, and the host functions that it calls, need of their VM. */
export interface RunSandbox extends GlobalState, Account {
  readonly host: VmHost<unknown>;
  /** The one table for this set of functions and subject. */
  boundTable(bound: Bound<unknown>, make: () => Table): Table;
  /** Bytes held: as last measured, plus what has been allocated since. */
  readonly memory: number;
  /** How many sets of globals it has made. */
  environments: number;
  /** Gives a Refusal if the VM holds too much, counting what `run` holds. */
  checkMemory(run: Run): Refusal | undefined;
}

/** What a run needs of the globals that it runs in. */
export interface RunGlobals {
  readonly sandbox: RunSandbox;
  readonly table: Table;
  readonly state: { readonly table: Table } | undefined;
}

/** Is asked before each instruction of a run that is being debugged. */
export interface InstructionHook {
  stopsAt(thread: Thread): boolean;
}

let active: Run | undefined;

export function activeRun(): Run {
  if (!active) throw new Error("no Lua is running");
  return active;
}

export function runOf(sandbox: RunSandbox): Run | undefined {
  return active?.sandbox === sandbox ? active : undefined;
}

/** Does work of the server's own in the middle of a host function, without counting its time against the script. */
export function offTheClock<T>(work: () => T): T {
  return active ? active.excuse(work) : work();
}

/** Shared by a run and those nested in it. */
class Clocks {
  readonly turn = new Stopwatch();
  /** The time since Lua could last pause. */
  readonly stretch = new Stopwatch();
  readonly host = new HostWatch();
  lastRead = 0;
  sliceMs = 0;
  sliceEnd = 0;
  /** Whether the last checkpoint was where Lua could not pause. */
  pauseMissed = false;
  fatal: ScriptError | undefined = undefined;

  read(): void {
    const now = performance.now();
    const units = CHECK_INTERVAL - meter.fuel;
    const hostMs = this.host.workIn(now - this.lastRead);
    this.turn.add(now - this.lastRead, units, hostMs);
    this.stretch.add(now - this.lastRead, units, hostMs);
    this.lastRead = now;
    meter.fuel = CHECK_INTERVAL;
  }
}

export class Run {
  readonly sandbox: RunSandbox;
  readonly globals: RunGlobals;
  context: unknown;
  readonly root: Thread;
  /** The run of the same VM whose host function made this one. */
  readonly outer: Run | undefined;
  /** The globals that this task has assigned for itself alone, which hide the shared ones. */
  overlay: Table | undefined = undefined;
  /** Why its coroutines are yielding, when it is not the script's doing. */
  suspension: "paused" | "waiting" | "stopped" | undefined = undefined;
  /** What the waiting host function is to return or raise. */
  reply: readonly Slot[] | Error = [];
  /** The last Lua error that stands for one of the server's, and that error. */
  raised: { readonly value: unknown; readonly error: ScriptError | Refusal } | undefined = undefined;
  hook: InstructionHook | undefined = undefined;
  private readonly clocks: Clocks;

  /** `restored` is the root of a run that is read from an image. */
  constructor(globals: RunGlobals, context: unknown, pausable: boolean, restored?: Thread) {
    this.sandbox = globals.sandbox;
    this.globals = globals;
    this.context = context;
    this.outer = pausable ? undefined : runOf(this.sandbox);
    this.clocks = this.outer?.clocks ?? new Clocks();
    this.root = restored ?? new Thread(this.sandbox, true);
    if (restored) return;
    this.root.life = "active";
    this.root.pausable = pausable;
    this.root.parent = this.outer?.thread;
  }

  /** The innermost coroutine. */
  get thread(): Thread {
    let thread = this.root;
    while (thread.child) thread = thread.child;
    return thread;
  }

  get fatal(): ScriptError | undefined {
    return this.clocks.fatal;
  }

  /** Starts or resumes the root, and gives its status. */
  enter(args: number, sliceMs: number): number {
    const previous = active;
    const { fuel, alert, account, watcher } = meter;
    const { clocks, outer } = this;
    active = this;
    meter.account = this.sandbox;
    meter.watcher = this;
    if (!outer) {
      meter.fuel = CHECK_INTERVAL;
      meter.alert = this.hook !== undefined;
      clocks.pauseMissed = false;
      meter.calledHost = false;
      clocks.stretch.reset();
      clocks.host.resume();
      clocks.lastRead = performance.now();
      clocks.sliceMs = sliceMs;
      clocks.sliceEnd = clocks.lastRead + sliceMs;
    }
    if (this.suspension === "waiting") clocks.turn.reset();
    this.suspension = undefined;
    try {
      const status = this.resume(this.root, previous?.thread, args);
      // Memory is checked here too, since a task that only waits, or ends at once, never reaches a checkpoint.
      if (status <= Status.yielded && !this.fatal) this.abortIfRefused(this.sandbox.checkMemory(this));
      return status;
    } finally {
      active = previous;
      meter.account = account;
      meter.watcher = watcher;
      if (!outer) {
        meter.fuel = Math.max(fuel, -1);
        meter.alert = alert;
      }
    }
  }

  /** Runs a coroutine until it stops. The caller looks at `fatal` first. */
  resume(thread: Thread, from: Thread | undefined, args: number): number {
    this.sandbox.changes?.threadTouched(thread);
    if (from && from.nCcalls + 1 >= MAX_NESTING) {
      this.abort(errorIn(from, `${position(from)}stack overflow (calls nested too deeply)`));
    }
    if (this.fatal) return Status.fault;
    from?.countStack();
    try {
      let status = lua.lua_resume(thread, from ?? null, args);
      while (thread.resumesAtOnce) {
        thread.resumesAtOnce = false;
        status = lua.lua_resume(thread, from ?? null, 0);
      }
      if (status !== thread.status) this.fault(new Error("the interpreter failed"));
      thread.countStack();
      return status;
    } catch (error) {
      this.fault(error);
      return Status.fault;
    }
  }

  excuse<T>(work: () => T): T {
    const { clocks } = this;
    clocks.read();
    try {
      return work();
    } finally {
      clocks.host.resume();
      clocks.lastRead = performance.now();
      meter.calledHost = true;
    }
  }

  /** Checks the limits at a place where Lua cannot pause. */
  checkpoint(): void {
    this.check();
    meter.alert = this.clocks.pauseMissed = true;
    const { unyielding_ms } = this.sandbox.limits;
    if (this.clocks.stretch.exceeds(unyielding_ms)) {
      this.abortIfRefused(overLimit("ran too long where it cannot be paused", "unyielding_ms", unyielding_ms));
      this.throwIfAborted();
    }
  }

  /** Checks the limits between two steps of `thread`, and says whether it must now yield for its slice. */
  mustPause(thread: Thread): boolean {
    if (meter.fuel >= 0 && !this.clocks.pauseMissed) return false;
    if (!thread.canPause) {
      if (meter.fuel < 0) this.checkpoint();
      return false;
    }
    this.check();
    meter.alert = this.hook !== undefined;
    this.clocks.pauseMissed = false;
    this.clocks.stretch.reset();
    if (!this.isSliceOver) return false;
    this.suspension = "paused";
    return true;
  }

  /** Like `mustPause`, before an instruction, where a debugger may stop it too. */
  mustYield(thread: Thread): boolean {
    if (this.mustPause(thread)) return true;
    if (!this.hook?.stopsAt(thread)) return false;
    this.suspension = "stopped";
    return true;
  }

  /** Marks the run to end with this error, which no script can catch. The first error stands. */
  abort(error: ScriptError): void {
    this.clocks.fatal ??= error;
  }

  /** Aborts the run for an exception that is no fault of the script's. */
  fault(cause: unknown): void {
    if (this.fatal) return;
    const { thread } = this;
    const what = cause instanceof Error ? cause.message : String(cause);
    const error = errorIn(thread, `${position(thread)}internal error: ${what}`);
    error.cause = cause;
    this.abort(error);
  }

  /** Unwinds an aborted run without running any Lua. Everything that catches errors for scripts calls this next. */
  throwIfAborted(): void {
    if (!this.fatal) return;
    const jump = this.thread.errorJmp;
    if (jump) jump.status = Status.fault;
    throw this.fatal;
  }

  /** Only steady time gives slices longer than `slice_ms`. A stall must not end those, or transcripts would vary. */
  private get isSliceOver(): boolean {
    const { lastRead, sliceEnd, sliceMs, turn } = this.clocks;
    return lastRead >= sliceEnd && (sliceMs <= this.sandbox.limits.slice_ms || turn.exceeds(sliceMs));
  }

  private check(): void {
    this.clocks.read();
    const { turn_ms } = this.sandbox.limits;
    if (this.clocks.turn.exceeds(turn_ms))
      this.abortIfRefused(overLimit("ran too long without waiting", "turn_ms", turn_ms));
    else this.abortIfRefused(this.sandbox.checkMemory(this));
    this.throwIfAborted();
  }

  private abortIfRefused(refusal: Refusal | undefined): void {
    if (!refusal) return;
    const { thread } = this;
    this.abort(errorIn(thread, position(thread) + refusal.message, refusal.limit));
  }
}

/** One step of a native function's loop. If the slice is over it yields, and `next` takes up from `state` later. */
export function step<S>(thread: Thread, next: Continuation<S>, state: S): void {
  meter.fuel -= 2;
  if ((meter.fuel < 0 || meter.alert) && activeRun().mustPause(thread)) lua.lua_yieldk(thread, 0, state, next);
}
