// Counts open connections, in all and by address.

import { overLimit, type Refusal } from "../protocol/errors.ts";
import type { Limits } from "../protocol/limits.ts";

export class Headcount {
  private readonly limits: Limits;
  private readonly byAddress = new Map<string, number>();
  private total = 0;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  /** Gives a Refusal, and counts nothing, if there is no room. */
  enter(address: string): Refusal | undefined {
    const { connections, connections_per_address: each } = this.limits;
    const count = this.byAddress.get(address) ?? 0;
    if (each > 0 && count >= each) {
      return overLimit("Too many connections from your address. Close one first", "connections_per_address", each);
    }
    if (this.total >= connections) return overLimit("The server is full. Try again later", "connections", connections);
    this.byAddress.set(address, count + 1);
    this.total++;
    return undefined;
  }

  leave(address: string): void {
    const count = this.byAddress.get(address) ?? 0;
    if (count > 1) this.byAddress.set(address, count - 1);
    else this.byAddress.delete(address);
    this.total--;
  }
}
