// The changes that one commit will hold, and what waits for that commit.

import { COPIED, type Collection, type Write } from "../protocol/store.ts";
import { encodeRecord } from "./records.ts";

export class Batch {
  /** By collection and key. Null deletes the record. */
  readonly changes = new Map<Collection, Map<string, object | null>>();
  /** Steps that wait for the cluster's lock, and whose changes join this batch. */
  readonly steps: (() => void)[] = [];
  /** These act as it is cut, after every step. */
  readonly closing: (() => void)[] = [];
  /** These act once it has been committed. */
  readonly waiting: (() => void)[] = [];
  /** It is to be cut though nothing has been put yet. */
  isWanted = false;
  /** For each step that may do without the whole lock, whether it can. */
  private localities: (() => boolean)[] = [];
  /** The changes that other nodes are to hear of, besides those to `COPIED` collections. */
  private readonly published = new Map<Collection, Set<string>>();
  private reachesOthers = false;

  get isPending(): boolean {
    return this.isWanted || this.changes.size + this.steps.length > 0;
  }

  /** Whether no other node may commit while this is committed. */
  get isExclusive(): boolean {
    return this.reachesOthers || !this.localities.every((isLocal) => isLocal());
  }

  note(collection: Collection, key: string, record: object | null): void {
    if (this.changes.get(collection)?.set(key, record)) return;
    this.changes.set(collection, new Map([[key, record]]));
    this.reachesOthers ||= COPIED.has(collection);
  }

  publish(collection: Collection, key: string): void {
    if (!this.published.get(collection)?.add(key)) this.published.set(collection, new Set([key]));
    this.reachesOthers = true;
  }

  takeWholeLock(): void {
    this.reachesOthers = true;
  }

  /** Takes the whole lock only if this is false when the batch is cut. */
  takeWholeLockUnless(isLocal: () => boolean): void {
    this.localities.push(isLocal);
  }

  /** Runs the steps and the closing actions, and encodes every change. */
  cut(): Write[] {
    // A step may itself change what `isLocal` says, so that is settled before any runs.
    this.reachesOthers = this.isExclusive;
    this.localities = [];
    for (const step of this.steps) step();
    for (const action of this.closing) action();
    const writes: Write[] = [];
    for (const [collection, records] of this.changes) {
      const published = this.published.get(collection);
      records.forEach((record, key) => {
        const write = { collection, key, value: record && encodeRecord(record) };
        writes.push(published?.has(key) ? { ...write, isPublished: true } : write);
      });
    }
    return writes;
  }
}
