// What all VMs share, by names that mean the same in every process.

import type { HostFunction, HostLibrary } from "./api.ts";
import { builtinsOf, luaFunctionOf } from "./builtins.ts";
import { NIL } from "./fengari.ts";
import { Globals, HIDDEN } from "./globals.ts";
import { HANDLE_METATABLE, hostFunctionSlot, methodOf } from "./host.ts";
import { LIBRARIES } from "./library/index.ts";
import { SORT_CHUNK } from "./library/sort.ts";
import { NATIVES } from "./natives.ts";
import { NO_WATCHES } from "./table.ts";

export interface Fixtures {
  readonly byName: ReadonlyMap<string, unknown>;
  readonly names: ReadonlyMap<unknown, string>;
}

/** Only the first format names it. */
const NO_ENTRIES = new Map();

const known = new WeakMap<HostLibrary<unknown>, Fixtures>();

function* hostFunction(name: string, fn: HostFunction<unknown>): Iterable<[string, unknown]> {
  yield [name, hostFunctionSlot(fn).value];
  yield [`bound ${name}`, methodOf(fn)];
}

function* gather(library: HostLibrary<unknown>): Iterable<[string, unknown]> {
  // This is what names the basic functions.
  builtinsOf(library);
  yield* NATIVES;
  yield* Object.entries({ NIL, NO_ENTRIES, NO_WATCHES, HIDDEN: HIDDEN.value, HANDLE_METATABLE, Globals });
  yield [`chunk of ${SORT_CHUNK.name}`, SORT_CHUNK];
  for (const [name, template] of Object.entries(LIBRARIES)) {
    yield [`library ${name}`, template];
    yield [`first of ${name}`, template.first];
    yield [`entries of ${name}`, template.first];
  }
  for (const fn of library.functions) {
    if ("run" in fn) {
      yield* hostFunction(`global ${fn.name}`, fn);
      continue;
    }
    const { chunk, slot } = luaFunctionOf(fn);
    yield [`global ${fn.name}`, slot.value];
    yield [`chunk of ${fn.name}`, chunk];
    for (const helper of fn.helpers) yield* hostFunction(`helper ${fn.name} ${helper.name}`, helper);
  }
  for (const [group, methods] of Object.entries(library.methods)) {
    yield [`methods ${group}`, methods];
    for (const [name, fn] of methods) yield* hostFunction(`method ${group} ${name}`, fn);
  }
}

export function fixturesOf(library: HostLibrary<unknown>): Fixtures {
  let fixtures = known.get(library);
  if (!fixtures) {
    const byName = new Map(gather(library));
    fixtures = { byName, names: new Map([...byName].map(([name, value]) => [value, name])) };
    known.set(library, fixtures);
  }
  return fixtures;
}
