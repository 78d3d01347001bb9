// A table that the host saves, and the noticing of writes to it.

import { type Edit, LARGE_STATE_BYTES } from "../protocol/edits.ts";
import { Refusal } from "../protocol/errors.ts";
import type { Table as PlainTable } from "../protocol/values.ts";
import type { SavedTable, VmHost } from "./api.ts";
import { type Account, withAccount } from "./meter.ts";
import { Copier, fill, fromPlain } from "./plain.ts";
import { Table } from "./table.ts";
import { ChangeWatch, KeyWatch } from "./watches.ts";

/** The VM pays for the table's memory, and its host sets the limit on the table's size. */
interface SavedSandbox extends Account {
  readonly host: VmHost<unknown>;
}

let editions = 0;

export class Saved implements SavedTable {
  readonly table: Table;
  edition = 0;
  private readonly sandbox: SavedSandbox;
  private watch: ChangeWatch | KeyWatch | undefined = undefined;

  /** A Lua table is one that is being read from an image, after which `watchAfresh` must be called. */
  constructor(sandbox: SavedSandbox, contents: PlainTable | Table) {
    this.sandbox = sandbox;
    this.table = contents instanceof Table ? contents : new Table();
    if (!(contents instanceof Table)) this.restore(contents);
  }

  get changed(): boolean {
    return this.watch?.changed ?? false;
  }

  capture(): PlainTable {
    let size = 0;
    const contents = this.rewatch((watch) => {
      const copier = this.copier(watch);
      const copied = copier.copyTable(this.table);
      size = copier.used;
      return copied;
    });
    this.edition = ++editions;
    if (size >= LARGE_STATE_BYTES) this.watchKeys();
    return contents;
  }

  canCapture(): boolean {
    return this.unlessRefused(() => this.copier().copyTable(this.table)) !== undefined;
  }

  edits(): Edit[] | undefined {
    const { watch } = this;
    if (!(watch instanceof KeyWatch && watch.isListening)) return undefined;
    return this.unlessRefused(() => watch.edits(this.table, this.copier()));
  }

  editsSaved(): void {
    const { watch } = this;
    if (!withAccount(this.sandbox, () => watch instanceof KeyWatch && watch.advance(this.table)))
      this.watchAfresh(false);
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
    if (changed) this.watch?.close();
  }

  /** What `state = other` does. */
  replace(other: Table): void {
    if (other === this.table) return;
    const pairs = other.pairs();
    this.table.clear();
    fill(this.table, pairs, (item) => item);
  }

  private copier(visit?: (table: Table) => void): Copier {
    return new Copier(this.sandbox.host, "state_bytes", visit);
  }

  private unlessRefused<T>(copy: () => T): T | undefined {
    try {
      return withAccount(this.sandbox, copy);
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  private watchKeys(): void {
    const watch = new KeyWatch();
    this.watch?.close();
    this.watch = watch;
    if (!withAccount(this.sandbox, () => watch.follow(this.table))) this.watchAfresh(false);
  }

  /** Starts a new watch over the tables that `visit` names. The old one lapses, and with it tables that have left. */
  private rewatch<T>(visit: (watch: (table: Table) => void) => T): T {
    this.watch?.close();
    const watch = new ChangeWatch();
    const result = withAccount(this.sandbox, () => visit((table) => watch.add(table)));
    this.watch = watch;
    return result;
  }
}
