// Writes the records of one piece: what has changed, and all that is newly reachable from it.

import type { ChunkVersion } from "../api.ts";
import type { TableWrites } from "../changes.ts";
import { booleanSlot, NIL, type Slot, sharedRegistersOf } from "../fengari.ts";
import { Globals } from "../globals.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Table } from "../table.ts";
import type { Frame, Thread } from "../thread.ts";
import { Output } from "./bytes.ts";
import { barred, Kind, LIVES, Record } from "./format.ts";
import { type ChunkNamer, type Numbering, ValueWriter } from "./value-writer.ts";

/** Stands for a value that a later write in the same piece takes out again. */
const PLACEHOLDER = booleanSlot(true);

export class PieceWriter {
  private readonly out: Output;
  private readonly values: ValueWriter;
  private readonly sandbox: Sandbox;
  private readonly numbering: Numbering;

  /** Its methods throw TooLong once it has passed `mostBytes`. */
  constructor(sandbox: Sandbox, numbering: Numbering, nameChunk: ChunkNamer, mostBytes: number) {
    this.out = new Output(mostBytes);
    this.values = new ValueWriter(this.out, sandbox, numbering, nameChunk);
    this.sandbox = sandbox;
    this.numbering = numbering;
  }

  held(key: unknown, data: unknown): void {
    this.out.count(Record.held);
    this.values.data(key);
    this.values.data(data);
  }

  released(key: unknown): void {
    this.out.count(Record.released);
    this.values.data(key);
  }

  sandboxFields(): void {
    const { out, values, sandbox } = this;
    out.count(Record.sandbox);
    for (const field of [sandbox.seed, sandbox.id_counter, sandbox.environments, sandbox.stringMetatable])
      values.data(field);
    out.count(sandbox.owned?.size ?? 0);
    for (const [original, own] of sandbox.owned ?? []) {
      values.data(original);
      values.value(own);
    }
  }

  finish(): { bytes: Uint8Array; chunks: readonly ChunkVersion[] } {
    const { out, values } = this;
    const { changes, saved } = this.numbering;
    // Threads come before cells, since they take with them the cells that are on their stacks.
    for (const thread of changes.threads) this.thread(thread);
    for (const cell of changes.cells) this.cell(cell);
    for (const [table, writes] of changes.tables) {
      if (writes) this.writes(table, writes);
      else this.table(table);
    }
    for (const value of changes.labelled) this.label(value);
    const { tables, threads, cells, labelled } = values;
    while (tables.length + threads.length + cells.length + labelled.length > 0) {
      for (let next = threads.pop(); next; next = threads.pop()) this.thread(next);
      for (let next = cells.pop(); next; next = cells.pop()) this.cell(next);
      for (let next = tables.pop(); next; next = tables.pop()) this.table(next);
      for (let next = labelled.pop(); next; next = labelled.pop()) this.label(next);
    }
    for (const table of saved) {
      if (!table.changed) continue;
      out.count(Record.unsaved);
      values.data(table);
    }
    return { bytes: out.finish(), chunks: values.chunks };
  }

  private cell(cell: Slot): void {
    this.out.count(Record.cell);
    this.values.cell(cell);
    this.values.value(cell);
  }

  private label(value: object): void {
    const label = this.sandbox.labels?.get(value);
    this.out.count(Record.label);
    for (const part of [value, label?.address, label?.marks]) this.values.data(part);
  }

  private header(record: number, table: Table): void {
    const { values } = this;
    this.out.count(record);
    values.table(table);
    values.data(table.metatable);
    if (table.interceptor instanceof Globals) values.data(barred(table.interceptor.replaced));
  }

  private table(table: Table): void {
    const { out, values } = this;
    const { items, isBorrowing } = table;
    this.header(Record.table, table);
    out.count(items.length);
    for (let i = 0; i < items.length; i++) values.value(items[i] ?? NIL);
    out.count(Number(isBorrowing));
    if (isBorrowing) values.data(table.first);
    else this.entries(table);
  }

  private entries(table: Table): void {
    const { out, values } = this;
    for (let entry = table.first; entry; entry = entry.next) {
      values.value(entry.value);
      values.value(entry.value !== NIL || table.finds(entry) ? entry.key : NIL);
    }
    out.count(Kind.undefined);
  }

  private writes(table: Table, { keys, removals }: TableWrites): void {
    this.header(Record.writes, table);
    this.out.count(keys.length);
    keys.forEach((key, i) => {
      const value = removals[i] ? NIL : table.get(key);
      this.values.value(key);
      this.values.value(value === NIL && !removals[i] ? PLACEHOLDER : value);
    });
  }

  private thread(thread: Thread): void {
    const { out, values } = this;
    out.count(Record.thread);
    values.data(thread);
    out.count(LIVES.indexOf(thread.life));
    if (thread.life === "dead") return;
    const { stack, top, status, pausable, nny, nCcalls, errfunc } = thread;
    for (const number of [stack.length, top, status, Number(pausable), nny, nCcalls, errfunc]) out.integer(number);
    values.data(thread.parent);
    values.data(thread.child);
    const frames: Frame[] = [];
    for (let frame: Frame | null = thread.ci; frame; frame = frame.previous) frames.push(frame);
    frames.reverse();
    this.stack(thread, frames);
    out.count(frames.length);
    for (const frame of frames) this.frame(frame, stack);
  }

  /** An open upvalue is the very cell on the stack. Only the code can tell which ones closures may have. */
  private stack({ stack, top }: Thread, frames: readonly Frame[]): void {
    const { out, values } = this;
    let at = 0;
    const writeUpTo = (end: number): void => {
      for (; at < end; at++) {
        const cell = stack[at];
        if (cell) values.value(cell);
        else out.count(Kind.undefined);
      }
    };
    frames.forEach(({ proto, l_base }, index) => {
      if (!proto || proto.p.length === 0) return;
      const end = frames[index + 1]?.funcOff ?? top;
      for (const register of sharedRegistersOf(proto)) {
        const cell = l_base + register < end && stack[l_base + register];
        if (!cell) continue;
        writeUpTo(l_base + register);
        out.count(Kind.shared);
        if (!values.cell(cell)) this.numbering.changes.cells.delete(cell);
      }
    });
    writeUpTo(top);
  }

  private frame(frame: Frame, stack: Thread["stack"]): void {
    const { out, values } = this;
    out.integer(frame.funcOff);
    out.integer(frame.top);
    out.integer(frame.nresults);
    out.integer(frame.callstatus);
    out.integer(frame.extra);
    if (frame.func === stack[frame.funcOff]) out.count(Kind.undefined);
    else values.value(frame.func);
    out.count(frame.l_code ? frame.l_base : 0);
    if (frame.l_code) out.count(frame.l_savedpc);
    else {
      out.integer(frame.c_old_errfunc);
      out.count(frame.held);
      values.data(frame.c_k);
      values.data(frame.c_ctx);
    }
  }
}
