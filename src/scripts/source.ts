// A script's text, and what a trial load tells of it.

import type { Path } from "../protocol/ids.ts";

/** There is one such object for each version, so compiled code may be cached by its identity. */
export interface Source {
  readonly path: Path;
  readonly version: number;
  readonly text: string;
}

export interface Summary {
  /** Every library that the script loads, directly or through another. */
  readonly uses: readonly Path[];
  readonly number: number | undefined;
  readonly lively: boolean;
}

/** Trial-loads the script at `path`. Throws an Error whose message is like `/town/well:7: ...` if it does not load. */
export type Inspect = (path: Path, read: (path: Path) => Source | undefined) => Summary;

export interface Fault {
  readonly path: Path;
  readonly message: string;
}

export function notAPath(text: string): string {
  return (
    `${JSON.stringify(text)} is not a valid script path. Use up to 200 characters, as in /town/old_well: ` +
    "each name starts with a letter, a digit or _, and may also hold . + and -"
  );
}
