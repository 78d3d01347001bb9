// Lua's basic functions.

import { ALL_RESULTS, lua } from "../c-api.ts";
import {
  booleanSlot,
  charsSlot,
  integerSlot,
  isTruthy,
  lobject,
  NIL,
  rawEquals,
  type Slot,
  Status,
  slot,
  Tag,
  textSlot,
} from "../fengari.ts";
import { positionAt } from "../frames.ts";
import { CHECK_INTERVAL, charge, work } from "../meter.ts";
import { named } from "../natives.ts";
import { NUMERAL_BYTES, rawGet, rawSet } from "../patches.ts";
import { checkLength, raise, raiseValue } from "../raise.ts";
import { activeRun } from "../run.ts";
import { typeName } from "../show.ts";
import { type Chars, charsOfText, commonString, LuaString } from "../strings.ts";
import { Table, tableSlot } from "../table.ts";
import type { Native, Thread } from "../thread.ts";
import { NEXT, NEXT_ITEM, next } from "./iterators.ts";
import { load } from "./load.ts";
import { isDigit, ZERO } from "./pattern.ts";
import {
  anyArgument,
  badArgument,
  functionArgument,
  integerArgument,
  isAbsent,
  pushAll,
  reserve,
  tableArgument,
  wrongType,
} from "./support.ts";
import { tostring } from "./tostring.ts";

const METATABLE = commonString("__metatable");
const PAIRS = commonString("__pairs");

const TRUE = booleanSlot(true);

const TYPE_NAMES = new Map(
  ["nil", "boolean", "number", "string", "table", "function", "thread", "handle"].map((name) => [
    name,
    slot(Tag.string, commonString(name === "handle" ? "userdata" : name)),
  ]),
);

/** A string gets the position of the function `level` calls out. */
export function positioned(thread: Thread, value: Slot, level: number): Slot {
  if (!(value.value instanceof LuaString) || level <= 0) return value;
  const prefix = charsOfText(positionAt(thread, level));
  if (prefix.length === 0) return value;
  checkLength(thread, prefix.length + value.value.chars.length);
  return charsSlot(prefix + value.value.chars);
}

/** `kept` values at the bottom of the stack are not results. */
const afterProtectedCall = named("pcall:return", (thread: Thread, status: number, kept: number): number => {
  const run = activeRun();
  if (status === Status.fault) run.fault(new Error("the interpreter failed"));
  run.throwIfAborted();
  if (status === Status.ok || status === Status.yielded) {
    work(thread.count);
    return thread.count - kept;
  }
  // Raising and recovering take time in proportion to the depth of the stack.
  work(CHECK_INTERVAL + thread.top);
  return pushAll(thread, [booleanSlot(false), thread.pop()]);
});

/** Calls `fn` with the arguments after the first `kept`, and gives true and its results or false and its error. */
function protectedCall(thread: Thread, fn: Slot, kept: number, handler: number): number {
  work(thread.count);
  const args = thread.count - kept;
  const first = thread.top - args;
  reserve(thread, 2);
  thread.resize(thread.top + 2);
  for (let at = thread.top - 1; at >= first + 2; at--) thread.set(at, thread.cell(at - 2));
  thread.set(first, TRUE);
  thread.set(first + 1, fn);
  const status = lua.lua_pcallk(thread, args, ALL_RESULTS, handler, kept, afterProtectedCall);
  return afterProtectedCall(thread, status, kept);
}

function inBase(text: Chars, base: number): Slot {
  const [, sign, digits] = /^[\t-\r ]*([-+]?)([0-9a-z]+)[\t-\r ]*$/i.exec(text) ?? [];
  if (digits === undefined) return NIL;
  let total = 0;
  for (const char of digits) {
    const digit = Number.parseInt(char, base);
    if (Number.isNaN(digit)) return NIL;
    total = (total * base + digit) | 0;
  }
  return integerSlot(sign === "-" ? -total : total);
}

const SAFE_DIGITS = 9;
const MAY_BE_NUMERAL = /^\s*[-+]?(0x|\d*(\.\d*)?(e[-+]?\d+)?\s*$)/i;

function shortInteger(chars: Chars): number | undefined {
  const first = chars[0] === "-" || chars[0] === "+" ? 1 : 0;
  if (chars.length === first || chars.length > SAFE_DIGITS) return undefined;
  let whole = 0;
  for (let at = first; at < chars.length; at++) {
    if (!isDigit(chars.charCodeAt(at))) return undefined;
    whole = 10 * whole + chars.charCodeAt(at) - ZERO;
  }
  return chars[0] === "-" ? 0 - whole : whole;
}

/** The two most common answers are found without fengari, which is slow to give them. */
function numberIn(string: LuaString): Slot {
  const { chars } = string;
  charge(Math.min(chars.length, NUMERAL_BYTES));
  if (chars === "" || chars.length > NUMERAL_BYTES) return NIL;
  const whole = shortInteger(chars);
  if (whole !== undefined) return integerSlot(whole);
  if (!MAY_BE_NUMERAL.test(chars)) return NIL;
  const number = slot(Tag.nil, null);
  return lobject.luaO_str2num(string.getstr(), number) === chars.length + 1 ? number : NIL;
}

function tonumber(thread: Thread): number {
  const { value } = anyArgument(thread, 1);
  if (!isAbsent(thread, 2)) {
    const base = integerArgument(thread, 2);
    if (!(value instanceof LuaString)) wrongType(thread, 1, "string");
    if (base < 2 || base > 36) badArgument(thread, 2, "base out of range");
    charge(NUMERAL_BYTES);
    return thread.give(value.chars.length > NUMERAL_BYTES ? NIL : inBase(value.chars, base));
  }
  if (!(value instanceof LuaString)) return thread.give(typeof value === "number" ? thread.argument(1) : NIL);
  return thread.give(numberIn(value));
}

export const BASE: Readonly<Record<string, Native>> = {
  assert(thread) {
    if (isTruthy(anyArgument(thread, 1))) return thread.count;
    return raiseValue(
      thread,
      positioned(thread, thread.count > 1 ? thread.argument(2) : textSlot("assertion failed!"), 1),
    );
  },
  error: (thread) => raiseValue(thread, positioned(thread, thread.argument(1), integerArgument(thread, 2, 1))),
  getmetatable(thread) {
    const metatable = thread.l_G.metatableOf(anyArgument(thread, 1));
    if (!metatable) return thread.give(NIL);
    const shown = metatable.field(METATABLE);
    return thread.give(shown === NIL ? slot(Tag.table, metatable) : shown);
  },
  ipairs: (thread) => pushAll(thread, [NEXT_ITEM, anyArgument(thread, 1), integerSlot(0)]),
  load,
  next,
  pairs(thread) {
    const value = anyArgument(thread, 1);
    const method = thread.l_G.metatableOf(value)?.field(PAIRS) ?? NIL;
    if (method === NIL) return pushAll(thread, [NEXT, tableSlot(tableArgument(thread, 1)), NIL]);
    pushAll(thread, [method, value]);
    lua.lua_callk(thread, 1, 3, null, null);
    return 3;
  },
  pcall: (thread) => protectedCall(thread, anyArgument(thread, 1), 1, 0),
  rawequal: (thread) => thread.give(booleanSlot(rawEquals(anyArgument(thread, 1), anyArgument(thread, 2)))),
  rawget: (thread) => thread.give(rawGet(thread, tableArgument(thread, 1), anyArgument(thread, 2))),
  rawlen(thread) {
    const { value } = thread.argument(1);
    if (value instanceof Table) return thread.give(integerSlot(value.items.length));
    if (value instanceof LuaString) return thread.give(integerSlot(value.chars.length));
    return badArgument(thread, 1, "table or string expected");
  },
  rawset(thread) {
    rawSet(thread, tableArgument(thread, 1), anyArgument(thread, 2), anyArgument(thread, 3));
    return thread.give(thread.argument(1));
  },
  select(thread) {
    const { count } = thread;
    const { value } = thread.argument(1);
    if (value instanceof LuaString && value.chars.startsWith("#")) return thread.give(integerSlot(count - 1));
    const asked = integerArgument(thread, 1);
    const from = asked < 0 ? count + asked : Math.min(asked, count);
    return from < 1 ? badArgument(thread, 1, "index out of range") : count - from;
  },
  setmetatable(thread) {
    const table = tableArgument(thread, 1);
    const { value } = thread.argument(2);
    if (thread.count < 2 || !(value === null || value instanceof Table)) {
      badArgument(thread, 2, "nil or table expected");
    }
    if (table.metatable && table.metatable.field(METATABLE) !== NIL) {
      raise(thread, "cannot change a protected metatable");
    }
    table.setMetatable(value);
    return thread.give(thread.argument(1));
  },
  tonumber,
  tostring,
  type: (thread) => thread.give(TYPE_NAMES.get(typeName(anyArgument(thread, 1))) ?? NIL),
  xpcall(thread) {
    functionArgument(thread, 2);
    return protectedCall(thread, thread.argument(1), 2, 2);
  },
};
