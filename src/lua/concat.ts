// The `..` operator, for strings and numbers.

import { charsSlot, type Slot, slot, Tag } from "./fengari.ts";
import { charge } from "./meter.ts";
import { checkLength } from "./raise.ts";
import { scalarText } from "./show.ts";
import { LuaString } from "./strings.ts";
import type { Thread } from "./thread.ts";

const EMPTY = charsSlot("");

/** The values from `first` to `last` as one string. Undefined if one of them needs a metamethod. */
export function joined(thread: Thread, first: number, last: number): Slot | undefined {
  let length = 0;
  let isPlain = true;
  for (let at = first; at <= last; at++) {
    const { type, value } = thread.cell(at);
    if (type === Tag.string) length += (value as LuaString).chars.length;
    else if (typeof value !== "number") isPlain = false;
  }
  checkLength(thread, length);
  if (!isPlain) return undefined;
  let chars = "";
  let whole: LuaString | undefined;
  for (let at = first; at <= last; at++) {
    const cell = thread.cell(at);
    const { value } = cell;
    if (cell.type === Tag.float) charge(40);
    if (value instanceof LuaString && value.chars.length === length) whole = value;
    chars += value instanceof LuaString ? value.chars : scalarText(cell);
  }
  // A string that only has empty ones added stays the same string, and is not counted twice.
  if (whole?.chars.length === chars.length) return slot(Tag.string, whole);
  charge(chars.length >> 4);
  return charsSlot(chars);
}

/** Leaves the interpreter only empty strings to add, since it would work on copies of the bytes. */
export function joinOperands(thread: Thread, first: number, last: number): void {
  const whole = joined(thread, first, last);
  if (whole) for (let at = first; at <= last; at++) thread.set(at, at === first ? whole : EMPTY);
}
