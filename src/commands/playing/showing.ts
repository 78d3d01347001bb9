// What a player sees of a room or a thing.

import { type ActorId, isLiving } from "../../protocol/ids.ts";
import { list, tableOf, type Value } from "../../protocol/values.ts";
import { cardField, type Description, type Exit } from "../../protocol/world.ts";
import { directionName } from "../../world/directions.ts";
import { isShut } from "../../world/doorways.ts";
import { fire, isHeeded } from "../../world/events.ts";
import { clockFace, secondsLeft } from "../../world/instances.ts";
import { labelled, marked } from "../../world/marking.ts";
import type { Place } from "../../world/places.ts";
import { sentence } from "../../world/speech.ts";
import { isOpen, titleOf } from "../../world/things.ts";
import { inSight, isVeiled } from "../../world/veils.ts";
import type { World } from "../../world/world.ts";
import type { CommandContext } from "../context.ts";

/** Ends whatever colour or bold a script's text left on. */
const RESET = "#n#k";
/** Up to here, looking for repeats is quicker than counting. */
const FEW = 16;

export async function showRoom(context: CommandContext): Promise<void> {
  const { world, room: asked, player, cause } = context;
  const looking = player.checkVeil(cause);
  const veil = looking && (await looking);
  const whole = await context.ask(asked, { type: "describe", viewer: context.id });
  // The question may have waited for a move of the room's script.
  const room = world.library.moves.id(asked);
  const description = veil === undefined ? whole : { ...whole, text: veil };
  const { title, text, exits } = description;
  const rendering = player.screens.renderRoom(() => roomTable(context, room, description), cause);
  const rendered = rendering && (await rendering);
  const instance = world.instances.around(room);
  const seconds = instance && secondsLeft(instance, world.clock.now());
  const view = player.sight.seeRoom(room, title, exits);
  if (rendered !== undefined) player.tell(rendered.trimEnd(), cause, view);
  else {
    const lists = roomLists(context, room, exits, seconds);
    const shown = `#e${title}${RESET}\n${text && `${text.trimEnd()}${RESET}\n`}${lists}`;
    player.tell(shown, cause, view && { ...view, lists: lists.split("\n").length });
  }
  player.status.show({ shows: "clock", secondsLeft: seconds ?? null }, cause);
}

/** Asks the veils again, and tells the player if that changes what they see. Gives the text of the one that falls. */
export async function showChangeOfVeil(context: CommandContext): Promise<string | null> {
  const { world, id, player, cause } = context;
  if (!world.places.online.has(id)) return null;
  const { room } = context;
  const wasVeiled = isVeiled(world, id);
  const veil = await player.checkVeil(cause);
  // A player who has moved meanwhile is shown the new room in any case.
  const hasChanged = context.room === room && wasVeiled !== isVeiled(world, id);
  if (hasChanged && veil !== undefined) context.tell(veil);
  else if (hasChanged) await showRoom(context);
  return veil ?? null;
}

/** The lines that follow a room's description. */
function roomLists(context: CommandContext, room: ActorId, exits: readonly Exit[], seconds?: number): string {
  const { world } = context;
  const living: string[] = [];
  const things: string[] = [];
  for (const place of inSight(world, context.id, room)) {
    if (place.id !== context.id) (isLiving(place.id) ? living : things).push(labelOf(world, place));
  }
  let lines = exitsLine(world, exits);
  if (living.length > 0) lines += `\n${context.phrase("room-living", { list: listed(living) })}`;
  if (things.length > 0) lines += `\n${context.phrase("room-things", { list: listed(things) })}`;
  if (seconds !== undefined) lines += `\n${context.phrase("room-time-left", { time: clockFace(seconds) })}`;
  return lines;
}

/** What `render_room` is given. */
function roomTable({ world, id }: CommandContext, room: ActorId, { title, text, exits }: Description): Value {
  const present = [...inSight(world, id, room)].filter((place) => place.id !== id);
  const others = present.map((place) => place.id);
  const labels = tableOf(present.map((place) => [{ handle: place.id }, labelOf(world, place)]));
  const handles = (ids: readonly ActorId[]): Value => list(ids.map((handle) => ({ handle })));
  const ways = exits
    .filter(({ hidden }) => !hidden)
    .map((exit) => {
      const { direction } = exit;
      return tableOf(
        Object.entries({ direction, name: directionName(world.text, direction), closed: isShut(world, exit) }),
      );
    });
  const [living, things] = [others.filter(isLiving), others.filter((other) => !isLiving(other))].map(handles);
  const table = { handle: { handle: room }, title, text: text.trimEnd(), exits: list(ways), living, things, labels };
  return tableOf(Object.entries(table).map(([key, value]) => [key, value ?? null]));
}

function labelOf(world: World, { id, card }: Place): string {
  const short = labelled(world, id, card.short);
  return short.endsWith(".") ? short.slice(0, -1) : short;
}

export async function showThing(context: CommandContext, thing: Place): Promise<void> {
  const { world, id } = context;
  const text = (await context.ask(thing.id, { type: "describe", viewer: id })).text.trimEnd();
  context.tell(
    text ? marked(world, thing.id, id, text) : context.phrase("look-plain", { thing: titleOf(world, thing.id) }),
  );
  if (cardField(thing.card, "container") === true) showInside(context, thing);
  if (isHeeded(context, "looked_at")) await fire(context, id, { name: "looked_at", target: thing.id });
}

export function showInside(context: CommandContext, container: Place): void {
  const { world } = context;
  const inside = [...world.places.contents(container.id)].map(({ id }) => titleOf(world, id));
  const key = !isOpen(container) ? "look-in-closed" : inside.length > 0 ? "look-in-holds" : "look-in-empty";
  context.tell(context.phrase(key, { container: sentence(titleOf(world, container.id)), list: listed(inside) }));
}

export function exitsOf(context: CommandContext, room: ActorId = context.room): Promise<readonly Exit[]> {
  return context.ask(room, { type: "exits" });
}

export function exitsLine(world: World, exits: readonly Exit[]): string {
  let line = "";
  for (const exit of exits) {
    if (exit.hidden) continue;
    const direction = directionName(world.text, exit.direction);
    line += `${line && ", "}${isShut(world, exit) ? world.text.phrase("room-exit-closed", { direction }) : direction}`;
  }
  return line ? world.text.phrase("room-exits", { list: line }) : world.text.phrase("room-no-exits");
}

/** Things that look alike are given once, with their number. */
export function counted(titles: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const title of titles) counts.set(title, (counts.get(title) ?? 0) + 1);
  const entries: string[] = [];
  counts.forEach((count, title) => {
    entries.push(`${title}${title.includes("#") ? RESET : ""}${count > 1 ? ` (${count})` : ""}`);
  });
  return entries;
}

function listed(titles: readonly string[]): string {
  let line = "";
  let at = 0;
  for (const title of titles) {
    if (at === FEW || titles.indexOf(title) < at || title.includes("#")) return counted(titles).join(", ");
    line += at++ === 0 ? title : `, ${title}`;
  }
  return line;
}
