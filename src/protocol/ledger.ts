// What the ledger holds.

import type { ActorId } from "./ids.ts";

/** What asked for a change. */
export interface Source {
  /** `/town/well:7`, a path alone if no line is known, or else the id of the player who typed it. */
  readonly script: string;
  /** The line of std that it went through, or `eval`. */
  readonly via?: string;
}

/** The source of a change to a purse whose gold goes into the mail or comes out of it. The mail makes the entry. */
export const MAILED: Source = { script: "(mail)" };

export const BY_SERVER: Source = { script: "(the server)" };

/** `what` is an amount of gold or the id of an item. It was made if `from` is null, and destroyed if `to` is. */
export type Entry = readonly [
  what: number | ActorId,
  from: ActorId | null,
  to: ActorId | null,
  script: string,
  via: string | null,
];

/** The `what` of the last entry of a day for an owner, in `from`, who has used up `limits.ledger_entries_per_day`. */
export const CUT_OFF = "(cut off)";

/** The record `ledger` in the collection `world`. */
export interface Books {
  /** The gold that there was before the first page. */
  readonly opening: number;
  /** Pages with this stamp or an earlier one are part of `opening`, and are due to be deleted. */
  readonly since: number;
  /** The stamp of the latest page. A single server saves it only now and then. */
  readonly last: number;
  /** While the ledger is turned off, its sum at that time. */
  readonly closing?: number;
}

/** Where a move of scripts falls among the pages. Those up to `stamp` hold the names from before it. */
export interface MoveMark {
  readonly stamp: number;
  readonly move: number;
}

/** The keys of marks in the collection `world` begin with this, and go on with their stamps. */
export const MOVE_MARKS = "ledger move ";

const STAMPS_PER_MS = 1000;

/** A page is a list of entries. Its stamp tells its time, and is higher than that of any page that its node wrote before. */
export function stampAt(time: number): number {
  return Math.floor(time) * STAMPS_PER_MS;
}

export function timeOf(stamp: number): number {
  return Math.floor(stamp / STAMPS_PER_MS);
}

/** Two nodes may use one stamp, so each adds its id. */
export function pageKey(stamp: number, node?: string): string {
  return String(Math.max(stamp, 0)).padStart(16, "0") + (node ? ` ${node}` : "");
}

/** A key that comes after that of every page with this stamp, and before any later. */
export function keyAfter(stamp: number): string {
  return `${pageKey(stamp)}~`;
}

export function stampOf(key = "0"): number {
  return Number.parseInt(key, 10);
}

/** What the entry adds to the gold in the world. */
export function gainOf([what, from, to]: Entry): number {
  return typeof what === "number" ? (from === null ? what : 0) - (to === null ? what : 0) : 0;
}
