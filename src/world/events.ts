// Raises an event: plugins that claim it handle it, or else the default happens, and then those that watch it hear.

import { type ActorId, isPlayer } from "../protocol/ids.ts";
import type { GameEvent } from "../protocol/object-messages.ts";
import { CallFailure } from "../runtime/calls.ts";
import type { Agent } from "./agent.ts";
import { ignoreCallFailure } from "./hooks.ts";

/** `byDefault` gives whether anything came of it; watchers hear only if so. Gives whether the event was claimed. */
export async function fire(
  by: Agent,
  actor: ActorId,
  event: GameEvent,
  byDefault: () => Promise<boolean> | boolean = () => true,
): Promise<boolean> {
  const claimed = await offer(by, actor, "triggers", event);
  if (claimed || (await byDefault())) await offer(by, actor, "watchers", event);
  return claimed;
}

export function isHeeded({ world }: Pick<Agent, "world">, name: string): boolean {
  return world.index.pluginsWith("triggers", name).length + world.index.pluginsWith("watchers", name).length > 0;
}

function offer(by: Agent, actor: ActorId, to: "triggers" | "watchers", event: GameEvent): Promise<boolean> | boolean {
  const { world, id } = by;
  if (world.index.pluginsWith(to, event.name).length === 0) return false;
  const cause =
    isPlayer(actor) && by.cause.player !== actor ? { ...by.cause, player: actor, using: undefined } : by.cause;
  const reply = world.router.ask(id, actor, { type: "event", to, event }, cause);
  // If the outcome is unknown, a handler may have acted, so the default must not happen as well.
  return reply.catch(
    (error: unknown) => ignoreCallFailure(error) ?? (error instanceof CallFailure && error.reason === "deadline"),
  );
}
