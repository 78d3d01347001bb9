// Remembers which actors have left which nodes. A call made before they left may still go by way of the node, or have its
// reply there, and so is lost if that node dies.

import type { ActorId } from "../protocol/ids.ts";
import type { Roster } from "./roster.ts";

/** A call is answered long before so many more have left. */
const MOST_KEPT = 10_000;

export class Departures {
  /** By node, and then by actor or slot: the number of this node's latest call when it heard of the departure. */
  private readonly byNode = new Map<string, Map<ActorId | number, number>>();

  note(node: string, actorOrSlot: ActorId | number, latestCall: number): void {
    const left = this.byNode.get(node) ?? new Map<ActorId | number, number>();
    left.delete(actorOrSlot);
    this.byNode.set(node, left.set(actorOrSlot, latestCall));
    for (const oldest of left.keys()) if (left.size <= MOST_KEPT || !left.delete(oldest)) break;
  }

  /** Whether the actor or the slot has left the node since this call was made. */
  followed(call: number, node: string, actorOrSlot: ActorId | number): boolean {
    return call <= (this.byNode.get(node)?.get(actorOrSlot) ?? Number.NEGATIVE_INFINITY);
  }

  /** Call it once any calls that went by way of a node that has died have been given up. */
  followRoster(old: Roster, roster: Roster, latestCall: number): void {
    for (const { id, forwarding = [] } of roster.members) {
      const before = old.members.find((member) => member.id === id)?.forwarding ?? [];
      for (const slot of forwarding) if (!before.includes(slot)) this.note(id, slot, latestCall);
    }
    for (const node of this.byNode.keys()) if (!roster.members.some(({ id }) => id === node)) this.byNode.delete(node);
  }
}
