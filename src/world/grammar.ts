// The small words around the names of things, as the catalogue lists them: articles, numbers, plurals and links.

import type { Catalogue } from "../text/catalogue.ts";
import { fold } from "../text/fold.ts";
import { stripMarkup } from "../text/markup.ts";

/** How many of a thing are meant, or which one. */
export interface Quantity {
  /** The rest of the words, which name it. */
  readonly terms: readonly string[];
  /** Infinity stands for `all`. */
  readonly count: number;
  /** Counts from 1. */
  readonly ordinal?: number;
  /** It cannot be the start of a name, as the `12` of `12 rung ladder` can. */
  readonly isCertain: boolean;
}

/** What comes before a linking word, and what comes after it. */
export type Cut = readonly [string, string];

/** Each cut costs a search of everything within reach. */
const MOST_CUTS = 8;
const APOSTROPHES = /['‘’`]/g;
const ONE_TERM = /^[a-z\d]+$/;
const TERM = /[\p{L}\p{M}\p{N}\p{So}]+/gu;

/** The words of a text, without case, accents or punctuation. A text that is all punctuation keeps it. */
export function termsOf(text: string): string[] {
  if (ONE_TERM.test(text)) return [text];
  const folded = fold(text);
  return folded.replace(APOSTROPHES, "").match(TERM) ?? folded.split(/\s+/).filter(Boolean);
}

export class Grammar {
  readonly articles: ReadonlySet<string>;
  /** The letters of the notes by which the inventory marks what is worn or wielded. */
  readonly inUseNotes: readonly string[];
  /** Only in English is a name known to end in its noun. */
  readonly isEnglish: boolean;
  private readonly text: Catalogue;
  private readonly all: ReadonlySet<string>;
  private readonly numbers: ReadonlyMap<string, number>;
  private readonly ordinals: ReadonlyMap<string, number>;
  private readonly ordinalEndings: ReadonlySet<string>;
  /** The ending of a plural, and what the singular has in its place. */
  private readonly plurals: readonly (readonly string[])[];

  constructor(text: Catalogue) {
    const listed = (key: string): string[] => text.words(key).map(fold);
    const numbered = (prefix: string): Map<string, number> =>
      new Map(
        text.keys(prefix).flatMap((key) => {
          const number = Number(key.slice(prefix.length));
          return Number.isInteger(number) ? listed(key).map((word) => [word, number] as const) : [];
        }),
      );
    this.text = text;
    this.articles = new Set(listed("words-articles"));
    this.inUseNotes = ["weapon", "held", "body"]
      .map((slot) => termsOf(stripMarkup(text.phrase("inventory-in-use", { thing: "", slot }))).join(""))
      .filter(Boolean);
    this.isEnglish = text.files.every(({ language }) => /^en\b/i.test(language));
    this.all = new Set(listed("words-all"));
    this.numbers = numbered("words-number-");
    this.ordinals = numbered("words-ordinal-");
    this.ordinalEndings = new Set(listed("words-ordinal-endings"));
    this.plurals = listed("words-plural-endings").map((rule) => rule.split("/"));
  }

  /** Whether the whole text is one of the entry's words. */
  is(key: string, text: string): boolean {
    const typed = termsOf(text).join(" ");
    return this.text.words(key).some((word) => termsOf(word).join(" ") === typed);
  }

  /** The last word stays, whatever it is. */
  withoutArticles(terms: readonly string[]): readonly string[] {
    const first = terms.findIndex((term) => !this.articles.has(term));
    return terms.slice(first);
  }

  isOnlyArticles(text: string): boolean {
    return termsOf(text).every((term) => this.articles.has(term));
  }

  /** What the word may be the plural of. */
  singulars(term: string): string[] {
    return this.plurals
      .filter(([ending = ""]) => term.endsWith(ending))
      .map(([ending = "", singular = ""]) => term.slice(0, term.length - ending.length) + singular)
      .filter((singular) => singular.length > 1 && !this.articles.has(singular));
  }

  /** Reads `2.pear`, `the second pear`, `2nd pear`, `2 pears`, `two of the pears`, `all.pear` and `all`. */
  quantity(text: string): Quantity | undefined {
    const typed = termsOf(text);
    const terms = this.withoutArticles(typed);
    const first = terms[0] ?? "";
    if (!(this.all.has(first) || this.numbers.has(first) || this.ordinals.has(first) || /^\d/.test(first)))
      return undefined;
    const others = terms.slice(1);
    const rest = others.length > 1 && this.is("words-link-of", others[0] ?? "") ? others.slice(1) : others;
    const name = this.withoutArticles(rest);
    const [before = "", after = ""] = fold(text)
      .replace(APOSTROPHES, "")
      .split(TERM)
      .slice(typed.length - terms.length);
    // `+2 sword` and `two-handed` are names, and `2,sword` is a slip that must not mean two swords.
    if (name.length > 0 && (/[-+#]$/.test(before) || !/^[\s.*]/.test(after))) return undefined;
    const hasDot = /^\s*\./.test(after);
    if (this.all.has(first)) {
      const isCertain = terms.length === typed.length && (hasDot || name.length === 0);
      return { terms: name, count: Infinity, isCertain };
    }
    if (name.length === 0) return undefined;
    const [, digits, ending = ""] = /^(\d+)(.*)$/.exec(first) ?? [];
    const ordinal = digits && this.ordinalEndings.has(ending) ? Number(digits) : this.ordinals.get(first);
    if (ordinal !== undefined) return { terms: name, count: 1, ordinal, isCertain: false };
    const count = digits && !ending ? Number(digits) : this.numbers.get(first);
    if (count === undefined) return undefined;
    if (!hasDot) return { terms: name, count, isCertain: false };
    // `2.5 litre jug` may be a name.
    return { terms: name, count: 1, ordinal: count, isCertain: /^\s*\d+\.\D/.test(text) };
  }

  /** Whether the text is `all` with no name after it. */
  isEverything(text: string): boolean {
    return this.quantity(text)?.terms.length === 0;
  }

  /** What follows one of these linking words, if the text begins with one. */
  after(text: string, ...links: string[]): string | undefined {
    const words = text.split(/\s+/);
    const length = this.linkLength(words, 0, links);
    return length > 0 ? words.slice(length).join(" ") : undefined;
  }

  /** The ways to cut the text at one of these linking words, last first. */
  cuts(text: string, ...links: string[]): Cut[] {
    const words = text.split(/\s+/);
    const cuts: Cut[] = [];
    for (let at = words.length - 2; at > 0 && cuts.length < MOST_CUTS; at--) {
      const end = at + this.linkLength(words, at, links);
      if (end > at && end < words.length) cuts.push([words.slice(0, at).join(" "), words.slice(end).join(" ")]);
    }
    return cuts;
  }

  /** A link that has no entry is only its own word. */
  private linkLength(words: readonly string[], at: number, links: readonly string[]): number {
    const phrases = links.flatMap((link) => [link, ...this.text.words(`words-link-${link}`)]);
    const found = phrases
      .map((phrase) => fold(phrase).split(" "))
      .filter((parts) => parts.every((part, n) => part === fold(words[at + n] ?? "")));
    return Math.max(0, ...found.map((parts) => parts.length));
  }
}

/** The ways to cut a text that has no linking word, such as `sword chest`, last first. */
export function looseCuts(text: string): Cut[] {
  const words = text.split(/\s+/);
  return words
    .slice(1, MOST_CUTS + 1)
    .map((_, n): Cut => [words.slice(0, n + 1).join(" "), words.slice(n + 1).join(" ")])
    .reverse();
}

const grammars = new WeakMap<Catalogue["files"], Grammar>();

export function grammarOf(text: Catalogue): Grammar {
  const grammar = grammars.get(text.files) ?? new Grammar(text);
  grammars.set(text.files, grammar);
  return grammar;
}
