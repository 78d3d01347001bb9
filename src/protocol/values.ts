// Lua values as plain data: what is saved in `state` and fields, and what travels in messages.

/**
 * A number is a Lua integer when it fits 32 bits and is not -0; any other is a float. A float that would
 * pass for an integer is boxed. A string that is not UTF-8 travels as bytes.
 */
export type Value = null | boolean | number | string | WholeFloat | Bytes | Handle | Table;

/** `3.0`, or `-0.0` as `"-0"`, which msgpack would turn into 0. */
export interface WholeFloat {
  readonly float: number | "-0";
}

export interface Bytes {
  readonly bytes: Uint8Array;
}

export interface Handle {
  readonly handle: string;
}

/** Keys and values in turn, in the order that `pairs` gives them. */
export interface Table {
  readonly table: readonly Value[];
}

export const MAX_INTEGER = 2 ** 31 - 1;

export const EMPTY_TABLE: Table = { table: [] };

export function isInteger(value: Value | undefined): value is number {
  return typeof value === "number" && Object.is(value | 0, value);
}

export function isHandle(value: Value | undefined): value is Handle {
  return typeof value === "object" && value !== null && "handle" in value;
}

export function isTable(value: Value | undefined): value is Table {
  return typeof value === "object" && value !== null && "table" in value;
}

export function float(n: number): Value {
  if (Object.is(n, -0)) return { float: "-0" };
  return isInteger(n) ? { float: n } : n;
}

/** The value of an integer or float; undefined for anything else. */
export function numberOf(value: Value | undefined): number | undefined {
  if (typeof value === "number") return value;
  return typeof value === "object" && value !== null && "float" in value ? Number(value.float) : undefined;
}

export function list(items: readonly Value[]): Table {
  return { table: items.flatMap((item, index) => [index + 1, item]) };
}

export function tableOf(entries: Iterable<readonly [Value, Value]>): Table {
  return { table: [...entries].flat() };
}

export function entriesOf({ table }: Table): [Value, Value][] {
  const entries: [Value, Value][] = [];
  for (let i = 0; i < table.length; i += 2) entries.push([table[i] ?? null, table[i + 1] ?? null]);
  return entries;
}

/** The values at 1, 2, 3 and so on, up to the first gap. */
export function itemsOf(table: Table): Value[] {
  const byKey = new Map(entriesOf(table));
  const items: Value[] = [];
  for (let item = byKey.get(1); item !== undefined; item = byKey.get(items.length + 1)) items.push(item);
  return items;
}

/** About how many bytes the value takes when stored. Size limits are stated in this measure. */
export function sizeOf(value: Value): number {
  if (typeof value === "string") return value.length + 8;
  if (typeof value !== "object" || value === null || "float" in value) return 8;
  if ("bytes" in value) return value.bytes.length + 8;
  if ("handle" in value) return value.handle.length + 8;
  return value.table.reduce((sum: number, item) => sum + sizeOf(item), 8);
}
