// A task: one coroutine, what it is waiting for, and whom it owes an answer.

import { randomInt } from "node:crypto";
import { type Chunk, type Fiber, type Outcome, type Ref, ScriptError, type Values, WAIT } from "../../src/lua/api.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { type ActorId, pathOf } from "../../src/protocol/ids.ts";
import { type Cause, decides, type Envelope, type Message, type Parking } from "../../src/protocol/messages.ts";
import type { Question } from "../../src/protocol/player-messages.ts";
import { sizeOf, type Value } from "../../src/protocol/values.ts";
import type { View } from "../../src/protocol/views.ts";
import { CallFailure, type CallOptions } from "../../src/runtime/calls.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import { heapBytes } from "../../src/runtime/heap.ts";
import { rested } from "../../src/runtime/scheduler.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import type { Program } from "../../src/sdk/program.ts";
import type { Body, Cargo, Pending, Results, Scope, Task, Waiter } from "../../src/sdk/scope.ts";
import { governs } from "../../src/world/authority.ts";
import { markedQuestion } from "../../src/world/marking.ts";
import { destroy } from "../../src/world/things.ts";
import type { Workflow } from "../../src/world/workflows.ts";
import type { World } from "../../src/world/world.ts";
import type { Admission, Claim } from "./admission.ts";
import { noteRefusal } from "./chains.ts";
import type { Locks } from "./locks.ts";
import { addOutput, addSpeech, type OutputAccount } from "./task-output.ts";
import type { TaskProgress, Wait } from "./task-progress.ts";
import { Turn } from "./turn.ts";

export interface TaskSpec<T = unknown> {
  /** What `tasks` calls it. */
  readonly label: string;
  readonly fn: Ref | Chunk;
  readonly args: Results;
  readonly cause: Cause;
  /** Defaults to the object's newest program. */
  readonly program?: Program;
  /** The message whose sender is told when the task sleeps or asks a question. */
  readonly envelope?: Envelope;
  readonly caller?: ActorId;
  /** Given by a caller that waits for the result, and that takes any error as its own. */
  readonly thread?: string;
  /** The task whose private globals it shares. */
  readonly parent?: ScriptTask;
  /** A player with whom the task is in conversation from the start. */
  readonly partner?: ActorId;
  /** If the task fails the engine makes no apology, since whoever asked for it tells the player. */
  readonly quiet?: boolean;
  /** The task runs code that someone typed: they see any error, and the object is not to blame. */
  readonly typed?: boolean;
  readonly cannotWait?: boolean;
  /** It runs again after each answer, so a question would never end. */
  readonly cannotAsk?: boolean;
  /** Asked just before the task first runs. False cancels it. */
  readonly stillWanted?: () => boolean;
  /** The steps of the work that starts it, which then finds it again after a restart. */
  readonly steps?: Steps;
  /** Runs in the step that saves its first turn. */
  readonly afterFirstTurn?: () => void;
  readonly onParked?: () => void;
  readonly result?: (results: Values, task: ScriptTask) => T;
}

/** What work that finds its task again has to tell it. */
export type Rejoining<T> = Pick<TaskSpec<T>, "envelope" | "onParked" | "result">;

/** While a script drains, its resting tasks are ended. Once it is halted they are left as they are, to be saved. */
export type RunMode = "running" | "draining" | "halted";

/** What a task needs of the script that schedules it. */
export interface TaskRunner extends OutputAccount {
  readonly host: Body;
  readonly mode: RunMode;
  readonly admission: Admission;
  readonly locks: Locks<ScriptTask>;
  task(number: number): ScriptTask | undefined;
  launch(spec: TaskSpec): void;
  wake(task: ScriptTask): void;
  abort(task: ScriptTask): void;
  cutShort(task: ScriptTask): void;
}

/** Runs a task that someone is debugging. */
export interface TaskProbe {
  readonly isStopped: boolean;
  run(sliceMs: number): Outcome;
  /** Lets the task go on if it is stopped. */
  release(why: string): void;
  parked(): void;
  ended(): void;
}

const SHORTEST_SLEEP_MS = 10;

/** Each process counts from its own place, so that a number which someone remembers names no task of a later one. */
let lastTask = randomInt(1e8, 9e8);

function newNumber(script: TaskRunner): number {
  do lastTask++;
  while (script.task(lastTask));
  return lastTask;
}

export class ScriptTask implements Task {
  readonly number: number;
  readonly spec: TaskSpec;
  readonly world: World;
  readonly id: ActorId;
  readonly body: Body;
  readonly program: Program;
  readonly fiber: Fiber<Scope>;
  readonly startedAt: number;
  readonly wasResumed: boolean;
  readonly claim: Claim;
  readonly finalizers: Ref[] = [];
  cause: Cause;
  turn: Turn;
  turns = 0;
  /** What it waits for, in words and as data. They stand until its next turn begins. */
  waitName: string | undefined;
  lastWait: Wait | undefined;
  /** False while it runs or is ready to. */
  isWaiting = false;
  /** Whether the wait that it has come to is worth a commit of its own. */
  waitsLong = false;
  /** Whether a commit has held it. */
  isStored = false;
  /** Whether the player who started it has been told anything. */
  toldPlayer = false;
  /** Set if the task was aborted in mid-turn. It may finish that turn, so that nothing is left half done. */
  abortRequested = false;
  /** Whether its wait is a long one: for time, a person or a lock, or for another task that has such a wait. */
  parked = false;
  partner: ActorId | undefined;
  calleeAsked = false;
  lostText = false;
  ended = false;
  waitRefusal: string | undefined;
  probe: TaskProbe | undefined;
  /** What `trace` is to say when the task first runs. */
  opening: string | undefined;
  private readonly script: TaskRunner;
  private beginWait: (() => void) | undefined;
  /** Lets go of what woke it. Until then a crash would wake it in the same way again. */
  private onTurnSaved: (() => void) | undefined;
  private cancelSleep: Cancel | undefined;
  /** Set on a task that was saved, whose object may have had another id then. */
  private readonly firstThread: string | undefined;

  constructor(
    script: TaskRunner,
    program: Program,
    spec: TaskSpec,
    cause: Cause,
    claim: Claim,
    progress?: TaskProgress,
  ) {
    this.number = progress?.number ?? newNumber(script);
    this.firstThread = progress?.thread;
    this.wasResumed = progress !== undefined;
    this.script = script;
    this.claim = claim;
    this.spec = spec;
    this.world = program.world;
    this.id = program.id;
    this.body = script.host;
    this.program = program;
    this.cause = cause;
    this.startedAt = progress?.startedAt ?? this.world.clock.now();
    this.turn = new Turn(this.world.limits);
    this.fiber = progress?.fiber ?? program.env.start(spec.fn, spec.args, this);
    if (progress) this.restore(progress);
    if (spec.parent?.fiber.keepsGlobals) this.fiber.keepGlobals(spec.parent.fiber);
    if (spec.partner) this.converse(spec.partner, undefined);
  }

  get task(): Task {
    return this;
  }

  get caller(): ActorId | undefined {
    return this.spec.caller;
  }

  get thread(): string {
    return this.spec.thread ?? this.firstThread ?? `${this.id} ${this.number}`;
  }

  get where(): string {
    return `${pathOf(this.id)}: ${this.spec.label}`;
  }

  get waitingFor(): string | undefined {
    return this.isWaiting ? this.waitName : undefined;
  }

  get awaited(): Wait | undefined {
    return this.isWaiting ? this.lastWait : undefined;
  }

  /** False for a spawned task whose parent's turn has not been saved. */
  get isWanted(): boolean {
    return this.turns > 0 || (this.spec.stillWanted?.() ?? true);
  }

  /** Whether it was restored without what it waits for. */
  get isStranded(): boolean {
    return this.awaited?.on === "turn" || (this.awaited?.on === "work" && !this.onTurnSaved);
  }

  /** Whether it waits for time to pass, for a person or for another server. */
  get resting(): boolean {
    return this.awaited?.on === "question" || this.awaited?.on === "outside" || this.cancelSleep !== undefined;
  }

  get pending(): Pending {
    return this.turn.pending;
  }

  get patience(): CallOptions {
    return {
      onParked: (parking: Parking): boolean => {
        const { player } = this.cause;
        if (parking === "question" && !this.ended) {
          this.calleeAsked = true;
          if (player && !this.partner) {
            this.partner = player;
            this.toPartner({ type: "follow", thread: this.thread, task: this.number });
          }
        }
        this.park(parking);
        return false;
      },
    };
  }

  defer(effect: () => void, { sends, holds = sends }: Cargo = {}): void {
    this.script.memory.countUnsent(heapBytes(holds));
    this.turn.add(effect, sends?.length ? sizeOf({ table: sends }) : 0);
  }

  destroy(id: ActorId, cause: Cause): Results {
    const { places } = this.world;
    const { turn } = this;
    if (!places.get(id) || places.isDoomed(id)) return [false];
    this.defer(() => {
      turn.saved = true;
      destroy({ world: this.world, id: this.id, cause }, id, turn.pending.destroyed);
    });
    turn.pending.destroyed.add(id);
    places.setDoomed(id, true);
    return [true];
  }

  show(player: ActorId, view: View, bytes: number): void {
    addOutput(this, this.script, bytes, 1, () =>
      this.world.router.send(this.id, player, { type: "show", view }, this.cause),
    );
  }

  speak(players: readonly ActorId[], text: string): void {
    if (players.length === 0) return;
    addSpeech(this, this.script, players, text);
    this.toldPlayer ||= players.includes(this.cause.player ?? "");
  }

  wait(what: string, { name, args, run }: Workflow<Waiter, Results>, given?: Cause): typeof WAIT {
    const { destroys } = this.turn;
    return this.suspend(what, () => {
      const { world, id, thread, number, cause: own } = this;
      const cause = given ?? own;
      this.calleeAsked = false;
      const message = { type: "workflow", name, args, by: id, thread, task: number } as const;
      void world.router.begin(id, message, cause, (steps) =>
        // In a cluster things are destroyed under the lock, and what the script does next must come after.
        this.awaitWork(cause, (by) => (destroys ? world.journal.afterSteps(() => run(by, steps)) : run(by, steps))),
      );
    });
  }

  /** Goes on with the work's results. Resolves once the work is over, and the turn that used them has been saved. */
  awaitWork(cause: Cause, run: (by: Waiter) => Promise<Results>): Promise<unknown> {
    const { world, id, thread, patience } = this;
    this.lastWait = { on: "work" };
    const used = this.turnSaved();
    return run({ world, id, cause, thread, patience, task: this }).then(
      (results) => this.resume(results) ?? used,
      (error: unknown) => this.raise(error) ?? used,
    );
  }

  waitOutside(what: string, begin: () => Promise<Results>, otherwise: readonly Value[]): typeof WAIT {
    return this.suspendLong(what, () => {
      this.lastWait = { on: "outside", otherwise };
      this.park("sleep");
      const onDone = (results: Results): void => {
        if (this.script.mode === "halted") return;
        this.cause = rested(this.cause);
        this.resume(results);
      };
      begin().then(onDone, (error: unknown) => this.raise(error));
    });
  }

  /** Resumes the task with the promise's results, or raises its error in the script. */
  resumeAfter(outcome: Promise<Results>): void {
    outcome.then(
      (results) => this.resume(results),
      (error: unknown) => this.raise(error),
    );
  }

  sleep(ms: number): typeof WAIT {
    if (ms > 0) return this.rest("clock", Math.max(ms, SHORTEST_SLEEP_MS));
    return this.suspend("sleep", () => {
      this.lastWait = { on: "clock", due: this.timeOn("clock") };
      this.park("sleep");
      this.resumeAfter(Promise.resolve([]));
    });
  }

  waitTicks(ticks: number): typeof WAIT {
    return this.rest("ticker", ticks);
  }

  setAlarm(on: "clock" | "ticker", due: number): void {
    this.lastWait = { on, due };
    const onDue = (): void => {
      if (this.script.mode === "halted") return;
      this.cancelSleep = undefined;
      this.cause = rested(this.cause);
      this.resume([]);
    };
    const left = due - this.timeOn(on);
    this.cancelSleep = left > 0 ? this.world[on].after(left, onDue) : () => {};
    if (left <= 0) onDue();
  }

  ask(player: ActorId, asked: Question): typeof WAIT {
    if (this.spec.cannotAsk) throw new Refusal(`${this.spec.label} cannot ask a question`);
    const question = markedQuestion(this.world, this.id, player, asked);
    addOutput(this, this.script, JSON.stringify(question).length, 1, () => {});
    return this.suspendLong(`an answer from ${player}`, () => {
      this.lastWait = { on: "question", question };
      this.converse(player, question);
      this.park("question");
    });
  }

  /** Ends the turn where the fiber has stopped. Whoever `begin` tells of it must wake the task. */
  waitForDebugger(setter: ActorId, what: string, begin: () => void): void {
    this.suspend(what, () => {
      begin();
      this.park(setter === this.cause.typist ? "own_stop" : "stop");
      for (const task of this.script.locks.waitingOn(this)) task.park("stop");
    });
  }

  /** Resolves once the turn that follows has been saved. */
  answer({ from, cause }: Envelope, value: Value): Promise<void> | undefined {
    if (this.awaited?.on !== "question" || from !== this.partner) return undefined;
    this.cause = { ...this.cause, usage: cause.usage, fresh: cause.fresh };
    this.resume(value === null ? [] : [value]);
    return this.turnSaved();
  }

  acquire(lock: string): Results | typeof WAIT {
    const { locks } = this.script;
    if (locks.tryAcquire(lock, this)) return [];
    return this.suspendLong(`the lock ${lock}`, () => {
      this.park(locks.holderOf(lock)?.probe?.isStopped ? "stop" : "sleep");
      this.awaitLock(lock);
    });
  }

  awaitLock(lock: string): void {
    this.lastWait = { on: "lock" };
    this.calleeAsked = false;
    this.resumeAfter(this.script.locks.acquire(lock, this).then(() => []));
  }

  release(lock: string): void {
    this.script.locks.release(lock, this);
  }

  spawn(fn: Ref, args: Results): void {
    const { cause, program, caller } = this;
    // The new task is made now, so that a refusal reaches the script, but runs only if this turn is saved.
    let saved = false;
    this.defer(() => {
      saved = true;
    });
    this.script.launch({ label: "spawn", fn, args, cause, program, caller, parent: this, stillWanted: () => saved });
  }

  finally(fn: Ref): void {
    // The function's task slot is reserved now, so that it is sure to be admitted when this task ends.
    const claim = { ...this.claim, bytes: 0 };
    this.script.admission.check(claim);
    this.script.admission.count(claim, 1);
    this.finalizers.push(fn);
  }

  /** Removes and gives the `finally` functions, and frees the task slots that were reserved for them. */
  takeFinalizers(): Ref[] {
    if (this.finalizers.length === 0) return [];
    this.script.admission.count({ ...this.claim, bytes: 0 }, -this.finalizers.length);
    return this.finalizers.splice(0);
  }

  /** Called once the turn that ended in a wait has been saved. */
  startWaiting(): void {
    const begin = this.beginWait;
    this.beginWait = undefined;
    this.letGo();
    this.isWaiting = true;
    begin?.();
  }

  close(): void {
    this.ended = true;
    this.letGo();
    this.cancelSleep?.();
    this.probe?.ended();
    this.fiber.close();
    const { turn } = this;
    if (turn.destroys && !turn.saved) for (const id of turn.pending.destroyed) this.world.places.setDoomed(id, false);
    this.leaveConversation(false);
  }

  leaveConversation(cutShort: boolean): void {
    this.toPartner({ type: "conversed", task: this.number, cutShort });
    this.partner = undefined;
  }

  private restore({ turns, toldPlayer, partner, calleeAsked, waitingFor, finalizers }: TaskProgress): void {
    Object.assign(this, {
      turns,
      toldPlayer,
      partner,
      calleeAsked,
      waitName: waitingFor,
      isWaiting: true,
      isStored: true,
    });
    this.finalizers.push(...finalizers);
    this.fiber.adopt(this);
  }

  private turnSaved(): Promise<void> {
    return new Promise((resolve) => {
      if (this.ended) resolve();
      else this.onTurnSaved = resolve;
    });
  }

  private letGo(): void {
    this.onTurnSaved?.();
    this.onTurnSaved = undefined;
  }

  private rest(on: "clock" | "ticker", span: number): typeof WAIT {
    return this.suspendLong("sleep", () => {
      this.park("sleep");
      this.setAlarm(on, this.timeOn(on) + span);
    });
  }

  private timeOn(on: "clock" | "ticker"): number {
    return on === "clock" ? this.world.clock.now() : this.world.ticker.count;
  }

  private suspend(what: string, begin: () => void): typeof WAIT {
    if (this.spec.cannotWait)
      throw new Refusal("a claim cannot wait; read the handle's public fields, or decide in the handler");
    if (this.waitRefusal) throw new Refusal(this.waitRefusal);
    this.waitName = what;
    this.waitsLong = false;
    this.beginWait = begin;
    return WAIT;
  }

  private suspendLong(what: string, begin: () => void): typeof WAIT {
    this.suspend(what, begin);
    this.waitsLong = true;
    return WAIT;
  }

  private converse(player: ActorId, question: Question | undefined): void {
    if (player !== this.partner) this.toPartner({ type: "conversed", task: this.number });
    this.partner = player;
    this.toldPlayer ||= player === this.cause.player;
    if (!this.fiber.keepsGlobals) this.fiber.keepGlobals();
    const refusal = this.toPartner({ type: "converse", thread: this.thread, task: this.number, question });
    if (refusal && question) this.raise(refusal);
  }

  private toPartner(message: Message): Refusal | undefined {
    return this.partner ? this.world.router.send(this.id, this.partner, message, this.cause) : undefined;
  }

  private park(parking: Parking): void {
    if (this.ended) return;
    this.parked = this.isWaiting;
    if (parking !== "question") this.toPartner({ type: "resting", thread: this.thread });
    const { envelope } = this.spec;
    if (envelope) this.world.router.park(envelope, parking === "stop" && !this.mayHold(envelope) ? "sleep" : parking);
    this.spec.onParked?.();
    this.probe?.parked();
  }

  /** Whether a stop of someone else's work may lift the sender's deadline. If that could hold them up, it is a sleep. */
  private mayHold({ from, message }: Envelope): boolean {
    const { world } = this;
    return !decides(message) && governs(world, world.ownerOf(this.id), from);
  }

  private resume(results: Results): undefined {
    if (this.ended) return;
    this.fiber.resolve(results);
    this.script.wake(this);
  }

  private raise(error: unknown): undefined {
    if (this.ended) return;
    const reason = error instanceof CallFailure ? error.reason : undefined;
    // The player broke off a conversation that this task is part of.
    if (reason === "ended" && (this.calleeAsked || this.script.mode === "halted")) {
      if (this.calleeAsked) this.script.abort(this);
      else this.script.cutShort(this);
      return;
    }
    const theirs = reason === "error" && error instanceof Refusal;
    if (!theirs) noteRefusal(this.world, this.cause, error);
    this.fiber.reject(theirs ? new ScriptError(error.message, [], error.limit) : (error as Error));
    this.script.wake(this);
  }
}
