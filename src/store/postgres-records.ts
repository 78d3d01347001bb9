// The queries over records, and over the log that tells running nodes of each commit.

import { pack, unpack } from "msgpackr";
import type { ClientBase, Pool, QueryConfig } from "pg";
import { COPIED, type Collection, CROSSINGS, firstKey, type Page, ROWS, type Write } from "../protocol/store.ts";
import { getRow, queryToWriteRows, scanRows } from "./postgres-rows.ts";
import { ZONED, zoneColumnsOf } from "./postgres-zones.ts";

export type Queryable = Pool | ClientBase;

export interface LogEntry {
  readonly seq: number;
  readonly node: string;
  /** Only those that other nodes are to hear of. */
  readonly writes: Uint8Array;
}

export interface LogRow extends Omit<LogEntry, "seq"> {
  readonly seq: string;
}

const NOT_PLAIN: readonly Collection[] = [...ZONED, ROWS, CROSSINGS];

export async function getRecord(db: Queryable, collection: Collection, key: string): Promise<Uint8Array | undefined> {
  if (collection === ROWS) return getRow(db, key);
  const text = "SELECT value FROM mummer.records WHERE collection = $1 AND sha256(key) = sha256($2)";
  const { rows } = await db.query<{ value: Buffer }>({ name: "get", text, values: [collection, Buffer.from(key)] });
  return rows[0]?.value;
}

export async function scanRecords(
  db: Queryable,
  collection: Collection,
  prefix: string,
  page: Page = {},
): Promise<[string, Uint8Array][]> {
  if (collection === ROWS) return scanRows(db, prefix, page);
  const { rows } = await db.query<{ key: Buffer; value: Buffer }>(recordsUnder(collection, prefix, page));
  return rows.map(({ key, value }) => [key.toString(), value]);
}

export function recordsUnder(collection: Collection, prefix: string, page: Page = {}): QueryConfig {
  // No UTF-8 holds the byte FF. The order begins with what the index holds, so that a page reads only its own records.
  return {
    text: `SELECT collection, key, value FROM mummer.records
    WHERE collection = $1
      AND substr(key, 1, 200) >= substr($3::bytea, 1, 200) AND substr(key, 1, 200) < substr($2::bytea, 1, 199) || '\\xff'::bytea
      AND substr(key, 1, length($2)) = $2 AND key >= $3
    ORDER BY substr(key, 1, 200), key LIMIT $4`,
    values: [collection, Buffer.from(prefix), Buffer.from(firstKey(prefix, page)), page.limit ?? null],
  };
}

export async function writeRecords(
  client: ClientBase,
  seq: number,
  node: string,
  writes: readonly Write[],
): Promise<void> {
  for (const query of queriesToWrite(seq, node, writes).queries) await client.query(query);
}

/** Also gives the log's new entry, unless no other node is to hear of what is written. That needs the whole lock. */
export function queriesToWrite(
  seq: number,
  node: string,
  writes: readonly Write[],
): { queries: QueryConfig[]; entry: LogEntry | undefined } {
  const distinct = [...new Map(writes.map((write) => [`${write.collection}:${write.key}`, write])).values()];
  const rows = distinct.filter(({ collection }) => collection === ROWS);
  const news = distinct.flatMap(({ collection, key, value, isPublished }) =>
    isPublished || COPIED.has(collection) ? [[collection, key, value]] : [],
  );
  const entry = news.length > 0 ? { seq, node, writes: Buffer.from(pack(news)) } : undefined;
  // These come first, as `unnest` fills out their short arrays with nulls.
  const zoned = distinct.filter(({ collection }) => ZONED.includes(collection));
  const columns = zoned.map(zoneColumnsOf);
  const records = zoned.concat(distinct.filter(({ collection }) => !NOT_PLAIN.includes(collection)));
  const query = {
    name: "write",
    text: `WITH
      changes AS (
        SELECT * FROM unnest($1::text[], $2::bytea[], $3::bytea[], $4::bytea[], $5::bytea[], $6::bytea[], $7::float8[], $8::boolean[])
        AS given (collection, key, value, holder, zone, pin, gold, copied)),
      deleted AS (
        DELETE FROM mummer.records WHERE ctid = ANY (ARRAY(
          SELECT (
            SELECT ctid FROM mummer.records
            WHERE records.collection = changes.collection AND sha256(records.key) = sha256(changes.key)
          ) FROM changes WHERE value IS NULL))),
      written AS (
        INSERT INTO mummer.records SELECT * FROM changes WHERE value IS NOT NULL
        ON CONFLICT (collection, sha256(key)) DO UPDATE SET value = excluded.value, holder = excluded.holder,
          zone = excluded.zone, pin = excluded.pin, gold = excluded.gold, copied = excluded.copied)
      INSERT INTO mummer.log SELECT $9::bigint, $10::text, $11::bytea WHERE $11 IS NOT NULL`,
    values: [
      records.map(({ collection }) => collection),
      records.map(({ key }) => Buffer.from(key)),
      records.map(({ value }) => value),
      ...(["holder", "zone", "pin", "gold", "copied"] as const).map((name) => columns.map((each) => each[name])),
      ...[seq, node, entry?.writes ?? null],
    ],
  };
  return { queries: rows.length > 0 ? [queryToWriteRows(rows), query] : [query], entry };
}

export function entriesAfter(seq: number): string {
  return `SELECT seq, node, writes FROM mummer.log WHERE seq > ${seq} ORDER BY seq`;
}

export function entryIn({ seq, node, writes }: LogRow): LogEntry {
  return { seq: Number(seq), node, writes };
}

export function writesIn({ writes }: LogEntry): Write[] {
  const rows = unpack(writes) as [Collection, string, Uint8Array | null][];
  return rows.map(([collection, key, value]) => ({ collection, key, value }));
}

export async function lastSeq(db: Queryable): Promise<number> {
  return Number((await db.query<{ max: string }>("SELECT max(seq) FROM mummer.log")).rows[0]?.max);
}
