// Reads a line as the words of a menu's choice.

import type { Choice } from "../../src/protocol/player-messages.ts";
import type { Catalogue } from "../../src/text/catalogue.ts";
import { stripMarkup } from "../../src/text/markup.ts";
import { grammarOf, termsOf } from "../../src/world/grammar.ts";
import { FIT } from "../../src/world/likeness.ts";
import { search } from "../../src/world/matching.ts";

export interface NamedChoice {
  /** Undefined if several fit equally well. */
  readonly choice: Choice | undefined;
  readonly fit: number;
}

/** A stray key must not pick a choice that costs something. */
const SHORTEST_ABBREVIATION = 3;

export function choiceNamed(text: Catalogue, choices: readonly Choice[], line: string): NamedChoice | undefined {
  const grammar = grammarOf(text);
  const labelled = choices.map((choice) => ({ choice, card: { keywords: [], short: stripMarkup(choice.label) } }));
  // A whole label is its choice, even where the grammar would read it as a quantity, as it would `All of them`.
  const typed = termsOf(line).join(" ");
  const [whole, twin] = labelled.filter(({ card }) => typed !== "" && termsOf(card.short).join(" ") === typed);
  if (whole) return { choice: twin ? undefined : whole.choice, fit: FIT.shown };
  const [meant, alike] = labelled.filter(({ card }) => isSameAnswer(text, line, card.short));
  if (meant && !alike) return { choice: meant.choice, fit: FIT.words };
  if (grammar.isEverything(line) || grammar.isOnlyArticles(line)) return undefined;

  const { contenders, fit, form } = search(line, labelled, grammar);
  const [first, ...others] = contenders;
  if (!first || form === "all" || form === "count") return undefined;
  if (fit < FIT.words && typed.length < SHORTEST_ABBREVIATION) return undefined;
  const isTied = others.length > 0 && search(line, others, grammar).fit >= fit;
  return { choice: isTied ? undefined : first.choice, fit };
}

/** `ok` picks a choice that is labelled Yes or Accept, and `nope` one that is labelled No or Decline. */
function isSameAnswer(text: Catalogue, line: string, label: string): boolean {
  return ["yes", "no"].some(
    (answer) => text.isWord(`words-question-${answer}`, line) && text.isWord(`words-choice-${answer}`, label),
  );
}

/** Whether the words name their choice too plainly to be short for a command, as `no` is for `north`. */
export function beatsAbbreviation(text: Catalogue, line: string, { fit }: NamedChoice): boolean {
  const isYesOrNo = text.isWord("words-question-yes", line) || text.isWord("words-question-no", line);
  return fit >= FIT.name || (fit >= FIT.words && isYesOrNo);
}
