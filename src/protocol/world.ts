// What objects show of themselves.

import type { ActorId, Path } from "./ids.ts";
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
