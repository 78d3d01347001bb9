// Messages that start a task for their sender: hooks, exports and `eval`.

import { type Chunk, ScriptError, type Values } from "../../src/lua/api.ts";
import { compile } from "../../src/lua/compile.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import type { Limits } from "../../src/protocol/limits.ts";
import type { Envelope, MessageOf } from "../../src/protocol/messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import { demand, denyCalling } from "../../src/world/authority.ts";
import type { TaskStarter } from "./roles.ts";

interface Callee extends TaskStarter {
  /** The failure that says why no task can start. */
  stopped(): CallFailure;
}

const NO_RESULTS: readonly Value[] = [];
const MOST_SHOWN = 20;

function verdict(results: Values): readonly Value[] {
  if (results.type(0) !== "boolean") return NO_RESULTS;
  return [results.value(0), results.type(1) === "string" ? results.text(1) : null];
}

export function runHook(
  object: Callee,
  envelope: Envelope<MessageOf<"hook">>,
): readonly Value[] | Promise<readonly Value[]> {
  const { from, message, cause } = envelope;
  const { name, args } = message;
  const steps = object.world.router.work.stepsOf(envelope);
  const earlier = object.rejoin(steps, { envelope, result: verdict });
  if (earlier) return earlier;
  if (!object.program && object.world.places.get(object.id)?.card.hooks.includes(name)) throw object.stopped();
  const fn = object.program?.function(name);
  if (!fn) return NO_RESULTS;
  const partner = name === "on_talk" ? from : undefined;
  return object.start({
    label: name,
    fn,
    args,
    cause,
    envelope,
    partner,
    steps,
    quiet: name.startsWith("can_"),
    result: verdict,
  });
}

export function runExport(object: Callee, envelope: Envelope<MessageOf<"call">>): Promise<readonly Value[]> {
  const { from, message, cause } = envelope;
  const { name, args, thread } = message;
  const { program, world } = object;
  const steps = world.router.work.stepsOf(envelope);
  const result = (results: Values): readonly Value[] =>
    thread === undefined ? NO_RESULTS : Array.from({ length: results.count }, (_, i) => results.value(i));
  const earlier = object.rejoin(steps, { envelope, result });
  if (earlier) return earlier;
  if (!program) throw object.stopped();
  const fn = program.exported(name);
  if (!fn) throw new Refusal(`${object.id} has no export ${name}`);
  demand(denyCalling(object.world, from, object.id, name, program.isPublic(fn)));
  return object.start({ label: `the export ${name}`, fn, args, cause, envelope, caller: from, thread, steps, result });
}

/** Compiles typed code as an expression if it is one, and otherwise as statements. */
function compileTyped(code: string, limits: Limits): Chunk {
  const compileAs = (text: string): Chunk => compile("eval", `local me, here = ...; ${text}`, limits);
  try {
    return compileAs(`return ${code}`);
  } catch {
    return compileAs(code);
  }
}

export function shownResults(results: Values): readonly string[] {
  return Array.from({ length: Math.min(results.count, MOST_SHOWN) }, (_, i) => results.show(i));
}

export function runEval(object: TaskStarter, envelope: Envelope<MessageOf<"eval">>): Promise<readonly string[]> {
  const { message, cause } = envelope;
  const { world } = object;
  const here = world.places.roomOf(message.player);
  try {
    return object.start({
      label: "eval",
      fn: compileTyped(message.code, world.limits),
      args: [{ handle: message.player }, here ? { handle: here } : null],
      cause,
      envelope,
      typed: true,
      result: shownResults,
    });
  } catch (error) {
    throw error instanceof ScriptError ? new CallFailure("error", error.message) : error;
  }
}
