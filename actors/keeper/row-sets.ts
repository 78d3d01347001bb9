// Reads and writes the row sets of one keeper, and keeps their totals. Each call must end before the next begins.

import { randomInt } from "node:crypto";
import { type Owner, WORLD } from "../../src/protocol/ids.ts";
import { type ListedRow, NO_STAMP, type Row, type RowTotals, rowSetKey } from "../../src/protocol/row-messages.ts";
import { type Page, ROWS, rowKey } from "../../src/protocol/store.ts";
import { sizeOf, type Value } from "../../src/protocol/values.ts";
import { decodeRecord } from "../../src/runtime/records.ts";
import type { World } from "../../src/world/world.ts";
import { chargeForRows } from "./charges.ts";

type Services = Pick<World, "areas" | "journal" | "limits" | "quotas" | "scheduler">;

const NOTHING: RowTotals = { count: 0, bytes: 0 };
/** What the database spends on a row besides its key and value. It covers a set's own record too. */
const ROW_BYTES = 128;
const CLEARED_AT_ONCE = 200;
/** No row's record is more than this many times the `sizeOf` its key and value. */
const MOST_GROWTH_IN_STORE = 4;

export class RowSets {
  private readonly world: Services;
  private readonly owner: Owner;
  /** The totals of the set that was last used. */
  private latest: { readonly name: string; readonly totals: RowTotals } | undefined;
  private ownerTotals: RowTotals | undefined;
  private unsavedWrites = 0;

  constructor(world: Services, owner: Owner) {
    this.world = world;
    this.owner = owner;
  }

  get saved(): boolean {
    return this.unsavedWrites === 0;
  }

  async get(name: string, key: string): Promise<Row | null> {
    return (await this.world.journal.get<Row>(ROWS, this.keyOf(name, key))) ?? null;
  }

  /** Gives false, and writes nothing, if a stamp is given and the row has another. Throws a Refusal. */
  async set(name: string, key: string, value: Value, rank: Value, stamp?: number): Promise<boolean> {
    const old = await this.get(name, key);
    if (stamp !== undefined && stamp !== (old?.stamp ?? NO_STAMP)) return false;
    const row = value === null ? null : { value, rank, stamp: randomInt(1, 2 ** 48) };
    if (old || row) await this.write(name, [{ key, old, row }]);
    return true;
  }

  async totals(name: string): Promise<RowTotals> {
    if (this.latest?.name !== name) {
      const totals = await this.world.journal.get<RowTotals>("row_sets", rowSetKey(this.owner, name));
      this.latest = { name, totals: totals ?? NOTHING };
    }
    return this.latest.totals;
  }

  /** Each row is decoded as it is taken. They may end early, but only once they are past `page_bytes`. */
  async list(name: string, prefix: string, page: Page): Promise<Iterable<ListedRow>> {
    const { journal, limits } = this.world;
    if (!this.saved) {
      journal.hurry();
      await journal.saved();
    }
    const after = page.after === undefined ? undefined : this.keyOf(name, page.after);
    const bytes = MOST_GROWTH_IN_STORE * limits.page_bytes;
    const rows = await journal.scanEncoded(ROWS, this.keyOf(name, prefix), { ...page, after, bytes });
    return decoded(rows, this.keyOf(name, "").length);
  }

  /** Gives how many rows it deleted. */
  async clearSome(name: string): Promise<number> {
    const rows = [...(await this.list(name, "", { limit: CLEARED_AT_ONCE }))];
    const changes = rows.map((old) => ({ key: old.key, old, row: null }));
    await this.write(name, changes);
    return rows.length;
  }

  private keyOf(name: string, key: string): string {
    return rowKey(rowSetKey(this.owner, name), key);
  }

  /** The rows and their totals change in one step, and so in one commit. */
  private async write(name: string, changes: readonly Change[]): Promise<void> {
    const { owner } = this;
    const { journal, quotas, scheduler } = this.world;
    const before = await this.totals(name);
    if (owner !== WORLD) this.ownerTotals ??= (await journal.get<RowTotals>("row_owners", owner)) ?? NOTHING;
    const [removed, added] = [this.weigh(name, changes, "old"), this.weigh(name, changes, "row")];
    const changed = ({ count, bytes }: RowTotals): RowTotals => ({
      count: count + added.count - removed.count,
      bytes: bytes + added.bytes - removed.bytes,
    });
    if (this.ownerTotals) {
      // A write may come before this node has read every builder's totals.
      chargeForRows(quotas, owner, this.ownerTotals);
      quotas.check(owner, "stored", added.bytes - removed.bytes);
      this.ownerTotals = changed(this.ownerTotals);
      chargeForRows(quotas, owner, this.ownerTotals);
      this.saveTotals("row_owners", owner, this.ownerTotals);
    }
    for (const { key, row } of changes) {
      if (row) journal.put(ROWS, this.keyOf(name, key), row);
      else journal.delete(ROWS, this.keyOf(name, key));
    }
    this.latest = { name, totals: changed(before) };
    this.saveTotals("row_sets", rowSetKey(owner, name), this.latest.totals);
    const unsavedBytes = owner === WORLD ? 0 : added.bytes;
    const payer = this.world.areas.named(owner)?.path ?? owner;
    this.unsavedWrites++;
    scheduler.countUnsaved(payer, unsavedBytes);
    journal.afterSaved(() => {
      this.unsavedWrites--;
      scheduler.countUnsaved(payer, -unsavedBytes);
    });
  }

  private weigh(name: string, changes: readonly Change[], side: "old" | "row"): RowTotals {
    // The table holds the key, and so does each of its two indexes.
    const sizes = changes.flatMap(({ key, [side]: row }) =>
      row ? [ROW_BYTES + 3 * Buffer.byteLength(this.keyOf(name, key)) + sizeOf(row.value)] : [],
    );
    return { count: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
  }

  private saveTotals(collection: "row_sets" | "row_owners", key: string, totals: RowTotals): void {
    if (totals.count > 0) this.world.journal.put(collection, key, totals);
    else this.world.journal.delete(collection, key);
  }
}

function* decoded(rows: readonly [string, Uint8Array][], keyStart: number): Iterable<ListedRow> {
  for (const [key, bytes] of rows) {
    const { value, rank } = decodeRecord<Row>(ROWS, key, bytes);
    yield { key: key.slice(keyStart), value, rank };
  }
}

interface Change {
  readonly key: string;
  readonly old: Pick<Row, "value"> | null;
  readonly row: Row | null;
}
