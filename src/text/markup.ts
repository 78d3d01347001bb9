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

const STYLES = new Map<string, Partial<Omit<Span, "text">>>([
  ["b", { colour: "blue" }],
  ["r", { colour: "red" }],
  ["g", { colour: "green" }],
  ["d", { colour: "purple" }],
  ["k", { colour: undefined }],
  ["e", { bold: true }],
  ["n", { bold: false }],
]);

/** Markup that reads exactly as what was typed, wherever it is later cut or joined. */
export function plain(typed: string): string {
  return typed.replaceAll("#", STAND_IN);
}

export function asTyped(text: string): string {
  return text.replaceAll(STAND_IN, "#");
}

export function stripMarkup(markup: string): string {
  let text = "";
  for (const span of parseMarkup(markup)) text += span.text;
  return text;
}

/** No span is empty, and neighbours differ in style. */
export function parseMarkup(markup: string): Span[] {
  const spans: { text: string; colour: Colour | undefined; bold: boolean }[] = [];
  let colour: Colour | undefined;
  let bold = false;
  let start = 0;
  const endRun = (end: number): void => {
    const text = dropControls(asTyped(markup.slice(start, end)));
    const last = spans.at(-1);
    if (last && last.colour === colour && last.bold === bold) last.text += text;
    else if (text !== "") spans.push({ text, colour, bold });
  };
  for (let mark = markup.indexOf("#"); mark >= 0; mark = markup.indexOf("#", mark + 2)) {
    const code = markup.charAt(mark + 1);
    const style = STYLES.get(code);
    if (!style && code !== "#") continue;
    endRun(style ? mark : mark + 1);
    start = mark + 2;
    if (style && "colour" in style) colour = style.colour;
    bold = style?.bold ?? bold;
  }
  endRun(markup.length);
  return spans;
}
