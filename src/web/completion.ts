// Finishes the word before the cursor.

export interface Completion {
  /** The text before the cursor, as far as all the matches agree. */
  readonly text: string;
  readonly matches: readonly string[];
}

/** `openers` may start a line, and `words` may follow. */
export function complete(typed: string, openers: readonly string[], words: readonly string[]): Completion {
  const start = typed.search(/\S*$/);
  const before = typed.slice(0, start);
  const stem = typed.slice(start).toLowerCase();
  const known = new Set((before.trim() ? words : openers).map((word) => word.toLowerCase()));
  const matches = stem ? [...known].filter((word) => word.startsWith(stem)).sort() : [];
  const [first] = matches;
  if (first === undefined) return { text: typed, matches };
  if (matches.length === 1) return { text: `${before}${first} `, matches };
  const shared = [...first];
  while (!matches.every((word) => word.startsWith(shared.join("")))) shared.pop();
  return { text: before + shared.join(""), matches };
}
