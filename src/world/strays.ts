// Sends a builder's things home when they are left lying in another's room.

import { type ActorId, homeOf, isArea, isLiving, isRoom, WORLD } from "../protocol/ids.ts";
import type { Steps } from "../runtime/steps.ts";
import type { Agent } from "./agent.ts";
import { isStray } from "./authority.ts";
import { move } from "./moving.ts";
import { sentence, tellRoom } from "./speech.ts";
import { destroy, relocate, timeStray, titleOf } from "./things.ts";
import { defineWorkflow, runWorkflow } from "./workflows.ts";
import type { World } from "./world.ts";

/** One whose builder has no home to go to is destroyed, as is an area's. */
export function sendHome(by: Agent): Promise<void> {
  const { world } = by;
  const owner = world.ownerOf(by.id);
  // Each of an area's things goes by itself, as the box around it may have been paid for.
  const around = isArea(owner) ? [] : world.places.outwards(by.id);
  const id = around.findLast((outer) => world.ownerOf(outer) === owner) ?? by.id;
  const holder = world.places.get(id)?.parent;
  return holder && isStray(world, id) ? runWorkflow(by, sendingHome(id, holder)) : Promise.resolve();
}

const sendingHome = defineWorkflow("send home", async (by: Agent, steps: Steps, id: ActorId, holder: ActorId) => {
  const { world } = by;
  const owner = world.ownerOf(by.id);
  const check = (): string | undefined => (isStray(world, id) ? undefined : "It has been picked up.");
  const ifStillStray = (name: string, act: () => void): Promise<unknown> =>
    world.journal.exclusive(() => steps.once(name, () => check() ?? act()));
  const text = world.text.phrase("stray-fades", { thing: sentence(titleOf(world, id)) });
  const announce = (): void => void (isRoom(holder) && tellRoom(by, holder, text));
  await ifStillStray("leave behind", () => leaveBehind(world, id, holder));
  // An NPC is seen to leave, as by any other move.
  const options = { forced: true, check, onMoved: isLiving(id) ? undefined : announce };
  if (!isArea(owner) && (await move(by, id, homeOf(owner), options, steps)) === undefined) return;
  await ifStillStray("destroy", () => {
    announce();
    destroy(by, id);
  });
});

/** The world's things stay where they are, unless a player can reclaim them. */
function leaveBehind(world: World, stray: ActorId, holder: ActorId): void {
  for (const { id, leftBy } of world.places.everythingIn(stray, (inner) => world.ownerOf(inner.id) !== WORLD)) {
    if (world.ownerOf(id) === WORLD && leftBy === undefined) relocate(world, id, holder);
  }
}

/** Finds those that were lying about before anything timed them. */
export function timeAllStrays(world: World, only: (id: ActorId) => boolean): void {
  const { places } = world;
  for (const path of places.held.paths()) {
    if (world.ownerOf(path) !== WORLD)
      for (const place of places.held.instancesOf(path)) if (only(place.id)) timeStray(world, place);
  }
}
