// The colour codes that all game text may hold, and the stand-in that keeps a player's own `#` from being one.

import { dropControls } from "./controls.ts";

export type Colour = "blue" | "red" | "green" | "purple";

/** A run of text in one style. It holds no control codes other than newline and tab. */
export interface Span {
  readonly text: string;
  readonly colour: Colour | undefined;
  readonly bold: boolean;
}

const STAND_IN = "\x1a";

const COLOURS = new Map<string, Colour>([
  ["b", "blue"],
  ["r", "red"],
  ["g", "green"],
  ["d", "purple"],
]);

const CODES = "brgdken#";

/** Text that matches is sure to hold neither a stand-in nor a control code. */
const PRINTABLE_ASCII = /^[\n -~]*$/;

/** Markup that reads exactly as what was typed, wherever it is later cut or joined. */
export function plain(typed: string): string {
  return typed.replaceAll("#", STAND_IN);
}

export function asTyped(text: string): string {
  return text.replaceAll(STAND_IN, "#");
}

export function stripMarkup(markup: string): string {
  return readMarkup(markup, "", (before, text) => before + text);
}

export function parseMarkup(markup: string): Span[] {
  return readMarkup<Span[]>(markup, [], (spans, text, colour, bold) => {
    spans.push({ text, colour, bold });
    return spans;
  });
}

/** Folds over the spans. No span is empty, and neighbours differ in style. */
export function readMarkup<T>(
  markup: string,
  initial: T,
  withSpan: (before: T, text: string, colour: Colour | undefined, bold: boolean) => T,
): T {
  const isClean = PRINTABLE_ASCII.test(markup);
  let result = initial;
  // The span that is being gathered, and the style of the text from `start` on.
  let span = "";
  let spanColour: Colour | undefined;
  let spanBold = false;
  let colour: Colour | undefined;
  let bold = false;
  for (let start = 0; start < markup.length; ) {
    const mark = nextCode(markup, start);
    const code = mark < markup.length ? markup[mark + 1] : undefined;
    const run = markup.slice(start, code === "#" ? mark + 1 : mark);
    const text = isClean ? run : dropControls(asTyped(run));
    if (text !== "" && (colour !== spanColour || bold !== spanBold)) {
      if (span !== "") result = withSpan(result, span, spanColour, spanBold);
      span = "";
      spanColour = colour;
      spanBold = bold;
    }
    span += text;
    if (code === "e" || code === "n") bold = code === "e";
    else if (code && code !== "#") colour = COLOURS.get(code);
    start = mark + 2;
  }
  return span === "" ? result : withSpan(result, span, spanColour, spanBold);
}

/** Gives the length if there is none. */
function nextCode(markup: string, from: number): number {
  let mark = markup.indexOf("#", from);
  while (mark >= 0 && !CODES.includes(markup[mark + 1] ?? " ")) mark = markup.indexOf("#", mark + 2);
  return mark < 0 ? markup.length : mark;
}
