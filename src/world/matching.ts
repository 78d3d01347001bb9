// Finds the things that words point at: `the old sw`, `2.sword`, `second sword`, `2 pears`, `all`, `sword@1f3a9c0e`.

import { type ActorId, isPlayer, type Owner, WORLD } from "../protocol/ids.ts";
import { catalogueFiles, ENGLISH } from "../scripts/catalogue-files.ts";
import { Catalogue } from "../text/catalogue.ts";
import { fold } from "../text/fold.ts";
import { yieldsName } from "./authority.ts";
import { type Cut, Grammar, type Quantity, termsOf } from "./grammar.ts";
import {
  FIT,
  fitOfName,
  fitOfPlural,
  fitOfWords,
  indexOf,
  isHeadedBy,
  type NameIndex,
  type Names,
} from "./likeness.ts";
import { ownerOfPlace } from "./places.ts";

/** A thing, or something with no id that is named like one: scenery, a door or a shop's ware. */
export interface Nameable {
  readonly id?: ActorId;
  readonly parent?: ActorId | null;
  readonly area?: Owner;
  readonly card: Names;
}

export interface Match<T> {
  /** All that the words may mean, likeliest first. */
  readonly contenders: readonly T[];
  /** How many of them are meant. */
  readonly count: number;
  /** How well the first one fits. */
  readonly fit: number;
  /** `pointer` is an ordinal or a key, and `plural` a plural with no number. */
  readonly form: "name" | "pointer" | "plural" | "count" | "all";
}

/** Of things that fit equally well, those in use come last, or with `first` they come first. */
export interface InUse {
  readonly things: { has(id: ActorId): boolean };
  readonly first?: boolean;
}

interface Scored<T> {
  readonly thing: T;
  readonly fit: number;
}

let builtIn: Grammar | undefined;

/** For staff tools, which read only English. */
function english(): Grammar {
  builtIn ??= new Grammar(new Catalogue(catalogueFiles(ENGLISH)));
  return builtIn;
}

/** Keeps accents and punctuation, for names that are stored or shown. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().normalize().split(/\s+/).filter(Boolean);
}

export function withoutArticle(words: readonly string[], grammar = english()): readonly string[] {
  return words.length > 1 && grammar.articles.has(fold(words[0] ?? "")) ? words.slice(1) : words;
}

/** The fit of the words to one thing's names, up to `FIT.name`. */
export function likeness(
  words: readonly string[],
  keywords: readonly string[],
  short = "",
  grammar = english(),
): number {
  return fitOfWords(termsOf(words.join(" ")), grammar)(indexOf({ keywords, short }));
}

/** What tells a thing from all others within reach, as the end of `sword@1f3a9c0e`. It says nothing of its script. */
export function keyOf(id: ActorId): string {
  return isPlayer(id) ? id : id.slice(-8);
}

export const KEYED = /@([0-9a-f]{8}|player:[\p{L}\p{M}]+)$/u;

export function meansAll(text: string, grammar = english()): boolean {
  return grammar.quantity(text)?.count === Infinity;
}

/** The things meant, where the verb has no preference. */
export function match<T extends Nameable>(text: string, candidates: Iterable<T>, grammar = english()): T[] {
  return pick(search(text, [...candidates], grammar));
}

export function search<T extends Nameable>(
  text: string,
  candidates: readonly T[],
  grammar: Grammar,
  inUse?: InUse,
): Match<T> {
  const key = text.includes("@") && KEYED.exec(text.trimEnd())?.[1];
  if (key) return pointer(candidates.find(({ id }) => id && keyOf(id) === key));
  const found = searchWords(text, candidates, grammar, inUse);
  const noteAt = found.contenders.length === 0 ? startOfNotes(text) : 0;
  if (noteAt === 0) return found;
  // Lists add notes to names, as in `a club (wielded)`, `a pear (3)` and `Ann (made by Bea)`.
  const note = termsOf(text.slice(noteAt));
  const made = candidates.filter((thing) => !isWorlds(thing) && note.includes(fold(makerOf(thing).replace("/", ""))));
  const first = inUse?.first || grammar.inUseNotes.some((letters) => note.join("").includes(letters));
  const among = made.length > 0 ? made : candidates;
  const noted = searchWords(text.slice(0, noteAt), among, grammar, inUse && { ...inUse, first });
  // A note follows one thing, so `all (except the sword)` is not `all`.
  return noted.count === 1 ? noted : found;
}

/** Gives 0 if the text does not end with one or two notes in brackets. */
function startOfNotes(text: string): number {
  return text.includes("(") ? Math.max(0, text.search(/(\([^()]*\) ?){1,2}$/)) : 0;
}

function searchWords<T extends Nameable>(
  text: string,
  candidates: readonly T[],
  grammar: Grammar,
  inUse: InUse | undefined,
): Match<T> {
  const quantity = grammar.quantity(text);
  if (quantity?.isCertain) return byQuantity(quantity, candidates, grammar, inUse);
  const typed = termsOf(text);
  const named = byName(typed, candidates, grammar, inUse);
  if (!quantity) return named;
  // A name may begin with a number. One that must yield cannot take `2 pears` from the world's pears in that way.
  const terms = grammar.withoutArticles(typed);
  const isWhole = (thing: T): boolean => indexOf(thing.card).includes(` ${terms.join(" ")} `);
  // `first kit` is the first aid kit. But `all flour` is all of it, and in a list of wares `12 ladder` is twelve.
  const [number = ""] = terms;
  const hasNumber = ({ id, card }: T): boolean =>
    quantity.count < Infinity && (id !== undefined || !/^\d+$/.test(number)) && indexOf(card).includes(` ${number} `);
  const isNamed = (thing: T): boolean => isWhole(thing) || (named.form === "name" && hasNumber(thing));
  if (named.contenders.some((thing) => isNamed(thing) && !yields(thing))) return named;
  const counted = byQuantity(quantity, candidates, grammar, inUse);
  if (counted.contenders.length === 0) return named.contenders.length > 0 ? named : counted;
  return counted.contenders.every(yields) && named.contenders.some(isWhole) ? named : counted;
}

function pointer<T>(thing: T | undefined): Match<T> {
  return { contenders: thing ? [thing] : [], count: 1, fit: thing ? FIT.name : FIT.none, form: "pointer" };
}

function byName<T extends Nameable>(
  typed: readonly string[],
  candidates: readonly T[],
  grammar: Grammar,
  inUse: InUse | undefined,
): Match<T> {
  const named = fitting(candidates, fitOfName(typed, grammar));
  // `swords` is short for a swordstick before it is every sword.
  const isSettled = named.some(({ thing, fit }) => fit >= FIT.words || !yields(thing));
  const terms = grammar.withoutArticles(typed);
  const plural = isSettled ? [] : fitting(candidates, fitOfPlural(terms, grammar));
  if (plural.length > 0) return likeliestFirst(ofOneKind(plural, terms, grammar), Infinity, "plural", inUse);
  const shown = named.filter(({ fit }) => fit === FIT.shown);
  return likeliestFirst(shown.length > 0 ? shown : named, 1, "name", inUse);
}

function byQuantity<T extends Nameable>(
  { terms, count, ordinal }: Quantity,
  candidates: readonly T[],
  grammar: Grammar,
  inUse: InUse | undefined,
): Match<T> {
  if (terms.length === 0)
    return { contenders: candidates, count, fit: candidates.length > 0 ? FIT.words : FIT.none, form: "all" };
  const asName = fitOfName(terms, grammar);
  const asPlural = ordinal === undefined ? fitOfPlural(terms, grammar) : () => FIT.none;
  const found = fitting(candidates, (index) => Math.min(FIT.name, Math.max(asName(index), asPlural(index))));
  // An ordinal counts in the order of the list, however well each fits.
  if (ordinal !== undefined) return pointer(found[ordinal - 1]?.thing);
  if (count === 0) return { ...likeliestFirst(found, count, "count", inUse), fit: FIT.none };
  if (count < Infinity) return likeliestFirst(ofOneKind(found, terms, grammar), count, "count", inUse);
  return { contenders: found.map(({ thing }) => thing), count, fit: found[0]?.fit ?? FIT.none, form: "all" };
}

/** Where there are rings, `rings` and `2 rings` leave out the ring mail. */
function ofOneKind<T extends Nameable>(scored: Scored<T>[], terms: readonly string[], grammar: Grammar): Scored<T>[] {
  if (!grammar.isEnglish) return scored;
  const isHeaded = isHeadedBy(terms, grammar);
  const kind = scored.filter(({ thing }) => isHeaded(indexOf(thing.card)));
  return kind.some(({ thing }) => !yields(thing)) ? kind : scored;
}

/** In the order given. Whole words beat abbreviations, so `rat` is never the ratchet too. */
function fitting<T extends Nameable>(candidates: readonly T[], fitOf: (index: NameIndex) => number): Scored<T>[] {
  const scored: Scored<T>[] = [];
  // Copies of one thing usually lie together.
  let last: NameIndex | undefined;
  let fit: number = FIT.none;
  for (const thing of candidates) {
    const index = indexOf(thing.card);
    if (index !== last) fit = fitOf(index);
    last = index;
    if (fit > FIT.none) scored.push({ thing, fit });
  }
  if (scored.length === 0) return scored;
  const ranked = yieldingLast(scored);
  return ranked.some((each) => each.fit >= FIT.words) ? ranked.filter((each) => each.fit >= FIT.words) : ranked;
}

function yields({ id, parent = null, area }: Nameable): boolean {
  return id !== undefined && yieldsName({ id, parent, area });
}

function makerOf({ id, area }: Nameable): Owner {
  return id === undefined ? WORLD : ownerOfPlace({ id, area });
}

function isWorlds(thing: Nameable): boolean {
  return makerOf(thing) === WORLD;
}

/** Builders' things that must yield fit no better than a player, or a whole word for a thing of the world's. */
function yieldingLast<T extends Nameable>(scored: Scored<T>[]): Scored<T>[] {
  const yielding = scored.filter(({ thing }) => yields(thing));
  const rivals = yielding.length > 0 ? scored.filter(({ thing }) => isWorlds(thing)) : [];
  if (rivals.length === 0) return scored;
  const best = rivals.reduce(
    (most, { thing, fit }) => (fit >= FIT.words || isPlayer(thing.id ?? "") ? Math.max(most, fit) : most),
    0,
  );
  return [
    ...scored.filter(({ thing }) => !yields(thing)),
    ...yielding.map(({ thing, fit }) => ({ thing, fit: Math.min(fit, best || fit) })),
  ];
}

function likeliestFirst<T extends Nameable>(
  scored: readonly Scored<T>[],
  count: number,
  form: Match<T>["form"],
  inUse: InUse | undefined,
): Match<T> {
  const isLate = ({ thing }: Scored<T>): number =>
    Number(inUse !== undefined && inUse.things.has(thing.id ?? "") !== (inUse.first ?? false));
  const sorted = scored.toSorted((a, b) => b.fit - a.fit || isLate(a) - isLate(b));
  return { contenders: sorted.map(({ thing }) => thing), count, fit: sorted[0]?.fit ?? FIT.none, form };
}

/** The things meant. Those that the verb `can` use come first, but a builder's that must yield gains nothing by that. */
export function pick<T extends Nameable>({ contenders, count }: Match<T>, can?: (thing: T) => boolean): T[] {
  if (contenders.length <= count) return [...contenders];
  const pool = contenders.filter(isWorlds).length >= count ? contenders.filter((thing) => !yields(thing)) : contenders;
  return (can ? [...pool.filter(can), ...pool.filter((thing) => !can(thing))] : pool).slice(0, count);
}

/** For a verb that takes one thing, however many the words mean. */
export function pickOne<T extends Nameable>(found: Match<T>, can?: (thing: T) => boolean): T | undefined {
  return pick({ ...found, count: 1 }, can)[0];
}

/** Whether a text that could be cut is one name, as `note from mother` may be. `found` is the search for all of it. */
export function isOneName(found: Match<Nameable>, cuts: readonly Cut[], grammar: Grammar): boolean {
  const [first] = found.contenders;
  return first !== undefined && found.fit >= FIT.words && !yields(first) && mayBeOneName(cuts, grammar);
}

/** `all from chest` and `bun@1f3a9c0e from chest@77b0d2aa` never are. */
export function mayBeOneName(cuts: readonly Cut[], grammar: Grammar): boolean {
  return !cuts.some(([before, after]) => grammar.isEverything(before) || KEYED.test(after));
}

/** What follows a linking word at the start, as in `look at sign`, unless that word begins a thing's name. */
export function afterLink(
  text: string,
  links: readonly string[],
  among: readonly Nameable[],
  grammar: Grammar,
): string | undefined {
  const rest = grammar.after(text, ...links);
  if (!rest) return rest;
  const found = search(text, among, grammar);
  return found.fit >= FIT.name && isOneName(found, [["", rest]], grammar) ? undefined : rest;
}

/** The cut whose two sides fit best. If none has both, one whose second side fits, so that a refusal names the first. */
export function bestCut(cuts: readonly Cut[], fitsOf: (cut: Cut) => readonly [number, number]): Cut | undefined {
  if (cuts.length < 2) return cuts[0];
  const scores = cuts.map(fitsOf).map(([first, second]) => (first && second ? first + second : Math.min(second, 1)));
  return cuts[scores.indexOf(Math.max(...scores))];
}
