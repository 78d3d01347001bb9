// The part of a table that is not its list: keys in the order they were added, and a hash table over them.

import { copy, NIL, type Slot, Tag } from "./fengari.ts";
import { hashOfInteger, SEED, scramble } from "./hash.ts";
import { allocate } from "./meter.ts";
import { hashOfChars, LuaString } from "./strings.ts";

const INDEX_BYTES = 200;
const ENTRY_BYTES = 180;

/** So many entries are searched one by one. */
const FEW = 6;

/** In place of the hash of an entry that no key leads to. */
const UNLISTED = -1;

/** A removed entry keeps its place, with NIL as its value, so that a traversal can go on from it. */
export class Entry {
  /** It may be a constant of some code, and is never written to. */
  key: Slot;
  value: Slot;
  hash: number;
  next: Entry | undefined = undefined;
  nextInBucket: Entry | undefined = undefined;

  constructor(key: Slot, value: Slot, hash: number) {
    this.key = key;
    this.value = value;
    this.hash = hash;
  }
}

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);
const identities = new WeakMap<object, number>();
let identified = 0;

function nextIdentity(): number {
  identified = (identified + 1) | 0;
  return hashOfInteger(identified);
}

function hashOfKey({ value }: Slot): number {
  if (typeof value === "number") return (value | 0) === value ? hashOfInteger(value) : hashOfFloat(value);
  if (value instanceof LuaString) return value.hash;
  if (value instanceof Entries) return value.identity < 0 ? identify(value) : value.identity;
  if (typeof value === "string") return hashOfChars(value);
  if (value === null || typeof value === "boolean") return Number(value);
  const identity = identities.get(value as object) ?? nextIdentity();
  identities.set(value as object, identity);
  return identity;
}

function hashOfFloat(value: number): number {
  float[0] = value;
  return hashOfInteger(scramble((halves[0] ?? 0) ^ SEED) + (halves[1] ?? 0));
}

function identify(table: Entries): number {
  table.identity = nextIdentity();
  return table.identity;
}

/** The parser uses handles that hold numbers, to tell an integer constant from a float. */
function isSameKey(a: Slot, b: Slot): boolean {
  if (a.type === Tag.string) return b.type === Tag.string && (a.value as LuaString).equals(b.value as LuaString);
  return a.value === b.value && (a.type === Tag.handle) === (b.type === Tag.handle);
}

export class Entries {
  first: Entry | undefined = undefined;
  /** Its hash as a key, once it has been one. */
  identity = -1;
  protected live = 0;
  protected removed = 0;
  /** Whether the entries belong to another table, or there are none. They must be copied before a write. */
  protected borrowed = true;
  private last: Entry | undefined = undefined;
  private buckets: (Entry | undefined)[] | undefined = undefined;

  /** Gives a new table the entries of one that never changes, which costs nothing until this one is written to. */
  borrow(template: Entries): this {
    this.buckets = template.buckets;
    this.first = template.first;
    return this;
  }

  get isBorrowing(): boolean {
    return this.borrowed && this.first !== undefined;
  }

  /** The value under a string key. */
  field(key: LuaString): Slot {
    const { hash } = key;
    const { buckets } = this;
    let entry = buckets === undefined ? this.first : buckets[hash & (buckets.length - 1)];
    for (; entry !== undefined; entry = buckets === undefined ? entry.next : entry.nextInBucket) {
      if (entry.hash !== hash) continue;
      const { type, value } = entry.key;
      if (value === key || (type === Tag.string && key.equals(value as LuaString))) return entry.value;
    }
    return NIL;
  }

  /** Whether a traversal can go on from this entry's key. Not so for one that was removed, and then replaced. */
  finds(entry: Entry): boolean {
    return entry.hash !== UNLISTED;
  }

  /** Adds the next entry of an image, and takes ownership of the cells. A removed one has NIL as its value, and a nil key unless it was found. */
  restoreEntry(key: Slot, value: Slot): void {
    const old = this.entryOf(key);
    if (old) this.unlist(old);
    this.add(key, value, key.type === Tag.nil ? UNLISTED : hashOfKey(key));
    if (value !== NIL) return;
    this.live--;
    this.removed++;
  }

  protected get entryBytes(): number {
    return this.borrowed ? 0 : INDEX_BYTES + (this.live + this.removed) * ENTRY_BYTES;
  }

  /** It may be a removed one. */
  entryOf(key: Slot): Entry | undefined {
    if (this.first === undefined) return undefined;
    const hash = hashOfKey(key);
    const { buckets } = this;
    let entry = buckets === undefined ? this.first : buckets[hash & (buckets.length - 1)];
    for (; entry !== undefined; entry = buckets === undefined ? entry.next : entry.nextInBucket) {
      if (entry.hash === hash && isSameKey(entry.key, key)) return entry;
    }
    return undefined;
  }

  /** Takes ownership of the value's cell. No listed entry may have the key. */
  protected add(key: Slot, value: Slot, hash = hashOfKey(key)): void {
    allocate(this.borrowed ? INDEX_BYTES + ENTRY_BYTES : ENTRY_BYTES);
    this.borrowed = false;
    const entry = new Entry(key, value, hash);
    if (this.last) this.last.next = entry;
    else this.first = entry;
    this.last = entry;
    this.live++;
    const count = this.live + this.removed;
    if (count <= FEW) return;
    if (this.buckets && count <= this.buckets.length) this.list(entry);
    else this.growBuckets();
  }

  protected remove(entry: Entry): void {
    entry.value = NIL;
    this.live--;
    this.removed++;
  }

  protected rekey(entry: Entry, key: Slot): void {
    this.unlist(entry);
    entry.key = key;
    entry.hash = hashOfKey(key);
    this.list(entry);
  }

  /** Leaves it in the order, where no lookup finds it. */
  protected unlist(entry: Entry): void {
    const { buckets } = this;
    if (buckets && entry.hash !== UNLISTED) {
      const bucket = entry.hash & (buckets.length - 1);
      let before = buckets[bucket];
      if (before === entry) buckets[bucket] = entry.nextInBucket;
      else {
        while (before && before.nextInBucket !== entry) before = before.nextInBucket;
        if (before) before.nextInBucket = entry.nextInBucket;
      }
    }
    entry.hash = UNLISTED;
  }

  protected compact(): void {
    if (this.removed > 4 && this.removed > this.live) this.rebuild();
  }

  /** Makes entries of its own, without the removed ones. */
  protected rebuild(): void {
    let entry = this.first;
    this.forgetEntries();
    for (; entry; entry = entry.next) if (entry.value !== NIL) this.add(entry.key, copy(entry.value), entry.hash);
  }

  protected forgetEntries(): void {
    this.buckets = undefined;
    this.borrowed = true;
    this.first = undefined;
    this.last = undefined;
    this.live = 0;
    this.removed = 0;
  }

  private list(entry: Entry): void {
    const { buckets } = this;
    if (!buckets || entry.hash === UNLISTED) return;
    const bucket = entry.hash & (buckets.length - 1);
    entry.nextInBucket = buckets[bucket];
    buckets[bucket] = entry;
  }

  private growBuckets(): void {
    this.buckets = new Array(4 * (this.buckets?.length ?? 4)).fill(undefined);
    for (let entry = this.first; entry; entry = entry.next) this.list(entry);
  }
}
