// Finds who answers a typed line.

import { Refusal } from "../protocol/errors.ts";
import { type ActorId, WORLD } from "../protocol/ids.ts";
import { entriesOf, isTable } from "../protocol/values.ts";
import type { Handoff } from "../sdk/functions/players.ts";
import { fold, isAmong } from "../text/fold.ts";
import { asTyped, link, plain } from "../text/markup.ts";
import { isHostOf } from "../world/authority.ts";
import { DIRECTIONS } from "../world/directions.ts";
import { topicNames } from "../world/help-topics.ts";
import { noWordsWanted } from "../world/patterns.ts";
import { sentence } from "../world/speech.ts";
import { isVeiled } from "../world/veils.ts";
import type { Command } from "./command.ts";
import type { CommandContext } from "./context.ts";
import { Offer } from "./offer.ts";
import { takeExit } from "./playing/moving.ts";
import {
  beginsReservedTranslation,
  englishName,
  isReserved,
  type Meaning,
  meaningOf,
  pluginVerbBeginning,
  translationBeginning,
} from "./verbs.ts";

/** A phone types curly quotes. */
const SHORTHANDS = new Map([...[...`'"‘’“”«„`].map((quote) => [quote, "say"] as const), [":", "emote"]]);

/** `ifUnknown` is said in place of the usual answer to a word that nobody knows. */
export async function dispatch(context: CommandContext, typed: string, ifUnknown?: string): Promise<void> {
  context.player.turnTo(context.cause);
  const whole = typed.trim();
  const line = whole.startsWith("/") ? whole.slice(1).trimStart() : whole;
  if (line !== whole && line.toLowerCase() === "q") {
    if (context.player.conversation.breakOff(context.phrase("talk-ended"), context.cause)) return;
    throw context.refusal("talk-not-started");
  }
  if (line === "") return;
  const { player } = context;
  const before = player.lastLine;
  const takeLastLine = (): string | undefined => {
    player.lastLine = before;
    return before;
  };
  const meant = unaliased(context, parse(line));
  const meaning = meaningFor(context, meant);
  // The words of such a command may be a password.
  player.lastLine = isUnguarded(meaning) ? undefined : `${meant.verb} ${meant.rest}`;
  const handoff: Handoff = { takeLastLine };
  await guarded(context, meant, meaning, handoff, ifUnknown);
  if (handoff.line !== undefined) await answerHandoff(context, handoff.line);
}

/** For a line that a script runs on the player's behalf. */
export async function dispatchScripted(context: CommandContext, line: string): Promise<void> {
  context.player.turnTo(context.cause);
  const handedOn = await answerScripted(context, line);
  if (handedOn !== undefined) await answerHandoff(context, handedOn);
}

async function answerHandoff(context: CommandContext, line: string): Promise<void> {
  if ((await answerScripted(context, line)) !== undefined) throw context.refusal("command-broken");
}

/** Gives the line that it hands on in its turn, if any. */
async function answerScripted(context: CommandContext, text: string): Promise<string | undefined> {
  const line: Line = { ...parse(text.trim()), isScripted: true };
  // A script must not borrow the authority of the person at the keyboard.
  if (line.verb === "" || isReserved(meaningOf(context.world, line.verb, "admin").command))
    throw context.refusal("verb-reserved");
  const handoff: Handoff = {};
  await guarded(context, line, meaningFor(context, line), handoff);
  return handoff.line;
}

function isUnguarded({ command }: Meaning): boolean {
  return isReserved(command) || command?.role !== undefined;
}

/** A veil is asked again first, so that none outlasts its cause or its plugin. */
function guarded(
  context: CommandContext,
  line: Line,
  meaning: Meaning,
  handoff: Handoff,
  ifUnknown?: string,
): Promise<void> | void {
  const { world, id, player, cause } = context;
  const proceed = (): Promise<void> | void => answer(context, line, meaning, handoff, ifUnknown);
  if (isUnguarded(meaning)) return proceed();
  const guard = (): Promise<void> | void => {
    const asking = player.checkGuards(() => englishName(world, meaning), cause);
    if (!asking) return proceed();
    return asking.then((refusal) => (refusal === undefined ? proceed() : context.tell(refusal)));
  };
  const looking = isVeiled(world, id) ? player.checkVeil(cause) : undefined;
  return looking ? looking.then(guard) : guard();
}

interface Line {
  readonly verb: string;
  readonly rest: string;
  /** It comes from an alias or a hand-off, and so cannot mean a staff command that yields. */
  readonly isScripted?: true;
}

function parse(line: string): Line {
  const shorthand = SHORTHANDS.get(line.charAt(0));
  const end = shorthand ? 1 : line.search(/\s|$/);
  return { verb: shorthand ?? line.slice(0, end).toLowerCase().normalize(), rest: line.slice(end).trim() };
}

function meaningFor({ world, player }: CommandContext, { verb, isScripted }: Line): Meaning {
  const meaning = meaningOf(world, verb, player.account.role);
  return isScripted && meaning.command?.yields ? meaningOf(world, verb, "player") : meaning;
}

/** The cache key `aliases` maps words to lines. Scripts write it, so it can neither hide nor run a reserved command. */
function unaliased(context: CommandContext, typed: Line): Line {
  const aliases = context.player.record.read("cache", "", "aliases");
  if (!isTable(aliases)) return typed;
  const usual = meaningFor(context, typed);
  if (isReserved(usual.command) && !usual.isShortened) return typed;
  const meaning = entriesOf(aliases).find(([word]) => word === plain(typed.verb))?.[1];
  if (typeof meaning !== "string" || meaning.trim() === "") return typed;
  const line: Line = { ...parse(`${asTyped(meaning).trim()} ${typed.rest}`), isScripted: true };
  const { command } = meaningFor(context, line);
  if (command && isReserved(command)) throw context.refusal("verb-reserved-alias", { verb: wordFor(context, command) });
  return line;
}

function wordFor({ world }: CommandContext, { name }: Command): string {
  return world.text.words(`words-command-${name}`)[0] ?? name;
}

interface Reading extends Line {
  readonly meaning: Meaning;
  /** The exit of this room that has the verb for its name. */
  readonly exit: string | undefined;
  readonly ifUnknown: string | undefined;
}

function answer(
  context: CommandContext,
  line: Line,
  meaning: Meaning,
  handoff: Handoff,
  ifUnknown?: string,
): Promise<void> | void {
  const { verb, rest } = line;
  const { exact, command, verbs } = meaning;
  if (exact && (isReserved(exact) || exact.isMeant?.(context, rest))) return run(context, exact, rest);
  const offer = new Offer(context, verbs, rest, handoff);
  if (command?.yields) return runLast(context, offer, command, { ...line, meaning, exit: undefined, ifUnknown });
  // A builder's room may have exits by any name, but none that gets ahead of a core command.
  const exit =
    rest === "" && (!command || context.world.ownerOf(context.room) === WORLD) ? exitNamed(context, verb) : undefined;
  const isContested =
    offer.worldFirst.length > 0 || exit || verbs.some((word) => context.world.index.pluginsWithVerb(word).length > 0);
  if (exact && !isContested) return run(context, exact, rest, ifUnknown);
  return askInTurn(context, offer, { verb, rest, meaning, exit, ifUnknown });
}

/** `i think so` is not the inventory, and `quit doing that` does not quit. */
function run(context: CommandContext, command: Command, rest: string, ifUnknown?: string): Promise<void> | void {
  // `recall now` and `quit please` are still a way out of anything.
  const spare = command.first ? rest.replace(/^\S+/, "") : rest;
  if (command.takesNoWords && /[\p{L}\p{N}]/u.test(spare))
    throw new Refusal(ifUnknown ?? noWordsWanted(context.world, command.name));
  return command.run(context, rest);
}

/** Offers the line to all that a player without the role would reach, and then runs the command. */
async function runLast(context: CommandContext, offer: Offer, command: Command, reading: Reading): Promise<void> {
  const { verb, rest, ifUnknown } = reading;
  if (await offer.to(offer.worldFirst)) return;
  const exit = rest === "" ? exitNamed(context, verb) : undefined;
  if (exit) return takeExit(context, exit);
  if ((await offer.toPlugins(verb, true)) || (await offer.to(offer.buildersLast))) return;
  try {
    await run(context, command, rest, ifUnknown);
  } catch (error) {
    // If neither has a use for the line, it was more likely meant for the script that declined it.
    const wasDeclined = offer.handoff.reason !== undefined || offer.results.includes("failed");
    throw error instanceof Refusal && wasDeclined ? refusalOf(context, offer, reading) : error;
  }
}

async function askInTurn(context: CommandContext, offer: Offer, reading: Reading): Promise<void> {
  const { world } = context;
  const { verb, rest, meaning, exit, ifUnknown } = reading;
  const { verbs, exact, command, isShortened } = meaning;
  const { handoff } = offer;
  if (offer.worldFirst.length > 0 && (await offer.to(offer.worldFirst))) return;
  if (exit) return takeExit(context, exit);
  for (const word of verbs) {
    if (world.index.pluginsWithVerb(word).length > 0 && (await offer.toPlugins(word, command !== undefined))) return;
  }
  // A plugin's whole word is not also the beginning of a core command.
  const declined = !exact && handoff.reason !== undefined && world.index.pluginsWithVerb(verb).length > 0;
  if (command?.inFull && isShortened && !declined)
    throw context.refusal("verb-in-full", { verb: wordFor(context, command) });
  if (command && !declined) return run(context, command, rest, ifUnknown);
  const abbreviated =
    verbs.find((word) => world.index.pluginsWithVerb(word).length > 0) ?? pluginVerbBeginning(world, verb);
  const translated = abbreviated ? undefined : translationBeginning(world, verb);
  // Outside its builder's rooms, a thing is not offered what may have been meant for one of the world's commands.
  const isHost = (id: ActorId): boolean => isHostOf(world, world.ownerOf(id), context.id);
  const mayBeCommand = abbreviated || translated || beginsReservedTranslation(world, verb);
  if (await offer.to(mayBeCommand ? offer.buildersLast.filter(isHost) : offer.buildersLast)) return;
  if (abbreviated && offer.results.length === 0 && (await offer.toPlugins(abbreviated, false))) return;
  if (translated && offer.results.length === 0) {
    const whole = { verb: translated, rest };
    return answer(context, whole, meaningFor(context, whole), handoff, ifUnknown);
  }
  throw refusalOf(context, offer, reading);
}

function refusalOf(context: CommandContext, { results, handoff }: Offer, { verb, ifUnknown }: Reading): Refusal {
  if (results.includes("stopped")) return context.refusal("command-broken");
  if (handoff.reason !== undefined) return new Refusal(handoff.reason);
  if (results.includes("failed")) return context.refusal("verb-no-effect");
  if (results.includes("no_noun")) return context.refusal("naming-what", { verb: sentence(plain(verb)) });
  if (ifUnknown !== undefined) return new Refusal(ifUnknown);
  const { index, text } = context.world;
  const isTopic = index.topics.some((topic) => isAmong(verb, topicNames(text, topic)));
  const shown = plain(verb.slice(0, 40));
  if (!isTopic) return context.refusal("unknown-command", { verb: shown });
  const help = text.words("words-command-help")[0] ?? "help";
  return context.refusal("unknown-command-topic", { verb: shown, link: link(`${help} ${verb}`) });
}

function exitNamed({ world, room }: CommandContext, verb: string): string | undefined {
  return world.places.get(room)?.card.exits.find((name) => !DIRECTIONS.includes(name) && fold(name) === fold(verb));
}
