// Source text as the game shows it.

import { structuredPatch } from "diff";
import { linesOf, MOST_CHANGED_LINES, textOf } from "../../scripts/lines.ts";
import { plain } from "../../text/markup.ts";

/** Markup. Lines are counted from 1. */
export function numbered(lines: readonly string[], first = 1, last = lines.length): string[] {
  const width = String(lines.length).length;
  return lines.slice(first - 1, last).map((line, i) => `#b${String(first + i).padStart(width)}#k  ${plain(line)}`);
}

/** Markup. */
export function difference(before: string, after: string): string {
  const options = { context: 2, maxEditLength: MOST_CHANGED_LINES };
  const patch = structuredPatch("", "", textOf(linesOf(before)), textOf(linesOf(after)), "", "", options);
  if (!patch) return `More than ${MOST_CHANGED_LINES} lines differ.`;
  const colours: Record<string, string> = { "+": "#g", "-": "#r" };
  const lines = patch.hunks.flatMap((hunk) => [
    `#b@@ line ${hunk.newStart}#k`,
    ...hunk.lines.map((line) => `${colours[line.charAt(0)] ?? ""}${plain(line)}#k`),
  ]);
  return lines.join("\n") || "They are the same.";
}
