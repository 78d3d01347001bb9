// Entering and leaving functions. The stack is as fengari would leave it, but its cells are used again.

import { ldo } from "./c-api.ts";
import { CallStatus, NIL, type Proto, type Slot, Tag } from "./fengari.ts";
import { type Closure, Frame, NATIVE_SLOTS, type Native, type NativeClosure, type Thread } from "./thread.ts";

/** Fengari's own, which is replaced later. It finds a `__call`, or raises the error. */
const { luaD_precall } = ldo;

export function reserveStack(thread: Thread, slots: number): void {
  if (thread.stack_last - thread.top <= slots) ldo.luaD_growstack(thread, slots);
}

/**
 * Begins a call of the value at `func`, whose arguments reach to the top. A native function is run to its end, and
 * then this gives true. One in Lua gets a frame, and has yet to run.
 */
export function beginCall(thread: Thread, func: number, results: number): boolean {
  const { type, value } = thread.cell(func);
  if (type === Tag.closure) {
    enter(thread, func, results);
    return false;
  }
  if (type === Tag.native) callNative(thread, func, results, value as Native);
  else if (type === Tag.nativeClosure) callNative(thread, func, results, (value as NativeClosure).f);
  else return luaD_precall(thread, func, results);
  return true;
}

function pushFrame(thread: Thread, func: number, results: number, top: number): Frame {
  const frame = new Frame(thread.ci);
  frame.func = thread.cell(func);
  frame.funcOff = func;
  frame.nresults = results;
  frame.top = top;
  thread.ci = frame;
  return frame;
}

function callNative(thread: Thread, func: number, results: number, native: Native): void {
  reserveStack(thread, NATIVE_SLOTS);
  const frame = pushFrame(thread, func, results, thread.top + NATIVE_SLOTS);
  const count = native(thread);
  leave(thread, frame, thread.top - count, count);
}

export function protoIn(closure: Slot): Proto {
  return (closure.value as Closure).p as Proto;
}

export function enter(thread: Thread, func: number, results: number): void {
  const proto = protoIn(thread.cell(func));
  reserveStack(thread, proto.maxstacksize);
  const base = proto.is_vararg ? liftParameters(thread, func + 1, proto.numparams) : func + 1;
  const frame = pushFrame(thread, func, results, base + proto.maxstacksize);
  frame.l_base = base;
  frame.l_code = proto.code;
  frame.callstatus = CallStatus.lua;
  thread.resize(frame.top);
}

/** Moves the named parameters above the rest of the arguments, and gives where they then begin. */
function liftParameters(thread: Thread, first: number, count: number): number {
  const base = thread.top;
  for (let at = first; at < first + count; at++) {
    thread.push(at < base ? thread.cell(at) : NIL);
    if (at < base) thread.set(at, NIL);
  }
  return base;
}

/** Ends a call with so many results from `first` on. Gives whether the caller asked for a fixed number. */
export function leave(thread: Thread, frame: Frame, first: number, count: number): boolean {
  const { funcOff, nresults } = frame;
  const kept = nresults < 0 || count < nresults ? count : nresults;
  thread.ci = frame.previous as Frame;
  for (let i = 0; i < kept; i++) thread.set(funcOff + i, thread.cell(first + i));
  thread.lower(funcOff + kept);
  if (kept < nresults) thread.resize(funcOff + nresults);
  return nresults >= 0;
}
