// Calls from Lua to the server: host functions, bound tables and handles, and the values that come back.

import { Refusal } from "../protocol/errors.ts";
import { type Bound, type Call, type HostFunction, type LuaValue, type Ref, WAIT } from "./api.ts";
import { lua } from "./c-api.ts";
import { NIL, type Slot, slot, Tag, textSlot } from "./fengari.ts";
import { nearestPlace, type Place } from "./frames.ts";
import { pushAll, tableOf } from "./library/support.ts";
import { CHECK_INTERVAL, charge, meter } from "./meter.ts";
import { named } from "./natives.ts";
import { fill, scalarSlot } from "./plain.ts";
import { raise, raiseThrown } from "./raise.ts";
import { activeRun, type Run, type RunSandbox } from "./run.ts";
import { LuaString } from "./strings.ts";
import { type Interceptor, Table, tableSlot } from "./table.ts";
import { Closure, type Native, NativeClosure, Thread, upvalue } from "./thread.ts";
import { entering } from "./untrusted.ts";
import { SlotValues } from "./values.ts";

class HostCall extends SlotValues implements Call<unknown> {
  readonly subject: string | undefined;
  readonly canWait: boolean;
  private readonly thread: Thread;

  constructor(run: Run, thread: Thread, skipped: number, subject: string | undefined) {
    super(run.globals, run.context, thread.copiesFrom(thread.ci.funcOff + 1 + skipped));
    this.thread = thread;
    this.subject = subject;
    this.canWait = thread.canPause;
  }

  where(wanted?: (name: string) => boolean): Place | undefined {
    return nearestPlace(this.thread, ["script"], wanted);
  }
}

/** Runs the server's code, which no limit interrupts, and turns what it throws into Lua's errors. */
function runHostCode<T>(thread: Thread, name: string | undefined, act: (run: Run) => T): T {
  const run = activeRun();
  let result: T;
  meter.watcher = undefined;
  meter.calledHost = true;
  // Host code is not metered, so all the fuel is spent first: the clock is then read afterwards, even on a throw.
  charge(CHECK_INTERVAL + 1);
  try {
    result = act(run);
  } catch (error) {
    meter.watcher = run;
    return raiseThrown(thread, error, name);
  }
  meter.watcher = run;
  run.throwIfAborted();
  return result;
}

export function askHost(thread: Thread, name: string | undefined, ask: (context: unknown) => LuaValue<unknown>): Slot {
  return runHostCode(thread, name, (run) => toSlot(run.sandbox, ask(run.context)));
}

const afterWait = named("host:reply", (thread: Thread, _: number, name: string): number => {
  const run = activeRun();
  const { reply } = run;
  run.reply = [];
  return reply instanceof Error ? raiseThrown(thread, reply, name) : pushAll(thread, reply);
});

function callHost(thread: Thread, fn: HostFunction<unknown>, skipped: number, subject?: string): number {
  const results = runHostCode(thread, fn.name, (run) => {
    const values = fn.run(new HostCall(run, thread, skipped, subject));
    if (values !== WAIT) return values.map((value) => toSlot(run.sandbox, value));
    if (!thread.canPause) throw new Refusal("cannot wait here");
    run.suspension = "waiting";
    return WAIT;
  });
  return results === WAIT ? lua.lua_yieldk(thread, 0, fn.name, afterWait) : pushAll(thread, results);
}

const functionSlots = new WeakMap<HostFunction<unknown>, Slot>();

export function hostFunctionSlot(fn: HostFunction<unknown>): Slot {
  let made = functionSlots.get(fn);
  if (!made) {
    made = slot(Tag.native, (thread: Thread) => callHost(thread, fn, 0));
    functionSlots.set(fn, made);
  }
  return made;
}

const methods = new WeakMap<HostFunction<unknown>, Native>();

/** The native function behind a bound table's method. Its upvalues are the table and the subject. */
export function methodOf(fn: HostFunction<unknown>): Native {
  const method =
    methods.get(fn) ??
    ((thread: Thread) => {
      const skipped = thread.argument(1).value === upvalue(thread, 0).value ? 1 : 0;
      return callHost(thread, fn, skipped, String(upvalue(thread, 1).value));
    });
  methods.set(fn, method);
  return method;
}

/** Makes a bound table's functions as they are first read. */
export class Binding implements Interceptor {
  readonly table = new Table();
  readonly bound: Bound<unknown>;

  constructor(bound: Bound<unknown>) {
    this.bound = bound;
    this.table.interceptor = this;
  }

  read(_: Thread, key: Slot): Slot {
    const held = this.table.get(key);
    const fn = held === NIL && key.value instanceof LuaString && this.bound.bound.get(key.value.text);
    if (!fn) return held;
    const upvalues = [tableSlot(this.table), slot(Tag.handle, this.bound.subject)];
    this.table.set(key, slot(Tag.nativeClosure, new NativeClosure(methodOf(fn), upvalues)));
    return this.table.get(key);
  }

  write(_: Thread, key: Slot, value: Slot): void {
    this.table.set(key, value);
  }
}

export function refSlot({ ref }: Ref): Slot {
  if (ref instanceof Closure) return slot(Tag.closure, ref);
  if (ref instanceof Table) return tableSlot(ref);
  if (ref instanceof Thread) return slot(Tag.thread, ref);
  return slot(ref instanceof NativeClosure ? Tag.nativeClosure : Tag.native, ref);
}

export function toSlot(sandbox: Pick<RunSandbox, "host" | "boundTable">, value: LuaValue<unknown>): Slot {
  if (typeof value === "string") return scalarSlot(sandbox.host.untrusted ? entering(value) : value);
  if (typeof value !== "object" || value === null) return scalarSlot(value);
  if ("bytes" in value && sandbox.host.untrusted) return scalarSlot(entering(value));
  if ("table" in value) {
    return tableSlot(fill<LuaValue<unknown>>(new Table(), value.table, (item) => toSlot(sandbox, item)));
  }
  if ("ref" in value) return refSlot(value);
  if ("run" in value) return hostFunctionSlot(value);
  if ("bound" in value) return tableSlot(sandbox.boundTable(value, () => new Binding(value).table));
  return scalarSlot(value);
}

function indexHandle(thread: Thread): number {
  const id = String(thread.argument(1).value);
  const key = thread.argument(2).value;
  if (!(key instanceof LuaString)) return thread.give(NIL);
  return thread.give(askHost(thread, undefined, (context) => thread.l_G.library.indexHandle(context, id, key.text)));
}

/** Shared by every VM, and out of scripts' reach. */
export const HANDLE_METATABLE: Table = tableOf("handle", {
  __index: indexHandle,
  __newindex: (thread) => raise(thread, "a handle cannot be assigned to; use ob:set(key, value)"),
  __name: textSlot("handle"),
  __metatable: textSlot("handle"),
});
