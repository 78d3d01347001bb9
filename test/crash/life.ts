// A server's life on a stage, from a cut or from nothing, with all that a crash after each of its commits would leave.

import { WorldObject } from "../../actors/object/world-object.ts";
import { Player } from "../../actors/player/player.ts";
import { Run } from "../../src/cli/play/play.ts";
import { Seat } from "../../src/cli/play/seat.ts";
import { Stage } from "../../src/cli/play/stage.ts";
import type { Step } from "../../src/cli/play/transcript.ts";
import type { Account } from "../../src/protocol/accounts.ts";
import { type ActorId, accountKey, pathOf } from "../../src/protocol/ids.ts";
import type { Cause } from "../../src/protocol/messages.ts";
import type { Random } from "../../src/runtime/clock.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import type { Ticker } from "../../src/runtime/ticker.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import type { StoredWork } from "../../src/runtime/work.ts";
import type { Engine } from "../../src/server/engine.ts";
import type { Settings } from "../../src/server/settings.ts";
import type { World } from "../../src/world/world.ts";
import { type Loss, lossesIn, type Sitter } from "./allowances.ts";
import { finishTick, type GivenBack, giveBack, onTheBeat, setAside, type Tick } from "./given-back.ts";
import { MemoryStore, type Records } from "./memory-store.ts";
import type { Line, Rest } from "./rest.ts";
import type { Observer } from "./spies.ts";

/** The step before a transcript's first, in which the server starts. */
export const STARTING = -1;

/** The moment of a commit. */
export interface Cut {
  /** The index of the step that was under way, and the time at which it began. */
  readonly step: number;
  readonly stepBegan: number;
  readonly now: number;
  readonly records: () => Records;
  /** What had been said in that step, and what reconnections had shown. */
  readonly lines: readonly Line[];
  readonly reshown: readonly Line[];
  readonly made: () => Made[];
  readonly drawers: () => string[];
  readonly pieces: () => string[];
  readonly idDraws: number;
  readonly sitters: readonly Sitter[];
  /** The lines that were typed again after earlier crashes. */
  readonly retyped: readonly string[];
  /** Whether the server had already stopped cleanly in that step. */
  readonly hasStopped: boolean;
  readonly ringsAlarms: boolean;
  /** The player who was logging in in that step. */
  readonly arriving: ActorId | undefined;
  readonly losses: readonly Loss[];
  readonly givenBack: GivenBack | undefined;
  /** How many crashes came before this one. */
  readonly crashes: number;
}

/** The random part of an id, and what the thing is known by in every run. */
type Made = readonly [digits: string, name: string];

/** What chance decided in the run with no crash, which the other runs keep to. */
export class Chances {
  /** The numbers that each task of each object drew. */
  readonly draws = new Map<string, number[]>();
  /** For each piece of work in each instant of each step, its places in the order in which all ran. */
  readonly order = new Map<string, number[]>();
  readonly tickTimes = new Set<number>();
}

const DIGITS = /(?<=\b|\\x1A)[0-9a-f]{12}\b/g;

/** Gives the count before. */
function countIn(counts: Map<string, number>, key: string): number {
  const count = counts.get(key) ?? 0;
  counts.set(key, count + 1);
  return count;
}

/** Gives what copies the list as it is now. */
function later<T>(growing: T[]): () => T[] {
  const { length } = growing;
  return () => growing.slice(0, length);
}

export class Life implements Observer {
  static current: Life;
  /** It never goes back, since what is cached between lives may have read it. Its steps add up exactly. */
  private static time = 0;
  readonly cuts: Cut[] = [];
  readonly entropy: Random;
  /** How many pieces of work the scheduler has run. */
  work = 0;
  private readonly settings: Settings;
  private readonly from: Cut | undefined;
  private readonly store: MemoryStore;
  private readonly clock: VirtualClock;
  private readonly chances: Chances;
  /** The pieces of work that have run in this step, and how often each has. */
  private pieces: string[];
  private readonly pieceCounts = new Map<string, number>();
  private loads = 0;
  private readonly drawers: string[];
  private readonly drawn = new Map<string, number>();
  private readonly things: Made[];
  private readonly names: Map<string, string>;
  private readonly nameCounts = new Map<string, number>();
  private readonly reconnections = new WeakSet<Cause["usage"]>();
  private readonly returning = new Set<ActorId>();
  private readonly newSeats = new Map<string, Seat>();
  private lines: Line[];
  private reshown: Line[];
  private step: number;
  private stepBegan: number;
  private readonly typedAt = new WeakSet<Seat>();
  private readonly closing = new Set<ActorId>();
  private readonly played = new WeakSet<Seat>();
  private readonly retyped: string[];
  private taking: Step | undefined;
  private tick: Tick;
  private readonly dueTicks: Map<number, number>;
  private readonly ids: Random = seededRandom(1);
  private idDraws = 0;
  private ticker: Ticker | undefined;
  private engine: Engine | undefined;
  private stage: Stage | undefined;
  private run: Run | undefined;
  private hasStopped: boolean;
  private arriving: ActorId | undefined;
  private isRecovering: boolean;

  constructor(settings: Settings, chances: Chances, from?: Cut) {
    this.settings = settings;
    this.chances = chances;
    this.pieces = from?.pieces() ?? [];
    for (const piece of this.pieces) countIn(this.pieceCounts, piece);
    this.from = from;
    this.store = new MemoryStore(from?.records() ?? new Map(), () => this.cut());
    this.clock = new VirtualClock(from?.now);
    this.entropy = seededRandom(from ? 7919 * (from.crashes + 1) : 0);
    this.drawers = from?.drawers() ?? [];
    for (const drawer of this.drawers) countIn(this.drawn, drawer);
    this.things = from?.made() ?? [];
    this.names = new Map(this.things);
    for (const [, name] of this.things) this.nameCounts.set(name, 1);
    this.lines = [...(from?.lines ?? [])];
    this.reshown = [...(from?.reshown ?? [])];
    this.step = from?.step ?? STARTING;
    this.stepBegan = from?.stepBegan ?? this.clock.now();
    this.isRecovering = from !== undefined;
    this.hasStopped = from?.hasStopped ?? false;
    this.arriving = from?.arriving;
    this.retyped = [...(from?.retyped ?? [])];
    this.tick = new Map(from?.givenBack?.tick);
    this.dueTicks = new Map(from?.givenBack?.dueTicks);
    while (this.idDraws < (from?.idDraws ?? 0)) this.drawForId();
  }

  /** Starts the server, and connects those who were playing. */
  async begin(): Promise<void> {
    Life.current = this;
    if (this.from) this.keepBeat([...this.chances.tickTimes].filter((time) => time > this.clock.now()));
    const { settings, store, clock } = this;
    // A start rings the alarms that are due, which with no crash only the next wait would do.
    if (this.from && !this.from.ringsAlarms) clock.advance = async () => {};
    const stage = await Stage.open({ settings, store, clock });
    Reflect.deleteProperty(clock, "advance");
    for (const [name, seat] of this.newSeats) stage.seats.set(name, seat);
    this.stage = stage;
    this.run = new Run(stage, settings);
    this.isRecovering = false;
    this.returning.clear();
  }

  async end(): Promise<void> {
    await this.engine?.abandon();
  }

  beginStep(index: number): void {
    this.step = index;
    this.stepBegan = this.clock.now();
    this.lines = [];
    this.reshown = [];
    this.pieces = [];
    this.hasStopped = false;
    this.arriving = undefined;
  }

  /** Throws a Refusal if it cannot be taken, or is a check that fails. */
  async take(step: Step): Promise<void> {
    // Errors are compared with the rest of the text, so `@error` has no need to check them.
    if (step.does === "error") return;
    this.taking = step;
    if (step.does === "type" && this.step === this.from?.step) this.retyped.push(step.text);
    const account = step.does === "type" && this.accountJustMade(step.name, step.text);
    if (account) {
      await this.stage?.connect(step.name, account);
      return;
    }
    if (step.does === "restart") {
      const { engine } = this;
      const stop = engine?.stop.bind(engine);
      if (engine && stop) engine.stop = () => stop().finally(() => this.stopped());
    }
    await this.run?.take(step);
    const seat = step.does === "type" && this.stage?.seats.get(accountKey(step.name));
    if (seat) this.typedAt.add(seat);
  }

  rest(): Rest {
    const { world } = this;
    this.tick = new Map();
    return {
      records: this.store.copy(),
      running: runningIn(world),
      lines: [...this.lines],
      reshown: this.reshown,
      work: this.work,
      now: this.clock.now(),
      retyped: this.retyped,
      canonical: (text) => this.canonical(text),
    };
  }

  told(player: ActorId, text: string, cause: Cause, speaker?: string): void {
    if (this.isReconnection(cause)) this.reshown.push({ to: player, text, speaker });
    else this.note({ to: player, text, speaker });
  }

  logged(text: string): void {
    this.note({ to: "the log", text, speaker: undefined });
  }

  /** If the crash cut their login short, nothing else will look at it. */
  skipsVeil(player: ActorId, cause: Cause): boolean {
    return this.isReconnection(cause) && player !== this.arriving;
  }

  private isReconnection({ usage }: Cause): boolean {
    return this.reconnections.has(usage);
  }

  attaching(player: ActorId, cause: Cause): void {
    if (this.returning.delete(player)) this.reconnections.add(cause.usage);
    else this.arriving = player;
  }

  leaving(player: ActorId): void {
    const session = this.engine?.world.logins.get(player)?.session;
    if (session) this.closing.add(session);
  }

  made(id: ActorId, holder: ActorId | null): void {
    const digits = id.match(DIGITS)?.[0];
    if (digits === undefined || this.names.has(digits)) return;
    // Things that are made side by side for different holders keep their names, whichever comes first.
    const stem = `${pathOf(id)} for ${this.canonical(holder ?? "nobody")}`;
    let count = 1;
    while (this.nameCounts.has(nameOf(stem, count))) count++;
    const name = nameOf(stem, count);
    this.nameCounts.set(name, 1);
    this.names.set(digits, name);
    this.things.push([digits, name]);
  }

  draw(task: string, fresh: () => number): number {
    const drawer = this.canonical(task);
    const count = countIn(this.drawn, drawer);
    this.drawers.push(drawer);
    const numbers = this.chances.draws.get(drawer) ?? [];
    if (this.from) return numbers[count] ?? fresh();
    const number = fresh();
    numbers.push(number);
    this.chances.draws.set(drawer, numbers);
    return number;
  }

  drawForId(): number {
    this.idDraws++;
    return this.ids();
  }

  waitsForTick(task: number, due: number, isResumed: boolean): number {
    const givenBack = isResumed && this.isRecovering ? this.from?.givenBack : undefined;
    const tick = givenBack ? onTheBeat(givenBack, task, due) : due;
    this.dueTicks.set(task, tick);
    return tick;
  }

  get isFollowing(): boolean {
    return this.from !== undefined;
  }

  rankOf(name: string): number {
    const piece = this.pieceOf(name);
    const places = this.chances.order.get(piece);
    // A piece that the crash undid is done again where it was done before.
    return places?.[this.pieceCounts.get(piece) ?? 0] ?? places?.at(-1) ?? Number.MAX_SAFE_INTEGER;
  }

  running(name: string | undefined): void {
    this.work++;
    if (name === undefined) return;
    const piece = this.pieceOf(name);
    const { order } = this.chances;
    this.pieces.push(piece);
    countIn(this.pieceCounts, piece);
    if (!this.from && !order.get(piece)?.push(this.work)) order.set(piece, [this.work]);
  }

  readTime(ms: number): number {
    Life.time += ms;
    return Life.time;
  }

  isOnTheBeat(): boolean {
    const { tickTimes } = this.chances;
    if (!this.from) tickTimes.add(this.clock.now());
    return tickTimes.has(this.clock.now());
  }

  loading(load: () => unknown): unknown {
    this.loads++;
    try {
      return load();
    } finally {
      this.loads--;
    }
  }

  usingTicker(ticker: Ticker): void {
    if (!this.ticker) Object.assign(ticker, this.from?.givenBack?.beat);
    this.ticker = ticker;
  }

  async starting(engine: Engine, start: () => Promise<void>): Promise<void> {
    const { world } = engine;
    const { from } = this;
    this.engine = engine;
    this.usingTicker(world.ticker);
    const givenBack = this.isRecovering ? from?.givenBack : undefined;
    if (givenBack) giveBack(world, givenBack);
    const starting = start();
    if (givenBack) finishTick(world, givenBack);
    await starting;
    if (!from || !this.isRecovering) return;
    const stage = { engine, settle: () => this.stage?.settle() ?? Promise.resolve() };
    for (const { name, player } of from.sitters) {
      if (player) this.returning.add(player);
      this.newSeats.set(name, new Seat(stage, player ? world.accounts.of(player) : undefined));
    }
  }

  ticked(ticker: Ticker, objects: readonly ActorId[]): void {
    if (ticker !== this.engine?.world.ticker) return;
    this.tick = new Map(objects.map((id) => [id, undefined]));
  }

  openedTick(id: ActorId, set: readonly string[], waiting: readonly string[]): void {
    if (this.tick.has(id) && !this.tick.get(id))
      this.tick.set(id, set.filter((name) => !waiting.includes(name)).map(labelOf));
  }

  hadFirstTurn(id: ActorId, label: string): void {
    const owed = this.tick.get(id);
    if (owed)
      this.tick.set(
        id,
        owed.filter((other) => other !== label),
      );
  }

  hasRun(id: ActorId, label: string): boolean {
    return this.isRecovering && label.startsWith(labelOf("")) && this.tick.get(id)?.includes(label) === false;
  }

  get world(): World {
    if (!this.engine) throw new Error("the server has not started");
    return this.engine.world;
  }

  /** Someone whose account was made just before the crash does not sign up again, but logs in. */
  private accountJustMade(name: string, typed: string): Account | undefined {
    const { from, step, world } = this;
    const sitter = from?.sitters.find((other) => other.name === accountKey(name));
    if (from?.step !== step || sitter?.player) return undefined;
    return world.accounts.find(/^(?:create|connect) (\S+)/.exec(typed)?.[1] ?? name);
  }

  private stopped(): void {
    this.hasStopped = true;
    this.engine = undefined;
    this.closing.clear();
  }

  private canonical(text: string): string {
    return text.replace(DIGITS, (digits) => this.names.get(digits) ?? digits);
  }

  /** The ticker counts only while something waits for it, so it is made to tick whenever it did with no crash. */
  private keepBeat(times: readonly number[], next = 0): void {
    const time = times[next];
    if (time === undefined) return;
    this.clock.after(time - 1 - this.clock.now(), () => {
      this.engine?.world.ticker.after(1, () => {});
      this.keepBeat(times, next + 1);
    });
  }

  private pieceOf(name: string): string {
    return `${this.step} ${this.clock.now()} ${this.canonical(name)}`;
  }

  private note(line: Line): void {
    this.lines.push({ ...line, isOfLoading: this.loads > 0 });
  }

  private sitters(): Sitter[] {
    return [...(this.stage?.seats ?? [])].flatMap(([name, seat]) => {
      const { id, player } = Reflect.get(seat, "input") as { id: ActorId; player?: ActorId };
      const isPlaying = player && this.engine?.world.logins.get(player)?.session === id;
      // Someone who is leaving the game, or whom the player has let go, does not come back.
      if (!seat.connected || this.closing.has(id) || (!isPlaying && this.played.has(seat))) return [];
      if (isPlaying) this.played.add(seat);
      return [{ name, player: isPlaying ? player : undefined, hasTyped: this.typedAt.has(seat) }];
    });
  }

  private cut(): void {
    const { from, isRecovering, clock } = this;
    const world = this.engine?.world;
    const sitters = from && isRecovering ? from.sitters : this.sitters();
    this.cuts.push({
      ...{ step: this.step, stepBegan: this.stepBegan, now: clock.now(), records: this.store.copyLater() },
      ...{ lines: [...this.lines], reshown: [...this.reshown], made: later(this.things), drawers: later(this.drawers) },
      sitters,
      idDraws: this.idDraws,
      pieces: later(this.pieces),
      retyped: [...this.retyped],
      hasStopped: this.hasStopped,
      arriving: this.arriving,
      ringsAlarms: from?.ringsAlarms ?? [undefined, "wait", "restart"].includes(this.taking?.does),
      losses: world ? lossesIn(world, sitters, this.taking) : [],
      givenBack: world ? setAside(world, this.tick, this.dueTicks) : isRecovering ? from?.givenBack : undefined,
      crashes: from ? from.crashes + 1 : 0,
    });
  }
}

function labelOf(rhythm: string): string {
  return `every_ticks ${rhythm}`;
}

/** It is short, since a holder's name is part of the names of the things that it holds. */
function nameOf(stem: string, count: number): string {
  let sum = 0;
  for (const character of stem) sum = (Math.imul(sum, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return `${sum.toString(36)}.${count}`;
}

/** What is under way, and so is in memory, by what it belongs to. */
function runningIn(world: World): Map<string, unknown> {
  const running = new Map<string, unknown>();
  for (const { id, recipient } of world.router.awake()) {
    if (!(recipient instanceof WorldObject)) continue;
    const tasks = recipient.lifeCycle.scripts().flatMap((script) => script.tasks());
    const waits = tasks.map(({ spec, waitingFor, awaited, finalizers }) => {
      const due = awaited?.on === "clock" || awaited?.on === "ticker" ? ` until ${awaited.due}` : "";
      return `${spec.label} waits for ${waitingFor}${due}, with ${finalizers.length} finally`;
    });
    if (waits.length > 0) running.set(`tasks of ${id}`, waits.sort());
    if (recipient instanceof Player && recipient.conversation.asking)
      running.set(`question for ${id}`, recipient.conversation.prompt?.text);
  }
  const { items } = world.router.work as unknown as { items: Map<number, { record: StoredWork }> };
  const letters = [...items.values()].map(({ record: { letter } }) =>
    "to" in letter ? `${letter.envelope.message.type} to ${letter.to}` : `a reply to ${letter.caller.from}`,
  );
  for (const letter of letters) running.set(`unfinished ${letter}`, letters.filter((other) => other === letter).length);
  for (const id of world.logins.players()) running.set(`login of ${id}`, { isInRoom: world.places.online.has(id) });
  for (const [id, byKey] of world.attributes)
    if (byKey.size > 0) running.set(`attributes of ${id}`, Object.fromEntries(byKey));
  return running;
}
