// A short list of the staff's entries that run out, which every node has in memory.

import type { Clock } from "../runtime/clock.ts";
import { copyInto, type Journal } from "../runtime/journal.ts";

export interface Entry {
  /** The name of whoever made it. */
  readonly by: string;
  readonly made: number;
  /** Null if the entry never expires. */
  readonly expires: number | null;
  readonly note: string;
}

export class Register {
  private readonly journal: Journal;
  private readonly clock: Clock;
  private readonly prefix: string;
  private readonly entries = new Map<string, Entry>();
  private readonly listeners: ((key: string) => void)[] = [];

  /** The entries are among the world's records, under the prefix. */
  constructor(journal: Journal, clock: Clock, prefix: string) {
    this.journal = journal;
    this.clock = clock;
    this.prefix = prefix;
    journal.follow<Entry>("world", (all) => {
      const news = all.flatMap((item) =>
        item.key.startsWith(prefix) ? { ...item, key: item.key.slice(prefix.length) } : [],
      );
      copyInto(this.entries, news);
      for (const { key } of news) this.announce(key);
    });
  }

  async load(): Promise<void> {
    for (const [key, entry] of await this.journal.scan<Entry>("world", this.prefix)) {
      this.entries.set(key.slice(this.prefix.length), entry);
      this.announce(key.slice(this.prefix.length));
    }
  }

  /** The listener hears of each entry that is loaded, set or deleted, on whichever node. */
  onChange(listener: (key: string) => void): void {
    this.listeners.push(listener);
  }

  /** Undefined once it has run out. */
  get(key: string): Entry | undefined {
    const entry = this.entries.get(key);
    return entry && (entry.expires === null || entry.expires > this.clock.now()) ? entry : undefined;
  }

  /** Those that have yet to run out, oldest first. */
  all(): [key: string, entry: Entry][] {
    return [...this.entries].filter(([key]) => this.get(key)).sort(([, a], [, b]) => a.made - b.made);
  }

  set(key: string, entry: Entry): void {
    this.entries.set(key, entry);
    this.journal.put("world", this.prefix + key, entry);
    this.announce(key);
  }

  delete(key: string): void {
    this.entries.delete(key);
    this.journal.delete("world", this.prefix + key);
    this.announce(key);
  }

  async deleteExpired(): Promise<void> {
    const expired = (): string[] => [...this.entries.keys()].filter((key) => !this.get(key));
    if (expired().length === 0) return;
    // Another node may be setting one of them anew.
    await this.journal.exclusive(() => {
      for (const key of expired()) this.delete(key);
    });
  }

  private announce(key: string): void {
    for (const listener of this.listeners) listener(key);
  }
}
