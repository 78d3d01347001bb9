// Changes the roster as nodes join, leave and die, and moves this node's share of the world to match.

import { setTimeout as delay } from "node:timers/promises";
import { type ActorId, nodeIn } from "../protocol/ids.ts";
import { isLasting, type OpenCall } from "../runtime/calls.ts";
import { Grace } from "../runtime/grace.ts";
import type { Host } from "./host.ts";
import type { Holder } from "./lease.ts";
import { type Gift, Loads } from "./loads.ts";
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
import type { Zones } from "./zones.ts";

export interface MembershipOptions {
  readonly self: Member;
  readonly host: Host;
  readonly placement: Placement;
  readonly post: PostOffice;
  readonly zones: Zones;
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
  readonly loads: Loads;
  private readonly options: MembershipOptions;
  /** The takings of slots that are under way. */
  private readonly underWay = new Set<Promise<void>>();
  private moving: Promise<void> | undefined;
  private onChange: (() => void) | undefined;
  private steps = 0;

  constructor(options: MembershipOptions) {
    this.options = options;
    this.loads = new Loads(options.placement, options.zones.places, () => options.host.loads());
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

  quit(hasPassedAllOn: boolean): Promise<void> {
    const { id } = this.options.self;
    return this.change((roster) => ({ ...withoutMembers(roster, [id]), ...(hasPassedAllOn && { lastToQuit: id }) }));
  }

  /** Resolves once it runs no part of the world. */
  async drain(): Promise<void> {
    await this.change((roster) => this.withSelf(roster, { draining: true }));
    while (this.moving || this.isReceiving) await (this.moving ?? this.nextChange());
  }

  /** Call it at each renewal of the lease. Once in a period it gives slots away, if another node has much less to do. */
  balance(holders: readonly Holder[], periodMs: number): void {
    const gift = this.loads.measure(periodMs) && this.idle && !this.isReceiving && this.loads.gift(holders);
    if (gift) this.moving = this.handOverAll(gift).catch(this.options.onFault);
  }

  /** Whether it has been given slots that it does not run yet. */
  private get isReceiving(): boolean {
    const { self, placement } = this.options;
    return placement.running.size < slotsOf(placement.roster, self.id).length;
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
    if (roster.slots.some((node, slot) => node !== old.slots[slot])) this.loads.restart();
    const departed = old.members.filter(({ id }) => id !== self.id && !placement.includes(id));
    for (const member of departed) onDeparted(member);
    post.followRoster();
    if (departed.length > 0)
      this.handleLostNodes(
        departed.map(({ id }) => id),
        old,
      );
    placement.departures.followRoster(old, roster, host.router.calls.latest);
    const ran = slotsRunBy(old, self.id);
    const gained = [...slotsRunBy(roster, self.id)].filter((slot) => !ran.has(slot));
    if (gained.length > 0) {
      const taking = this.take(gained).catch(onFault);
      this.underWay.add(taking);
      void taking.then(() => this.underWay.delete(taking));
    }
    this.goOn();
  }

  private handleLostNodes(nodes: readonly string[], old: Roster): void {
    const { host, placement, post } = this.options;
    const { departures, whereabouts } = placement;
    const wasLost = (id: ActorId): boolean => nodes.includes(placement.nodeOf(id, old) ?? "");
    const dead = nodes.filter((node) => node !== placement.roster.lastToQuit);
    // A lasting call is stored, and is found wherever its actor now is.
    const wentByWayOfOne = ({ call, to }: OpenCall): boolean =>
      !isLasting(call) &&
      nodeIn(to) === undefined &&
      dead.some((node) => [to, placement.slotOf(whereabouts.of(to))].some((it) => departures.followed(call, node, it)));
    host.router.calls.giveUpOn((open) => wasLost(open.to) || wentByWayOfOne(open));
    host.handleLostActors(wasLost, post.arrivals.settled());
  }

  private async take(slots: readonly number[]): Promise<void> {
    const { host, placement, zones } = this.options;
    // This awaits first, so that its reading has a commit to itself and not the one that changed the roster.
    await Promise.resolve();
    await zones.hold(slots);
    for (const slot of slots) placement.running.add(slot);
    const adopting = host.adopt(placement.inSlots(new Set(slots)));
    zones.crossings.notice();
    this.goOn();
    await adopting;
  }

  private goOn(): void {
    this.options.post.retry();
    this.moving ??= this.handOverAll().catch(this.options.onFault);
    this.onChange?.();
  }

  /** Hands over the gift, if there is one, and then whatever this node holds beyond its share. */
  private async handOverAll(gift?: Gift): Promise<void> {
    const { self, placement } = this.options;
    const surplus = (): number[] => surplusOf(placement.roster, self.id, this.loads.of);
    // This awaits even with no delay, so that a handover never starts inside the commit that changed the roster.
    await (placement.roster.members.some(({ draining }) => draining) ? delay(OTHERS_STOPPING_MS) : undefined);
    try {
      if (gift) await this.handOver(new Set(gift.slots), gift.to);
      for (let slots = surplus(); slots.length > 0 && !this.isReceiving; slots = surplus())
        await this.handOver(new Set(takersIn(placement.roster).length > 0 ? slots.slice(0, SLOTS_AT_A_TIME) : slots));
    } finally {
      this.moving = undefined;
    }
  }

  private async handOver(slots: ReadonlySet<number>, to?: string): Promise<void> {
    const { host, placement, post, zones } = this.options;
    const isLeaving = placement.inSlots(slots);
    const holding = post.beginDeparture(isLeaving);
    await host.release({
      includes: isLeaving,
      unblock: () => holding.unblock(),
      keepStep: () => this.keepStep(),
      seal: () => holding.seal(),
    });
    const giveAway = (roster: Roster): Roster => {
      host.forget(isLeaving);
      zones.drop(slots);
      return this.withSelf(freed(roster, slots, to), { forwarding: [...slots] });
    };
    await this.change(giveAway, () => post.endDeparture());
    await post.arrivals.settled();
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
}
