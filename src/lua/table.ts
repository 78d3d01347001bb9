// Lua's tables, in place of fengari's: a list from 1 up, then other keys in the order they were added.

import { copy, integerSlot, NIL, rawEquals, type Slot, slot, Tag } from "./fengari.ts";
import { allocate, charge } from "./meter.ts";
import { LuaString } from "./strings.ts";
import type { Thread } from "./thread.ts";

const TABLE_BYTES = 170;
const LIST_BYTES = 150;
const ITEM_BYTES = 56;
const MAP_BYTES = 200;
const ENTRY_BYTES = 180;

/** A removed entry keeps its place, with NIL as its value, so that a traversal can go on from it. */
export interface Entry {
  readonly key: Slot;
  value: Slot;
  next: Entry | undefined;
}

/** Hears of each write that changes a table, just before it is made. */
export interface Watch {
  /** Once this is false, it hears no more. */
  readonly isListening: boolean;
  /** With no key, anything in the table may change. */
  written(table: Table, key?: Slot, isAdded?: boolean): void;
}

/** Stands between scripts and a table that shows more than it holds. */
export interface Interceptor {
  read(thread: Thread, key: Slot): Slot;
  write(thread: Thread, key: Slot, value: Slot): void;
}

/** Hears of the writes to a table that a log holds. */
export interface TableBarrier {
  readonly hasLapsed: boolean;
  /** `overwritten` is the cell that took the value, unless the key has been added or taken out. */
  keyWritten(table: Table, key: Slot, overwritten: Slot | undefined, isRemoval: boolean): void;
  /** Its metatable has changed, or something that its interceptor keeps. */
  headerWritten(table: Table): void;
  tableRewritten(table: Table): void;
}

export const NO_ENTRIES = new Map<unknown, Entry>();
export const NO_WATCHES: readonly Watch[] = [];

export function hashOf({ type, value }: Slot): unknown {
  if (value instanceof LuaString) return value.hash;
  return type === Tag.handle ? `*${value}` : value;
}

/** The key as a position from 1 up, or 0. */
function positionOf({ type, value }: Slot): number {
  return typeof value === "number" && value > 0 && (value | 0) === value && type !== Tag.handle ? value : 0;
}

export class Table {
  /** The values from 1 up, with NIL for holes. The last is never NIL, and the key after it is never an entry. */
  readonly items: Slot[] = [];
  /** Entries by hash. Fengari's lexer knows it by this name. */
  strong = NO_ENTRIES;
  first: Entry | undefined = undefined;
  metatable: Table | null = null;
  /** Fengari's note of which metamethods are absent. */
  flags = 0;
  watches = NO_WATCHES;
  interceptor: Interceptor | undefined = undefined;
  mark = 0;
  /** Set by a log that holds this table under the number `id`. */
  changes: TableBarrier | undefined = undefined;
  id = 0;
  private last: Entry | undefined = undefined;
  private holes = 0;
  private live = 0;
  private removed = 0;
  /** Whether the entries belong to another table, and must be copied before a write. */
  private borrowed = true;

  constructor() {
    allocate(TABLE_BYTES);
  }

  /** Gives a new table the entries of one that never changes, which costs nothing until this one is written to. */
  borrow(template: Table): this {
    this.strong = template.strong;
    this.first = template.first;
    return this;
  }

  get isBorrowing(): boolean {
    return this.borrowed && this.first !== undefined;
  }

  /** How many keys it has, counting holes. */
  get count(): number {
    return this.items.length + this.live;
  }

  get size(): number {
    const list = this.items.length > 0 ? LIST_BYTES + this.items.length * ITEM_BYTES : 0;
    return TABLE_BYTES + list + (this.borrowed ? 0 : MAP_BYTES + (this.live + this.removed) * ENTRY_BYTES);
  }

  get(key: Slot): Slot {
    const position = positionOf(key);
    return position > 0 ? this.at(position) : this.find(hashOf(key));
  }

  at(position: number): Slot {
    return position > 0 && position <= this.items.length ? (this.items[position - 1] ?? NIL) : this.find(position);
  }

  find(hash: unknown): Slot {
    // Keys can be chosen to collide in a Map, and then a lookup takes as long as the table is large.
    charge(this.live >> 9);
    return this.strong.get(hash)?.value ?? NIL;
  }

  /** The key is neither nil nor NaN. */
  set(key: Slot, value: Slot): void {
    if (this.changes) this.storeAndTell(this.changes, key, value);
    else this.store(key, value);
  }

  setMetatable(metatable: Table | null): void {
    if (metatable !== this.metatable) this.changes?.headerWritten(this);
    this.metatable = metatable;
  }

  /** Sets a value of a list that may have holes, as in `{1, nil, 3}`, whose length is 3. */
  place(position: number, value: Slot): void {
    if (value.type !== Tag.nil && position > this.items.length + 1) {
      this.changes?.tableRewritten(this);
      this.tellWatches();
      this.extend(position - 1);
      this.append(value);
    } else this.set(integerSlot(position), value);
  }

  /** The key and value after `key`; undefined at the end, and null if the table never had that key. */
  after(key: Slot): readonly [Slot, Slot] | undefined | null {
    const position = positionOf(key);
    let entry = this.first;
    if (key.type === Tag.nil || (position > 0 && position <= this.items.length)) {
      for (let i = position; i < this.items.length; i++, charge(1)) {
        const item = this.items[i] ?? NIL;
        if (item !== NIL) return [integerSlot(i + 1), item];
      }
    } else {
      charge(this.live >> 9);
      const current = this.strong.get(hashOf(key));
      if (current) entry = current.next;
      else if (position === 0) return null;
    }
    for (; entry; entry = entry.next, charge(1)) if (entry.value !== NIL) return [entry.key, entry.value];
    return undefined;
  }

  /** Keys and values in turn. */
  pairs(): Slot[] {
    const pairs: Slot[] = [];
    charge(this.size >> 6);
    this.items.forEach((item, index) => {
      if (item !== NIL) pairs.push(integerSlot(index + 1), item);
    });
    for (let entry = this.first; entry; entry = entry.next) if (entry.value !== NIL) pairs.push(entry.key, entry.value);
    return pairs;
  }

  /** `change` may alter any key or value, and says whether it did. The order stays, and no watch is told. */
  changeInPlace(change: (slot: Slot) => boolean): void {
    this.items.forEach(change);
    for (let entry = this.borrowed ? undefined : this.first; entry; entry = entry.next) {
      change(entry.value);
      const key = copy(entry.key);
      // If the table has the new key already, both entries stay.
      if (!change(key) || this.find(hashOf(key)) !== NIL) continue;
      if (this.strong.get(hashOf(entry.key)) === entry) this.strong.delete(hashOf(entry.key));
      this.strong.set(hashOf(key), entry);
      entry.key.value = key.value;
    }
  }

  /** Whether a traversal can go on from this entry's key. Not so for one that was removed, and then replaced. */
  finds(entry: Entry): boolean {
    return entry.key.type !== Tag.nil && this.strong.get(hashOf(entry.key)) === entry;
  }

  /** Adds the next item of an image. It takes ownership of the cell. */
  restoreItem(value: Slot): void {
    if (value.type === Tag.nil) this.holes++;
    this.items.push(value.type === Tag.nil ? NIL : value);
  }

  /** Adds the next entry of an image, likewise. A removed one has NIL as its value, and a nil key unless it was found. */
  restoreEntry(key: Slot, value: Slot): void {
    this.add(hashOf(key), key, value);
    if (key.type === Tag.nil) this.strong.delete(null);
    if (value !== NIL) return;
    this.live--;
    this.removed++;
  }

  clear(): void {
    this.changes?.tableRewritten(this);
    this.tellWatches();
    this.flags = 0;
    this.items.length = 0;
    this.holes = 0;
    this.forgetEntries();
  }

  private store(key: Slot, value: Slot): void {
    if (this.watches !== NO_WATCHES) {
      const held = this.get(key);
      if (!isSame(held, value)) this.tellWatches(key, held === NIL);
    }
    const position = positionOf(key);
    if (position > 0 && position <= this.items.length + 1) this.setItem(position, value);
    else this.setEntry(hashOf(key), key, value);
  }

  private storeAndTell(changes: TableBarrier, key: Slot, value: Slot): void {
    if (changes.hasLapsed) this.changes = undefined;
    const held = this.get(key);
    if (isSame(held, value)) return;
    const isRemoval = value.type === Tag.nil;
    // A borrowed cell is left behind by the first write, so it cannot stand for its key.
    const overwritten = held === NIL || isRemoval || this.isBorrowing ? undefined : held;
    this.store(key, value);
    changes.keyWritten(this, key, overwritten, isRemoval);
  }

  private tellWatches(key?: Slot, isAdded?: boolean): void {
    for (const watch of this.watches) if (watch.isListening) watch.written(this, key, isAdded);
    if (!this.watches.some(({ isListening }) => isListening)) this.watches = NO_WATCHES;
  }

  private overwrite(held: Slot, value: Slot): void {
    held.type = value.type;
    held.value = value.value;
  }

  private setItem(position: number, value: Slot): void {
    const { items } = this;
    if (position > items.length) {
      if (value.type === Tag.nil) return;
      if (this.holes > 32 && this.holes > items.length / 2) {
        this.spill();
        this.setEntry(position, integerSlot(position), value);
      } else this.append(value);
      return;
    }
    const held = items[position - 1] ?? NIL;
    if (value.type !== Tag.nil && held !== NIL) this.overwrite(held, value);
    else if (value.type !== Tag.nil) {
      this.flags = 0;
      items[position - 1] = copy(value);
      this.holes--;
    } else if (held !== NIL) {
      this.flags = 0;
      items[position - 1] = NIL;
      this.holes++;
      if (position < items.length) return;
      // Unlike `pop`, setting the length gives memory back.
      const length = items.findLastIndex((item) => item !== NIL) + 1;
      this.holes -= items.length - length;
      items.length = length;
    }
  }

  private append(value: Slot): void {
    this.flags = 0;
    allocate(this.items.length === 0 ? LIST_BYTES + ITEM_BYTES : ITEM_BYTES);
    this.takeEntry(this.items.length + 1);
    this.items.push(copy(value));
    if (this.borrowed) return;
    while (this.find(this.items.length + 1) !== NIL) this.extend(this.items.length + 1);
    this.compact();
  }

  /** Lengthens the list with the entries that follow it, or with holes. */
  private extend(length: number): void {
    allocate((length - this.items.length) * ITEM_BYTES + (this.items.length === 0 ? LIST_BYTES : 0));
    while (this.items.length < length) {
      const value = this.takeEntry(this.items.length + 1);
      if (value === NIL) this.holes++;
      this.items.push(value);
    }
  }

  private takeEntry(position: number): Slot {
    const entry = this.borrowed ? undefined : this.strong.get(position);
    if (!entry) return NIL;
    const { value } = entry;
    if (value !== NIL) this.remove(entry);
    this.strong.delete(position);
    return value;
  }

  /** Turns what follows the first hole into entries, so that a queue's list does not grow for ever. */
  private spill(): void {
    const kept = this.items.indexOf(NIL);
    this.tellWatches();
    this.holes = 0;
    this.items.splice(kept).forEach((item, index) => {
      if (item !== NIL) this.setEntry(kept + index + 1, integerSlot(kept + index + 1), item);
    });
  }

  private setEntry(hash: unknown, key: Slot, value: Slot): void {
    if (this.borrowed && this.first) this.rebuild();
    charge(this.live >> 9);
    const entry = this.strong.get(hash);
    if (entry && entry.value !== NIL) {
      if (value.type !== Tag.nil) this.overwrite(entry.value, value);
      else this.remove(entry);
    } else if (value.type !== Tag.nil) {
      this.flags = 0;
      this.compact();
      const isWhole = key.type === Tag.float && typeof hash === "number" && (hash | 0) === hash;
      this.add(hash, isWhole ? integerSlot(hash) : copy(key), copy(value));
    }
  }

  private add(hash: unknown, key: Slot, value: Slot): void {
    if (this.borrowed) {
      allocate(MAP_BYTES);
      this.strong = new Map();
      this.borrowed = false;
    }
    allocate(ENTRY_BYTES);
    const entry: Entry = { key, value, next: undefined };
    if (this.last) this.last.next = entry;
    else this.first = entry;
    this.last = entry;
    this.strong.set(hash, entry);
    this.live++;
  }

  private remove(entry: Entry): void {
    this.flags = 0;
    entry.value = NIL;
    this.live--;
    this.removed++;
  }

  private compact(): void {
    if (this.removed > 4 && this.removed > this.live) this.rebuild();
  }

  private rebuild(): void {
    // The Map has the hashes, but a key that came back keeps its first place there: the order is the list's.
    const hashes = new Map<Entry, unknown>();
    for (const [hash, entry] of this.strong) if (entry.value !== NIL) hashes.set(entry, hash);
    let entry = this.first;
    this.forgetEntries();
    for (; entry; entry = entry.next)
      if (entry.value !== NIL) this.add(hashes.get(entry), entry.key, copy(entry.value));
  }

  private forgetEntries(): void {
    this.strong = NO_ENTRIES;
    this.borrowed = true;
    this.first = undefined;
    this.last = undefined;
    this.live = 0;
    this.removed = 0;
  }
}

function isSame(a: Slot, b: Slot): boolean {
  return a.type === b.type && (a.type === Tag.float ? Object.is(a.value, b.value) : rawEquals(a, b));
}

export function tableSlot(table: Table): Slot {
  return slot(Tag.table, table);
}
