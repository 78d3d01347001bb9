// The fields that mean something to the engine.

import { Refusal } from "../protocol/errors.ts";
import { isInteger, MAX_INTEGER, numberOf, type Value } from "../protocol/values.ts";

const COUNTS = new Set(["gold", "number", "capacity"]);
const FLAGS = new Set(["fixed", "container", "closed", "locked"]);

/** Besides the public ones, these are on an object's card. */
export const ENGINE_FIELDS: readonly string[] = ["number", "capacity", "key", "byline", ...FLAGS];

export const PUBLIC_FIELDS: readonly string[] = ["class", "job", "level", "lit"];

/** Gives the value to keep, or throws a Refusal if the engine could make no sense of it. */
export function checkField(key: string, value: Value): Value {
  if (value === null) return value;
  if (COUNTS.has(key)) {
    const count = (numberOf(value) ?? Number.NaN) + 0;
    if (!isInteger(count) || count < 0) throw new Refusal(`${key} must be a whole number from 0 to ${MAX_INTEGER}`);
    return count;
  }
  if (FLAGS.has(key) && typeof value !== "boolean") throw new Refusal(`${key} must be true or false`);
  return value;
}

export function goldOf(object: { field(key: string): Value }): number {
  return numberOf(object.field("gold")) ?? 0;
}
