// The functions of fengari that act on a thread: what is used of its port of Lua's C API, and of what lies under that.

import { fengariModule, type Instruction, type Proto, type Slot } from "./fengari.ts";
import type { Continuation, Thread } from "./thread.ts";

export const ALL_RESULTS = -1;

export const lua = fengariModule<{
  lua_callk<S>(thread: Thread, args: number, results: number, state: S, next: Continuation<S> | null): void;
  lua_pcallk<S>(
    thread: Thread,
    args: number,
    results: number,
    handler: number,
    state: S,
    next: Continuation<S>,
  ): number;
  lua_yieldk<S>(thread: Thread, results: number, state: S, next: Continuation<S> | null): never;
  lua_resume(thread: Thread, from: Thread | null, args: number): number;
  lua_error(thread: Thread): never;
  lua_checkstack(thread: Thread, slots: number): boolean;
  lua_insert(thread: Thread, position: number): void;
  lua_load(thread: Thread, read: () => Uint8Array | null, data: null, name: Uint8Array, mode: string): number;
}>("lua");

export const lauxlib = fengariModule<{
  luaL_argerror(thread: Thread, position: number, message: Uint8Array): never;
  luaL_checkinteger(thread: Thread, position: number): number;
  luaL_checknumber(thread: Thread, position: number): number;
  luaL_len(thread: Thread, position: number): number;
}>("lauxlib");

export const lvm = fengariModule<{
  luaV_gettable(thread: Thread, table: Slot, key: Slot, into: number): void;
  settable(thread: Thread, table: Slot, key: Slot, value: Slot): void;
  luaV_objlen(thread: Thread, into: Slot, value: Slot): void;
  luaV_concat(thread: Thread, count: number): void;
  luaV_equalobj(thread: Thread, a: Slot, b: Slot): number;
  luaV_lessthan(thread: Thread, a: Slot, b: Slot): number;
  luaV_lessequal(thread: Thread, a: Slot, b: Slot): number;
  luaV_shiftl(bits: number, by: number): number;
  luaV_execute(thread: Thread): void;
  luaV_finishOp(thread: Thread): void;
  tonumber(value: Slot): number | false;
  tointeger(value: Slot): number | false;
}>("lvm");

export const ldo = fengariModule<{
  luaD_call(thread: Thread, func: number, results: number): void;
  luaD_precall(thread: Thread, func: number, results: number): boolean;
  luaD_growstack(thread: Thread, slots: number): void;
}>("ldo");

export const ltm = fengariModule<{
  luaT_gettmbyobj(thread: Thread, value: Slot, event: number): Slot;
  luaT_objtypename(thread: Thread, value: Slot): Uint8Array;
  luaT_trybinTM(thread: Thread, a: Slot, b: Slot, result: Slot, event: number): void;
  TMS: Readonly<Record<string, number>>;
}>("ltm");

export const llimits = fengariModule<{ luai_nummod(thread: null, a: number, b: number): number }>("llimits");

export const ldump = fengariModule<{
  luaU_dump(thread: null, main: Proto, write: (thread: null, bytes: Uint8Array, length: number) => 0): void;
}>("ldump");

export const lopcodes = fengariModule<{ fullins(packed: number): Instruction }>("lopcodes");

/** Pushes one of fengari's own libraries. They are loaded only now, since they keep the exports that they find. */
export function openLibrary(thread: Thread, name: string): void {
  fengariModule<Record<string, (thread: Thread) => number>>("lualib")[`luaopen_${name}`]?.(thread);
}
