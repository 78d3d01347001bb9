// Loads fengari and declares its values and code. This file, c-api.ts, patches.ts and thread.ts need its exact version.

import { createRequire } from "node:module";
import type { Code } from "./api.ts";
import { floatText } from "./floats.ts";
import { work } from "./meter.ts";
import { encode, hashOf, LuaString } from "./strings.ts";

/** Slots in one coroutine's stack: about 15,000 nested calls. */
const STACK_SLOTS = 50_000;

const require = createRequire(import.meta.url);

export function fengariModule<T extends object>(name: string): T {
  return require(`fengari/src/${name}.js`);
}

/** Replaces exports of one module. Those who have already destructured it keep the originals. */
export function patch(name: string, replacements: Record<string, unknown>): void {
  const exported = fengariModule(name);
  for (const key of Object.keys(replacements)) {
    if (!(key in exported)) throw new Error(`fengari's ${name} has no ${key}: install the version in package.json`);
  }
  Object.assign(exported, replacements);
}

// These three are destructured by the rest, so they are patched before the rest is loaded.
patch("defs", { luastring_from: (bytes: ArrayLike<number>) => new Uint8Array(bytes) });
patch("luaconf", {
  LUAI_MAXSTACK: STACK_SLOTS,
  lua_number2str: floatText,
  lua_numbertointeger: (n: number) => (n >= -(2 ** 31) && n < 2 ** 31 ? n | 0 : false),
});
patch("lstring", {
  TString: LuaString,
  luaS_bless: (_: unknown, bytes: Uint8Array) => new LuaString(bytes),
  luaS_new(_: unknown, bytes: Uint8Array): LuaString {
    work(bytes.length >> 2);
    return new LuaString(new Uint8Array(bytes));
  },
  luaS_newliteral: (_: unknown, text: string) => new LuaString(encode(text)),
  luaS_eqlngstr: (a: LuaString, b: LuaString) => a.equals(b),
  luaS_hash: hashOf,
  luaS_hashlongstr: (string: LuaString) => string.hash,
});

// Fengari's modules require each other in circles, so they are loaded from the top, as fengari itself loads them.
fengariModule("lua");
fengariModule("lauxlib");

/** A cell that holds one Lua value. Cells on a stack or in a table are overwritten in place. */
export interface Slot {
  type: number;
  value: unknown;
}

export const Tag = {
  nil: 0,
  boolean: 1,
  /** Light userdata, holding the id. */
  handle: 2,
  float: 3,
  table: 5,
  closure: 6,
  thread: 8,
  integer: 19,
  string: 20,
  native: 22,
  nativeClosure: 38,
} as const;

export const Status = { fault: -1, ok: 0, yielded: 1 } as const;

export interface Instruction {
  /** All of the rest, packed. */
  readonly code: number;
  readonly opcode: number;
  readonly A: number;
  readonly B: number;
  readonly C: number;
  readonly Bx: number;
}

/** Where a function's source came from. */
export interface Origin {
  readonly name: string;
  readonly kind: "script" | "loaded" | "builtin";
  /** Set for a script, whose text can be found again by its name and version. */
  readonly version: number | undefined;
  readonly source: Uint8Array;
  readonly main: Proto;
  /** What the compiled chunk weighs. */
  size: number;
  mark: number;
  /** How the host knows it. */
  chunk: Code | undefined;
}

/** A compiled function. The last two fields are ours. */
export interface Proto {
  code: readonly Instruction[];
  readonly k: readonly Slot[];
  readonly p: readonly Proto[];
  readonly lineinfo: readonly number[];
  readonly linedefined: number;
  readonly lastlinedefined: number;
  readonly locvars: readonly { readonly varname: LuaString; readonly startpc: number; readonly endpc: number }[];
  readonly upvalues: readonly {
    readonly name: LuaString | null;
    readonly instack: boolean | number;
    readonly idx: number;
  }[];
  origin: Origin;
  label: string;
}

/** A function and all those inside it, each before its own. */
export function protosOf(proto: Proto): Proto[] {
  return [proto, ...proto.p.flatMap(protosOf)];
}

export const lobject = fengariModule<{
  TValue: new (type: number, value: unknown) => Slot;
  luaO_nilobject: Slot;
  luaO_str2num(bytes: Uint8Array, into: Slot): number;
}>("lobject");

type OpName =
  | "CALL"
  | "CLOSURE"
  | "CONCAT"
  | "EQ"
  | "GETTABUP"
  | "LOADK"
  | "NOT"
  | "RETURN"
  | "SETTABLE"
  | "SETTABUP"
  | "SETUPVAL"
  | "TAILCALL"
  | "TEST"
  | "TESTSET";

export const { OpCodesI: Op } = fengariModule<{
  OpCodesI: Readonly<Record<`OP_${OpName}`, number>>;
}>("lopcodes");

const { TValue } = lobject;

/** Frozen, and what every lookup gives for a missing value. */
export const NIL: Slot = lobject.luaO_nilobject;

export function slot(type: number, value: unknown): Slot {
  return new TValue(type, value);
}

export function copy(from: Slot): Slot {
  return new TValue(from.type, from.value);
}

export function booleanSlot(value: boolean): Slot {
  return new TValue(Tag.boolean, value);
}

export function integerSlot(value: number): Slot {
  return new TValue(Tag.integer, value | 0);
}

/** Takes ownership of the bytes. */
export function bytesSlot(bytes: Uint8Array): Slot {
  return new TValue(Tag.string, new LuaString(bytes));
}

export function textSlot(text: string): Slot {
  return bytesSlot(encode(text));
}

export function isTruthy({ type, value }: Slot): boolean {
  return type !== Tag.nil && value !== false;
}

export function isFunction({ type }: Slot): boolean {
  return (type & 0x0f) === Tag.closure;
}

export function rawEquals({ value: a }: Slot, { value: b }: Slot): boolean {
  return a === b || (a instanceof LuaString && b instanceof LuaString && a.equals(b));
}
