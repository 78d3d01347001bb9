// What each owner holds and spends, against what it may.

import { overLimit } from "../protocol/errors.ts";
import { homeOwnerOf, isArea, type Owner, type OwnerOf, WORLD } from "../protocol/ids.ts";
import type { LimitName, Limits } from "../protocol/limits.ts";
import { Allowance } from "./allowance.ts";
import type { Clock } from "./clock.ts";

const HOLDINGS = {
  memory: { what: "too much Lua memory", world: "world_memory_bytes", builder: "builder_memory_bytes" },
  objects: { what: "too many objects", world: "world_objects", builder: "builder_objects" },
  tasks: { what: "too many tasks", world: "world_tasks", builder: "builder_tasks" },
  timers: { what: "too many timers", world: "world_timers", builder: "builder_timers" },
  stored: { what: "too much saved data", world: undefined, builder: "builder_stored_bytes" },
  code: { what: "too much compiled code and declared text", world: undefined, builder: "builder_code_bytes" },
} as const;

export type Holding = keyof typeof HOLDINGS;

interface Ledger {
  readonly held: Record<Holding, number>;
  /** What has been `set`, by key. */
  readonly entries: Map<string, number>;
  readonly log_bytes_per_second: Allowance;
  readonly builder_output_bytes_per_second: Allowance;
  readonly builder_moves_per_second: Allowance;
}

export class Quotas {
  /** Who is charged for an actor or a script. */
  readonly ownerOf: OwnerOf;
  private readonly limits: Limits;
  private readonly clock: Clock;
  private readonly ledgers = new Map<Owner, Ledger>();

  constructor(limits: Limits, clock: Clock, ownerOf = homeOwnerOf) {
    this.ownerOf = ownerOf;
    this.limits = limits;
    this.clock = clock;
  }

  owners(): Owner[] {
    return [...this.ledgers.keys()];
  }

  held(owner: Owner, holding: Holding): number {
    return this.ledger(owner).held[holding];
  }

  add(owner: Owner, holding: Holding, amount: number): void {
    this.ledger(owner).held[holding] += amount;
  }

  /** Makes this the amount that a builder holds under that key, whatever it was. The world is not charged. */
  set(owner: Owner, holding: Holding, key: string, amount: number): void {
    if (owner === WORLD) return;
    const { held, entries } = this.ledger(owner);
    held[holding] += amount - (entries.get(key) ?? 0);
    if (amount > 0) entries.set(key, amount);
    else entries.delete(key);
  }

  isSet(owner: Owner, key: string): boolean {
    return this.ledger(owner).entries.has(key);
  }

  /** Takes back what was `set` under each key that passes the test, which must all be of this holding. */
  unset(holding: Holding, test: (key: string) => boolean): void {
    for (const [owner, { entries }] of this.ledgers)
      for (const key of entries.keys()) if (test(key)) this.set(owner, holding, key, 0);
  }

  /** Everything that the owner has a limit on. */
  usage(owner: Owner): { limit: LimitName; held: number }[] {
    return (Object.keys(HOLDINGS) as Holding[]).flatMap((holding) => {
      const limit = this.limitOn(owner, holding);
      return limit ? [{ limit, held: this.held(owner, holding) }] : [];
    });
  }

  limitOn(owner: Owner, holding: Holding): LimitName | undefined {
    return HOLDINGS[holding][owner === WORLD ? "world" : "builder"];
  }

  allows(owner: Owner, holding: Holding, more: number): boolean {
    if (holding === "objects" && !this.allows(owner, "stored", more)) return false;
    const limit = this.limitOn(owner, holding);
    return !limit || more <= 0 || this.held(owner, holding) + more <= this.limits[limit];
  }

  /** Throws a Refusal if the owner may not hold this much more. */
  check(owner: Owner, holding: Holding, more: number): void {
    // Each object brings a card, which is saved data.
    if (holding === "objects") this.check(owner, "stored", more);
    const limit = this.limitOn(owner, holding);
    if (!limit || this.allows(owner, holding, more)) return;
    throw overLimit(`${HOLDINGS[holding].what} for one owner`, limit, this.limits[limit]);
  }

  /** Returns false, and spends nothing, if the owner's allowance has run out for now. */
  spend(owner: Owner, rate: keyof Ledger & LimitName, amount: number): boolean {
    return this.ledger(owner)[rate].spend(amount, this.limits[rate], this.clock.now());
  }

  /** For an area that has been moved. */
  rename(from: Owner, to: Owner): void {
    const ledger = this.ledgers.get(from);
    this.ledgers.delete(from);
    if (ledger) this.ledgers.set(to, ledger);
  }

  /** An area's rows and its keys on players are charged under the name that it first had. */
  private nameNow(owner: Owner): Owner {
    const heir = isArea(owner) ? this.ownerOf(`${owner}/`) : WORLD;
    return heir === WORLD ? owner : heir;
  }

  private ledger(name: Owner): Ledger {
    const owner = this.nameNow(name);
    let ledger = this.ledgers.get(owner);
    if (!ledger) {
      ledger = {
        held: { memory: 0, objects: 0, tasks: 0, timers: 0, stored: 0, code: 0 },
        entries: new Map(),
        log_bytes_per_second: new Allowance(),
        builder_output_bytes_per_second: new Allowance(),
        builder_moves_per_second: new Allowance(),
      };
      this.ledgers.set(owner, ledger);
    }
    return ledger;
  }
}
