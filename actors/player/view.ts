// What a player sees of a room or a thing.

import { type ActorId, areaOf, isLiving } from "../../src/protocol/ids.ts";
import type { View } from "../../src/protocol/views.ts";
import { cardField, type Exit } from "../../src/protocol/world.ts";
import { clockFace, secondsLeft } from "../../src/world/instances.ts";
import type { Place } from "../../src/world/places.ts";
import { sentence } from "../../src/world/speech.ts";
import { isOpen, titleOf } from "../../src/world/things.ts";
import type { World } from "../../src/world/world.ts";
import type { Doing } from "./doing.ts";

/** Ends whatever colour or bold a script's text left on. */
const RESET = "#n#k";
const MOST_WORDS = 100;

export async function showRoom(doing: Doing): Promise<void> {
  const { world, room } = doing;
  const { title, text, exits } = await doing.ask(room, { type: "describe", viewer: doing.id });
  const lines = [`#e${title}${RESET}`];
  if (text) lines.push(text.trimEnd() + RESET);
  lines.push(exitsLine(world, exits));
  const living: string[] = [];
  const things: string[] = [];
  for (const { id, card } of world.places.contents(room)) {
    if (id !== doing.id) (isLiving(id) ? living : things).push(card.short.replace(/\.$/, ""));
  }
  if (living.length > 0) lines.push(`Here: ${listed(living)}.`);
  if (things.length > 0) lines.push(`You see: ${listed(things)}.`);
  const instance = world.instances.around(room);
  const seconds = instance && secondsLeft(instance, world.clock.now());
  if (seconds !== undefined) lines.push(`Time left: ${clockFace(seconds)}`);
  doing.tell(lines.join("\n"));
  doing.player.status.show(roomView(doing, room, title, exits), doing.cause);
  doing.player.status.show({ shows: "clock", secondsLeft: seconds ?? null }, doing.cause);
}

function roomView({ world, id }: Doing, room: ActorId, name: string, exits: readonly Exit[]): View {
  const words = new Set<string>();
  for (const holder of [room, id]) {
    for (const { card } of world.places.contents(holder))
      if (words.size < MOST_WORDS) words.add(card.keywords[0] ?? "");
  }
  const shown = exits
    .filter((exit) => !exit.hidden)
    .map(({ direction, to, door }) => ({
      direction,
      to,
      closed: door !== undefined && world.doors.state(door) !== "open",
    }));
  return { shows: "room", id: room, name, area: areaOf(room), exits: shown, words: [...words] };
}

export async function showThing(doing: Doing, thing: Place): Promise<void> {
  const { text } = await doing.ask(thing.id, { type: "describe", viewer: doing.id });
  doing.tell(text.trimEnd() || `You see nothing special about ${titleOf(doing.world, thing.id)}.`);
  if (cardField(thing.card, "container") === true) showInside(doing, thing);
}

export function showInside(doing: Doing, container: Place): void {
  const { world } = doing;
  const inside = [...world.places.contents(container.id)].map(({ id }) => titleOf(world, id));
  const title = sentence(titleOf(world, container.id));
  if (!isOpen(container)) doing.tell(`${title} is closed.`);
  else doing.tell(inside.length > 0 ? `${title} holds: ${listed(inside)}.` : `${title} is empty.`);
}

export function exitsOf(doing: Doing, room: ActorId = doing.room): Promise<readonly Exit[]> {
  return doing.ask(room, { type: "exits" });
}

export function exitsLine(world: World, exits: readonly Exit[]): string {
  const shown = exits
    .filter((exit) => !exit.hidden)
    .map(({ direction, door }) => (door && world.doors.state(door) !== "open" ? `${direction} (closed)` : direction));
  return `Exits: ${shown.join(", ") || "none"}`;
}

/** Things that look alike are given once, with their number. */
export function counted(titles: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const title of titles) counts.set(title, (counts.get(title) ?? 0) + 1);
  return [...counts].map(
    ([title, count]) => `${title}${title.includes("#") ? RESET : ""}${count > 1 ? ` (${count})` : ""}`,
  );
}

function listed(titles: readonly string[]): string {
  return counted(titles).join(", ");
}
