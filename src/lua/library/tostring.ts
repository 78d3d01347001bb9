// `tostring`, which the server also uses for its own view of a value.

import { lua } from "../c-api.ts";
import { charsSlot, NIL, type Slot, Tag, textSlot } from "../fengari.ts";
import { charge } from "../meter.ts";
import { nativeSlot } from "../natives.ts";
import { raise } from "../raise.ts";
import { scalarText, typeName } from "../show.ts";
import { commonString, LuaString, textOf } from "../strings.ts";
import type { GlobalState, Thread } from "../thread.ts";
import { anyArgument, charsOf } from "./support.ts";

const TO_STRING = commonString("__tostring");
const NAME = commonString("__name");
const NAME_BYTES = 200;

export function tostringMethod(state: Pick<GlobalState, "metatableOf">, value: Slot): Slot {
  return value.type === Tag.table ? (state.metatableOf(value)?.field(TO_STRING) ?? NIL) : NIL;
}

export function stringOf(thread: Thread, value: Slot): Slot {
  if (value.type === Tag.string) return value;
  const method = tostringMethod(thread.l_G, value);
  if (method !== NIL) {
    thread.push(method);
    thread.push(value);
    lua.lua_callk(thread, 1, 1, null, null);
    const result = thread.pop();
    if (result.type === Tag.string) return result;
    return charsSlot(charsOf(result) ?? raise(thread, "'__tostring' must return a string"));
  }
  charge(value.type === Tag.float ? 40 : 4);
  const scalar = scalarText(value);
  if (scalar !== undefined) return textSlot(scalar);
  const name = thread.l_G.metatableOf(value)?.field(NAME).value;
  const kind = name instanceof LuaString ? textOf(name.chars.slice(0, NAME_BYTES)) : typeName(value);
  return textSlot(`${kind}: 0x${thread.l_G.addressOf(Object(value.value)).toString(16).padStart(8, "0")}`);
}

export function tostring(thread: Thread): number {
  return thread.give(stringOf(thread, anyArgument(thread, 1)));
}

export const TOSTRING: Slot = nativeSlot("tostring", tostring);
