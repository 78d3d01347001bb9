// Markup as a terminal shows it.

import { type Colour, parseMarkup, type Span } from "./markup.ts";

const COLOUR_CODES: Record<Colour, number> = { red: 31, green: 32, blue: 34, purple: 35 };

/** Each span undoes its own style, so that none reaches the text that follows. */
export function toAnsi(markup: string): string {
  let text = "";
  for (const span of parseMarkup(markup)) text += styled(span);
  return text;
}

function styled({ text, colour, bold }: Span): string {
  if (!colour) return bold ? `\x1b[1m${text}\x1b[0m` : text;
  return `\x1b[${bold ? "1;" : ""}${COLOUR_CODES[colour]}m${text}\x1b[0m`;
}
