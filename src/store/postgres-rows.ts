// The queries over the rows of row sets.

import type { ClientBase, Pool, QueryConfig } from "pg";
import { firstKey, type Page, type Write } from "../protocol/store.ts";
import { rowColumns } from "./row-columns.ts";

export async function getRow(db: Pool | ClientBase, key: string): Promise<Uint8Array | undefined> {
  const text = "SELECT value FROM mummer.rows WHERE key = $1";
  return (await db.query<{ value: Buffer }>(text, [Buffer.from(key)])).rows[0]?.value;
}

export async function scanRows(db: Pool | ClientBase, prefix: string, page: Page): Promise<[string, Uint8Array][]> {
  // No UTF-8 holds the byte FF.
  const [which, order, bounds] = page.byRank
    ? ["prefix = $3 AND rank IS NOT NULL", "ORDER BY rank DESC, key", [prefix]]
    : ["key >= $3 AND key < $4 || '\\xff'::bytea", "ORDER BY key", [firstKey(prefix, page), prefix]];
  const { rows } = await db.query<{ key: Buffer; value: Buffer }>(
    `SELECT key, value FROM (
      SELECT *, sum(length(value)) OVER (${order}) - length(value) AS before
      FROM (SELECT key, rank, value FROM mummer.rows WHERE ${which} ${order} LIMIT $1) AS page
    ) AS measured WHERE before <= coalesce($2::bigint, before) ${order}`,
    [page.limit ?? null, page.bytes ?? null, ...bounds.map((bound) => Buffer.from(bound))],
  );
  return rows.map(({ key, value }) => [key.toString(), value]);
}

/** No two of the writes may be to one key. */
export function queryToWriteRows(writes: readonly Write[]): QueryConfig {
  const deleted = writes.filter(({ value }) => !value).map(({ key }) => Buffer.from(key));
  const written = writes.flatMap(({ key, value }) => (value ? [{ key, value, ...rowColumns(key, value) }] : []));
  return {
    name: "write rows",
    text: `WITH deleted AS (DELETE FROM mummer.rows WHERE key = ANY ($5::bytea[]))
      INSERT INTO mummer.rows SELECT * FROM unnest($1::bytea[], $2::bytea[], $3::float8[], $4::bytea[])
      ON CONFLICT (key) DO UPDATE SET rank = excluded.rank, value = excluded.value`,
    values: [
      written.map(({ key }) => Buffer.from(key)),
      written.map(({ prefix }) => Buffer.from(prefix)),
      written.map(({ rank }) => rank),
      written.map(({ value }) => value),
      deleted,
    ],
  };
}
