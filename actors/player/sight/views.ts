// The views of what is around a player, made from records that need nobody woken.

import type { Typist } from "../../../src/commands/context.ts";
import { type ActorId, areaOf, isLiving, isPlayer, pathOf } from "../../../src/protocol/ids.ts";
import type { ExitView, PanelView, RoomView, ThingView } from "../../../src/protocol/views.ts";
import { cardField, type Exit } from "../../../src/protocol/world.ts";
import { stripMarkup } from "../../../src/text/markup.ts";
import { isShut } from "../../../src/world/doorways.ts";
import { slotsOf } from "../../../src/world/equipment.ts";
import { keyOf } from "../../../src/world/matching.ts";
import type { Place } from "../../../src/world/places.ts";
import { carried, titleOf } from "../../../src/world/things.ts";
import { inSight } from "../../../src/world/veils.ts";
import type { World } from "../../../src/world/world.ts";

export type Viewer = Pick<Typist, "world" | "id" | "field">;

const MOST_WORDS = 100;
/** Of each list, so that a crowded room costs little to keep current. */
const MOST_THINGS = 100;

export function roomView(player: Viewer, room: ActorId, name: string, exits: readonly Exit[]): RoomView {
  const words = new Set<string>();
  for (const things of [inSight(player.world, player.id, room), player.world.places.contents(player.id)]) {
    for (const { card } of things) if (words.size < MOST_WORDS) words.add(card.keywords[0] ?? "");
  }
  return { shows: "room", id: room, name, area: areaOf(room), exits: exitViews(player, exits), words: [...words] };
}

function exitViews({ world, id }: Viewer, exits: readonly Exit[]): ExitView[] {
  return exits
    .filter(({ hidden }) => !hidden)
    .map((exit) => {
      const { direction, to, door } = exit;
      const hasKey = door?.key && world.doors.state(door) === "locked" && carried(world, id, { path: door.key })[0];
      return { direction, to, closed: isShut(world, exit), ...(hasKey && { unlockable: true }) };
    });
}

export function nameOf(world: World, id: ActorId): string {
  return stripMarkup(titleOf(world, id));
}

/** NPCs come first, as a crowd of players must not push them off the list. */
export function hereView({ world, id }: Viewer, room: ActorId): PanelView {
  const byKind: Record<ThingView["kind"], Place[]> = { npc: [], player: [], item: [] };
  for (const place of inSight(world, id, room)) if (place.id !== id) byKind[kindOf(place.id)].push(place);
  return listOf(world, "here", Object.values(byKind).flat(), new Map());
}

/** The field `equipment` gives the thing in each slot. */
export function inventoryView(player: Viewer): PanelView {
  const { world, id } = player;
  const slots = slotsOf(player.field("equipment"));
  const wornFirst = (a: Place, b: Place): number => Number(slots.has(b.id)) - Number(slots.has(a.id));
  return listOf(world, "inventory", [...world.places.contents(id)].sort(wornFirst), slots);
}

export function partyView({ world, id }: Viewer): PanelView {
  const party = world.parties.of(id);
  const members = (party.length > 1 ? party : []).map((member) => {
    const room = world.places.roomOf(member);
    return { name: nameOf(world, member), place: room ? nameOf(world, room) : null };
  });
  return { shows: "party", members, inviters: world.parties.invitersOf(id).map((inviter) => nameOf(world, inviter)) };
}

function kindOf(id: ActorId): ThingView["kind"] {
  return isPlayer(id) ? "player" : isLiving(id) ? "npc" : "item";
}

function listOf(
  world: World,
  shows: "here" | "inventory",
  places: readonly Place[],
  slots: ReadonlyMap<ActorId, string>,
): PanelView {
  const alike = new Map<string, ThingView>();
  for (const { id, card } of places.slice(0, MOST_THINGS)) {
    const slot = slots.get(id);
    const thing = {
      key: keyOf(id),
      name: nameOf(world, id),
      kind: kindOf(id),
      count: 1,
      slot: slot && stripMarkup(slot),
    };
    // Containers that look alike may hold different things.
    const isApart = thing.kind === "player" || thing.slot || cardField(card, "container") === true;
    const look = isApart ? id : `${pathOf(id)} ${thing.name}`;
    const first = alike.get(look);
    alike.set(look, first ? { ...first, count: first.count + 1 } : thing);
  }
  return { shows, things: [...alike.values()], more: Math.max(0, places.length - MOST_THINGS) };
}
