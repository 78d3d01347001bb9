// A script's text, and what a trial load tells of it.

import type { Owner, Path } from "../protocol/ids.ts";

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
  readonly virtual?: true;
  /** Marks one of the package's own libraries, which is tried only as a part of the scripts that use it. */
  readonly untried?: true;
}

export type Read = (path: Path) => Source | undefined;

/** Trial-loads the script at `path`. Throws an Error whose message is like `/town/well:7: ...` if it does not load. */
export type Inspect = (path: Path, read: Read) => Summary;

/** Does the slow part of a long script's trial beforehand, without holding the thread. Undefined if there is none. */
export type Prepare = (source: Source) => Promise<void> | undefined;

/** Weighs what trials have loaded. The proposal is all that has been inspected since it was last dropped. */
export interface Budget {
  /** A promise, if some of the owner's live scripts have yet to be weighed. */
  weighed(owner: Owner): Promise<void> | undefined;
  /** Throws a Refusal if the proposal would take the owner over its quota, or further over. */
  checkProposal(owner: Owner): void;
  dropProposal(): void;
}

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
