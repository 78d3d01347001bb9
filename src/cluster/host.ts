// The world on this node, as the cluster needs it.

import type { Departure } from "../protocol/departure.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { Value } from "../protocol/values.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Router } from "../runtime/router.ts";
import type { Timers } from "../runtime/timers.ts";
import type { LeftWork } from "../runtime/work.ts";
import type { Removed } from "../world/things.ts";

type Which = (id: ActorId) => boolean;

/** What goes with actors that cross to another node, and that it would otherwise have to search for or do without. */
export interface Baggage {
  readonly work: readonly LeftWork[];
  readonly attributes: readonly (readonly [ActorId, (readonly [string, Value])[]])[];
  /** Those that are to wake at once. */
  readonly awake: readonly ActorId[];
}

export interface Host {
  readonly journal: Journal;
  readonly router: Router;
  readonly timers: Timers;
  /** Called on the first node to join, when nobody can be connected. Gives the code for claiming the world. */
  beginAfresh(hasCrashed: boolean): string;
  useClaimCode(code: string): void;
  adopt(isNew: Which): Promise<void>;
  /** Suspends the departing actors that are awake. */
  release(departure: Departure): Promise<void>;
  forget(hasLeft: Which): void;
  /** Whether the actor could be suspended in this very step, with nothing lost. */
  isAtRest(id: ActorId): boolean;
  /** Saves what it has under way, and gives false if some of that cannot be saved. */
  pack(id: ActorId): boolean;
  /** Suspends and forgets actors that are at rest and packed. */
  sendOff(actors: readonly ActorId[]): Baggage;
  welcome(actors: readonly ActorId[], baggage: Baggage): void;
  /** Another node has removed these. */
  tidyAfter(removed: ReadonlyMap<ActorId, Removed>): void;
  /** The milliseconds that each actor has cost since this was last asked. */
  loads(): Iterable<readonly [ActorId, number]>;
  /**
   * Called for the actors of nodes that have gone. Whatever those actors had not saved is lost. `arrived` resolves once
   * the actors that are crossing to this node are here.
   */
  handleLostActors(wasLost: Which, arrived: Promise<unknown>): void;
  /** Something that the world needs has gone or come back. */
  outage(of: "database" | "nats" | "nodes", down: boolean, error?: unknown): void;
}
