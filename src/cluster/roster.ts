// Which nodes there are, and which part of the world each runs. Pure.

import type { NodeRole } from "../protocol/nodes.ts";
import type { Zone } from "../protocol/zones.ts";

/** Zones are hashed to this many slots, and a slot is what moves between nodes. */
export const SLOTS = 128;

export interface Member {
  readonly id: string;
  readonly name: string;
  readonly role: NodeRole;
  readonly draining: boolean;
  /** How many steps of a whole-cluster shutdown this node has reached. The nodes wait for each other at each. */
  readonly steps?: number;
  /** The slots that it has just given away. Their actors do not wake until it has passed on all their letters. */
  readonly forwarding?: readonly number[];
}

export interface Roster {
  readonly members: readonly Member[];
  /** The id of each slot's node, or null while no node can take it. */
  readonly slots: readonly (string | null)[];
  readonly claimCode: string;
  /** The latest node to have left in good order, with every letter passed on. */
  readonly lastToQuit?: string;
}

export const EMPTY_ROSTER: Roster = { members: [], slots: Array<null>(SLOTS).fill(null), claimCode: "" };

/** FNV-1a, with its high bits folded in. */
export function hashedSlot(zone: Zone): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < zone.length; i++) hash = Math.imul(hash ^ zone.charCodeAt(i), 0x01000193);
  return ((hash ^ (hash >>> 16)) >>> 0) % SLOTS;
}

export function slotsOf({ slots }: Roster, node: string): number[] {
  return slots.flatMap((owner, slot) => (owner === node ? [slot] : []));
}

/** The nodes that may be given slots. */
export function takersIn({ members }: Roster): Member[] {
  return members.filter(({ role, draining }) => role !== "gateway" && !draining);
}

/** What a node holds beyond its share. It keeps the slots that have most load. */
export function surplusOf(roster: Roster, node: string, loadOf: (slot: number) => number = () => 0): number[] {
  const takers = takersIn(roster);
  const share = takers.some(({ id }) => id === node) ? Math.ceil(SLOTS / takers.length) : 0;
  return slotsOf(roster, node)
    .sort((a, b) => loadOf(b) - loadOf(a))
    .slice(share);
}

export function slotsInTransit({ members }: Roster): Set<number> {
  return new Set(members.flatMap(({ forwarding = [] }) => forwarding));
}

/** The slots whose actors may wake on the node. */
export function slotsRunBy(roster: Roster, node: string): Set<number> {
  const inTransit = slotsInTransit(roster);
  return new Set(slotsOf(roster, node).filter((slot) => !inTransit.has(slot)));
}

export function withMember(roster: Roster, member: Member): Roster {
  const isKnown = roster.members.some(({ id }) => id === member.id);
  const members = roster.members.map((other) => (other.id === member.id ? member : other));
  return { ...roster, members: isKnown ? members : [...members, member] };
}

export function withoutMembers(roster: Roster, gone: readonly string[]): Roster {
  const members = roster.members.filter(({ id }) => !gone.includes(id));
  return freed({ ...roster, members }, new Set(gone.flatMap((node) => slotsOf(roster, node))));
}

/** With no node that can take them, they are left to be dealt. */
export function freed(roster: Roster, slots: ReadonlySet<number>, to?: string): Roster {
  const heir = takersIn(roster).find(({ id }) => id === to)?.id ?? null;
  return { ...roster, slots: roster.slots.map((owner, slot) => (slots.has(slot) ? heir : owner)) };
}

/** Gives each free slot to the node that has fewest. */
export function dealt(roster: Roster): Roster {
  const loads = takersIn(roster).map(({ id }) => ({ id, count: slotsOf(roster, id).length }));
  const next = (): string | null => {
    const [lightest] = loads.sort((a, b) => a.count - b.count);
    if (lightest) lightest.count++;
    return lightest?.id ?? null;
  };
  return { ...roster, slots: roster.slots.map((owner) => owner ?? next()) };
}
