// The same numbers from the same seed, on every machine and in every release.

import type { Random } from "./clock.ts";

/** A Weyl sequence passed through the finalising mix of MurmurHash3. */
export function seededRandom(seed: number): Random {
  let state = seed | 0;
  return (): number => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}
