// Keeps actors from waking until their stored letters have been read, and then keeps those letters for their waking.

import type { ActorId } from "../protocol/ids.ts";
import { addresseeOf, type Letter } from "./letter.ts";

export class Recoveries {
  private readonly underWay = new Set<{ covers(id: ActorId): boolean; readonly done: Promise<unknown> }>();
  private readonly backlogs = new Map<ActorId, Letter[]>();

  async during(covers: (id: ActorId) => boolean, reading: Promise<void>): Promise<void> {
    const recovery = { covers, done: Promise.allSettled([reading]) };
    this.underWay.add(recovery);
    await reading.finally(() => this.underWay.delete(recovery));
  }

  /** Undefined unless letters are being recovered: to this actor, or with no id to any. */
  of(id?: ActorId): Promise<unknown> | undefined {
    if (this.underWay.size === 0) return undefined;
    const found = [...this.underWay].filter(({ covers }) => id === undefined || covers(id));
    return found.length > 0 ? Promise.all(found.map(({ done }) => done)) : undefined;
  }

  /** For an actor that is waking. */
  keep(letter: Letter): void {
    const id = addresseeOf(letter);
    if (!this.backlogs.get(id)?.push(letter)) this.backlogs.set(id, [letter]);
  }

  /** Puts it ahead of those that were read from the store. */
  keepFirst(letter: Letter): void {
    const id = addresseeOf(letter);
    this.backlogs.set(id, [letter, ...this.take(id)]);
  }

  take(id: ActorId): readonly Letter[] {
    const backlog = this.backlogs.get(id) ?? [];
    this.backlogs.delete(id);
    return backlog;
  }
}
