// Lua values as text for people, without running any Lua.

import { isFunction, NIL, type Slot, Tag } from "./fengari.ts";
import { floatText } from "./floats.ts";
import { LuaString, textOf } from "./strings.ts";
import { Table } from "./table.ts";

const SHOWN_LENGTH = 2000;
const SHOWN_KEY_BYTES = 60;
const SHOWN_DEPTH = 8;

/** Of tables opened in all. Removed entries take time to pass over, and add nothing to the text. */
const OPENED_BYTES = 32 * 2 ** 20;

const ESCAPES: Readonly<Record<string, string>> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function typeName(
  value: Slot,
): "nil" | "boolean" | "number" | "string" | "table" | "function" | "thread" | "handle" {
  if (isFunction(value)) return "function";
  switch (value.type) {
    case Tag.boolean:
      return "boolean";
    case Tag.integer:
    case Tag.float:
      return "number";
    case Tag.string:
      return "string";
    case Tag.table:
      return "table";
    case Tag.thread:
      return "thread";
    case Tag.handle:
      return "handle";
    default:
      return "nil";
  }
}

/** A nil, boolean, number or handle as `tostring` gives it; otherwise undefined. */
export function scalarText({ type, value }: Slot): string | undefined {
  if (typeof value === "number") return type === Tag.float ? floatText(value) : String(value);
  if (typeof value === "boolean" || typeof value === "string") return String(value);
  return type === Tag.nil ? "nil" : undefined;
}

function quote({ chars }: LuaString, most: number): string {
  const escaped = textOf(chars.slice(0, most)).replace(
    /["\\\p{Cc}]/gu,
    (char) => ESCAPES[char] ?? `\\${String(char.charCodeAt(0)).padStart(3, "0")}`,
  );
  return `"${escaped}${chars.length > most ? "..." : ""}"`;
}

function showFlat(value: Slot, most: number): string {
  if (value.value instanceof LuaString) return quote(value.value, most);
  if (value.type === Tag.handle) return `<${value.value}>`;
  return scalarText(value) ?? (value.type === Tag.table ? "{...}" : `<${typeName(value)}>`);
}

/** `.name` or `[key]`. */
export function showKey(key: Slot): string {
  const shown = showFlat(key, SHOWN_KEY_BYTES);
  return /^"[A-Za-z_]\w*"$/.test(shown) ? `.${shown.slice(1, -1)}` : `[${shown}]`;
}

export function show(value: Slot, length = SHOWN_LENGTH): string {
  const mostOpened = (OPENED_BYTES * length) / SHOWN_LENGTH;
  let text = "";
  let opened = 0;
  const open: Table[] = [];
  const write = (item: Slot): void => {
    const table = item.value;
    if (!(table instanceof Table) || open.includes(table) || open.length >= SHOWN_DEPTH || opened > mostOpened) {
      text += showFlat(item, length);
      return;
    }
    open.push(table);
    opened += table.size;
    text += "{";
    let listed = 0;
    for (let pair = table.after(NIL), first = true; pair && text.length <= length; first = false) {
      const [key, inner] = pair;
      if (!first) text += ", ";
      if (key.type === Tag.integer && key.value === listed + 1) listed++;
      else text += `${showKey(key).replace(/^\./, "")} = `;
      write(inner);
      pair = table.after(key);
    }
    text += "}";
    open.pop();
  };
  write(value);
  return text.length > length ? `${text.slice(0, length)}...` : text;
}
