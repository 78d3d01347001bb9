// A node's reads. While it starts they all see one moment, and afterwards they wait out any outage.

import { setTimeout as delay } from "node:timers/promises";
import type pg from "pg";
import type { Collection, Page, Store } from "../protocol/store.ts";
import { getRecord, lastSeq, type Queryable, scanRecords } from "../store/postgres-records.ts";

const RETRY_MS = 250;
/** Fewer than the pool's connections, so that the lease and commits never queue behind a crowd of waking actors. */
const LANES = 6;

export class Reader implements Pick<Store, "get" | "scan"> {
  private readonly pool: pg.Pool;
  private snapshot: pg.PoolClient | undefined;
  private lastInSnapshot: Promise<unknown> = Promise.resolve();
  private readonly lastInLane: Promise<unknown>[] = [];
  private reads = 0;

  constructor(pool: pg.Pool) {
    this.pool = pool;
  }

  /** Gives the last commit that the snapshot holds. */
  async beginSnapshot(): Promise<number> {
    this.snapshot = await this.pool.connect();
    await this.snapshot.query(
      "BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL idle_in_transaction_session_timeout = 0",
    );
    return lastSeq(this.snapshot);
  }

  endSnapshot(): void {
    this.snapshot?.release(true);
    this.snapshot = undefined;
  }

  get(collection: Collection, key: string): Promise<Uint8Array | undefined> {
    return this.read((db) => getRecord(db, collection, key));
  }

  scan(collection: Collection, prefix: string, page?: Page): Promise<[string, Uint8Array][]> {
    return this.read((db) => scanRecords(db, collection, prefix, page));
  }

  async query<Row extends object>(query: pg.QueryConfig): Promise<Row[]> {
    return (await this.read((db) => db.query<Row>(query))).rows;
  }

  private async read<T>(query: (db: Queryable) => Promise<T>): Promise<T> {
    const { snapshot } = this;
    if (snapshot) {
      const result = this.lastInSnapshot.then(() => query(snapshot));
      this.lastInSnapshot = result;
      return result;
    }
    const lane = this.reads++ % LANES;
    const result = Promise.resolve(this.lastInLane[lane]).then(() => this.retryUntilRead(query));
    this.lastInLane[lane] = result.then(() => {});
    return result;
  }

  /** A read never fails, because an actor that failed to wake would be taken for one that does not exist. */
  private async retryUntilRead<T>(query: (db: Queryable) => Promise<T>): Promise<T> {
    const { pool } = this;
    while (!pool.ending) {
      try {
        return await query(pool);
      } catch {
        await delay(RETRY_MS);
      }
    }
    return new Promise(() => {});
  }
}
