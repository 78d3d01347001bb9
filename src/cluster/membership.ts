// Changes the roster as nodes join, leave and die, and moves this node's share of the world to match.

import { setTimeout as delay } from "node:timers/promises";
import type { Departure } from "../protocol/departure.ts";
import type { ActorId } from "../protocol/ids.ts";
import { Grace } from "../runtime/grace.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Router } from "../runtime/router.ts";
import type { Placement } from "./placement.ts";
import type { PostOffice } from "./post-office.ts";
import {
  dealt,
  freed,
  type Member,
  type Roster,
  slotsOf,
  slotsRunBy,
  surplusOf,
  takersIn,
  withMember,
  withoutMembers,
} from "./roster.ts";

type Which = (id: ActorId) => boolean;

/** The world on this node, as the cluster needs it. */
export interface Host {
  readonly journal: Journal;
  readonly router: Router;
  /** Called on the first node to join, when nobody can be connected. Gives the code for claiming the world. */
  beginAfresh(hasCrashed: boolean): string;
  useClaimCode(code: string): void;
  adopt(isNew: Which): Promise<void>;
  /** Suspends the departing actors that are awake. */
  release(departure: Departure): Promise<void>;
  forget(hasLeft: Which): void;
  /** Called for the actors of nodes that have gone. Whatever those actors had not saved is lost. */
  handleLostActors(wasLost: Which): void;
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
/** Longer than another node waits for its actors to come to rest. */
const STEP_MS = 10_000;

export class Membership {
  private readonly options: MembershipOptions;
  private readonly underWay = new Set<Promise<void>>();
  private moving: Promise<void> | undefined;
  private onChange: (() => void) | undefined;
  private steps = 0;

  constructor(options: MembershipOptions) {
    this.options = options;
    options.host.journal.follow<Roster>("cluster", ([news]) => news?.record && this.applyRoster(news.record));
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
      const claimCode = roster.members.length === 0 ? host.beginAfresh(old.members.length > 0) : roster.claimCode;
      return withMember({ ...roster, claimCode }, self);
    });
    await Promise.all(this.underWay);
  }

  expel(dead: readonly string[]): Promise<void> {
    return this.change((roster) => withoutMembers(roster, dead));
  }

  /** Resolves once it runs no part of the world. */
  async drain(): Promise<void> {
    await this.change((roster) => this.withSelf(roster, { draining: true }));
    while (this.moving || this.isReceiving) await (this.moving ?? this.nextChange());
  }

  /** Whether it has been given slots that it does not run yet. */
  private get isReceiving(): boolean {
    const { self, placement } = this.options;
    return slotsRunBy(placement.roster, self.id).size < slotsOf(placement.roster, self.id).length;
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => {
      this.onChange = resolve;
    });
  }

  private withSelf(roster: Roster, changes: Partial<Member>): Roster {
    const { self } = this.options;
    return withMember(roster, { ...(roster.members.find(({ id }) => id === self.id) ?? self), ...changes });
  }

  private change(edit: (roster: Roster) => Roster, inSameStep?: () => void): Promise<void> {
    const { host, placement } = this.options;
    return host.journal.exclusive(() => {
      const roster = dealt(edit(placement.roster));
      host.journal.share("cluster", KEY, roster);
      this.applyRoster(roster);
      inSameStep?.();
    });
  }

  private applyRoster(roster: Roster): void {
    const { self, host, placement, post, onDeparted, onFault } = this.options;
    const old = placement.roster;
    placement.roster = roster;
    host.useClaimCode(roster.claimCode);
    host.outage("nodes", roster.slots.includes(null));
    const departed = old.members.filter(({ id }) => id !== self.id && !placement.includes(id));
    for (const member of departed) onDeparted(member);
    if (departed.length > 0)
      host.handleLostActors((id) => departed.some((member) => member.id === placement.nodeOf(id, old)));
    const ran = slotsRunBy(old, self.id);
    const gained = new Set([...slotsRunBy(roster, self.id)].filter((slot) => !ran.has(slot)));
    if (gained.size > 0) {
      const adopting = host.adopt(this.inSlots(gained)).catch(onFault);
      this.underWay.add(adopting);
      void adopting.then(() => this.underWay.delete(adopting));
    }
    post.retry();
    this.moving ??= this.handOverSurplus().catch(onFault);
    this.onChange?.();
  }

  private async handOverSurplus(): Promise<void> {
    const { self, placement } = this.options;
    // This awaits even with no delay, so that a handover never starts inside the commit that changed the roster.
    await (placement.roster.members.some(({ draining }) => draining) ? delay(OTHERS_STOPPING_MS) : undefined);
    try {
      for (
        let slots = surplusOf(placement.roster, self.id);
        slots.length > 0 && !this.isReceiving;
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
    const holding = post.beginDeparture(isLeaving);
    await host.release({
      includes: isLeaving,
      unblock: () => holding.unblock(),
      keepStep: () => this.keepStep(),
      seal: () => holding.seal(),
    });
    const giveAway = (roster: Roster): Roster => {
      host.forget(isLeaving);
      return this.withSelf(freed(roster, slots), { forwarding: [...slots] });
    };
    await this.change(giveAway, () => post.endDeparture());
    // The first round gathers the letters that others had sent here, and the second sees them to their new nodes.
    await post.flush(placement.roster.members.map(({ id }) => id));
    await post.flush([...slots].flatMap((slot) => placement.roster.slots[slot] ?? []));
    await this.change((roster) => this.withSelf(roster, { forwarding: [] }));
    await host.journal.saved();
  }

  private async keepStep(): Promise<boolean> {
    const { placement } = this.options;
    if (takersIn(placement.roster).length > 0) return false;
    const steps = ++this.steps;
    await this.change((roster) => this.withSelf(roster, { steps }));
    const lags = (other: Member): boolean => (other.steps ?? 0) < steps && placement.roster.slots.includes(other.id);
    await new Grace(STEP_MS).until(() => !placement.roster.members.some(lags));
    return true;
  }

  private inSlots(slots: ReadonlySet<number>): Which {
    return (id) => slots.has(this.options.placement.slotOf(id) ?? -1);
  }
}
