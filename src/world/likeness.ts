// How well some words fit the names of one thing.

import { stripMarkup } from "../text/markup.ts";
import { type Grammar, termsOf } from "./grammar.ts";

export interface Names {
  readonly keywords: readonly string[];
  readonly short?: string;
}

export const FIT = {
  none: 0,
  /** Each word begins a word of its names. */
  abbreviation: 1,
  /** Each word is a word of its names or its short description. */
  words: 2,
  /** The words are one of its names. */
  name: 3,
  /** The words are its short description, article and all. */
  shown: 4,
} as const;

/** More different words than this are never a description, and each costs a search of everything within reach. */
const MOST_WORDS = 32;
/** Each word of a plural is searched for in several forms. */
const MOST_PLURAL_WORDS = 8;
const MOST_SINGULARS = 16;

/**
 * A thing's names as one string, which is far quicker to search in a crowded room than a list of words. Each word lies
 * between spaces, each name between newlines, and the short description comes last, after a tab.
 */
export type NameIndex = string;

/** Names that are terms already. A crowded room has thousands to index at its first command. */
const SPACED = /^[a-z\d]+(?: (?:\n )?[a-z\d]+)*$/;

const indexes = new WeakMap<Names, NameIndex>();
/** Copies of one thing usually lie together, and then share an index. */
let latest: Names | undefined;

export function indexOf(names: Names): NameIndex {
  let index = indexes.get(names);
  if (index === undefined) {
    index = (latest && areAlike(names, latest) ? indexes.get(latest) : undefined) ?? makeIndex(names);
    indexes.set(names, index);
    latest = names;
  }
  return index;
}

function makeIndex({ keywords, short = "" }: Names): NameIndex {
  const spaced = (text: string): string => termsOf(text).join(" ");
  const joined = keywords.join(" \n ");
  const names = SPACED.test(joined) ? [joined] : keywords.map(spaced);
  return ["", ...names, `\t ${spaced(stripMarkup(short))} `].join(" \n ");
}

function areAlike({ keywords, short }: Names, other: Names): boolean {
  return (
    short === other.short &&
    keywords.length === other.keywords.length &&
    keywords.every((keyword, at) => keyword === other.keywords[at])
  );
}

/** Gives at most `FIT.name`. */
export function fitOfWords(terms: readonly string[], grammar: Grammar): (index: NameIndex) => number {
  const name = `\n ${terms.join(" ")} \n`;
  // The longest word is the likeliest to rule a thing out.
  const distinct = terms.length === 1 ? terms : [...new Set(terms)].sort((a, b) => b.length - a.length);
  const words = distinct.map((term) => ` ${term} `);
  const beginnings = distinct.map((term) => ` ${term}`);
  return (index) => {
    if (terms.length === 0) return FIT.none;
    if (distinct.length > MOST_WORDS) return index.includes(name) ? FIT.name : FIT.none;
    if (!index.includes(beginnings[0] ?? "")) return FIT.none;
    if (words.every((word) => index.includes(word))) return index.includes(name) ? FIT.name : FIT.words;
    return beginnings.every((beginning) => beginsWord(index, beginning, grammar)) ? FIT.abbreviation : FIT.none;
  };
}

/** An article is not shortened. */
function beginsWord(index: NameIndex, beginning: string, { articles }: Grammar): boolean {
  for (let at = index.indexOf(beginning); at >= 0; at = index.indexOf(beginning, at + 1)) {
    if (!articles.has(index.slice(at + 1, index.indexOf(" ", at + 1)))) return true;
  }
  return false;
}

/** The words may begin with an article. A short description without its own article counts as a name. */
export function fitOfName(typed: readonly string[], grammar: Grammar): (index: NameIndex) => number {
  const terms = grammar.withoutArticles(typed);
  const fitOf = fitOfWords(terms, grammar);
  const shown = `\t ${typed.join(" ")} `;
  let names: string[] | undefined;
  return (index) => {
    if (typed.length > 0 && index.endsWith(shown)) return FIT.shown;
    const fit = fitOf(index);
    if (fit !== FIT.words) return fit;
    names ??= asShort(terms, grammar);
    return names.some((name) => index.endsWith(name)) ? FIT.name : fit;
  };
}

/** How an index ends if these words are the short description, with any article or none. */
function asShort(terms: readonly string[], { articles }: Grammar): string[] {
  return ["", ...articles].map((article) => `\t ${`${article} ${terms.join(" ")}`.trimStart()} `);
}

/** Whether one of the words, or its singular, says what a thing is: it ends one of the names, or comes before `of`. */
export function isHeadedBy(terms: readonly string[], grammar: Grammar): (index: NameIndex) => boolean {
  const heads = [...terms.slice(0, MOST_PLURAL_WORDS).flatMap((term) => grammar.singulars(term)), ...terms.slice(-1)];
  const within = heads.flatMap((head) => [` ${head} \n`, ` ${head} of `]);
  return (index) => heads.some((head) => index.endsWith(` ${head} `)) || within.some((text) => index.includes(text));
}

/** Reads the words as a plural, such as `loaves of bread`, of which only whole words will do. */
export function fitOfPlural(terms: readonly string[], grammar: Grammar): (index: NameIndex) => number {
  const forms = terms.map((term) => [...grammar.singulars(term), term]);
  if (terms.length > MOST_PLURAL_WORDS || forms.every(({ length }) => length === 1)) return () => FIT.none;
  const words = forms.map((each) => each.map((form) => ` ${form} `)).sort(([a = ""], [b = ""]) => b.length - a.length);
  const singulars = forms.reduce<string[][]>(
    (starts, each) => starts.flatMap((start) => each.map((form) => [...start, form])).slice(0, MOST_SINGULARS),
    [[]],
  );
  const names = singulars.map((singular) => `\n ${singular.join(" ")} \n`);
  const shorts = singulars.flatMap((singular) => asShort(singular, grammar));
  return (index) => {
    if (!words.every((each) => each.some((word) => index.includes(word)))) return FIT.none;
    const isName = names.some((name) => index.includes(name)) || shorts.some((short) => index.endsWith(short));
    return isName ? FIT.name : FIT.words;
  };
}
