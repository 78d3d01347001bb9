// Copies between Lua's values and plain data.

import { overLimit, Refusal } from "../protocol/errors.ts";
import type { Limits } from "../protocol/limits.ts";
import { EMPTY_TABLE, float, isInteger, type Table as PlainTable, sizeOf, type Value } from "../protocol/values.ts";
import { untrusted } from "../text/stand-ins.ts";
import type { VmHost } from "./api.ts";
import { booleanSlot, charsSlot, integerSlot, NIL, type Slot, slot, Tag, textSlot } from "./fengari.ts";
import { charge } from "./meter.ts";
import { showKey, typeName } from "./show.ts";
import { bytesOfChars, charsOfBytes, LuaString } from "./strings.ts";
import { Table, tableSlot } from "./table.ts";
import { leaving } from "./untrusted.ts";

const MAX_DEPTH = 100;
const SHOWN_KEYS = 8;
const LARGE_TABLE_BYTES = 4096;

export function scalarSlot(value: Exclude<Value, PlainTable>): Slot {
  if (typeof value === "string") return textSlot(value);
  if (typeof value === "number") return isInteger(value) ? integerSlot(value) : slot(Tag.float, value);
  if (typeof value === "boolean") return booleanSlot(value);
  if (value === null) return NIL;
  if ("handle" in value) return slot(Tag.handle, value.handle);
  return "float" in value ? slot(Tag.float, Number(value.float)) : charsSlot(charsOfBytes(value.bytes));
}

/** Adds keys and values, given in turn. A key that no table can have is left out. */
export function fill<T>(table: Table, items: readonly T[], convert: (item: T) => Slot): Table {
  let key = NIL;
  items.forEach((item, index) => {
    if (index % 2 === 0) key = convert(item);
    else if (key.type !== Tag.nil && !Number.isNaN(key.value)) table.set(key, convert(item));
  });
  return table;
}

/** `made` sees each table once it is full. */
export function fromPlain(value: Value, made: (table: Table) => void): Slot {
  if (typeof value !== "object" || value === null || !("table" in value)) return scalarSlot(value);
  const table = fill(new Table(), value.table, (item) => fromPlain(item, made));
  made(table);
  return tableSlot(table);
}

/** Copies values out of Lua, up to a size in all. */
export class Copier {
  private readonly limit: "value_bytes" | "state_bytes";
  private readonly limits: Limits;
  private readonly visit: ((table: Table) => void) | undefined;
  private readonly untrusted: boolean;
  /** The `sizeOf` of all that it has copied. */
  used = 0;
  private outerDepth = 0;
  private searched: Map<Table, readonly Slot[]> | undefined = undefined;
  /** The tables being copied, outermost first, and the key reached in each. */
  private readonly open: Table[] = [];
  private readonly keys: Slot[] = [];

  constructor(host: VmHost<unknown>, limit: "value_bytes" | "state_bytes", visit?: (table: Table) => void) {
    this.limits = host.limits;
    this.untrusted = host.untrusted === true;
    this.limit = limit;
    this.visit = visit;
  }

  /** Throws a Refusal that names the key at fault. */
  copy(from: Slot): Value {
    const { type, value } = from;
    if (value instanceof Table) return this.copyTable(value);
    if (value instanceof LuaString) {
      this.expect(value);
      const text = value.exactText ?? { bytes: bytesOfChars(value.chars) };
      // `state` goes back only to the script that it came from.
      return this.count(this.untrusted && this.limit === "value_bytes" ? leaving(text) : text);
    }
    if (typeof value === "number") return this.count(type === Tag.integer ? value | 0 : float(value));
    if (typeof value === "string") return this.count({ handle: value });
    if (typeof value === "boolean") return this.count(value);
    if (type === Tag.nil) return this.count(null);
    return this.refuse(`is a ${typeName(from)}`);
  }

  /** Like `copy`, for a value that lies inside so many tables. */
  copyAt(depth: number, from: Slot): Value {
    this.outerDepth = depth;
    return this.copy(from);
  }

  copyText(string: LuaString): string {
    this.expect(string);
    return this.count(this.untrusted ? untrusted(string.text) : string.text);
  }

  copyTable(table: Table): PlainTable {
    if (this.open.includes(table)) this.refuse("is a table that contains itself");
    if (this.outerDepth + this.open.length >= MAX_DEPTH) this.refuse(`is nested more than ${MAX_DEPTH} deep`);
    this.count(EMPTY_TABLE);
    this.visit?.(table);
    const depth = this.open.push(table) - 1;
    try {
      const items = this.pairsOf(table).map((item, index) => {
        if (index % 2 === 0) this.keys[depth] = item;
        return this.copy(item);
      });
      return { table: items };
    } finally {
      this.open.pop();
    }
  }

  /** A large table may be nearly all removed entries, and be reached many times: it is searched only once. */
  private pairsOf(table: Table): readonly Slot[] {
    if (table.size < LARGE_TABLE_BYTES) return table.pairs();
    this.searched ??= new Map();
    const pairs = this.searched.get(table) ?? table.pairs();
    this.searched.set(table, pairs);
    return pairs;
  }

  /** Refuses a string that cannot fit before decoding it: a character is at most three bytes. */
  private expect({ chars }: LuaString): void {
    if (this.used + chars.length / 3 > this.limits[this.limit]) this.tooLarge();
  }

  private count<T extends Value>(value: T): T {
    const size = sizeOf(value);
    charge(size >> 2);
    this.used += size;
    if (this.used > this.limits[this.limit]) this.tooLarge();
    return value;
  }

  private tooLarge(): never {
    const what = this.limit === "state_bytes" ? "state is too large" : "too much data";
    throw overLimit(what, this.limit, this.limits[this.limit]);
  }

  private refuse(fault: string): never {
    const keys = this.keys.slice(0, this.open.length);
    const shown = keys.slice(0, SHOWN_KEYS).map(showKey).join("") + (keys.length > SHOWN_KEYS ? "..." : "");
    const path = this.untrusted ? untrusted(shown) : shown;
    if (this.limit === "state_bytes") throw new Refusal(`state${path} ${fault}, which cannot be saved`);
    throw new Refusal(`${path ? `value${path}` : "the value"} ${fault}, which cannot leave its script`);
  }
}
