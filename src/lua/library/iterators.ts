// The iterators that `pairs` and `ipairs` give.

import { lvm } from "../c-api.ts";
import { integerSlot, NIL, Tag } from "../fengari.ts";
import { nativeSlot } from "../natives.ts";
import { raise } from "../raise.ts";
import type { Thread } from "../thread.ts";
import { integerArgument, tableArgument } from "./support.ts";

export function next(thread: Thread): number {
  const pair = tableArgument(thread, 1).after(thread.argument(2));
  if (pair === null) raise(thread, "invalid key to 'next'");
  if (!pair) return thread.give(NIL);
  thread.push(pair[0]);
  thread.push(pair[1]);
  return 2;
}

export const NEXT = nativeSlot("next", next);

export const NEXT_ITEM = nativeSlot("ipairs:next", (thread) => {
  const index = integerSlot(integerArgument(thread, 2) + 1);
  thread.push(index);
  thread.push(NIL);
  lvm.luaV_gettable(thread, thread.argument(1), index, thread.top - 1);
  return thread.argument(thread.count).type === Tag.nil ? 1 : 2;
});
