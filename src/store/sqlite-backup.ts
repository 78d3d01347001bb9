// Copies a data folder's database to one file, and back. Every call blocks.

import { existsSync, mkdtempSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type Database from "libsql";
import { Refusal } from "../protocol/errors.ts";
import { COLLECTIONS, HISTORIES, ROWS } from "../protocol/store.ts";
import { DamagedRecord, decodeRecord } from "../runtime/records.ts";
import {
  causeOf,
  DATABASE_FILE,
  explain,
  filesOf,
  giveToFolderOwner,
  lockFolder,
  openReadOnly,
  openWritable,
  putInPlace,
  requireSaved,
} from "./sqlite-files.ts";
import { checkFormat, damaged, isDamage, tablesIn, UnknownDatabase } from "./sqlite-schema.ts";

/** Saves one moment of the folder, which a server may be using. */
export function backUp(dataFolder: string, target: string): void {
  const file = resolve(dataFolder, DATABASE_FILE);
  requireSaved(file);
  requireFileName(target);
  if (filesOf(file).includes(resolve(target)) || existsSync(target)) {
    throw new Refusal(`${target} exists already, and a backup replaces nothing. Name a new file.`);
  }
  try {
    const copyTo = checkedSource(file);
    putInPlace(resolve(target), copyTo);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (isDamage(error)) throw damaged(file);
    throw new Refusal(`Cannot back ${file} up to ${target} (${causeOf(error)}).`);
  }
}

/** Gives the folder into which the database that it replaces was moved, if there was one. */
export function restore(backup: string, dataFolder: string): string | undefined {
  const copyTo = checkedBackup(backup);
  const folder = resolve(dataFolder);
  const file = join(folder, DATABASE_FILE);
  let keptIn: string | undefined;
  try {
    const lock = lockFolder(folder);
    putInPlace(file, (partial) => {
      giveToFolderOwner(partial);
      copyTo(partial);
      const copy = openWritable(partial);
      copy.exec("PRAGMA journal_mode = WAL");
      copy.close();
      keptIn = moveAside(file);
    });
    lock.close();
    return keptIn;
  } catch (error) {
    throw explain(error, folder);
  }
}

function requireFileName(target: string): void {
  if (target.endsWith("/") || target.endsWith(sep) || (existsSync(target) && statSync(target).isDirectory())) {
    throw new Refusal(`${target} is a folder's name. Name a file, such as ${join(target, "world.db")}.`);
  }
  if (!existsSync(dirname(target))) throw new Refusal(`There is no folder ${dirname(target)}. Make it first.`);
}

/** SQLite's own check does not look inside values. */
function readEveryRecord(db: Database.Database): void {
  const tables = tablesIn(db);
  for (const collection of [...COLLECTIONS, ...HISTORIES, ROWS].filter((name) => tables.has(name))) {
    const rows = db.prepare(`SELECT CAST(key AS BLOB), value FROM ${collection}`).raw().iterate();
    for (const [key, value] of rows as Iterable<[ArrayBuffer, ArrayBuffer]>) {
      decodeRecord(collection, Buffer.from(key).toString(), new Uint8Array(value));
    }
  }
}

function checkedSource(file: string): (emptyFile: string) => void {
  const db = openReadOnly(file);
  checkFormat(db, file, "integrity_check");
  readEveryRecord(db);
  return (emptyFile) => void db.prepare("VACUUM INTO ?").run([emptyFile]);
}

function checkedBackup(backup: string): (emptyFile: string) => void {
  try {
    if (!statSync(backup).isFile()) throw new Error("it is not a file");
    return checkedSource(resolve(backup));
  } catch (error) {
    if (isDamage(error) || error instanceof DamagedRecord || error instanceof UnknownDatabase) {
      throw new Refusal(`${backup} is damaged, compressed, or not from \`mummer backup\`. Nothing has been changed.`);
    }
    throw error instanceof Refusal ? error : new Refusal(`Cannot read ${backup} (${causeOf(error)}).`);
  }
}

function moveAside(file: string): string | undefined {
  const present = filesOf(file).filter((each) => existsSync(each));
  if (present.length === 0) return undefined;
  const folder = mkdtempSync(join(dirname(file), `replaced-${new Date().toISOString().slice(0, 10)}-`));
  giveToFolderOwner(folder);
  for (const each of present) renameSync(each, join(folder, basename(each)));
  return folder;
}
