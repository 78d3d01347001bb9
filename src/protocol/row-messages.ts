// Row sets, and what their keepers answer. Scripts know a row set as a `collection`, a word that the store has taken.

import { type ActorId, type Owner, WORLD } from "./ids.ts";
import type { Value } from "./values.ts";

export interface Row {
  readonly value: Value;
  /** A number, or null. */
  readonly rank: Value;
  /** Drawn afresh at each write, so that an update can tell whether the row is still the one that it read. */
  readonly stamp: number;
  /** The latest move of scripts that its key and value take account of. */
  readonly move?: number;
}

/** The stamp of a row that is not there. */
export const NO_STAMP = 0;

export type ListedRow = { readonly key: string } & Pick<Row, "value" | "rank">;

/** What the store keeps in `row_sets` for each that has rows, and in `row_owners` for all of one builder's. */
export interface RowTotals {
  readonly count: number;
  readonly bytes: number;
  /** The latest move of scripts that all of a set's keys take account of. */
  readonly move?: number;
}

/** The key of a row set in the store. */
export function rowSetKey(owner: Owner, name: string): string {
  return `${owner}/${name}`;
}

/** Each of the world's row sets has a keeper. A builder's all share one, and so make one read of the store at a time. */
export function keeperId(owner: Owner, name = ""): ActorId {
  return `rows:${rowSetKey(owner, owner === WORLD ? name : "")}`;
}

/** Whose rows the actor keeps, if it is a keeper. */
export function keeperOwner(id: ActorId): Owner | undefined {
  return id.startsWith("rows:") ? id.slice("rows:".length, id.indexOf("/", "rows:/".length)) : undefined;
}

/** `task` is the number of the sender's task. A null value deletes the row. */
export type ToKeeper = { readonly name: string } & (
  | { readonly type: "get_row"; readonly key: string }
  | { readonly type: "set_row"; readonly key: string; readonly value: Value; readonly rank: Value }
  /** Begins an update: it is answered when the task's turn at this key comes. */
  | { readonly type: "claim_row"; readonly key: string; readonly task: number }
  /** Ends an update. It writes only if the row still has the stamp, and gives whether it did. */
  | ({ readonly type: "replace_row"; readonly key: string; readonly task: number } & Row)
  /** Ends an update that has failed. */
  | { readonly type: "release_row"; readonly key: string; readonly task: number }
  | { readonly type: "count_rows" }
  | { readonly type: "top_rows"; readonly limit: number }
  | { readonly type: "list_rows"; readonly prefix: string; readonly after?: string; readonly limit: number }
  /** Deletes some of the rows, and gives how many. */
  | { readonly type: "clear_rows" }
);

export interface KeeperReplies {
  get_row: Row | null;
  claim_row: Row | null;
  replace_row: boolean;
  count_rows: number;
  top_rows: readonly ListedRow[];
  list_rows: readonly ListedRow[];
  clear_rows: number;
}
