// The letters that must outlast a crash, from their sending until they have been dealt with. Each commit holds those
// that are then unfinished, with the steps taken so far. One that is finished before the next commit is never written.

import { randomInt } from "node:crypto";
import type { ActorId } from "../protocol/ids.ts";
import type { Cause } from "../protocol/messages.ts";
import { type Rename, renamed } from "../protocol/renaming.ts";
import type { CallOptions, Calls, OpenCall } from "./calls.ts";
import type { Clock } from "./clock.ts";
import type { Journal } from "./journal.ts";
import { addresseeOf, causeOf, idOf, type Letter } from "./letter.ts";
import { type Step, type StepOwner, Steps, UNSAVED } from "./steps.ts";

/** A record of the collection `work`, under the letter's id. Only the node that has the letter changes it. */
export interface StoredWork {
  readonly letter: Letter;
  readonly steps: Step[];
  /** The node that wrote it. */
  readonly node: string;
  readonly at: number;
  /** The latest move of scripts that its ids take account of. */
  readonly move: number;
  /** How often it has been recovered with a task yet to start. */
  tries?: number;
}

/** Work that has been left for another process, with its id. */
export type LeftWork = readonly [id: number, record: StoredWork];

export interface WorkOptions {
  readonly journal: Journal;
  readonly clock: Clock;
  readonly calls: Calls;
  readonly node: string;
  readonly flush: (nodes: readonly string[]) => Promise<void>;
  /** The moves of scripts, which rename the ids in stored letters. */
  readonly moves: () => { readonly latest: number; since(move: number): Rename };
}

/** How long a letter that was read from the store may still arrive from a node that had stalled. */
const LATE_MS = 60_000;

class Item implements StepOwner {
  readonly id: number;
  readonly record: StoredWork;
  actor: ActorId;
  steps: Steps | undefined;
  isStored = false;
  /** Its place among the unsaved, or -1. */
  unsavedAt = -1;
  isLeft = false;
  private readonly work: PendingWork;

  constructor(work: PendingWork, id: number, record: StoredWork) {
    this.work = work;
    this.id = id;
    this.record = record;
    this.actor = addresseeOf(record.letter);
  }

  changed(): void {
    this.work.saveLater(this);
  }

  reopen(call: OpenCall, options: CallOptions): Promise<unknown> {
    return this.work.calls.await(call, causeOf(this.record.letter), options);
  }

  giveUp({ call }: OpenCall): void {
    this.work.calls.settle({ call, status: "done", value: undefined });
  }
}

export class PendingWork {
  readonly calls: Calls;
  private readonly options: WorkOptions;
  private readonly items = new Map<number, Item>();
  /** The stored items that have been opened, by actor. The rest are few, since each commit stores them. */
  private readonly begun = new Map<ActorId, Set<Item>>();
  private unsaved: Item[] = [];
  private savesAtCut = false;
  /** For each reading of the store that is under way, the letters that have passed through since it began. */
  private readonly readings = new Set<Set<number>>();
  private readonly recovered = new Set<number>();
  /** Each process counts from its own place among 2^52. */
  private last = randomInt(2 ** 32) * 2 ** 20;

  constructor(options: WorkOptions) {
    this.options = options;
    this.calls = options.calls;
  }

  /** Whether a commit now would have to write any. */
  get hasUnsaved(): boolean {
    return this.unsaved.length > 0;
  }

  newId(): number {
    return ++this.last;
  }

  /** Takes charge of a new letter. */
  add(id: number, letter: Letter, steps?: Step[]): void {
    const item = this.keep(id, this.recordOf(letter, steps));
    this.saveLater(item);
    if (steps) this.stepsOf(item).listen();
  }

  /** Takes charge of a letter that another node has saved. Gives false for one that was recovered before it came. */
  receive(letter: Letter): boolean {
    const id = idOf(letter);
    if (id === undefined || this.recovered.delete(id)) return id === undefined;
    if (!this.items.has(id)) this.keep(id, this.recordOf(letter)).isStored = true;
    return true;
  }

  /** The script of its actor may have been moved while a letter was on its way. */
  readdress({ id }: { readonly id?: number | undefined }, to: ActorId): void {
    const item = this.itemOf(id);
    if (item && !item.steps) item.actor = to;
  }

  stepsOf({ id }: { readonly id?: number | undefined }): Steps {
    const item = this.itemOf(id);
    if (!item) return UNSAVED;
    item.steps ??= new Steps(item, item.record.steps);
    if (item.isStored) this.file(item);
    return item.steps;
  }

  /** Call it in the step that ends the letter's handling. Gives false if the letter has been left to another process. */
  finish(id: number | undefined): boolean {
    const item = this.itemOf(id);
    if (!item) return id === undefined;
    this.forget(item);
    if (item.isStored) this.options.journal.delete("work", String(id));
    return true;
  }

  /** Saves the letter for whichever process is to have it next. */
  leave(id: number | undefined): void {
    const item = this.itemOf(id);
    if (!item) return;
    if (item.unsavedAt >= 0) this.write(item);
    item.isLeft = true;
    this.forget(item);
  }

  /** Saves again what this actor has begun with that origin. */
  noteUsage(actor: ActorId, usage: Cause["usage"]): void {
    for (const item of this.begun.get(actor) ?? [])
      if (causeOf(item.record.letter).usage === usage) this.saveLater(item);
  }

  /** Leaves the work that this actor is in the middle of. */
  leaveBegun(actor: ActorId): LeftWork[] {
    const candidates = new Set([...(this.begun.get(actor) ?? []), ...this.unsaved]);
    const items = [...candidates].filter((item) => item.steps && item.actor === actor);
    for (const item of items) this.leave(item.id);
    return items.map(({ id, record }) => [id, record]);
  }

  /** Takes charge of what another node has left for these actors, and gives the letters, oldest first. */
  takeOver(left: readonly LeftWork[], isWanted: (addressee: ActorId) => boolean): Letter[] {
    return this.inOrder(left)
      .filter(([id, { letter }]) => !this.items.has(id) && isWanted(addresseeOf(letter)))
      .map(([id, record]) => this.restore(id, record));
  }

  /**
   * The same for the stored letters to these actors that are not known here. A letter that a running node wrote may be
   * on its way, so such nodes are first flushed.
   */
  async recover(isWanted: (addressee: ActorId) => boolean): Promise<Letter[]> {
    const { journal, clock, flush } = this.options;
    const known = new Set(this.items.keys());
    this.readings.add(known);
    try {
      const stored = this.inOrder(
        (await journal.scan<StoredWork>("work")).map(([key, record]) => [Number(key), record]),
      );
      const missing = (): LeftWork[] =>
        stored.filter(([id, { letter }]) => !known.has(id) && isWanted(addresseeOf(letter)));
      await flush([...new Set(missing().map(([, { node }]) => node))]);
      const found = missing();
      for (const [id] of found) this.recovered.add(id);
      if (found.length > 0) clock.after(LATE_MS, () => found.map(([id]) => this.recovered.delete(id)));
      return found.map(([id, record]) => this.restore(id, record));
    } finally {
      this.readings.delete(known);
    }
  }

  /** Undefined for a letter whose handler only waits for what is already under way. */
  triesOf(id: number | undefined): number | undefined {
    const record = this.itemOf(id)?.record;
    return record && !record.steps.some(isOpen) ? (record.tries ?? 0) : undefined;
  }

  countTry(id: number | undefined): void {
    const item = this.itemOf(id);
    if (!item) return;
    item.record.tries = (item.record.tries ?? 0) + 1;
    this.saveLater(item);
  }

  saveLater(item: Item): void {
    if (item.unsavedAt >= 0 || item.isLeft) return;
    item.unsavedAt = this.unsaved.push(item) - 1;
    // Output that follows from the step must wait at the gate, or a crash would show it twice.
    if (item.isStored) this.options.journal.commitSoon();
    if (this.savesAtCut) return;
    this.savesAtCut = true;
    this.options.journal.atCut(this.saveAll);
  }

  private readonly saveAll = (): void => {
    for (const item of this.unsaved) {
      item.unsavedAt = -1;
      this.write(item);
    }
    this.unsaved = [];
    this.savesAtCut = false;
  };

  /** Oldest first, and with the ids that their actors have now. */
  private inOrder(work: readonly LeftWork[]): LeftWork[] {
    const moves = this.options.moves();
    return work
      .map(
        ([id, record]): LeftWork => [
          id,
          record.move === moves.latest ? record : renamed(record, moves.since(record.move)),
        ],
      )
      .sort(([a, first], [b, second]) => first.at - second.at || a - b);
  }

  private restore(id: number, { letter, steps, at, tries }: StoredWork): Letter {
    // Nobody is waiting at a keyboard for it any more.
    const cause = causeOf(letter);
    Object.assign(cause, { fresh: false, usage: { ...cause.usage, ms: 0, deepTasks: 0 } });
    const item = this.keep(id, { ...this.recordOf(letter, steps), at, tries });
    item.isStored = true;
    if (steps.length > 0) this.stepsOf(item).listen();
    return letter;
  }

  private itemOf(id: number | undefined): Item | undefined {
    return id === undefined ? undefined : this.items.get(id);
  }

  private recordOf(letter: Letter, steps: Step[] = []): StoredWork {
    const { node, clock, moves } = this.options;
    return { letter, steps, node, at: clock.now(), move: moves().latest };
  }

  private keep(id: number, record: StoredWork): Item {
    const item = new Item(this, id, record);
    this.items.set(id, item);
    for (const known of this.readings) known.add(id);
    return item;
  }

  private write(item: Item): void {
    item.isStored = true;
    this.options.journal.put("work", String(item.id), item.record);
    if (item.steps) this.file(item);
  }

  private file(item: Item): void {
    this.begun.set(item.actor, (this.begun.get(item.actor) ?? new Set<Item>()).add(item));
  }

  /** Steps may still settle after their work has finished, and must not save it again. */
  private forget(item: Item): void {
    this.items.delete(item.id);
    const others = item.isStored ? this.begun.get(item.actor) : undefined;
    if (others?.delete(item) && others.size === 0) this.begun.delete(item.actor);
    const last = item.unsavedAt >= 0 ? this.unsaved.pop() : undefined;
    if (last && last !== item) {
      last.unsavedAt = item.unsavedAt;
      this.unsaved[item.unsavedAt] = last;
    }
    item.unsavedAt = Number.MAX_SAFE_INTEGER;
  }
}

function isOpen({ task, call, inner }: Step): boolean {
  return task !== undefined || call !== undefined || (inner?.some(isOpen) ?? false);
}
