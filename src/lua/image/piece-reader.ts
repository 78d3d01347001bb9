// Builds a VM from its pieces, by applying their records in order.

import { NIL, type Slot, Tag } from "../fengari.ts";
import { Globals } from "../globals.ts";
import { LIBRARIES } from "../library/index.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Saved } from "../saved.ts";
import type { Table } from "../table.ts";
import { type Closure, Frame, type Thread } from "../thread.ts";
import { Input } from "./bytes.ts";
import type { ChunkFinder } from "./code.ts";
import { Kind, LIVES, Record, unbarred } from "./format.ts";
import { ValueReader } from "./value-reader.ts";

/** The tables that others borrow from, by their first entries. */
export const TEMPLATES = new Map<unknown, Table>(Object.values(LIBRARIES).map((table) => [table.first, table]));

/** Gives what the host held, by key. */
export function readPieces(
  sandbox: Sandbox,
  pieces: readonly Uint8Array[],
  chunkFor: ChunkFinder,
): Map<unknown, unknown> {
  const values = new ValueReader(sandbox, chunkFor);
  const held = new Map<unknown, unknown>();
  const unsaved: Saved[] = [];
  for (const bytes of pieces) {
    const input = new Input(bytes);
    values.input = input;
    unsaved.length = 0;
    while (!input.isAtEnd) {
      const record = input.count();
      if (record === Record.table) readTable(values, readHeader(values));
      else if (record === Record.cell) readCell(values);
      else if (record === Record.writes) readWrites(values, readHeader(values));
      else if (record === Record.thread) readThread(values, values.data());
      else if (record === Record.held) held.set(values.data(), values.data());
      else if (record === Record.released) held.delete(values.data());
      else if (record === Record.label) sandbox.label(values.data(), { address: values.data(), marks: values.data() });
      else if (record === Record.sandbox) readSandbox(values, sandbox);
      else if (record === Record.unsaved) unsaved.push(values.data());
      else throw new Error("its record is damaged");
    }
  }
  for (const saved of values.saved) saved.watchAfresh(unsaved.includes(saved));
  return held;
}

function readSandbox(values: ValueReader, sandbox: Sandbox): void {
  sandbox.seed = values.data();
  sandbox.id_counter = values.data();
  sandbox.environments = values.data();
  sandbox.stringMetatable = values.data();
  for (let left = values.input.count(); left > 0; left--) {
    const original = values.data<object>();
    const own = values.value();
    sandbox.own(original, () => own);
  }
}

function readCell(values: ValueReader): Slot {
  const cell = values.data<Slot>();
  const { type, value } = values.value();
  cell.type = type;
  cell.value = value;
  return cell;
}

function readHeader(values: ValueReader): Table {
  const table = values.data<Table>();
  table.metatable = values.data();
  if (table.interceptor instanceof Globals) table.interceptor.replaced = unbarred(values.data());
  return table;
}

function readTable(values: ValueReader, table: Table): void {
  const { input } = values;
  table.clear();
  for (let left = input.count(); left > 0; left--) table.restoreItem(values.value());
  if (input.count() === 1) {
    const template = TEMPLATES.get(values.data());
    if (template) table.borrow(template);
    return;
  }
  for (let kind = input.count(); kind !== Kind.undefined; kind = input.count()) {
    const value = values.value(kind);
    table.restoreEntry(values.value(), value.type === Tag.nil ? NIL : value);
  }
}

function readWrites(values: ValueReader, table: Table): void {
  for (let left = values.input.count(); left > 0; left--) table.set(values.value(), values.value());
}

function readThread(values: ValueReader, thread: Thread): void {
  const { input } = values;
  thread.life = LIVES[input.count()] ?? "dead";
  if (thread.life === "dead") {
    // Each coroutine that it was running has a record of its own.
    thread.child = undefined;
    thread.die();
    return;
  }
  thread.newStack(input.integer());
  thread.top = input.integer();
  thread.status = input.integer();
  thread.pausable = input.integer() === 1;
  thread.nny = input.integer();
  thread.nCcalls = input.integer();
  thread.errfunc = input.integer();
  thread.parent = values.data();
  thread.child = values.data();
  for (let i = 0; i < thread.top; i++) {
    const kind = input.count();
    if (kind !== Kind.undefined) thread.stack[i] = kind === Kind.shared ? readCell(values) : values.value(kind);
  }
  const depth = input.count();
  thread.ci = thread.base_ci;
  for (let i = 0; i < depth; i++) {
    if (i > 0) thread.ci = new Frame(thread.ci);
    readFrame(values, thread.ci, thread.stack);
  }
  thread.countStack();
}

function readFrame(values: ValueReader, frame: Frame, stack: Thread["stack"]): void {
  const { input } = values;
  frame.funcOff = input.integer();
  frame.top = input.integer();
  frame.nresults = input.integer();
  frame.callstatus = input.integer();
  frame.extra = input.integer();
  const kind = input.count();
  frame.func = kind === Kind.undefined ? (stack[frame.funcOff] ?? NIL) : values.value(kind);
  frame.l_base = input.count();
  if (frame.l_base > 0) {
    frame.l_code = (frame.func.value as Closure).p?.code ?? null;
    frame.l_savedpc = input.count();
    return;
  }
  frame.c_old_errfunc = input.integer();
  frame.held = input.count();
  frame.c_k = values.data();
  frame.c_ctx = values.data();
}
