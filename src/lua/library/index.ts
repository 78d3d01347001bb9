// The standard library's tables. Each VM gets its own on first use.

import { charsSlot, type Slot, slot, Tag, textSlot } from "../fengari.ts";
import { named } from "../natives.ts";
import { Table, tableSlot } from "../table.ts";
import { detachedThread, type GlobalState, type Native } from "../thread.ts";
import { BASE } from "./base.ts";
import { COROUTINE } from "./coroutine.ts";
import { MATH } from "./math.ts";
import { OS } from "./os.ts";
import { STRING } from "./string.ts";
import { borrow, tableOf } from "./support.ts";
import { TABLE } from "./table.ts";

const UTF8 = borrow("utf8", ["char", "codepoint", "codes", "len", "offset"]);

/** Fengari does not export the iterator of `utf8.codes`, so this calls `codes` once to get hold of it. */
function codesIterator(): Native {
  const thread = detachedThread({ mt: [] });
  thread.push(textSlot(""));
  return thread.take(UTF8.codes(thread))[0]?.value as Native;
}

named("utf8:codes", codesIterator());

export const LIBRARIES = {
  coroutine: tableOf("coroutine", COROUTINE),
  math: tableOf("math", MATH),
  os: tableOf("os", OS),
  string: tableOf("string", STRING),
  table: tableOf("table", TABLE),
  utf8: tableOf("utf8", {
    ...UTF8,
    charpattern: charsSlot("[\0-\x7F\xC2-\xF4][\x80-\xBF]*"),
  }),
} satisfies Record<string, Table>;

/** A VM's own copy of one of the LIBRARIES. */
export function libraryTable(state: Pick<GlobalState, "own">, template: Table): Slot {
  return state.own(template, borrowing);
}

function borrowing(template: Table): Slot {
  return tableSlot(new Table().borrow(template));
}

const LOADED = Object.entries(LIBRARIES).map(([name, table]) => [name, tableSlot(table)]);

/** Where fengari looks up the name of a function that was given a bad argument. Scripts cannot reach it. */
export const REGISTRY: Slot = tableSlot(
  tableOf("registry", {
    _LOADED: tableSlot(
      tableOf("loaded", {
        ...Object.fromEntries(LOADED),
        ...Object.fromEntries(Object.entries(BASE).map(([name, fn]) => [name, slot(Tag.native, fn)])),
      }),
    ),
  }),
);
