// Reads a command's words by the pattern that a script gives for them, such as `CARRIED... to SOMEONE`.

import { Refusal } from "../protocol/errors.ts";
import { type ActorId, isLiving } from "../protocol/ids.ts";
import { list, type Value } from "../protocol/values.ts";
import { plain, stripMarkup } from "../text/markup.ts";
import { type Cut, type Grammar, grammarOf, looseCuts, termsOf } from "./grammar.ts";
import { FIT } from "./likeness.ts";
import { afterLink, bestCut, type InUse, isOneName, type Match, pick, pickOne, search } from "./matching.ts";
import type { Place } from "./places.ts";
import { sentence } from "./speech.ts";
import { inSight } from "./veils.ts";
import type { World } from "./world.ts";

const SLOTS = ["THING", "HERE", "CARRIED", "WORN", "SOMEONE", "TEXT"] as const;

interface Part {
  readonly links: readonly string[];
  readonly slot: (typeof SLOTS)[number];
  readonly isList: boolean;
  readonly isOptional: boolean;
}

export type Pattern = readonly Part[];

/** Whose words are being read. */
export interface Speaker {
  readonly world: World;
  readonly id: ActorId;
  readonly inUse: InUse["things"];
  /** Whether a thing may be named at all. */
  isFree(thing: Place): boolean;
}

/** What was typed for one part of a pattern. A `TEXT` part has no match. */
export interface Filling {
  readonly part: Part;
  readonly words: string;
  readonly found?: Match<Place>;
}

/** An optional part that was left out has no filling. */
export type Reading = { readonly fillings: readonly (Filling | undefined)[] } | { readonly refusal: string };

const PART = /\s*(\[)?(?:([^\s[\]A-Z]+)\s+)?([A-Z]+)(\.\.\.)?(\])?/gy;
const MOST_IN_LIST = 100;
const LONGEST_QUOTE = 60;
const LONGEST_PATTERN = 200;
/** A line is read in one step, and a builder's script may ask for that. This bounds words times things, over all cuts. */
const MOST_COMPARISONS = 20_000;

/** Throws a Refusal for the script's author. */
export function parsePattern(written: string): Pattern {
  if (written.length > LONGEST_PATTERN) throw new Refusal(`a pattern may have at most ${LONGEST_PATTERN} characters`);
  const found = [...written.matchAll(PART)];
  const wrong = (why: string): Refusal => new Refusal(`the pattern "${written}" ${why}`);
  if (found.map(([part]) => part).join("") !== written.trimEnd() || found.some((part) => !part[1] !== !part[5]))
    throw wrong('cannot be read; write it like "CARRIED... to SOMEONE" or "SOMEONE [with CARRIED]"');
  if (found.length > 2) throw wrong("has more than two parts");
  return found.map(([, bracket, links, name, dots]) => {
    const slot = SLOTS.find((each) => each === name);
    if (!slot) throw wrong(`has ${name}, which is not one of ${SLOTS.join(", ")}`);
    return { links: links?.split("|") ?? [], slot, isList: dots !== undefined, isOptional: bracket !== undefined };
  });
}

/** A player's words, as a refusal repeats them. */
export function quotation(typed: string): string {
  return plain(typed.slice(0, LONGEST_QUOTE));
}

/** Asks for a verb's missing words, by the verb's own entry if it has one. */
function whatQuestion({ text }: World, verb: string): string {
  if (text.has(`${verb}-what`)) return text.phrase(`${verb}-what`);
  return text.phrase("naming-what", { verb: sentence(plain(text.words(`words-command-${verb}`)[0] ?? verb)) });
}

export function noWordsWanted({ text }: World, verb: string): string {
  return text.phrase("naming-no-words", { verb: plain(text.words(`words-command-${verb}`)[0] ?? verb) });
}

/** `text` is markup. Without a `verb`, a refusal does not name one. */
export function readPattern(speaker: Speaker, pattern: Pattern, text: string, verb?: string): Reading {
  const { world } = speaker;
  const fillings = new PatternReader(speaker).fill(pattern, text.trim());
  if (!fillings) {
    if (verb === undefined) return { refusal: world.text.phrase("naming-unclear") };
    return { refusal: pattern.length === 0 ? noWordsWanted(world, verb) : whatQuestion(world, verb) };
  }
  const missing = fillings.find((filling) => filling && fitOf(filling) === FIT.none);
  if (!missing) return { fillings };
  if (verb !== undefined && world.text.has(`${verb}-not-found`))
    return { refusal: world.text.phrase(`${verb}-not-found`) };
  const { slot } = missing.part;
  if (slot === "SOMEONE") return { refusal: world.text.phrase("naming-nobody") };
  if (slot === "CARRIED" || slot === "WORN") return { refusal: world.text.phrase("naming-not-carried") };
  return { refusal: world.text.phrase("naming-not-here", { words: quotation(stripMarkup(missing.words)) }) };
}

/** A filling as a script is given it. */
export function argumentFor(filling: Filling | undefined, can?: (thing: Place) => boolean): Value {
  if (!filling?.found) return filling?.words ?? null;
  const things = filling.part.isList ? pick(filling.found, can) : [pickOne(filling.found, can)];
  const handles = things.slice(0, MOST_IN_LIST).map((thing) => (thing ? { handle: thing.id } : null));
  return filling.part.isList ? list(handles) : (handles[0] ?? null);
}

function fitOf({ found }: Filling): number {
  return found?.fit ?? FIT.abbreviation;
}

class PatternReader {
  private readonly speaker: Speaker;
  private readonly grammar: Grammar;

  constructor(speaker: Speaker) {
    this.speaker = speaker;
    this.grammar = grammarOf(speaker.world.text);
  }

  /** Undefined if words are missing, or if there are some and the pattern takes none. */
  fill([first, second]: Pattern, typed: string): (Filling | undefined)[] | undefined {
    if (!first) return /[\p{L}\p{N}]/u.test(typed) ? undefined : [];
    const among = this.reach(first);
    const onlySecond = first.isOptional && second && afterLink(typed, second.links, among, this.grammar);
    if (onlySecond) return [undefined, this.filling(second, onlySecond)];
    const text = afterLink(typed, first.links, among, this.grammar) ?? typed;
    if (text === "") return first.isOptional && (!second || second.isOptional) ? [] : undefined;
    return second ? this.fillBoth(first, second, text) : [this.filling(first, text)];
  }

  private fillBoth(first: Part, second: Part, text: string): Filling[] | undefined {
    const linked = this.grammar.cuts(text, ...second.links);
    const whole = second.isOptional ? this.filling(first, text) : undefined;
    if (whole?.found && isOneName(whole.found, linked, this.grammar)) return [whole];
    // Where the second part could have been linked and is not, `sell iron s` is the sword, and not a sale to the smith.
    const isUnlinked = whole !== undefined && linked.length === 0 && second.links.length > 0;
    if (isUnlinked && fitOf(whole) > FIT.none) return [whole];
    // A linking word may be left out between two things, as in `show sword ann`.
    const mayBeLoose = second.links.length === 0 || (first.slot !== "TEXT" && second.slot !== "TEXT");
    const both = ([before, after]: Cut): [Filling, Filling] => [
      this.filling(first, before),
      this.filling(second, after),
    ];
    const cuts = linked.length === 0 && mayBeLoose ? looseCuts(text) : linked;
    const cut = bestCut(this.affordable(cuts, first, second), (each) => {
      const [one, other] = both(each);
      return [fitOf(one), fitOf(other)];
    });
    const fillings = cut && both(cut);
    // Nor is `sell all fish`, with no fish in hand, a sale of everything to the fish seller.
    if (isUnlinked && fillings && (fitOf(fillings[1]) < FIT.words || this.grammar.isEverything(fillings[0].words)))
      return [whole];
    if (fillings?.every((filling) => fitOf(filling) > FIT.none)) return fillings;
    if (whole && (linked.length === 0 || fitOf(whole) > FIT.none)) return [whole];
    return linked.length > 0 || second.links.length === 0 ? fillings : undefined;
  }

  /** The first cut, and as many more as there is time to search for. */
  private affordable(cuts: readonly Cut[], first: Part, second: Part): readonly Cut[] {
    if (cuts.length < 2) return cuts;
    const [firstThings, secondThings] = [this.reach(first).length, this.reach(second).length];
    let comparisons = 0;
    return cuts.filter(([before, after], at) => {
      comparisons += termsOf(before).length * firstThings + termsOf(after).length * secondThings;
      return at === 0 || comparisons <= MOST_COMPARISONS;
    });
  }

  private filling(part: Part, words: string): Filling {
    if (part.slot === "TEXT") return { part, words };
    const { world, id, inUse } = this.speaker;
    const typed = stripMarkup(words);
    const self = (part.slot === "SOMEONE" || part.slot === "THING") && world.places.get(id);
    if (self && this.grammar.is("words-me", typed))
      return { part, words, found: { contenders: [self], count: 1, fit: FIT.name, form: "pointer" } };
    const order =
      part.slot === "CARRIED" || part.slot === "WORN" ? { things: inUse, first: part.slot === "WORN" } : undefined;
    return { part, words, found: search(typed, this.reach(part), this.grammar, order) };
  }

  private reach({ slot }: Part): Place[] {
    const { world, id, isFree } = this.speaker;
    const room = world.places.roomOf(id);
    const carried = (): Place[] => [...world.places.contents(id)].filter(isFree);
    const here = (): Place[] => (room ? [...inSight(world, id, room)].filter(isFree) : []);
    const around = (): Place[] => here().filter((thing) => thing.id !== id);
    switch (slot) {
      case "THING":
        return [...carried(), ...around()];
      case "HERE":
        return around();
      case "CARRIED":
      case "WORN":
        return carried();
      case "SOMEONE":
        return here().filter((thing) => isLiving(thing.id));
      case "TEXT":
        return [];
    }
  }
}
