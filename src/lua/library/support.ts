// What library functions are written with: reading arguments, giving results and building library tables.

import { lauxlib, lua, openLibrary } from "../c-api.ts";
import { isFunction, type Slot, slot, Tag, textSlot } from "../fengari.ts";
import { charge } from "../meter.ts";
import { nativeSlot } from "../natives.ts";
import { raise } from "../raise.ts";
import { scalarText, typeName } from "../show.ts";
import { type Chars, commonString, encode, LuaString } from "../strings.ts";
import { Table } from "../table.ts";
import { detachedThread, type Native, type Thread } from "../thread.ts";
import "../patches.ts";

export type Members = Readonly<Record<string, Native | Slot>>;

export function tableOf(name: string, members: Members): Table {
  const table = new Table();
  for (const [key, member] of Object.entries(members)) {
    table.set(
      slot(Tag.string, commonString(key)),
      typeof member === "function" ? nativeSlot(`${name}.${key}`, member) : member,
    );
  }
  return table;
}

/** The named members of one of fengari's own libraries. */
export function borrow<K extends string>(library: string, keys: readonly K[]): Record<K, Native> {
  const thread = detachedThread({ mt: [] });
  openLibrary(thread, library);
  const table = thread.pop().value;
  const members = keys.map((key) => [key, table instanceof Table ? table.get(textSlot(key)).value : undefined]);
  return Object.fromEntries(members);
}

export function badArgument(thread: Thread, position: number, message: string): never {
  return lauxlib.luaL_argerror(thread, position, encode(message));
}

export function wrongType(thread: Thread, position: number, expected: string): never {
  const found = position > thread.count ? "no value" : typeName(thread.argument(position));
  return badArgument(thread, position, `${expected} expected, got ${found}`);
}

export function isAbsent(thread: Thread, position: number): boolean {
  return thread.argument(position).type === Tag.nil;
}

export function anyArgument(thread: Thread, position: number): Slot {
  return position > thread.count ? badArgument(thread, position, "value expected") : thread.argument(position);
}

export function integerArgument(thread: Thread, position: number, otherwise?: number): number {
  const { type, value } = thread.argument(position);
  if (type === Tag.integer && typeof value === "number") return value;
  return type === Tag.nil && otherwise !== undefined ? otherwise : lauxlib.luaL_checkinteger(thread, position);
}

/** A string, or a number written out; otherwise undefined. */
export function charsOf(value: Slot): Chars | undefined {
  if (value.value instanceof LuaString) return value.value.chars;
  if (typeof value.value !== "number") return undefined;
  charge(value.type === Tag.float ? 40 : 4);
  return scalarText(value);
}

export function stringArgument(thread: Thread, position: number, otherwise?: Chars): Chars {
  if (otherwise !== undefined && isAbsent(thread, position)) return otherwise;
  return charsOf(thread.argument(position)) ?? wrongType(thread, position, "string");
}

/** A position in a string, where a negative one counts from its end. */
export function fromEnd(position: number, length: number): number {
  return position >= 0 ? position : Math.max(length + position + 1, 0);
}

export function tableArgument(thread: Thread, position: number): Table {
  const { value } = thread.argument(position);
  return value instanceof Table ? value : wrongType(thread, position, "table");
}

export function functionArgument(thread: Thread, position: number): Slot {
  const value = thread.argument(position);
  return isFunction(value) ? value : wrongType(thread, position, "function");
}

/** Makes room on the stack for this many values. */
export function reserve(thread: Thread, count: number): void {
  const fits = thread.top + count <= thread.ci.top;
  if (!fits && !lua.lua_checkstack(thread, count)) raise(thread, "stack overflow (too many values)");
  charge(count);
}

/** Pushes a native function's results. */
export function pushAll(thread: Thread, values: readonly Slot[]): number {
  reserve(thread, values.length);
  for (const value of values) thread.push(value);
  return values.length;
}
