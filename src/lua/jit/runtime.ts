// All that generated code can reach, by these names. Places are those on the stack, and a count of -1 means up to its top.

import { ldo, llimits, lvm } from "../c-api.ts";
import { beginCall, enter, leave, protoIn, reserveStack } from "../calls.ts";
import { joined } from "../concat.ts";
import { CallStatus, copy, NIL, type Proto, type Slot, sharedRegistersOf, Tag } from "../fengari.ts";
import { NEXT, NEXT_ITEM } from "../library/iterators.ts";
import { charge } from "../meter.ts";
import type { Table } from "../table.ts";
import { Closure, type Frame, type Thread } from "../thread.ts";
import { shortcut } from "./shortcuts.ts";
import { afterStep } from "./slow-paths.ts";

export { meter } from "../meter.ts";
export { Table } from "../table.ts";
export { getField, getGlobal, getIndex, mayBeEqual, setField, setIndex } from "./indexing.ts";
export { checkIn, slowly } from "./slow-paths.ts";

/** A table's constructor sets its list in batches of this many. */
const LIST_BATCH = 50;

export const shiftLeft = lvm.luaV_shiftl;

export function modulo(a: number, b: number): number {
  const rest = (a % b) | 0;
  return rest !== 0 && (rest ^ b) < 0 ? rest + b : rest;
}

export function floatModulo(a: number, b: number): number {
  return llimits.luai_nummod(null, a, b);
}

export function closure(thread: Thread, frame: Frame, index: number): Closure {
  const maker = frame.func.value as Closure;
  const proto = maker.p?.p[index] as Proto;
  const made = new Closure(undefined, proto.upvalues.length);
  made.p = proto;
  proto.upvalues.forEach(({ instack, idx }, i) => {
    made.upvals[i] = instack ? thread.cell(frame.l_base + idx) : (maker.upvals[idx] as Slot);
  });
  return made;
}

/** Leaves to closures the cells that they may share, from a register up to the place `end`, and puts copies on the stack. */
export function close(thread: Thread, frame: Frame, first: number, end: number): void {
  for (const register of sharedRegistersOf(protoIn(frame.func))) {
    const at = frame.l_base + register;
    if (register >= first && at < end) thread.stack[at] = copy(thread.cell(at));
  }
}

function takesShortcut(thread: Thread, func: number, results: number): boolean {
  const args = thread.top - func - 1;
  if ((results !== 1 && results !== -1) || args < 1 || args > 2) return false;
  return shortcut(thread.cell(func), thread.cell(func + 1), args === 2 ? thread.cell(func + 2) : NIL);
}

/** Gives true if it has entered a Lua function, which has yet to run. */
export function call(thread: Thread, frame: Frame, func: number, args: number, results: number): boolean {
  if (args >= 0) thread.lower(func + 1 + args);
  if (thread.cell(func).type === Tag.closure) {
    enter(thread, func, results);
    return true;
  }
  if (takesShortcut(thread, func, results)) {
    thread.lower(func + 1);
    // No cell above has been dropped, and they hold nothing new.
    if (results === 1 && args >= 0) thread.top = frame.top;
    else if (results === 1) thread.resize(frame.top);
    return false;
  }
  if (!beginCall(thread, func, results)) return true;
  if (results >= 0) thread.resize(frame.top);
  return false;
}

/** Likewise, but a Lua function's frame takes the place of this one. */
export function tailCall(thread: Thread, frame: Frame, func: number, args: number): boolean {
  if (!call(thread, frame, func, args, -1)) return false;
  const entered = thread.ci;
  const distance = func - frame.funcOff;
  close(thread, frame, 0, func);
  const end = entered.l_base + protoIn(entered.func).numparams;
  charge((end - func) >> 2);
  for (let at = func; at < end; at++) thread.set(at - distance, thread.cell(at));
  thread.lower(end - distance);
  frame.l_base = entered.l_base - distance;
  frame.top = entered.top - distance;
  frame.l_code = entered.l_code;
  frame.l_savedpc = 0;
  frame.callstatus |= CallStatus.tail;
  thread.ci = frame;
  thread.resize(frame.top);
  return true;
}

export function returnOne(thread: Thread, frame: Frame, type: number, value: unknown): void {
  const { funcOff, nresults } = frame;
  const func = thread.cell(funcOff);
  func.type = type;
  func.value = value;
  thread.ci = frame.previous as Frame;
  thread.lower(nresults === 0 ? funcOff : funcOff + 1);
  if (nresults > 1) thread.resize(funcOff + nresults);
}

export function returnAll(thread: Thread, frame: Frame, first: number, count: number): void {
  const given = count < 0 ? thread.top - first : count;
  charge(given >> 1);
  leave(thread, frame, first, given);
}

export function concat(thread: Thread, frame: Frame, result: number, first: number, last: number): boolean {
  const whole = joined(thread, first, last);
  if (whole) {
    // The pieces are garbage now, and must not count as the VM's memory.
    for (let at = first; at <= last; at++) thread.set(at, NIL);
    thread.set(result, whole);
  } else {
    thread.lower(last + 1);
    lvm.luaV_concat(thread, last - first + 1);
    thread.set(result, thread.cell(first));
    thread.resize(frame.top);
  }
  return afterStep(thread, frame);
}

/** Asks a `for` loop's iterator for so many values. */
export function iterate(thread: Thread, frame: Frame, loop: number, count: number): boolean {
  const subject = thread.cell(loop + 1);
  const table = subject.type === Tag.table ? (subject.value as Table) : undefined;
  if (table && count <= 2 && stepThrough(thread, table, loop, count)) return false;
  thread.lower(loop + 3);
  for (let at = loop; at < loop + 3; at++) thread.push(thread.cell(at));
  ldo.luaD_call(thread, loop + 3, count);
  thread.resize(frame.top);
  return afterStep(thread, frame);
}

/** Does without the call, for `pairs` and `ipairs`. Gives whether it could. */
function stepThrough(thread: Thread, table: Table, loop: number, count: number): boolean {
  const iterator = thread.cell(loop).value;
  const control = thread.cell(loop + 2);
  const key = thread.cell(loop + 3);
  let value = NIL;
  if (iterator === NEXT_ITEM.value && control.type === Tag.integer && table.interceptor === undefined) {
    const index = ((control.value as number) + 1) | 0;
    value = table.at(index);
    if (value === NIL && table.metatable !== null) return false;
    key.type = value === NIL ? Tag.nil : Tag.integer;
    key.value = value === NIL ? null : index;
  } else {
    const pair = iterator === NEXT.value ? table.after(control) : null;
    if (pair === null) return false;
    thread.set(loop + 3, pair?.[0] ?? NIL);
    value = pair?.[1] ?? NIL;
  }
  if (count === 2) thread.set(loop + 4, value);
  return true;
}

/** `count` is 0 for all up to the top. */
export function setList(thread: Thread, frame: Frame, at: number, count: number, batch: number): boolean {
  const table = thread.cell(at).value as Table;
  for (let item = count === 0 ? thread.top - at - 1 : count; item > 0; item--)
    table.place((batch - 1) * LIST_BATCH + item, thread.cell(at + item));
  thread.resize(frame.top);
  return afterStep(thread, frame);
}

export function varargs(thread: Thread, frame: Frame, first: number, count: number): void {
  const given = Math.max(0, frame.l_base - frame.funcOff - protoIn(frame.func).numparams - 1);
  if (count < 0) {
    reserveStack(thread, given);
    thread.resize(first + given);
  }
  for (let i = 0; i < (count < 0 ? given : count); i++)
    thread.set(first + i, i < given ? thread.cell(frame.l_base - given + i) : NIL);
}
