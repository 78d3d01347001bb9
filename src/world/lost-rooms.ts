// Moves players out of rooms whose scripts have been removed, or now reject their keys.
// All else stays, in case the room comes back.

import { type ActorId, isPlayer, isRoom, type Path, pathOf } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { type Steps, UNSAVED } from "../runtime/steps.ts";
import type { Agent } from "./agent.ts";
import { ignoreCallFailure } from "./hooks.ts";
import { tellOrKeep } from "./missed.ts";
import { move } from "./moving.ts";
import type { Places } from "./places.ts";
import { exists } from "./things.ts";
import { defineWorkflow, runWorkflow } from "./workflows.ts";
import type { World } from "./world.ts";

/** An instance's copy of a room is lost with its original. */
export function isLost(world: World, room: ActorId): boolean {
  return !exists(world, room) || !exists(world, pathOf(room));
}

/** `places` says where to look for players: the world's reach other nodes' zones, and its `held` ones do not. */
export async function emptyLostRooms(
  world: World,
  paths: Iterable<Path>,
  places: Pick<Places, "contents">,
  only: (id: ActorId) => boolean = () => true,
): Promise<void> {
  const isDue = (id: ActorId): boolean => isPlayer(id) && only(id) && isStranded(world, id);
  const rooms = [...paths].filter(isRoom).flatMap((path) => [...world.places.held.instancesOf(path)]);
  const players = rooms.flatMap((room) => [...places.contents(room.id)].map(({ id }) => id)).filter(isDue);
  await Promise.all(players.map((player) => moveOut(world, player)));
}

/** An instance keeps its copy of a lost room until it closes, so a player can still arrive there. */
export function keepLostRoomsEmpty(world: World): void {
  const { places, router, scheduler } = world;
  places.watch((id) => {
    if (!isPlayer(id) || !places.online.has(id) || !router.hosts(id) || !isStranded(world, id)) return;
    // The step that put them there must finish first.
    queueMicrotask(() => void moveOut(world, id).catch(scheduler.onFault));
  });
}

function isStranded(world: World, player: ActorId): boolean {
  const room = world.places.get(player)?.parent;
  return Boolean(room && isLost(world, room));
}

/** It is the player's work, since the engine has no mailbox for a crash to find it in. */
function moveOut(world: World, player: ActorId): Promise<void> {
  const by = { world, id: ENGINE, cause: inBackground() };
  return runWorkflow(by, movingOut(player), UNSAVED, player).catch(ignoreCallFailure);
}

const movingOut = defineWorkflow("leave a lost room", async (by: Agent, steps: Steps, player: ActorId) => {
  const { world } = by;
  const check = (): string | undefined => (isStranded(world, player) ? undefined : "They have left already.");
  const onMoved = (): void => tellOrKeep(by, player, world.text.phrase("move-room-lost"));
  await move(by, player, world.settings.start, { forced: true, check, onMoved }, steps);
});
