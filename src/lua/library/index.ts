// The standard library's tables. Each VM gets its own on first use.

import { type Slot, slot, Tag } from "../fengari.ts";
import { Table, tableSlot } from "../table.ts";
import type { GlobalState } from "../thread.ts";
import { BASE } from "./base.ts";
import { COROUTINE } from "./coroutine.ts";
import { MATH } from "./math.ts";
import { OS } from "./os.ts";
import { STRING } from "./string.ts";
import { tableOf } from "./support.ts";
import { TABLE } from "./table.ts";
import { UTF8 } from "./utf8.ts";

export const LIBRARIES = {
  coroutine: tableOf("coroutine", COROUTINE),
  math: tableOf("math", MATH),
  os: tableOf("os", OS),
  string: tableOf("string", STRING),
  table: tableOf("table", TABLE),
  utf8: tableOf("utf8", UTF8),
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
