// What the engine needs of a database: named collections of opaque records, changed in atomic batches.

/** These grow with time, so they are only ever read a page at a time. */
export const HISTORIES = ["ledger", "past_states", "visits"] as const;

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
  "row_sets",
  "row_owners",
  "pieces",
  "work",
  "states",
] as const;

/**
 * The rows of every row set, which is what scripts know as a `collection`. They have a table of their own, with an index
 * by rank, and are too many ever to be read at once. A record here is a `Row`, under a `rowKey`.
 */
export const ROWS = "rows";

/** No row set has a line break in its name. */
export function rowKey(set: string, key: string): string {
  return `${set}\n${key}`;
}

/** What only a cluster needs to store. A server that runs alone keeps only `logins`, for after a crash. */
const CLUSTER_COLLECTIONS = ["logins", "parties", "cluster", "remains"] as const;

export type ClusterCollection = (typeof CLUSTER_COLLECTIONS)[number];

/** What one node hands to another. It is put in the log of commits, and not kept as a record. */
export const CROSSINGS = "crossings";

export type Collection =
  (typeof COLLECTIONS)[number] | (typeof HISTORIES)[number] | typeof ROWS | typeof CROSSINGS | ClusterCollection;

/** Every node of a cluster hears of each change to these, through the log of commits. */
export const COPIED: ReadonlySet<Collection> = new Set<Collection>([
  ...(["accounts", "doors", "mail", "instances", "scripts", "world"] as const),
  ...(["logins", "parties", "cluster", CROSSINGS] as const),
]);

/** A null value deletes the record. */
export interface Write {
  readonly collection: Collection;
  readonly key: string;
  readonly value: Uint8Array | null;
  /** Other nodes are to hear of it, though its collection is not `COPIED`. */
  readonly isPublished?: boolean;
}

/** A part of a scan: at most `limit` records, from those whose keys come after the whole key `after`. */
export interface Page {
  readonly after?: string;
  readonly limit?: number;
  /** Only for rows: the page ends with the first that takes the sum of their values past so many bytes. */
  readonly bytes?: number;
  /** Only for the prefix of one whole row set: its rows that have a rank, highest first and then by key. */
  readonly byRank?: true;
}

/** Keys are ordered by their UTF-8, which is the order of code points. */
export function compareKeys(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** The least key that a scan can give. */
export function firstKey(prefix: string, { after }: Page): string {
  return after !== undefined && compareKeys(after, prefix) >= 0 ? `${after}\0` : prefix;
}

/** A read of rows may overtake a commit that has yet to resolve. */
export interface Store {
  get(collection: Collection, key: string): Promise<Uint8Array | undefined>;
  /** The records whose keys start with the prefix, in key order. */
  scan(collection: Collection, prefix: string, page?: Page): Promise<[key: string, value: Uint8Array][]>;
  /** All or nothing, and on disk when it resolves. */
  commit(writes: readonly Write[]): Promise<void>;
  close(): Promise<void>;
}

/** A node's changes, which grow until they are cut. */
export interface OpenBatch {
  /** Whether it changes what other nodes have a copy of, or decides on what they run, so that no other node may commit meanwhile. */
  isExclusive(): boolean;
  /** Asked again after a failed commit, it gives the same. */
  cut(): readonly Write[];
  /** Call it before applying any later commit, which the batch's changes must no longer override. */
  markCommitted(): void;
}

/** Orders the commits of several nodes, as far as they could notice one another's. */
export interface Sequencer {
  /** Applies what others have committed, and then cuts and writes the batch. After a rejection it is to be called again. */
  commit(batch: OpenBatch): Promise<void>;
}
