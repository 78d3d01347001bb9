// Writes Lua's values and the host's plain data, and numbers the objects that they mention.

import { Refusal } from "../../protocol/errors.ts";
import { type Chunk, type ChunkVersion, ScriptError } from "../api.ts";
import { Changes } from "../changes.ts";
import { type Origin, type Slot, Tag } from "../fengari.ts";
import { LuaFiber } from "../fiber.ts";
import { fixturesOf } from "../fixtures.ts";
import { Globals } from "../globals.ts";
import { Binding } from "../host.ts";
import type { Sandbox } from "../sandbox.ts";
import { Saved } from "../saved.ts";
import { LuaString } from "../strings.ts";
import { Table } from "../table.ts";
import { Closure, NativeClosure, Thread } from "../thread.ts";
import { LuaEnvironment } from "../vm.ts";
import type { Output } from "./bytes.ts";
import { placeOf, savedCode } from "./code.ts";
import { Kind, SUSPENSIONS } from "./format.ts";

/** A constant belongs to every VM that runs its code, so its own number may be another log's. Longer ones are looked up. */
const SHORT_STRING = 128;

let numberings = 0;

/** The numbers that objects have from one whole image until the next. */
export class Numbering {
  readonly serial = ++numberings;
  readonly changes = new Changes();
  readonly names = new Map<string, number>();
  readonly saved: Saved[] = [];
  next = 0;
}

/** Gives the name and version that a script's code has now, if it has been moved since it was compiled. */
export type ChunkNamer = (chunk: Chunk, compiledAs: ChunkVersion) => ChunkVersion;

export class ValueWriter {
  /** The scripts that this piece is the first to name. */
  readonly chunks: ChunkVersion[] = [];
  /** Objects that have been mentioned, and whose records are yet to be written. */
  readonly tables: Table[] = [];
  readonly threads: Thread[] = [];
  readonly cells: Slot[] = [];
  readonly labelled: object[] = [];
  private readonly out: Output;
  private readonly sandbox: Sandbox;
  private readonly numbering: Numbering;
  private readonly ids: WeakMap<object, number>;
  private readonly fixtures: ReadonlyMap<unknown, string>;
  private readonly nameChunk: ChunkNamer;

  constructor(out: Output, sandbox: Sandbox, numbering: Numbering, nameChunk: ChunkNamer) {
    const { ids } = numbering.changes;
    if (!ids) throw new Error("its changes are no longer known");
    this.out = out;
    this.sandbox = sandbox;
    this.numbering = numbering;
    this.ids = ids;
    this.fixtures = fixturesOf(sandbox.library).names;
    this.nameChunk = nameChunk;
  }

  value({ type, value }: Slot): void {
    const { out } = this;
    if (type === Tag.string) this.string(value as LuaString);
    else if (type === Tag.nil) out.count(Kind.nil);
    else if (type === Tag.integer) {
      out.count(Kind.integer);
      out.integer(value as number);
    } else if (type === Tag.table) this.table(value as Table);
    else if (type === Tag.boolean) out.count(value ? Kind.true : Kind.false);
    else if (type === Tag.float) {
      out.count(Kind.float);
      out.float(value as number);
    } else if (type === Tag.handle) {
      out.count(Kind.handle);
      out.text(String(value));
    } else this.object(value as object);
  }

  /** Gives whether this is the first mention of it. */
  cell(cell: Slot): boolean {
    if (this.isKnown(cell)) return false;
    this.introduce(Kind.cell, cell);
    return true;
  }

  table(table: Table): void {
    if (table.changes === this.numbering.changes) this.out.count(Kind.known + table.id);
    else if (this.fixtures.has(table)) this.object(table);
    else this.newTable(table);
  }

  private newTable(table: Table): void {
    const { out, numbering } = this;
    table.changes = numbering.changes;
    table.id = numbering.next++;
    this.tables.push(table);
    this.noteLabel(table);
    const { interceptor } = table;
    if (interceptor instanceof Globals) {
      out.count(Kind.globals);
      out.count(interceptor.number);
      this.data(interceptor.state);
    } else if (interceptor instanceof Binding) {
      out.count(Kind.boundTable);
      this.object(interceptor.bound.bound);
      out.text(interceptor.bound.subject);
    } else out.count(Kind.table);
  }

  /** Plain data has no identity: what occurs twice is read back as two copies. */
  data(data: unknown): void {
    const { out } = this;
    if (data === undefined) out.count(Kind.undefined);
    else if (data === null) out.count(Kind.nil);
    else if (typeof data === "string") {
      out.count(Kind.text);
      out.text(data);
    } else if (typeof data === "boolean") out.count(data ? Kind.true : Kind.false);
    else if (typeof data === "number") {
      const isInteger = Object.is(data | 0, data);
      out.count(isInteger ? Kind.integer : Kind.float);
      if (isInteger) out.integer(data);
      else out.float(data);
    } else if (typeof data === "object") this.composite(data);
    else if (typeof data === "function") this.object(data);
    else throw new Error(`it holds a ${typeof data}`);
  }

  private composite(data: object): void {
    const { out } = this;
    if (Object.getPrototypeOf(data) === Object.prototype) this.fields(data as Record<string, unknown>);
    else if (Array.isArray(data)) this.list(Kind.array, data.length, data);
    else if (data instanceof LuaFiber) this.fiber(data);
    else if (data instanceof Table) this.table(data);
    else if (data instanceof LuaString) this.string(data);
    else if (data instanceof Set) this.list(Kind.set, data.size, data);
    else if (data instanceof Map && !this.fixtures.has(data)) {
      out.count(Kind.map);
      out.count(data.size);
      for (const [key, value] of data) {
        this.data(key);
        this.data(value);
      }
    } else if (data instanceof Uint8Array) {
      out.count(Kind.bytes);
      out.bytes(data);
    } else if (data instanceof LuaEnvironment) {
      out.count(Kind.environment);
      this.table(data.globals.table);
    } else if (data instanceof Error) this.error(data);
    else this.object(data);
  }

  private list(kind: number, length: number, items: Iterable<unknown>): void {
    this.out.count(kind);
    this.out.count(length);
    for (const item of items) this.data(item);
  }

  private fields(data: Record<string, unknown>): void {
    const { out, numbering } = this;
    out.count(Kind.object);
    for (const name in data) {
      const id = numbering.names.get(name);
      if (id === undefined) {
        numbering.names.set(name, numbering.next++);
        out.count(Kind.name);
        out.text(name);
      } else out.count(Kind.known + id);
      this.data(data[name]);
    }
    out.count(Kind.undefined);
  }

  private error(error: Error): void {
    if (error instanceof ScriptError) {
      const { message, traceback, limit, versions, deliberate } = error;
      this.list(Kind.scriptError, 5, [message, traceback, limit, versions, deliberate]);
    } else if (error instanceof Refusal) this.list(Kind.refusal, 2, [error.message, error.limit]);
    else this.list(Kind.error, 1, [error.message]);
  }

  private fiber({ task, args }: LuaFiber): void {
    const { out } = this;
    const { globals, root, overlay, suspension, reply, raised, fatal } = task;
    out.count(Kind.fiber);
    this.table(globals.table);
    this.object(root);
    out.count(args);
    out.count(SUSPENSIONS.indexOf(suspension));
    for (const part of [overlay, fatal, raised?.value, raised?.error]) this.data(part);
    this.data(reply instanceof Error ? reply : reply.length);
    if (!(reply instanceof Error)) for (const value of reply) this.value(value);
  }

  private string(string: LuaString): void {
    const { out, numbering } = this;
    if (string.chars.length > SHORT_STRING) {
      if (this.isKnown(string)) return;
      this.introduce(Kind.string, string);
      out.chars(string.chars);
    } else if (string.numberedBy === numbering.serial) out.count(Kind.known + string.id);
    else {
      string.numberedBy = numbering.serial;
      string.id = numbering.next++;
      out.count(Kind.string);
      out.chars(string.chars);
    }
  }

  private object(value: object): void {
    if (this.isKnown(value)) return;
    const { out } = this;
    if (value instanceof Closure && value.p) {
      this.introduce(Kind.closure, value);
      this.code(value.p.origin);
      out.count(placeOf(value.p));
      this.upvalues(value);
    } else if (value instanceof NativeClosure) {
      this.introduce(Kind.nativeClosure, value);
      this.object(value.f);
      this.upvalues(value);
    } else if (value instanceof Thread) {
      this.introduce(Kind.thread, value);
      out.count(Number(value.isRoot));
      this.threads.push(value);
      this.noteLabel(value);
    } else if (value instanceof Saved) {
      this.introduce(Kind.saved, value);
      this.table(value.table);
      this.numbering.saved.push(value);
    } else {
      const name = this.fixtures.get(value);
      if (name === undefined) throw new Error(`it holds ${describe(value)}`);
      this.introduce(Kind.fixture, value);
      out.text(name);
    }
  }

  private upvalues(closure: Closure | NativeClosure): void {
    this.out.count(closure.upvals.length);
    for (const cell of closure.upvals) if (this.cell(cell)) this.cells.push(cell);
    this.noteLabel(closure);
  }

  private code(origin: Origin): void {
    if (this.isKnown(origin)) return;
    const { name, version, chunk } = origin;
    const script = version === undefined || !chunk ? undefined : this.nameChunk(chunk, { name, version });
    if (script) this.chunks.push(script);
    this.introduce(Kind.code, origin);
    this.data(savedCode(origin, script));
  }

  /** Writes its number, if it has one. */
  private isKnown(value: object): boolean {
    const id = this.ids.get(value);
    if (id !== undefined) this.out.count(Kind.known + id);
    return id !== undefined;
  }

  private introduce(kind: number, value: object): void {
    this.ids.set(value, this.numbering.next++);
    this.out.count(kind);
  }

  private noteLabel(value: object): void {
    if (this.sandbox.labels?.get(value)) this.labelled.push(value);
  }
}

function describe(value: object): string {
  return typeof value === "function" ? `the function ${value.name}` : value.constructor?.name;
}
