// Counts a builder's cards as saved data. They stay in memory while their objects sleep.

import { type ActorId, WORLD } from "../protocol/ids.ts";
import type { Card } from "../protocol/world.ts";
import { heapBytes } from "../runtime/heap.ts";
import type { Quotas } from "../runtime/quotas.ts";
import type { Places } from "./places.ts";

/** Call it before the places are loaded. */
export function chargeForCards(places: Places, quotas: Quotas): void {
  const charged = new Map<ActorId, Card>();
  places.watch((id) => {
    const owner = quotas.ownerOf(id);
    const card = places.held.get(id)?.card;
    if (owner === WORLD || card === charged.get(id)) return;
    if (card) charged.set(id, card);
    else charged.delete(id);
    quotas.set(owner, "stored", `card ${id}`, heapBytes(card));
  });
}
