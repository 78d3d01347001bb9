// Wires a world to the cluster of which it is a node.

import { adopt, handleLostActors } from "../../actors/adoption.ts";
import { isAtRest, pack, sendOff, welcome } from "../../actors/crossing.ts";
import { loadsOf } from "../../actors/loads.ts";
import { forgetSome, suspendSome } from "../../actors/restart.ts";
import { newCode } from "../accounts/codes.ts";
import type { Host } from "../cluster/host.ts";
import { tidyAfter } from "../world/things.ts";
import type { World } from "../world/world.ts";
import type { Outages } from "./outages.ts";

export function hostOf(world: World, outages: Outages): Host {
  const { journal, router, timers, accounts, logins } = world;
  return {
    journal,
    router,
    timers,
    beginAfresh(hasCrashed: boolean): string {
      logins.beginAfresh(hasCrashed);
      return newCode();
    },
    useClaimCode: (code) => accounts.useClaimCode(code),
    adopt: (isNew) => adopt(world, isNew),
    release: (departure) => suspendSome(world, departure),
    forget: (hasLeft) => forgetSome(world, hasLeft),
    isAtRest: (id) => isAtRest(world, id),
    pack: (id) => pack(world, id),
    sendOff: (actors) => sendOff(world, actors),
    welcome: (actors, baggage) => welcome(world, actors, baggage),
    tidyAfter: (removed) => tidyAfter(world, removed),
    loads: () => loadsOf(world),
    handleLostActors: (wasLost, arrived) => handleLostActors(world, wasLost, arrived),
    outage: (of, down, error) => outages.set(of, down, error),
  };
}
