// Puts our tables, frames, metering and messages into fengari's interpreter, once for the process.

import { ltm, lvm } from "./c-api.ts";
import { charsSlot, fengariModule, integerSlot, type lobject, NIL, patch, type Slot, Tag } from "./fengari.ts";
import { position } from "./frames.ts";
import { charge, work } from "./meter.ts";
import { checkLength, raise } from "./raise.ts";
import { type Chars, charsOfBytes, commonString, encode, type LuaString } from "./strings.ts";
import { Table } from "./table.ts";
import { Closure, Frame, type Thread } from "./thread.ts";

/** Longer text is never a number. */
export const NUMERAL_BYTES = 200;

const { to_luastring } = fengariModule<{ to_luastring(text: string, cached: true): Uint8Array }>("defs");
const { Proto, luaF_close } = fengariModule<{
  Proto: { prototype: object };
  luaF_close(thread: Thread, level: number): void;
}>("lfunc");
const { luaO_pushfstring, luaO_str2num, setsvalue2s } = fengariModule<
  typeof lobject & {
    luaO_pushfstring(thread: Thread, format: Uint8Array, ...args: unknown[]): Uint8Array;
    setsvalue2s(thread: Thread, at: number, string: LuaString): void;
  }
>("lobject");
const { luaT_gettmbyobj, luaT_objtypename, luaT_trybinTM, TMS } = ltm;

/** In the order of fengari's events, whose names run TM_INDEX, TM_NEWINDEX and so on. */
export const METAMETHOD_NAMES: readonly LuaString[] = Object.keys(TMS).map((event) =>
  commonString(event.replace("TM", "_").toLowerCase()),
);

export function rawGet(thread: Thread, table: Table, key: Slot): Slot {
  return table.interceptor ? table.interceptor.read(thread, key) : table.get(key);
}

export function rawSet(thread: Thread, table: Table, key: Slot, value: Slot): void {
  if (key.type === Tag.nil) raise(thread, "table index is nil");
  if (Number.isNaN(key.value)) raise(thread, "table index is NaN");
  if (table.interceptor) table.interceptor.write(thread, key, value);
  else table.set(key, value);
}

patch("ltable", {
  luaH_new: () => new Table(),
  luaH_get(thread: Thread, table: Table, key: Slot): Slot {
    // One instruction may follow 2,000 `__index` tables.
    charge(1);
    return rawGet(thread, table, key);
  },
  luaH_getint: (table: Table, index: number) => table.at(index),
  luaH_getstr: (table: Table, key: LuaString) => table.field(key),
  luaH_getn: (table: Table) => table.items.length,
  luaH_setfrom: rawSet,
  luaH_setint: (table: Table, index: number, value: Slot) => table.place(index, value),
  luaH_next(thread: Thread, table: Table, index: number): boolean {
    const pair = table.after(thread.stack[index] ?? NIL);
    pair?.forEach((value, offset) => {
      Object.assign(thread.stack[index + offset] ?? {}, value);
    });
    return Boolean(pair);
  },
});

// The lexer looks into its own table, to use one string for all that are equal.
Object.defineProperty(Table.prototype, "strong", {
  get(this: Table) {
    return { get: (chars: Chars) => this.entryOf(charsSlot(chars)) };
  },
});

patch("lstate", {
  luaE_extendCI(thread: Thread): Frame {
    const frame = new Frame(thread.ci);
    thread.ci = frame;
    return frame;
  },
});

patch("ldo", { adjust_top: (thread: Thread, top: number) => thread.resize(top) });

patch("lfunc", {
  /** Only a caught error closes several frames. Fengari would copy their cells, and then delete them one by one. */
  luaF_close(thread: Thread, level: number): void {
    if (level < (thread.ci.previous?.funcOff ?? 0)) {
      const error = thread.pop();
      thread.stack.fill(undefined, level, thread.top);
      thread.top = level;
      thread.push(error);
    } else luaF_close(thread, level);
  },
});

// Protos are shared by VMs, so one must not remember its last closure.
Object.defineProperty(Proto.prototype, "cache", { get: () => null, set: () => {} });

const RUNTIME_ERROR = to_luastring("%s:%d: %s", true);
const LIBRARY_ERROR = "%s:%d: ";
const POSITIONED = encode("%s%s");

patch("ldebug", {
  /** Only the lexer calls this replacement: the interpreter keeps the original. */
  luaG_addinfo: (thread: Thread, message: Uint8Array, source: LuaString, line: number) =>
    luaO_pushfstring(thread, RUNTIME_ERROR, source.getstr(), line, message),
});

patch("lobject", {
  LClosure: Closure,
  /** The interpreter's errors name the script's line, even when they arise in a library function written in Lua. */
  luaO_pushfstring: (thread: Thread, format: Uint8Array, ...args: unknown[]) =>
    format === RUNTIME_ERROR
      ? luaO_pushfstring(thread, POSITIONED, encode(position(thread)), args[2])
      : luaO_pushfstring(thread, format, ...args),
  /** The errors of fengari's libraries name the script's line in the same way. */
  luaO_pushvfstring: (thread: Thread, format: Uint8Array, args: unknown[]) =>
    charsOfBytes(format) === LIBRARY_ERROR
      ? luaO_pushfstring(thread, POSITIONED, encode(position(thread)), "")
      : luaO_pushfstring(thread, format, ...args),
  /** A `..` stores its result with this. Only now is its length known, if a metamethod gave a part of it. */
  setsvalue2s(thread: Thread, at: number, string: LuaString): void {
    if (thread.ci.proto) checkLength(thread, string.chars.length);
    setsvalue2s(thread, at, string);
  },
  luaO_str2num(bytes: Uint8Array, into: Slot): number {
    work(bytes.length);
    return bytes.length > NUMERAL_BYTES ? 0 : luaO_str2num(bytes, into);
  },
});

const HANDLE = encode("handle");

patch("ltm", {
  luaT_gettmbyobj(thread: Thread, value: Slot, event: number): Slot {
    if (value.type === Tag.string) thread.l_G.metatableOf(value);
    return luaT_gettmbyobj(thread, value, event);
  },
  luaT_objtypename: (thread: Thread, value: Slot) =>
    value.type === Tag.handle ? HANDLE : luaT_objtypename(thread, value),
  /** Fengari's `~x` takes only integers, where Lua also takes 3.0 and "3". */
  luaT_trybinTM(thread: Thread, a: Slot, b: Slot, result: Slot, event: number): void {
    const operand = event === TMS.TM_BNOT && lvm.tointeger(a);
    if (operand === false) luaT_trybinTM(thread, a, b, result, event);
    else Object.assign(result, integerSlot(~operand));
  },
});

interface FengariBuffer {
  readonly L: Thread;
  readonly b: Uint8Array;
  n: number;
}

const { luaL_prepbuffsize } = fengariModule<{ luaL_prepbuffsize(buffer: FengariBuffer, size: number): void }>(
  "lauxlib",
);

function makeRoom(buffer: FengariBuffer, size: number): void {
  work(1 + (size >> 4));
  checkLength(buffer.L, buffer.n + size);
  if (buffer.n + size > buffer.b.length) luaL_prepbuffsize(buffer, size);
}

// For `string.pack`, whose module is loaded after this one.
patch("lauxlib", {
  luaL_addchar(buffer: FengariBuffer, byte: number): void {
    makeRoom(buffer, 1);
    buffer.b[buffer.n++] = byte;
  },
  luaL_addlstring(buffer: FengariBuffer, bytes: Uint8Array, length: number): void {
    makeRoom(buffer, length);
    buffer.b.set(bytes.subarray(0, length), buffer.n);
    buffer.n += length;
  },
});

interface Lexer {
  /** The function being compiled. */
  readonly fs: object;
  readonly t: { readonly token: number };
}

const llex = fengariModule<{
  luaX_next(lexer: Lexer): void;
  luaX_syntaxerror(lexer: Lexer, message: Uint8Array): never;
  RESERVED: Readonly<Record<string, number>>;
}>("llex");
const { luaX_next } = llex;

const JUMP_TOKENS = new Set(["AND", "OR", "ELSEIF", "GOTO", "BREAK", "DBCOLON"].map((t) => llex.RESERVED[`TK_${t}`]));

/** Each jump may be checked against every earlier one in its function; this many checks take a few milliseconds. */
const MAX_JUMP_CHECKS = 2_000_000;

const jumps = new WeakMap<object, number>();

function addToCount(counted: object, amount: number): number {
  const total = (jumps.get(counted) ?? 0) + amount;
  jumps.set(counted, total);
  return total;
}

patch("llex", {
  luaX_next(lexer: Lexer): void {
    work(8);
    luaX_next(lexer);
    if (JUMP_TOKENS.has(lexer.t.token) && addToCount(lexer, addToCount(lexer.fs, 1)) > MAX_JUMP_CHECKS) {
      llex.luaX_syntaxerror(lexer, encode("too many branches in one function; split it up"));
    }
  },
});
