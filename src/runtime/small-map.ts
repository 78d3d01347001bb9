// A Map for entries that come and go, and are mostly alone. V8 builds a Map's table anew each time that it empties.

export class SmallMap<K, V> {
  private firstKey: K | undefined;
  private firstValue: V | undefined;
  /** All are newer than the first. */
  private rest: Map<K, V> | undefined;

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

  /** Oldest first. */
  values(): V[] {
    const rest = [...(this.rest?.values() ?? [])];
    return this.firstValue === undefined ? rest : [this.firstValue, ...rest];
  }
}
