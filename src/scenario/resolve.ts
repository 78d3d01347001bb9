// Throws the dice. The same files and seed give the same result, and nothing outside is touched.

import { createHash } from "node:crypto";
import type { Path } from "../protocol/ids.ts";
import { FileWalk } from "./file-walk.ts";
import type { Files } from "./files.ts";
import type { Json } from "./json.ts";
import type { Node } from "./node.ts";
import type { ScenarioTask, ScenarioValue, Values } from "./tasks.ts";

export interface Given {
  readonly seed: number;
  /** Values that someone chose, which no `def` changes. */
  readonly pinned?: Values;
  /** What `$key` reads. Without it, this is the world's scenario, and `$key` is `key`. */
  readonly worldValues?: Values;
}

export class Resolution extends FileWalk {
  readonly values: Map<string, ScenarioValue>;
  private readonly given: Given;
  private readonly throws = new Map<string, number>();

  constructor(files: Files, given: Given) {
    super(files);
    this.given = given;
    this.values = new Map(given.pinned);
  }

  admits({ when }: Node): boolean {
    return when.every(({ key, value, negated, global }) => {
      const actual = ((global && this.given.worldValues) || this.values).get(key);
      // A flag that nothing has set is off.
      return ((actual ?? false) === value) !== negated;
    });
  }

  happens(about: Json, what: string, chance: number): boolean {
    return chance >= 1 || this.roll(about, what) < chance;
  }

  draw<T extends { readonly weight: number }>(about: Json, options: readonly T[], amount: number): T[] {
    const left = options.filter(({ weight }) => weight > 0);
    const drawn = new Set<T>();
    while (drawn.size < amount && left.length > 0) {
      let mark = this.roll(about, "draw") * left.reduce((sum, { weight }) => sum + weight, 0);
      const index = left.findIndex(({ weight }) => {
        mark -= weight;
        return mark < 0;
      });
      for (const option of left.splice(index, 1)) drawn.add(option);
    }
    return options.filter((option) => drawn.has(option));
  }

  set(key: string, value: ScenarioValue): void {
    if (!this.given.pinned?.has(key)) this.values.set(key, value);
  }

  // Each throw has dice of its own, so that pinning one value leaves the unrelated ones as they were.
  private roll(about: Json, what: string): number {
    const name = `${about.identity} ${what}`;
    const count = (this.throws.get(name) ?? 0) + 1;
    this.throws.set(name, count);
    return seededFraction(this.given.seed, `${name} ${count}`);
  }
}

/** In [0, 1). */
export function seededFraction(seed: number, name: string): number {
  return createHash("sha256").update(`${seed} ${name}`).digest().readUIntBE(0, 6) / 2 ** 48;
}

export function resolveScenario(
  files: Files,
  folder: Path,
  given: Given,
): { values: Values; tasks: readonly ScenarioTask[] } {
  const resolution = new Resolution(files, given);
  resolution.walkFolder(folder);
  return resolution;
}
