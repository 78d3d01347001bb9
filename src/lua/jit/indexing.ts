// The common cases of reading and writing a table. Each gives undefined or false for a case that it leaves alone.

import { NIL, type Slot, slot, Tag } from "../fengari.ts";
import { commonString, type LuaString, SHORT } from "../strings.ts";
import type { Table } from "../table.ts";
import type { Thread } from "../thread.ts";

const INDEX = commonString("__index");
const NEW_INDEX = commonString("__newindex");
const EQUAL = commonString("__eq");

/** A longer chain of `__index` tables is left to the slow path, which is metered. */
const MOST_PARENTS = 8;

/** Hashing a long string is work, after which the slow path can pause. */
function isLong(key: unknown): boolean {
  return (key as LuaString).chars.length > SHORT;
}

export function getField(thread: Thread, type: number, value: unknown, key: LuaString): Slot | undefined {
  if (type === Tag.table) return inherited(value as Table, key);
  const methods = type === Tag.string ? thread.l_G.stringMetatable?.field(INDEX) : undefined;
  return methods?.type === Tag.table ? inherited(methods.value as Table, key) : undefined;
}

function inherited(first: Table, key: LuaString): Slot | undefined {
  for (let table = first, depth = 0; table.interceptor === undefined && depth <= MOST_PARENTS; depth++) {
    const cell = table.field(key);
    if (cell !== NIL || table.metatable === null) return cell;
    const parent = table.metatable.field(INDEX);
    if (parent.type !== Tag.table) return parent === NIL ? NIL : undefined;
    table = parent.value as Table;
  }
  return undefined;
}

export function getGlobal(thread: Thread, type: number, value: unknown, key: Slot): Slot | undefined {
  const globals = type === Tag.table ? (value as Table) : undefined;
  if (globals?.interceptor && globals.metatable === null) return globals.interceptor.read(thread, key);
  return getField(thread, type, value, key.value as LuaString);
}

export function getIndex(
  thread: Thread,
  type: number,
  value: unknown,
  keyType: number,
  key: unknown,
): Slot | undefined {
  if (keyType === Tag.string) return isLong(key) ? undefined : getField(thread, type, value, key as LuaString);
  const table = value as Table;
  if (type !== Tag.table || table.interceptor !== undefined) return undefined;
  const cell = keyType === Tag.integer ? table.at(key as number) : table.get(slot(keyType, key));
  return cell !== NIL || table.metatable === null ? cell : undefined;
}

/** Whether it did. Every other write goes through the table's own methods, which tell whatever is tracking it. */
function overwrite(table: Table, cell: Slot, type: number, value: unknown): boolean {
  if (type === Tag.nil || !table.isUntracked) return false;
  cell.type = type;
  cell.value = value;
  return true;
}

function takesNewKeys({ metatable }: Table): boolean {
  return metatable === null || metatable.field(NEW_INDEX) === NIL;
}

/** `key` is a constant string. */
export function setField(table: Table, key: Slot, type: number, value: unknown): boolean {
  if (table.interceptor !== undefined) return false;
  const cell = table.field(key.value as LuaString);
  if (cell === NIL) {
    if (!takesNewKeys(table)) return false;
    table.addField(key, slot(type, value));
  } else if (!overwrite(table, cell, type, value)) table.set(key, slot(type, value));
  return true;
}

export function setIndex(table: Table, keyType: number, key: unknown, type: number, value: unknown): boolean {
  if (keyType === Tag.string) return !isLong(key) && setField(table, slot(keyType, key), type, value);
  if (table.interceptor !== undefined || keyType === Tag.nil || (keyType === Tag.float && Number.isNaN(key)))
    return false;
  const cell = keyType === Tag.integer ? table.at(key as number) : NIL;
  if (cell === NIL && !takesNewKeys(table)) return false;
  if (cell === NIL || !overwrite(table, cell, type, value)) table.set(slot(keyType, key), slot(type, value));
  return true;
}

/** Whether two tables that are not the same one have an `__eq` to ask. */
export function mayBeEqual(a: Table, b: Table): boolean {
  return a !== b && ((a.metatable?.field(EQUAL) ?? NIL) !== NIL || (b.metatable?.field(EQUAL) ?? NIL) !== NIL);
}
