// Changes one declaration of a script's top level, and leaves every other character as its author wrote it.

import { luaString } from "../text/lua-string.ts";
import { stringIn, type Token, tokensOf } from "./tokens.ts";

/** The tokens between a pair of brackets, as the items that commas divide them into. */
interface Bracketed {
  readonly open: Token;
  readonly items: readonly (readonly Token[])[];
  readonly close: Token;
}

const KEYWORDS =
  /^(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while)$/;

/** A field as a table's constructor has it. `value` is Lua. */
export function fieldEntry(key: string, value: string): string {
  return `${/^[A-Za-z_]\w*$/.test(key) && !KEYWORDS.test(key) ? key : `[${luaString(key)}]`} = ${value}`;
}

/** Gives the text with this field in its `set_fields`. */
export function withField(text: string, key: string, value: string): string {
  const tokens = tokensOf(text);
  const tables = fieldTables(tokens, callsOf(tokens, "set_fields", lastInherit(tokens)));
  const old = tables.flatMap(({ items }) => items).findLast((item) => keyOf(item) === key);
  const oldValue = old?.slice(old.findIndex((token) => token.text === "=") + 1);
  if (oldValue) return replaced(text, oldValue, value);
  const table = tables.at(-1);
  const entry = fieldEntry(key, value);
  return table ? withItem(text, table, entry) : withStatement(text, tokens, `set_fields{${entry}}`);
}

/** Gives the text with this field in none of its `set_fields`. */
export function withoutField(text: string, key: string): string {
  const tokens = tokensOf(text);
  const spans = fieldTables(tokens, callsOf(tokens, "set_fields", -1)).flatMap(({ items, close }) => {
    const at = items.findLastIndex((item) => keyOf(item) === key);
    const [first, last, before] = [items[at]?.[0], items[at]?.at(-1), items[at - 1]?.at(-1)];
    if (!first || !last) return [];
    const after = tokens[tokens.indexOf(last) + 1] ?? close;
    if (after !== close) return [[first.start, after.end] as const];
    const followsClosely = before && /^[,;] *$/.test(text.slice(before.end, first.start));
    return [[followsClosely ? before.end : first.start, last.end] as const];
  });
  const [start, end] = spans.at(-1) ?? [];
  if (start === undefined) return text;
  const [before, after] = [text.slice(0, start), text.slice(end).replace(/^ +/, "")];
  const wasWholeLine = /\n[ \t]*$/.test(before) && /^\r?\n/.test(after);
  return withoutField(wasWholeLine ? before.replace(/\r?\n[ \t]*$/, "") + after : before + after, key);
}

/** Gives the text with the last of `args` in its place in the call of `name`. The others serve if there is no such call. */
export function withArgument(text: string, name: string, args: readonly string[]): string {
  const tokens = tokensOf(text);
  const call = callsOf(tokens, name, lastInherit(tokens)).at(-1);
  const whole = `${name}(${args.join(", ")})`;
  if (call === undefined) return withStatement(text, tokens, whole);
  if (tokens[call + 1]?.text !== "(") return replaced(text, tokens.slice(call, call + 2), whole);
  const list = bracketed(tokens, call + 1);
  const [old, value = ""] = [list.items[args.length - 1], args.at(-1)];
  return old ? replaced(text, old, value) : withItem(text, list, value);
}

/** Where the top level calls that function, after the token at `after`. */
function callsOf(tokens: readonly Token[], name: string, after: number): number[] {
  const isCall = ({ text, depth }: Token, at: number): boolean =>
    text === name &&
    depth === 0 &&
    ![".", ":"].includes(tokens[at - 1]?.text ?? "") &&
    /^([({"']|\[[=[])/.test(tokens[at + 1]?.text ?? "");
  return tokens.flatMap((token, at) => (at > after && isCall(token, at) ? [at] : []));
}

/** What is declared before this may be overridden by the parent. */
function lastInherit(tokens: readonly Token[]): number {
  return callsOf(tokens, "inherit", -1).at(-1) ?? -1;
}

function fieldTables(tokens: readonly Token[], calls: readonly number[]): Bracketed[] {
  const starts = calls.map((call) => call + (tokens[call + 1]?.text === "(" ? 2 : 1));
  return starts.filter((at) => tokens[at]?.text === "{").map((at) => bracketed(tokens, at));
}

function bracketed(tokens: readonly Token[], at: number): Bracketed {
  const open = tokens[at] as Token;
  const items: Token[][] = [[]];
  let token = tokens[++at];
  for (; token && token.depth > open.depth; token = tokens[++at]) {
    if (token.depth === open.depth + 1 && [",", ";"].includes(token.text)) items.push([]);
    else items.at(-1)?.push(token);
  }
  return { open, items: items.filter(({ length }) => length > 0), close: token ?? open };
}

function keyOf([first, second, third, fourth]: readonly Token[]): string | undefined {
  if (second?.text === "=") return first?.text;
  return first?.text === "[" && third?.text === "]" && fourth?.text === "=" ? stringIn(second) : undefined;
}

function replaced(text: string, old: readonly Token[], value: string): string {
  return text.slice(0, old[0]?.start) + value + text.slice(old.at(-1)?.end);
}

function inserted(text: string, at: number, more: string): string {
  return text.slice(0, at) + more + text.slice(at);
}

function lineBreakOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** In a table that has a comma and a line for each item, so does the new one. */
function withItem(text: string, { open, items, close }: Bracketed, item: string): string {
  const [first, last] = [items.at(-1)?.[0], items.at(-1)?.at(-1)];
  if (!first || !last) return inserted(text, open.end, item);
  const [restOfLine] = /^ *[,;][ \t]*(--(?!\[).*)?(?=\r?\n)/.exec(text.slice(last.end, close.start)) ?? [];
  if (restOfLine === undefined) return inserted(text, last.end, `, ${item}`);
  const [indent] = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", first.start) + 1)) ?? [];
  return inserted(text, last.end + restOfLine.length, `${lineBreakOf(text)}${indent}${item},`);
}

/** A new declaration goes with the others like it, or else at the end, though before a `return`. */
function withStatement(text: string, tokens: readonly Token[], statement: string): string {
  const lineBreak = lineBreakOf(text);
  const calls = ["inherit", "set_name", "set_short", "set_long", "set_fields"].map((name) => callsOf(tokens, name, -1));
  const call = Math.max(-1, ...calls.flat());
  const end = call >= 0 && /^[({]$/.test(tokens[call + 1]?.text ?? "") ? bracketed(tokens, call + 1).close : undefined;
  const next = end && tokens[tokens.indexOf(end) + 1];
  const [restOfLine] = (end && /^[ \t;]*(--(?!\[).*)?(?=\r?\n)/.exec(text.slice(end.end))) ?? [];
  if (end && restOfLine !== undefined && /^(\w|;|$)/.test(next?.text ?? ""))
    return inserted(text, end.end + restOfLine.length, lineBreak + statement);
  const ending = tokens.find(({ text: word, depth }) => word === "return" && depth === 0);
  if (ending) return inserted(text, ending.start, statement + lineBreak);
  return `${text}${/(^|\n)$/.test(text) ? "" : lineBreak}${statement}${lineBreak}`;
}
