// Reads and shows what bans of addresses and invitations have in common: an author, an end and a note.

import type { Entry } from "../../accounts/register.ts";
import { Refusal } from "../../protocol/errors.ts";
import type { CommandContext } from "../context.ts";
import { leadingSpan, parseSpan, timeText } from "../times.ts";

/** What was meant as a span or an end, and must not be taken for a note. */
const MISTYPED_SPAN = /^(-?\d[\d.]*([a-z]+\b|$)|\d{4}[-/]\d|(until|till)\s)/i;

/** Reads `[SPAN] [NOTE]`, or a note and then a span such as `7d`. Without a span the entry lasts for `usualMs`, or else for ever. */
export function entryOf({ world, name }: CommandContext, typed: string, usualMs?: number): Entry {
  const [span, note] = spanAndNote(typed);
  if (span === 0 || (span === undefined && MISTYPED_SPAN.test(typed)))
    throw new Refusal("Give a span such as 30m, 12h or 7d, or leave it out.");
  const [made, ms] = [world.clock.now(), span ?? usualMs];
  return { by: name, made, expires: ms === undefined ? null : made + ms, note };
}

export function spanAndNote(typed: string): [ms: number | undefined, note: string] {
  const [span, rest] = leadingSpan(typed.replace(/^for\s+/i, ""));
  if (span !== undefined) return [span, rest];
  const [, note = typed, last = ""] = /^(.+?)\s+(?:for\s+)?(\d+[mhdw])$/is.exec(typed) ?? [];
  return [parseSpan(last), note];
}

export function entryLine([key, { by, made, expires, note }]: [string, Entry]): string {
  const end = expires === null ? "no end" : `until ${timeText(expires)}`;
  return `${key}  ${end}  by ${by} on ${timeText(made).slice(0, 10)}  ${note}`.trimEnd();
}
