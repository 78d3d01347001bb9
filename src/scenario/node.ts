// What all nodes share. A node is built from its own JSON alone, and acts only through the walk that visits it.

import type { Path } from "../protocol/ids.ts";
import type { Files } from "./files.ts";
import type { Json } from "./json.ts";
import type { ScenarioTask, ScenarioValue } from "./tasks.ts";

export interface Condition {
  readonly key: string;
  readonly value: ScenarioValue;
  readonly negated: boolean;
  /** It reads the world's scenario. */
  readonly global: boolean;
  readonly where: string;
}

export interface Node {
  readonly json: Json;
  readonly chance: number;
  readonly weight: number;
  readonly when: readonly Condition[];
  readonly act: (walk: Walk) => void;
}

/** One way of going through the nodes: with dice, or down every branch to see what could happen. */
export interface Walk {
  readonly files: Files;
  visit(node: Node): void;
  include(file: Path, from: Json): void;
  /** Whether the node's `when` holds. */
  admits(node: Node): boolean;
  /** `about` and `what` name the throw, so that it does not depend on how many came before. */
  happens(about: Json, what: string, chance: number): boolean;
  draw<T extends { readonly weight: number }>(about: Json, options: readonly T[], amount: number): T[];
  set(key: string, value: ScenarioValue): void;
  hasInserted(entry: Path | undefined): boolean;
  add(task: ScenarioTask): void;
}

/** `scenario.json` and what it includes choose values; `setup.json` and what it includes list tasks. */
export type Purpose = "values" | "tasks";

export interface Parts {
  readonly json: Json;
  /** Throws if the key is missing. */
  needed(key: string): Json;
  optional(key: string): Json | undefined;
  nodes(json: Json, underPick: boolean): Node[];
}

export interface NodeType {
  readonly type: string;
  /** Without one it may stand in either file. */
  readonly only?: Purpose;
  readonly keys: readonly string[];
  build(parts: Parts): Node["act"];
}
