// CodeMirror's Lua, taught that a quoted string may go on after `\z` at the end of a line.

import type { StreamParser, StringStream } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";

interface State {
  /** The stock mode's reader, which is another inside a long string or comment. */
  readonly cur: unknown;
  /** Given inside a quoted string. */
  quote?: string | undefined;
}

const stock = lua as StreamParser<State> & { startState(indentUnit: number): State };
const BETWEEN_TOKENS = stock.startState(0).cur;

/** Reads to the end of the string or the line, and gives whether the string goes on. */
function readQuoted(stream: StringStream, quote: string): boolean {
  while (!stream.eol()) {
    if (stream.match(/^\\(z\s*)?$/)) return true;
    if (stream.eat(quote)) return false;
    stream.match(/^\\?./s);
  }
  return false;
}

export const luaMode: StreamParser<State> = {
  ...stock,
  token(stream: StringStream, state: State): string | null {
    if (state.cur === BETWEEN_TOKENS) state.quote ??= stream.eat(/["']/) || undefined;
    if (!state.quote) return stock.token(stream, state);
    if (!readQuoted(stream, state.quote)) state.quote = undefined;
    return "string";
  },
};
