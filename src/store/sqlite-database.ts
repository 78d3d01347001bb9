// A data folder's database. Every call blocks, so a server uses this only on its worker thread.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import Database from "libsql";
import { type Collection, firstKey, type Page, ROWS, type Write } from "../protocol/store.ts";
import { rowColumns } from "./row-columns.ts";
import {
  causeOf,
  DATABASE_FILE,
  explain,
  giveToFolderOwner,
  lockFolder,
  openReadOnly,
  openWritable,
  putInPlace,
  requireSaved,
} from "./sqlite-files.ts";
import type { Access } from "./sqlite-messages.ts";
import { checkFormat, isDamage, migrate, tablesIn } from "./sqlite-schema.ts";

const WAL_BYTES_KEPT = 8 * 1024 * 1024;
const FOLLOWER_PATIENCE_MS = 5000;
const ROWS_AT_ONCE = 32;
const OVERWRITE = "ON CONFLICT (key) DO UPDATE SET value = excluded.value";

export class SqliteDatabase {
  private readonly db: Database.Database;
  private readonly file: string;
  private readonly lock: Database.Database | undefined;
  private readonly tables: ReadonlySet<unknown>;
  private readonly statements = new Map<string, Database.Statement>();

  private constructor(db: Database.Database, file: string, lock?: Database.Database) {
    this.file = file;
    this.db = db;
    this.lock = lock;
    this.tables = tablesIn(db);
  }

  static open(dataFolder: string, access: Access): SqliteDatabase {
    if (dataFolder === ":memory:") return new SqliteDatabase(withTables(new Database(dataFolder)), dataFolder);
    const folder = resolve(dataFolder);
    const file = join(folder, DATABASE_FILE);
    try {
      if (access === "follow") return new SqliteDatabase(openForFollowing(file), file);
      if (access !== "write") requireSaved(file);
      const lock = access === "read" ? undefined : lockFolder(folder);
      return new SqliteDatabase(access === "write" ? openForWriting(file) : openForReading(file), file, lock);
    } catch (error) {
      throw explain(error, folder);
    }
  }

  /** What to tell the operator of an error from one of the calls below. */
  describe(error: unknown): string {
    if (!isDamage(error)) return `Cannot use ${this.file}: ${causeOf(error)}`;
    return `${this.file} is damaged. Stop the server, and bring back a backup with \`mummer restore FILE\``;
  }

  get(collection: Collection, key: string): Uint8Array | undefined {
    if (!this.tables.has(collection)) return undefined;
    const [row] = this.statement(`SELECT value FROM ${collection} WHERE key = ?`).all([key]) as {
      value: ArrayBuffer;
    }[];
    return row && new Uint8Array(row.value);
  }

  scan(collection: Collection, prefix: string, page: Page = {}): [string, Uint8Array][] {
    if (!this.tables.has(collection)) return [];
    // No UTF-8 holds the byte FF, so it sorts after every key with this prefix. As text, libsql ends a key at a NUL.
    const [which, values] = page.byRank
      ? ["prefix = ? AND rank IS NOT NULL ORDER BY rank DESC, key", [prefix]]
      : ["key >= ? AND key < ? || x'ff' ORDER BY key", [firstKey(prefix, page), prefix]];
    const select = <T>(columns: string, limit = -1): T[] =>
      this.statement(`SELECT ${columns} FROM ${collection} WHERE ${which} LIMIT ?`).all([...values, limit]) as T[];
    // SQLite knows a value's length without reading it.
    const limit = page.bytes ? countToPass(page.bytes, select("length(value) AS size", page.limit)) : page.limit;
    const rows = select<{ bytes: ArrayBuffer; value: ArrayBuffer }>("CAST(key AS BLOB) AS bytes, value", limit);
    return rows.map((row) => [Buffer.from(row.bytes).toString(), new Uint8Array(row.value)]);
  }

  commit(writes: readonly Write[]): void {
    transact(this.db, () => {
      for (let at = 0; at < writes.length; ) at += this.write(writes.slice(at, at + ROWS_AT_ONCE));
    });
  }

  /** libsql lets go of the files only when its statements are collected, at the latest when the thread ends. */
  close(): void {
    try {
      if (this.lock) this.db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // On a full disk, or after a reader, the log stays, and the next start reads it.
    }
    this.db.close();
    this.lock?.close();
  }

  /** Writes the first, in one statement with those like it that follow, which halves their cost. Gives how many. */
  private write(writes: readonly Write[]): number {
    const { collection, key, value } = writes[0] as Write;
    if (value === null) {
      this.statement(`DELETE FROM ${collection} WHERE key = ?`).run([key]);
      return 1;
    }
    if (collection === ROWS) {
      const { prefix, rank } = rowColumns(key, value);
      const sql = `INSERT INTO rows VALUES (?, ?, ?, ?) ${OVERWRITE}, rank = excluded.rank`;
      this.statement(sql).run([key, prefix, rank, value]);
      return 1;
    }
    const values: unknown[] = [];
    for (const row of writes) {
      if (!row.value || row.collection !== collection) break;
      values.push(row.key, row.value);
    }
    const count = values.length / 2;
    this.statement(`INSERT INTO ${collection} VALUES ${"(?, ?), ".repeat(count - 1)}(?, ?) ${OVERWRITE}`).run(values);
    return count;
  }

  private statement(sql: string): Database.Statement {
    const statement = this.statements.get(sql) ?? this.db.prepare<unknown[]>(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

function countToPass(bytes: number, rows: readonly { size: number }[]): number {
  let count = 0;
  for (let sum = 0; count < rows.length && sum <= bytes; count++) sum += rows[count]?.size ?? 0;
  return count;
}

function openForWriting(file: string): Database.Database {
  if (!existsSync(file) && !existsSync(`${file}-wal`)) putInPlace(file, create);
  const [reader, db] = [openReadOnly(file), openWritable(file)];
  const migrations = checkFormat(reader, file);
  reader.close();
  db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = ${WAL_BYTES_KEPT}`);
  if (migrations.length > 0) transact(db, () => migrate(db, migrations));
  return db;
}

function create(emptyFile: string): void {
  giveToFolderOwner(emptyFile);
  const db = withTables(openWritable(emptyFile));
  db.exec("PRAGMA journal_mode = WAL");
  db.close();
}

function withTables(db: Database.Database): Database.Database {
  transact(db, () => migrate(db));
  return db;
}

function openForReading(file: string): Database.Database {
  const db = openReadOnly(file);
  // One transaction for its whole life, so that every read sees the same moment.
  db.exec("BEGIN");
  checkFormat(db, file);
  return db;
}

/** The writer has checked the file already. */
function openForFollowing(file: string): Database.Database {
  const db = openReadOnly(file);
  db.exec(`PRAGMA busy_timeout = ${FOLLOWER_PATIENCE_MS}`);
  return db;
}

function transact(db: Database.Database, work: () => void): void {
  db.exec("BEGIN IMMEDIATE");
  try {
    work();
    db.exec("COMMIT");
  } finally {
    // After some failures, such as a full disk, SQLite has rolled back already.
    if (db.inTransaction) db.exec("ROLLBACK");
  }
}
