// Keeps a script working when a later release gives a function the name of one of its variables.

import type { Code } from "../lua/api.ts";
import { globalUses, isWrite } from "../lua/global-uses.ts";
import type { Source } from "../scripts/source.ts";

/** Every global function that was added after the first release. */
export const LATER_NAMES: readonly string[] = [
  ...["phrase", "phrase_words", "is_among", "parse", "match_list", "add_menu", "add_panel"],
  ...["collection", "find_all", "all_players", "party_of", "role_of", "set_virtual", "room_key", "route", "swap"],
  ...["http_request", "secret", "web_route", "to_json", "from_json"],
  ...["granted_area", "spend_budget"],
  ...["add_guard", "add_veil", "check_veil", "perform", "last_line"],
  "path_by_number",
  ...["has_handler", "needs_edition"],
];

const CALLS_SECRET = /\bsecret\s*[("']|pcall\s*\(\s*secret\b/;

const known = new WeakMap<Code, readonly string[]>();

/** The later names that are this script's own variables, and so are to start as nil. */
export function ownNames({ text }: Source, chunk: Code): readonly string[] {
  let names = known.get(chunk);
  if (names) return names;
  names = LATER_NAMES.filter((name) => text.includes(name));
  const uses = names.length > 0 ? globalUses(chunk) : [];
  const own = new Set(uses.filter(isWrite).map(({ name }) => name));
  // Nobody passes this function around, except to `pcall`, so a script that never calls it means a variable.
  if (names.includes("secret") && !CALLS_SECRET.test(text) && uses.some(({ name }) => name === "secret"))
    own.add("secret");
  names = names.filter((name) => own.has(name));
  known.set(chunk, names);
  return names;
}

/** The libraries of `std` share a script's globals, and need the function all the same. */
export function keepsBuiltin(chunk: string, name: string): boolean {
  return chunk.startsWith("/std/") && LATER_NAMES.includes(name);
}
