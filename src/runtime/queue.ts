// First in, first out, in constant time however long it grows.

const FIRST_SIZE = 2;
/** A ring that has grown beyond this is given up when it empties. */
const KEPT_SIZE = 256;
const NO_RING: undefined[] = [];

export class Queue<T> {
  /** Its size is a power of two, or 0. */
  private ring: (T | undefined)[] = NO_RING;
  private head = 0;
  private count = 0;

  get length(): number {
    return this.count;
  }

  push(item: T): void {
    if (this.count === this.ring.length) this.grow();
    this.ring[(this.head + this.count++) & (this.ring.length - 1)] = item;
  }

  peek(): T | undefined {
    return this.count === 0 ? undefined : this.ring[this.head];
  }

  shift(): T | undefined {
    const { ring, head } = this;
    if (this.count === 0) return undefined;
    const item = ring[head];
    ring[head] = undefined;
    this.head = --this.count === 0 ? 0 : (head + 1) & (ring.length - 1);
    if (this.count === 0 && ring.length > KEPT_SIZE) this.ring = NO_RING;
    return item;
  }

  private grow(): void {
    const { ring, head, count } = this;
    this.ring = new Array(Math.max(FIRST_SIZE, 2 * count));
    for (let i = 0; i < count; i++) this.ring[i] = ring[(head + i) & (count - 1)];
    this.head = 0;
  }
}
