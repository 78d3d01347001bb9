// The files of a data folder: its lock, and how its database is opened and put in place. Every call blocks.

import {
  accessSync,
  chownSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import Database from "libsql";
import { Refusal } from "../protocol/errors.ts";
import { damaged, isDamage } from "./sqlite-schema.ts";

export const DATABASE_FILE = "mummer.db";
const LOCK_FILE = "mummer.lock";

/** An open transaction on an empty database is a lock of the operating system's, which ends with the process. */
export function lockFolder(folder: string): Database.Database {
  // The folder holds password hashes.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, LOCK_FILE);
  // An existing file is not opened here, as closing it would drop its locks.
  if (!existsSync(file)) {
    // It may have been deleted under a running server.
    requireUnused(join(folder, DATABASE_FILE));
    closeSync(openSync(file, "a", 0o600));
    giveToFolderOwner(file);
  }
  const lock = openWritable(file);
  lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  return lock;
}

/** Throws SQLITE_BUSY if the database is open anywhere, even only to read. The database and its log are left as they are. */
function requireUnused(file: string): void {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return;
  const [db, reader] = [openWritable(file), openReadOnly(file)];
  const read = "PRAGMA user_version";
  try {
    // SQLite gives an exclusive lock back only if it has read before taking it, and reads again afterwards.
    const take = "PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; ROLLBACK";
    execUnlessDamaged(db, `${read}; ${take}; PRAGMA locking_mode = NORMAL; ${read}`);
    // The reader must be the last to close: see `openReadOnly`.
    execUnlessDamaged(reader, read);
  } finally {
    db.close();
    reader.close();
  }
}

/** Damage is for the caller to report or, in a restore, to mend. */
function execUnlessDamaged(db: Database.Database, sql: string): void {
  try {
    db.exec(sql);
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
}

/** Gives a file to the folder's owner, since one that root made in a service's data folder would lock it out. */
export function giveToFolderOwner(path: string): void {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = statSync(dirname(path));
  chownSync(path, uid, gid);
}

export function openWritable(file: string): Database.Database {
  // SQLite would quietly open it read-only.
  accessSync(file, constants.R_OK | constants.W_OK);
  const db = new Database(file);
  // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore these.
  db.exec("PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON");
  return db;
}

/** Opens a file that must not change. A writable connection would fold the write-ahead log into it on closing. */
export function openReadOnly(file: string): Database.Database {
  // SQLite would take an empty file for a new database, and delete the log beside it.
  if (!statSync(file, { throwIfNoEntry: false })?.size) throw damaged(file);
  accessSync(file, constants.R_OK);
  return new Database(`${pathToFileURL(file)}?mode=ro`);
}

export function requireSaved(file: string): void {
  if (!existsSync(file)) throw new Refusal(`There is no saved world at ${file}. Name its data folder with --data.`);
}

/** The file appears whole and on disk, or not at all. `fill` is given an empty one that only its owner can read. */
export function putInPlace(file: string, fill: (partial: string) => void): void {
  const partial = `${file}.partial`;
  const discard = (): void => {
    for (const each of filesOf(partial)) rmSync(each, { force: true });
  };
  discard();
  try {
    closeSync(openSync(partial, "wx", 0o600));
    fill(partial);
    // Windows syncs only what is open for writing, which a folder cannot be.
    flush(partial, "r+");
    renameSync(partial, file);
    if (process.platform !== "win32") flush(dirname(file), "r");
  } finally {
    discard();
  }
}

/** A database, and what SQLite may keep beside it. */
export function filesOf(database: string): string[] {
  return ["", "-wal", "-shm", "-journal"].map((ending) => database + ending);
}

export function explain(error: unknown, folder: string): Refusal {
  if (error instanceof Refusal) return error;
  if ((error as NodeJS.ErrnoException).code?.startsWith("SQLITE_BUSY")) return inUse(folder);
  if (isDamage(error)) return damaged(join(folder, DATABASE_FILE));
  return new Refusal(
    `Cannot write to the data folder ${folder} (${causeOf(error)}). Mend that, or choose another with --data.`,
  );
}

/** Whether the folder could not be opened because another process holds its lock. */
export function isLockedOut(error: unknown, folder: string): boolean {
  return error instanceof Refusal && error.message === inUse(folder).message && existsSync(join(folder, LOCK_FILE));
}

function inUse(folder: string): Refusal {
  return new Refusal(
    `The data folder ${folder} is in use by another Mummer process. Stop that one, or choose another folder with --data.`,
  );
}

export function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (code === "SQLITE_FULL" || code === "ENOSPC") return "the disk is full";
  return code.startsWith("SQLITE_IOERR") ? "the disk is full or failing, or a quota has been reached" : message;
}

function flush(path: string, flags: "r" | "r+"): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
