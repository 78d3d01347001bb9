// The kinds of argument that SDK functions take. Each checks a value and says how the reference shows it.

import type { Call, LuaValue, Ref, Values } from "../lua/api.ts";
import { Refusal } from "../protocol/errors.ts";
import { type ActorId, areaOf, CELL_KEY_RULE, isPlayer, type Path, pathOf, workbenchUser } from "../protocol/ids.ts";
import { entriesOf, isHandle, isInteger, isTable, itemsOf, numberOf, type Value } from "../protocol/values.ts";
import { findByPath } from "../world/finding.ts";
import { wordsOf } from "../world/matching.ts";
import type { Scope } from "./scope.ts";

export type SdkCall = Call<Scope>;

export interface Param<T> {
  /** As the Lua Language Server writes it. */
  readonly type: string;
  /** The argument may be nil, or left out even if a required one follows. */
  readonly optional?: true;
  /** A nil here is most likely a function that is not defined yet, and so does not mean a shorter call. */
  readonly nilIsMistake?: true;
  /** Takes all the remaining arguments. */
  readonly rest?: true;
  read(call: SdkCall, index: number, name: string): T;
}

const LONGEST_NAME = 200;
const LONGEST_SECONDS = 10 * 365 * 24 * 3600;

export function wrong(name: string, expected: string, found: string): Refusal {
  return new Refusal(`${name} should be ${expected}, not ${found}`);
}

/** How an error names a value that it did not expect. */
export function kindOf(value: Value): string {
  if (value === null || typeof value === "boolean") return String(value ?? "nil");
  const number = numberOf(value);
  if (number !== undefined) return String(number);
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  return isTable(value) ? "a table" : isHandle(value) ? "a handle" : "bytes that are not UTF-8";
}

/** Checks plain data, whether it came as an argument or inside a table of options. */
export interface Check<T> extends Param<T> {
  check(value: Value, name: string, call: SdkCall): T;
}

export function data<T>(
  type: string,
  expected: string,
  convert: (value: Value, call: SdkCall) => T | undefined,
): Check<T> {
  const check = (value: Value, name: string, call: SdkCall): T => {
    const converted = convert(value, call);
    if (converted === undefined) throw wrong(name, expected, kindOf(value));
    return converted;
  };
  return {
    type,
    check,
    read(call: SdkCall, index: number, name: string): T {
      if (call.type(index) === "function") throw wrong(name, expected, "a function");
      return check(call.value(index), name, call);
    },
  };
}

export const text: Param<string> = {
  type: "string",
  read(call: SdkCall, index: number, name: string): string {
    const type = call.type(index);
    if (type !== "string" && type !== "number") throw wrong(name, "text", type === "nil" ? type : `a ${type}`);
    return call.text(index);
  },
};

function shortString(value: Value): string | undefined {
  return typeof value === "string" && value.trim() !== "" && value.length <= LONGEST_NAME ? value : undefined;
}

export const name = data("string", `a string of 1 to ${LONGEST_NAME} characters`, shortString);

/** One name or a list of them, in lower case with single spaces. */
export const names = data("string|string[]", "a name or a list of names", (value) => {
  const found = (isTable(value) ? itemsOf(value) : [value]).map(shortString);
  return found.every((item) => item !== undefined) ? found.map((item) => wordsOf(item).join(" ")) : undefined;
});

export const boolean = data("boolean", "true or false", (value) => (typeof value === "boolean" ? value : undefined));

export const integer = data("integer", "a whole number within 32 bits", (value) => {
  const number = (numberOf(value) ?? Number.NaN) + 0;
  return isInteger(number) ? number : undefined;
});

export const number = data("number", "a number", (value) => (Number.isFinite(numberOf(value)) ? value : undefined));

export const seconds = data("number", "a number of seconds, from 0 to ten years", (value) => {
  const given = numberOf(value) ?? -1;
  return given >= 0 && given <= LONGEST_SECONDS ? given : undefined;
});

export function oneOf<const T extends string>(...choices: readonly T[]): Check<T> {
  const quoted = choices.map((choice) => `"${choice}"`);
  return data(quoted.join("|"), `one of ${quoted.join(", ")}`, (value) => choices.find((choice) => choice === value));
}

export const path: Check<Path> = data("string", "a script's path", (value, call) =>
  typeof value === "string" ? pathIn(call, value) : undefined,
);

/** Makes absolute a path that the calling code wrote. */
export function pathIn(call: SdkCall, written: string): Path | undefined {
  return written.includes("@") ? undefined : call.context.world.library.moves.resolve(written, originOf(call, written));
}

/** A script's path, or the id of a cell. */
export const place: Check<Path | ActorId> = data("string", "a script's path", (value, call) =>
  typeof value === "string" ? placeIn(call, value) : undefined,
);

function placeIn(call: SdkCall, written: string): Path | ActorId | undefined {
  const found = call.context.world.library.moves.resolve(written, originOf(call, written));
  if (!found && written.includes("@")) throw new Refusal(`${kindOf(written)} cannot be a room. ${CELL_KEY_RULE}`);
  return found;
}

function originOf(call: SdkCall, written: string): Path {
  const { id, world } = call.context;
  const own = workbenchUser(id) ? (world.places.roomOf(id) ?? id) : pathOf(id);
  const file = call.where()?.name;
  // Shared code is handed `~/...` by the scripts that build on it, and has no area of its own to look in.
  const handedOn = file !== undefined && areaOf(file) === "/std" && written.startsWith("~");
  return file?.startsWith("/") && !handedOn ? file : own;
}

export const paths: Check<Path[]> = data("string[]", "a list of paths", (given, call) =>
  isTable(given) ? itemsOf(given).map((item) => path.check(item, "each entry", call)) : undefined,
);

export const string = data("string", "a string", (given) => (typeof given === "string" ? given : undefined));

export const strings = data("string[]", "a list of strings", (given) => {
  const items = isTable(given) ? itemsOf(given) : undefined;
  return items?.every((item) => typeof item === "string") ? items : undefined;
});

function idOf(value: Value, call: SdkCall): ActorId | undefined {
  return isHandle(value) ? call.context.world.library.moves.id(value.handle) : undefined;
}

export const handle = data("Handle", "a handle", idOf);

/** The handle before the colon of a method. */
export const receiver: Param<ActorId> = {
  type: "Handle",
  read(call: SdkCall, index: number, label: string): ActorId {
    if (call.type(index) !== "handle")
      throw new Refusal("this is a method, so write a colon before it: ob:method(...)");
    return handle.read(call, index, label);
  },
};

export const player = data("Handle", "a player's handle", (value) =>
  isHandle(value) && isPlayer(value.handle) ? value.handle : undefined,
);

/** An object by handle or by path. A path that leads nowhere is kept, so that the failure can name it. */
export const target = data("Handle|string", "a handle or a path", (value, call) => {
  if (typeof value !== "string") return idOf(value, call);
  const at = placeIn(call, value);
  const { world, id, body } = call.context;
  return at && (findByPath(world, body?.here() ?? id, at) ?? at);
});

export const value: Param<Value> = { type: "any", read: (call, index) => call.value(index) };

export const values: Param<Value[]> = {
  type: "any",
  rest: true,
  read: (call, first) => Array.from({ length: Math.max(0, call.count - first) }, (_, i) => call.value(first + i)),
};

/** A value that stays in its VM, so a table or function is passed as itself. */
export function anyValue(from: Values, index: number): LuaValue<Scope> {
  const type = from.type(index);
  return type === "table" || type === "function" || type === "thread" ? from.ref(index) : from.value(index);
}

export const anyValues: Param<LuaValue<Scope>[]> = {
  type: "any",
  rest: true,
  read: (call, first) => Array.from({ length: Math.max(0, call.count - first) }, (_, i) => anyValue(call, first + i)),
};

export const fn: Param<Ref> = {
  type: "function",
  nilIsMistake: true,
  read(call: SdkCall, index: number, name: string): Ref {
    if (call.type(index) !== "function") throw wrong(name, "a function", call.type(index));
    return call.ref(index);
  },
};

/** A function, or the name of a global one. */
export const handler: Param<Ref | string> = {
  type: "function|string",
  nilIsMistake: true,
  read(call: SdkCall, index: number, label: string): Ref | string {
    if (call.type(index) === "function") return call.ref(index);
    if (call.type(index) === "string") return name.read(call, index, label);
    throw wrong(label, "a function, or its name in quotes if it is defined further down", call.type(index));
  },
};

/** A table with string keys. */
export const record = data("table<string, any>", "a table with names for keys", (given) => {
  const entries = isTable(given) ? entriesOf(given) : undefined;
  return entries?.every((entry): entry is [string, Value] => shortString(entry[0]) !== undefined) ? entries : undefined;
});

export function optional<T>(param: Param<T>): Param<T | undefined> {
  return {
    type: param.type,
    optional: true,
    read: (call, index, label) => (call.type(index) === "nil" ? undefined : param.read(call, index, label)),
  };
}

type Chosen<S> = { readonly [K in keyof S]?: S[K] extends Check<infer T> ? T : never };

/** A table of named options, which may be left out. A misspelt name is an error. */
export function options<S extends Record<string, Check<unknown>>>(shape: S): Param<Chosen<S>> {
  const known = new Map(Object.entries(shape));
  return {
    type: `{ ${[...known].map(([key, { type }]) => `${key}?: ${type}`).join(", ")} }`,
    optional: true,
    read(call: SdkCall, index: number, label: string): Chosen<S> {
      const given = optional(record).read(call, index, label) ?? [];
      const chosen = given.map(([key, item]) => {
        const option = known.get(key);
        if (!option) throw new Refusal(`there is no option ${key}; the options are ${[...known.keys()].join(", ")}`);
        return [key, option.check(item, key, call)];
      });
      return Object.fromEntries(chosen) as Chosen<S>;
    },
  };
}

export const anything: Check<Value> = data("any", "a value", (given) => given);
