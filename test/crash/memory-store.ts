// A store in memory that can give a copy of itself as it was after any commit.

import { type Collection, compareKeys, type Page, type Store, type Write } from "../../src/protocol/store.ts";
import { rowColumns } from "../../src/store/row-columns.ts";

export type Records = Map<Collection, Map<string, Uint8Array>>;

function copyOf(records: Records): Records {
  return new Map([...records].map(([collection, byKey]) => [collection, new Map(byKey)]));
}

function apply(records: Records, writes: readonly Write[]): void {
  for (const { collection, key, value } of writes) {
    const byKey = records.get(collection) ?? new Map<string, Uint8Array>();
    records.set(collection, byKey);
    if (value) byKey.set(key, value);
    else byKey.delete(key);
  }
}

type Entry = [key: string, value: Uint8Array];

function byRank(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, rank: rowColumns(...entry).rank }))
    .filter(({ rank }) => rank !== null)
    .sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0))
    .map(({ entry }) => entry);
}

export class MemoryStore implements Store {
  private readonly first: Records;
  private readonly records: Records;
  private readonly commits: (readonly Write[])[] = [];
  private readonly onCommit: () => void;

  /** `onCommit` is called in the step that cuts the batch, so what it sees is what the batch covers. */
  constructor(records: Records, onCommit: () => void) {
    this.first = records;
    this.records = copyOf(records);
    this.onCommit = onCommit;
  }

  copy(): Records {
    return copyOf(this.records);
  }

  /** Like `copy`, but it costs nothing until the result is called. */
  copyLater(): () => Records {
    const { length } = this.commits;
    return () => {
      const records = copyOf(this.first);
      for (const writes of this.commits.slice(0, length)) apply(records, writes);
      return records;
    };
  }

  async get(collection: Collection, key: string): Promise<Uint8Array | undefined> {
    return this.records.get(collection)?.get(key);
  }

  async scan(collection: Collection, prefix: string, page: Page = {}): Promise<Entry[]> {
    const { after, limit, bytes = Number.POSITIVE_INFINITY } = page;
    const entries = [...(this.records.get(collection) ?? [])]
      .filter(([key]) => key.startsWith(prefix) && (after === undefined || compareKeys(key, after) > 0))
      .sort(([a], [b]) => compareKeys(a, b));
    let sum = 0;
    return (page.byRank ? byRank(entries) : entries).slice(0, limit).filter(([, value]) => {
      sum += value.length;
      return sum - value.length <= bytes;
    });
  }

  async commit(writes: readonly Write[]): Promise<void> {
    apply(this.records, writes);
    this.commits.push(writes);
    this.onCommit();
  }

  async close(): Promise<void> {}
}
