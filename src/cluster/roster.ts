// Which nodes there are, and which part of the world each runs. Pure.

import {
  type ActorId,
  areaOf,
  homeOf,
  instanceKeyOf,
  isArea,
  isPlayer,
  pathOf,
  WORLD,
  workbenchUser,
} from "../protocol/ids.ts";
import type { NodeRole } from "../protocol/nodes.ts";
import { keeperOwner } from "../protocol/row-messages.ts";

/** Groups are hashed to this many slots, and a slot is what moves between nodes. */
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
}

export const EMPTY_ROSTER: Roster = { members: [], slots: Array<null>(SLOTS).fill(null), claimCode: "" };

/** The group that an actor always shares a node with: a player, an instance, or an area with all its objects. */
export function groupOf(id: ActorId): string {
  const rowsOf = keeperOwner(id);
  // A builder's rows stay with their home, so that one node counts both against their quota.
  if (rowsOf !== undefined) return rowsOf === WORLD ? id : isArea(rowsOf) ? rowsOf : areaOf(homeOf(rowsOf));
  return isPlayer(id) ? id : (workbenchUser(id) ?? instanceKeyOf(id) ?? areaOf(pathOf(id)));
}

/** FNV-1a, with its high bits folded in. */
export function hashedSlot(group: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < group.length; i++) hash = Math.imul(hash ^ group.charCodeAt(i), 0x01000193);
  return ((hash ^ (hash >>> 16)) >>> 0) % SLOTS;
}

export function slotsOf({ slots }: Roster, node: string): number[] {
  return slots.flatMap((owner, slot) => (owner === node ? [slot] : []));
}

/** The nodes that may be given slots. */
export function takersIn({ members }: Roster): Member[] {
  return members.filter(({ role, draining }) => role !== "gateway" && !draining);
}

/** What a node holds beyond its share. */
export function surplusOf(roster: Roster, node: string): number[] {
  const takers = takersIn(roster);
  const share = takers.some(({ id }) => id === node) ? Math.ceil(SLOTS / takers.length) : 0;
  return slotsOf(roster, node).slice(share);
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

export function freed(roster: Roster, slots: ReadonlySet<number>): Roster {
  return { ...roster, slots: roster.slots.map((owner, slot) => (slots.has(slot) ? null : owner)) };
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
