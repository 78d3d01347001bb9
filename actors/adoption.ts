// Resumes the work of actors that become this node's: every actor when a server starts, or another node's share.

import type { ActorId } from "../src/protocol/ids.ts";
import { ENGINE, inBackground, type Message } from "../src/protocol/messages.ts";
import type { Letter } from "../src/runtime/letter.ts";
import { adoptAccounts } from "../src/world/account-upkeep.ts";
import { timeAllStrays } from "../src/world/strays.ts";
import { bringAllUpToDate, bringUpToDate } from "../src/world/upkeep.ts";
import type { World } from "../src/world/world.ts";
import { stopsIn } from "./debugger/stop.ts";
import { adoptInstances } from "./field-set/adoption.ts";
import { adoptRowCharges } from "./keeper/charges.ts";
import { screenLetters } from "./object/probation.ts";
import { actorsWithSavedTasks } from "./object/saved-tasks.ts";
import { WorldObject } from "./object/world-object.ts";

type ActorFilter = (id: ActorId) => boolean;

function sendAll({ router }: World, ids: Iterable<ActorId>, which: ActorFilter, message: Message): void {
  for (const id of ids) if (which(id)) router.send(ENGINE, id, message, inBackground());
}

export async function adopt(world: World, isNew: ActorFilter): Promise<void> {
  const { timers, mail, places, scenario, settings } = world;
  const recovered = recover(world, isNew);
  const begun = isNew(settings.start) && scenario.begin();
  timers.adopt(isNew);
  world.weighScripts();
  timeAllStrays(world, isNew);
  mail.adopt(isNew);
  world.vacancies.adopt(isNew);
  sendAll(world, places.online, isNew, { type: "wake" });
  adoptInstances(world, isNew);
  await Promise.all([begun, adoptRowCharges(world, isNew), recovered]);
  await bringAllUpToDate(world, isNew);
  adoptAccounts(world, isNew).catch(world.scheduler.onFault);
  if (isNew(settings.start)) await scenario.start();
}

/** Wakes those that had tasks or letters under way. */
function recover(world: World, isNew: ActorFilter): Promise<void> {
  const waking = actorsWithSavedTasks(world, isNew).then((ids) => sendAll(world, ids, isNew, { type: "wake" }));
  const reading = Promise.all([storedLetters(world, isNew), waking]).then(([letters]) => letters);
  return world.router.recover(isNew, reading);
}

async function storedLetters(world: World, which: ActorFilter): Promise<Letter[]> {
  const { router } = world;
  const isWanted = (id: ActorId): boolean => which(id) && router.hosts(id) && !router.isSealedOff(id);
  return screenLetters(world, await router.work.recover(isWanted));
}

/** Picks up what a node that has died had sent here, and tells the actors that were dealing with its own. */
export function handleLostActors(world: World, wasLost: ActorFilter, arrived: Promise<unknown>): void {
  const { router, scheduler, places } = world;
  const isHere = (id: ActorId): boolean => router.hosts(id) && !wasLost(id);
  for (const [setter, stop] of stopsIn(world)) if (wasLost(setter)) stop.release("goes on by itself");
  const isAwake = (id: ActorId): boolean => router.recipientOf(id) !== undefined;
  const tellAll = (): void => {
    for (const { recipient } of router.awake())
      if (recipient instanceof WorldObject) recipient.handleLostActors(wasLost);
  };
  // An actor that is being adopted must get all its letters as it wakes, so they are left to that reading.
  const isSettled = (id: ActorId): boolean => isHere(id) && (isAwake(id) || !router.recoveries.of(id));
  const reading = Promise.all([arrived, router.recoveries.of()]).then(() => storedLetters(world, isSettled));
  router.recover(isAwake, reading).then(tellAll).catch(scheduler.onFault);
  // It may have made things, and died before it had woken them.
  bringUpToDate(world, [...places.held.paths()], isHere).catch(scheduler.onFault);
}
