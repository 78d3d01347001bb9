// The processes that run a world, as its actors see them.

import type { ActorId } from "../protocol/ids.ts";

export interface Nodes {
  /** The actor on each that tells of what is awake there. */
  overseers(): readonly ActorId[];
  /** Asks each to stop cleanly. */
  shutDown(): void;
}
