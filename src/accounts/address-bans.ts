// The banned addresses and networks, each under its `Network.text`, with the reason for its note.

import type { Clock } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import { Network } from "./networks.ts";
import { type Entry, Register } from "./register.ts";

export interface AddressBan extends Entry {
  readonly network: Network;
}

export class AddressBans extends Register {
  private readonly networks = new Map<string, Network>();

  constructor(journal: Journal, clock: Clock) {
    super(journal, clock, "ban ");
    this.onChange((key) => {
      const network = this.get(key) && Network.parse(key);
      if (network) this.networks.set(key, network);
      else this.networks.delete(key);
    });
  }

  /** The one that lasts longest comes first. */
  covering(address: Network): AddressBan[] {
    const bans = [...this.networks].flatMap(([key, network]) => {
      const entry = network.covers(address) && this.get(key);
      return entry ? { ...entry, network } : [];
    });
    return bans.sort((a, b) => (b.expires ?? Number.MAX_VALUE) - (a.expires ?? Number.MAX_VALUE));
  }
}
