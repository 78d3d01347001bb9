// Puts new paths in the place of old ones, in ids and in plain data.

import type { Path } from "./ids.ts";

/** Gives what a path or an id is called now, and any other text as it is. */
export type Rename = (text: string) => string;

/** Where each script goes. */
export type Moves = ReadonlyMap<Path, Path>;

/** What follows the path in an id. */
const ID_ENDING = /(?:\/?#\w+|@\S+)$/;
export const LONGEST_ID = 300;

/** Renames ids as their scripts are renamed. */
export function byPath(pathNow: (path: Path) => Path | undefined): Rename {
  return (text) => {
    if (text[0] !== "/" || text.length > LONGEST_ID) return text;
    const end = ID_ENDING.exec(text)?.index ?? text.length;
    const path = text.slice(0, end);
    const now = pathNow(path) ?? path;
    return now === path ? text : now + text.slice(end);
  };
}

/** Goes through arrays, Maps and plain objects. Whatever holds nothing to rename is given back, and not copied. */
export function renamed<T>(data: T, rename: Rename): T {
  if (typeof data === "string") return rename(data) as T;
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) {
    const items = data.map((item: unknown) => renamed(item, rename));
    return items.every((item, index) => Object.is(item, data[index])) ? data : (items as T);
  }
  const isMap = data instanceof Map;
  if (!isMap && Object.getPrototypeOf(data) !== Object.prototype) return data;
  const before: [unknown, unknown][] = isMap ? [...data] : Object.entries(data);
  const after = renamed(before, rename);
  return after === before ? data : ((isMap ? new Map(after) : Object.fromEntries(after)) as T);
}

export interface Renamable<K, V> {
  entries(): Iterable<[K, V]>;
  clear(): void;
  set(key: K, value: V): unknown;
}

/** Renames the keys and values of a map that others hold too. */
export function renameWithin<K, V>(map: Renamable<K, V>, rename: Rename): void {
  const before = [...map.entries()];
  const after = renamed(before, rename);
  if (after === before) return;
  map.clear();
  for (const [key, value] of after) map.set(key, value);
}

/** Whether the path is that one, or lies in the folder of that name. */
export function isWithin(path: Path, top: Path): boolean {
  return path === top || path.startsWith(`${top}/`);
}
