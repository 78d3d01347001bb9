// How each kind of question is shown, and how a typed line answers it.

import type { Question } from "../../src/protocol/player-messages.ts";
import type { Prompt, PromptForm } from "../../src/protocol/session-messages.ts";
import { MAX_INTEGER, type Value } from "../../src/protocol/values.ts";
import type { Catalogue } from "../../src/text/catalogue.ts";
import { plain } from "../../src/text/markup.ts";
import { isNeverAnswer } from "../../src/world/authority.ts";

/** How long a question stays open. */
export const IDLE_MS = 10 * 60 * 1000;
/** A long text takes longer, and the server hears nothing while it is written in a client's editor. */
export const IDLE_WRITING_MS = 60 * 60 * 1000;

export type OneLineQuestion = Exclude<Question, { kind: "lines" }>;

export type Reading =
  | { readonly is: "answer"; readonly value: Value }
  /** Meant as an answer, but not one that will do. */
  | { readonly is: "mistake"; readonly hint: string }
  | { readonly is: "command" };

const COMMAND: Reading = { is: "command" };

export function questionText(question: Question): string {
  if (question.kind !== "menu") return question.text;
  const mark = question.marksChoices ? `#d${question.mark}#k` : "";
  const choices = question.choices.map(({ label }, index) => `#n#k${mark}  #b${index + 1}.#k ${label}`);
  return [question.text, ...choices].filter(Boolean).join("\n");
}

export function promptText(text: Catalogue, question: Question, hasEarlierPage: boolean): string {
  return `${question.mark ?? ""}${whatToType(text, question, hasEarlierPage)} `;
}

function whatToType(text: Catalogue, question: Question, hasEarlierPage: boolean): string {
  switch (question.kind) {
    case "next":
      return text.phrase(hasEarlierPage || question.back ? "question-prompt-next-or-back" : "question-prompt-next");
    case "yes_no":
      return text.phrase("question-prompt-yes-no");
    case "menu":
      return text.phrase("question-prompt-menu", { count: question.choices.length });
    case "number": {
      const range = rangeOf(text, question) || text.phrase("question-range-any");
      if (question.preset === null) return text.phrase("question-prompt-number", { range });
      return text.phrase("question-prompt-number-default", { range, default: shownPreset(text, question) });
    }
    case "lines":
      return text.phrase("question-prompt-lines");
    case "text":
      if (!question.preset) return text.phrase("question-prompt-text");
      return text.phrase("question-prompt-text-default", { default: shownPreset(text, question) });
  }
}

type Buttons = NonNullable<Prompt["choices"]>;

export function choicesFor(text: Catalogue, question: Question, hasEarlierPage: boolean): Buttons {
  return [...answersTo(text, question, hasEarlierPage), { label: text.phrase("question-button-leave"), line: "/q" }];
}

function answersTo(text: Catalogue, question: Question, hasEarlierPage: boolean): Buttons {
  const button = (label: string, words?: string): Buttons[number] => ({
    label: text.phrase(label),
    line: (words && text.words(words)[0]) ?? "",
  });
  switch (question.kind) {
    case "next": {
      const back = hasEarlierPage || question.back ? [button("question-button-back", "words-question-back")] : [];
      return [button("question-button-next"), ...back];
    }
    case "yes_no":
      return [button("question-button-yes", "words-question-yes"), button("question-button-no", "words-question-no")];
    case "menu":
      return question.choices.map(({ label }, index) => ({ label, line: String(index + 1) }));
    case "number":
      return [];
    case "lines":
      return [{ label: text.phrase("question-button-done"), line: "." }];
    case "text":
      if (question.preset === null) return [];
      if (question.preset === "") return [button("question-button-skip")];
      return [{ label: text.phrase("question-button-default", { default: shownPreset(text, question) }), line: "" }];
  }
}

export function formFor(question: Question): PromptForm | undefined {
  if (question.kind !== "number") return undefined;
  const { min, max, preset } = question;
  return {
    kind: "number",
    min: min === -MAX_INTEGER ? undefined : min,
    max: max === MAX_INTEGER ? undefined : max,
    default: preset ?? undefined,
  };
}

export function hintFor(text: Catalogue, question: OneLineQuestion): string {
  switch (question.kind) {
    case "next":
      return text.phrase("question-hint-next");
    case "yes_no":
      return text.phrase("question-hint-yes-no");
    case "menu":
      return text.phrase("question-hint-menu", { count: question.choices.length });
    case "number": {
      const range = rangeOf(text, question);
      return text.phrase(range ? "question-hint-number-range" : "question-hint-number", { range });
    }
    case "text": {
      const range = rangeOf(text, { min: question.min || -MAX_INTEGER, max: question.max });
      return text.phrase("question-hint-text", { range });
    }
  }
}

export function meansBack(text: Catalogue, line: string): boolean {
  return text.isWord("words-question-back", line);
}

/** The line has been trimmed, and does not start with `/`. */
export function readAnswer(text: Catalogue, question: OneLineQuestion, line: string): Reading {
  const answerIf = (fits: boolean, value: Value): Reading =>
    fits ? { is: "answer", value } : { is: "mistake", hint: hintFor(text, question) };
  const number = numberIn(line);
  switch (question.kind) {
    case "next":
      if (question.back && (line === "" || meansBack(text, line))) return answerIf(true, line === "");
      return line === "" ? answerIf(true, null) : COMMAND;
    case "yes_no": {
      const word = line.replace(/^¡|[.!]$/g, "");
      if (text.isWord("words-question-yes", word)) return answerIf(true, true);
      if (text.isWord("words-question-no", word)) return answerIf(true, false);
      return line === "" ? answerIf(false, null) : COMMAND;
    }
    case "menu": {
      const choice = number === undefined ? undefined : question.choices[number - 1];
      return line === "" || number !== undefined ? answerIf(choice !== undefined, choice?.value ?? null) : COMMAND;
    }
    case "number":
      if (line === "") return answerIf(question.preset !== null, question.preset);
      if (number === undefined) return COMMAND;
      return answerIf(Number.isInteger(number) && number >= question.min && number <= question.max, number + 0);
    case "text": {
      if (question.mark !== undefined && isNeverAnswer(text, line.split(/\s/)[0] ?? "")) return COMMAND;
      if (line === "" && question.preset !== null) return answerIf(true, question.preset);
      const { length } = [...line.normalize()];
      return answerIf(length >= question.min && length <= question.max, plain(line.normalize()));
    }
  }
}

/** `3`, `3.`, `+3` and `1,000` are numbers. What only looks like one, such as `2,5`, is NaN. */
function numberIn(line: string): number | undefined {
  const text = line.normalize("NFKC");
  if (!/^[+-]?[.,]?\d[\d.,]*\)?$/.test(text)) return undefined;
  return /^[+-]?(\d+|\d{1,3}(,\d{3})+)[.)]?$/.test(text) ? Number(text.replace(/[,.)]/g, "")) : Number.NaN;
}

/** Empty if there are no bounds. */
function rangeOf(text: Catalogue, { min, max }: { min: number; max: number }): string {
  if (max === MAX_INTEGER) return min === -MAX_INTEGER ? "" : text.phrase("question-range-min", { min });
  return text.phrase(min === -MAX_INTEGER ? "question-range-max" : "question-range-between", { min, max });
}

interface Preset {
  readonly preset: string | number | null;
  readonly mark?: string;
}

/** A builder's text is kept out of the prompt, where it could pass for the end of one and the start of another. */
function shownPreset(text: Catalogue, { preset, mark }: Preset): string {
  return mark === undefined || /^[\p{L}\p{N} '-]{1,30}$/u.test(`${preset}`)
    ? `${preset}`
    : text.phrase("question-default-hidden");
}
