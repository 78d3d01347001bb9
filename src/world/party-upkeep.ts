// Takes players out of their parties: when they log out, and when they do not come back after a restart.

import { type ActorId, isPlayer } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import type { Cancel } from "../runtime/clock.ts";
import type { Agent } from "./agent.ts";
import { keepMissed } from "./missed.ts";
import { tell } from "./speech.ts";
import { titleOf } from "./things.ts";
import type { World } from "./world.ts";

const RETURN_MS = 10 * 60 * 1000;

export function announceParting(by: Agent, rest: readonly ActorId[]): void {
  const { world } = by;
  const [leader = by.id] = rest;
  const names = { name: titleOf(world, by.id), leader: titleOf(world, leader) };
  const text = world.text.phrase(rest.length > 1 ? "party-leave-seen" : "party-leave-seen-last", names);
  for (const member of rest) tell(by, member, text);
}

/** A node hears nothing of what happens within another's zones, so members there are told to look at the party again. */
export function keepFarMembersInformed({ places, parties, router }: World): void {
  places.watch((id, elsewhere) => {
    for (const member of isPlayer(id) && !elsewhere ? parties.of(id) : []) {
      if (member !== id && places.online.has(member) && !router.hosts(member))
        router.send(ENGINE, member, { type: "party_changed" }, inBackground());
    }
  });
}

/** Only a restart leaves a member logged out, so each node may do this once, some time after it has started. */
export function dropAbsentMembersLater(world: World): Cancel {
  const { clock, journal, scheduler } = world;
  return clock.after(RETURN_MS, () => void journal.exclusive(() => dropAbsentMembers(world)).catch(scheduler.onFault));
}

function dropAbsentMembers(world: World): void {
  const { parties, places } = world;
  const absent = parties.involved().filter((player) => !places.online.has(player));
  const text = world.text.phrase("party-dropped");
  for (const player of absent) if (parties.of(player).length > 1) keepMissed(world, player, { text });
  for (const id of absent) announceParting({ world, id, cause: inBackground() }, parties.forget(id));
}
