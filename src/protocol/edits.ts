// Changes to single keys of a plain table, so that a large one need not be copied for each.

import { isInteger, isTable, sizeOf, type Table, type Value } from "./values.ts";

/** From this `sizeOf` up, a `state` is saved by its edits. A smaller one is quicker to copy whole. */
export const LARGE_STATE_BYTES = 2048;

/**
 * The keys that lead to a value, and that value, or null to remove it. The rest keeps the order of `pairs`: how long the
 * list in the innermost table now is, and whether the key is a new one, which follows all others outside that list.
 */
export type Edit = readonly [path: readonly Value[], value: Value, listed?: number, isAdded?: boolean];

export function sizeOfEdits(edits: readonly Edit[]): number {
  return edits.reduce((sum, [path, value]) => sum + sizeOf({ table: path }) + sizeOf(value), 0);
}

/** Equal keys have equal names. */
export function nameOfKey(key: Value): string {
  if (typeof key === "number") return String(key);
  if (typeof key === "object" && key && "bytes" in key) return `bytes ${Buffer.from(key.bytes).toString("latin1")}`;
  return JSON.stringify(key);
}

/** V8 seeds the hash of a string but not of a number, so a script could choose numbers that all fall in one bucket. */
function indexKey(key: Value): string {
  return typeof key === "string" ? `|${key}` : `#${nameOfKey(key)}`;
}

type Pair = readonly [key: Value, value: Value | EditableTable];

/** A table is indexed when it is first looked into. After that an edit costs the same however large the table is. */
export class EditableTable {
  private contents: Table | Map<string, Pair>;
  private listed = 0;

  constructor(table: Table) {
    this.contents = table;
  }

  whole(): Table {
    const { contents, listed } = this;
    if (!(contents instanceof Map)) return contents;
    const table: Value[] = [];
    for (let position = 1; position <= listed; position++) {
      const value = this.get(position);
      if (value !== undefined) table.push(position, plain(value));
    }
    for (const [key, value] of contents.values())
      if (!isInteger(key) || key < 1 || key > listed) table.push(key, plain(value));
    return { table };
  }

  at(path: readonly Value[]): Value {
    return plain(this.holderOf(path)?.get(path.at(-1) ?? null));
  }

  /** By how much the edit would raise the table's `sizeOf`. */
  growth([path, value]: Edit): number {
    const weigh = (held: Value): number => (held === null ? 0 : sizeOf(path.at(-1) ?? null) + sizeOf(held));
    return weigh(value) - weigh(this.at(path));
  }

  /** Does nothing if the path leads through something that is not a table. */
  apply([path, value, listed, isAdded]: Edit): void {
    const holder = this.holderOf(path);
    if (!holder) return;
    const key = path.at(-1) ?? null;
    if (value === null || isAdded) holder.index.delete(indexKey(key));
    if (value !== null) holder.set(key, value);
    holder.listed = listed ?? holder.listed;
  }

  private holderOf(path: readonly Value[], depth = 0): EditableTable | undefined {
    if (depth === path.length - 1) return this;
    const key = path[depth] ?? null;
    let inner = this.get(key);
    if (!(inner instanceof EditableTable)) {
      if (!isTable(inner)) return undefined;
      inner = new EditableTable(inner);
      this.set(key, inner);
    }
    return inner.holderOf(path, depth + 1);
  }

  private get index(): Map<string, Pair> {
    if (this.contents instanceof Map) return this.contents;
    const { table } = this.contents;
    this.contents = new Map();
    for (let at = 0; at < table.length; at += 2) this.set(table[at] ?? null, table[at + 1] ?? null);
    return this.contents;
  }

  private get(key: Value): Value | EditableTable | undefined {
    return this.index.get(indexKey(key))?.[1];
  }

  private set(key: Value, value: Value | EditableTable): void {
    this.index.set(indexKey(key), [key, value]);
  }
}

export function edited(table: Table, edits: readonly Edit[]): Table {
  const editable = new EditableTable(table);
  for (const edit of edits) editable.apply(edit);
  return editable.whole();
}

function plain(value: Value | EditableTable | undefined): Value {
  return value instanceof EditableTable ? value.whole() : (value ?? null);
}
