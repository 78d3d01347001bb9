// Changes the roster as nodes join, leave and die, and moves this node's share of the world to match.

import { setTimeout as delay } from "node:timers/promises";
import type { ActorId } from "../protocol/ids.ts";
import type { Departure } from "../protocol/nodes.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Router } from "../runtime/router.ts";
import type { Placement } from "./placement.ts";
import type { PostOffice } from "./post-office.ts";
import { dealt, freed, type Member, type Roster, surplusOf, takersIn, withMember, withoutMembers } from "./roster.ts";

type Which = (id: ActorId) => boolean;

/** The world on this node, as the cluster needs it. */
export interface Host {
  readonly journal: Journal;
  readonly router: Router;
  /** No node is running, so nobody is in the game. Gives a code to claim it by. */
  beginAfresh(): string;
  useClaimCode(code: string): void;
  adopt(isNew: Which): Promise<void>;
  /** Suspends those that are awake. */
  release(departure: Departure): Promise<void>;
  forget(hasLeft: Which): void;
  /** These were on nodes that have gone, with whatever they had not saved. */
  mourn(wasLost: Which): void;
  /** Something that the world needs has gone or come back. */
  outage(of: "database" | "nats" | "nodes", down: boolean, error?: unknown): void;
}

export interface MembershipOptions {
  readonly self: Member;
  readonly host: Host;
  readonly placement: Placement;
  readonly post: PostOffice;
  readonly onDeparted: (member: Member) => void;
  readonly onFault: (error: unknown) => void;
}

const KEY = "roster";
/** Players of the slots that are moving wait until all of them have moved. */
const SLOTS_AT_A_TIME = 16;
/** Nodes that are stopped together should learn so before they hand anything to one another. */
const OTHERS_STOPPING_MS = 100;
const STEP_MS = 5000;
const POLL_MS = 5;

export class Membership {
  private readonly options: MembershipOptions;
  private readonly underWay = new Set<Promise<void>>();
  private moving: Promise<void> | undefined;
  private steps = 0;

  constructor(options: MembershipOptions) {
    this.options = options;
    options.host.journal.follow<Roster>("cluster", ([news]) => news?.record && this.see(news.record));
  }

  get idle(): boolean {
    return !this.moving && this.underWay.size === 0;
  }

  async load(): Promise<void> {
    const { host, placement } = this.options;
    const [[, roster] = []] = await host.journal.shared<Roster>("cluster", KEY);
    if (roster) placement.roster = roster;
  }

  /** Resolves once it runs any slots that had no node. Its share of the rest follows. */
  async join(dead: readonly string[]): Promise<void> {
    const { self, host } = this.options;
    await this.change((old) => {
      const roster = withoutMembers(old, dead);
      const claimCode = roster.members.length === 0 ? host.beginAfresh() : roster.claimCode;
      return withMember({ ...roster, claimCode }, self);
    });
    await Promise.all(this.underWay);
  }

  expel(dead: readonly string[]): Promise<void> {
    return this.change((roster) => withoutMembers(roster, dead));
  }

  /** Resolves once it runs no part of the world. */
  async drain(): Promise<void> {
    await this.change((roster) => withMember(roster, { ...this.options.self, draining: true }));
    while (this.moving) await this.moving;
  }

  private change(edit: (roster: Roster) => Roster): Promise<void> {
    const { host, placement } = this.options;
    return host.journal.exclusive(() => {
      const roster = dealt(edit(placement.roster));
      host.journal.share("cluster", KEY, roster);
      this.see(roster);
    });
  }

  private see(roster: Roster): void {
    const { self, host, placement, post, onDeparted, onFault } = this.options;
    const old = placement.roster;
    placement.roster = roster;
    host.useClaimCode(roster.claimCode);
    host.outage("nodes", roster.slots.includes(null));
    const departed = old.members.filter(({ id }) => id !== self.id && !placement.includes(id));
    for (const member of departed) onDeparted(member);
    if (departed.length > 0) host.mourn((id) => departed.some((member) => member.id === placement.nodeOf(id, old)));
    post.retry();
    const gained = new Set(
      roster.slots.flatMap((node, slot) => (node === self.id && old.slots[slot] !== node ? [slot] : [])),
    );
    if (gained.size > 0) {
      const adopting = host.adopt(this.inSlots(gained)).catch(onFault);
      this.underWay.add(adopting);
      void adopting.then(() => this.underWay.delete(adopting));
    }
    this.moving ??= this.shed().catch(onFault);
  }

  private async shed(): Promise<void> {
    const { self, placement } = this.options;
    // Never in the middle of the commit that told of the change.
    await (placement.roster.members.some(({ draining }) => draining) ? delay(OTHERS_STOPPING_MS) : undefined);
    try {
      for (
        let slots = surplusOf(placement.roster, self.id);
        slots.length > 0;
        slots = surplusOf(placement.roster, self.id)
      ) {
        await this.handOver(new Set(takersIn(placement.roster).length > 0 ? slots.slice(0, SLOTS_AT_A_TIME) : slots));
      }
    } finally {
      this.moving = undefined;
    }
  }

  private async handOver(slots: ReadonlySet<number>): Promise<void> {
    const { host, placement, post } = this.options;
    const isLeaving = this.inSlots(slots);
    await host.release({ includes: isLeaving, keepStep: () => this.keepStep(), seal: post.beginDeparture(isLeaving) });
    await this.change((roster) => {
      host.forget(isLeaving);
      // If the other nodes have gone meanwhile, these slots come back, and are new again.
      placement.roster = freed(roster, slots);
      return placement.roster;
    });
    post.endDeparture();
    await host.journal.saved();
  }

  private async keepStep(): Promise<boolean> {
    const { self, placement } = this.options;
    if (takersIn(placement.roster).length > 0) return false;
    const steps = ++this.steps;
    await this.change((roster) => withMember(roster, { ...self, draining: true, steps }));
    const lags = (other: Member): boolean => (other.steps ?? 0) < steps && placement.roster.slots.includes(other.id);
    for (let waited = 0; waited < STEP_MS && placement.roster.members.some(lags); waited += POLL_MS)
      await delay(POLL_MS);
    return true;
  }

  private inSlots(slots: ReadonlySet<number>): Which {
    return (id) => slots.has(this.options.placement.slotOf(id) ?? -1);
  }
}
