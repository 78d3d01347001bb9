// Lua source as tokens, each with its place in the text.

export interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** How many blocks and brackets are open around it. Those that it opens or closes do not count. */
  readonly depth: number;
}

const TOKEN = new RegExp(
  [
    String.raw`(?:--)?\[(=*)\[[^]*?\]\1\]`,
    "--[^\\r\\n]*",
    String.raw`"(?:[^"\\]|\\[^])*"`,
    String.raw`'(?:[^'\\]|\\[^])*'`,
    String.raw`\w+|[=~<>]=|\S`,
  ].join("|"),
  "g",
);

const OPENERS = new Set(["function", "if", "do", "repeat", "(", "{", "["]);
const CLOSERS = new Set(["end", "until", ")", "}", "]"]);

/** The text must be Lua that compiles. Comments are left out. */
export function tokensOf(source: string): Token[] {
  return [...eachToken(source)];
}

export function* eachToken(source: string): Iterable<Token> {
  let depth = 0;
  for (const { 0: text, index: start } of source.matchAll(TOKEN)) {
    if (text.startsWith("--")) continue;
    if (CLOSERS.has(text)) depth--;
    yield { text, start, end: start + text.length, depth };
    if (OPENERS.has(text)) depth++;
  }
}

/** What a quoted string holds, with any escapes as they are written. */
export function stringIn(token: Token | undefined): string | undefined {
  return token && /^["']/.test(token.text) ? token.text.slice(1, -1) : undefined;
}
