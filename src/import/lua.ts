// Writes Lua source that a person can read, in which foreign text stays text.

import { MAX_INTEGER } from "../protocol/values.ts";
import { dropControls } from "../text/controls.ts";

export type Literal = string | number | boolean | readonly string[] | Amounts;

/** Numbers by name, such as modifiers or prices. */
export type Amounts = { readonly [name: string]: number };

/** An entry that is undefined is left out. */
export type Fields = Readonly<Record<string, Literal | undefined>>;

const LINE_WIDTH = 100;

/** A literal for exactly this text, less its control characters. */
export function quoted(text: string): string {
  const escaped = dropControls(text).replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\t", "\\t");
  return `"${escaped}"`;
}

/** A literal that players will see as this text, with no colour codes in it. */
export function gameText(text: string): string {
  const markup = dropControls(text).replaceAll("#", "##");
  if (!markup.includes("\n")) return quoted(markup);
  const taken = new Set(Array.from(`${markup}]`.matchAll(/\](=*)(?=\])/g), ([, signs]) => signs));
  let signs = "";
  while (taken.has(signs)) signs += "=";
  return `[${signs}[\n${markup}]${signs}]`;
}

export function comment(text: string): string {
  return `-- ${dropControls(text).replace(/\s+/g, " ").trim()}`;
}

export function literal(value: Literal): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "number") return String(Math.max(-MAX_INTEGER, Math.min(MAX_INTEGER, Math.round(value))));
  if (typeof value === "boolean") return String(value);
  return `{${(Array.isArray(value) ? value.map(quoted) : entries(value as Amounts)).join(", ")}}`;
}

function entries(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `${/^\w+$/.test(key) ? key : `[${quoted(key)}]`} = ${literal(value)}`,
  );
}

export function inherit(path: string): string {
  return call("inherit", [quoted(path)]);
}

/** The arguments are Lua already. The table of options is left out if it is empty. */
export function call(name: string, args: readonly string[], options: Fields = {}): string {
  const table = entries(options).join(", ");
  return `${name}(${[...args, ...(table ? [`{${table}}`] : [])].join(", ")})`;
}

export function setFields(fields: Fields): string[] {
  const all = entries(fields);
  if (all.length === 0) return [];
  const line = `set_fields{${all.join(", ")}}`;
  return [line.length <= LINE_WIDTH ? line : `set_fields{\n${all.map((entry) => `  ${entry},\n`).join("")}}`];
}

/** Puts an empty line between groups of statements. */
export function script(...groups: readonly (readonly string[])[]): string {
  const filled = groups.filter((group) => group.length > 0);
  return `${filled.map((group) => group.join("\n")).join("\n\n")}\n`;
}
