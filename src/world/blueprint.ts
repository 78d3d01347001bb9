// What a script's top level declares, as plain data.

import type { Path } from "../protocol/ids.ts";
import type { Table, Value } from "../protocol/values.ts";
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

export interface Landmark {
  readonly name: string;
  readonly direction: string | undefined;
}

export interface DeclaredFieldSet {
  readonly rooms: readonly Path[];
  readonly exit: Path;
  readonly timeLimit: number | undefined;
  readonly minPlayers: number;
  readonly maxPlayers: number;
  readonly minLevel: number | undefined;
  readonly maxInstances: number;
  readonly scenario: Path | undefined;
  readonly where: Where;
}

export interface PluginCommand {
  /** It comes last for abbreviations, and `help` does not list it. */
  readonly minor: boolean;
  readonly verb: string;
  readonly aliases: readonly string[];
  readonly usage: string;
  readonly help: string;
}

export interface HelpTopic {
  readonly names: readonly string[];
  /** Undefined if it is in the catalogue. */
  readonly text: string | undefined;
}

export interface DeclaredCheck {
  readonly kind: "veil" | "guard";
  /** It is asked only about players who have this. */
  readonly attribute: string | undefined;
}

export interface DeclaredPlugin {
  readonly commands: PluginCommand[];
  readonly topics: HelpTopic[];
  /** The events that it may claim, and those that it watches. */
  readonly triggers: string[];
  readonly watches: string[];
  /** Whether it adds to menus, and whether it has panels. */
  menu?: true;
  panels?: true;
  /** The names of its web routes. */
  routes?: readonly string[];
  checks?: readonly DeclaredCheck[];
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
  /** How many ticks lie between runs, by name. */
  readonly rhythms: Map<string, number>;
  readonly landmarks: Landmark[];
  fieldSet: DeclaredFieldSet | undefined;
  plugin: DeclaredPlugin | undefined;
  virtual?: true;
}

/** A script as it loads with an empty `state`: enough to make a thing of it, or to stand in for one that is stopped. */
export interface Blueprint {
  readonly declared: Declarations;
  readonly card: Omit<Card, "stamp">;
  readonly exports: readonly string[];
  /** What the top level put in `state`, if anything. */
  readonly state?: Table;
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
    rhythms: new Map(),
    landmarks: [],
    fieldSet: undefined,
    plugin: undefined,
  };
}
