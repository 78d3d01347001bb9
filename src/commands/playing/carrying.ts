// Taking, dropping and stowing things.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, isLiving } from "../../protocol/ids.ts";
import { type Card, cardField } from "../../protocol/world.ts";
import type { Steps } from "../../runtime/steps.ts";
import { mayWithhold, otherOwnerOf } from "../../world/authority.ts";
import { fire } from "../../world/events.ts";
import { type Cut, grammarOf, looseCuts, termsOf } from "../../world/grammar.ts";
import { refusalOf } from "../../world/hooks.ts";
import { FIT } from "../../world/likeness.ts";
import { afterLink, bestCut, isOneName, type Match, mayBeOneName, meansAll, pick } from "../../world/matching.ts";
import { move } from "../../world/moving.ts";
import { quotation } from "../../world/patterns.ts";
import type { Place } from "../../world/places.ts";
import { sentence } from "../../world/speech.ts";
import { cardOf, hasRoomFor, isContainer, isOpen, titleOf } from "../../world/things.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { cutsOf, find, findCarried, fromInventory, inReach, needs, notHere, withinReach } from "../targets.ts";
import { sceneryNamed } from "./looking.ts";

export interface Handling {
  readonly from: ActorId;
  readonly to: ActorId;
  /** Tells everyone, given the thing's title. */
  readonly announce: (title: string) => void;
}

/** Moves a thing by hand. Gives false, having said why, if it did not move. */
export async function handOver(
  context: CommandContext,
  steps: Steps,
  thing: ActorId,
  { from, to, announce }: Handling,
): Promise<boolean> {
  const { world } = context;
  const hasLeftAny = (): boolean => world.places.leftBy(context.id).size > 0;
  const [room, hadLeftAny] = steps.once("reach", () => [context.room, hasLeftAny()] as const);
  // A hook may have taken its time, so everything must still be where it was and within reach.
  const check = (): string | undefined => {
    if (world.places.get(thing)?.parent !== from) return context.phrase("thing-gone");
    if (context.room !== room || [from, to].some((holder) => world.places.roomOf(holder) !== room))
      return context.phrase("thing-gone");
    if (to === context.id && !hasRoomFor(world, to, 1)) return context.phrase("get-full");
    const isOwn = world.places.get(thing)?.leftBy === context.id && to === context.id;
    const owner = isOwn ? undefined : (otherOwnerOf(world, thing, context.id) ?? otherOwnerOf(world, to, context.id));
    if (owner) return context.phrase("thing-owned", { owner: titleOf(world, owner) });
    return (mayWithhold(world, from, thing) ? shut(context, from) : undefined) ?? shut(context, to);
  };
  const onMoved = (): void => {
    announce(titleOf(world, thing));
    if (!hadLeftAny && hasLeftAny()) context.tell(context.phrase("reclaim-reminder"));
  };
  const refusal = await move(context, thing, to, { check, onMoved }, steps);
  if (refusal !== undefined) context.tell(refusal);
  return refusal === undefined;
}

function shut({ world }: CommandContext, holder: ActorId): string | undefined {
  const place = world.places.get(holder);
  if (!place?.parent || isLiving(holder) || isOpen(place)) return undefined;
  return sentence(world.text.phrase("container-closed", { container: titleOf(world, holder) }));
}

function containerNamed(context: CommandContext, words: string): Place {
  const open = withinReach(context, words, isOpen);
  const container = isOpen(open) ? open : withinReach(context, words, isContainer);
  if (!isContainer(container)) throw context.refusal("container-not", { thing: titleOf(context.world, container.id) });
  const closed = shut(context, container.id);
  if (closed) throw new Refusal(closed);
  return container;
}

export function portable({ id, card }: { readonly id: ActorId; readonly card: Pick<Card, "fields"> }): boolean {
  return !isLiving(id) && cardField(card, "fixed") !== true;
}

/** Things to take, and what they are in. */
type Haul = readonly [things: readonly ActorId[], from: ActorId];

function idsOf(things: readonly Place[]): ActorId[] {
  return things.map(({ id }) => id);
}

function take(context: CommandContext, things: readonly Place[], from: ActorId): Promise<void> {
  return runWorkflow(context, taking([[idsOf(things), from]]));
}

const taking = defineWorkflow("take", async (context: CommandContext, steps: Steps, hauls: readonly Haul[]) => {
  const { world, id } = context;
  for (const [things, from] of hauls) {
    for (const thing of things) {
      const isFull = await steps.part("thing", async (inner) => {
        const event = { name: "take", target: thing, item: thing };
        await fire(context, id, event, (picking) => pickUp(context.using(thing), picking, thing, from), inner);
        return !hasRoomFor(world, id, 1) && world.places.get(thing)?.parent !== id;
      });
      if (isFull) break;
    }
  }
});

async function pickUp(context: CommandContext, steps: Steps, thing: ActorId, from: ActorId): Promise<boolean> {
  const { world, id, name } = context;
  const container = from === context.room ? undefined : titleOf(world, from);
  const refusal = await steps.part("consent", async (inner) =>
    portable({ id: thing, card: cardOf(world, thing) })
      ? refusalOf(context, inner, thing, "can_take", [{ handle: id }])
      : context.phrase("get-fixed", { thing: titleOf(world, thing) }),
  );
  if (refusal !== undefined) {
    context.tell(refusal);
    return false;
  }
  const announce = (title: string): void => {
    const variables = { player: name, thing: title, container: container ?? "" };
    context.tell(context.phrase(container === undefined ? "get-done" : "get-from-done", variables));
    context.tellOthers(context.phrase(container === undefined ? "get-seen" : "get-from-seen", variables));
  };
  return handOver(context, steps, thing, { from, to: id, announce });
}

const dropping = defineWorkflow("drop", async (context: CommandContext, steps: Steps, things: readonly ActorId[]) => {
  const announce = (thing: string): void => {
    context.tell(context.phrase("drop-done", { thing }));
    context.tellOthers(context.phrase("drop-seen", { player: context.name, thing }));
  };
  for (const thing of things) {
    const putDown = (inner: Steps): Promise<boolean> =>
      handOver(context, inner, thing, { from: context.id, to: context.room, announce });
    const event = { name: "drop", target: thing, item: thing };
    await steps.part("thing", (inner) => fire(context, context.id, event, putDown, inner));
  }
});

const putting = defineWorkflow(
  "put",
  async (context: CommandContext, steps: Steps, things: readonly ActorId[], to: ActorId) => {
    const container = titleOf(context.world, to);
    const announce = (thing: string): void => {
      context.tell(context.phrase("put-done", { thing, container }));
      context.tellOthers(context.phrase("put-seen", { player: context.name, thing, container }));
    };
    for (const thing of things)
      await steps.part("thing", (inner) =>
        handOver(context.using(to), inner, thing, { from: context.id, to, announce }),
      );
  },
);

/** Items come before the living, who cannot be taken. */
function findTakeable(context: CommandContext, words: string, among: readonly Place[]): Match<Place> {
  const items = among.filter(({ id }) => !isLiving(id));
  const found = find(context, words, items);
  return found.fit > FIT.none || found.form === "all" || items.length === among.length
    ? found
    : find(context, words, among);
}

/** Of several, what cannot be taken is passed over in silence. */
function toTake(found: Match<Place>): Place[] {
  const things = pick(found, portable);
  return found.form === "all" || things.some(portable) ? things.filter(portable) : things.slice(0, 1);
}

/** All that is in an open container. A builder's box or NPC keeps back only that builder's own things. */
function reachableIn({ world }: CommandContext, holder: Place): Place[] {
  return [...world.places.contents(holder.id)].filter(({ id }) => isOpen(holder) || !mayWithhold(world, holder.id, id));
}

/** `pick up sword` and `pick sword up`. */
function withoutUp(context: CommandContext, typed: string): string {
  const grammar = grammarOf(context.world.text);
  const [, before = "", last = ""] = /^(.*)\s(\S+)$/s.exec(typed) ?? [];
  const endsInUp = grammar.after(last, "up") === "" && find(context, typed).fit < FIT.name;
  return afterLink(typed, ["up"], context.around, grammar) ?? (endsInUp ? before.trim() : typed);
}

interface Source {
  readonly what: string;
  readonly where: string;
  readonly hasThing: boolean;
  readonly hasHolder: boolean;
}

async function getFrom(context: CommandContext, { what, where }: Source, holders: readonly Place[]): Promise<void> {
  const wantedIn = (holder: Place): Place[] => toTake(findTakeable(context, what, reachableIn(context, holder)));
  // Of several that fit the words, such as corpses, those that hold what is wanted come first.
  const hasWanted = (holder: Place): boolean => reachableIn(context, holder).length > 0 && wantedIn(holder).length > 0;
  const found = find(context, where, holders);
  const stocked = pick(found, hasWanted).filter(hasWanted);
  const { count = 1 } = stocked[0] ? findTakeable(context, what, reachableIn(context, stocked[0])) : {};
  let left = count;
  const hauls = stocked.map((holder): Haul => {
    const things = wantedIn(holder).slice(0, left);
    left -= things.length;
    return [idsOf(things), holder.id];
  });
  if (hauls.length > 0) return runWorkflow(context, taking(hauls));
  const named = (found.form === "name" ? undefined : found.contenders.find(isOpen)) ?? containerNamed(context, where);
  const container = titleOf(context.world, named.id);
  if (meansAll(what, grammarOf(context.world.text))) throw context.refusal("get-from-nothing", { container });
  throw context.refusal("get-from-none", { words: quotation(what), container });
}

/** Where the words of `get` are cut, and whether each side then names something. */
function cutForHolder(context: CommandContext, cuts: readonly Cut[], holders: readonly Place[]): Source | undefined {
  const fitsOf = ([what, where]: Cut): [number, number] => {
    const { contenders, fit } = find(context, where, holders);
    const inside = contenders.flatMap((holder) => reachableIn(context, holder));
    return [find(context, what, inside).fit, fit];
  };
  const cut = bestCut(cuts, fitsOf);
  if (!cut) return undefined;
  const [thingFit, holderFit] = fitsOf(cut);
  return { what: cut[0], where: cut[1], hasThing: thingFit > FIT.none, hasHolder: holderFit > FIT.none };
}

export const get: Command = {
  name: "get",
  aliases: ["take", "pick"],
  group: "Things",
  async run(context, typed): Promise<void> {
    const grammar = grammarOf(context.world.text);
    const rest = withoutUp(context, typed);
    needs(rest, context.phrase("get-what"));
    const linked = grammar.cuts(rest, "from");
    const isLinked = linked.length > 0;
    const isWhole = (found: Match<Place>): boolean =>
      toTake(found).length > 0 && (!isLinked || isOneName(found, linked, grammar));
    const onFloor = findTakeable(context, rest, context.around);
    if (isWhole(onFloor)) return take(context, toTake(onFloor), context.room);

    const holders = inReach(context).filter((holder) => isContainer(holder) || reachableIn(context, holder).length > 0);
    const source = cutForHolder(context, isLinked ? linked : looseCuts(rest), holders);
    if (source?.hasThing) return getFrom(context, source, holders);

    // What lies in an open chest or a corpse is in plain sight too.
    for (const holder of grammar.isEverything(rest) ? [] : holders.filter(({ parent }) => parent === context.room)) {
      const inside = reachableIn(context, holder);
      const inSight = inside.length > 0 && findTakeable(context, rest, inside);
      if (inSight && isWhole(inSight)) return take(context, toTake(inSight), holder.id);
    }

    // `get third sack` does not ask for a "third" from a sack.
    const counted = meansAll(rest, grammar) ? undefined : grammar.quantity(rest)?.terms;
    const isCounted = source && counted?.length === termsOf(source.where).length;
    if (source?.hasHolder && !isCounted) return getFrom(context, source, holders);
    // The whole name may be shortened, or be that of a thing which must yield.
    if (mayBeOneName(linked, grammar)) {
      if (toTake(onFloor).length > 0) return take(context, toTake(onFloor), context.room);
      if (!isLinked && meansAll(rest, grammar)) throw context.refusal("get-nothing");
      if ((await sceneryNamed(context, rest)) !== undefined) throw context.refusal("get-scenery");
    }
    if (source && isLinked) return getFrom(context, source, holders);
    throw notHere(context, rest);
  },
};

export const drop: Command = {
  name: "drop",
  group: "Things",
  async run(context, rest): Promise<void> {
    needs(rest, context.phrase("drop-what"));
    const [, unit] = /^\d+\s*(\D+)$/.exec(rest) ?? [];
    if (unit && grammarOf(context.world.text).is("words-gold", unit) && findCarried(context, rest).fit < FIT.name)
      throw context.refusal("drop-gold");
    await runWorkflow(context, dropping(idsOf(fromInventory(context, rest))));
  },
};

export const put: Command = {
  name: "put",
  group: "Things",
  async run(context, rest): Promise<void> {
    const cuts = cutsOf(context, rest, "in", "on");
    const [what, where] = bestCut(cuts, (cut) => [findCarried(context, cut[0]).fit, find(context, cut[1]).fit]) ?? [];
    if (!what || !where) throw context.refusal("put-what");
    const { id: to } = containerNamed(context, where);
    const container = titleOf(context.world, to);
    const isOther = ({ id }: Place): boolean => id !== to;
    const isOne = findCarried(context, what).count === 1;
    const things = fromInventory(context, what, isOther).filter((thing) => isOne || isOther(thing));
    if (things.length === 0) throw context.refusal("put-nothing", { container });
    await runWorkflow(context, putting(idsOf(things), to));
  },
};
