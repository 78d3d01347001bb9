// Resumes the work of actors that become this node's: every actor when a server starts, or another node's share.

import { type ActorId, workbenchUser } from "../src/protocol/ids.ts";
import { ENGINE, inBackground, type Message } from "../src/protocol/messages.ts";
import { adoptAccounts } from "../src/world/account-upkeep.ts";
import { timeAllStrays } from "../src/world/strays.ts";
import { bringAllUpToDate, bringUpToDate } from "../src/world/upkeep.ts";
import type { World } from "../src/world/world.ts";
import { stopsIn } from "./debugger/stop.ts";
import { adoptRowCharges } from "./keeper/charges.ts";
import { actorsWithSavedTasks } from "./object/saved-tasks.ts";
import { WorldObject } from "./object/world-object.ts";

type ActorFilter = (id: ActorId) => boolean;

function sendAll({ router }: World, ids: Iterable<ActorId>, which: ActorFilter, message: Message): void {
  for (const id of ids) if (which(id)) router.send(ENGINE, id, message, inBackground());
}

function instanceIds({ instances }: World): ActorId[] {
  return [...instances.all()].map(({ id }) => id);
}

export async function adopt(world: World, isNew: ActorFilter): Promise<void> {
  const { timers, mail, places, scenario, settings } = world;
  const begun = isNew(settings.start) && scenario.begin();
  timers.adopt(isNew);
  timeAllStrays(world, isNew);
  mail.adopt(isNew);
  world.vacancies.adopt(isNew);
  sendAll(world, places.online, isNew, { type: "wake" });
  // Instances are resumed before anyone can ask them to open. If `resume` came second, an instance would mistake
  // its new set-up for one that a crash had left half done, and close.
  sendAll(world, instanceIds(world), isNew, { type: "resume" });
  await Promise.all([begun, adoptRowCharges(world, isNew)]);
  sendAll(world, await actorsWithSavedTasks(world, isNew), isNew, { type: "wake" });
  await bringAllUpToDate(world, isNew);
  adoptAccounts(world, isNew).catch(world.scheduler.onFault);
  if (isNew(settings.start)) await scenario.start();
}

/** Ends whatever waits here on actors that were lost with their node. */
export function handleLostActors(world: World, wasLost: ActorFilter): void {
  const { router, scenario, settings, scheduler } = world;
  router.calls.giveUpOn(wasLost);
  for (const [setter, stop] of stopsIn(world)) if (wasLost(setter)) stop.release("goes on by itself");
  for (const { recipient } of router.awake()) if (recipient instanceof WorldObject) recipient.handleLostActors(wasLost);
  resendLostNotices(world, (id) => router.hosts(id) && !wasLost(id));
  sendAll(world, instanceIds(world), (id) => router.hosts(id) && !wasLost(id), { type: "recount", left: undefined });
  if (router.hosts(settings.start) && !wasLost(settings.start)) scenario.start().catch(scheduler.onFault);
}

/**
 * A node may die after a commit but before sending the messages that follow from it. This sends them again, so that
 * objects here learn that they were made or destroyed, or have lost something that they keep in stock.
 */
function resendLostNotices(world: World, isHere: ActorFilter): void {
  const { router, places, scheduler } = world;
  const running = [...router.awake()].flatMap(({ recipient }) =>
    recipient instanceof WorldObject && recipient.program && !workbenchUser(recipient.id) ? [recipient] : [],
  );
  const gone = running.filter(({ id }) => !places.get(id)).map(({ id }) => id);
  const keepers = running.filter(({ declared }) => declared.objects.length > 0).map(({ id }) => id);
  sendAll(world, gone, isHere, { type: "destroyed", room: undefined });
  sendAll(world, keepers, isHere, { type: "restock" });
  bringUpToDate(world, [...places.paths()], isHere).catch(scheduler.onFault);
}
