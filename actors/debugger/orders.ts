// What an object does for the person who has stopped one of its tasks.

import { ScriptError } from "../../src/lua/api.ts";
import type { ToDebuggee } from "../../src/protocol/debugging.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import type { Envelope, MessageOf } from "../../src/protocol/messages.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import { shownResults } from "../object/requests.ts";
import type { TaskStarter } from "../object/roles.ts";
import { mayDebugTask } from "./eligibility.ts";
import { type Stop, stopsIn } from "./stop.ts";

export function obeyDebugger(object: TaskStarter, envelope: Envelope<ToDebuggee>): unknown {
  const { from, message } = envelope;
  const stop = stopsIn(object.world).get(from);
  if (stop?.task.id !== object.id || stop.task.number !== message.task) throw new Refusal("That task has gone on.");
  if (message.type === "debug_resume") return stop.resume(message.how, message.forGood ?? false);
  if (!mayDebugTask(stop.task, from)) throw new Refusal(`denied: ${object.id} is not yours`);
  if (message.type === "debug_locals") return stop.frame(message.frame).variables();
  return evaluate(object, stop, { ...envelope, message });
}

/** The code is a task of its own, under the usual limits, with the stopped task's globals, `self` and `caller`. */
function evaluate(
  object: TaskStarter,
  stop: Stop,
  envelope: Envelope<MessageOf<"debug_eval">>,
): Promise<readonly string[]> {
  const { from, message } = envelope;
  const { task } = stop;
  try {
    const code = stop.frame(message.frame).compile(message.code, from);
    return object.start({
      label: "eval",
      fn: code.fn,
      args: [],
      cause: { ...envelope.cause, player: task.cause.player, using: task.cause.using },
      program: task.program,
      caller: task.caller,
      parent: task,
      envelope,
      typed: true,
      result(results): readonly string[] {
        if (stop.isCurrent) code.keep();
        return shownResults(results);
      },
    });
  } catch (error) {
    throw error instanceof ScriptError ? new CallFailure("error", error.message) : error;
  }
}
