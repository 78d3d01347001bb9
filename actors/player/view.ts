// What a player sees of a room or a thing.

import { type ActorId, areaOf, isLiving } from "../../src/protocol/ids.ts";
import type { ExitView, View } from "../../src/protocol/views.ts";
import { type Card, cardField, type Exit } from "../../src/protocol/world.ts";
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
  let shown = `#e${title}${RESET}\n${text && `${text.trimEnd()}${RESET}\n`}${exitsLine(world, exits)}`;
  const living: string[] = [];
  const things: string[] = [];
  const words: string[] = [];
  for (const { id, card } of world.places.contents(room)) {
    noteWord(words, card);
    if (id !== doing.id) (isLiving(id) ? living : things).push(withoutStop(card.short));
  }
  for (const { card } of world.places.contents(doing.id)) noteWord(words, card);
  if (living.length > 0) shown += `\nHere: ${listed(living)}.`;
  if (things.length > 0) shown += `\nYou see: ${listed(things)}.`;
  const instance = world.instances.around(room);
  const seconds = instance && secondsLeft(instance, world.clock.now());
  if (seconds !== undefined) shown += `\nTime left: ${clockFace(seconds)}`;
  const view: View = {
    shows: "room",
    id: room,
    name: title,
    area: areaOf(room),
    exits: exitViews(world, exits),
    words,
  };
  doing.player.tell(shown, doing.cause, view);
  doing.player.status.show({ shows: "clock", secondsLeft: seconds ?? null }, doing.cause);
}

function noteWord(words: string[], { keywords }: Card): void {
  const word = keywords[0] ?? "";
  if (words.length < MOST_WORDS && !words.includes(word)) words.push(word);
}

function withoutStop(short: string): string {
  return short.endsWith(".") ? short.slice(0, -1) : short;
}

function exitViews(world: World, exits: readonly Exit[]): ExitView[] {
  const views: ExitView[] = [];
  for (const { direction, to, door, hidden } of exits) {
    if (!hidden) views.push({ direction, to, closed: door !== undefined && world.doors.state(door) !== "open" });
  }
  return views;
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
  let line = "";
  for (const { direction, closed } of exitViews(world, exits)) {
    line += `${line && ", "}${direction}${closed ? " (closed)" : ""}`;
  }
  return `Exits: ${line || "none"}`;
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
  return counted(titles).join(", ");
}
