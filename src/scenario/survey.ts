// Goes down every branch of a scenario, to learn all that it could do and what is wrong with it.

import type { Path } from "../protocol/ids.ts";
import { FileWalk } from "./file-walk.ts";
import type { Files } from "./files.ts";
import type { Json } from "./json.ts";
import type { Condition, Node } from "./node.ts";
import type { ScenarioValue } from "./tasks.ts";

export class Survey extends FileWalk {
  /** Every value that a `def` can give each key. */
  readonly possible = new Map<string, Set<ScenarioValue>>();
  private readonly conditions = new Set<Condition>();

  admits({ when }: Node): boolean {
    for (const condition of when) this.conditions.add(condition);
    return true;
  }

  /** What one branch inserts is still there for another to draw. */
  override hasInserted(): boolean {
    return false;
  }

  happens(): boolean {
    return true;
  }

  draw<T>(_about: Json, options: readonly T[]): T[] {
    return [...options];
  }

  set(key: string, value: ScenarioValue): void {
    this.possible.set(key, (this.possible.get(key) ?? new Set<ScenarioValue>()).add(value));
  }

  /** Each `when` that tests for a value which nothing gives. `world` is the survey that `$key` refers to. */
  impossibleConditions(world: Survey | undefined): string[] {
    return [...this.conditions].flatMap(({ key, value, global, where }) => {
      const possible = (global ? world : this)?.possible.get(key);
      if (possible && (possible.has(value) || value === false)) return [];
      const source = global ? "no def in the world's scenario" : "no def";
      const others = possible ? `; it can be ${[...possible].map((other) => JSON.stringify(other)).join(", ")}` : "";
      return `${where}: when: ${source} sets ${key} to ${JSON.stringify(value)}${others}`;
    });
  }
}

/** Throws a Refusal for the first fault in the files themselves. */
export function surveyScenario(files: Files, folder: Path): Survey {
  const survey = new Survey(files);
  survey.walkFolder(folder);
  return survey;
}

export function hasScenario(files: Files, folder: Path): boolean {
  return ["scenario", "setup"].some((name) => files.read(`${folder}/${name}.json`) !== undefined);
}
