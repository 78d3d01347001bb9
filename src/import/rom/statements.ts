// The statements that the scripts of rooms, mobiles and objects have in common.

import type { Path } from "../../protocol/ids.ts";
import { dropControls } from "../../text/controls.ts";
import { call, comment, type Fields, gameText, literal, quoted } from "../lua.ts";
import type { Extra, Named, Numbered } from "./area.ts";
import type { Atlas, Kind } from "./atlas.ts";
import type { Omissions } from "./omissions.ts";
import type { Counts, Population } from "./resets.ts";

/** What writing one area's scripts draws on. */
export interface Context {
  readonly folder: Path;
  readonly atlas: Atlas;
  readonly population: Population;
  readonly omissions: Omissions;
  /** How long after its death or removal a mobile or object comes back. */
  readonly respawn: number;
  /** Whether blows can miss, without which some stats count for nothing. */
  readonly canMiss: boolean;
}

/** ROM resets an area with players in it every 15 minutes. */
export const RESET_SECONDS = 900;

export const LONGEST_KEYWORD = 100;

/** `SWORD 'long blade'` is two keywords. */
export function keywordsOf(text: string): string[] {
  const found = dropControls(text).matchAll(/'([^']*)'|"([^"]*)"|\S+/g);
  const words = Array.from(found, ([bare, single, double]) => (single ?? double ?? bare).trim().toLowerCase());
  return [...new Set(words.map((word) => word.replace(/\s+/g, " ").slice(0, LONGEST_KEYWORD)).filter(Boolean))];
}

/** Reads a list that is written as names with commas between. */
export function listOf(names: string): string[] {
  return names.trim().split(/,\s+/);
}

export function oneLine(text: string): string {
  return dropControls(text).replace(/\s+/g, " ").trim();
}

export function naming({ keywords, short }: Named, fallback: string, more: readonly string[] = []): string[] {
  const words = new Set([...keywordsOf(keywords), ...more]);
  // ROM's own converter put this mark on everything that it brought over from Merc.
  words.delete("oldstyle");
  const [name = fallback, ...aliases] = words;
  return [
    call("set_name", [gameText(name), ...(aliases.length > 0 ? [literal(aliases)] : [])]),
    call("set_short", [gameText(oneLine(short) || name)]),
  ];
}

export function setLong(text: string): string[] {
  return text ? [call("set_long", [gameText(text)])] : [];
}

export function notImported(what: string, names: readonly string[]): string[] {
  return names.length > 0 ? [comment(`${what} that were not imported: ${[...new Set(names)].join(", ")}.`)] : [];
}

export function scenery({ keywords, text }: Extra): string[] {
  const [name, ...aliases] = keywordsOf(keywords);
  return name && text ? [call("add_item", [quoted(name), literal(aliases), gameText(text)])] : [];
}

/** A call whose first argument is the path of a mobile or object, with a comment that says which it is. */
export function callOn(
  context: Context,
  name: string,
  kind: Exclude<Kind, "room">,
  vnum: number,
  options: Fields,
): string {
  const short = context.atlas.record(kind, vnum)?.short;
  const statement = call(name, [quoted(context.atlas.reference(kind, vnum, context.folder) ?? "")], options);
  return short ? `${statement} ${comment(short)}` : statement;
}

export function addObjects(context: Context, kind: Exclude<Kind, "room">, counts: Counts, respawn?: number): string[] {
  return Array.from(counts, ([vnum, count]) =>
    callOn(context, "add_object", kind, vnum, { count: count > 1 ? count : undefined, respawn }),
  );
}

export function keyPath({ atlas, folder, omissions }: Context, vnum: number, { where }: Numbered): string | undefined {
  if (vnum <= 0) return undefined;
  const path = atlas.reference("object", vnum, folder);
  if (!path) omissions.note("keys", where, `a lock's key, object ${vnum}, is not in these files`);
  return path;
}

/** For a list or table that is left out when it is empty. */
export function ifFilled<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** For a field that is left out when it is false, zero or less. */
export function ifAny<T extends number | boolean>(value: T): T | undefined {
  return Number(value) > 0 ? value : undefined;
}
