// Says which script and line asked for a change, for the ledger.

import { isPlayer, isStd, pathOf } from "../protocol/ids.ts";
import type { Source } from "../protocol/ledger.ts";
import type { Cause } from "../protocol/messages.ts";
import type { SdkCall } from "./params.ts";
import type { Task } from "./scope.ts";

/** The task's cause, naming the line that makes this call. */
export function causeOf(task: Task, call: SdkCall): Cause {
  if (!task.world.ledger.isOn) return task.cause;
  // A spread that adds a key would cost more than finding the line does.
  const { depth, usage, payer, fresh, player, using, typist } = task.cause;
  return { depth, usage, payer, fresh, player, using, typist, source: sourceOf(task, call) };
}

function sourceOf({ id, caller, program, cause }: Task, call: SdkCall): Source {
  const lineOf = (place: ReturnType<SdkCall["where"]>): string | undefined =>
    place?.name.startsWith("/") ? `${place.name}:${place.line}` : undefined;
  const nearest = lineOf(call.where());
  if (nearest && !isStd(nearest)) return { script: nearest };
  const asker = call.where((name) => !isStd(name));
  if (asker && !lineOf(asker)) return { script: cause.player ?? id, via: nearest ?? "eval" };
  // With only std on the stack, it works for the script that inherits it, or else for the one that called.
  const users = [program.plugin ?? id, caller].flatMap((user) => (user && !isPlayer(user) ? pathOf(user) : []));
  const script = lineOf(asker) ?? users.find((path) => !isStd(path));
  return script ? { script, via: nearest } : { script: nearest ?? pathOf(id) };
}
