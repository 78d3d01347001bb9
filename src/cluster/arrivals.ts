// The actors that have crossed to this node, and do not wake until the node that they left has passed on their letters.

import type { ActorId } from "../protocol/ids.ts";
import { Grace } from "../runtime/grace.ts";
import { FLUSH_MS } from "./signals.ts";

export interface Arrival {
  readonly from: string;
  readonly number: number;
  readonly actors: readonly ActorId[];
  readonly onArrival: () => void;
}

/** The other node has stalled if it takes longer, since it waits only half as long for any third. */
const PATIENCE_MS = 2 * FLUSH_MS;

export class Arrivals {
  private readonly actors = new Set<ActorId>();
  private readonly underWay = new Set<Arrival>();

  get idle(): boolean {
    return this.underWay.size === 0;
  }

  includes(id: ActorId): boolean {
    return this.actors.has(id);
  }

  expect(arrival: Arrival): void {
    this.underWay.add(arrival);
    for (const id of arrival.actors) this.actors.add(id);
    const isIt = (other: Arrival): boolean => other === arrival;
    void new Grace(PATIENCE_MS).until(() => !this.underWay.has(arrival)).then(() => this.complete(isIt));
  }

  complete(which: (arrival: Arrival) => boolean): void {
    for (const arrival of [...this.underWay].filter(which)) {
      this.underWay.delete(arrival);
      for (const id of arrival.actors) this.actors.delete(id);
      arrival.onArrival();
    }
  }

  /** Resolves once those that are under way now have been completed. */
  async settled(): Promise<void> {
    const earlier = [...this.underWay];
    await new Grace(Number.POSITIVE_INFINITY).until(() => !earlier.some((arrival) => this.underWay.has(arrival)));
  }
}
