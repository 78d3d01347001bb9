// Runs plugins' commands and event handlers in this object's VM. One that fails is reported and skipped.

import { ScriptError, type Values } from "../../src/lua/api.ts";
import type { Path } from "../../src/protocol/ids.ts";
import { type Cause, derive, type Envelope, type MessageOf } from "../../src/protocol/messages.ts";
import type { ActionResult } from "../../src/protocol/object-messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import { handleOf } from "../../src/sdk/functions/places.ts";
import { handoffs } from "../../src/sdk/functions/players.ts";
import type { Program } from "../../src/sdk/program.ts";
import { slotsOf } from "../../src/world/equipment.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { argumentFor, type Filling, readPattern } from "../../src/world/patterns.ts";
import type { Place } from "../../src/world/places.ts";
import type { Script } from "../script/script.ts";
import type { TaskSpec } from "../script/task.ts";
import { wasHandled } from "./actions.ts";
import type { InWorld, TaskStarter } from "./roles.ts";

/** A command's `prefers` is a task for each thing that it is asked about. */
const MOST_ASKED = 20;

/** An object into whose VM plugins can be loaded. */
export interface PluginLoader extends InWorld {
  readonly lifeCycle: { readonly script: Script | undefined };
}

export type PluginRunner = PluginLoader & TaskStarter;

/** Gives a plugin's program, loading it if need be. Undefined if it is gone or does not load. */
export async function pluginOf(object: PluginLoader, path: Path, cause: Cause): Promise<Program | undefined> {
  const { world, id, lifeCycle } = object;
  if (lifeCycle.script?.plugins.isCurrent(path) === false) {
    await world.scheduler.inTurn(derive(cause, world.ownerOf(id)), () => {
      const { script } = lifeCycle;
      try {
        if (script && !script.plugins.isCurrent(path)) script.outsideTasks(() => script.plugins.load(path));
      } catch (error) {
        if (!(error instanceof ScriptError)) throw error;
        world.reports.error(id, error.message, error);
      }
    });
  }
  return lifeCycle.script?.plugins.program(path);
}

/** Gives `parked` as soon as the task sleeps or asks a question, and undefined if it failed. */
export function untilParked<T>(object: TaskStarter, spec: TaskSpec<T>, parked: T): Promise<T | undefined> {
  return orParked(parked, (onParked) => object.start({ ...spec, onParked }));
}

function orParked<T>(parked: T, start: (onParked: () => void) => Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const ended = (error: unknown): T | undefined =>
      ignoreCallFailure(error) ?? (error instanceof CallFailure && error.reason === "ended" ? parked : undefined);
    start(() => resolve(parked))
      .catch(ended)
      .then(resolve, reject);
  });
}

export async function runCommand(
  object: PluginRunner & { field(key: string): Value },
  { message, cause }: Envelope<MessageOf<"plugin_command">>,
): Promise<ActionResult> {
  const { world, id } = object;
  const { plugin, verb, rest, quiet } = message;
  const program = await pluginOf(object, plugin, cause);
  const rule = program?.rules?.commands.get(verb);
  if (!rule) return "stopped";
  let given: Value[] = [rest];
  if (rule.pattern) {
    const inUse = slotsOf(object.field("equipment"));
    const speaker = { world, id, inUse, isFree: (thing: Place) => !thing.leftBy || thing.leftBy === id };
    const name = program?.declared.plugin?.commands.findLast(({ aliases }) => aliases.includes(verb))?.verb ?? verb;
    const reading = readPattern(speaker, rule.pattern, rest, name);
    if ("refusal" in reading) {
      const handoff = handoffs.get(cause.usage);
      if (handoff) handoff.reason ??= reading.refusal;
      return "failed";
    }
    const asking = rule.prefers && { label: `the preference of ${verb}`, fn: rule.prefers, program, cause };
    const preferred = asking && (await preferredIn(object, reading.fillings[0], asking));
    given = reading.fillings.map((filling, at) => argumentFor(filling, at === 0 ? preferred : undefined));
  }
  const spec = {
    label: `the command ${verb}`,
    fn: rule.handler,
    program,
    args: [{ handle: id }, ...given],
    cause,
    quiet,
    result: wasHandled,
  };
  const handled = await untilParked(object, spec, true);
  if (handled === undefined) return quiet ? "stopped" : "handled";
  return handled ? "handled" : "failed";
}

/** Asks a command's `prefers` about the things that fit, until it has accepted as many as are meant. */
async function preferredIn(
  object: TaskStarter,
  filling: Filling | undefined,
  asking: Pick<TaskSpec<boolean>, "label" | "fn" | "program" | "cause">,
): Promise<(thing: Place) => boolean> {
  const contenders = filling?.found?.contenders ?? [];
  const count = filling?.part.isList ? (filling.found?.count ?? 1) : 1;
  const accepted = new Set<Place>();
  for (const thing of contenders.length > count ? contenders.slice(0, MOST_ASKED) : []) {
    const spec = { ...asking, args: [{ handle: thing.id }], quiet: true, result: isTruthy };
    if (await untilParked(object, spec, false)) accepted.add(thing);
    if (accepted.size >= count) break;
  }
  return (thing) => accepted.has(thing);
}

export function isTruthy(results: Values): boolean {
  return results.type(0) === "boolean" ? results.value(0) === true : results.type(0) !== "nil";
}

/** A plugin's handler, by its place among that plugin's triggers or watchers. */
type Handler = readonly [plugin: Path, at: number];

/** Gives whether any handler took the event. */
export async function runEvent(object: PluginRunner, envelope: Envelope<MessageOf<"event">>): Promise<boolean> {
  const { message, cause } = envelope;
  const { to, event } = message;
  const steps = object.world.router.work.stepsOf(envelope);
  const args: Value[] = [{ handle: object.id }, handleOf(event.target), handleOf(event.item)];
  if (event.details !== undefined) args.push(event.details);
  const start = async ([path, at]: Handler, inner: Steps, onParked: () => void): Promise<boolean> => {
    const rejoining = { onParked, result: () => true };
    const earlier = object.rejoin(inner, rejoining);
    if (earlier) return earlier;
    const program = object.lifeCycle.script?.plugins.program(path) ?? (await pluginOf(object, path, cause));
    const rule = program?.rules?.[to][at];
    if (rule?.name !== event.name) return false;
    const label = `the handler of ${rule.name}`;
    return object.start({ label, fn: rule.handler, program, args, cause, quiet: true, steps: inner, ...rejoining });
  };
  let taken = false;
  for (const handler of await steps.part("claims", () => handlersFor(object, envelope, args))) {
    if (await steps.part("handler", (inner) => orParked(true, (onParked) => start(handler, inner, onParked))))
      taken = true;
  }
  return taken;
}

/** All claims are made before any handler runs, so that one handler's work cannot talk another plugin out of it. */
async function handlersFor(
  object: PluginRunner,
  { message: { to, event }, cause }: Envelope<MessageOf<"event">>,
  args: readonly Value[],
): Promise<Handler[]> {
  const chosen: Handler[] = [];
  for (const path of object.world.index.pluginsWith(to, event.name)) {
    const program = await pluginOf(object, path, cause);
    for (const [at, { name, claims }] of program?.rules?.[to].entries() ?? []) {
      if (name !== event.name) continue;
      const spec = {
        label: `the claim on ${name}`,
        program,
        args,
        cause,
        quiet: true,
        cannotWait: true,
        result: isTruthy,
      };
      if (!claims || (await object.start({ ...spec, fn: claims }).catch(ignoreCallFailure))) chosen.push([path, at]);
    }
  }
  return chosen;
}
