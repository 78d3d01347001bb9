// Reads the images of release 0.1.0, which listed a VM's JavaScript objects field by field.

import { unpack } from "msgpackr";
import { Refusal } from "../../protocol/errors.ts";
import { ScriptError } from "../api.ts";
import { NIL, type Slot, slot, Tag } from "../fengari.ts";
import { LuaFiber } from "../fiber.ts";
import { Globals } from "../globals.ts";
import { Binding } from "../host.ts";
import { Run } from "../run.ts";
import type { Sandbox } from "../sandbox.ts";
import { Saved } from "../saved.ts";
import { charsOfBytes, LuaString } from "../strings.ts";
import { Table } from "../table.ts";
import { Closure, Frame, NativeClosure, Thread } from "../thread.ts";
import { LuaEnvironment } from "../vm.ts";
import { type ChunkFinder, findCode, type SavedCode } from "./code.ts";
import { unbarred } from "./format.ts";
import { TEMPLATES } from "./piece-reader.ts";
import { fixtureNamed } from "./value-reader.ts";

export const FIRST_VERSION = "1-2rahnuU7epb9GiEs";

/** An object is its place in the list, in a list of one. -0, which msgpack would lose, is an empty list. */
type Cell = undefined | null | boolean | number | string | readonly number[];

/** `[kind, ...contents]`. A kind that is a number is a place in the list of shapes. */
type GraphNode = readonly [kind: string | number, ...contents: unknown[]];

/** Makes an instance of one class, and names its fields. If a class renames a field, it must be renamed here too. */
type Shape = readonly [make: () => object, fields: string];

interface OldEntry {
  readonly key: Slot;
  readonly value: Slot;
  readonly next: OldEntry | undefined;
}

type OldIndex = ReadonlyMap<unknown, OldEntry>;

function shapesIn(sandbox: Sandbox): readonly Shape[] {
  const globals = new Globals(sandbox);
  const run = new Run(globals, undefined, true);
  return [
    [() => slot(Tag.nil, null), "type value"],
    [() => ({ key: NIL, value: NIL, next: undefined }), "key value next"],
    // The fields that are left out held its entries, which `restoreEntries` adds.
    [() => new Table(), "items - - metatable flags watches interceptor - holes"],
    [() => new Closure(undefined, 0), "p nupvalues upvals"],
    [() => new NativeClosure(() => 0, []), "f upvals"],
    [
      () => new Frame(null),
      "func funcOff top previous l_base l_code l_savedpc c_k c_old_errfunc c_ctx nresults callstatus extra held",
    ],
    [
      () => new Thread(sandbox, false),
      "l_G base_ci ci stack top stack_last errorJmp nCcalls hookmask allowhook nny status errfunc isRoot life " +
        "pausable parent child countedBytes",
    ],
    [() => new Run(globals, undefined, true), "sandbox globals root outer overlay suspension reply raised"],
    [() => new Globals(sandbox), "sandbox table state replaced"],
    // Its last field was a watch, which said whether it had changed.
    [() => new Saved(sandbox, { table: [] }), "table sandbox"],
    [() => new Binding({ bound: new Map(), subject: "" }), "table bound"],
    [() => new LuaFiber(run, 0), "task args running"],
    [() => new LuaEnvironment(globals), "globals"],
    // Its last field was a weak map of addresses, which are now labels.
    [() => sandbox, "mt id_counter seed owned bound"],
    [() => new ScriptError(""), "message traceback limit"],
    [() => new Refusal(""), "message limit"],
  ];
}

const CONTAINERS = new Map<string | number, () => object>([
  ["array", () => []],
  ["map", () => new Map()],
  ["set", () => new Set()],
  ["weak map", () => new Map()],
  ["weak set", () => new Set()],
  ["object", () => ({})],
]);

/** Gives what the host held. Its weak sets come back as Sets. */
export function readFirstFormat(sandbox: Sandbox, bytes: Uint8Array, chunkFor: ChunkFinder): unknown {
  const shapes = shapesIn(sandbox).map(([make, fields]) => ({ make, fields: fields.split(" ") }));
  const [codes, nodes]: [SavedCode[], GraphNode[]] = unpack(bytes);
  const protos = codes.map((code) => findCode(sandbox, code, chunkFor));
  const leaf = ([kind, first, second]: GraphNode): unknown => {
    if (kind === "fixture") return fixtureNamed(sandbox, String(first));
    if (kind === "bytes") return new Uint8Array(first as Uint8Array);
    if (kind === "string") return new LuaString(charsOfBytes(first as Uint8Array));
    const proto = protos[Number(first)]?.[Number(second)];
    return kind === "function" ? proto : proto?.code;
  };
  const maker = (kind: string | number) => (typeof kind === "number" ? shapes[kind]?.make : CONTAINERS.get(kind));
  const objects = nodes.map((node) => maker(node[0])?.() ?? leaf(node));
  const resolved = (cell: Cell): unknown => {
    if (typeof cell !== "object" || cell === null) return cell;
    return cell[0] === undefined ? -0 : objects[cell[0]];
  };
  let addresses: unknown;
  const watches = new Map<Saved, { changed: boolean }>();
  const tables = new Map<Table, unknown[]>();
  nodes.forEach(([kind, cells], place) => {
    if (!maker(kind)) return;
    const target = objects[place] as object;
    const values = (cells as Cell[]).map(resolved);
    if (typeof kind !== "number") fill(target, values);
    else shapes[kind]?.fields.forEach((field, i) => void (field !== "-" && Reflect.set(target, field, values[i])));
    if (target === sandbox) addresses = values.at(-1);
    if (target instanceof Saved) watches.set(target, values.at(-1) as { changed: boolean });
    if (target instanceof Table) tables.set(target, values);
  });
  for (const [table, [, byHash, first]] of tables)
    restoreEntries(table, byHash as OldIndex, first as OldEntry | undefined);
  for (const object of objects) if (object instanceof Globals) object.replaced = unbarred(object.replaced);
  for (const [saved, { changed }] of watches) saved.watchAfresh(changed);
  if (addresses instanceof Map) for (const [value, address] of addresses) sandbox.label(value, { address, marks: [] });
  return Reflect.get(objects[0] ?? {}, "held");
}

function restoreEntries(table: Table, byHash: OldIndex, first: OldEntry | undefined): void {
  const template = TEMPLATES.get(first);
  if (template) {
    table.borrow(template);
    return;
  }
  const found = new Set(byHash.values());
  for (let entry = first; entry; entry = entry.next)
    table.restoreEntry(found.has(entry) ? entry.key : NIL, entry.value);
}

function fill(target: object, values: readonly unknown[]): void {
  if (Array.isArray(target)) for (const value of values) target.push(value);
  else if (target instanceof Set) for (const value of values) target.add(value);
  else {
    for (let i = 0; i < values.length; i += 2) {
      if (target instanceof Map) target.set(values[i], values[i + 1]);
      else Reflect.set(target, String(values[i]), values[i + 1]);
    }
  }
}
