// The globals that every script starts with, worked out once for each host library.

import type { HostLibrary, LuaFunction } from "./api.ts";
import { type Compiled, compileBuiltin } from "./compile.ts";
import { NIL, Op, type Slot, slot, Tag, textSlot } from "./fengari.ts";
import type { Builtin } from "./globals.ts";
import { askHost, hostFunctionSlot } from "./host.ts";
import { BASE } from "./library/base.ts";
import { LIBRARIES, libraryTable } from "./library/index.ts";
import { nativeSlot } from "./natives.ts";
import { luaRoutine } from "./routine.ts";
import { commonString } from "./strings.ts";
import { tableSlot } from "./table.ts";

const known = new WeakMap<HostLibrary<unknown>, ReadonlyMap<string, Builtin>>();

const luaFunctions = new WeakMap<LuaFunction<unknown>, { chunk: Compiled; slot: Slot }>();

export function luaFunctionOf(fn: LuaFunction<unknown>): { chunk: Compiled; slot: Slot } {
  let made = luaFunctions.get(fn);
  if (!made) {
    const chunk = compileBuiltin(fn.name, fn.source);
    made = { chunk, slot: slot(Tag.native, luaRoutine(chunk, fn.helpers.map(hostFunctionSlot))) };
    luaFunctions.set(fn, made);
  }
  return made;
}

function gather(library: HostLibrary<unknown>): ReadonlyMap<string, Builtin> {
  const builtins = new Map<string, Builtin>();
  const define = (name: string, builtin: Builtin): void => void builtins.set(commonString(name).chars, builtin);
  const constant = (name: string, value: Slot): void => define(name, () => value);

  constant("_VERSION", textSlot("Lua 5.3"));
  define("_G", (_, globals) => tableSlot(globals.table));
  define("state", (_, { state }) => (state ? tableSlot(state.table) : NIL));
  define("exports", (_, globals) => globals.exports());
  for (const [name, fn] of Object.entries(BASE)) constant(name, nativeSlot(name, fn));
  for (const [name, template] of Object.entries(LIBRARIES))
    define(name, (thread) => libraryTable(thread.l_G, template));
  for (const fn of library.functions) constant(fn.name, "run" in fn ? hostFunctionSlot(fn) : luaFunctionOf(fn).slot);
  for (const [name, compute] of library.computed) {
    define(name, (thread) => {
      // The interpreter reads a key before it assigns to it.
      const opcode = thread.ci.instruction?.opcode;
      return opcode === Op.OP_SETTABUP || opcode === Op.OP_SETTABLE ? NIL : askHost(thread, name, compute);
    });
  }
  return builtins;
}

export function builtinsOf(library: HostLibrary<unknown>): ReadonlyMap<string, Builtin> {
  const builtins = known.get(library) ?? gather(library);
  known.set(library, builtins);
  return builtins;
}

export function builtinNames<C>(library: HostLibrary<C>): string[] {
  return [...builtinsOf(library as HostLibrary<unknown>).keys()];
}
