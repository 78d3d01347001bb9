// What rooms, NPCs, items and players have in common: a mailbox, a record, a card and a script.

import { isDeepStrictEqual } from "node:util";
import type { SavedTable, ScriptError } from "../../src/lua/api.ts";
import type { Edit } from "../../src/protocol/edits.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { type ActorId, blueprintIdOf, type Path, pathOf } from "../../src/protocol/ids.ts";
import type { Source } from "../../src/protocol/ledger.ts";
import { type Cause, derive, type Envelope, type Message, type MessageOf } from "../../src/protocol/messages.ts";
import type { Tier } from "../../src/protocol/object-messages.ts";
import type { Rename } from "../../src/protocol/renaming.ts";
import type { SavedPlayer } from "../../src/protocol/saved-player.ts";
import type { Table, Value } from "../../src/protocol/values.ts";
import type { Card, Exit } from "../../src/protocol/world.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import { sharingParts } from "../../src/runtime/heap.ts";
import type { Recipient } from "../../src/runtime/mailbox.ts";
import type { SmallMap } from "../../src/runtime/small-map.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import type { Timer } from "../../src/runtime/timers.ts";
import { abilitiesOf, namesOf, shortOf, shownFields } from "../../src/sdk/card.ts";
import type { Program } from "../../src/sdk/program.ts";
import type { Results } from "../../src/sdk/scope.ts";
import { isHiddenField } from "../../src/world/authority.ts";
import { type Declarations, noDeclarations } from "../../src/world/blueprint.ts";
import { vouchedField } from "../../src/world/budget.ts";
import { checkField, goldOf } from "../../src/world/fields.ts";
import type { Payee } from "../../src/world/mail.ts";
import { sendHome } from "../../src/world/strays.ts";
import { cardOf, STRAY_TIMER } from "../../src/world/things.ts";
import { traceState } from "../../src/world/tracing.ts";
import { resumeWorkflow } from "../../src/world/workflows.ts";
import type { World } from "../../src/world/world.ts";
import { obeyDebugger } from "../debugger/orders.ts";
import { endedByRestart } from "../script/running-tasks.ts";
import type { Script, ScriptHost } from "../script/script.ts";
import type { Rejoining, ScriptTask, TaskSpec } from "../script/task.ts";
import { act } from "./actions.ts";
import { Checkpoint } from "./checkpoint.ts";
import * as data from "./data.ts";
import { describe, sceneryDescription } from "./describe.ts";
import { isToBlame, taskFailed } from "./faults.ts";
import { LifeCycle } from "./life-cycle.ts";
import { ownMenu } from "./menu.ts";
import { runCommand, runEvent } from "./plugins.ts";
import { ObjectRecord, type StoredObject } from "./record.ts";
import { runEval, runExport, runHook } from "./requests.ts";
import { listChanges, rewind } from "./rewind.ts";
import { onTick, setRhythm } from "./rhythms.ts";
import type { ObjectData, TaskStarter } from "./roles.ts";
import { RESPAWN_TIMER, respawn } from "./stock.ts";
import { halt, holdsTask, isQuiet, suspend } from "./suspension.ts";
import { collectGold, offerSwap, settleSwap } from "./swap.ts";
import { runTimer } from "./timers.ts";

const NO_DECLARATIONS = noDeclarations();

/** Narrows an envelope by the message that has just been narrowed. */
export function about<M extends Message>(envelope: Envelope, _message: M): Envelope<M> {
  return envelope as Envelope<M>;
}

export abstract class WorldObject implements Recipient, ScriptHost, ObjectData, TaskStarter, Payee {
  readonly world: World;
  readonly id: ActorId;
  readonly record: ObjectRecord;
  readonly lifeCycle: LifeCycle = new LifeCycle(this);
  lastDescription: string | undefined;
  /** Whether `short()` should run again when the turn ends. */
  shortIsStale = false;
  ticking: SmallMap<string, true> | undefined;
  keeper: Checkpoint | undefined;
  onRecovered: (() => void) | undefined;

  constructor(world: World, id: ActorId, stored: StoredObject | undefined) {
    this.world = world;
    this.id = id;
    this.record = new ObjectRecord(world, id, stored);
  }

  /** Whether the object needs a script file in order to run tasks. */
  get needsSource(): boolean {
    return true;
  }

  /** Whether breaking limits gets the object restarted and quarantined. */
  get supervised(): boolean {
    return this.world.places.get(this.id) !== undefined;
  }

  get checkpoint(): Checkpoint {
    this.keeper ??= new Checkpoint(this);
    return this.keeper;
  }

  get isSuspended(): boolean {
    return this.lifeCycle.suspended;
  }

  get isQuiet(): boolean {
    return isQuiet(this);
  }

  /** Whether it is in the middle of nothing that a suspension would end. */
  get isSettled(): boolean {
    const tasks = this.lifeCycle.script?.tasks() ?? [];
    const staysHere = tasks.some(({ awaited, probe }) => awaited?.on === "outside" || probe?.isStopped);
    return this.lifeCycle.isSteady && !this.keeper?.failure && !staysHere;
  }

  get program(): Program | undefined {
    return this.lifeCycle.script?.program;
  }

  /** While the script is stopped its blueprint's declarations are used, so that a room keeps its exits. */
  get declared(): Declarations {
    return this.program?.declared ?? this.world.blueprint(blueprintIdOf(this.id))?.declared ?? NO_DECLARATIONS;
  }

  savedState(plugin?: Path): Table {
    return this.record.states.get(plugin ?? null);
  }

  /** An object that stays where it is hears of a move only when it next has something to do. */
  followMoves(): void {
    const rename = this.record.followMoves();
    if (rename) this.rename(rename);
  }

  protected rename(rename: Rename): void {
    for (const script of this.lifeCycle.scripts()) script.followMoves(rename);
    if (this.lifeCycle.script) this.refreshCard();
  }

  receive(envelope: Envelope): unknown {
    this.followMoves();
    const reloading = this.lifeCycle.catchUp(envelope.cause);
    return reloading ? reloading.then(() => this.handle(envelope)) : this.handle(envelope);
  }

  trySleep(): boolean {
    const asleep = this.lifeCycle.trySleep();
    if (asleep) this.keeper?.close();
    if (asleep) this.record.past?.close();
    if (asleep) this.world.vacancies.slept(this.id);
    return asleep;
  }

  start<T>(spec: TaskSpec<T>): Promise<T> {
    const { script } = this.lifeCycle;
    try {
      if (!script || !(spec.program ?? script.program)) throw this.stopped();
      return script.start(spec);
    } catch (error) {
      if (error instanceof CallFailure || !(error instanceof Refusal)) return Promise.reject(error);
      // A calling script gets the failure as its own error, so only other failures are reported here.
      if (spec.caller === undefined)
        this.world.reports.error(this.id, `${pathOf(this.id)}: ${spec.label}: ${error.message}`);
      return Promise.reject(new CallFailure("refused", error.message));
    }
  }

  rejoin<T>(steps: Steps, spec: Rejoining<T>): Promise<T> | undefined {
    const script = this.lifeCycle.currentOrRetired;
    return steps.rejoin((task) => script?.running.rejoin(task, spec) ?? Promise.reject(endedByRestart()));
  }

  stopped(): CallFailure {
    const gone = !this.world.places.get(this.id);
    return new CallFailure(
      gone ? "gone" : "refused",
      `${this.id} ${gone ? "does not exist" : this.lifeCycle.stoppedBecause}`,
    );
  }

  field(key: string): Value {
    if (isHiddenField(this.world, this.id, key)) return vouchedField(this.world, this.id, key);
    const saved = this.record.fields.get(key);
    return saved === undefined ? (this.declared.fields.get(key) ?? null) : saved;
  }

  /** Sets all of the fields, or throws a Refusal and sets none. */
  setFields(fields: readonly (readonly [string, Value])[], source: Source): void {
    const writes = fields.map(
      ([key, value]) =>
        ({ tier: "field", space: this.record.spaceOfField(key), key, value: checkField(key, value), source }) as const,
    );
    for (const space of new Set(writes.map((write) => write.space)))
      this.record.checkRoomFor(writes.filter((write) => write.space === space));
    for (const write of writes) this.record.write(write, this.declared.fields.has(write.key));
    const card = this.world.places.get(this.id)?.card;
    if (card) this.publish({ ...card, fields: shownFields(this.world, (key) => this.field(key)) });
    // Gold for which there was no room may fit now.
    this.collectGold();
  }

  collectGold(): void {
    collectGold(this);
  }

  /** Publishes the card anew. It reuses the last result of `short()`, which only `turnEnded` runs. */
  refreshCard(): void {
    const { world, id, program, declared } = this;
    const { stamp } = this.lifeCycle;
    // Until its `gold` is first set, an object has whatever its script now declares.
    this.record.bookGold(goldOf(this), { script: pathOf(id) });
    const old = cardOf(world, id);
    const short = program?.function("short") ? old.short : declared.short;
    this.publish({
      ...old,
      // A stopped script keeps its names, verbs and hooks, so that what it guarded stays guarded.
      ...(program && { ...this.names(short), ...abilitiesOf(program) }),
      fields: shownFields(world, (key) => this.field(key)),
      ...this.exitsOnCard(),
      hasScenery: declared.scenery.length > 0,
      rhythms: this.record.rhythms.values(),
      stamp,
    });
  }

  /** Runs `short()` again, if there is one, when the scheduler allows. */
  refreshShort(cause: Cause): Promise<void> | undefined {
    if (!this.program?.function("short")) return undefined;
    return this.world.scheduler.inTurn(derive(cause, this.world.ownerOf(this.id)), () => this.runShort());
  }

  /** Runs `short()` now, or when the present turn ends, since `state` may be half changed until then. */
  runShort(): void {
    this.shortIsStale = true;
    if (!this.lifeCycle.script?.midTurn) this.turnEnded();
  }

  here(): ActorId | undefined {
    return this.world.places.roomOf(this.id) ?? this.lifeCycle.gone?.room;
  }

  exits(): readonly Exit[] {
    return [];
  }

  setExits(_changes: Iterable<readonly [string, ActorId | null]>): void {}

  setTimer(timer: Timer): void {
    if (this.world.places.get(this.id)) this.world.timers.set(timer);
  }

  rhythmNames(): Iterable<string> {
    return this.record.rhythms.keys();
  }

  setRhythm(name: string, every: number | undefined): void {
    setRhythm(this, name, every);
  }

  readOwn(tier: Tier, key: string): Value | undefined {
    const isHidden = tier === "field" && isHiddenField(this.world, this.id, key);
    return isHidden ? (this.declared.fields.get(key) ?? null) : this.record.read(tier, "", key);
  }

  saveState(state: Table, plugin?: Path, edition?: number): void {
    this.changeState(plugin, () => this.record.setState(plugin ?? null, state, edition));
  }

  editsFrom(table: SavedTable, plugin?: Path): Edit[] | undefined {
    return this.record.states.editsFrom(plugin ?? null, table, this.world.limits.state_bytes);
  }

  saveEdits(edits: readonly Edit[], plugin?: Path): void {
    this.changeState(plugin, () => this.record.editState(plugin ?? null, edits));
  }

  turnEnded(): void {
    const { script } = this.lifeCycle;
    const program = script?.program;
    const card = this.world.places.get(this.id)?.card;
    if (this.shortIsStale && script && card && program?.function("short")) {
      try {
        const short = script.outsideTasks(() => shortOf(program));
        if (short !== card.short) this.publish({ ...card, ...this.names(short) });
      } catch (error) {
        this.lifeCycle.faulted(error);
      }
    }
    this.shortIsStale = false;
  }

  taskFailed(task: ScriptTask, error: ScriptError): CallFailure {
    return taskFailed(this, task, error);
  }

  judge(task: ScriptTask, error: ScriptError): void {
    if (isToBlame(task, error)) this.lifeCycle.strike();
  }

  overfull(script: Script): void {
    this.lifeCycle.overfull(script);
  }

  /** Lets a subclass give up work that cannot outlast a suspension. */
  halting(): void {}

  /** Lets a player stop their work other than tasks on being suspended, once it has been saved. */
  leaveOff(): void {}

  /** What a player has under way besides tasks. Null if there is nothing. */
  savedPlayer(): SavedPlayer | null {
    return null;
  }

  /** Restores what `savedPlayer` gave. `saved` is undefined if the record cannot be used. */
  pickUp(_saved: SavedPlayer | undefined, _cause: Cause): void {}

  /** Players who were lost with their node may have forgotten a conversation with this object, so this reminds them. */
  handleLostActors(wasLost: (id: ActorId) => boolean): void {
    for (const { partner, thread, number, cause } of this.lifeCycle.currentOrRetired?.tasks() ?? []) {
      if (partner && wasLost(partner))
        this.world.router.send(this.id, partner, { type: "rejoin", thread, task: number }, cause);
    }
  }

  protected names(short: string | undefined): Pick<Card, "name" | "short" | "keywords"> {
    return namesOf(this.id, this.declared, short);
  }

  protected exitsOnCard(): Pick<Card, "exits" | "exitsDigest"> {
    return { exits: [] };
  }

  /** Runs one of the engine's own timers, whose names begin with `@`. */
  protected engineTimer(timer: Timer, cause: Cause): Promise<void> | undefined {
    if (timer.name === STRAY_TIMER) return sendHome({ world: this.world, id: this.id, cause });
    return timer.name.startsWith(RESPAWN_TIMER) ? respawn(this, timer.name, cause) : undefined;
  }

  protected handle(envelope: Envelope): unknown {
    const { message, from, cause } = envelope;
    const { lifeCycle } = this;
    switch (message.type) {
      case "wake":
        return lifeCycle.settling;
      case "describe":
        return describe(this, about(envelope, message));
      case "scenery":
        return sceneryDescription(this, message.words);
      case "exits":
        return this.exits();
      case "menu":
        return ownMenu(this, message.player, cause);
      case "act":
        return (
          lifeCycle.settling?.then(() => act(this, about(envelope, message))) ?? act(this, about(envelope, message))
        );
      case "hook":
        return runHook(this, about(envelope, message));
      case "call":
        return runExport(this, about(envelope, message));
      case "eval":
        return runEval(this, about(envelope, message));
      case "changes":
        return listChanges(this, message);
      case "rewind":
        return rewind(this, message, cause);
      case "debug_resume":
      case "debug_locals":
      case "debug_eval":
        return obeyDebugger(this, about(envelope, message));
      case "read":
        return data.read(this, about(envelope, message));
      case "write":
        return data.write(this, about(envelope, message));
      case "add":
        return data.add(this, about(envelope, message));
      case "swap":
        return offerSwap(this, about(envelope, message));
      case "settle_swap":
        return settleSwap(this, about(envelope, message));
      case "answer":
        return lifeCycle.currentOrRetired?.task(message.task)?.answer(envelope, message.value);
      case "abort":
        return this.abort(message.task, message.thoroughly ?? false);
      case "timer":
        return this.fireTimer(message.name, cause);
      case "tick":
        return onTick(this, message.tick, cause);
      case "event":
        return runEvent(this, about(envelope, message));
      case "plugin_command":
        return runCommand(this, about(envelope, message));
      case "finish":
        return lifeCycle.currentOrRetired?.drain();
      case "restock":
        return lifeCycle.restock(cause);
      case "destroyed":
        return lifeCycle.destroyed(from === this.id, message.room);
      case "halt":
        return halt(this);
      case "suspend":
        return suspend(this);
      case "holds":
        return holdsTask(this, message.task);
      case "workflow":
        return this.resumeWork(about(envelope, message));
      default:
        throw new Refusal(`${this.id} does not take ${message.type}`);
    }
  }

  protected resumeWork(envelope: Envelope<MessageOf<"workflow">>): Promise<unknown> {
    const { world } = this;
    const { message, cause } = envelope;
    const steps = world.router.work.stepsOf(envelope);
    const task = message.task === undefined ? undefined : this.lifeCycle.currentOrRetired?.task(message.task);
    if (task?.awaited?.on === "work")
      return task.awaitWork(cause, (by) => resumeWorkflow(by, steps, message) as Promise<Results>);
    const by = { world, id: message.by, cause, thread: message.thread };
    return resumeWorkflow(by, steps, message);
  }

  private changeState(plugin: Path | undefined, change: () => void): void {
    const { world, id } = this;
    const before = world.logins.debuggers.size > 0 && this.savedState(plugin);
    change();
    if (before) traceState({ world, id, plugin }, before, this.savedState(plugin));
    if (!plugin) this.shortIsStale = true;
    this.keeper?.noteScript();
  }

  private abort(number: number, thoroughly: boolean): boolean | Promise<boolean> {
    const script = this.lifeCycle.currentOrRetired;
    const task = script?.task(number);
    if (task) script?.abort(task);
    // The end of a task is not saved during another's turn, so the message is not done with before then either.
    return task && script && (thoroughly || script.midTurn) ? script.caughtUp().then(() => true) : task !== undefined;
  }

  private fireTimer(name: string, cause: Cause): unknown {
    const timer = this.world.timers.due(this.id, name);
    if (!timer) return undefined;
    if (!name.startsWith("@")) return runTimer(this, timer, cause);
    this.world.timers.fired(timer);
    return this.engineTimer(timer, cause);
  }

  private publish(card: Card): void {
    const { places, router } = this.world;
    const old = places.get(this.id)?.card;
    // A thing's first card is its blueprint's, so all the things of one script share most of theirs.
    if (old && !isDeepStrictEqual(old, card) && router.hosts(this.id)) places.setCard(this.id, sharingParts(card, old));
  }
}
