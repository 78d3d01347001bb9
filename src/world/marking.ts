// How a builder's words and names are shown outside that builder's rooms, so that they pass for nobody else's.

import { shownName } from "../accounts/names.ts";
import { type ActorId, isArea, isLiving, isRoom, pathOf, WORLD, workbenchUser } from "../protocol/ids.ts";
import type { Question } from "../protocol/player-messages.ts";
import { markFor } from "../text/mark.ts";
import { plain, stripMarkup } from "../text/markup.ts";
import { withoutExtras } from "../text/spans.ts";
import { wrap } from "../text/wrap.ts";
import { isAway, isHostOf } from "./authority.ts";
import type { World } from "./world.ts";

const LONGEST_NAME = 30;
const LONGEST_WORDING = 30;
/** Noncharacters that stand for the two names while an entry is checked, so that neither can be taken for the other. */
const [THING, BUILDER] = ["\ufdd1", "\ufdd2"];
const SLOTS = /[\ufdd1\ufdd2]/g;
/** Lines are broken here, for the clients that do not say how wide they are. */
const WIDTH = 78;
const NARROWEST = 10;
/** A name that cannot pass for speech, a prompt or a sum of gold, nor spell a player's with letters that only look alike. */
const PLAIN_NAME = /^[a-z][a-z' -]{0,59}\.?$/i;

function oneLine(markup: string): string {
  return stripMarkup(markup).replace(/\s+/g, " ").trim();
}

/** Undefined if the entry would hide the builder's name, or leave no room for what it marks. */
function worded({ text }: World, key: string, thing: string, builder: string): string | undefined {
  const wording = plain(oneLine(text.phrase(key, { thing: THING, builder: BUILDER })));
  const isSound = wording.split(BUILDER).length === 2 && wording.split(THING).length <= 2;
  if (!isSound || wording.length > LONGEST_WORDING + 2) return undefined;
  return wording.replace(SLOTS, (slot) => (slot === THING ? thing : builder));
}

function markOf(world: World, id: ActorId): string {
  const name = workbenchUser(id) ? "eval" : (world.places.get(id)?.card.name ?? pathOf(id).replace(/.*\//, ""));
  const thing = plain([...oneLine(name)].slice(0, LONGEST_NAME).join(""));
  const builder = shownName(world.ownerOf(id));
  return markFor(thing, builder, worded(world, "mark-text", thing, builder));
}

/** The text as this player is to see it from this object. */
export function marked(world: World, id: ActorId, player: ActorId, text: string): string {
  return isHostOf(world, world.ownerOf(id), player) ? text : onEveryLine(markOf(world, id), text);
}

/** A builder's question is marked in their own rooms too, though there only where it begins and in its prompt. */
export function markedQuestion(world: World, id: ActorId, player: ActorId, question: Question): Question {
  const owner = world.ownerOf(id);
  const atHome = isHostOf(world, owner, player);
  if (owner === WORLD) return question;
  // An empty mark shows nothing, and still keeps `quit` and `recall` from being taken for the answer.
  if (atHome && isArea(owner)) return { ...question, mark: "" };
  const mark = markOf(world, id);
  const text = atHome ? mark + question.text : onEveryLine(mark, question.text);
  const shortened = (markup: string): string =>
    plain(oneLine(markup).slice(0, Math.max(WIDTH - mark.length - 8, NARROWEST)));
  if (question.kind !== "menu" || atHome) return { ...question, text, mark };
  const choices = question.choices.map(({ label, value }) => ({ label: shortened(label), value }));
  return { ...question, text, choices, mark, marksChoices: true };
}

/** One colour throughout keeps it apart where a client breaks a line again by itself. */
function onEveryLine(mark: string, text: string): string {
  const lines = wrap(stripMarkup(text).trimEnd(), Math.max(WIDTH - mark.length, NARROWEST)).split("\n");
  return `#d${lines.map((line) => mark + plain(line)).join("\n")}#k`;
}

/** A thing's name or short description, with its builder's name if it could be taken for a player or for speech. */
export function labelled(world: World, id: ActorId, markup: string): string {
  if (!isAway(world, id) || isRoom(id)) return markup;
  const text = oneLine(markup);
  const namesPlayer = (): boolean => text.split(/\P{L}+/u).some((word) => world.accounts.findAlike(word) !== undefined);
  if (!isLiving(id) && PLAIN_NAME.test(text) && !namesPlayer()) return withoutExtras(markup).replace(/\s+/g, " ");
  return withMaker(world, id, markup);
}

export function withMaker(world: World, id: ActorId, markup: string): string {
  const thing = plain(oneLine(markup).replace(/\.$/, ""));
  const builder = shownName(world.ownerOf(id));
  return worded(world, "mark-name", thing, builder) ?? `${thing} (made by ${builder})`;
}
