// Markup as a terminal shows it.

import { type Colour, readMarkup } from "./markup.ts";

const COLOUR_CODES: Record<Colour, number> = { red: 31, green: 32, blue: 34, purple: 35 };

/** Each span undoes its own style, so that none reaches the text that follows. */
export function toAnsi(markup: string): string {
  return readMarkup(markup, "", withSpan);
}

function withSpan(before: string, text: string, colour: Colour | undefined, bold: boolean): string {
  if (!colour) return bold ? `${before}\x1b[1m${text}\x1b[0m` : before + text;
  return `${before}\x1b[${bold ? "1;" : ""}${COLOUR_CODES[colour]}m${text}\x1b[0m`;
}
