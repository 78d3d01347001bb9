// Deletes the old end of a history, and does so on a schedule.

import { type Collection, compareKeys } from "../protocol/store.ts";
import type { Cancel, Clock } from "./clock.ts";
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

interface Schedule {
  readonly clock: Clock;
  readonly everyMs: number;
  /** Without it, the first run begins at once. */
  readonly firstAfterMs?: number;
  readonly onFault: (error: unknown) => void;
}

/** Runs never overlap. One that fails after the schedule is cancelled is no fault, since the store may have closed. */
export function trimRegularly(schedule: Schedule, trim: (isCancelled: () => boolean) => Promise<unknown>): Cancel {
  const { clock, everyMs, firstAfterMs, onFault } = schedule;
  let [isRunning, isCancelled] = [false, false];
  const run = (): void => {
    cancel = clock.after(everyMs, run);
    if (isRunning) return;
    isRunning = true;
    trim(() => isCancelled)
      .catch((error: unknown) => isCancelled || onFault(error))
      .finally(() => {
        isRunning = false;
      });
  };
  let cancel: Cancel;
  if (firstAfterMs === undefined) run();
  else cancel = clock.after(firstAfterMs, run);
  return () => {
    isCancelled = true;
    cancel();
  };
}
