// Finds accounts' keys by their names, and by what those look like. It is not stored, so the table of look-alikes may grow.

import { accountKey } from "../protocol/ids.ts";
import { shapeOf, spellingOf } from "./look-alikes.ts";

export class NameIndex {
  private readonly byName = new Map<string, string>();
  /** Those that are spelt so come before those that only have the shape. */
  private readonly bySkeleton = new Map<string, readonly string[]>();

  keyOf(name: string): string | undefined {
    return this.byName.get(accountKey(name.trim()));
  }

  /** The accounts for whose names this text could be taken, likeliest first. */
  keysLike(name: string): string[] {
    return [...this.under(spellingOf(name)), ...this.under(shapeOf(name))];
  }

  add(name: string, key: string): void {
    const [spelling, shape] = [spellingOf(name), shapeOf(name)];
    this.byName.set(accountKey(name), key);
    this.bySkeleton.set(spelling, [key, ...this.under(spelling)]);
    if (shape !== spelling) this.bySkeleton.set(shape, [...this.under(shape), key]);
  }

  remove(name: string, key: string): void {
    // Another node's commit may have given the name to someone else already.
    if (this.keyOf(name) === key) this.byName.delete(accountKey(name));
    for (const skeleton of [spellingOf(name), shapeOf(name)]) {
      const others = this.under(skeleton).filter((other) => other !== key);
      if (others.length > 0) this.bySkeleton.set(skeleton, others);
      else this.bySkeleton.delete(skeleton);
    }
  }

  private under(skeleton: string): readonly string[] {
    return this.bySkeleton.get(skeleton) ?? [];
  }
}
