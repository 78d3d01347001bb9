// What has changed in a VM since its log last wrote a piece. The write barriers report here.

import { copy, type Slot } from "./fengari.ts";
import type { Table, TableBarrier } from "./table.ts";
import type { Barrier, Thread } from "./thread.ts";

/** So many writes to a table are listed however small it is. */
const FEW_WRITES = 4;

/** How much more than its own size a VM may allocate between two pieces. */
const SPARE_BYTES = 32 * 1024;

/** The writes to one table, in order, so that replaying them gives the same length and the same order of keys. */
export class TableWrites {
  readonly keys: Slot[] = [];
  /** For each key, whether the write took it out. */
  readonly removals: boolean[] = [];
  /** The cells that have been written to. One listing of each is enough, as values are read when the piece is written. */
  readonly cells = new Set<Slot>();
}

let pieces = 0;

/** It lasts from one whole image to the next. Only objects that the log holds already are ever listed. */
export class Changes implements Barrier, TableBarrier {
  /** Null stands for a table that is to be written in full. */
  readonly tables = new Map<Table, TableWrites | null>();
  readonly threads = new Set<Thread>();
  readonly cells = new Set<Slot>();
  readonly labelled = new Set<object>();
  /** The log's numbers for objects, but for tables and short strings, which hold their own. Undefined once it has lapsed. */
  ids: WeakMap<object, number> | undefined = new WeakMap();
  private piece = ++pieces;
  private allowance = 0;

  get hasLapsed(): boolean {
    return this.ids === undefined;
  }

  get isEmpty(): boolean {
    return this.tables.size + this.threads.size + this.cells.size + this.labelled.size === 0;
  }

  keyWritten(table: Table, key: Slot, overwritten: Slot | undefined, isRemoval: boolean): void {
    const writes = this.writesTo(table);
    if (!writes || (overwritten && writes.cells.has(overwritten))) return;
    if (overwritten) writes.cells.add(overwritten);
    writes.keys.push(copy(key));
    writes.removals.push(isRemoval);
    if (writes.keys.length > FEW_WRITES + table.count / 2) this.tables.set(table, null);
  }

  headerWritten(table: Table): void {
    this.writesTo(table);
  }

  tableRewritten(table: Table): void {
    if (this.ids) this.tables.set(table, null);
  }

  cellWritten(cell: Slot): void {
    if (this.ids?.has(cell)) this.cells.add(cell);
  }

  /** A function writes its own locals with no barrier, so all that closures share are taken to change. */
  threadTouched(thread: Thread): void {
    if (thread.touchedBefore === this.piece) return;
    thread.touchedBefore = this.piece;
    if (this.ids?.has(thread)) this.threads.add(thread);
    for (let i = 0; i < thread.top; i++) {
      const cell = thread.stack[i];
      if (cell) this.cellWritten(cell);
    }
  }

  /** Native functions belong to no VM, so the log counts as holding them all. */
  labelWritten(value: object): void {
    const isHeld = typeof value === "function" || Reflect.get(value, "changes") === this || this.ids?.has(value);
    if (isHeld && this.ids) this.labelled.add(value);
  }

  /**
   * What is listed may be dead and keep more alive, which no quota counts. So the lists are given up once the VM has
   * allocated its own size again, by when it has also done as much work as a whole image takes.
   */
  allocated(bytes: number): void {
    if (this.isEmpty) return;
    this.allowance -= bytes;
    if (this.allowance < 0) this.lapse();
  }

  /** Starts on the next piece of a VM that holds so many bytes. */
  written(memory: number): void {
    this.clear();
    this.piece = ++pieces;
    this.allowance = memory + SPARE_BYTES;
  }

  /** Stops listing. The next piece must be whole. */
  lapse(): void {
    this.ids = undefined;
    this.clear();
  }

  private writesTo(table: Table): TableWrites | null {
    let writes = this.ids ? this.tables.get(table) : null;
    if (writes === undefined) {
      writes = new TableWrites();
      this.tables.set(table, writes);
    }
    return writes;
  }

  private clear(): void {
    // Clearing allocates, even when there is nothing to clear.
    for (const list of [this.tables, this.threads, this.cells, this.labelled]) if (list.size > 0) list.clear();
  }
}
