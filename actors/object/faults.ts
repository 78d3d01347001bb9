// What follows from a script's error: who is told, and whether it counts against the object.

import type { ScriptError } from "../../src/lua/api.ts";
import { WORLD } from "../../src/protocol/ids.ts";
import { type Cause, ENGINE } from "../../src/protocol/messages.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import { denyAddressing } from "../../src/world/authority.ts";
import { tell } from "../../src/world/speech.ts";
import type { ScriptTask } from "../script/task.ts";
import type { InWorld } from "./roles.ts";

/** Other objects can use up these limits, so the object that happens to break one is not to blame. */
const SHARED_LIMITS = /^(chain_|world_|builder_|mailbox$|contents$)/;

/** An error that a guest brought about costs the guest this much of its own log, so it cannot fill the owner's. */
const GUEST_ERROR_BYTES = 4096;

/** One typed line may set off many tasks, and gets one apology for them all. */
const apologised = new WeakSet<Cause["usage"]>();

export function countsAgainstScript({ limit }: ScriptError): boolean {
  return limit !== undefined && !SHARED_LIMITS.test(limit);
}

export function taskFailed(object: InWorld, task: ScriptTask, error: ScriptError): CallFailure {
  const { world, id } = object;
  const { caller, cause, spec } = task;
  if (spec.typed) return new CallFailure("error", error.message);
  const owner = world.ownerOf(id);
  const sameOwner = caller !== undefined && world.ownerOf(caller) === owner;
  const raisedInCaller = spec.thread !== undefined;
  const asker = task.claim.guest && caller !== undefined ? world.ownerOf(caller) : undefined;
  const affordable = asker === undefined || world.quotas.spend(asker, "log_bytes_per_second", GUEST_ERROR_BYTES);
  if (!(raisedInCaller && sameOwner) && affordable) world.reports.error(id, error.message, error);
  const needsApology = !raisedInCaller && !spec.quiet && !apologised.has(cause.usage);
  if (cause.player && needsApology && denyAddressing(task, cause.player) === undefined) {
    apologised.add(cause.usage);
    // The apology comes from the engine, as the script may have filled its own part of the player's mailbox.
    tell({ world, id: ENGINE, cause }, cause.player, world.text.phrase("script-failed"));
  }
  // The caller chose the arguments, so a broken limit counts against it. The exception is a callee of another
  // builder's, who could otherwise get the caller quarantined on purpose.
  const callerAnswers = caller !== id && (sameOwner || owner === WORLD);
  return new CallFailure("error", error.message, callerAnswers ? error.limit : undefined);
}

/** Only what an object did of its own accord, or for a player, counts against it. */
export function isToBlame({ world, id, caller, claim, spec, program }: ScriptTask, error: ScriptError): boolean {
  const forAnother = (caller !== undefined && caller !== id) || claim.guest || claim.payer !== world.ownerOf(id);
  return countsAgainstScript(error) && !forAnother && !program.plugin && !spec.typed;
}
