// An object's VM and its tasks. One task runs at a time, from one wait to the next, however many slices that takes.

import { performance } from "node:perf_hooks";
import type { Code, Environment, Fiber, Outcome, Ref, SavedTable, ScriptError, Vm, VmHost } from "../../src/lua/api.ts";
import { renameInVm } from "../../src/lua/renaming.ts";
import { createVm } from "../../src/lua/vm.ts";
import { overLimit } from "../../src/protocol/errors.ts";
import { type ActorId, type Owner, pathOf, WORLD } from "../../src/protocol/ids.ts";
import type { Limits } from "../../src/protocol/limits.ts";
import { derive } from "../../src/protocol/messages.ts";
import type { Rename } from "../../src/protocol/renaming.ts";
import { Allowance } from "../../src/runtime/allowance.ts";
import { CallFailure, type FailureReason } from "../../src/runtime/calls.ts";
import type { Source } from "../../src/scripts/source.ts";
import { keepsBuiltin } from "../../src/sdk/later-names.ts";
import { SDK } from "../../src/sdk/library.ts";
import { asScriptError, bytesOutsideVm, Program } from "../../src/sdk/program.ts";
import type { Body, Scope } from "../../src/sdk/scope.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import type { World } from "../../src/world/world.ts";
import { Probe } from "../debugger/probe.ts";
import { openingOf, traceEnd, traceOpening } from "../debugger/task-trace.ts";
import { Admission, claimOf } from "./admission.ts";
import { checkChain, noteRefusal } from "./chains.ts";
import { Locks } from "./locks.ts";
import { MemoryAccount } from "./memory.ts";
import { Plugins } from "./plugins.ts";
import { ReadyTasks } from "./ready-tasks.ts";
import { endedByRestart, RunningTasks } from "./running-tasks.ts";
import { discardState, type StateStore, saveState } from "./states.ts";
import { type RunMode, ScriptTask, type TaskRunner, type TaskSpec } from "./task.ts";
import { Turn } from "./turn.ts";

/** Saves a script's waiting tasks. */
export interface TaskKeeper {
  keep(task: ScriptTask, script: Script): void;
  /** The tasks that `start` has it keep are written in one piece, and not in one each. */
  keepTogether(start: () => void): void;
  drop(task: ScriptTask): void;
  noteScript(): void;
  turnBegins(): void;
  turnPaused(): void;
  turnEnded(): void;
}

/** The object that a script runs. */
export interface ScriptHost extends Body, StateStore {
  readonly world: World;
  readonly id: ActorId;
  /** Undefined until there has been something to keep. */
  readonly keeper: TaskKeeper | undefined;
  readonly checkpoint: TaskKeeper;
  turnEnded(): void;
  followMoves(): void;
  /** Tells those concerned, and gives the failure that whoever waits for the task should get. */
  taskFailed(task: ScriptTask, error: ScriptError): CallFailure;
  /** Decides whether the error counts against the object. Called once the task is over, as it may stop the script. */
  judge(task: ScriptTask, error: ScriptError): void;
  /** Called if the script still holds too much memory after the task that ran out has been ended. */
  overfull(script: Script): void;
}

/** Counted in slices rather than time, so that one pause of the whole process does not make a script look busy. */
const BUSY_SLICES = 8;

const LET_GO: Partial<TaskSpec> = { fn: { name: "" }, args: [], parent: undefined };

export class Script implements VmHost<Scope>, TaskRunner {
  readonly host: ScriptHost;
  readonly limits: Limits;
  readonly memory: MemoryAccount;
  readonly admission: Admission;
  readonly vm: Vm<Scope>;
  readonly state: SavedTable;
  /** The newest code that loaded. */
  program: Program | undefined;
  cpuMs = 0;
  loadedPlugins: Plugins | undefined;
  private readonly world: World;
  readonly owner: Owner;
  readonly running: RunningTasks;
  private readonly ready = new ReadyTasks();
  private readonly output = new Allowance();
  private current: ScriptTask | undefined;
  private loading: Program | undefined;
  private namedLocks: Locks<ScriptTask> | undefined;
  mode: RunMode = "running";
  /** Each gives true once what it waits for has come about. */
  private waiters: (() => boolean)[] | undefined;
  private busyWatchers: (() => void)[] | undefined;
  private onIdle: (() => void) | undefined;

  constructor(host: ScriptHost, restore?: (script: Script) => { vm: Vm<Scope>; state: SavedTable }) {
    this.host = host;
    this.world = host.world;
    this.limits = host.world.limits;
    this.owner = this.host.world.ownerOf(host.id);
    this.memory = new MemoryAccount(host.world, this.owner, this);
    this.admission = new Admission(host.world);
    this.running = new RunningTasks(this.admission, this.memory);
    const restored = restore && this.restoring(restore);
    this.vm = restored?.vm ?? createVm(SDK, this);
    this.state = restored?.state ?? this.vm.savedTable(host.savedState());
  }

  get locks(): Locks<ScriptTask> {
    this.namedLocks ??= new Locks((bytes) => this.memory.add(bytes));
    return this.namedLocks;
  }

  get plugins(): Plugins {
    this.loadedPlugins ??= new Plugins(this.host, this.vm);
    return this.loadedPlugins;
  }

  get untrusted(): boolean {
    return this.owner !== WORLD;
  }

  get idle(): boolean {
    return this.running.empty;
  }

  get midTurn(): boolean {
    return this.current !== undefined;
  }

  get runningTask(): ScriptTask | undefined {
    return this.current;
  }

  /** Whether one turn has been running for so long that a player should not be kept waiting for it. */
  get busy(): boolean {
    return (this.current?.turn.slices ?? 0) >= BUSY_SLICES;
  }

  /** Whether anyone, anywhere, has a breakpoint or a trace. */
  private get isWatched(): boolean {
    return this.world.logins.debuggers.size > 0;
  }

  /** Calls back if the script becomes busy before it next runs out of work. */
  whenBusy(watcher: () => void): void {
    this.busyWatchers ??= [];
    this.busyWatchers.push(watcher);
  }

  /** Resolves when no task is ready to run, or the script has become busy. */
  caughtUp(): Promise<void> {
    return this.until(() => this.busy || (!this.current && this.ready.empty));
  }

  tasks(): ScriptTask[] {
    return this.running.all();
  }

  task(number: number): ScriptTask | undefined {
    return this.running.get(number)?.task;
  }

  /** Gives the code new globals and the same `state`. Throws a ScriptError, and then the old code stays. */
  load(source: Source | undefined): void {
    const { world, host } = this;
    const env = this.vm.environment(this.state);
    const program = new Program({ world, id: host.id, body: host, env, read: (path) => world.library.source(path) });
    this.loading = program;
    try {
      this.outsideTasks(() => {
        if (source) program.load(source);
        this.memory.checkDeclared(program, this.program);
      });
      this.program = program;
    } finally {
      this.loading = undefined;
      this.memory.noteLoad(this.vm);
    }
  }

  /** Runs Lua that belongs to no task, and saves what it did to `state`. Throws a ScriptError. */
  outsideTasks<T>(step: () => T): T {
    const start = performance.now();
    try {
      const result = step();
      if (!this.current) saveState(this);
      return result;
    } catch (error) {
      if (!this.current) discardState(this);
      throw this.logged(asScriptError(error, pathOf(this.host.id)));
    } finally {
      this.cpuMs += performance.now() - start;
      if (!this.current) this.host.keeper?.noteScript();
    }
  }

  /** Throws a Refusal if the task may not start. The promise rejects with a CallFailure. */
  start<T>(spec: TaskSpec<T>): Promise<T> {
    const cause = derive(spec.cause, this.host.world.ownerOf(this.host.id));
    checkChain(this.world, cause, spec);
    const claim = claimOf(this.host.world, spec, cause, this.owner);
    try {
      this.admission.check(claim);
    } catch (error) {
      noteRefusal(this.world, cause, error);
      throw error;
    }
    const program = spec.program ?? this.program;
    if (!program) throw new CallFailure("refused", `${this.host.id} has no script that loads`);
    const task = new ScriptTask(this, program, this.untrusted ? { ...spec } : spec, cause, claim);
    if (this.isWatched) task.opening = openingOf(task, spec.args);
    // A builder's spec must not keep these alive: once the task has let go of them, no account would count them.
    if (this.untrusted) Object.assign(task.spec, LET_GO);
    this.wake(task);
    const isCounted = !spec.parent && cause.payer !== WORLD;
    const { ending } = this.running.add(task, isCounted ? bytesOutsideVm({ table: spec.args }) : 0);
    // Any other task has a stored letter or timer behind it until its first turn has ended.
    if (spec.parent) this.host.checkpoint.keep(task, this);
    return ending as Promise<T>;
  }

  /** Starts a task that nobody waits for. */
  launch(spec: TaskSpec): void {
    this.start(spec).catch(ignoreCallFailure);
  }

  /** Queues a task whose wait is over. */
  wake(task: ScriptTask): void {
    task.isWaiting = task.parked = false;
    this.ready.push(task);
    // The task's scheduler job also runs the turns queued before it, so it never waits on another payer's CPU share.
    const { turns } = task;
    const isDue = (): boolean => task.turns === turns && this.running.has(task);
    this.world.pacer.submit({ runSlice: (ms) => isDue() && this.runSlice(ms) && isDue() }, task.cause);
  }

  abort(task: ScriptTask, failure: CallFailure = new CallFailure("ended", "the task was ended")): void {
    if (task === this.current) task.abortRequested = true;
    else this.end(task, failure);
  }

  /** Ends a task that cannot be carried over a restart, and with it any conversation that it is part of. */
  cutShort(task: ScriptTask): void {
    task.leaveConversation(true);
    this.abort(task, endedByRestart());
  }

  /** Drops its tasks, which have been saved. They go on in another process, so nobody is told that they have ended. */
  handOver(): void {
    for (const task of this.tasks()) {
      task.partner = undefined;
      task.takeFinalizers();
      this.end(task, new CallFailure("saved", `${this.host.id} was suspended`));
    }
  }

  abortAll(failure: CallFailure): void {
    for (const task of this.tasks()) this.abort(task, failure);
  }

  /** For a script that is to be given no more work. Calls back once its remaining tasks have ended. */
  windDown(onIdle: () => void): void {
    this.memory.endAllowance();
    this.onIdle = onIdle;
    if (this.idle) onIdle();
  }

  /** Ends the tasks that rest, now or later, and resolves when none is left. */
  drain(): Promise<void> {
    this.mode = "draining";
    this.releaseStopped();
    for (const task of this.tasks()) if (task.resting) this.abort(task);
    return this.until(() => this.idle);
  }

  /** Keeps sleeping tasks from waking, so that they can be saved. One that the debugger has stopped cannot be. */
  halt(): void {
    this.mode = "halted";
    this.releaseStopped();
  }

  /** Drops every task where it stands, with nothing saved and no `finally` run. */
  close(reason: FailureReason = "gone"): void {
    this.current = this.onIdle = undefined;
    for (const task of this.tasks()) {
      task.takeFinalizers();
      this.end(task, new CallFailure(reason, `${this.host.id} was stopped`));
    }
    this.memory.close();
  }

  spendOutput(bytes: number): void {
    const rate = this.limits.output_bytes_per_second;
    if (!this.output.spend(bytes, rate, this.now()))
      throw overLimit("too much output", "output_bytes_per_second", rate);
  }

  now(): number {
    return this.world.clock.now();
  }

  random(): number {
    return this.world.random();
  }

  memoryAllowed(): ReturnType<MemoryAccount["allowed"]> {
    return this.memory.allowed();
  }

  useCode(chunk: Code): void {
    this.memory.useCode(chunk);
  }

  growCode(chunk: Code, bytes: number): boolean {
    return this.memory.growCode(chunk, bytes);
  }

  keepsBuiltin(chunk: string, name: string): boolean {
    return keepsBuiltin(chunk, name);
  }

  *roots(): Iterable<Ref | Environment<Scope> | Fiber<Scope>> {
    for (const task of this.tasks()) {
      yield task.fiber;
      yield* task.finalizers;
    }
    for (const program of this.programs()) yield* program.roots();
  }

  /** The newest program, the plugins, and the old ones that tasks still run. */
  programs(): Program[] {
    const programs = new Set([this.program, this.loading, ...(this.loadedPlugins?.programs() ?? [])]);
    for (const task of this.tasks()) programs.add(task.program);
    return [...programs].filter((program) => program !== undefined);
  }

  followMoves(rename: Rename): void {
    renameInVm(this.vm, rename);
    this.loadedPlugins?.rename(rename);
    for (const program of this.programs()) program.followMoves(rename);
  }

  private releaseStopped(): void {
    for (const task of this.tasks()) task.probe?.release("goes on by itself");
  }

  private restoring<T>(restore: (script: Script) => T): T {
    try {
      return restore(this);
    } catch (error) {
      this.memory.close();
      throw error;
    }
  }

  private until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const done = (): boolean => holds() && (resolve() ?? true);
      if (!done()) this.waiters = [...(this.waiters ?? []), done];
    });
  }

  /** Returns false if no task was ready. */
  private runSlice(ms: number): boolean {
    this.host.followMoves();
    const task = this.current ?? this.nextReady();
    if (!task) return false;
    const start = performance.now();
    if (!this.current) {
      this.host.keeper?.turnBegins();
      task.lastWait = undefined;
    }
    this.current = task;
    if (this.isWatched) {
      traceOpening(task);
      task.probe ??= Probe.for(task, this);
    }
    const outcome = (task.probe ?? task.fiber).run(ms);
    if (outcome.status !== "paused") {
      this.current = undefined;
      try {
        this.endTurn(task, outcome);
      } catch (fault) {
        this.world.scheduler.onFault(fault);
        this.end(task, new CallFailure("refused", "the server had a fault"));
      }
    } else {
      this.host.keeper?.turnPaused();
      if (++task.turn.slices === BUSY_SLICES) for (const watcher of this.busyWatchers?.splice(0) ?? []) watcher();
    }
    if (!this.current && this.ready.empty) this.busyWatchers = undefined;
    this.waiters = this.waiters?.filter((done) => !done());
    const outOfMemory = outcome.status === "failed" && outcome.error.limit?.endsWith("memory_bytes");
    if (!outOfMemory) this.memory.noteSlice(this.vm, !this.running.has(task));
    else if (this.memory.isOverfull(this.vm)) this.host.overfull(this);
    this.cpuMs += performance.now() - start;
    return true;
  }

  private nextReady(): ScriptTask | undefined {
    for (let task = this.ready.shift(); task; task = this.ready.shift()) {
      if (!this.running.has(task)) continue;
      if (task.isWanted) return task;
      this.abort(task);
    }
    return undefined;
  }

  /** An exception of the engine's own reaches here as the cause of a script's error. */
  private logged(error: ScriptError): ScriptError {
    if (error.cause !== undefined) this.world.scheduler.onFault(error.cause);
    return error;
  }

  private endTurn(task: ScriptTask, outcome: Exclude<Outcome, { status: "paused" }>): void {
    let error = outcome.status === "failed" ? this.logged(outcome.error) : undefined;
    let result: unknown;
    try {
      if (outcome.status === "done") result = task.spec.result?.(outcome.results, task);
    } catch (thrown) {
      error = asScriptError(thrown, task.where);
    }
    let { effects } = task.turn;
    this.memory.turnEnded();
    try {
      saveState(this);
    } catch (thrown) {
      // Nobody may see a change that is not saved, so the whole turn is undone.
      effects = [];
      error ??= asScriptError(thrown, task.where);
    }
    if (this.isWatched) traceEnd(task, outcome, error);
    if (task.turns++ === 0) this.afterFirstTurn(task);
    // What the turn says must wait at the gate for the commit that holds the task's progress.
    if (task.isStored || task.waitsLong) this.world.journal.commitSoon();
    for (const effect of effects) effect();
    this.host.turnEnded();
    this.host.keeper?.turnEnded();
    if (error) {
      this.end(task, this.host.taskFailed(task, error));
      this.host.judge(task, error);
    } else if (outcome.status === "done") this.end(task, undefined, result);
    else if (task.abortRequested) this.abort(task);
    else if (this.running.has(task)) {
      task.turn = new Turn(this.limits);
      task.startWaiting();
      if (this.mode === "draining" && task.resting) this.abort(task);
      else if (!task.ended) this.host.checkpoint.keep(task, this);
    }
  }

  private afterFirstTurn({ number, spec }: ScriptTask): void {
    const ending = spec.steps && this.running.get(number)?.ending;
    if (ending) spec.steps?.started(number, ending);
    spec.afterFirstTurn?.();
  }

  private end(task: ScriptTask, failure: CallFailure | undefined, result?: unknown): void {
    const running = this.running.remove(task);
    if (!running) return;
    this.host.keeper?.drop(task);
    if (task.finalizers.length > 0) this.host.checkpoint.keepTogether(() => this.startFinalizers(task));
    task.close();
    this.namedLocks?.abandon(task);
    this.memory.auditLater(this.vm);
    if (failure) running.reject(failure);
    else running.resolve(result);
    if (this.idle) this.onIdle?.();
    this.waiters = this.waiters?.filter((done) => !done());
  }

  private startFinalizers(parent: ScriptTask): void {
    const { cause, program, caller } = parent;
    for (const fn of parent.takeFinalizers().reverse()) {
      try {
        this.launch({ label: "finally", fn, args: [], cause, program, caller, parent });
      } catch (error) {
        const { message } = asScriptError(error, `${pathOf(parent.id)}: finally`);
        this.world.reports.error(parent.id, message);
        return;
      }
    }
  }
}
