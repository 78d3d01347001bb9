// What a script's top level declares, as plain data.

import type { Path } from "../protocol/ids.ts";
import type { Value } from "../protocol/values.ts";
import type { Card } from "../protocol/world.ts";

/** `path:line` of the declaration. */
export type Where = string;

export interface DeclaredExit {
  readonly to: Path;
  readonly door: string | undefined;
  readonly closed: boolean;
  readonly locked: boolean;
  readonly key: Path | undefined;
  readonly reset: number | undefined;
  readonly hidden: boolean;
  readonly where: Where;
}

export interface Scenery {
  /** The name and its aliases, in lower case. */
  readonly keywords: readonly string[];
  readonly description: string;
}

export interface KeptObject {
  readonly path: Path;
  readonly count: number;
  readonly respawn: number | undefined;
  readonly where: Where;
}

export interface DeclaredTimer {
  readonly name: string;
  readonly seconds: number;
}

export interface Declarations {
  name: string | undefined;
  aliases: readonly string[];
  short: string | undefined;
  long: string | undefined;
  readonly fields: Map<string, Value>;
  readonly exits: Map<string, DeclaredExit>;
  readonly scenery: Scenery[];
  readonly objects: KeptObject[];
  readonly timers: DeclaredTimer[];
}

/** A script as it loads with an empty `state`: enough to make a thing of it, or to stand in for one that is stopped. */
export interface Blueprint {
  readonly declared: Declarations;
  readonly card: Omit<Card, "stamp">;
  /** Handlers that it names but does not define, as messages. */
  readonly missingHandlers: readonly string[];
}

export function noDeclarations(): Declarations {
  return {
    name: undefined,
    aliases: [],
    short: undefined,
    long: undefined,
    fields: new Map(),
    exits: new Map(),
    scenery: [],
    objects: [],
    timers: [],
  };
}
