// Reads the words by which people point at things: `sword`, `the old sw`, `2.sword`, `all`, `all.sword`.

import { stripMarkup } from "../text/markup.ts";
import type { Place } from "./places.ts";

const ARTICLES = new Set(["the", "a", "an", "my", "some"]);

export function wordsOf(text: string): string[] {
  return text.toLowerCase().normalize().split(/\s+/).filter(Boolean);
}

export function withoutArticle(words: readonly string[]): readonly string[] {
  return words.length > 1 && ARTICLES.has(words[0] ?? "") ? words.slice(1) : words;
}

/** 3 if the words are one of the names, 2 if each is a word of one, 1 if each begins such a word, and else 0. */
export function likeness(words: readonly string[], keywords: readonly string[], short = ""): number {
  if (words.length === 0) return 0;
  if (keywords.includes(words.join(" "))) return 3;
  const known = wordsOf(`${keywords.join(" ")} ${stripMarkup(short).replace(/[.,;:!?()"]/g, " ")}`);
  if (words.every((word) => known.includes(word))) return 2;
  return words.every((word) => known.some((name) => name.startsWith(word) && !ARTICLES.has(name))) ? 1 : 0;
}

export function meansAll(text: string): boolean {
  return /^\s*(all([.\s]|$)|everything\s*$)/i.test(text);
}

/** The things meant, in the order given. Whole words beat abbreviations, so `rat` is never the ratchet too. */
export function match(text: string, candidates: Iterable<Place>): Place[] {
  const [, prefix = "", rest = ""] = /^\s*(all(?:[.\s]|$)|everything\s*$|\d+\.)?(.*)$/is.exec(text) ?? [];
  const words = withoutArticle(wordsOf(rest));
  const all = meansAll(prefix);
  if (all && words.length === 0) return [...candidates];
  const scored = [...candidates].map((place) => ({
    place,
    score: likeness(words, place.card.keywords, place.card.short),
  }));
  const best = scored.reduce((most, { score }) => Math.max(most, score), 1);
  // A number counts along everything that the word fits; without one, the closest fit wins.
  const enough = prefix ? Math.min(best, 2) : best;
  const fitting = scored.filter(({ score }) => score >= enough).map(({ place }) => place);
  if (all) return fitting;
  const chosen = fitting[(prefix ? Number.parseInt(prefix, 10) : 1) - 1];
  return chosen ? [chosen] : [];
}
