// Attends to instances that have become this node's, where no stored work will.

import type { ActorId } from "../../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import type { Instance } from "../../src/world/instances.ts";
import type { World } from "../../src/world/world.ts";
import { ABANDONED, DEADLINE } from "./clock.ts";

/** Call it before any of them can wake. */
export function adoptInstances(world: World, isNew: (id: ActorId) => boolean): void {
  const { instances, timers } = world;
  for (const instance of [...instances.all()].filter(({ id }) => isNew(id))) {
    if (!Object.hasOwn(instance, "members")) upgrade(world, instance);
    // A clean stop takes players out of the game without telling their instances.
    const isDeserted = instance.phase === "running" && instances.players(instance).length === 0;
    if (isDeserted && !timers.get(instance.id, ABANDONED)) instances.recount(instance.id, undefined);
  }
}

/** The first format kept no record of an instance's work, so one that was in the middle of any is closed. */
function upgrade({ instances, timers, router }: World, instance: Instance): void {
  const { id, phase, deadline } = instance;
  const goesOn = phase === "running" && (deadline === null || timers.get(id, DEADLINE) !== undefined);
  // One that was closing starts to close afresh.
  const upgraded = { ...instance, entering: [], members: instances.inside(instance) };
  instances.add({ ...upgraded, phase: phase === "closing" ? "preparing" : phase });
  if (!goesOn) router.send(ENGINE, id, { type: "close_instance", thread: ENGINE }, inBackground());
}
