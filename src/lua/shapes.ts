// The classes that a VM is made of, and which of their fields are written out.

import { Refusal } from "../protocol/errors.ts";
import { ScriptError } from "./api.ts";
import { NIL, slot, Tag } from "./fengari.ts";
import { LuaFiber } from "./fiber.ts";
import { Globals } from "./globals.ts";
import type { Shape } from "./graph.ts";
import { Binding } from "./host.ts";
import { Run } from "./run.ts";
import type { Sandbox } from "./sandbox.ts";
import { Saved } from "./saved.ts";
import { Table } from "./table.ts";
import { Closure, Frame, NativeClosure, Thread } from "./thread.ts";
import { LuaEnvironment } from "./vm.ts";

/** All the fields of what `make` gives, but for those that mean nothing in another process. */
function shapeOf(make: () => object, ...leftOut: string[]): Shape {
  const sample = make();
  const fields = Object.keys(sample).filter((field) => field !== "mark" && !leftOut.includes(field));
  return { matches: (value) => value.constructor === sample.constructor, fields, make };
}

/** The commonest come first. What they make belongs to `sandbox`. */
export function shapesIn(sandbox: Sandbox): readonly Shape[] {
  const globals = new Globals(sandbox);
  const run = new Run(globals, undefined, true);
  return [
    shapeOf(() => slot(Tag.nil, null)),
    {
      matches: (value) => "next" in value && Object.keys(value).join() === "key,value,next",
      fields: ["key", "value", "next"],
      make: () => ({ key: NIL, value: NIL, next: undefined }),
    },
    shapeOf(() => new Table()),
    shapeOf(() => new Closure(undefined, 0)),
    shapeOf(() => new NativeClosure(() => 0, [])),
    // Fengari follows `next` only to drop it.
    shapeOf(() => new Frame(null), "next"),
    shapeOf(() => new Thread(sandbox, false)),
    // The clocks start again after a wait.
    shapeOf(() => new Run(globals, undefined, true), "context", "clocks", "hook"),
    shapeOf(() => new Globals(sandbox)),
    shapeOf(() => new Saved(sandbox, { table: [] })),
    shapeOf(() => new Binding({ bound: new Map(), subject: "" })),
    shapeOf(() => new LuaFiber(run, 0)),
    shapeOf(() => new LuaEnvironment(globals)),
    {
      matches: (value) => value.constructor === sandbox.constructor,
      fields: ["mt", "id_counter", "seed", "owned", "bound", "addresses"],
      make: () => sandbox,
    },
    {
      matches: (value) => value instanceof ScriptError,
      fields: ["message", "traceback", "limit"],
      make: () => new ScriptError(""),
    },
    { matches: (value) => value instanceof Refusal, fields: ["message", "limit"], make: () => new Refusal("") },
  ];
}
