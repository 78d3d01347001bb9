// Commits a node's batches, and applies other nodes' changes to shared data in their order.

import { setTimeout as delay } from "node:timers/promises";
import type pg from "pg";
import type { OpenBatch, Sequencer, Write } from "../protocol/store.ts";
import {
  entriesAfter,
  entryIn,
  type LogEntry,
  type LogRow,
  type Queryable,
  queriesToWrite,
  writesIn,
} from "../store/postgres-records.ts";
import { withClient } from "../store/postgres-store.ts";
import { SHARE_LOCK, TAKE_LOCK } from "../store/postgres-transaction.ts";
import type { Lease } from "./lease.ts";

export interface CommitLogOptions {
  readonly pool: pg.Pool;
  readonly node: string;
  readonly lease: Lease;
  readonly apply: (writes: readonly Write[]) => void;
  readonly onCommitted: (entry: LogEntry) => void;
  readonly onAdvanced: () => void;
  /** The lock is held, and a batch is about to be cut. */
  readonly onLocked: () => void;
  /** What is in this node's memory can never be committed. */
  readonly onLost: (reason: string) => void;
}

/** An entry that is known of but missing is usually on its way. */
const FETCH_AFTER_MS = 10;
const FETCH_AGAIN_MS = 250;
/** After an outage a node with a commit in doubt has this long to go first, which is longer than it waits to retry. */
const GIVE_WAY_MS = 1500;

export class CommitLog implements Sequencer {
  /** The last entry that this node's memory reflects. */
  applied = 0;
  private readonly options: CommitLogOptions;
  private readonly early = new Map<number, LogEntry>();
  private readonly readings: ((db: Queryable) => Promise<void>)[] = [];
  private wanted = 0;
  private fetching = false;
  private following = false;
  /** From the cutting of a batch until it is known to be committed. Nothing can be applied meanwhile. */
  private inDoubt = false;
  /** The entry of the batch in doubt, if it has one and has got as far as that. */
  private entry: LogEntry | undefined;
  private commits = 0;
  private connectionFailed = false;

  constructor(options: CommitLogOptions) {
    this.options = options;
    options.pool.on("error", () => {
      this.connectionFailed = true;
    });
  }

  get behind(): boolean {
    return this.applied < this.wanted;
  }

  start(applied: number): void {
    this.applied = applied;
    this.following = true;
    this.advance();
  }

  stop(): void {
    this.following = false;
  }

  offer(entry: LogEntry): void {
    if (entry.seq > this.applied) this.early.set(entry.seq, entry);
    this.need(entry.seq);
  }

  /** Applies the commits up to `seq`, reading them from the database if they do not arrive. */
  need(seq: number): void {
    this.wanted = Math.max(this.wanted, seq);
    this.advance();
  }

  /**
   * Reads as the next commit begins, so that no other node's change falls between what is read and what is heard of.
   * The job is run again if the connection fails.
   */
  readUnderLock(job: (db: Queryable) => Promise<void>): Promise<void> {
    return new Promise((resolve) => this.readings.push((db) => job(db).then(resolve)));
  }

  async commit(batch: OpenBatch): Promise<void> {
    const { pool, onCommitted, onLost } = this.options;
    let loss: string | undefined;
    try {
      loss = await withClient(pool, (client) => this.transact(client, batch));
    } catch (error) {
      this.connectionFailed = true;
      throw error;
    }
    if (loss) {
      onLost(loss);
      throw new Error(loss);
    }
    batch.markCommitted();
    const { entry } = this;
    if (this.inDoubt) this.commits++;
    this.inDoubt = false;
    this.entry = undefined;
    if (entry) {
      this.applied = entry.seq;
      onCommitted(entry);
    }
    this.advance();
  }

  /** Gives why the batch can never be written, if so. */
  private async transact(client: pg.PoolClient, batch: OpenBatch): Promise<string | undefined> {
    const { node, lease } = this.options;
    const giveUp = (loss?: string): Promise<string | undefined> => client.query("ROLLBACK").then(() => loss);
    if (this.connectionFailed && !this.inDoubt) await delay(GIVE_WAY_MS);
    const tidying = this.connectionFailed ? `${lease.endOrphans}; ` : "";
    this.connectionFailed = false;
    // The whole lock also waits out an earlier try, which the database may still be running.
    const isExclusive = this.inDoubt || batch.isExclusive();
    const { commits, missed } = await this.open(client, tidying + (isExclusive ? TAKE_LOCK : SHARE_LOCK));
    if (commits === undefined || !this.following) return giveUp("its lease was revoked");
    if (commits > this.commits) return giveUp();
    if (this.inDoubt && missed.length > 0) return giveUp("another node committed while it could not");
    for (const entry of missed) this.offer(entry);
    for (; !this.inDoubt && this.readings.length > 0; this.readings.shift()) await this.readings[0]?.(client);
    if (batch.isExclusive() && !isExclusive) return giveUp().then(() => this.transact(client, batch));
    this.options.onLocked();
    const writes = batch.cut();
    if (!this.following) return giveUp("it has been given up");
    if (writes.length === 0) return giveUp();
    this.inDoubt = true;
    // A step has reached further than it said. No other node can have had the whole lock while this one shared it.
    if (batch.isExclusive() && !isExclusive) await client.query(TAKE_LOCK);
    const { queries, entry } = queriesToWrite(this.applied + 1, node, writes);
    this.entry = entry;
    // These go in one round trip. If a write fails, the transaction is aborted and so cannot be committed.
    await Promise.all([...queries, lease.commit].map((query) => client.query(query)));
    return undefined;
  }

  /** `commits` is undefined if the lease has gone. */
  private async open(
    client: pg.PoolClient,
    lock: string,
  ): Promise<{ commits: number | undefined; missed: LogEntry[] }> {
    const { lease } = this.options;
    const results = await client.query(`${lease.begin}; ${lock}; ${lease.check}; ${entriesAfter(this.applied)}`);
    const [held, log] = (results as unknown as pg.QueryResult<LogRow & { commits: string }>[]).slice(-2);
    const [row] = held?.rows ?? [];
    return { commits: row && Number(row.commits), missed: log?.rows.map(entryIn) ?? [] };
  }

  private advance(): void {
    if (!this.following || this.inDoubt) return;
    for (const seq of this.early.keys()) if (seq <= this.applied) this.early.delete(seq);
    for (let entry = this.early.get(this.applied + 1); entry; entry = this.early.get(this.applied + 1)) {
      this.early.delete(++this.applied);
      this.options.apply(writesIn(entry));
    }
    this.options.onAdvanced();
    if (this.behind && !this.fetching) void this.fetch();
  }

  private async fetch(): Promise<void> {
    this.fetching = true;
    const { wanted } = this;
    await delay(FETCH_AFTER_MS);
    if (this.following && this.applied < wanted) {
      // A failed query is only retried, since the heartbeat already reports outages.
      const found = await this.options.pool
        .query<LogRow>(entriesAfter(this.applied))
        .catch(() => delay(FETCH_AGAIN_MS));
      for (const row of found?.rows ?? []) this.offer(entryIn(row));
    }
    this.fetching = false;
    this.advance();
  }
}
