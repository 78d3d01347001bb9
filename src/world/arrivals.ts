// The hooks that are due when a thing has left one place or come to another.

import { type ActorId, isLiving, isRoom, NOWHERE } from "../protocol/ids.ts";
import type { Steps } from "../runtime/steps.ts";
import type { Agent } from "./agent.ts";
import { isCurrent, type Notice, notifyAll } from "./hooks.ts";
import { defineWorkflow } from "./workflows.ts";

export function departed(by: Agent, steps: Steps, id: ActorId, from: ActorId, to: ActorId): Promise<void> {
  const list = (): Notice[] => [
    [from, "left_inv", [{ handle: id }, { handle: to }]],
    ...bystanders(by, id, from, "on_depart"),
  ];
  return steps.part("departed", (inner) => notifyAll(by, inner, list));
}

export function arrived(
  by: Agent,
  steps: Steps,
  id: ActorId,
  from: ActorId,
  to: ActorId,
  direction?: string,
): Promise<void> {
  const list = (): Notice[] => [
    [to, "entered_inv", [{ handle: id }, { handle: from }]],
    [id, "on_moved", [{ handle: from }, direction ?? null]],
    ...bystanders(by, id, to, "on_arrive"),
  ];
  return steps.part("arrived", (inner) => notifyAll(by, inner, list));
}

/** Both sets of hooks, for a thing that has changed hands in a trade. One that was just made comes from `NOWHERE`. */
export const changedHands = defineWorkflow(
  "changed hands",
  async (by: Agent, steps: Steps, id: ActorId, from: ActorId, to: ActorId): Promise<void> => {
    if (from !== NOWHERE) await departed(by, steps, id, from, to);
    await arrived(by, steps, id, from, to);
  },
);

function bystanders({ world }: Agent, id: ActorId, room: ActorId, hook: "on_arrive" | "on_depart"): Notice[] {
  if (!isLiving(id) || !isRoom(room)) return [];
  const notices: Notice[] = [];
  for (const other of world.places.contents(world.library.moves.id(room))) {
    const watching = other.card.hooks.includes(hook) || !isCurrent(world, other);
    if (watching && other.id !== id) notices.push([other.id, hook, [{ handle: id }]]);
  }
  return notices;
}
