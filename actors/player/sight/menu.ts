// The verbs that fit a thing which the player has clicked.

import type { CommandContext } from "../../../src/commands/context.ts";
import { portable } from "../../../src/commands/playing/carrying.ts";
import { type ActorId, isLiving, isPlayer, WORLD } from "../../../src/protocol/ids.ts";
import type { MenuItem } from "../../../src/protocol/requests.ts";
import { cardField } from "../../../src/protocol/world.ts";
import type { Variables } from "../../../src/text/catalogue.ts";
import { plain, stripMarkup } from "../../../src/text/markup.ts";
import { grammarOf } from "../../../src/world/grammar.ts";
import { ignoreCallFailure, mayHaveHook } from "../../../src/world/hooks.ts";
import { keyOf, match } from "../../../src/world/matching.ts";
import type { Place } from "../../../src/world/places.ts";
import { sentence } from "../../../src/world/speech.ts";
import { carried, isOpen } from "../../../src/world/things.ts";
import { fittingEntries, type Offers } from "../../object/menu.ts";
import { pluginOf } from "../../object/plugins.ts";
import type { WorldObject } from "../../object/world-object.ts";
import { nameOf } from "./views.ts";

/** A script that is busy is left out of the menu. */
const BRIEFLY = { deadlineMs: 500 };
/** Of the entries that name a second thing, each kind has at most this many. */
const FEW = 4;
const MOST_TAKINGS = 12;

export async function menuOf(player: WorldObject, context: CommandContext, key: string): Promise<MenuItem[]> {
  const named = [...context.around, ...context.carried].find(({ id }) => keyOf(id) === key);
  const id = key === "me" ? context.id : key === "here" ? context.room : named?.id;
  if (!id) throw context.refusal("thing-gone");
  const thing = id === named?.id ? named : undefined;
  const [own = [], added] = await Promise.all([
    context.ask(id, { type: "menu", player: context.id }, BRIEFLY).catch(ignoreCallFailure),
    pluginOffers(player, context, id),
  ]);
  const [first, last] = thing ? thingVerbs(context, thing) : id === context.id ? ownVerbs(context) : roomVerbs(context);
  const target = thing ? ` ${wordFor(context, thing)}` : "";
  const items = [
    ...first,
    ...own.map((offer) => ownItem(context, id, thing, offer)),
    ...added.map(({ line, label }) => item(label, stripMarkup(line) + target)),
    ...last,
  ];
  return items.filter(({ line }, at) => items.findIndex((other) => other.line === line) === at);
}

function item(label: string, line: string): MenuItem {
  return { label: stripMarkup(sentence(label)), line };
}

/** One of the engine's own entries. Its line is English, which works in every language. */
function entry(context: CommandContext, key: string, line: string, variables?: Variables): MenuItem {
  return item(context.phrase(key, variables), line);
}

/** Those that come before what scripts add, and those that come after. */
type Verbs = readonly [readonly MenuItem[], readonly MenuItem[]];

function roomVerbs(context: CommandContext): Verbs {
  return [[entry(context, "menu-look-around", "look"), entry(context, "menu-exits", "exits")], []];
}

function ownVerbs(context: CommandContext): Verbs {
  return [[], ["who", "help", "recall", "quit"].map((line) => entry(context, `menu-${line}`, line))];
}

async function pluginOffers(
  player: WorldObject,
  { world, id, cause }: CommandContext,
  thing: ActorId,
): Promise<Offers> {
  const offers = world.index
    .pluginsAdding("menu")
    .map(async (path) => fittingEntries(player, await pluginOf(player, path, cause), [id, thing], cause));
  return (await Promise.all(offers)).flat();
}

function ownItem(context: CommandContext, id: ActorId, thing: Place | undefined, offer: Offers[number]): MenuItem {
  const written = stripMarkup(offer.line);
  const [verb = "", noun = "", ...rest] = written.split(" ");
  const line = thing?.card.keywords.includes(noun) ? [verb, wordFor(context, thing, noun), ...rest].join(" ") : written;
  return context.world.ownerOf(id) === WORLD ? item(offer.label, line) : { label: written, line, fills: true };
}

/** A word that means this thing and no other. A builder's could be made to mean more, as `all` does, so it has a key. */
function wordFor(context: CommandContext, { id, card }: Place, wanted = card.keywords[0] ?? ""): string {
  const word = /[\p{L}\p{M}\p{N}'-]+$/u.exec(wanted)?.[0] ?? "it";
  const reach = [...context.carried, ...context.around];
  const fitting = [word, `all ${word}`].flatMap((words) => match(words, reach, grammarOf(context.world.text)));
  const isClear =
    (isPlayer(id) || context.world.ownerOf(id) === WORLD) &&
    fitting.length === 2 &&
    fitting.every((other) => other.id === id);
  return isClear && card.keywords.includes(word) ? word : `${word}@${keyOf(id)}`;
}

function thingVerbs(context: CommandContext, thing: Place): Verbs {
  const { world } = context;
  const word = wordFor(context, thing);
  const first = [entry(context, "menu-look", `look ${word}`)];
  // That a thing can talk may be its secret.
  if (isLiving(thing.id) && mayHaveHook(world, thing.id, "on_talk"))
    first.unshift(entry(context, "menu-talk", `talk ${word}`));
  if (isPlayer(thing.id)) return [first, playerVerbs(context, thing)];
  const isCarried = thing.parent === context.id;
  if (!isCarried && portable(thing)) first.push(entry(context, "menu-get", `get ${word}`));
  return [first, [...containerVerbs(context, thing, word), ...(isCarried ? partingVerbs(context, thing, word) : [])]];
}

function playerVerbs(context: CommandContext, { id: other, card: { name } }: Place): MenuItem[] {
  const { world, id } = context;
  const party = world.parties.of(id);
  const mayInvite = party[0] === id && !party.includes(other);
  return [
    { ...entry(context, "menu-tell", `tell ${name} `), fills: true },
    ...(mayInvite ? [entry(context, "menu-invite", `party invite ${name}`)] : []),
  ];
}

function containerVerbs(context: CommandContext, box: Place, word: string): MenuItem[] {
  const { world } = context;
  const [closed, locked, key] = ["closed", "locked", "key"].map((field) => cardField(box.card, field));
  const hasKey = typeof key === "string" && carried(world, context.id, { path: key }).length > 0;
  if (locked && hasKey) return [entry(context, "menu-unlock", `unlock ${word}`)];
  if (locked || closed) return [entry(context, "menu-open", `open ${word}`)];
  const inside = isOpen(box) ? [...world.places.contents(box.id)].filter(portable) : [];
  const taking = (thing: Place): MenuItem =>
    entry(context, "menu-get-from", `get ${wordFor(context, thing)} from ${word}`, {
      thing: plain(nameOf(world, thing.id)),
    });
  return [
    ...(inside.length > 1 ? [entry(context, "menu-get-all", `get all from ${word}`)] : []),
    ...inside.slice(0, MOST_TAKINGS).map(taking),
    ...(closed === false ? [entry(context, "menu-close", `close ${word}`)] : []),
  ];
}

function partingVerbs(context: CommandContext, thing: Place, word: string): MenuItem[] {
  const others = [...context.carried, ...context.around].filter(({ id }) => id !== thing.id);
  const towards = (verb: string, link: string, all: readonly Place[]): MenuItem[] =>
    all.slice(0, FEW).map((other) => {
      const line = `${verb} ${word} ${link} ${wordFor(context, other)}`;
      return entry(context, `menu-${verb}`, line, { thing: plain(nameOf(context.world, other.id)) });
    });
  const receivers = others.filter(({ id }) => isLiving(id));
  return [
    entry(context, "menu-drop", `drop ${word}`),
    ...towards("put", "in", others.filter(isOpen)),
    ...towards("give", "to", receivers),
  ];
}
