// What one VM's coroutines have in common. Fengari takes it for its global state.

import { overLimit, type Refusal } from "../protocol/errors.ts";
import type { Limits } from "../protocol/limits.ts";
import type { Bound, Code, HostLibrary, VmHost } from "./api.ts";
import { builtinsOf } from "./builtins.ts";
import type { Changes } from "./changes.ts";
import { type Slot, Tag } from "./fengari.ts";
import { type Builtins, Globals } from "./globals.ts";
import { HANDLE_METATABLE } from "./host.ts";
import "./interpreter.ts";
import { type Label, Labels } from "./labels.ts";
import { LIBRARIES, libraryTable, REGISTRY } from "./library/index.ts";
import { tableOf } from "./library/support.ts";
import { Walk } from "./memory.ts";
import { named } from "./natives.ts";
import { METAMETHOD_NAMES } from "./patches.ts";
import { activeRun, type Run, type RunSandbox, runOf } from "./run.ts";
import { Table, tableSlot } from "./table.ts";
import type { Native } from "./thread.ts";

/** The host is asked about memory once in this many bytes. */
const ASKING_BYTES = 16 * 1024;

/** Indexed by Lua's basic types. */
const METATABLES: readonly (Table | undefined)[] = [undefined, undefined, HANDLE_METATABLE, undefined, undefined];
const STRINGS = 4;

/** Fengari calls this with any JavaScript exception that it catches. */
const onNativeError: Native = named("fault", (thread) => {
  const run = activeRun();
  run.fault(thread.argument(1).value);
  run.throwIfAborted();
  return 0;
});

export class Sandbox implements RunSandbox {
  readonly tmname = METAMETHOD_NAMES;
  readonly l_registry = REGISTRY;
  readonly atnativeerror = onNativeError;
  mt = METATABLES;
  id_counter = 1;

  readonly library: HostLibrary<unknown>;
  readonly host: VmHost<unknown>;
  readonly builtins: Builtins;
  /** Bytes since the last measuring. */
  allocated = 0;
  seed: number | undefined = undefined;
  environments = 0;
  /** Set while it has a log. */
  changes: Changes | undefined = undefined;
  owned: Map<object, Slot> | undefined = undefined;
  labels: Labels | undefined = undefined;
  private readonly addRoots: (walk: Walk, host: VmHost<unknown>) => void;
  private measured = 0;
  private allocatedWhenAsked = 0;
  private bound: Map<object, Map<string, Table>> | undefined = undefined;

  constructor(library: HostLibrary<unknown>, host: VmHost<unknown>, addRoots: Sandbox["addRoots"]) {
    this.library = library;
    this.host = host;
    this.builtins = builtinsOf(library);
    this.addRoots = addRoots;
  }

  get limits(): Limits {
    return this.host.limits;
  }

  get memory(): number {
    return this.measured + this.allocated;
  }

  /** Undefined until it is first needed. */
  get stringMetatable(): Table | undefined {
    return this.mt[STRINGS];
  }

  set stringMetatable(table: Table | undefined) {
    if (table) this.mt = this.mt.with(STRINGS, table);
  }

  own<T extends object>(original: T, make: (original: T) => Slot): Slot {
    let value = this.owned?.get(original);
    if (!value) {
      value = make(original);
      this.owned = (this.owned ?? new Map<object, Slot>()).set(original, value);
    }
    return value;
  }

  pristineGlobals(): Slot {
    return this.own(Globals, () => tableSlot(new Globals(this).table));
  }

  metatableOf({ type, value }: Slot): Table | undefined {
    if (value instanceof Table) return value.metatable ?? undefined;
    if (type === Tag.string)
      this.stringMetatable ??= tableOf("string", { __index: libraryTable(this, LIBRARIES.string) });
    return this.mt[type & 0x0f];
  }

  boundTable(bound: Bound<unknown>, make: () => Table): Table {
    return this.bound?.get(bound.bound)?.get(bound.subject) ?? this.bind(bound, make());
  }

  /** Makes it the one table for this set of functions and subject. */
  bind({ bound, subject }: Bound<unknown>, table: Table): Table {
    this.bound ??= new Map();
    const tables = this.bound.get(bound) ?? new Map<string, Table>();
    this.bound.set(bound, tables.set(subject, table));
    return table;
  }

  addressOf(value: object): number {
    const label = this.labels?.get(value);
    return label?.address || this.label(value, { address: this.id_counter++, marks: label?.marks ?? [] }).address;
  }

  label(value: object, label: Label): Label {
    this.labels ??= new Labels();
    this.labels.set(value, label);
    this.changes?.labelWritten(value);
    return label;
  }

  /** Makes the next piece of its log whole. */
  forgetChanges(): void {
    this.changes?.lapse();
    this.changes = undefined;
  }

  measure(run = runOf(this), code?: Set<Code>): number {
    const walk = new Walk(code);
    this.addRoots(walk, this.host);
    if (run) walk.addRun(run);
    walk.add(this.stringMetatable);
    for (const { value } of this.owned?.values() ?? []) walk.add(value);
    this.measured = walk.total();
    this.changes?.allocated(this.allocated - this.allocatedWhenAsked);
    this.allocated = 0;
    this.allocatedWhenAsked = 0;
    for (const tables of this.bound?.values() ?? []) {
      for (const [subject, table] of tables) if (!walk.reached(table)) tables.delete(subject);
    }
    return this.measured;
  }

  /** Near its limit a VM may go a quarter over, so that measuring stays rare. */
  checkMemory(run: Run): Refusal | undefined {
    if (this.allocated - this.allocatedWhenAsked < ASKING_BYTES) return undefined;
    this.changes?.allocated(this.allocated - this.allocatedWhenAsked);
    this.allocatedWhenAsked = this.allocated;
    const { bytes, limit } = this.host.memoryAllowed();
    if (this.memory <= bytes || (this.measured <= bytes && this.allocated < this.measured / 4)) return undefined;
    return this.measure(run) > bytes ? overLimit("out of memory", limit, this.limits[limit]) : undefined;
  }
}
