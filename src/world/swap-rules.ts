// Whether a swap can be made, as far as places and authority decide it. Each side's own actor judges its gold.

import { type ActorId, isLiving, isRoom, scriptKind } from "../protocol/ids.ts";
import type { Side, Swap, SwapResult } from "../protocol/swap.ts";
import { cardField } from "../protocol/world.ts";
import type { Agent } from "./agent.ts";
import { denySwap, denyWriting, isStray, otherOwnerOf, overloadedBy } from "./authority.ts";
import { exists, hasRoomFor, isOpen } from "./things.ts";
import type { World } from "./world.ts";

type Rule = (world: World, giver: Side, taker: Side) => boolean;

export function obstacleTo(by: Agent, swap: Swap): SwapResult | undefined {
  const { world } = by;
  const { payer, payee } = swap;
  const bothWays = (rule: Rule): boolean => rule(world, payer, payee) && rule(world, payee, payer);
  if (denySwap(by, swap)) return "denied";
  if (payer.id === payee.id) return "same";
  if (!bothWays(isThere)) return "gone";
  if (!bothWays(holdsAll) || !bothWays(isPackedAsAgreed)) return "items";
  if (!bothWays(mayReceive)) return "denied";
  return bothWays(fits) ? undefined : "full";
}

function isThere(world: World, { id }: Side): boolean {
  return isRoom(id) ? exists(world, id) : Boolean(world.places.get(id)?.parent) && !world.places.isDoomed(id);
}

/** Each item is loose, listed once, and in hand or in open containers that are neither listed nor the other side. */
function holdsAll(world: World, giver: Side, taker: Side): boolean {
  const { places } = world;
  const listed = new Set(giver.items);
  const aroundTaker = places.outwards(taker.id);
  const staysOpen = (id: ActorId): boolean => {
    const place = places.get(id);
    return place !== undefined && isOpen(place) && !isLiving(id) && !listed.has(id) && id !== taker.id;
  };
  const isHeld = (id: ActorId): boolean => {
    const place = places.get(id);
    if (!place || scriptKind(id) !== "item" || isLiving(id) || places.isDoomed(id)) return false;
    // A builder's thing that fixed itself in storage would hold back whatever was stored with it.
    const isFixed = cardField(place.card, "fixed") === true && !isStray(world, id);
    if (isFixed || aroundTaker.includes(id)) return false;
    const outwards = places.outwards(id);
    const depth = outwards.indexOf(giver.id);
    return depth > 0 && outwards.slice(1, depth).every(staysOpen);
  };
  return listed.size === giver.items.length && giver.items.every(isHeld);
}

function isPackedAsAgreed({ places }: World, { items, inside }: Side): boolean {
  if (!inside) return true;
  const agreed = new Set(inside);
  const packed = items.flatMap((item) => places.everythingIn(item));
  return packed.length === agreed.size && packed.every(({ id }) => agreed.has(id));
}

/** What a player has left with a builder would go straight back to that player, and leave the taker short. */
function mayReceive(world: World, giver: Side, taker: Side): boolean {
  if (giver.gold > 0 && denyWriting(world, world.ownerOf(taker.id), taker.id, "field", "gold")) return false;
  if (isRoom(taker.id) && world.index.isTemplate(taker.id)) return false;
  const receiver = world.places.carrierOf(taker.id) ?? taker.id;
  const isFree = (id: ActorId): boolean => (world.places.get(id)?.leftBy ?? receiver) === receiver;
  return giver.items.every((id) => !otherOwnerOf(world, id, receiver)) && allThatMoves(world, giver).every(isFree);
}

function fits(world: World, giver: Side, taker: Side): boolean {
  const { places } = world;
  const freed = taker.items.filter((id) => places.get(id)?.parent === taker.id).length;
  if (!hasRoomFor(world, taker.id, giver.items.length - freed)) return false;
  if (places.carrierOf(giver.id) === places.carrierOf(taker.id)) return true;
  return !overloadedBy(world, taker.id, allThatMoves(world, giver), new Set(allThatMoves(world, taker)));
}

function allThatMoves({ places }: World, { items }: Side): ActorId[] {
  return items.flatMap((item) => [item, ...places.everythingIn(item).map(({ id }) => id)]);
}
