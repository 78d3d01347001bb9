// Deletes the old end of a history.

import { type Collection, compareKeys } from "../protocol/store.ts";
import type { Journal } from "./journal.ts";

const KEYS_AT_ONCE = 200;
const LAST_CHARACTER = "\u{10ffff}";

/** Deletes the records under a prefix whose keys sort before `end`, a few in each commit. Gives how many. */
export async function deleteBefore(
  journal: Journal,
  collection: Collection,
  prefix: string,
  end: string,
): Promise<number> {
  for (let count = 0, after: string | undefined; ; ) {
    const keys = await journal.keys(collection, prefix, { after, limit: KEYS_AT_ONCE });
    const old = keys.filter((key) => compareKeys(key, end) < 0);
    for (const key of old) journal.delete(collection, key);
    count += old.length;
    if (old.length < KEYS_AT_ONCE) return count;
    after = old.at(-1);
    await journal.saved();
  }
}

export function deleteAll(journal: Journal, collection: Collection, prefix: string): Promise<number> {
  return deleteBefore(journal, collection, prefix, prefix + LAST_CHARACTER);
}
