// Source text to compiled functions, which every VM can share.

import { overLimit } from "../protocol/errors.ts";
import type { Limits } from "../protocol/limits.ts";
import { shorten } from "../text/shorten.ts";
import { describeStray } from "../text/stray.ts";
import { type Code, ScriptError } from "./api.ts";
import { type Bytecode, bytecodeOf, restoreInstructions } from "./bytecode.ts";
import { lua } from "./c-api.ts";
import {
  coldFor,
  copy,
  FIRST_CONSTANT,
  Op,
  type Origin,
  type Proto,
  protosOf,
  type Slot,
  Status,
  slot,
  Tag,
} from "./fengari.ts";
import { allocate, meter, withAccount } from "./meter.ts";
import "./patches.ts";
import { encode, LuaString, shared } from "./strings.ts";
import { Closure, detachedThread } from "./thread.ts";

export const NAME_LENGTH = 200;

/** The only fields of the global state that fengari's parser reads. */
const PARSER_STATE = { id_counter: 0, l_registry: slot(Tag.table, { at: () => slot(Tag.nil, null) }) };

export class Compiled implements Code {
  readonly name: string;
  readonly bytes: number;
  readonly proto: Proto;

  constructor(proto: Proto) {
    this.name = proto.origin.name;
    this.bytes = proto.origin.size;
    this.proto = proto;
    proto.origin.chunk = this;
  }

  shrink(): void {
    for (const proto of protosOf(this.proto)) {
      proto.generated = undefined;
      proto.heat = coldFor(proto);
    }
  }

  /** The chunk as a function whose globals are `environment`. */
  instantiate(environment: Slot): Slot {
    const closure = new Closure(undefined, 1);
    closure.p = this.proto;
    closure.upvals[0] = copy(environment);
    return slot(Tag.closure, closure);
  }
}

/** The name given to the function that the instruction at `pc` makes. */
function nameAt(parent: Proto, pc: number, locals: ReadonlyMap<number, LuaString>): string | undefined {
  const next = parent.code[pc + 1];
  const isStored = next?.opcode === Op.OP_SETTABUP || next?.opcode === Op.OP_SETTABLE;
  const key = isStored && next.C === parent.code[pc]?.A ? parent.k[next.B - FIRST_CONSTANT]?.value : undefined;
  return (key instanceof LuaString ? key : locals.get(pc + 1))?.text.slice(0, NAME_LENGTH);
}

/** Names each function for tracebacks, and weighs the chunk. */
function annotate(proto: Proto, origin: Origin, label: string): void {
  proto.origin = origin;
  proto.label = label;
  proto.heat = coldFor(proto);
  proto.generated = undefined;
  proto.sharedRegisters = undefined;
  for (const constant of proto.k) if (constant.value instanceof LuaString) constant.value = shared(constant.value);
  origin.size += 900 + 110 * proto.code.length + 320 * (proto.k.length + proto.locvars.length + proto.upvalues.length);
  // Code that was read back from bytecode has a copy of an upvalue's name in each function that passes it on.
  for (const { name } of proto.upvalues) origin.size += Math.max(0, (name?.chars.length ?? 0) - NAME_LENGTH);
  if (proto.p.length === 0) return;
  const locals = new Map(proto.locvars.map(({ startpc, varname }) => [startpc, varname]));
  proto.code.forEach(({ opcode, Bx }, pc) => {
    const inner = opcode === Op.OP_CLOSURE && proto.p[Bx];
    if (!inner) return;
    const name = nameAt(proto, pc, locals);
    annotate(
      inner,
      origin,
      name === undefined ? `function <${origin.name}:${inner.linedefined}>` : `function '${name}'`,
    );
  });
}

/**
 * Gives the chunk or its syntax error; undefined if a limit of the running script ended the parse. `bytecode` is what
 * `preparse` made of the same source, and never a script's own bytes.
 */
export function parse(
  name: string,
  source: Uint8Array,
  kind: Origin["kind"],
  version?: number,
  bytecode?: Bytecode,
): Compiled | string | undefined {
  if (source[0] === 0x1b) return `${name}:1: attempt to load a binary chunk`;
  const thread = detachedThread(PARSER_STATE);
  const pieces = [bytecode?.outline ?? source];
  const status = lua.lua_load(thread, () => pieces.pop() ?? null, null, encode(name), bytecode ? "b" : "t");
  const { value } = thread.pop();
  if (status === Status.fault) return undefined;
  if (!(value instanceof Closure && value.p)) {
    const message = shorten(value instanceof LuaString ? value.text : "").replace("JS levels", "nested levels");
    return message.startsWith(`${name}:`) ? message : `${name}:1: ${message}`;
  }
  if (bytecode) restoreInstructions(value.p, bytecode);
  const origin: Origin = {
    name,
    kind,
    version,
    source,
    main: value.p,
    size: 2 * source.length,
    mark: 0,
    chunk: undefined,
  };
  annotate(value.p, origin, "main chunk");
  allocate(origin.size);
  return new Compiled(value.p);
}

function compileAs(
  kind: Origin["kind"],
  name: string,
  source: Uint8Array,
  version?: number,
  bytecode?: Bytecode,
): Compiled {
  const parsed = withAccount({ allocated: 0 }, () => parse(name, source, kind, version, bytecode));
  if (parsed instanceof Compiled) return parsed;
  throw new ScriptError(parsed ? withStrayNamed(parsed, source) : `${name}:1: too complex to compile`);
}

/** Lua gives only the first byte of a character that it does not know, such as one pasted from a web page. */
function withStrayNamed(message: string, source: Uint8Array): string {
  const [, number, byte] = /^[^:]*:(\d+): .* near '<\\(\d+)>'$/.exec(message) ?? [];
  if (byte === undefined) return message;
  const line = new TextDecoder().decode(source).split(/\r\n|\r|\n/)[Number(number) - 1] ?? "";
  const code = line.replace(/"(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?/g, "");
  const stray = [...code].find((character) => encode(character)[0] === Number(byte));
  return stray ? `${message} (${describeStray(stray)})` : message;
}

/** Compiles the server's own Lua, which errors and tracebacks pass over. */
export function compileBuiltin(name: string, source: string): Compiled {
  return compileAs("builtin", name, encode(source));
}

/** Compiles the text that an image holds. */
export function recompile(name: string, source: Uint8Array, kind: Origin["kind"]): Compiled {
  return compileAs(kind, name, new Uint8Array(source));
}

/** A script's bytecode, or its syntax error. */
export type Preparsed = Bytecode | string;

function withoutByteOrderMark(source: string): string {
  return source.replace(/^\uFEFF/, "");
}

/** Does the slow part of `compile`, and gives plain data that can pass between threads. */
export function preparse(name: string, source: string): Preparsed {
  try {
    return bytecodeOf(compileAs("script", name.slice(0, NAME_LENGTH), encode(withoutByteOrderMark(source))).proto);
  } catch (error) {
    if (error instanceof ScriptError) return error.message;
    throw error;
  }
}

/** Throws a ScriptError that begins `name:line:`. An image holds the source of a chunk that has no `version`. */
export function compile(name: string, source: string, limits: Limits, version?: number, parsed?: Preparsed): Code {
  const shown = name.slice(0, NAME_LENGTH);
  const text = withoutByteOrderMark(source);
  if (Buffer.byteLength(text) > limits.script_bytes) {
    const { message, limit } = overLimit("the script is too long", "script_bytes", limits.script_bytes);
    throw new ScriptError(`${shown}:1: ${message}`, [], limit);
  }
  if (typeof parsed === "string") throw new ScriptError(parsed);
  // A script is compiled once for all VMs, so the task that happens to need it first is not charged for the time.
  meter.calledHost = false;
  return compileAs("script", shown, encode(text), version, parsed);
}
