// The format of the database, and the steps that bring an older one up to date.

import Database from "libsql";
import { Refusal } from "../protocol/errors.ts";

/** "Mumr", in the file's header. */
const APPLICATION_ID = 0x4d756d72;

/** A database's format is the number of these that it has had. Add to the end; never change one that was released. */
const MIGRATIONS: readonly string[] = [
  [
    "accounts",
    "objects",
    "places",
    "doors",
    "timers",
    "tasks",
    "mail",
    "instances",
    "scripts",
    "versions",
    "drafts",
    "audit",
    "world",
  ]
    .map(collectionTable)
    .join(""),
  `${collectionTable("row_sets")}${collectionTable("row_owners")}
  CREATE TABLE rows (key TEXT PRIMARY KEY, prefix TEXT NOT NULL, rank REAL, value BLOB NOT NULL) STRICT;
  CREATE INDEX rows_by_rank ON rows (prefix, rank DESC, key) WHERE rank IS NOT NULL;`,
  ["ledger", "past_states", "visits"].map(historyTable).join("") +
    ["pieces", "work", "logins"].map(collectionTable).join(""),
  collectionTable("states"),
];

function collectionTable(name: string): string {
  return `CREATE TABLE ${name} (key TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;`;
}

/** With no index beside the table, a commit that adds a record writes one page and not two. */
function historyTable(name: string): string {
  return `CREATE TABLE ${name} (key TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT, WITHOUT ROWID;`;
}

export class UnknownDatabase extends Refusal {}

class Damage extends Refusal {}

/** Refuses a database that this version must not use. Gives the migrations that it lacks. */
export function checkFormat(
  db: Database.Database,
  file: string,
  check: "quick_check" | "integrity_check" = "quick_check",
): readonly string[] {
  if (firstValue(db, "PRAGMA application_id") !== APPLICATION_ID) {
    throw new UnknownDatabase(
      `${file} is another program's database, or its header is damaged. ` +
        "Choose another data folder with --data, or bring back a backup with `mummer restore FILE`.",
    );
  }
  const format = Number(firstValue(db, "PRAGMA user_version"));
  if (format > MIGRATIONS.length) {
    throw new Refusal(
      `${file} was saved by a newer Mummer (format ${format}; this one reads up to ${MIGRATIONS.length}) ` +
        "and has been left as it is. Upgrade Mummer.",
    );
  }
  if (firstValue(db, `PRAGMA ${check}(1)`) !== "ok" || !hasTablesOf(db, format)) throw damaged(file);
  return MIGRATIONS.slice(format);
}

/** Checks the tables against the format, since SQLite's integrity check misses a damaged table or column name. */
function hasTablesOf(db: Database.Database, format: number): boolean {
  const model = new Database(":memory:");
  migrate(model, MIGRATIONS.slice(0, format));
  const [wanted = [], found = []] = [model, db].map((each) =>
    each.prepare("SELECT sql FROM sqlite_schema").raw().all().flat(),
  );
  model.close();
  return wanted.every((sql) => found.includes(sql));
}

/** By default all of them, for a new database. To be run inside a transaction. */
export function migrate(db: Database.Database, migrations = MIGRATIONS): void {
  for (const migration of migrations) db.exec(migration);
  db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}`);
}

/** An older format lacks some. */
export function tablesIn(db: Database.Database): ReadonlySet<unknown> {
  return new Set(db.prepare("SELECT name FROM sqlite_schema").raw().all().flat());
}

export function damaged(file: string): Refusal {
  return new Damage(
    `${file} is damaged and has been left as it is. Bring back a backup with \`mummer restore FILE\`, ` +
      "or move the folder away to start afresh.",
  );
}

export function isDamage(error: unknown): boolean {
  const { code = "" } = error as NodeJS.ErrnoException;
  return error instanceof Damage || code.startsWith("SQLITE_CORRUPT") || code === "SQLITE_NOTADB";
}

function firstValue(db: Database.Database, sql: string): unknown {
  const [row] = db.prepare(sql).raw().all() as unknown[][];
  return row?.[0];
}
