// Gathers finished changes into batch commits, and holds output back until what it tells of is saved.

import { Packr } from "msgpackr";
import type { Collection, Store, Write } from "../protocol/store.ts";
import type { Cancel, Clock } from "./clock.ts";

export interface JournalOptions {
  readonly store: Store;
  readonly clock: Clock;
  /** The store has stopped taking commits, which are tried again until it does. */
  readonly onFailure: (error: unknown) => void;
  readonly onRecovery: () => void;
}

interface Change {
  readonly collection: Collection;
  readonly key: string;
  /** Undefined deletes the record. */
  readonly record: object | undefined;
}

interface Batch {
  readonly changes: Map<string, Change>;
  readonly waiting: (() => void)[];
}

const RETRY_MS = 1000;
const LONGEST_HOLD_MS = 250;

// Plain maps and no shared structures, so that each record decodes on its own.
const codec = new Packr({ useRecords: false, mapsAsObjects: true, copyBuffers: true, variableMapSize: true });

export class Journal {
  private readonly options: JournalOptions;
  private next: Batch = newBatch();
  private committing: { readonly batch: Batch; readonly writes: Map<string, Write> } | undefined;
  private cutSoon = false;
  private readonly holds = new Set<symbol>();
  private cancelHold: Cancel | undefined;
  private cancelRetry: Cancel | undefined;
  private reads = 0;
  private failed = false;
  private stopped = false;

  constructor(options: JournalOptions) {
    this.options = options;
  }

  get idle(): boolean {
    return this.next.changes.size === 0 && !this.committing && this.reads === 0;
  }

  get failing(): boolean {
    return this.failed;
  }

  /**
   * Changes made with no return to the event loop between them are committed together. The record is encoded
   * when the batch is cut, so it may be put once and changed further in the same step.
   */
  put(collection: Collection, key: string, record: object): void {
    this.note({ collection, key, record });
  }

  delete(collection: Collection, key: string): void {
    this.note({ collection, key, record: undefined });
  }

  /** A copy of the record as last put, committed or not. */
  async get<T>(collection: Collection, key: string): Promise<T | undefined> {
    const slot = `${collection}:${key}`;
    const change = this.next.changes.get(slot);
    const write = change ? encode(change) : this.committing?.writes.get(slot);
    const bytes = write ? write.value : await this.reading(this.options.store.get(collection, key));
    return bytes ? (codec.unpack(bytes) as T) : undefined;
  }

  /** The records under a prefix, in key order, once all earlier changes have been committed. */
  async scan<T>(collection: Collection, prefix = ""): Promise<[key: string, record: T][]> {
    await this.saved();
    const rows = await this.reading(this.options.store.scan(collection, prefix));
    return rows.map(([key, bytes]) => [key, codec.unpack(bytes) as T]);
  }

  /** The output gate: acts, in order, once every change so far is saved. With none pending it acts at once. */
  afterSaved(action: () => void): void {
    const batch = this.next.changes.size > 0 ? this.next : this.committing?.batch;
    if (batch) batch.waiting.push(action);
    else action();
  }

  saved(): Promise<void> {
    return new Promise((resolve) => this.afterSaved(resolve));
  }

  /** Keeps the batch open until the result is called, or for a quarter of a second, so that several turns share it. */
  hold(): () => void {
    const hold = Symbol();
    this.holds.add(hold);
    return () => {
      if (this.holds.delete(hold) && this.holds.size === 0) this.scheduleCut();
    };
  }

  /** Gives up on a store that keeps failing. */
  stop(): void {
    this.stopped = true;
    this.cancelRetry?.();
    this.cancelHold?.();
  }

  private async reading<T>(read: Promise<T>): Promise<T> {
    this.reads++;
    try {
      return await read;
    } finally {
      this.reads--;
    }
  }

  private note(change: Change): void {
    this.next.changes.set(`${change.collection}:${change.key}`, change);
    this.scheduleCut();
  }

  private scheduleCut(): void {
    if (this.cutSoon || this.committing || this.next.changes.size === 0) return;
    this.cutSoon = true;
    setImmediate(() => {
      this.cutSoon = false;
      if (this.holds.size === 0) this.cut();
      else this.cancelHold ??= this.options.clock.after(LONGEST_HOLD_MS, () => this.cut());
    });
  }

  private cut(): void {
    this.cancelHold?.();
    this.cancelHold = undefined;
    // Any that remain have run out of time, and must not delay later batches too.
    this.holds.clear();
    const batch = this.next;
    if (this.committing || batch.changes.size === 0) return;
    const writes = new Map<string, Write>();
    for (const [slot, change] of batch.changes) writes.set(slot, encode(change));
    this.next = newBatch();
    this.committing = { batch, writes };
    void this.commit(batch, [...writes.values()]);
  }

  private async commit(batch: Batch, writes: readonly Write[]): Promise<void> {
    const { store, clock, onFailure, onRecovery } = this.options;
    try {
      await store.commit(writes);
    } catch (error) {
      if (!this.stopped) this.cancelRetry = clock.after(RETRY_MS, () => void this.commit(batch, writes));
      if (this.failed) return;
      this.failed = true;
      onFailure(error);
      return;
    }
    if (this.failed) {
      this.failed = false;
      onRecovery();
    }
    // What these actions send in turn joins the end of the line.
    for (const action of batch.waiting) runApart(action);
    this.committing = undefined;
    this.scheduleCut();
  }
}

/** An action that throws is still an uncaught error, but does not shut the gate on all that follow. */
function runApart(action: () => void): void {
  try {
    action();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

function newBatch(): Batch {
  return { changes: new Map(), waiting: [] };
}

function encode({ collection, key, record }: Change): Write {
  // `pack` gives a view of a buffer that it reuses.
  return { collection, key, value: record ? new Uint8Array(codec.pack(record)) : null };
}
