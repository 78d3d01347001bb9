// Reads and shows what bans of addresses and invitations have in common: an author, an end and a note.

import type { Entry } from "../../accounts/register.ts";
import { Refusal } from "../../protocol/errors.ts";
import type { CommandContext } from "../context.ts";
import { leadingSpan, timeText } from "../times.ts";

/** Reads `[SPAN] [NOTE]`. Without a span the entry lasts for `usualMs`, or else for ever. */
export function entryOf({ world, name }: CommandContext, typed: string, usualMs?: number): Entry {
  const [span, rest] = leadingSpan(typed.replace(/^for\s+/i, ""));
  if (span === 0 || (span === undefined && /^-?\d[\d.]*([a-z]+\b|$)/i.test(typed)))
    throw new Refusal("Give a span such as 30m, 12h or 7d, or leave it out.");
  const [made, ms] = [world.clock.now(), span ?? usualMs];
  return { by: name, made, expires: ms === undefined ? null : made + ms, note: span === undefined ? typed : rest };
}

export function entryLine([key, { by, made, expires, note }]: [string, Entry]): string {
  const end = expires === null ? "no end" : `until ${timeText(expires)}`;
  return `${key}  ${end}  by ${by} on ${timeText(made).slice(0, 10)}  ${note}`.trimEnd();
}
