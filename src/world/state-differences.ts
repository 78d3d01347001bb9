// Words a change of `state` for `changes`, `rewind` and `trace`.

import { isTable, type Value } from "../protocol/values.ts";
import { luaValue } from "../text/lua-value.ts";
import { forEachPair, isSame } from "./past-states.ts";

const LONGEST_TEXT = 100;

/** The result is a copy, since a slice of a string would keep the whole of it in memory. */
export function cut(text: string, length = LONGEST_TEXT): string {
  return text.length > length ? `${Buffer.from(text.slice(0, length))}...` : text;
}

/** Such as `state.bells` or `state.bells[2]`. */
export function nameWithin(outer: string, key: Value): string {
  return cut(typeof key === "string" && /^[a-z_]\w*$/i.test(key) ? `${outer}.${key}` : `${outer}[${luaValue(key)}]`);
}

/** Lines such as `state.bells[2]: nil -> "tenor"`. Within a table, only the parts that differ are named. */
export function differences(name: string, before: Value, after: Value, most: number): string[] {
  const lines: string[] = [];
  const compare = (part: string, was: Value, now: Value): void => {
    if (lines.length > most || isSame(was, now)) return;
    if (isTable(was) && isTable(now)) forEachPair(was, now, (key, a, b) => compare(nameWithin(part, key), a, b));
    else if (lines.length < most) lines.push(`${part}: ${cut(luaValue(was))} -> ${cut(luaValue(now))}`);
    else lines.push(`... and more of ${name}`);
  };
  compare(name, before, after);
  return lines;
}
