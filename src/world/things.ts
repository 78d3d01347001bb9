// Making, destroying and naming things. Each change is one step, so it is saved whole.

import { randomUUID } from "node:crypto";
import { overLimit, Refusal } from "../protocol/errors.ts";
import {
  type ActorId,
  blueprintIdOf,
  isArea,
  isCell,
  isLiving,
  isPlayer,
  isRoom,
  NOWHERE,
  type Path,
  pathOf,
  scriptKind,
  WORLD,
} from "../protocol/ids.ts";
import { BY_SERVER } from "../protocol/ledger.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { numberOf } from "../protocol/values.ts";
import { type Card, cardField } from "../protocol/world.ts";
import { type Agent, reasonOf } from "./agent.ts";
import { isStored, isStray, overloadedBy } from "./authority.ts";
import { appraise } from "./budget.ts";
import { noteCustody, strangersIn } from "./custody.ts";
import { notify } from "./hooks.ts";
import type { Reason } from "./ledger.ts";
import { startingGold } from "./ledger-books.ts";
import { labelled } from "./marking.ts";
import { droppedBy, notePassing } from "./passing.ts";
import type { Place } from "./places.ts";
import { tell } from "./speech.ts";
import type { World } from "./world.ts";

export function exists(world: World, id: ActorId): boolean {
  if (isCell(id)) return world.cells.whyNoRoom(id) === undefined;
  if (!isRoom(id) || id.includes("#")) return world.places.get(id) !== undefined;
  // The start room stands even without a working script, so that a wizard can log in and mend it.
  return world.library.source(id) !== undefined || id === world.settings.start;
}

/** False for a cell that its owner has no room for. One with a player in it always opens, so that they can leave. */
export function canOpen({ places, quotas }: World, room: ActorId): boolean {
  if (!isCell(room) || places.get(room) || quotas.allows(quotas.ownerOf(room), "objects", 1)) return true;
  return [...places.contents(room)].some(({ id }) => isPlayer(id));
}

/** What is known of an object, also of one that has gone or has yet to wake. */
export function cardOf(world: World, id: ActorId): Omit<Card, "stamp"> {
  const known =
    world.places.get(id)?.card ?? (id.startsWith("/") ? world.blueprint(blueprintIdOf(id))?.card : undefined);
  return (
    known ?? {
      name: id,
      keywords: [],
      short: id,
      fields: [],
      verbs: [],
      hooks: [],
      exits: [],
      hasScenery: false,
      rhythms: [],
    }
  );
}

/** How a sentence refers to it: someone by name, and something by its short description. */
export function titleOf(world: World, id: ActorId): string {
  const card = cardOf(world, id);
  return isPlayer(id) ? card.name : labelled(world, id, card.short).replace(/\.$/, "");
}

/** Whether its `capacity` lets a holder take this many more. */
export function hasRoomFor(world: World, holder: ActorId, count: number): boolean {
  const capacity = isRoom(holder) ? undefined : numberOf(cardField(cardOf(world, holder), "capacity"));
  return (
    count <= 0 || world.places.contents(holder).size + count <= Math.min(capacity ?? Infinity, world.limits.contents)
  );
}

/** Throws a Refusal unless this many can be made of the script. Gives the card that they would start with. */
export function checkMakeable(world: World, path: Path, count: number): Card {
  const kind = scriptKind(path);
  if (kind !== "npc" && kind !== "item") throw new Refusal(`${path} is not in an npcs or items folder`);
  const card = world.blueprint(path)?.card;
  if (!card) throw new Refusal(world.library.faults.get(path) ?? `no ${kind === "npc" ? "NPC" : kind} at ${path}`);
  world.quotas.check(world.ownerOf(path), "objects", count);
  return { ...card, stamp: UNBORN };
}

/** The stamp on the card of a thing that has never woken. */
export const UNBORN = -1;

/** The thing exists from now on. Its script first runs when it is sent a message, which the maker should do. */
export function make(
  world: World,
  path: Path,
  holder: ActorId,
  reason: Reason = BY_SERVER,
  keeper: ActorId | null = null,
): ActorId {
  const { limits } = world;
  if (overloadedBy(world, holder, [path]))
    throw overLimit("that player carries too many of one builder's things", "builder_carried", limits.builder_carried);
  return makeOneOfMany(world, path, holder, reason, keeper);
}

/** For a caller that has asked `overloadedBy` about the whole batch, as asking for each would take quadratic time. */
export function makeOneOfMany(
  world: World,
  path: Path,
  holder: ActorId,
  reason: Reason = BY_SERVER,
  keeper: ActorId | null = null,
): ActorId {
  const { places, limits, ledger } = world;
  const card = checkMakeable(world, path, 1);
  if (!exists(world, holder)) throw new Refusal(`${holder} does not exist`);
  if (places.contents(holder).size >= limits.contents)
    throw overLimit(`${holder} is full`, "contents", limits.contents);
  // The last twelve digits are all random, and come from a pool, which `randomBytes` lacks.
  const id = `${path}#${randomUUID().slice(-12)}`;
  places.add(id, holder, card, keeper);
  ledger.made(id, holder, startingGold(world, path), reason);
  timeStray(world, { id, card });
  void appraise(world, id);
  return id;
}

/** Changes the record and nothing more: consent comes before it, and hooks after. It needs `journal.exclusive`. */
export function relocate(world: World, id: ActorId, to: ActorId, reason: Reason = BY_SERVER): void {
  const { places } = world;
  const place = places.get(id);
  if (!place) return;
  const { keeper } = place;
  const stillKept = isLiving(id);
  const carrier = places.carrierOf(id);
  const giver = carrier ?? droppedBy(places, id);
  places.move(id, to, stillKept ? keeper : null);
  if (!stillKept) tellKeeper(world, keeper);
  if (isPlayer(id)) return;
  const moved = [place, ...places.everythingIn(id)];
  notePassing(world, moved, giver, reason);
  const mislaid = noteCustody(places, moved, carrier);
  for (const thing of moved) {
    timeStray(world, thing);
    if (thing.area) void appraise(world, thing.id);
  }
  for (const thing of mislaid) handBack(world, thing);
}

/** Puts a thing that was left with a builder into its player's hands, with no hook. It needs `journal.exclusive`. */
export function handBack(world: World, id: ActorId): void {
  const player = world.places.get(id)?.leftBy;
  if (!player) return;
  shedStrangers(world, id);
  relocate(world, id, player);
  const text = world.text.phrase("stray-handed-back", { thing: titleOf(world, id) });
  tell({ world, id: ENGINE, cause: inBackground() }, player, text);
}

/** Leaves behind what others have put into a thing that is going back to its player. It needs `journal.exclusive`. */
export function shedStrangers(world: World, id: ActorId): void {
  const holder = world.places.get(id)?.parent;
  if (holder) for (const stranger of strangersIn(world.places, id)) relocate(world, stranger.id, holder);
}

export const STRAY_TIMER = "@stray";
const STRAY_MS = 60_000;

/**
 * A builder's thing may lie in another's room for a minute, for someone to pick up. One that is fixed goes at once.
 * An area's item stays if it is loose and paid for, or is in storage.
 */
export function timeStray(world: World, { id, card, worth }: Pick<Place, "id" | "card" | "worth">): void {
  const { timers } = world;
  if (world.ownerOf(id) === WORLD) return;
  const isFixed = cardField(card, "fixed") === true;
  const isAreaItem = isArea(world.ownerOf(id)) && !isLiving(id);
  const mayStay = isAreaItem && ((worth && !isFixed) || isStored(world, id));
  if (!isStray(world, id) || mayStay) timers.cancel(id, STRAY_TIMER);
  else if (!timers.get(id, STRAY_TIMER)) timers.after(isFixed ? 0 : STRAY_MS, id, STRAY_TIMER);
}

/**
 * What was inside is left where the thing was, or further out if that is `goingToo`, so that nothing is moved again and
 * again. No script runs before it has gone.
 */
export function destroy(by: Agent, id: ActorId, goingToo?: ReadonlySet<ActorId>): void {
  const { journal, places, pauses, scheduler } = by.world;
  const resume = pauses.begin();
  const step = (): void => {
    resume();
    takeAway(by, id, goingToo);
  };
  journal.exclusive(step, () => !places.get(id) || places.areLocal(id)).catch(scheduler.onFault);
}

function takeAway(by: Agent, id: ActorId, goingToo: ReadonlySet<ActorId> | undefined): void {
  const { world } = by;
  const { places } = world;
  const place = places.get(id);
  const holder = place?.parent;
  if (!place || !holder || isPlayer(id)) return;
  const spilled = [...places.contents(id)];
  const stays = (outer: ActorId): boolean => !goingToo?.has(outer) || isPlayer(outer) || !places.get(outer)?.parent;
  const heir = (spilled.length > 0 && places.outwards(holder).find(stays)) || holder;
  for (const inner of spilled) relocate(world, inner.id, heir, reasonOf(by));
  erase(by, id);
  notify(by, holder, "left_inv", id, NOWHERE);
  for (const inner of spilled) {
    notify(by, heir, "entered_inv", inner.id, id);
    notify(by, inner.id, "on_moved", id);
  }
}

/** Removes an object that holds nothing, with all that is saved of it, and runs no hook. It needs `journal.exclusive`. */
export function erase(by: Agent, id: ActorId): void {
  const keeper = by.world.places.get(id)?.keeper ?? null;
  eraseUnnoticed(by, id);
  tellKeeper(by.world, keeper);
}

/** Like `erase`, for an object whose keeper is going too, and must not be woken to make another. */
export function eraseUnnoticed(by: Agent, id: ActorId): void {
  const { world } = by;
  const { places, router } = world;
  if (router.mayBeAwake(id)) router.send(by.id, id, { type: "destroyed", room: places.roomOf(id) }, by.cause);
  world.ledger.destroyed(id, reasonOf(by));
  places.remove(id);
  forget(world, id);
}

/** What this node last knew of a thing that another has removed. */
export interface Removed {
  readonly parent: ActorId | null;
  /** The gold that it had gained here, which the other node could not count. */
  readonly unsavedGain: number;
}

/** Another node removed these, not knowing what this one had just saved of them or made inside them. */
export function tidyAfter(world: World, removed: ReadonlyMap<ActorId, Removed>): void {
  const { places, router } = world;
  for (const [id, { parent, unsavedGain }] of removed) {
    if (router.hosts(id)) forget(world, id);
    world.ledger.gained(id, -unsavedGain, BY_SERVER);
    // A cell is still a room when its record has gone.
    if (isCell(id)) continue;
    let holder = parent;
    while (holder && removed.has(holder) && !isCell(holder)) holder = removed.get(holder)?.parent ?? null;
    // Whatever else was inside has been seen to by the other node.
    const made = [...world.journal.unsaved<Place>("places").values()].filter((place) => place?.parent === id);
    for (const inner of made.flatMap((place) => place?.id ?? [])) {
      if (holder && exists(world, holder)) relocate(world, inner, holder);
      else
        for (const each of [inner, ...places.everythingIn(inner).map((place) => place.id)].reverse())
          erase({ world, id: ENGINE, cause: inBackground() }, each);
    }
  }
}

function forget(world: World, id: ActorId): void {
  world.timers.clear(id);
  world.attributes.delete(id);
  world.journal.delete("objects", id);
  world.journal.delete("states", id);
  world.journal.delete("past_states", id);
}

function tellKeeper(world: World, keeper: ActorId | null): void {
  if (keeper) world.router.send(ENGINE, keeper, { type: "restock" }, inBackground());
}

export function isContainer({ card }: Place): boolean {
  return cardField(card, "container") === true;
}

/** Whether what is inside can be seen and reached. */
export function isOpen({ card }: Place): boolean {
  return (
    cardField(card, "container") === true && cardField(card, "closed") !== true && cardField(card, "locked") !== true
  );
}

/** The things of that script, or the one thing, that someone has in hand or in an open container. */
export function carried(world: World, holder: ActorId, wanted: { path: Path } | { id: ActorId }): ActorId[] {
  const { places } = world;
  const ids = places.everythingIn(holder, isOpen).map(({ id }) => id);
  return ids.filter((id) => ("id" in wanted ? id === wanted.id : pathOf(id) === wanted.path) && !places.isDoomed(id));
}
