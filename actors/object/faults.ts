// What follows from a script's error: who is told, and whether it counts against the object.

import type { ScriptError } from "../../src/lua/api.ts";
import { ownerOf, WORLD } from "../../src/protocol/ids.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import { denyAddressing } from "../../src/world/authority.ts";
import { tell } from "../../src/world/speech.ts";
import type { ScriptTask } from "../script/task.ts";
import type { WorldObject } from "./world-object.ts";

const APOLOGY = "Something went wrong. Whoever built this has been told.";

/** Others can bring these about, so breaking them says nothing about the object that happened to. */
const SHARED_LIMITS = /^(chain_|world_|builder_|mailbox$|contents$)/;

export function countsAgainstScript({ limit }: ScriptError): boolean {
  return limit !== undefined && !SHARED_LIMITS.test(limit);
}

export function taskFailed(object: WorldObject, task: ScriptTask, error: ScriptError): CallFailure {
  const { world, id } = object;
  const { caller, cause, spec } = task;
  if (spec.typed) return new CallFailure("error", error.message);
  const owner = ownerOf(id);
  const sameOwner = caller !== undefined && ownerOf(caller) === owner;
  const raisedInCaller = spec.thread !== undefined;
  if (!(raisedInCaller && sameOwner)) world.reports.error(id, error.message, error.traceback);
  if (cause.player && !raisedInCaller && !spec.quiet && denyAddressing(task, cause.player) === undefined) {
    tell(task, cause.player, APOLOGY);
  }
  // A caller chose the arguments, so a broken limit is the caller's to answer for, unless a builder could frame it.
  if (countsAgainstScript(error) && (caller === undefined || caller === id)) object.lifeCycle.strike();
  const callerAnswers = caller !== id && (sameOwner || owner === WORLD);
  return new CallFailure("error", error.message, callerAnswers ? error.limit : undefined);
}
