// What objects show of themselves, and where they are.

import type { ActorId, Owner, Path } from "./ids.ts";
import type { Value } from "./values.ts";

/** All that others need in order to list a thing, match its name or decide whether to wake it. */
export interface Card {
  readonly name: string;
  /** The name and its aliases, in lower case. */
  readonly keywords: readonly string[];
  readonly short: string;
  /** The public fields and those that the engine knows. */
  readonly fields: readonly (readonly [string, Value])[];
  readonly verbs: readonly string[];
  readonly hooks: readonly string[];
  readonly exits: readonly string[];
  /** Of a room that has run: it changes whenever its exits do. */
  readonly exitsDigest?: string;
  readonly hasScenery: boolean;
  readonly rhythms: readonly Rhythm[];
  /** Of a player from whom a plugin hides their surroundings. */
  readonly veiled?: true;
  /** Names the code that made this card. */
  readonly stamp: number;
}

export const DOOR_STATES = ["open", "closed", "locked"] as const;

export type DoorState = (typeof DOOR_STATES)[number];

export interface Door {
  /** The same on both sides. */
  readonly id: string;
  readonly name: string;
  readonly shared: boolean;
  readonly initial: DoorState;
  readonly key: Path | undefined;
  readonly resetSeconds: number | undefined;
}

export interface Exit {
  readonly direction: string;
  readonly to: ActorId;
  readonly hidden: boolean;
  readonly door: Door | undefined;
}

export interface Description {
  readonly title: string;
  readonly text: string;
  readonly exits: readonly Exit[];
}

export function cardField(card: Pick<Card, "fields">, key: string): Value {
  for (const [name, value] of card.fields) if (name === key) return value;
  return null;
}

/** When an `every_ticks` runs. */
export interface Rhythm {
  readonly every: number;
  readonly phase: number;
}

export function isDue({ every, phase }: Rhythm, tick: number): boolean {
  return tick % every === phase;
}

export interface PlaceRecord {
  readonly id: ActorId;
  /** Null for a room, and for an instance of a field set. */
  parent: ActorId | null;
  /** Rises with every move, so it also gives the order of arrival. */
  version: number;
  card: Card;
  /** The object whose `add_object` still counts this one. */
  keeper: ActorId | null;
  /** The size of a builder's object in the store, so that the quota is known without waking it. */
  storedBytes: number;
  /** The player who left it with a builder, and who alone can take it back. */
  leftBy?: ActorId;
  /** The player who last carried it, if it has been put down or given to an NPC. */
  droppedBy?: ActorId;
  /** Its gold as the ledger has it, so that it can be destroyed without being woken. */
  gold?: number;
  /** In a cluster, the zone that it has left, until that zone's node has handed its actor over. */
  pin?: string;
  /** Its id before its script was last moved, so that other nodes do not take that one for destroyed. */
  was?: ActorId;
  /** The granted area that owns it. It is worked out anew whenever the record is read in. */
  area?: Owner;
  /** The `value` of an area's thing, once the area's budget has paid for it. */
  worth?: number;
}

export type Place = Readonly<PlaceRecord>;
