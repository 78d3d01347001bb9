// `table.sort`: a stable merge sort, written in Lua so that it and its comparator can pause.

import { compileBuiltin } from "../compile.ts";
import { copy, integerSlot, type Slot } from "../fengari.ts";
import { work } from "../meter.ts";
import { luaRoutine } from "../routine.ts";
import { LuaString } from "../strings.ts";
import type { Thread } from "../thread.ts";
import { functionArgument, isAbsent, tableArgument } from "./support.ts";

/** So many numbers or strings are sorted in one step, in about a millisecond. */
const SHORT_LIST = 2000;

export const SORT_CHUNK = compileBuiltin(
  "table.sort",
  `return function(list, before)
      local n, from, to, width = #list, {}, {}, 1
      for i = 1, n do from[i] = list[i] end
      while width < n do
        for low = 1, n, 2 * width do
          local left, right, high = low, low + width, low + 2 * width - 1
          local middle = right - 1
          if high > n then high = n end
          for i = low, high do
            local a, b, swap = from[left], from[right], left > middle
            if not swap and right <= high then
              if before then swap = before(b, a) else swap = b < a end
            end
            if swap then to[i], right = b, right + 1 else to[i], left = a, left + 1 end
          end
        end
        from, to, width = to, from, 2 * width
      end
      for i = 1, n do list[i] = from[i] end
    end`,
);

const mergeSort = luaRoutine(SORT_CHUNK, []);

function compare({ value: a }: Slot, { value: b }: Slot): number {
  work(2);
  if (!(a instanceof LuaString && b instanceof LuaString)) return Number(a) - Number(b) || 0;
  return a.read() < b.read() ? -1 : Number(a.chars > b.chars);
}

function isUniform(items: readonly Slot[]): boolean {
  return (
    items.every(({ value }) => typeof value === "number") || items.every(({ value }) => value instanceof LuaString)
  );
}

export function sort(thread: Thread): number {
  const table = tableArgument(thread, 1);
  const { items } = table;
  if (!isAbsent(thread, 2)) functionArgument(thread, 2);
  else if (!table.metatable && (items.length <= SHORT_LIST || !thread.canPause) && isUniform(items)) {
    work(items.length);
    for (const [index, item] of items.map(copy).sort(compare).entries()) table.set(integerSlot(index + 1), item);
    return 0;
  }
  return mergeSort(thread);
}
