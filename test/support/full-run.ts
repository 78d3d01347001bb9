// A run takes only a sample of whatever is slow and repetitive, unless it is `npm run test:full`.

import { test } from "vitest";

const IS_FULL = process.env.FULL === "1";

/** A number of rounds, or a list of cases, for each of the two runs. */
export function sized<T>({ usual, full }: { usual: T; full: T }): T {
  return IS_FULL ? full : usual;
}

/** The first case and every nth after it, or in the full run all of them. */
export function everyNth<T>(n: number, cases: readonly T[]): T[] {
  return cases.filter((_, at) => IS_FULL || at % n === 0);
}

/** A test that only the full run has time for. */
export const longTest = test.runIf(IS_FULL);
