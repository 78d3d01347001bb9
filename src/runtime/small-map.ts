// A Map that mostly has no entry, or one. V8 gives even an empty Map a table, and builds it anew each time that it empties.

const NO_ENTRIES: readonly never[] = [];

export class SmallMap<K, V> {
  private firstKey: K | undefined;
  private firstValue: V | undefined;
  /** All are newer than the first. */
  private rest: Map<K, V> | undefined;

  constructor(entries: Iterable<readonly [K, V]> = NO_ENTRIES) {
    for (const [key, value] of entries) this.set(key, value);
  }

  get empty(): boolean {
    return this.firstKey === undefined && !this.rest;
  }

  get(key: K): V | undefined {
    return key === this.firstKey ? this.firstValue : this.rest?.get(key);
  }

  has(key: K): boolean {
    return this.get(key) !== undefined;
  }

  set(key: K, value: V): void {
    if (this.empty || key === this.firstKey) {
      this.firstKey = key;
      this.firstValue = value;
    } else this.rest = (this.rest ?? new Map<K, V>()).set(key, value);
  }

  delete(key: K): void {
    if (key === this.firstKey) this.firstKey = this.firstValue = undefined;
    else if (this.rest?.delete(key) && this.rest.size === 0) this.rest = undefined;
  }

  clear(): void {
    this.firstKey = this.firstValue = this.rest = undefined;
  }

  /** A copy, oldest first, as are the keys and the values. */
  entries(): [K, V][] {
    const entries: [K, V][] = this.firstKey === undefined ? [] : [[this.firstKey, this.firstValue as V]];
    this.rest?.forEach((value, key) => {
      entries.push([key, value]);
    });
    return entries;
  }

  keys(): K[] {
    return this.entries().map(([key]) => key);
  }

  values(): V[] {
    const rest = [...(this.rest?.values() ?? [])];
    return this.firstKey === undefined ? rest : [this.firstValue as V, ...rest];
  }
}
