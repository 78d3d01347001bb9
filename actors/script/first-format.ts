// Release 0.1.0 saved both ends of a `call` with their tasks. They are now work of the engine's, and are turned into that.

import type { ActorId } from "../../src/protocol/ids.ts";
import { type Cause, ENGINE, type Envelope } from "../../src/protocol/messages.ts";
import type { OpenCall } from "../../src/runtime/calls.ts";
import { calling } from "../../src/sdk/functions/tasks.ts";
import type { World } from "../../src/world/world.ts";

export interface FirstFormatTask {
  readonly number: number;
  readonly thread?: string;
  readonly cause: Cause;
  readonly at: number;
  readonly spec: { readonly label: string; readonly envelope?: Envelope };
  readonly wait:
    | { readonly on: string; readonly call?: Omit<OpenCall, "ms"> & { readonly deadline?: number } }
    | undefined;
}

/** Time for a callee whose sleep ended while the server was down to wake and reply. */
const SHORTEST_DEADLINE_MS = 1000;

/** Gives any later task back as it is. */
export function asWork({ router }: World, id: ActorId, saved: FirstFormatTask): FirstFormatTask {
  const { number: task, thread, cause, wait } = saved;
  const { envelope, ...spec } = saved.spec;
  if (!envelope && !wait?.call) return saved;
  if (envelope) router.adopt(id, envelope, [{ name: "task", task }]);
  if (!wait?.call) return { ...saved, spec };
  const { call, to, deadline } = wait.call;
  const ms = deadline === undefined ? undefined : Math.max(deadline - saved.at, SHORTEST_DEADLINE_MS);
  const { name, args } = calling(to, "", []);
  const message = { type: "workflow", name, args, by: id, thread, task } as const;
  const parking = deadline === undefined ? "question" : "sleep";
  const step = { name: "call", call: { call, from: id, to, ms, parked: true }, parking } as const;
  router.adopt(id, { from: ENGINE, message, cause, call: undefined }, [step]);
  return { ...saved, spec, wait: { on: "work" } };
}
