// Raises an event: plugins that claim it handle it, or else the default happens, and then those that watch it hear.

import { type ActorId, isPlayer } from "../protocol/ids.ts";
import type { GameEvent } from "../protocol/object-messages.ts";
import { CallFailure } from "../runtime/calls.ts";
import { type Steps, UNSAVED } from "../runtime/steps.ts";
import { type Agent, askOnce } from "./agent.ts";
import { ignoreCallFailure } from "./hooks.ts";

/** `byDefault` gives whether anything came of it; watchers hear only if so. Gives whether the event was claimed. */
export async function fire(
  by: Agent,
  actor: ActorId,
  event: GameEvent,
  byDefault: (steps: Steps) => Promise<boolean> | boolean = () => true,
  steps: Steps = UNSAVED,
): Promise<boolean> {
  const claimed = await offer(by, steps, actor, "triggers", event);
  if (claimed || (await steps.part("default", async (inner) => byDefault(inner))))
    await offer(by, steps, actor, "watchers", event);
  return claimed;
}

export function isHeeded({ world }: Pick<Agent, "world">, name: string): boolean {
  return world.index.pluginsWith("triggers", name).length + world.index.pluginsWith("watchers", name).length > 0;
}

function offer(
  by: Agent,
  steps: Steps,
  actor: ActorId,
  to: "triggers" | "watchers",
  event: GameEvent,
): Promise<boolean> | boolean {
  const { world, id } = by;
  if (!steps.hasTaken(to) && world.index.pluginsWith(to, event.name).length === 0) return false;
  const cause =
    isPlayer(actor) && by.cause.player !== actor ? { ...by.cause, player: actor, using: undefined } : by.cause;
  const reply = steps.part(to, (inner) => askOnce({ world, id, cause }, inner, actor, { type: "event", to, event }));
  // If the outcome is unknown, a handler may have acted, so the default must not happen as well.
  return reply.catch(
    (error: unknown) => ignoreCallFailure(error) ?? (error instanceof CallFailure && error.reason === "deadline"),
  );
}
