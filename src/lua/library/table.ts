// The table library. Its long loops can pause.

import { MAX_INTEGER } from "../../protocol/values.ts";
import { lauxlib, lua, lvm } from "../c-api.ts";
import { integerSlot, NIL, type Slot, textSlot } from "../fengari.ts";
import { work } from "../meter.ts";
import { named } from "../natives.ts";
import { raise } from "../raise.ts";
import { step } from "../run.ts";
import { typeName } from "../show.ts";
import { Table, tableSlot } from "../table.ts";
import type { Continuation, Thread } from "../thread.ts";
import { add, type Builder, builder, built, resumed } from "./buffer.ts";
import { sort } from "./sort.ts";
import {
  badArgument,
  charsOf,
  integerArgument,
  isAbsent,
  type Members,
  stringArgument,
  tableArgument,
} from "./support.ts";

const COUNT = textSlot("n");

/** These three take the position of a table among the arguments, and respect its metamethods. */
function lengthOf(thread: Thread, position: number): number {
  const table = tableArgument(thread, position);
  return table.metatable ? lauxlib.luaL_len(thread, position) : table.items.length;
}

function itemOf(thread: Thread, position: number, index: number): Slot {
  const table = tableArgument(thread, position);
  if (!table.metatable && !table.interceptor) return table.at(index);
  thread.push(NIL);
  lvm.luaV_gettable(thread, thread.argument(position), integerSlot(index), thread.top - 1);
  return thread.pop();
}

function setItem(thread: Thread, position: number, index: number, value: Slot): void {
  const table = tableArgument(thread, position);
  if (!table.metatable && !table.interceptor) table.set(integerSlot(index), value);
  else lvm.settable(thread, thread.argument(position), integerSlot(index), value);
}

/** A copy of items from the first argument to the argument at `target`, one at a time. */
interface Shift {
  readonly target: number;
  readonly distance: number;
  readonly direction: 1 | -1;
  /** Set afterwards to the value on top of the stack, which is popped. */
  readonly filled: number | undefined;
  readonly results: number;
  at: number;
  left: number;
}

const shift: Continuation<Shift> = named("table:shift", (thread: Thread, _: number, state: Shift): number => {
  for (; state.left > 0; state.left--, state.at += state.direction) {
    step(thread, shift, state);
    setItem(thread, state.target, state.at + state.distance, itemOf(thread, 1, state.at));
  }
  if (state.filled !== undefined) setItem(thread, 1, state.filled, thread.pop());
  return state.results;
});

function insert(thread: Thread): number {
  const length = lengthOf(thread, 1);
  const { count } = thread;
  if (count !== 2 && count !== 3) raise(thread, "wrong number of arguments to 'insert'");
  const filled = count === 3 ? integerArgument(thread, 2) : length + 1;
  if (count === 3 && (filled < 1 || filled > length + 1)) badArgument(thread, 2, "position out of bounds");
  const left = length + 1 - filled;
  return shift(thread, 0, { target: 1, distance: 1, direction: -1, filled, results: 0, at: length, left });
}

function remove(thread: Thread): number {
  const length = lengthOf(thread, 1);
  const index = integerArgument(thread, 2, length);
  if (index !== length && (index < 1 || index > length + 1)) badArgument(thread, 2, "position out of bounds");
  thread.push(itemOf(thread, 1, index));
  thread.push(NIL);
  const filled = Math.max(index, length);
  const left = length - index;
  return shift(thread, 0, { target: 1, distance: -1, direction: 1, filled, results: 1, at: index + 1, left });
}

function move(thread: Thread): number {
  const [first, last, to] = [integerArgument(thread, 2), integerArgument(thread, 3), integerArgument(thread, 4)];
  const target = isAbsent(thread, 5) ? 1 : 5;
  const isSameTable = tableArgument(thread, 1) === tableArgument(thread, target);
  const left = last - first + 1;
  if (left > MAX_INTEGER) badArgument(thread, 3, "too many elements to move");
  if (to + left - 1 > MAX_INTEGER) badArgument(thread, 4, "destination wrap around");
  const direction = isSameTable && to > first && to <= last ? -1 : 1;
  thread.push(thread.argument(target));
  const at = direction === 1 ? first : last;
  return shift(thread, 0, { target, distance: to - first, direction, filled: undefined, results: 1, at, left });
}

interface Join {
  out: Builder;
  readonly last: number;
  at: number;
}

const join: Continuation<Join> = named("table:join", (thread: Thread, _: number, state: Join): number => {
  const separator = stringArgument(thread, 2, "");
  state.out = resumed(state.out);
  for (; state.at <= state.last; state.at++) {
    step(thread, join, state);
    const item = itemOf(thread, 1, state.at);
    const chars = charsOf(item);
    if (chars === undefined)
      raise(thread, `invalid value (${typeName(item)}) at index ${state.at} in table for 'concat'`);
    add(thread, state.out, chars);
    if (state.at < state.last) add(thread, state.out, separator);
  }
  return thread.give(built(state.out));
});

function concat(thread: Thread): number {
  const length = lengthOf(thread, 1);
  return join(thread, 0, {
    out: builder(),
    at: integerArgument(thread, 3, 1),
    last: integerArgument(thread, 4, length),
  });
}

function pack(thread: Thread): number {
  const table = new Table();
  for (let i = 1; i <= thread.count; i++) table.place(i, thread.argument(i));
  table.set(COUNT, integerSlot(thread.count));
  return thread.give(tableSlot(table));
}

function unpack(thread: Thread): number {
  const first = integerArgument(thread, 2, 1);
  const last = isAbsent(thread, 3) ? lengthOf(thread, 1) : integerArgument(thread, 3);
  if (first > last) return 0;
  if (!lua.lua_checkstack(thread, last - first + 1)) raise(thread, "too many results to unpack");
  for (let index = first; index <= last; index++) {
    work(1);
    thread.push(itemOf(thread, 1, index));
  }
  return last - first + 1;
}

export const TABLE: Members = { concat, insert, move, pack, remove, sort, unpack };
