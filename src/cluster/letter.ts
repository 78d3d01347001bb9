// What nodes send one another on behalf of actors.

import type { Letter } from "../runtime/letter.ts";

export interface Signal {
  readonly type: "ping" | "pong" | "clear";
  readonly from: string;
  /** Of the ping, or of the crossing that is cleared. */
  readonly number: number;
}

export type Contents =
  | {
      readonly letter: Letter;
      /** The letter went first to a node that its actor has left, so it is older than those that come straight. */
      readonly forwarded?: boolean;
    }
  | { readonly signal: Signal };

/** It is not opened before its reader has applied all the commits that its sender had. */
export type Parcel = Contents & { readonly seq: number };

const MOST_HELD = 100_000;

/** Drops the letter if too many are held. A caller then finds out when its deadline passes. */
export function holdIn(letters: Letter[], letter: Letter): void {
  if (letters.length < MOST_HELD) letters.push(letter);
}
