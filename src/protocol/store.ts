// What the engine needs of a database: named collections of opaque records, changed in atomic batches.

export const COLLECTIONS = [
  "accounts",
  "objects",
  "places",
  "doors",
  "timers",
  "tasks",
  "mail",
  "instances",
  "scripts",
  "versions",
  "drafts",
  "audit",
  "world",
] as const;

export type Collection = (typeof COLLECTIONS)[number];

/** A null value deletes the record. */
export interface Write {
  readonly collection: Collection;
  readonly key: string;
  readonly value: Uint8Array | null;
}

export interface Store {
  get(collection: Collection, key: string): Promise<Uint8Array | undefined>;
  /** Every record whose key starts with the prefix, in key order. */
  scan(collection: Collection, prefix: string): Promise<[key: string, value: Uint8Array][]>;
  /** All or nothing, and on disk when it resolves. */
  commit(writes: readonly Write[]): Promise<void>;
  close(): Promise<void>;
}
