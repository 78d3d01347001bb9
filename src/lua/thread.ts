// Coroutines, call frames and closures, shaped as fengari expects them, and the stack operations on them.

import type { Limits } from "../protocol/limits.ts";
import type { HostLibrary, VmHost } from "./api.ts";
import { copy, type Instruction, NIL, type Proto, type Slot, Status, slot, Tag } from "./fengari.ts";
import { allocate, charge } from "./meter.ts";
import type { LuaString } from "./strings.ts";

const THREAD_BYTES = 300;
const FIRST_STACK = 48;
const SPARE_SLOTS = 5;
export const NATIVE_SLOTS = 20;
/** Clearing so many is part of a call's unit of work. */
const FEW_SLOTS = 24;
const COUNT_HOOK = 8;
const SLOT_BYTES = 40;
const FRAME_BYTES = 150;
const CLOSURE_BYTES = 112;

/** Takes its arguments from the stack, pushes its results and says how many there are. */
export type Native = (thread: Thread) => number;

export type Continuation<S> = (thread: Thread, status: number, state: S) => number;

/** As much of a table as it takes to look up a metamethod. */
export interface Metatable {
  field(key: LuaString): Slot;
}

/** Hears of the writes to upvalues and threads, in a VM that has a log. */
export interface Barrier {
  cellWritten(cell: Slot): void;
  /** Call it before the thread runs or its stack is changed. */
  threadTouched(thread: Thread): void;
}

/** What a native function may ask of the VM that its thread belongs to. Fengari calls this the global state. */
export interface GlobalState {
  readonly limits: Limits;
  readonly host: Pick<VmHost<unknown>, "now" | "random">;
  readonly library: Pick<HostLibrary<unknown>, "indexHandle">;
  readonly changes: Barrier | undefined;
  readonly stringMetatable: Metatable | undefined;
  /** The state of `math.random`, once the script has seeded it. */
  seed: number | undefined;
  /** This VM's own copy of something, made on first use. */
  own<T extends object>(original: T, make: (original: T) => Slot): Slot;
  /** Globals with only the builtins, for the server's own Lua. */
  pristineGlobals(): Slot;
  metatableOf(value: Slot): Metatable | undefined;
  /** What `tostring` shows for a table, function or coroutine. */
  addressOf(value: object): number;
}

/** Fengari's CallInfo starts its integers as NaN, which makes V8 box every one of them. */
export class Frame {
  func: Slot = NIL;
  funcOff = 0;
  top = 0;
  previous: Frame | null;
  next: Frame | null = null;
  l_base = 0;
  /** Null in a native function. */
  l_code: readonly Instruction[] | null = null;
  l_savedpc = 0;
  c_k: Continuation<never> | null = null;
  c_old_errfunc = 0;
  c_ctx: unknown = null;
  nresults = 0;
  callstatus = 0;
  extra = 0;
  /** Bytes that a native function holds outside the stack. */
  held = 0;

  constructor(previous: Frame | null) {
    this.previous = previous;
  }

  /** The instruction that is running, in a Lua function. */
  get instruction(): Instruction | undefined {
    return this.l_code?.[this.l_savedpc - 1];
  }

  get proto(): Proto | undefined {
    return this.l_code && this.func.value instanceof Closure ? this.func.value.p : undefined;
  }
}

export class Thread {
  readonly l_G: GlobalState;
  readonly base_ci = new Frame(null);
  ci = this.base_ci;
  stack = new Array<Slot | undefined>(FIRST_STACK);
  top = 1;
  stack_last = FIRST_STACK - SPARE_SLOTS;
  errorJmp: { status: number } | null = null;
  nCcalls = 0;
  hookmask = COUNT_HOOK;
  allowhook = 1;
  /** How many calls that cannot yield are under way. */
  nny = 1;
  status: number = Status.ok;
  errfunc = 0;

  /** Whether it is a task's own body, which scripts see as Lua's main thread. */
  readonly isRoot: boolean;
  /** It stays active while its task is paused or waiting, so that no other task can resume it. */
  life: "suspended" | "active" | "dead" = "suspended";
  /** Whether everything between it and the server can yield. */
  pausable = false;
  parent: Thread | undefined = undefined;
  child: Thread | undefined = undefined;
  mark = 0;
  /** The piece of the log that is to hold its latest changes. */
  touchedBefore = 0;
  /** Whether it has yielded only to get out of the interpreter. */
  resumesAtOnce = false;
  private countedBytes = 0;
  /** While it runs, cells above the top are kept to be used again. None is beyond this. */
  private reach = 0;

  constructor(state: GlobalState, isRoot: boolean) {
    this.l_G = state;
    this.isRoot = isRoot;
    this.stack[0] = copy(NIL);
    this.base_ci.top = 1 + NATIVE_SLOTS;
    allocate(THREAD_BYTES);
    this.countStack();
  }

  get canPause(): boolean {
    return this.pausable && this.nny === 0;
  }

  /** How many values the running function has on the stack: at first, its arguments. */
  get count(): number {
    return this.top - this.ci.funcOff - 1;
  }

  /** Counted from 1, and NIL past the end. */
  argument(position: number): Slot {
    const index = this.ci.funcOff + position;
    return index < this.top ? (this.stack[index] ?? NIL) : NIL;
  }

  push(value: Slot): void {
    const cell = this.stack[this.top];
    if (cell === undefined) this.stack[this.top] = copy(value);
    else {
      cell.type = value.type;
      cell.value = value.value;
    }
    this.top++;
  }

  /** The cell at a place below the top. */
  cell(at: number): Slot {
    return this.stack[at] as Slot;
  }

  set(at: number, { type, value }: Slot): void {
    const cell = this.cell(at);
    cell.type = type;
    cell.value = value;
  }

  /** The values from a place up to the top, in cells that will outlast the call. */
  copiesFrom(first: number): Slot[] {
    const copies: Slot[] = [];
    for (let at = first; at < this.top; at++) copies.push(copy(this.cell(at)));
    return copies;
  }

  /** Pushes a native function's only result. */
  give(value: Slot): number {
    this.push(value);
    return 1;
  }

  pop(): Slot {
    const value = this.stack[--this.top] ?? NIL;
    this.stack[this.top] = undefined;
    return value;
  }

  /** Pops values, and gives them in the order they were pushed. */
  take(count: number): Slot[] {
    const values = new Array<Slot>(count);
    for (let i = count - 1; i >= 0; i--) values[i] = this.pop();
    return values;
  }

  /** Any new values are nil. */
  resize(top: number): void {
    const { stack, top: from } = this;
    if (top < from) this.lower(top);
    if (top - from > FEW_SLOTS) charge(top - from);
    for (let at = from; at < top; at++) {
      const cell = stack[at];
      if (cell === undefined) stack[at] = slot(Tag.nil, null);
      else {
        cell.type = Tag.nil;
        cell.value = null;
      }
    }
    this.top = top;
  }

  lower(top: number): void {
    if (this.top > this.reach) this.reach = this.top;
    this.top = top;
  }

  /** Replaces the stack with an empty one. */
  newStack(length: number): void {
    this.stack = new Array(length);
    this.stack_last = length - SPARE_SLOTS;
  }

  /** Drops the cells above the top, which no quota counts, and counts as allocated what the stack has grown by. */
  countStack(): void {
    for (let at = Math.min(this.reach, this.stack.length) - 1; at >= this.top; at--) this.stack[at] = undefined;
    this.reach = 0;
    const bytes = 8 * this.stack.length + this.top * (SLOT_BYTES + FRAME_BYTES);
    if (bytes > this.countedBytes) allocate(bytes - this.countedBytes);
    this.countedBytes = bytes;
  }

  get size(): number {
    let bytes = THREAD_BYTES + 8 * this.stack.length + SLOT_BYTES * this.top;
    for (let frame: Frame | null = this.ci; frame; frame = frame.previous) bytes += FRAME_BYTES + frame.held;
    return bytes;
  }

  /** Ends it, and the coroutines that it was running. */
  die(): void {
    this.l_G.changes?.threadTouched(this);
    this.child?.die();
    this.life = "dead";
    this.child = undefined;
    this.parent = undefined;
    this.stack = [];
    this.top = 0;
    this.ci = this.base_ci;
  }
}

/** Yields from a Lua function, which will go on with the instruction that it was about to do. */
export function yieldBeforeInstruction(thread: Thread): never {
  const frame = thread.ci;
  thread.status = Status.yielded;
  frame.extra = frame.funcOff;
  frame.l_savedpc--;
  // This is how fengari leaves a protected call.
  const jump = thread.errorJmp as { status: number };
  jump.status = Status.yielded;
  throw jump;
}

/** A thread of no VM, on which no script runs. `fields` are those of the global state that fengari will read. */
export function detachedThread(fields: object): Thread {
  return new Thread(fields as GlobalState, true);
}

/** A function written in Lua. Fengari makes them, and then sets `p` and `upvals`. */
export class Closure {
  p: Proto | undefined = undefined;
  readonly nupvalues: number;
  readonly upvals: Slot[];
  mark = 0;

  constructor(_: unknown, upvalues: number) {
    this.nupvalues = upvalues;
    this.upvals = new Array(upvalues);
    allocate(this.size);
  }

  get size(): number {
    return CLOSURE_BYTES + this.nupvalues * (8 + SLOT_BYTES);
  }
}

/** A native function with values of its own. */
export class NativeClosure {
  readonly f: Native;
  readonly upvals: readonly Slot[];
  mark = 0;

  constructor(f: Native, upvals: readonly Slot[]) {
    this.f = f;
    this.upvals = upvals.map(copy);
    allocate(this.size);
  }

  get size(): number {
    return CLOSURE_BYTES + this.upvals.length * (8 + SLOT_BYTES);
  }
}

/** An upvalue of the closure that is running. */
export function upvalue(thread: Thread, index: number): Slot {
  const closure = thread.ci.func.value;
  return ((closure instanceof NativeClosure || closure instanceof Closure) && closure.upvals[index]) || NIL;
}
