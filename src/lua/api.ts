// What the rest of the server sees of Lua. `C` is the caller's own context, handed back to its host functions.

import type { Edit } from "../protocol/edits.ts";
import type { LimitName, Limits } from "../protocol/limits.ts";
import type { Table, Value } from "../protocol/values.ts";

/** A script's error, a syntax error or a broken limit. The message starts with `path:line:` when that is known. */
export class ScriptError extends Error {
  /** One line for each Lua frame, innermost first, as `path:line: in function 'name'`. */
  readonly traceback: readonly string[];
  /** The setting that was exceeded, if one was. */
  readonly limit: LimitName | undefined;
  /** The version of each script in the traceback, by path. */
  readonly versions: Readonly<Record<string, number>>;
  /** Whether the script raised it with `error` or `assert`. */
  deliberate = false;

  constructor(
    message: string,
    traceback: readonly string[] = [],
    limit?: LimitName,
    versions: Readonly<Record<string, number>> = {},
  ) {
    super(message);
    this.traceback = traceback;
    this.limit = limit;
    this.versions = versions;
  }
}

/** Compiled source, shared by every VM that runs it. */
export interface Chunk {
  readonly name: string;
}

/** A chunk, with what it takes up in memory. */
export interface Code extends Chunk {
  readonly bytes: number;
  /** Drops all that `growCode` has allowed. */
  shrink(): void;
}

/** Names a script's code in any process. */
export interface ChunkVersion {
  readonly name: string;
  readonly version: number;
}

/** A function, table or coroutine that stays inside its VM. `ref` is the same object for the same Lua value. */
export interface Ref {
  readonly ref: object;
  readonly type: "function" | "table" | "thread";
}

/** A table of host functions about one subject, callable with `.` or `:`. Equal subjects give the same table. */
export interface Bound<C> {
  readonly bound: ReadonlyMap<string, HostFunction<C>>;
  readonly subject: string;
}

/** Anything that can be handed to Lua. */
export type LuaValue<C> = Value | Ref | Bound<C> | HostFunction<C> | { readonly table: readonly LuaValue<C>[] };

export type LuaType = "nil" | "boolean" | "number" | "string" | "table" | "function" | "thread" | "handle";

/** Arguments or results, counted from 0; past the end they are nil. Valid only until the VM next runs. */
export interface Values {
  readonly count: number;
  type(index: number): LuaType;
  /** A copy as plain data. Throws a Refusal for a function, a cycle, or more than `value_bytes` in all. */
  value(index: number): Value;
  /** Throws a Refusal unless it is a function, table or coroutine. */
  ref(index: number): Ref;
  /** As `tostring` gives it, with invalid UTF-8 replaced. Counts towards `value_bytes`. */
  text(index: number): string;
  /** A readable dump on one line, for people: tables are opened, strings quoted, and long output is cut. */
  show(index: number): string;
}

export interface Call<C> extends Values {
  readonly context: C;
  /** The subject, when called through a Bound table. */
  readonly subject: string | undefined;
  /** False under `callNow` and `run`, and wherever Lua cannot yield. */
  readonly canWait: boolean;
  /** The chunk name and line of the nearest calling script, not counting text given to `load`, nor chunks not `wanted`. */
  where(wanted?: (name: string) => boolean): { readonly name: string; readonly line: number } | undefined;
}

/** Returned by a host function to suspend the fiber, from however deep in the script's own coroutines. */
export const WAIT: unique symbol = Symbol("wait");

/**
 * A Refusal thrown by `run` becomes a Lua error, `path:line: name: message`, which keeps the Refusal's limit
 * if nothing catches it. A ScriptError passes on as it is. Anything else is an engine fault and ends the fiber.
 */
export interface HostFunction<C> {
  readonly name: string;
  run(call: Call<C>): readonly LuaValue<C>[] | typeof WAIT;
}

/** A global written in Lua. The source gets `helpers` as `...` and returns the function. */
export interface LuaFunction<C> {
  readonly name: string;
  readonly source: string;
  readonly helpers: readonly HostFunction<C>[];
}

/** What scripts see besides the standard library. One serves every VM. */
export interface HostLibrary<C> {
  readonly functions: readonly (HostFunction<C> | LuaFunction<C>)[];
  /** Globals worked out at each reading, unless the script has assigned its own. */
  readonly computed: ReadonlyMap<string, (context: C) => LuaValue<C>>;
  /** The functions that are not globals, such as those of Bound tables and handles, so that an image can name them. */
  readonly methods: Readonly<Record<string, ReadonlyMap<string, HostFunction<C>>>>;
  /** `handle[key]`. */
  indexHandle(context: C, id: string, key: string): LuaValue<C>;
}

export interface VmHost<C> {
  readonly limits: Limits;
  /** It runs a builder's script, so that links in the text which leaves it may only fill a player's input box. */
  readonly untrusted?: boolean;
  /** Milliseconds since 1970, for `os.time` and `os.date`. */
  now(): number;
  /** In [0, 1), for `math.random` until the script seeds its own. */
  random(): number;
  /** How much memory this VM may hold now, and which limit says so. */
  memoryAllowed(): { readonly bytes: number; readonly limit: LimitName };
  /** All that the host still holds of this VM, from which its memory is measured. */
  roots(): Iterable<Ref | Environment<C> | Fiber<C>>;
  /** Hears that the VM is about to hold this code, which its memory does not count. May throw a Refusal. */
  useCode?(chunk: Code): void;
  /** Whether the code may take up so much more, which is what its hot functions need to run as JavaScript. */
  growCode?(chunk: Code, bytes: number): boolean;
  /** Whether code of this name still sees a builtin that has been hidden, whatever the global now holds. */
  keepsBuiltin?(chunk: string, name: string): boolean;
}

/** A table that the host saves. A write to it, or to any table inside it, sets `changed`. */
export interface SavedTable {
  readonly changed: boolean;
  /** Copies it out and clears `changed`. Throws a Refusal naming the key at fault, or `state_bytes`. */
  capture(): Table;
  /** No other table has had this number, and this one has had it since its last `capture`. */
  readonly edition: number;
  /** What has changed, key by key. Undefined if only `capture` can tell: in a small table, or if that would refuse it. */
  edits(): Edit[] | undefined;
  /** Clears `changed` once the `edits` have been saved. */
  editsSaved(): void;
  /** Whether `capture` would succeed. */
  canCapture(): boolean;
  /** Puts these contents into the same Lua table and clears `changed`. */
  restore(contents: Table): void;
  /** Sets these keys as a script would, and leaves the others. */
  assign(values: Table): void;
}

export type Outcome =
  | { readonly status: "done"; readonly results: Values }
  | { readonly status: "failed"; readonly error: ScriptError }
  /** A host function returned WAIT. */
  | { readonly status: "waiting" }
  /** Its time slice ended. */
  | { readonly status: "paused" }
  /** A Stepper has stopped it before a line. */
  | { readonly status: "stopped" };

/** One task's coroutine. */
export interface Fiber<C> {
  /**
   * Runs for about `sliceMs`. Time adds up over paused runs, and past `turn_ms` the fiber fails in a way that
   * the script cannot catch. A wait starts the count again.
   */
  run(sliceMs: number): Outcome;
  /** What the waiting host function returns at the next `run`. */
  resolve(results: readonly LuaValue<C>[]): void;
  /** Makes it raise this instead, as if it had thrown it. */
  reject(error: Error): void;
  /** From now on the globals it assigns are its own, or shared only with `sharing`. May be called while it runs. */
  keepGlobals(sharing?: Fiber<C>): void;
  readonly keepsGlobals: boolean;
  /** For a fiber read from an image, which holds no context. */
  adopt(context: C): void;
  /** Where it stands, in the form of a ScriptError's traceback. */
  traceback(): string[];
  /** Ends it where it stands, running no more of it. */
  close(): void;
}

/** One set of globals. `state` is its saved table, and `exports` an empty table until assigned. */
export interface Environment<C> {
  /** Runs a top level in the shared globals, under `unyielding_ms`. May be nested. Throws a ScriptError. */
  run(chunk: Chunk, context: C): Values;
  /** Calls a function in the same way. */
  callNow(fn: Ref, args: readonly LuaValue<C>[], context: C): Values;
  /** A fiber that will run the function or chunk. Nothing runs yet. */
  start(fn: Ref | Chunk, args: readonly LuaValue<C>[], context: C): Fiber<C>;
  /** A shared global that the script defined, if it is a function or a table. */
  get(name: string): Ref | undefined;
  set(name: string, value: LuaValue<C>): void;
  /** From now on the name is an ordinary global, which is nil until it is assigned. */
  hideBuiltin(name: string): void;
  /** Remembers a value without keeping it alive. An image remembers it too. */
  mark(value: Ref): void;
  hasMarked(value: Ref): boolean;
  /** The functions under string keys of a table, or of the shared globals. */
  functions(table?: Ref): Map<string, Ref>;
}

export interface Vm<C> {
  savedTable(contents: Table): SavedTable;
  environment(state: SavedTable): Environment<C>;
  /** Bytes held: as last measured, plus what has been allocated since. */
  readonly memory: number;
  /** Measures it now. Adds the shared code that it still holds to `code`. */
  measure(code?: Set<Code>): number;
}
