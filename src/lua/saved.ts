// A table that the host saves, and the noticing of writes to it.

import { Refusal } from "../protocol/errors.ts";
import type { Table as PlainTable } from "../protocol/values.ts";
import type { SavedTable, VmHost } from "./api.ts";
import { type Account, withAccount } from "./meter.ts";
import { Copier, fill, fromPlain } from "./plain.ts";
import { Table, type Watch } from "./table.ts";

/** The VM pays for the table's memory, and its host sets the limit on the table's size. */
interface SavedSandbox extends Account {
  readonly host: VmHost<unknown>;
}

export class Saved implements SavedTable {
  readonly table: Table;
  private readonly sandbox: SavedSandbox;
  private watch: Watch = { changed: false };

  /** A Lua table is one that is being read from an image, after which `watchAfresh` must be called. */
  constructor(sandbox: SavedSandbox, contents: PlainTable | Table) {
    this.sandbox = sandbox;
    this.table = contents instanceof Table ? contents : new Table();
    if (!(contents instanceof Table)) this.restore(contents);
  }

  get changed(): boolean {
    return this.watch.changed;
  }

  capture(): PlainTable {
    return this.rewatch((watch) => new Copier(this.sandbox.host, "state_bytes", watch).copyTable(this.table));
  }

  canCapture(): boolean {
    try {
      withAccount(this.sandbox, () => new Copier(this.sandbox.host, "state_bytes").copyTable(this.table));
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  restore(contents: PlainTable): void {
    this.rewatch((watch) => {
      this.table.clear();
      watch(fill(this.table, contents.table, (item) => fromPlain(item, watch)));
    });
  }

  assign(values: PlainTable): void {
    withAccount(this.sandbox, () => fill(this.table, values.table, (item) => fromPlain(item, () => {})));
  }

  /** An image holds no watches, since every capture changes them all. */
  watchAfresh(changed: boolean): void {
    this.rewatch((watch) => {
      // A Set's iterator also visits what is added on the way.
      const tables = new Set([this.table]);
      for (const table of tables) {
        watch(table);
        for (const { value } of table.pairs()) if (value instanceof Table) tables.add(value);
      }
    });
    this.watch.changed = changed;
  }

  /** What `state = other` does. */
  replace(other: Table): void {
    if (other === this.table) return;
    const pairs = other.pairs();
    this.table.clear();
    fill(this.table, pairs, (item) => item);
  }

  /** Starts a new watch over the tables that `visit` names. The old one lapses, and with it tables that have left. */
  private rewatch<T>(visit: (watch: (table: Table) => void) => T): T {
    this.watch.changed = true;
    const watch: Watch = { changed: false };
    const alone = [watch];
    const result = withAccount(this.sandbox, () =>
      visit((table) => {
        // A table may also be inside another saved table.
        const others = table.watches.filter((other) => !other.changed && other !== watch);
        table.watches = others.length > 0 ? [...others, watch] : alone;
      }),
    );
    this.watch = watch;
    return result;
  }
}
