// Calls between objects, and tasks within one.

import type { LuaFunction, Ref } from "../../lua/api.ts";
import { Refusal } from "../../protocol/errors.ts";
import type { ActorId } from "../../protocol/ids.ts";
import { float, type Value } from "../../protocol/values.ts";
import { CallFailure } from "../../runtime/calls.ts";
import { askOnce } from "../../world/agent.ts";
import { traceCall } from "../../world/tracing.ts";
import { type Documented, define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Scope } from "../scope.ts";
import { defineQuery, defineWait } from "../waits.ts";
import { handleOf } from "./places.ts";

const PUBLIC_ONLY = "Another owner's exports must be `public`.";

export function functionNamed({ program }: Scope, handler: Ref | string): Ref {
  const fn = typeof handler === "string" ? program.function(handler) : handler;
  if (!fn) throw new Refusal(`there is no global function ${handler}`);
  return fn;
}

export const calling = defineWait("call", (by, steps, ob: ActorId, name: string, args: readonly Value[]) =>
  askOnce(by, steps, ob, { type: "call", name, args, thread: by.thread }, by.patience),
);

const yielding = defineQuery("yield", () => []);

export const TASKS: readonly SdkFunction[] = [
  define({
    name: "call",
    kind: "waits",
    params: { ob: p.target, name: p.name, args: p.values },
    returns: "any ...",
    help: "Runs a function of the other's `exports` table, returns its results and raises its error. Arguments and results are copied. If the deadline passes, the outcome is unknown.",
    builders: PUBLIC_ONLY,
    run(task, { ob, name, args }) {
      traceCall(task.program, "calls", ob, name, args);
      return task.wait(`call ${name} of ${ob}`, calling(ob, name, args));
    },
  }),
  define({
    name: "send",
    kind: "acts",
    params: { ob: p.target, name: p.name, args: p.values },
    help: "Like `call`, but does not wait and returns nothing. If it is turned away, the owner's log says so.",
    builders: PUBLIC_ONLY,
    run(task, { ob, name, args }, call): void {
      const { world, id, cause } = task;
      traceCall(task.program, "sends to", ob, name, args);
      const line = call.where();
      const report = (error: unknown): void => {
        const turnedAway = error instanceof CallFailure && (error.reason === "refused" || error.reason === "gone");
        if (turnedAway) world.reports.error(id, `${line ? `${line.name}:${line.line}` : id}: send: ${error.message}`);
      };
      task.defer(
        () => world.router.ask(id, ob, { type: "call", name, args }, cause, { untilParked: true }).catch(report),
        { sends: args },
      );
    },
  }),
  define({
    name: "public",
    kind: "reads",
    params: { fn: p.fn },
    returns: "function",
    help: "Marks an export as one that other owners may call: `exports.ring = public(function() ... end)`.",
    run({ program }, { fn }) {
      program.makePublic(fn);
      return [fn];
    },
  }),
  define({
    name: "caller",
    kind: "reads",
    params: {},
    returns: "Handle?",
    help: "In an export, the object that called or sent to it.",
    run: ({ task }) => [handleOf(task?.caller)],
  }),
  define({
    name: "sleep",
    kind: "waits",
    params: { seconds: p.seconds },
    help: "Pauses this task while others go on. It keeps its deadline through a restart or a crash.",
    run: (task, { seconds }) => task.sleep(seconds * 1000),
  }),
  define({
    name: "yield",
    kind: "waits",
    params: {},
    help: "Ends this turn, so that its changes are saved, other tasks here get a go, and the CPU budget starts again.",
    run: (task) => task.wait("yield", yielding()),
  }),
  define({
    name: "spawn",
    kind: "acts",
    params: { fn: p.handler, args: p.anyValues },
    help: "Starts another task in this object, once this turn has ended.",
    run: (task, { fn, args }) => task.spawn(functionNamed(task, fn), args),
  }),
  define({
    name: "finally",
    kind: "acts",
    params: { fn: p.fn },
    help: "Runs `fn` when this task ends, however it ends. The last given runs first.",
    run: (task, { fn }) => task.finally(fn),
  }),
  define({
    name: "now",
    kind: "reads",
    params: {},
    returns: "number",
    help: "Unix time in seconds, as a float.",
    run: ({ world }) => [float(world.clock.now() / 1000)],
  }),
];

const lockParams = { name: p.name, fn: p.fn };

const lockHelp = {
  name: "lock",
  kind: "waits",
  params: lockParams,
  returns: "any ...",
  help: "Runs `fn` and returns its results, letting one task of this object in at a time, even across waits.",
} as const;

export const LOCK: Documented & LuaFunction<Scope> = {
  ...lockHelp,
  helpers: [
    define({ ...lockHelp, run: (task, { name }) => task.acquire(name) }),
    define({
      ...lockHelp,
      name: "unlock",
      kind: "acts",
      params: { name: p.name },
      run: (task, { name }) => task.release(name),
    }),
  ],
  source: `
    local acquire, release = ...
    local error, pcall = error, pcall
    local function finish(name, ok, ...)
      release(name)
      if ok then return ... end
      error((...), 0)
    end
    return function(name, fn)
      acquire(name, fn)
      return finish(name, pcall(fn))
    end`,
};
