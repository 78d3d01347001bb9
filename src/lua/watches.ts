// Two ways of noticing writes to a saved table: that there has been one, and which keys have been written.

import type { Edit } from "../protocol/edits.ts";
import type { Value } from "../protocol/values.ts";
import { copy, integerSlot, NIL, type Slot, Tag } from "./fengari.ts";
import type { Copier } from "./plain.ts";
import { LuaString } from "./strings.ts";
import { NO_WATCHES, Table, type Watch } from "./table.ts";

/** So many keys of a table are listed however small it is. */
const FEW_KEYS = 4;
/** Each edit repeats the keys that lead to it. */
const MOST_PATH_BYTES = 256;
/** A table has a watch for each place where it is, and no quota counts those. */
const MOST_WATCHES = 4;

/** Watches any number of tables, until the first write to one. */
export class ChangeWatch implements Watch {
  isListening = true;
  private readonly alone = [this];

  get changed(): boolean {
    return !this.isListening;
  }

  add(table: Table): void {
    // A table may also be inside another saved table.
    const others = table.watches.filter((other) => other.isListening && other !== this);
    table.watches = others.length > 0 ? [...others, this] : this.alone;
  }

  written(): void {
    this.close();
  }

  close(): void {
    this.isListening = false;
  }
}

interface Write {
  readonly key: Slot;
  /** `within` is for a key that has kept its table, in which something has been written. */
  readonly kind: "within" | "set" | "added";
}

/**
 * Watches one table in one place, and has a watch for each table inside that. It holds no table, so it keeps nothing
 * alive that the VM's memory would not count.
 */
export class KeyWatch implements Watch {
  isListening = true;
  private outer: KeyWatch | undefined;
  private key: Slot;
  private readonly pathBytes: number;
  private inner: Map<unknown, KeyWatch> | undefined = undefined;
  /** Keys that have been added are in the order in which that last happened. */
  private writes: Map<unknown, Write> | undefined = undefined;

  constructor(outer?: KeyWatch, key = NIL) {
    this.outer = outer;
    this.key = key;
    this.pathBytes = outer ? outer.pathBytes + bytesOf(key) : 0;
  }

  get changed(): boolean {
    return !this.isListening || this.writes !== undefined;
  }

  /** Begins to watch a table of plain data. Gives false if its keys cannot be followed, and must then be closed. */
  follow(table: Table): boolean {
    const others = table.watches === NO_WATCHES ? [] : table.watches.filter(({ isListening }) => isListening);
    if (others.length >= MOST_WATCHES || this.pathBytes > MOST_PATH_BYTES) return false;
    table.watches = others.concat(this);
    const pairs = table.pairs();
    for (let at = 0; at < pairs.length; at += 2)
      if (!this.followKey(pairs[at] ?? NIL, pairs[at + 1] ?? NIL)) return false;
    return true;
  }

  written(table: Table, key?: Slot, isAdded?: boolean): void {
    const hasRoom = (this.writes?.size ?? 0) < FEW_KEYS + table.count / 2;
    if (key && hasRoom && bytesOf(key) <= MOST_PATH_BYTES) this.note(key, isAdded ? "added" : "set");
    else {
      this.outer?.note(this.key, "set");
      this.close();
    }
  }

  /** Throws a Refusal if a value that has been written is not plain data. */
  edits(table: Table, copier: Copier, outerPath: readonly Value[] = [], edits: Edit[] = []): Edit[] {
    this.writes?.forEach(({ key, kind }, hash) => {
      const path = [...outerPath, copier.copy(key)];
      const value = table.get(key);
      if (kind === "within") this.inner?.get(hash)?.edits(value.value as Table, copier, path, edits);
      else edits.push([path, copier.copyAt(path.length, value), table.items.length, kind === "added"]);
    });
    return edits;
  }

  /** Forgets the writes so far, and follows the tables that they have brought in. Gives false as `follow` does. */
  advance(table: Table): boolean {
    const { writes } = this;
    this.writes = undefined;
    for (const [hash, { key, kind }] of writes ?? []) {
      const inner = this.inner?.get(hash);
      const value = table.get(key);
      if (kind === "within") {
        if (!inner?.advance(value.value as Table)) return false;
        continue;
      }
      inner?.close();
      this.inner?.delete(hash);
      if (!this.followKey(key, value)) return false;
    }
    return true;
  }

  close(): void {
    for (const inner of this.inner?.values() ?? []) inner.close();
    this.isListening = false;
    this.outer = this.inner = this.writes = undefined;
    this.key = NIL;
  }

  private followKey(key: Slot, { value }: Slot): boolean {
    if (!(value instanceof Table)) return !(key.value instanceof Table);
    const inner = new KeyWatch(this, key);
    this.inner = (this.inner ?? new Map<unknown, KeyWatch>()).set(hashOf(key), inner);
    return inner.follow(value);
  }

  private note(key: Slot, kind: Write["kind"]): void {
    if (!this.writes) this.outer?.note(this.key, "within");
    this.writes ??= new Map();
    const hash = hashOf(key);
    const earlier = this.writes.get(hash)?.kind;
    if (kind === "added") this.writes.delete(hash);
    else if (earlier !== undefined && earlier !== "within") return;
    // A table keeps 2.0 as 2.
    const { value } = key;
    const isWhole = typeof value === "number" && (value | 0) === value;
    this.writes.set(hash, { key: isWhole ? integerSlot(value | 0) : copy(key), kind });
  }
}

/** Equal only for keys that a table takes to be the same. V8 would not seed the hash of a number. */
function hashOf({ type, value }: Slot): unknown {
  if (value instanceof LuaString) return `|${value.chars}`;
  if (typeof value === "number") return `#${value}`;
  return type === Tag.handle ? `*${value}` : value;
}

/** A key that is an object, such as a table, cannot be named in an edit. */
function bytesOf({ type, value }: Slot): number {
  if (value instanceof LuaString) return 8 + value.chars.length;
  if (type === Tag.handle) return 8 + String(value).length;
  return typeof value === "number" || typeof value === "boolean" ? 8 : Number.POSITIVE_INFINITY;
}
