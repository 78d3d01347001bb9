// Empties an instance and removes every trace of it.

import type { ActorId } from "../../src/protocol/ids.ts";
import { ENGINE } from "../../src/protocol/messages.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { keyOf, roomsOf } from "../../src/world/instances.ts";
import { type Mover, move } from "../../src/world/moving.ts";
import { erase, exists, handBack, relocate } from "../../src/world/things.ts";
import type { InstanceAgent } from "./agent.ts";

/** How long tasks inside may take to finish, such as one that moved a player out and has yet to pay them. */
const FINISHING_MS = 2000;

/** Moves players, logged in or not, asking no script. */
export function moveAll(
  by: Mover,
  steps: Steps,
  list: () => readonly ActorId[],
  room: ActorId,
  onMoved?: (player: ActorId) => void,
): Promise<void> {
  const moveOne = (player: ActorId, own: Steps): Promise<unknown> =>
    move(by, player, room, { forced: true, onMoved: () => onMoved?.(player) }, own);
  return steps.part("move all", async (inner) => {
    await Promise.all(inner.once("players", list).map((player) => inner.part("move", (own) => moveOne(player, own))));
  });
}

export async function evict(by: InstanceAgent, steps: Steps): Promise<void> {
  const { world, instance } = by;
  const { start } = world.settings;
  const inside = (): ActorId[] => world.instances.inside(instance);
  await moveAll(by, steps, inside, exists(world, instance.exit) ? instance.exit : start);
  // Anyone who could not be moved to the exit goes to the starting room, so that nobody stays behind.
  await moveAll(by, steps, inside, start);
  await world.journal.exclusive(() =>
    steps.once("relocate", () => {
      for (const player of inside()) relocate(world, player, start);
    }),
  );
}

/** It takes no step, since a restored script has forgotten that it was asked. */
export async function letTasksFinish(by: InstanceAgent): Promise<void> {
  const { world, cause } = by;
  // The request would follow the instance to its new node, and end an `on_close` that still has time.
  if (by.object.isSuspended) return;
  const awake = partsOf(by).filter((id) => world.router.mayBeAwake(id));
  const options = { deadlineMs: FINISHING_MS };
  await Promise.all(
    awake.map((id) => world.router.ask(ENGINE, id, { type: "finish" }, cause, options).catch(ignoreCallFailure)),
  );
}

/** It needs `journal.exclusive`. */
export function eraseInstance(by: InstanceAgent): void {
  const { world, instance, cause } = by;
  // What a player has left with a builder is not cleared away with the rest.
  for (const id of partsOf(by)) handBack(world, id);
  for (const id of partsOf(by).reverse()) erase({ world, id: ENGINE, cause }, id);
  world.doors.forget(`#${keyOf(instance)}`);
  world.instances.remove(instance);
}

/** Holders come before what they hold. */
function partsOf({ world, instance }: InstanceAgent): ActorId[] {
  return [instance.id, ...roomsOf(instance)].flatMap((id) => [
    id,
    ...world.places.everythingIn(id).map((inner) => inner.id),
  ]);
}
