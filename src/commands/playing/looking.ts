// Looking at the room, at things and at what one carries.

import { WORLD } from "../../protocol/ids.ts";
import type { Exit } from "../../protocol/world.ts";
import { yieldsName } from "../../world/authority.ts";
import { DIRECTIONS, directionName, typedDirection } from "../../world/directions.ts";
import { slotsOf } from "../../world/equipment.ts";
import { goldOf } from "../../world/fields.ts";
import { grammarOf } from "../../world/grammar.ts";
import { FIT } from "../../world/likeness.ts";
import { labelled, marked } from "../../world/marking.ts";
import { afterLink, likeness, pickOne, search, withoutArticle, wordsOf } from "../../world/matching.ts";
import type { Place } from "../../world/places.ts";
import { sentence } from "../../world/speech.ts";
import { exists, isContainer, titleOf } from "../../world/things.ts";
import { isVeiled } from "../../world/veils.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { find, inReach, notHere, withinReach } from "../targets.ts";
import { exitsOf, showInside, showRoom, showThing } from "./showing.ts";

/** Each thing is asked about its scenery in turn, and a builder may put a thousand in one room. */
const MOST_BUILDERS_SCENERY = 200;

export const look: Command = {
  name: "look",
  aliases: ["l", "examine", "x"],
  group: "Things",
  run(context, rest): Promise<void> | void {
    if (rest === "") return showRoom(context);
    const grammar = grammarOf(context.world.text);
    if (grammar.is("words-around", rest)) return showRoom(context);
    const inside = afterLink(rest, ["in"], inReach(context), grammar);
    if (!inside) return lookAt(context, afterLink(rest, ["at"], inReach(context), grammar) || rest);
    // `look in well` means the well, though it is only scenery.
    if (find(context, inside).fit === FIT.none) return lookAt(context, inside);
    const thing = withinReach(context, inside, isContainer);
    if (!isContainer(thing)) throw context.refusal("look-in-solid", { thing: titleOf(context.world, thing.id) });
    return showInside(context, thing);
  },
};

async function lookAt(context: CommandContext, words: string): Promise<void> {
  const { places, text: catalogue } = context.world;
  const self = places.get(context.id);
  if (self && grammarOf(catalogue).is("words-me", words)) return showThing(context, self);
  const direction = typedDirection(catalogue, words);
  const isDirection = DIRECTIONS.includes(direction);
  const found = find(context, words, isDirection ? [] : [...inReach(context), ...(self ? [self] : [])]);
  if (found.form === "all") throw context.refusal("look-too-many");
  const thing = pickOne(found);
  // `look bell` means the bell on the wall, not the bellows on the floor or the bell ringer.
  const isNamed = thing && found.form === "name" && found.fit >= FIT.name && !yieldsName(thing);
  if (thing && (isNamed || found.form === "pointer")) return showThing(context, thing);
  const text = await sceneryNamed(context, isDirection ? direction : words, thing);
  if (text !== undefined) return context.tell(text);
  if (thing) return showThing(context, thing);
  if (await lookThrough(context, words)) return;
  if (isDirection) throw context.refusal("look-way-plain");
  return lookAtMention(context, words);
}

/** What the room's description names is there, whether or not its builder had more to say. It may be the next room. */
async function lookAtMention(context: CommandContext, words: string): Promise<void> {
  const { world } = context;
  if (isVeiled(world, context.id)) throw notHere(context, words);
  const { title, text, exits } = await context.ask(context.room, { type: "describe", viewer: context.id });
  const name = withoutArticle(wordsOf(words), grammarOf(world.text));
  const namedIn = (passage: string): boolean => likeness(name, [], passage, grammarOf(world.text)) === FIT.words;
  if (namedIn(title)) return showRoom(context);
  if (!namedIn(text)) throw notHere(context, words);
  const way = exits.find(({ to, hidden }) => !hidden && exists(world, to) && namedIn(titleOf(world, to)));
  if (!way) return context.tell(context.phrase("look-mention-plain"));
  context.tell(context.phrase("look-mention-beyond", { direction: directionName(world.text, way.direction) }));
}

/** The scenery of a builder's thing that must yield comes last, and not at all if the words also fit a `rival`. */
export async function sceneryNamed(context: CommandContext, words: string, rival?: Place): Promise<string | undefined> {
  let left = MOST_BUILDERS_SCENERY;
  const others = inReach(context).filter(
    ({ id, card }) => card.hasScenery && (context.world.ownerOf(id) === WORLD || left-- > 0),
  );
  const ordered = [...others.filter((other) => !yieldsName(other)), ...(rival ? [] : others.filter(yieldsName))];
  const room = isVeiled(context.world, context.id) ? [] : [context.room];
  for (const id of [...room, ...ordered.map((other) => other.id)]) {
    const text = await context.ask(id, { type: "scenery", words });
    if (text !== null) return marked(context.world, id, context.id, text);
  }
  return undefined;
}

/** The exits whose doors the words fit: `gate`, `north`, `north gate`, `2.gate`, or `door` for any. */
export function exitsNamed({ world }: CommandContext, text: string, exits: readonly Exit[]): readonly Exit[] {
  const grammar = grammarOf(world.text);
  const words = withoutArticle(wordsOf(text), grammar);
  const anyDoor = world.text.words("words-door").join(" ");
  const doorsIn = (some: readonly Exit[], name: string, least: number): Exit[] => {
    const doors = some.map((exit) => ({
      exit,
      card: { keywords: [exit.door?.name ?? ""], short: exit.hidden ? "" : anyDoor },
    }));
    const { contenders, fit, form } = search(name, doors, grammar);
    return fit >= least && form !== "all" ? contenders.map(({ exit }) => exit) : [];
  };
  // A hidden door answers only to whole words of its name.
  const byDirection = exits.filter((exit) => {
    const name = words.filter((word) => typedDirection(world.text, word) !== exit.direction).join(" ");
    if (name === words.join(" ")) return false;
    return name === "" ? !exit.hidden : doorsIn([exit], name, exit.hidden ? FIT.words : FIT.abbreviation).length > 0;
  });
  if (byDirection.length > 0) return byDirection;
  const byWholeWords = doorsIn(exits, text, FIT.words);
  if (byWholeWords.length > 0) return byWholeWords;
  return doorsIn(
    exits.filter(({ hidden }) => !hidden),
    text,
    FIT.abbreviation,
  );
}

/** Gives whether the words name an exit or its door. */
async function lookThrough(context: CommandContext, words: string): Promise<boolean> {
  const { world } = context;
  const name = withoutArticle(wordsOf(words), grammarOf(world.text));
  const way = typedDirection(world.text, name.join(" "));
  const exit = (await exitsOf(context)).find(
    ({ direction, door, hidden }) => !hidden && likeness([way], [direction, door?.name ?? direction]) === FIT.name,
  );
  if (!exit) return false;
  const { door, to } = exit;
  if (door && world.doors.state(door) !== "open")
    context.tell(sentence(context.phrase("doorway-closed", { door: door.name })));
  else if (exists(world, to)) context.tell(context.phrase("look-way", { room: titleOf(world, to) }));
  else context.tell(context.phrase("look-way-unbuilt"));
  return true;
}

export const inventory: Command = {
  name: "inventory",
  aliases: ["i"],
  group: "Things",
  takesNoWords: true,
  run(context): void {
    const slots = slotsOf(context.player.field("equipment"));
    const things = context.carried.map(({ id, card }) => {
      const thing = `${labelled(context.world, id, card.short)}#n#k`;
      const slot = slots.get(id);
      return `  ${slot === undefined ? thing : context.phrase("inventory-in-use", { thing, slot })}`;
    });
    const heading = context.phrase(things.length > 0 ? "inventory-heading" : "inventory-empty");
    context.tell([heading, ...things, context.phrase("inventory-gold", { amount: goldOf(context.player) })].join("\n"));
  },
};
