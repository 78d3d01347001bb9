// The commonest calls of the library, on plain numbers, done without a frame.

import { type Slot, Tag } from "../fengari.ts";
import { BASE } from "../library/base.ts";
import { MATH } from "../library/math.ts";

const { tonumber } = BASE;
const { abs, ceil, floor, max, min, sqrt } = MATH;

function give(into: Slot, type: number, value: number): true {
  into.type = type;
  into.value = value;
  return true;
}

function giveWhole(into: Slot, value: number): boolean {
  return (value | 0) === value && give(into, Tag.integer, value | 0);
}

/** Puts the result in place of the function. Gives false for a call that must be made in full. */
export function shortcut(func: Slot, { type, value }: Slot, second: Slot): boolean {
  if (typeof value !== "number") return false;
  const native = func.value;
  if (native === tonumber) return second.type === Tag.nil && give(func, type, value);
  if (native === floor) return giveWhole(func, Math.floor(value));
  if (native === ceil) return giveWhole(func, Math.ceil(value));
  if (native === sqrt) return give(func, Tag.float, Math.sqrt(value));
  if (native === abs) return give(func, type, type === Tag.integer ? Math.abs(value) | 0 : Math.abs(value));
  const other = second.value;
  if (typeof other !== "number" || (native !== min && native !== max)) return false;
  return (native === min ? other < value : value < other) ? give(func, second.type, other) : give(func, type, value);
}
