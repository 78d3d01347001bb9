// What the hashes of tables' keys are made with.

import { randomBytes } from "node:crypto";

/** Unknown to scripts, so that they cannot choose keys that collide. No script can see a hash, or an order that follows one. */
export const SEED = randomBytes(4).readInt32LE();

export function scramble(bits: number): number {
  const product = Math.imul(bits, 0x2c1b3c6d);
  return product ^ (product >>> 15);
}

/** A hash has 30 bits and is never negative. */
export function hashOfInteger(n: number): number {
  return scramble(scramble(n ^ SEED)) >>> 2;
}
