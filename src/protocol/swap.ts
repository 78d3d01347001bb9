// What two objects give each other in a swap, and how it may end.

import type { ActorId } from "./ids.ts";

export interface Side {
  readonly id: ActorId;
  readonly gold: number;
  readonly items: readonly ActorId[];
  /** If given, all that the items must hold, at any depth. */
  readonly inside?: readonly ActorId[];
}

/** Only the difference in gold moves, so the payer is the side that gives at least as much as the other. */
export interface Swap {
  readonly payer: Side;
  readonly payee: Side;
}

export type SwapResult = "done" | "gold" | "items" | "full" | "gone" | "same" | "denied";
