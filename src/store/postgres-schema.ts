// The format of the PostgreSQL database, and the steps that bring an older one up to date.

import type { ClientBase } from "pg";
import { Refusal } from "../protocol/errors.ts";
import { scanRecords, writeRecords } from "./postgres-records.ts";
import { BEGIN, TAKE_LOCK } from "./postgres-transaction.ts";

/** A database's format is the number of these that it has had. Add to the end; never change one that was released. */
const MIGRATIONS: readonly string[] = [
  // Keys are bytes, since text could hold no NUL. They may be longer than an index entry, hence the hash.
  `CREATE TABLE mummer.format (version integer NOT NULL);
  INSERT INTO mummer.format VALUES (0);
  CREATE TABLE mummer.records (
    collection text NOT NULL CHECK (collection IN (
      'accounts', 'objects', 'places', 'doors', 'timers', 'tasks', 'mail', 'instances', 'scripts', 'versions',
      'drafts', 'audit', 'world', 'logins', 'parties', 'cluster')),
    key bytea NOT NULL,
    value bytea NOT NULL
  ) WITH (fillfactor = 70);
  CREATE UNIQUE INDEX ON mummer.records (collection, sha256(key));
  CREATE INDEX ON mummer.records (collection, substr(key, 1, 200));
  CREATE TABLE mummer.log (seq bigint PRIMARY KEY, node text NOT NULL, writes bytea NOT NULL);
  INSERT INTO mummer.log VALUES (0, '', '\\x90');
  CREATE TABLE mummer.leases (
    node text PRIMARY KEY,
    protocol integer NOT NULL,
    expires timestamptz NOT NULL,
    applied bigint NOT NULL
  );`,
  `ALTER TABLE mummer.records DROP CONSTRAINT records_collection_check, ADD CHECK (collection IN (
    'accounts', 'objects', 'places', 'doors', 'timers', 'tasks', 'mail', 'instances', 'scripts', 'versions',
    'drafts', 'audit', 'world', 'logins', 'parties', 'cluster', 'row_sets', 'row_owners'));
  CREATE TABLE mummer.rows (key bytea PRIMARY KEY, prefix bytea NOT NULL, rank double precision, value bytea NOT NULL);
  CREATE INDEX ON mummer.rows (prefix, rank DESC, key) WHERE rank IS NOT NULL;`,
  `ALTER TABLE mummer.records DROP CONSTRAINT records_collection_check, ADD CHECK (collection IN (
    'accounts', 'objects', 'places', 'doors', 'timers', 'tasks', 'mail', 'instances', 'scripts', 'versions',
    'drafts', 'audit', 'world', 'logins', 'parties', 'cluster', 'row_sets', 'row_owners',
    'ledger', 'past_states', 'visits', 'pieces', 'work'));`,
  "ALTER TABLE mummer.leases ADD reach integer NOT NULL DEFAULT 0, ADD commits bigint NOT NULL DEFAULT 0",
  `ALTER TABLE mummer.records DROP CONSTRAINT records_collection_check, ADD CHECK (collection IN (
    'accounts', 'objects', 'places', 'doors', 'timers', 'tasks', 'mail', 'instances', 'scripts', 'versions',
    'drafts', 'audit', 'world', 'logins', 'parties', 'cluster', 'row_sets', 'row_owners',
    'ledger', 'past_states', 'visits', 'pieces', 'work', 'states'));`,
  `ALTER TABLE mummer.leases ADD load real;
  ALTER TABLE mummer.records DROP CONSTRAINT records_collection_check, ADD CHECK (collection IN (
    'accounts', 'objects', 'places', 'doors', 'timers', 'tasks', 'mail', 'instances', 'scripts', 'versions',
    'drafts', 'audit', 'world', 'logins', 'parties', 'cluster', 'row_sets', 'row_owners',
    'ledger', 'past_states', 'visits', 'pieces', 'work', 'states', 'remains')),
    ADD holder bytea, ADD zone bytea, ADD pin bytea, ADD gold double precision, ADD copied boolean;
  CREATE INDEX ON mummer.records (holder) WHERE holder IS NOT NULL;
  CREATE INDEX ON mummer.records (zone) WHERE zone IS NOT NULL;
  CREATE INDEX ON mummer.records (pin) WHERE pin IS NOT NULL;
  CREATE INDEX ON mummer.records (gold) WHERE gold IS NOT NULL;
  CREATE INDEX ON mummer.records (copied) WHERE copied;`,
];

/** The first format to have the columns by which a zone's records are found. */
const ZONED_FORMAT = 6;
const RECORDS_AT_ONCE = 5000;

/** Leaves an older format as it is, since its nodes may still be running. All formats keep records alike. */
export async function prepareToRead(client: ClientBase): Promise<void> {
  const format = await formatOf(client);
  if (format === 0 || format > MIGRATIONS.length) await migrate(client);
}

/** Refuses, having written nothing, a database that this version must not use. */
export async function migrate(client: ClientBase): Promise<void> {
  if ((await formatOf(client)) === MIGRATIONS.length) return;
  await client.query(`${BEGIN}; ${TAKE_LOCK}`);
  const format = await formatOf(client);
  if (format > MIGRATIONS.length) {
    throw new Refusal(
      `The database was saved by a newer Mummer (format ${format}; this one reads up to ${MIGRATIONS.length}) ` +
        "and has been left as it is. Upgrade Mummer.",
    );
  }
  const isOld = format > 0 && format < MIGRATIONS.length;
  if (isOld && (await client.query("SELECT FROM mummer.leases WHERE expires > clock_timestamp()")).rowCount) {
    throw new Refusal("This version changes the database's format, so every node of the old one must stop first.");
  }
  // IF NOT EXISTS would need the right to create one, even where a schema has been made for the purpose.
  const schemas = await client.query("SELECT FROM pg_namespace WHERE nspname = 'mummer'");
  if (!schemas.rowCount) await client.query("CREATE SCHEMA mummer");
  for (const migration of MIGRATIONS.slice(format)) await client.query(migration);
  if (format < ZONED_FORMAT) await fillZoneColumns(client);
  await client.query(`UPDATE mummer.format SET version = ${MIGRATIONS.length}; COMMIT`);
}

/** Writing a record fills them in. */
async function fillZoneColumns(client: ClientBase): Promise<void> {
  for (const collection of ["places", "timers"] as const) {
    let after: string | undefined;
    do {
      const page = await scanRecords(client, collection, "", { after, limit: RECORDS_AT_ONCE });
      await writeRecords(
        client,
        0,
        "",
        page.map(([key, value]) => ({ collection, key, value })),
      );
      after = page.at(-1)?.[0];
    } while (after !== undefined);
  }
}

async function formatOf(client: ClientBase): Promise<number> {
  const tables = await client.query("SELECT FROM pg_tables WHERE schemaname = 'mummer' AND tablename = 'format'");
  if (!tables.rowCount) return 0;
  return (await client.query<{ version: number }>("SELECT version FROM mummer.format")).rows[0]?.version ?? 0;
}
