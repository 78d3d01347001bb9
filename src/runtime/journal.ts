// Gathers finished changes into batch commits, and holds output back until what it tells of is saved.

import {
  type ClusterCollection,
  type Collection,
  compareKeys,
  type OpenBatch,
  type Page,
  type Sequencer,
  type Store,
  type Write,
} from "../protocol/store.ts";
import { Batch } from "./batch.ts";
import type { Cancel, Clock } from "./clock.ts";
import { decodeRecord, encodeRecord } from "./records.ts";

export interface JournalOptions {
  readonly store: Store;
  /** Given if other nodes write to the store too. */
  readonly sequencer?: Sequencer;
  readonly clock: Clock;
  /** Whether work is half done that would have to be written, and is likely to finish if a cut waits a moment. */
  readonly isHalfway?: () => boolean;
  /** Hears that a commit is being tried, and gives what hears whether it worked. */
  readonly onAttempt?: () => (worked: boolean) => void;
  /** The store has stopped taking commits, which are tried again until it does. */
  readonly onFailure: (error: unknown) => void;
  readonly onRecovery: () => void;
}

/** A record as another node committed it. */
export interface News<T> {
  readonly key: string;
  /** Undefined if it was deleted. */
  readonly record: T | undefined;
  /** Whether this node has a change to it that is yet to be committed, and that will overwrite it. */
  readonly contested: boolean;
}

const RETRY_MS = 1000;
const HOLD_MS = 20;
/** In real time. */
const LINGER_MS = 2;

export class Journal {
  private readonly options: JournalOptions;
  private next = new Batch();
  private committing: { readonly batch: Batch; readonly writes: readonly Write[] } | undefined;
  private readonly followers: [Collection, (news: News<never>[]) => void][] = [];
  private cutSoon = false;
  /** Set once a cut has begun to wait for work that is half done. */
  private lingersUntil: number | undefined;
  /** From the start of a commit, which in a cluster is some time before its batch is cut. */
  private busy = false;
  /** How long each may keep a cut waiting. */
  private readonly holds = new Map<symbol, number>();
  private cancelHold: Cancel | undefined;
  private cancelRetry: Cancel | undefined;
  private locked = false;
  private reads = 0;
  private failed = false;
  private stopped = false;

  constructor(options: JournalOptions) {
    this.options = options;
  }

  get idle(): boolean {
    return !this.next.isPending && !this.busy && this.reads === 0;
  }

  /** Whether other nodes may write to the store too. */
  get isShared(): boolean {
    return this.options.sequencer !== undefined;
  }

  get isReading(): boolean {
    return this.reads > 0;
  }

  /** Whether the next cut may come at any moment, so that it is too late for a `hold`. */
  get isClosing(): boolean {
    return this.cancelHold !== undefined || (this.busy && !this.committing);
  }

  get failing(): boolean {
    return this.failed;
  }

  /**
   * Changes made with no return to the event loop between them are committed together. The record is encoded
   * when the batch is cut, so it may be put once and changed further in the same step.
   */
  put(collection: Collection, key: string, record: object): void {
    this.note(collection, key, record);
  }

  delete(collection: Collection, key: string): void {
    this.note(collection, key, null);
  }

  /** Tells the other nodes, if there are any. Undefined deletes the record. */
  share(collection: ClusterCollection, key: string, record: object | undefined): void {
    if (this.options.sequencer) this.note(collection, key, record ?? null);
  }

  /** Has the other nodes hear of a change that has just been made to a zone's record. */
  publish(collection: Collection, key: string): void {
    this.next.publish(collection, key);
  }

  async shared<T>(collection: ClusterCollection, prefix = ""): Promise<[key: string, record: T][]> {
    return this.options.sequencer ? this.scan<T>(collection, prefix) : [];
  }

  /**
   * Runs a step that decides on what it reads of shared data, with no other node's change between its reading and its
   * commit. On one node that is at once. While `isLocal` says that it concerns only this node's zones, other nodes may
   * commit theirs meanwhile.
   */
  exclusive<T>(step: () => T, isLocal?: () => boolean): Promise<T> {
    return new Promise((resolve, reject) => {
      const run = (): void => {
        try {
          resolve(step());
        } catch (error) {
          reject(error);
        }
      };
      if (!this.options.sequencer) return run();
      if (!isLocal || (this.locked && !isLocal())) this.next.takeWholeLock();
      if (this.locked) return run();
      if (isLocal) this.next.takeWholeLockUnless(isLocal);
      this.next.steps.push(run);
      this.hurry();
    });
  }

  /** Acts as the next batch is cut, after every step. What it puts joins that batch. */
  atCut(action: () => void): void {
    this.next.closing.push(action);
  }

  /** Makes a commit follow even if nothing else is put, for the sake of what `atCut` actions will put. */
  commitSoon(): void {
    this.next.isWanted = true;
    this.scheduleCut();
  }

  /** Acts once the steps that now wait for the cluster's lock have run. With none waiting it acts at once. */
  afterSteps<T>(action: () => Promise<T>): Promise<T> {
    if (this.next.steps.length === 0) return action();
    return new Promise<void>((resolve) => this.atCut(resolve)).then(action);
  }

  /** Followers hear of each commit in the order in which they began to follow. */
  follow<T>(collection: Collection, follower: (news: News<T>[]) => void): void {
    this.followers.push([collection, follower]);
  }

  /** Takes in another node's commit. */
  apply(writes: readonly Write[]): void {
    for (const [collection, follower] of this.followers) {
      const news = writes
        .filter((write) => write.collection === collection)
        .map(({ key, value }) => ({
          key,
          record: value ? decodeRecord<never>(collection, key, value) : undefined,
          contested: this.next.changes.get(collection)?.has(key) ?? false,
        }));
      if (news.length > 0) follower(news);
    }
  }

  /** A copy of the record as last put, committed or not. */
  async get<T>(collection: Collection, key: string): Promise<T | undefined> {
    const record = this.next.changes.get(collection)?.get(key);
    let bytes = record === undefined ? this.beingCommitted(collection, key) : record && encodeRecord(record);
    if (bytes === undefined) bytes = await this.reading(this.options.store.get(collection, key));
    return bytes ? decodeRecord<T>(collection, key, bytes) : undefined;
  }

  /** The very record that was last put, if that has yet to be committed. Null if it has been deleted. */
  uncommitted<T>(collection: Collection, key: string): T | null | undefined {
    const record = this.next.changes.get(collection)?.get(key);
    return (record === undefined ? this.committing?.batch.changes.get(collection)?.get(key) : record) as T | null;
  }

  /** The same for each record under a prefix. */
  unsaved<T = object>(collection: Collection, prefix = "", after?: string): Map<string, T | null> {
    const unsaved = new Map<string, T | null>();
    for (const batch of [this.committing?.batch, this.next]) {
      batch?.changes.get(collection)?.forEach((record, key) => {
        if (key.startsWith(prefix) && (!after || compareKeys(key, after) > 0)) unsaved.set(key, record as T | null);
      });
    }
    return unsaved;
  }

  /** The records under a prefix, in key order, once all earlier changes have been committed. */
  async scan<T>(collection: Collection, prefix = "", page?: Page): Promise<[key: string, record: T][]> {
    await this.saved();
    return this.scanCommitted(collection, prefix, page);
  }

  /** Like `scan`, for a reader who knows that none of these records has a change waiting. */
  async scanCommitted<T>(collection: Collection, prefix: string, page?: Page): Promise<[key: string, record: T][]> {
    const rows = await this.scanEncoded(collection, prefix, page);
    return rows.map(([key, bytes]) => [key, decodeRecord<T>(collection, key, bytes)]);
  }

  /** Like `scanCommitted`, for a reader who chooses when to pay for decoding. */
  scanEncoded(collection: Collection, prefix: string, page?: Page): Promise<[key: string, bytes: Uint8Array][]> {
    return this.reading(this.options.store.scan(collection, prefix, page));
  }

  /** The records under a prefix as last put, committed or not, in key order. It waits for no commit. */
  async scanLatest<T>(collection: Collection, prefix: string): Promise<[key: string, record: T][]> {
    const unsaved = this.unsaved(collection, prefix);
    const rows = (await this.scanCommitted<T>(collection, prefix)).filter(([key]) => !unsaved.has(key));
    for (const [key, record] of unsaved)
      if (record) rows.push([key, decodeRecord(collection, key, encodeRecord(record))]);
    return unsaved.size > 0 ? rows.sort(([a], [b]) => compareKeys(a, b)) : rows;
  }

  /** A page of the keys under a prefix, committed or not. Unlike `scan` it waits for no commit. */
  async keys(collection: Collection, prefix: string, { after, limit }: Page & { limit: number }): Promise<string[]> {
    const unsaved = this.unsaved(collection, prefix, after);
    const kept = [...unsaved.keys()].filter((key) => unsaved.get(key));
    const page = { after, limit: limit + unsaved.size - kept.length };
    const rows = await this.reading(this.options.store.scan(collection, prefix, page));
    const keys = rows.map(([key]) => key).filter((key) => !unsaved.has(key));
    return (kept.length > 0 ? [...keys, ...kept].sort(compareKeys) : keys).slice(0, limit);
  }

  /** The output gate: acts, in order, once every change so far is saved. With none pending it acts at once. */
  afterSaved(action: () => void): void {
    const batch = this.next.isPending ? this.next : this.committing?.batch;
    if (batch) batch.waiting.push(action);
    else action();
  }

  saved(): Promise<void> {
    return new Promise((resolve) => this.afterSaved(resolve));
  }

  /** Keeps the batch open until the result is called, or for so long, so that a turn can end first. */
  hold(ms = HOLD_MS): () => void {
    const hold = Symbol();
    this.holds.set(hold, ms);
    return () => {
      if (this.holds.delete(hold) && this.holds.size === 0) this.scheduleCut();
    };
  }

  /** Does not wait for work that is half done, since that may itself be waiting for this batch. */
  hurry(): void {
    if (this.next.isPending) this.lingersUntil = 0;
    this.scheduleCut();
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

  private beingCommitted(collection: Collection, key: string): Uint8Array | null | undefined {
    if (!this.committing?.batch.changes.get(collection)?.has(key)) return undefined;
    return this.committing.writes.find((write) => write.key === key && write.collection === collection)?.value;
  }

  private note(collection: Collection, key: string, record: object | null): void {
    this.next.note(collection, key, record);
    this.scheduleCut();
  }

  private scheduleCut(): void {
    if (this.cutSoon || this.busy || !this.next.isPending) return;
    this.cutSoon = true;
    setImmediate(() => {
      this.cutSoon = false;
      if (this.lingers()) this.scheduleCut();
      else if (this.holds.size === 0) this.begin();
      else if (!this.cancelHold) this.awaitHolds(HOLD_MS);
    });
  }

  private awaitHolds(waitedMs: number): void {
    this.cancelHold = this.options.clock.after(HOLD_MS, () => {
      if ([...this.holds.values()].some((ms) => ms > waitedMs)) this.awaitHolds(waitedMs + HOLD_MS);
      else this.begin();
    });
  }

  private lingers(): boolean {
    if (!this.options.isHalfway?.()) return false;
    this.lingersUntil ??= performance.now() + LINGER_MS;
    return performance.now() < this.lingersUntil;
  }

  private begin(): void {
    this.cancelHold?.();
    this.cancelHold = undefined;
    // Holds that remain have run out of time, and must not delay later batches too.
    this.holds.clear();
    if (this.busy || !this.next.isPending || this.stopped) return;
    this.busy = true;
    void this.commit();
  }

  private readonly cut = (): readonly Write[] => {
    if (!this.committing) {
      const batch = this.next;
      this.locked = true;
      const writes = batch.cut();
      this.locked = false;
      this.next = new Batch();
      this.lingersUntil = undefined;
      this.committing = { batch, writes };
    }
    return this.committing.writes;
  };

  private readonly open: OpenBatch = {
    isExclusive: () => (this.committing?.batch ?? this.next).isExclusive,
    cut: this.cut,
    markCommitted: () => this.committing?.batch.changes.clear(),
  };

  private async commit(): Promise<void> {
    const { store, sequencer, clock, onFailure, onRecovery } = this.options;
    const onOutcome = this.options.onAttempt?.();
    try {
      await (sequencer ? sequencer.commit(this.open) : store.commit(this.cut()));
      onOutcome?.(true);
    } catch (error) {
      onOutcome?.(false);
      if (this.stopped) return;
      this.cancelRetry = clock.after(RETRY_MS, () => void this.commit());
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
    for (const action of this.committing?.batch.waiting ?? []) runIsolated(action);
    this.committing = undefined;
    this.busy = false;
    this.scheduleCut();
  }
}

/** Applies other nodes' changes to a map of records, where the last writer wins. */
export function copyInto<T>(records: Map<string, T>, news: readonly News<T>[]): void {
  for (const { key, record, contested } of news) {
    if (contested) continue;
    if (record === undefined) records.delete(key);
    else records.set(key, record);
  }
}

/** An action that throws is still an uncaught error, but does not shut the gate on all that follow. */
function runIsolated(action: () => void): void {
  try {
    action();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
