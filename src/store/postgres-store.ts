// The store on PostgreSQL. Running nodes learn of what it commits from the log.

import pg from "pg";
import { Refusal } from "../protocol/errors.ts";
import type { Collection, Page, Store, Write } from "../protocol/store.ts";
import { getRecord, lastSeq, scanRecords, writeRecords } from "./postgres-records.ts";
import { migrate, prepareToRead } from "./postgres-schema.ts";
import { BEGIN, TAKE_LOCK } from "./postgres-transaction.ts";

const CONNECT_MS = 5000;

export function poolConfig(url: string, config: pg.PoolConfig): pg.PoolConfig {
  return { connectionString: url, connectionTimeoutMillis: CONNECT_MS, keepAlive: true, ...config };
}

/** Brings the database up to date first. A Refusal never shows the URL, which may hold a password. */
export async function openPool(url: string, config: pg.PoolConfig = {}, prepare = migrate): Promise<pg.Pool> {
  const pool = new pg.Pool(poolConfig(url, config));
  // A connection that breaks is dropped from the pool, and any query on it fails.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  try {
    await withClient(pool, prepare);
  } catch (error) {
    await pool.end();
    if (error instanceof Refusal) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Refusal(`Cannot use the PostgreSQL database that database_url names (${message || code}).`);
  }
  return pool;
}

/** A connection on which the job failed is closed, which ends its transaction. */
export async function withClient<T>(pool: pg.Pool, job: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  try {
    const result = await job(client);
    client.release();
    return result;
  } catch (error) {
    client.release(true);
    throw error;
  }
}

export async function openPostgresStore(url: string, access: "read" | "write" = "write"): Promise<Store> {
  return new PostgresStore(await openPool(url, { max: 1 }, access === "read" ? prepareToRead : migrate));
}

class PostgresStore implements Store {
  private readonly pool: pg.Pool;
  private last: Promise<unknown> = Promise.resolve();
  private closed: Promise<void> | undefined;
  /** As last read or written, if they all have been read. Running nodes may change them too. */
  private accounts: Map<string, Uint8Array | null> | undefined;

  constructor(pool: pg.Pool) {
    this.pool = pool;
  }

  get(collection: Collection, key: string): Promise<Uint8Array | undefined> {
    return this.inTurn((client) => getRecord(client, collection, key));
  }

  scan(collection: Collection, prefix: string, page?: Page): Promise<[string, Uint8Array][]> {
    return this.inTurn(async (client) => {
      const rows = await scanRecords(client, collection, prefix, page);
      if (collection === "accounts" && prefix === "" && !page) this.accounts = new Map(rows);
      return rows;
    });
  }

  commit(writes: readonly Write[]): Promise<void> {
    return this.inTurn(async (client) => {
      await client.query(`${BEGIN}; ${TAKE_LOCK}`);
      const accounts = writes.filter(({ collection }) => collection === "accounts");
      for (const { key } of accounts) await this.checkUnchanged(client, key);
      await writeRecords(client, (await lastSeq(client)) + 1, "", writes);
      await client.query("COMMIT");
      for (const { key, value } of accounts) this.accounts?.set(key, value);
    });
  }

  close(): Promise<void> {
    this.closed ??= this.last.then(() => this.pool.end());
    return this.closed;
  }

  private async checkUnchanged(client: pg.PoolClient, account: string): Promise<void> {
    if (!this.accounts) return;
    const [before, now] = [this.accounts.get(account), await getRecord(client, "accounts", account)];
    if (Buffer.compare(before ?? Buffer.of(), now ?? Buffer.of()) !== 0)
      throw new Error("a node has just changed that account. Try again");
  }

  private inTurn<T>(job: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    if (this.closed) return Promise.reject(new Error("The store is closed."));
    const result = this.last.then(() => withClient(this.pool, job));
    this.last = Promise.allSettled([result]);
    return result;
  }
}
