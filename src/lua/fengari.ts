// Loads fengari and declares its values and code. docs/architecture.md lists the files that need its exact version.

import { createRequire } from "node:module";
import type { Code } from "./api.ts";
import { floatText } from "./floats.ts";
import { work } from "./meter.ts";
import { type Chars, charsOfBytes, charsOfText, LuaString } from "./strings.ts";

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
  luaS_bless: (_: unknown, bytes: Uint8Array) => new LuaString(charsOfBytes(bytes)),
  luaS_new(_: unknown, bytes: Uint8Array): LuaString {
    work(bytes.length >> 2);
    return new LuaString(charsOfBytes(bytes));
  },
  luaS_newliteral: (_: unknown, text: string) => new LuaString(charsOfText(text)),
  luaS_eqlngstr: (a: LuaString, b: LuaString) => a.equals(b),
  luaS_hash: charsOfBytes,
  luaS_hashlongstr: (string: LuaString) => string.read(),
});

// Fengari's modules require each other in circles, so they are loaded from the top, as fengari itself loads them.
fengariModule("lua");
fengariModule("lauxlib");

/** A cell that holds one Lua value. Cells on a stack or in a table are overwritten in place. */
export interface Slot {
  type: number;
  value: unknown;
}

/** An enum, since the bundler then writes its numbers in place, which makes Lua about 5% quicker. */
export enum Tag {
  nil = 0,
  boolean = 1,
  /** Light userdata, holding the id. */
  handle = 2,
  float = 3,
  table = 5,
  closure = 6,
  thread = 8,
  integer = 19,
  string = 20,
  native = 22,
  nativeClosure = 38,
}

export const Status = { fault: -1, ok: 0, yielded: 1 } as const;

export interface Instruction {
  /** All of the rest, packed. */
  readonly code: number;
  readonly opcode: number;
  readonly A: number;
  readonly B: number;
  readonly C: number;
  readonly Bx: number;
  readonly sBx: number;
}

/** An instruction's operand from here up is a constant. */
export const FIRST_CONSTANT = 256;

/** Flags of a frame. The interpreter ends when a `fresh` one returns. */
export const CallStatus = { lua: 2, fresh: 8, tail: 32 } as const;

/** A function as JavaScript. */
export interface Generated {
  /** For each instruction, the number by which `run` starts there, or -1. */
  readonly entries: Int16Array;
  /**
   * Runs the frame until it calls a Lua function or returns. Gives false if the interpreter must go on instead.
   * Either way, and whenever it yields or raises, the interpreter can go on with the thread as it is.
   */
  run(thread: object, frame: object, entry: number): boolean;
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

/** A compiled function. The fields from `origin` on are ours. */
export interface Proto {
  code: readonly Instruction[];
  readonly k: readonly Slot[];
  readonly p: readonly Proto[];
  readonly lineinfo: readonly number[];
  readonly numparams: number;
  readonly is_vararg: boolean | number;
  readonly maxstacksize: number;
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
  /** It rises by one for each instruction that is interpreted, and above 0 the function is hot. */
  heat: number;
  generated: Generated | undefined;
  sharedRegisters: readonly number[] | undefined;
}

/** The heat that a function starts with. By the time that it is hot, it has taken longer than translating it will. */
export function coldFor({ code }: Proto): number {
  return -(10_000 + 500 * code.length);
}

/** The registers of a function that the closures which it makes may share with it, in order. */
export function sharedRegistersOf(proto: Proto): readonly number[] {
  if (!proto.sharedRegisters) {
    const captured = proto.p.flatMap(({ upvalues }) => upvalues.filter(({ instack }) => instack));
    proto.sharedRegisters = [...new Set(captured.map(({ idx }) => idx))].sort((a, b) => a - b);
  }
  return proto.sharedRegisters;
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
  | ("MOVE" | "LOADK" | "LOADBOOL" | "LOADNIL" | "GETUPVAL" | "SETUPVAL" | "CLOSURE" | "VARARG")
  | ("GETTABUP" | "GETTABLE" | "SETTABUP" | "SETTABLE" | "NEWTABLE" | "SELF" | "SETLIST")
  | ("ADD" | "SUB" | "MUL" | "MOD" | "POW" | "DIV" | "IDIV" | "UNM" | "NOT" | "LEN" | "CONCAT")
  | ("BAND" | "BOR" | "BXOR" | "SHL" | "SHR" | "BNOT")
  | ("JMP" | "EQ" | "LT" | "LE" | "TEST" | "TESTSET" | "CALL" | "TAILCALL" | "RETURN")
  | ("FORLOOP" | "FORPREP" | "TFORCALL" | "TFORLOOP");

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

export function charsSlot(chars: Chars): Slot {
  return new TValue(Tag.string, new LuaString(chars));
}

export function textSlot(text: string): Slot {
  return charsSlot(charsOfText(text));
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
