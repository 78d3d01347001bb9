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
    closeSync(openSync(file, "a", 0o600));
    giveToFolderOwner(file);
  }
  const lock = openWritable(file);
  lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  return lock;
}

/** What root makes in a service's data folder would otherwise lock the service out. */
export function giveToFolderOwner(path: string): void {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = statSync(dirname(path));
  chownSync(path, uid, gid);
}

export function openWritable(file: string): Database.Database {
  // SQLite would quietly open it read-only.
  accessSync(file, constants.R_OK | constants.W_OK);
  return new Database(file);
}

/** Any other connection, on closing, would fold the write-ahead log into a file that is to be left as it is. */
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
    flush(partial);
    renameSync(partial, file);
    flush(dirname(file));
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
  if ((error as NodeJS.ErrnoException).code?.startsWith("SQLITE_BUSY")) {
    return new Refusal(
      `The data folder ${folder} is in use by another Mummer process. Stop that one, or choose another folder with --data.`,
    );
  }
  if (isDamage(error)) return damaged(join(folder, DATABASE_FILE));
  return new Refusal(
    `Cannot write to the data folder ${folder} (${causeOf(error)}). Mend that, or choose another with --data.`,
  );
}

export function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (code === "SQLITE_FULL" || code === "ENOSPC") return "the disk is full";
  return code.startsWith("SQLITE_IOERR") ? "the disk is full or failing, or a quota has been reached" : message;
}

function flush(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
