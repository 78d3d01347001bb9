// The standard library's tables. Each VM gets its own on first use.

import { bytesSlot, type Slot, slot, Tag } from "../fengari.ts";
import { type Table, tableSlot } from "../table.ts";
import { BASE } from "./base.ts";
import { COROUTINE } from "./coroutine.ts";
import { MATH } from "./math.ts";
import { OS } from "./os.ts";
import { STRING } from "./string.ts";
import { borrow, tableOf } from "./support.ts";
import { TABLE } from "./table.ts";

export const LIBRARIES = {
  coroutine: tableOf("coroutine", COROUTINE),
  math: tableOf("math", MATH),
  os: tableOf("os", OS),
  string: tableOf("string", STRING),
  table: tableOf("table", TABLE),
  utf8: tableOf("utf8", {
    ...borrow("utf8", ["char", "codepoint", "codes", "len", "offset"]),
    charpattern: bytesSlot(new Uint8Array(Buffer.from("[\0-\x7F\xC2-\xF4][\x80-\xBF]*", "latin1"))),
  }),
} satisfies Record<string, Table>;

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
