// Measures what a VM holds, by walking everything that it can reach.

import type { Code } from "./api.ts";
import type { Slot } from "./fengari.ts";
import type { Run } from "./run.ts";
import { LuaString } from "./strings.ts";
import { Table } from "./table.ts";
import { Closure, NativeClosure, Thread } from "./thread.ts";

type Container = Table | Closure | NativeClosure | Thread;

let walks = 0;

export class Walk {
  private readonly mark = ++walks;
  private readonly pending: Container[] = [];
  private readonly code: Set<Code> | undefined;
  private readonly visit: ((container: Container) => void) | undefined;
  private bytes = 0;

  /** The scripts that it comes upon are added to `code`. `visit` sees each container before it is opened. */
  constructor(code?: Set<Code>, visit?: Walk["visit"]) {
    this.visit = visit;
    this.code = code;
  }

  add(value: unknown): void {
    if (typeof value !== "object" || value === null) return;
    if (value instanceof LuaString) {
      if (value.mark !== this.mark) this.bytes += value.size;
      value.mark = this.mark;
    } else if (
      (value instanceof Table ||
        value instanceof Closure ||
        value instanceof NativeClosure ||
        value instanceof Thread) &&
      value.mark !== this.mark
    ) {
      value.mark = this.mark;
      this.pending.push(value);
    }
  }

  addRun({ root, overlay, globals, reply, raised, outer }: Run): void {
    for (const value of [root, overlay, globals.table, globals.state?.table, raised?.value]) this.add(value);
    if (!(reply instanceof Error)) for (const { value } of reply) this.add(value);
    if (outer) this.addRun(outer);
  }

  /** Known once `total` has been called. */
  reached(table: Table): boolean {
    return table.mark === this.mark;
  }

  total(): number {
    for (let next = this.pending.pop(); next; next = this.pending.pop()) {
      this.visit?.(next);
      this.bytes += next.size;
      if (next instanceof Table) this.openTable(next);
      else if (next instanceof Thread) this.openThread(next);
      else this.openClosure(next);
    }
    return this.bytes;
  }

  /** Indexed, since an iterator is slow until V8 has compiled the loop, and walks are rare. */
  private addAll(slots: readonly (Slot | undefined)[], count: number): void {
    for (let i = 0; i < count; i++) this.add(slots[i]?.value);
  }

  private openTable(table: Table): void {
    this.add(table.metatable);
    this.addAll(table.items, table.items.length);
    for (let entry = table.first; entry; entry = entry.next) {
      this.add(entry.key.value);
      this.add(entry.value.value);
    }
  }

  private openThread(thread: Thread): void {
    this.add(thread.child);
    this.addAll(thread.stack, thread.top);
  }

  private openClosure(closure: Closure | NativeClosure): void {
    this.addAll(closure.upvals, closure.upvals.length);
    // Scripts are compiled once for all VMs; only what `load` made is this one's.
    const origin = closure instanceof Closure ? closure.p?.origin : undefined;
    if (!origin || origin.mark === this.mark) return;
    origin.mark = this.mark;
    if (origin.kind === "loaded") this.bytes += origin.size;
    else if (origin.chunk) this.code?.add(origin.chunk);
  }
}
