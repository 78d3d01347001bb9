// `mummer migrate`: copies a world from its data folder into PostgreSQL, for a cluster to run.

import type { Command } from "commander";
import { Refusal } from "../../protocol/errors.ts";
import { COLLECTIONS, type Collection, HISTORIES, ROWS, type Store, type Write } from "../../protocol/store.ts";
import { openStore } from "../../server/open-store.ts";
import { openSqliteSnapshot } from "../../store/sqlite-store.ts";
import { type StoreOptions, settingsOf, withStoreOptions } from "../folder-options.ts";

const ROWS_AT_ONCE = 200;
const PAGED: readonly Collection[] = [ROWS, ...HISTORIES];

export function addMigrateCommand(program: Command): void {
  withStoreOptions(program.command("migrate"))
    .description("copy a stopped world from its data folder into an empty PostgreSQL database")
    .action(migrate);
}

async function migrate(options: StoreOptions): Promise<void> {
  const settings = settingsOf(options);
  if (!settings.database_url) throw new Refusal("Name the database with --database-url or MUMMER_DATABASE_URL.");
  const stores: Store[] = [];
  try {
    const source = await openSqliteSnapshot(settings.data, "read alone");
    stores.push(source);
    const target = await openStore(settings, "write");
    stores.push(target);
    const writes = await recordsOf(source);
    if (writes.length === 0) throw new Refusal(`There is no world in ${settings.data}. Name its folder with --data.`);
    if ((await recordsOf(target)).length > 0)
      throw new Refusal("The database already holds a world, and is left as it is.");
    const rows = await copyRows(source, target);
    await target.commit(writes);
    console.log(`Copied ${writes.length + rows} records from ${settings.data}, which is unchanged.`);
  } finally {
    await Promise.all(stores.map((store) => store.close()));
  }
}

/** Rows and histories may not fit in memory, so they go ahead of the commit that makes a world. Gives how many. */
async function copyRows(source: Store, target: Store): Promise<number> {
  // An earlier attempt may have been cut short.
  for await (const page of pagesOfRows(target)) await target.commit(page.map((row) => ({ ...row, value: null })));
  let count = 0;
  for await (const page of pagesOfRows(source)) {
    await target.commit(page);
    count += page.length;
  }
  return count;
}

async function* pagesOfRows(store: Store): AsyncIterable<Write[]> {
  for (const collection of PAGED) {
    for (let after: string | undefined; ; ) {
      const page = await store.scan(collection, "", { after, limit: ROWS_AT_ONCE });
      if (page.length === 0) break;
      yield page.map(([key, value]) => ({ collection, key, value }));
      after = page.at(-1)?.[0];
    }
  }
}

async function recordsOf(store: Store): Promise<Write[]> {
  const writes: Write[] = [];
  for (const collection of COLLECTIONS) {
    for (const [key, value] of await store.scan(collection, "")) writes.push({ collection, key, value });
  }
  return writes;
}
