// Renews a node's lease, and learns from each renewal which members are dead and which are out of reach.

import { setTimeout as delay } from "node:timers/promises";
import type { CommitLog } from "./commit-log.ts";
import { type Contact, Standoffs } from "./contact.ts";
import type { Holder, Lease } from "./lease.ts";
import type { Life } from "./life.ts";
import type { Placement } from "./placement.ts";
import type { Member } from "./roster.ts";

export interface HeartbeatOptions {
  readonly lease: Lease;
  readonly leaseMs: number;
  readonly contact: Contact;
  readonly placement: Placement;
  readonly life: Life;
  readonly log: Pick<CommitLog, "applied" | "need">;
  /** Null until it has been measured. */
  readonly load: () => number | null;
  /** Hears of each renewal while the node is on the roster. */
  readonly onRenewed: (holders: readonly Holder[]) => void;
  readonly onOutage: (down: boolean, error?: unknown) => void;
  readonly onLost: (reason: string) => void;
}

const BEATS_PER_LEASE = 10;

export class Heartbeat {
  /** The members that were found to have no lease. */
  dead: readonly string[] = [];
  private readonly options: HeartbeatOptions;
  private readonly standoffs = new Standoffs(BEATS_PER_LEASE);

  constructor(options: HeartbeatOptions) {
    this.options = options;
  }

  /** The members that have a lease, but do not answer. */
  get silent(): Member[] {
    const { placement, contact } = this.options;
    return placement.roster.members.filter(({ id }) => !contact.reaches(id) && !this.dead.includes(id));
  }

  /** Goes on for as long as the node lives. */
  async keepUp(): Promise<void> {
    const { leaseMs, life, onOutage } = this.options;
    for (;;) {
      await delay(leaseMs / BEATS_PER_LEASE);
      if (life.isOver) return;
      try {
        await this.beat();
        onOutage(false);
      } catch (error) {
        if (!life.isOver) onOutage(true, error);
      }
    }
  }

  async beat(): Promise<void> {
    const { lease, contact, placement, life, log, load, onRenewed, onLost } = this.options;
    // The roster is read before the query. Each member had a lease by then, so one that now has none has lost it.
    const members = placement.roster.members.map(({ id }) => id);
    const reach = [...new Set([placement.id, ...members])].filter((id) => contact.reaches(id)).length;
    const { holders, lastSeq } = await lease.renew(log.applied, reach, load());
    const own = holders.find(({ node }) => node === placement.id);
    if (!own) onLost("its lease was revoked");
    if (!own || life.isOver) return;
    log.need(lastSeq);
    this.dead = members.filter((id) => !holders.some(({ node }) => node === id) && placement.includes(id));
    if (life.isMember) this.makeWayIfCutOff(own, holders);
    contact.ping(holders.map(({ node }) => node));
    if (life.isMember) onRenewed(holders);
  }

  private makeWayIfCutOff(own: Holder, holders: readonly Holder[]): void {
    const { contact, placement, onLost } = this.options;
    const { members } = placement.roster;
    const unreached = holders.filter(({ node }) => !contact.reaches(node));
    const living = members.map(({ id }) => id).filter((id) => !this.dead.includes(id));
    const winner = this.standoffs.judge(own, unreached, living);
    const name = members.find(({ id }) => id === winner)?.name ?? "a new node";
    if (winner) onLost(`it cannot reach ${name} through NATS`);
  }
}
