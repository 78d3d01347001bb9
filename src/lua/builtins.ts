// The globals that every script starts with, worked out once for each host library.

import type { HostLibrary, LuaFunction } from "./api.ts";
import { type Compiled, compileBuiltin } from "./compile.ts";
import { NIL, Op, type Slot, slot, Tag, textSlot } from "./fengari.ts";
import type { Builtins, Globals } from "./globals.ts";
import { askHost, hostFunctionSlot } from "./host.ts";
import { BASE } from "./library/base.ts";
import { LIBRARIES, libraryTable } from "./library/index.ts";
import { withAccount } from "./meter.ts";
import { nativeSlot } from "./natives.ts";
import { luaRoutine } from "./routine.ts";
import { commonString, type LuaString } from "./strings.ts";
import { Table, tableSlot } from "./table.ts";
import type { Thread } from "./thread.ts";

/** Gives a builtin's value when a script reads it. */
type Builtin = (thread: Thread, globals: Globals) => Slot;

const known = new WeakMap<HostLibrary<unknown>, Builtins>();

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

class BuiltinTable implements Builtins {
  readonly names = new Set<string>();
  /** The functions, and the templates of the libraries. A table is quicker to look in than a Map. */
  private readonly fixed = new Table();
  private readonly computed = new Map<string, Builtin>();

  define(name: string, builtin: Slot | Builtin): void {
    this.names.add(name);
    this.fixed.set(slot(Tag.string, commonString(name)), typeof builtin === "function" ? NIL : builtin);
    if (typeof builtin === "function") this.computed.set(name, builtin);
  }

  read(thread: Thread, globals: Globals, name: LuaString): Slot {
    const value = this.fixed.field(name);
    if (value.type === Tag.table) return libraryTable(thread.l_G, value.value as Table);
    return value !== NIL ? value : (this.computed.get(name.read())?.(thread, globals) ?? NIL);
  }
}

function gather(library: HostLibrary<unknown>): Builtins {
  const builtins = new BuiltinTable();
  builtins.define("_VERSION", textSlot("Lua 5.3"));
  builtins.define("_G", (_, globals) => tableSlot(globals.table));
  builtins.define("state", (_, { state }) => (state ? tableSlot(state.table) : NIL));
  builtins.define("exports", (_, globals) => globals.exports());
  for (const [name, fn] of Object.entries(BASE)) builtins.define(name, nativeSlot(name, fn));
  for (const [name, template] of Object.entries(LIBRARIES)) builtins.define(name, tableSlot(template));
  for (const fn of library.functions)
    builtins.define(fn.name, "run" in fn ? hostFunctionSlot(fn) : luaFunctionOf(fn).slot);
  for (const [name, compute] of library.computed) {
    builtins.define(name, (thread) => {
      // The interpreter reads a key before it assigns to it.
      const opcode = thread.ci.instruction?.opcode;
      return opcode === Op.OP_SETTABUP || opcode === Op.OP_SETTABLE ? NIL : askHost(thread, name, compute);
    });
  }
  return builtins;
}

export function builtinsOf(library: HostLibrary<unknown>): Builtins {
  const builtins = known.get(library) ?? withAccount({ allocated: 0 }, () => gather(library));
  known.set(library, builtins);
  return builtins;
}

export function builtinNames<C>(library: HostLibrary<C>): string[] {
  return [...builtinsOf(library as HostLibrary<unknown>).names];
}
