// What plain data takes up in V8's heap, which for small values is many times what it takes in the store.

import { isDeepStrictEqual } from "node:util";

const STRING_BYTES = 24;
const OBJECT_BYTES = 48;
const SLOT_BYTES = 8;
const MAP_BYTES = 200;
const ENTRY_BYTES = 56;
const BUFFER_BYTES = 200;

/** One such character makes V8 keep two bytes for each. */
const WIDE = /[\u0100-\uffff]/;

/** For data without cycles. What is reached twice is counted twice. */
export function heapBytes(data: unknown): number {
  if (typeof data === "string") return STRING_BYTES + data.length * (WIDE.test(data) ? 2 : 1);
  if (typeof data === "number") return Number.isInteger(data) ? 0 : 2 * SLOT_BYTES;
  if (typeof data !== "object" || data === null) return 0;
  if (data instanceof Uint8Array) return BUFFER_BYTES + data.length;
  if (data instanceof Map) {
    let bytes = MAP_BYTES;
    for (const [key, value] of data) bytes += ENTRY_BYTES + heapBytes(key) + heapBytes(value);
    return bytes;
  }
  let bytes = OBJECT_BYTES;
  for (const item of Array.isArray(data) ? data : Object.values(data)) bytes += SLOT_BYTES + heapBytes(item);
  return bytes;
}

/** An equal of the data which takes less memory, since it has the model's own parts wherever those are equal. */
export function sharingParts<T extends object>(data: T, model: T): T {
  const shared = { ...data };
  for (const key in shared) if (isDeepStrictEqual(shared[key], model[key])) shared[key] = model[key];
  return shared;
}

/** A part of a string keeps the whole of it in memory, and a copy does not. */
export function detached(part: string): string {
  return structuredClone(part);
}
