// A script's text as lines, and what differs between two such lists. Pure, so the browser shares it.

import { diffArrays } from "diff";

/** Comparing takes time with the square of the changes, and nobody reads more of them than this. */
export const MOST_CHANGED_LINES = 400;

/** The lines from `from` up to `to`, counted from 0, give way to `lines`. */
export interface Hunk {
  readonly from: number;
  readonly to: number;
  readonly lines: readonly string[];
}

export function linesOf(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

export function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** In order, with an unchanged line between each two. If too much differs, one hunk spans all of it. */
export function hunksBetween(before: string[], after: string[]): Hunk[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [spanningHunk(before, after)];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const next = added ? at : at + value.length;
    if (added || removed) {
      const begun = hunks.at(-1)?.to === at ? hunks.pop() : undefined;
      hunks.push({ from: begun?.from ?? at, to: next, lines: [...(begun?.lines ?? []), ...(added ? value : [])] });
    }
    at = next;
  }
  return hunks;
}

function spanningHunk(before: readonly string[], after: readonly string[]): Hunk {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, lines: after.slice(head, after.length - tail) };
}

/** Where a line, counted from 1, stands in a later text. If it did not last, where its replacement begins. */
export type LineFollower = (line: number) => { line: number; changed: boolean };

/** Compares the texts once, for any number of lines. */
export function lineFollower(before: string, after: string): LineFollower {
  const hunks = hunksBetween(linesOf(before), linesOf(after));
  return (line) => {
    let shift = 0;
    for (const { from, to, lines } of hunks) {
      if (line <= from) break;
      if (line <= to) return { line: from + 1 + shift, changed: true };
      shift += lines.length - (to - from);
    }
    return { line: line + shift, changed: false };
  };
}

export function followLine(before: string, after: string, line: number): ReturnType<LineFollower> {
  return lineFollower(before, after)(line);
}
