// Finds which nodes this one can reach through NATS, and whether it must make way for one that reaches more.

import type { NatsConnection } from "@nats-io/transport-node";
import type { Holder } from "./lease.ts";

/** A node is out of reach once it has let so many pings go unanswered. */
const MISSES = 4;

export class Contact {
  private readonly nats: NatsConnection;
  private readonly node: string;
  /** For each node that has ever answered, the pings since. */
  private readonly unanswered = new Map<string, number>();

  constructor(nats: NatsConnection, node: string) {
    this.nats = nats;
    this.node = node;
    nats.subscribe(`mummer.ping-${node}`, { callback: (error, ping) => void (error || ping.respond(node)) });
    nats.subscribe(`mummer.pong-${node}`, {
      callback: (error, pong) => void (error || this.unanswered.set(pong.string(), 0)),
    });
  }

  reaches(node: string): boolean {
    return (this.unanswered.get(node) ?? MISSES) < MISSES;
  }

  /** Call it at each renewal of the lease, with all the holders. A node pings itself too, to test its own link. */
  ping(nodes: readonly string[]): void {
    for (const [node, count] of this.unanswered) {
      if (nodes.includes(node)) this.unanswered.set(node, count + 1);
      else this.unanswered.delete(node);
    }
    for (const node of nodes) this.nats.publish(`mummer.ping-${node}`, "", { reply: `mummer.pong-${this.node}` });
  }
}

/** Of two nodes that live but cannot reach each other, the one that reaches fewer must go, or else the newer side. */
export class Standoffs {
  private readonly renewalsToLose: number;
  private losing = new Map<string, { readonly expires: number; readonly renewals: number }>();

  constructor(renewalsToLose: number) {
    this.renewalsToLose = renewalsToLose;
  }

  /** Gives a node that this one must make way for. `seniority` has the living members in the order in which they joined. */
  judge(own: Holder, unreached: readonly Holder[], seniority: readonly string[]): string | undefined {
    const otherSide = new Set(unreached.map(({ node }) => node));
    const firstOnThisSide = seniority.findIndex((member) => !otherSide.has(member));
    const isSenior = (node: string): boolean => seniority.slice(0, firstOnThisSide).includes(node);
    const winners = unreached.filter(
      ({ node, reach }) => reach > own.reach || (reach === own.reach && reach > 0 && isSenior(node)),
    );
    // Only the other's renewals count, since one that has frozen or died still shows its old reach.
    this.losing = new Map(
      winners.map(({ node, expires }) => {
        const before = this.losing.get(node) ?? { expires, renewals: 0 };
        return [node, { expires, renewals: before.renewals + Number(expires !== before.expires) }];
      }),
    );
    return [...this.losing].find(([, { renewals }]) => renewals >= this.renewalsToLose)?.[0];
  }
}
