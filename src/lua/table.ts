// Lua's tables, in place of fengari's: a list from 1 up, then other keys in the order they were added.

import { Entries } from "./entries.ts";
import { copy, integerSlot, NIL, rawEquals, type Slot, slot, Tag } from "./fengari.ts";
import { allocate, charge } from "./meter.ts";
import type { LuaString } from "./strings.ts";
import type { Thread } from "./thread.ts";

const TABLE_BYTES = 170;
const LIST_BYTES = 150;
const ITEM_BYTES = 56;
const SHRINK_INTERVAL = 16;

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

export const NO_WATCHES: readonly Watch[] = [];

/** The key as a position from 1 up, or 0. */
function positionOf({ type, value }: Slot): number {
  return typeof value === "number" && value > 0 && (value | 0) === value && type !== Tag.handle ? value : 0;
}

export class Table extends Entries {
  /** The values from 1 up, with NIL for holes. The last is never NIL, and the key after it is never an entry. */
  readonly items: Slot[] = [];
  metatable: Table | null = null;
  /** Fengari's note of which metamethods are absent. */
  flags = 0;
  watches = NO_WATCHES;
  interceptor: Interceptor | undefined = undefined;
  mark = 0;
  /** Set by a log that holds this table under the number `id`. */
  changes: TableBarrier | undefined = undefined;
  id = 0;
  private holes = 0;

  constructor() {
    super();
    allocate(TABLE_BYTES);
  }

  /** Whether a value may be written straight into its cell: nothing is listening, and the cell is this table's own. */
  get isUntracked(): boolean {
    return this.changes === undefined && this.watches === NO_WATCHES && !this.isBorrowing;
  }

  /** How many keys it has, counting holes. */
  get count(): number {
    return this.items.length + this.live;
  }

  get size(): number {
    const list = this.items.length > 0 ? LIST_BYTES + this.items.length * ITEM_BYTES : 0;
    return TABLE_BYTES + list + this.entryBytes;
  }

  get(key: Slot): Slot {
    if (key.type === Tag.string) return this.field(key.value as LuaString);
    const position = positionOf(key);
    return position > 0 ? this.at(position) : (this.entryOf(key)?.value ?? NIL);
  }

  at(position: number): Slot {
    if (position > 0 && position <= this.items.length) return this.items[position - 1] as Slot;
    return this.first === undefined ? NIL : (this.entryOf(integerSlot(position))?.value ?? NIL);
  }

  /** The key is neither nil nor NaN. */
  set(key: Slot, value: Slot): void {
    if (this.changes) this.storeAndTell(this.changes, key, value);
    else this.store(key, value);
  }

  /** A quicker `set`, for a string key that has no value. It takes ownership of `value`, and `key` must never change. */
  addField(key: Slot, value: Slot): void {
    if (this.isUntracked && this.removed === 0 && value.type !== Tag.nil) {
      this.flags = 0;
      this.add(key, value, (key.value as LuaString).hash);
    } else this.set(key, value);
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
      const current = this.entryOf(key);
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
      if (!change(key) || this.get(key) !== NIL) continue;
      const removed = this.entryOf(key);
      if (removed) this.unlist(removed);
      this.rekey(entry, key);
    }
  }

  /** Adds the next item of an image. It takes ownership of the cell. */
  restoreItem(value: Slot): void {
    if (value.type === Tag.nil) this.holes++;
    this.items.push(value.type === Tag.nil ? NIL : value);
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
    else this.setEntry(key, value);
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
        this.setEntry(integerSlot(position), value);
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
      if (position === items.length) this.dropLastHoles();
    }
  }

  private dropLastHoles(): void {
    const { items } = this;
    for (; items.length > 0 && items[items.length - 1] === NIL; this.holes--) {
      // Setting the length is slow, but unlike `pop` it gives memory back.
      if (items.length % SHRINK_INTERVAL === 0) items.length--;
      else items.pop();
    }
  }

  private append(value: Slot): void {
    this.flags = 0;
    allocate(this.items.length === 0 ? LIST_BYTES + ITEM_BYTES : ITEM_BYTES);
    this.takeEntry(this.items.length + 1);
    this.items.push(copy(value));
    if (this.borrowed) return;
    while (this.at(this.items.length + 1) !== NIL) this.extend(this.items.length + 1);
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
    const entry = this.borrowed ? undefined : this.entryOf(integerSlot(position));
    if (!entry) return NIL;
    const { value } = entry;
    if (value !== NIL) this.remove(entry);
    this.unlist(entry);
    return value;
  }

  /** Turns what follows the first hole into entries, so that a queue's list does not grow for ever. */
  private spill(): void {
    const kept = this.items.indexOf(NIL);
    this.tellWatches();
    this.holes = 0;
    this.items.splice(kept).forEach((item, index) => {
      if (item !== NIL) this.setEntry(integerSlot(kept + index + 1), item);
    });
  }

  private setEntry(key: Slot, value: Slot): void {
    if (this.isBorrowing) this.rebuild();
    const entry = this.entryOf(key);
    if (entry && entry.value !== NIL) {
      if (value.type !== Tag.nil) this.overwrite(entry.value, value);
      else this.remove(entry);
    } else if (value.type !== Tag.nil) {
      this.flags = 0;
      if (entry) this.unlist(entry);
      this.compact();
      const isWhole = key.type === Tag.float && ((key.value as number) | 0) === key.value;
      this.add(isWhole ? integerSlot(key.value as number) : copy(key), copy(value));
    }
  }
}

function isSame(a: Slot, b: Slot): boolean {
  return a.type === b.type && (a.type === Tag.float ? Object.is(a.value, b.value) : rawEquals(a, b));
}

export function tableSlot(table: Table): Slot {
  return slot(Tag.table, table);
}
