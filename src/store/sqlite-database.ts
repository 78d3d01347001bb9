// A data folder's lock and database. Every call blocks, so only the worker thread uses this.

import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync } from "node:fs";
import { join, resolve } from "node:path";
import Database from "libsql";
import { Refusal } from "../protocol/errors.ts";
import type { Collection, Write } from "../protocol/store.ts";
import type { Access } from "./sqlite-messages.ts";
import { checkFormat, damaged, migrate } from "./sqlite-schema.ts";

const DATABASE_FILE = "mummer.db";
const LOCK_FILE = "mummer.lock";
const WAL_BYTES_KEPT = 8 * 1024 * 1024;
const OVERWRITE = "ON CONFLICT (key) DO UPDATE SET value = excluded.value";

export class SqliteDatabase {
  private readonly db: Database.Database;
  private readonly lock: Database.Database | undefined;
  private readonly statements = new Map<string, Database.Statement>();

  private constructor(db: Database.Database, lock?: Database.Database) {
    this.db = db;
    this.lock = lock;
  }

  static open(dataFolder: string, access: Access): SqliteDatabase {
    if (dataFolder === ":memory:") return new SqliteDatabase(openForWriting(dataFolder));
    const folder = resolve(dataFolder);
    const file = join(folder, DATABASE_FILE);
    try {
      if (access === "read") return new SqliteDatabase(openForReading(file));
      // The folder holds password hashes.
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const lock = takeLock(join(folder, LOCK_FILE));
      return new SqliteDatabase(openForWriting(ensureWritable(file)), lock);
    } catch (error) {
      throw explain(error, folder, file);
    }
  }

  get(collection: Collection, key: string): Uint8Array | undefined {
    const [row] = this.statement(`SELECT value FROM ${collection} WHERE key = ?`).all([key]) as {
      value: ArrayBuffer;
    }[];
    return row && new Uint8Array(row.value);
  }

  scan(collection: Collection, prefix: string): [string, Uint8Array][] {
    // No UTF-8 holds the byte FF, so it sorts after every key with this prefix. As text, libsql ends a key at a NUL.
    const rows = this.statement(
      `SELECT CAST(key AS BLOB) AS bytes, value FROM ${collection} WHERE key >= ? AND key < ? || x'ff' ORDER BY key`,
    ).all([prefix, prefix]) as { bytes: ArrayBuffer; value: ArrayBuffer }[];
    return rows.map((row) => [Buffer.from(row.bytes).toString(), new Uint8Array(row.value)]);
  }

  commit(writes: readonly Write[]): void {
    transact(this.db, () => {
      for (const { collection, key, value } of writes) {
        if (value === null) this.statement(`DELETE FROM ${collection} WHERE key = ?`).run([key]);
        else this.statement(`INSERT INTO ${collection} VALUES (?, ?) ${OVERWRITE}`).run([key, value]);
      }
    });
  }

  /** libsql lets go of the files only when its statements are collected, at the latest when the thread ends. */
  close(): void {
    this.db.close();
    this.lock?.close();
  }

  private statement(sql: string): Database.Statement {
    const statement = this.statements.get(sql) ?? this.db.prepare<unknown[]>(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

/** An open transaction on an empty database is a lock of the operating system's, which ends with the process. */
function takeLock(file: string): Database.Database {
  const lock = new Database(ensureWritable(file));
  lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  return lock;
}

/** SQLite would quietly open it read-only. An existing file is not opened here, as closing it would drop its locks. */
function ensureWritable(file: string): string {
  if (existsSync(file)) accessSync(file, constants.R_OK | constants.W_OK);
  else closeSync(openSync(file, "a", 0o600));
  return file;
}

function openForWriting(file: string): Database.Database {
  const db = new Database(file);
  const migrations = checkFormat(db, file);
  db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = ${WAL_BYTES_KEPT}`);
  if (migrations.length > 0) transact(db, () => migrate(db, migrations));
  return db;
}

function openForReading(file: string): Database.Database {
  if (!existsSync(file)) throw new Refusal(`There is no saved world at ${file}. Name its data folder with --data.`);
  const db = new Database(file);
  // One transaction for its whole life, so that every read sees the same moment.
  db.exec("PRAGMA query_only = ON; BEGIN");
  if (checkFormat(db, file).length > 0) {
    throw new Refusal(`${file} is in an older format. Run \`mummer serve\` on it once to bring it up to date.`);
  }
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

function explain(error: unknown, folder: string, file: string): Refusal {
  if (error instanceof Refusal) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (code.startsWith("SQLITE_BUSY")) {
    return new Refusal(
      `The data folder ${folder} is in use by another Mummer process. Stop that one, or choose another folder with --data.`,
    );
  }
  if (code.startsWith("SQLITE_CORRUPT") || code === "SQLITE_NOTADB") return damaged(file);
  return new Refusal(
    `Cannot write to the data folder ${folder} (${message}). Mend that, or choose another with --data.`,
  );
}
