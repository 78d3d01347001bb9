// This node's view of the roster: where any actor lives.

import { type ActorId, nodeIn } from "../protocol/ids.ts";
import { type Zone, zoneOfId } from "../protocol/zones.ts";
import type { NodeReport, Nodes } from "../world/nodes.ts";
import { Departures } from "./departures.ts";
import { EMPTY_ROSTER, hashedSlot, type Roster, SLOTS, slotsOf } from "./roster.ts";
import type { Whereabouts } from "./whereabouts.ts";

const BY_ID = { of: zoneOfId, isIn: () => false, doubt(): void {} };

export class Placement implements Nodes {
  readonly id: string;
  readonly slotOf: (zone: Zone) => number;
  roster: Roster = EMPTY_ROSTER;
  /** It knows of no places until the node has a world. */
  whereabouts: Pick<Whereabouts, "of" | "isIn" | "doubt"> = BY_ID;
  /** The slots whose places are in this node's memory, and those of them whose actors may wake. */
  readonly held = new Set<number>();
  readonly running = new Set<number>();
  readonly departures = new Departures();

  constructor(id: string, slotOf: (zone: Zone) => number = hashedSlot) {
    this.id = id;
    this.slotOf = slotOf;
  }

  readonly holds = (zone: Zone): boolean => this.held.has(this.slotOf(zone));

  readonly runs = (zone: Zone): boolean => this.running.has(this.slotOf(zone));

  /** Gives a test of whether an actor is in one of these slots, which this node must hold. */
  inSlots(slots: ReadonlySet<number>): (id: ActorId) => boolean {
    const among = (zone: Zone): boolean => slots.has(this.slotOf(zone));
    return (id) => nodeIn(id) === undefined && this.whereabouts.isIn(id, among);
  }

  /** The id of the zone's node, or null while it has none. */
  nodeOfZone(zone: Zone, roster: Roster = this.roster): string | null {
    return roster.slots[this.slotOf(zone)] ?? null;
  }

  /** The same for an actor. Sessions and overseers never move. */
  nodeOf(id: ActorId, roster: Roster = this.roster): string | null {
    return nodeIn(id) ?? this.nodeOfZone(this.whereabouts.of(id), roster);
  }

  includes(node: string): boolean {
    return this.roster.members.some(({ id }) => id === node);
  }

  list(): NodeReport[] {
    return this.roster.members.map((member) => ({ ...member, share: slotsOf(this.roster, member.id).length / SLOTS }));
  }

  homeOf(id: ActorId): NodeReport | undefined {
    const node = this.nodeOf(id);
    return this.list().find((member) => member.id === node);
  }
}
