// Reads and writes the row sets of one keeper, and keeps their totals. Each call must end before the next begins.

import { randomInt } from "node:crypto";
import { type Owner, WORLD } from "../../src/protocol/ids.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import { type ListedRow, NO_STAMP, type Row, type RowTotals, rowSetKey } from "../../src/protocol/row-messages.ts";
import { type Page, ROWS, rowKey } from "../../src/protocol/store.ts";
import { sizeOf, type Value } from "../../src/protocol/values.ts";
import { decodeRecord } from "../../src/runtime/records.ts";
import type { Forwarding } from "../../src/scripts/forwarding.ts";
import type { World } from "../../src/world/world.ts";
import { chargeForRows } from "./charges.ts";

type Services = Pick<World, "areas" | "journal" | "library" | "limits" | "quotas" | "scheduler">;

const NOTHING: RowTotals = { count: 0, bytes: 0 };
/** What the database spends on a row besides its key and value. It covers a set's own record too. */
const ROW_BYTES = 128;
const ROWS_AT_ONCE = 200;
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
    const { moves } = this.world.library;
    await this.followMoves(name);
    const row = await this.stored(name, moves.id(key));
    return row && afterMoves(row, moves);
  }

  /** Gives false, and writes nothing, if a stamp is given and the row has another. Throws a Refusal. */
  async set(name: string, written: string, value: Value, rank: Value, stamp?: number): Promise<boolean> {
    const { moves } = this.world.library;
    await this.followMoves(name);
    const [key, move] = [moves.id(written), moves.latest];
    const old = await this.stored(name, key);
    if (stamp !== undefined && stamp !== (old?.stamp ?? NO_STAMP)) return false;
    const row = value === null ? null : { value, rank, stamp: randomInt(1, 2 ** 48), ...(move > 0 && { move }) };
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
    await this.followMoves(name);
    return listed(await this.scan(name, prefix, page), this.world.library.moves);
  }

  /** Gives how many rows it deleted. */
  async clearSome(name: string): Promise<number> {
    const rows = [...(await this.scan(name, "", { limit: ROWS_AT_ONCE }))];
    const changes = rows.map(([key, old]) => ({ key, old, row: null }));
    await this.write(name, changes);
    return rows.length;
  }

  private async stored(name: string, key: string): Promise<Row | null> {
    return (await this.world.journal.get<Row>(ROWS, this.keyOf(name, key))) ?? null;
  }

  private async scan(name: string, prefix: string, page: Page): Promise<Iterable<[key: string, row: Row]>> {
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

  /** Rekeys the rows whose keys are old paths or ids. Each says which move it last saw, so a crash may cut this short. */
  private async followMoves(name: string): Promise<void> {
    const { moves } = this.world.library;
    while (moves.latest > 0) {
      const { count, move: seen = 0 } = await this.totals(name);
      const move = moves.latest;
      if (seen === move) return;
      for (const prefix of count > 0 ? moves.prefixesMovedSince(seen) : []) await this.rekeyUnder(name, prefix);
      this.setTotals(name, { ...(await this.totals(name)), move });
    }
  }

  private async rekeyUnder(name: string, prefix: string): Promise<void> {
    const { moves } = this.world.library;
    for (let after: string | undefined; ; ) {
      const rows = [...(await this.scan(name, prefix, { after, limit: ROWS_AT_ONCE }))];
      if (rows.length === 0) return;
      for (const [key, { move = 0 }] of rows) if (moves.since(move)(key) !== key) await this.rekey(name, key);
      after = rows.at(-1)?.[0];
    }
  }

  /** A row that is in the way moves on too if its own script has, and is otherwise replaced. */
  private async rekey(name: string, first: string): Promise<void> {
    const { moves } = this.world.library;
    const changes = new Map<string, Change>();
    for (let key = first, arriving: Row | null = null; ; ) {
      const left = changes.get(key);
      const old: Row | null = left ? left.old : await this.stored(name, key);
      const next = old && !left ? moves.since(old.move ?? 0)(key) : key;
      if (arriving || next !== key) changes.set(key, { key, old, row: arriving });
      if (!old || next === key) break;
      [key, arriving] = [next, afterMoves(old, moves)];
    }
    await this.write(name, [...changes.values()], { mayPassQuota: true });
  }

  private keyOf(name: string, key: string): string {
    return rowKey(rowSetKey(this.owner, name), key);
  }

  /** The rows and their totals change in one step, and so in one commit. */
  private async write(name: string, changes: readonly Change[], { mayPassQuota = false } = {}): Promise<void> {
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
      if (!mayPassQuota) quotas.check(owner, "stored", added.bytes - removed.bytes);
      this.ownerTotals = changed(this.ownerTotals);
      chargeForRows(quotas, owner, this.ownerTotals);
      this.saveTotals("row_owners", owner, this.ownerTotals);
    }
    for (const { key, row } of changes) {
      if (row) journal.put(ROWS, this.keyOf(name, key), row);
      else journal.delete(ROWS, this.keyOf(name, key));
    }
    this.setTotals(name, { ...before, ...changed(before) });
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

  private setTotals(name: string, totals: RowTotals): void {
    const isStored = totals.count > 0 || this.latest?.totals.count !== 0;
    this.latest = { name, totals };
    if (isStored) this.saveTotals("row_sets", rowSetKey(this.owner, name), totals);
  }

  private saveTotals(collection: "row_sets" | "row_owners", key: string, totals: RowTotals): void {
    if (totals.count > 0) this.world.journal.put(collection, key, totals);
    else this.world.journal.delete(collection, key);
  }
}

function* decoded(rows: readonly [string, Uint8Array][], keyStart: number): Iterable<[string, Row]> {
  for (const [key, bytes] of rows) yield [key.slice(keyStart), decodeRecord<Row>(ROWS, key, bytes)];
}

function* listed(rows: Iterable<[string, Row]>, moves: Forwarding): Iterable<ListedRow> {
  for (const [key, row] of rows) yield { key, value: afterMoves(row, moves).value, rank: row.rank };
}

function afterMoves(row: Row, moves: Forwarding): Row {
  const { move = 0 } = row;
  return move === moves.latest ? row : { ...row, value: renamed(row.value, moves.since(move)), move: moves.latest };
}

interface Change {
  readonly key: string;
  readonly old: Row | null;
  readonly row: Row | null;
}
