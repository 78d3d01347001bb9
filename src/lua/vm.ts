// A VM and its environments, as the server sees them.

import type { Table as PlainTable } from "../protocol/values.ts";
import type {
  Chunk,
  Code,
  Environment,
  Fiber,
  HostLibrary,
  LuaValue,
  Ref,
  SavedTable,
  Values,
  Vm,
  VmHost,
} from "./api.ts";
import { Compiled } from "./compile.ts";
import { callDirectly, prepare } from "./execute.ts";
import { isFunction, type Slot, textSlot } from "./fengari.ts";
import { LuaFiber } from "./fiber.ts";
import { Globals } from "./globals.ts";
import { refSlot, toSlot } from "./host.ts";
import type { Walk } from "./memory.ts";
import { withAccount } from "./meter.ts";
import { Sandbox } from "./sandbox.ts";
import { Saved } from "./saved.ts";
import { LuaString, stringOfName } from "./strings.ts";
import { Table, tableSlot } from "./table.ts";
import { refOf, SlotValues } from "./values.ts";

export class LuaEnvironment implements Environment<unknown> {
  readonly globals: Globals;

  constructor(globals: Globals) {
    this.globals = globals;
  }

  run(chunk: Chunk, context: unknown): Values {
    return this.callNow(chunk, [], context);
  }

  callNow(fn: Ref | Chunk, args: readonly LuaValue<unknown>[], context: unknown): Values {
    const { globals } = this;
    const results = withAccount(globals.sandbox, () =>
      callDirectly(globals, context, this.callee(fn), this.slots(args)),
    );
    return new SlotValues(globals, context, results);
  }

  start(fn: Ref | Chunk, args: readonly LuaValue<unknown>[], context: unknown): Fiber<unknown> {
    const { globals } = this;
    const run = withAccount(globals.sandbox, () => prepare(globals, context, this.callee(fn), this.slots(args), true));
    return new LuaFiber(run, args.length);
  }

  get(name: string): Ref | undefined {
    const { globals } = this;
    const value =
      name === "exports"
        ? withAccount(globals.sandbox, () => globals.exports())
        : globals.table.field(stringOfName(name));
    const ref = refOf(value);
    return ref?.type === "thread" ? undefined : ref;
  }

  set(name: string, value: LuaValue<unknown>): void {
    const { sandbox } = this.globals;
    withAccount(sandbox, () => this.globals.setShared(textSlot(name), toSlot(sandbox, value)));
  }

  hideBuiltin(name: string): void {
    this.globals.hideBuiltin(name);
  }

  mark(value: Ref): void {
    if (this.hasMarked(value)) return;
    const { sandbox, number } = this.globals;
    const { address = 0, marks = [] } = sandbox.labels?.get(value.ref) ?? {};
    sandbox.label(value.ref, { address, marks: [...marks, number] });
  }

  hasMarked({ ref }: Ref): boolean {
    const { sandbox, number } = this.globals;
    return sandbox.labels?.get(ref)?.marks.includes(number) ?? false;
  }

  functions(table?: Ref): Map<string, Ref> {
    const found = new Map<string, Ref>();
    const source = table ? table.ref : this.globals.table;
    if (!(source instanceof Table)) return found;
    for (let entry = source.first; entry; entry = entry.next) {
      const ref = isFunction(entry.value) && refOf(entry.value);
      if (ref && entry.key.value instanceof LuaString) found.set(entry.key.value.text, ref);
    }
    return found;
  }

  private callee(fn: Ref | Chunk): Slot {
    if ("ref" in fn) return refSlot(fn);
    if (!(fn instanceof Compiled)) throw new Error(`${fn.name} was not made by compile`);
    this.globals.sandbox.host.useCode?.(fn);
    return fn.instantiate(tableSlot(this.globals.table));
  }

  private slots(args: readonly LuaValue<unknown>[]): Slot[] {
    return args.map((arg) => toSlot(this.globals.sandbox, arg));
  }
}

export function addRoots(walk: Walk, host: VmHost<unknown>): void {
  for (const root of host.roots()) {
    if (root instanceof LuaFiber) walk.addRun(root.task);
    else if (root instanceof LuaEnvironment) {
      walk.add(root.globals.table);
      walk.add(root.globals.state?.table);
    } else if ("ref" in root) walk.add(root.ref);
  }
}

class LuaVm implements Vm<unknown> {
  readonly sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  savedTable(contents: PlainTable): SavedTable {
    return withAccount(this.sandbox, () => new Saved(this.sandbox, contents));
  }

  environment(state: SavedTable): Environment<unknown> {
    if (!(state instanceof Saved)) throw new Error("state was not made by savedTable");
    return withAccount(this.sandbox, () => new LuaEnvironment(new Globals(this.sandbox, state)));
  }

  get memory(): number {
    return this.sandbox.memory;
  }

  measure(code?: Set<Code>): number {
    return this.sandbox.measure(undefined, code);
  }
}

export function sandboxOf<C>(vm: Vm<C>): Sandbox {
  if (!(vm instanceof LuaVm)) throw new Error("the VM was not made by createVm");
  return vm.sandbox;
}

export function createVm<C>(library: HostLibrary<C>, host: VmHost<C>): Vm<C> {
  // A context is only ever handed back to the functions that came with it.
  return new LuaVm(new Sandbox(library as HostLibrary<unknown>, host, addRoots));
}
