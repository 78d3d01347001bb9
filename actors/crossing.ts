// Suspends actors that follow their places to another node, and takes up their work there.

import type { Baggage } from "../src/cluster/host.ts";
import { type ActorId, isPlayer } from "../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../src/protocol/messages.ts";
import { isLasting } from "../src/runtime/calls.ts";
import { adoptAccounts } from "../src/world/account-upkeep.ts";
import { isCurrent } from "../src/world/hooks.ts";
import { UNBORN } from "../src/world/things.ts";
import type { World } from "../src/world/world.ts";
import { isBusy, suspendAtRest } from "./object/suspension.ts";
import { WorldObject } from "./object/world-object.ts";

function objectOf({ router }: World, id: ActorId): WorldObject | undefined {
  const recipient = router.recipientOf(id);
  return recipient instanceof WorldObject ? recipient : undefined;
}

/** A crossing can wait, so unlike a node that is stopping it ends nothing. */
export function isAtRest(world: World, id: ActorId): boolean {
  const { router } = world;
  const mailbox = router.mailboxOf(id);
  if (router.recoveries.of(id)) return false;
  if (!mailbox) return true;
  const isSettled = objectOf(world, id)?.isSettled === true && !isBusy(mailbox);
  return isSettled && router.calls.madeBy(id).every(({ call }) => isLasting(call));
}

export function pack(world: World, id: ActorId): boolean {
  const keeper = objectOf(world, id)?.keeper;
  keeper?.saveAll();
  return !keeper?.failure;
}

export function sendOff(world: World, actors: readonly ActorId[]): Baggage {
  const objects = actors.flatMap((id) => objectOf(world, id) ?? []);
  const awake = objects.filter(({ id, lifeCycle }) => isPlayer(id) || lifeCycle.script?.idle === false);
  const work = objects.flatMap((object) => {
    // A player's VM lasts for their whole visit on one server, so scripts may count on what is in it.
    if (isPlayer(object.id)) object.checkpoint.keepVm();
    const left = suspendAtRest(object);
    world.router.detach(object.id);
    return left;
  });
  const attributes = actors.flatMap((id) => {
    const own = world.attributes.get(id);
    world.attributes.delete(id);
    return own ? [[id, [...own]] satisfies [ActorId, unknown]] : [];
  });
  return { work, attributes, awake: awake.map(({ id }) => id) };
}

export function welcome(world: World, actors: readonly ActorId[], { work, attributes, awake }: Baggage): void {
  const { router, places, timers, mail, accounts, scheduler } = world;
  const here = new Set(actors.filter((id) => router.hosts(id) && !router.isSealedOff(id)));
  const isNew = (id: ActorId): boolean => here.has(id);
  for (const [id, own] of attributes) if (isNew(id)) world.attributes.set(id, new Map(own));
  router.recover(isNew, Promise.resolve(router.work.takeOver(work, isNew))).catch(scheduler.onFault);
  for (const id of here) {
    // Its script may have been saved while it was on its way.
    const place = places.held.get(id);
    const isStale = place !== undefined && place.card.stamp !== UNBORN && !isPlayer(id) && !isCurrent(world, place);
    if (isStale || awake.includes(id)) router.send(ENGINE, id, { type: "wake" }, inBackground());
    timers.remind(id);
  }
  mail.adopt(isNew);
  if ([...here].some((id) => isPlayer(id) && !accounts.of(id))) adoptAccounts(world, isNew).catch(scheduler.onFault);
}
