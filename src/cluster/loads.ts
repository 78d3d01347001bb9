// Measures what each of this node's slots costs it, and chooses which to give to a node that has less to do.

import type { ActorId } from "../protocol/ids.ts";
import type { Holder } from "./lease.ts";
import type { NodePlaces } from "./node-places.ts";
import type { Placement } from "./placement.ts";
import { takersIn } from "./roster.ts";

/** Loads are in milliseconds a second. A thing counts a little for its memory alone, so that large zones spread too. */
const LOAD_OF_A_THING = 0.001;
/** A move makes players wait for a moment, so it must take at least this much off the node, and this share of its load. */
const LEAST_WORTH_MOVING = { load: 10, share: 0.1 };

export interface Gift {
  readonly slots: readonly number[];
  readonly to: string;
}

/** The slots that best close the gap between this load and another node's lighter one. Pure. */
export function slotsToShed(loads: ReadonlyMap<number, number>, lighter: number): number[] {
  const total = sumOf(loads.values());
  const shed = new Map<number, number>();
  let gap = total - lighter;
  for (const [slot, load] of [...loads].sort(([, a], [, b]) => b - a)) {
    // Any load under the gap would narrow it, but one close to it would only swap the two nodes' parts.
    if (load === 0 || load > (gap * 2) / 3) continue;
    shed.set(slot, load);
    gap -= 2 * load;
  }
  const { load, share } = LEAST_WORTH_MOVING;
  return sumOf(shed.values()) >= Math.max(load, share * total) ? [...shed.keys()] : [];
}

function sumOf(numbers: Iterable<number>): number {
  return [...numbers].reduce((sum, number) => sum + number, 0);
}

export class Loads {
  /** Null until it has been measured with the slots as they now are. */
  total: number | null = null;
  private readonly placement: Placement;
  private readonly places: NodePlaces;
  private readonly spent: () => Iterable<readonly [ActorId, number]>;
  private bySlot = new Map<number, number>();
  private since: number | undefined;

  constructor(placement: Placement, places: NodePlaces, spent: () => Iterable<readonly [ActorId, number]>) {
    this.placement = placement;
    this.places = places;
    this.spent = spent;
  }

  /** A slot that has only just come is taken to be heavy, so that it is not the first to go again. */
  readonly of = (slot: number): number => this.bySlot.get(slot) ?? Number.MAX_SAFE_INTEGER;

  /** Call it when any slot has changed nodes. */
  restart(): void {
    this.total = null;
    this.since = undefined;
    for (const slot of this.bySlot.keys()) if (!this.placement.held.has(slot)) this.bySlot.delete(slot);
  }

  /** Call it often. Gives true each time that it has measured a whole period. */
  measure(periodMs: number): boolean {
    const { placement, places, since } = this;
    const now = performance.now();
    if (since !== undefined && now - since < periodMs) return false;
    const spent = [...this.spent()];
    this.since = now;
    if (since === undefined) return false;
    const bySlot = new Map([...placement.running].map((slot) => [slot, 0]));
    const add = (id: ActorId, load: number): void => {
      const zone = places.whereabouts.known(id);
      const slot = zone === undefined ? -1 : placement.slotOf(zone);
      if (bySlot.has(slot)) bySlot.set(slot, (bySlot.get(slot) ?? 0) + load);
    };
    for (const [id, ms] of spent) add(id, (1000 * ms) / (now - since));
    for (const id of places.held.holders()) add(id, LOAD_OF_A_THING * places.held.contents(id).size);
    this.bySlot = bySlot;
    this.total = sumOf(bySlot.values());
    return true;
  }

  /** What would make the lightest node's load more even with this one's. Others may give to it in the same period. */
  gift(holders: readonly Holder[]): Gift | undefined {
    const { id, roster } = this.placement;
    const others = takersIn(roster)
      .filter((taker) => taker.id !== id)
      .map((taker) => ({ to: taker.id, load: holders.find(({ node }) => node === taker.id)?.load ?? null }));
    const known = others.flatMap(({ to, load }) => (load === null ? [] : [{ to, load }]));
    const [lightest] = known.sort((a, b) => a.load - b.load);
    if (!lightest || known.length < others.length) return undefined;
    const slots = slotsToShed(this.bySlot, lightest.load);
    return slots.length > 0 ? { slots, to: lightest.to } : undefined;
  }
}
