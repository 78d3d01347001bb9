// What can befall a cluster of three nodes and a gateway. Each fault has been put right when it resolves.

import { setTimeout as delay } from "node:timers/promises";
import { expect } from "vitest";
import { cableTo, WAYS } from "../support/cable.ts";
import { freeze, type Services } from "../support/services.ts";
import { LEASE_MS, type Nodes, SLOWLY } from "./nodes.ts";

export const ROLES = { n1: "all", n2: "all", n3: "world", gate: "gateway" };
export const NAMES = Object.keys(ROLES);

/** Starts the nodes, each with cables of its own. `play` resolves once the players have been served for a while. */
export async function faultsOf(
  nodes: Nodes,
  { postgres, nats }: Services,
  dice: () => number,
  play: () => Promise<void>,
) {
  const cables = {};
  for (const name of NAMES) cables[name] = { PostgreSQL: await cableTo(postgres.url), NATS: await cableTo(nats.url) };
  const start = (name) =>
    nodes.start(name, ROLES[name], {
      MUMMER_DATABASE_URL: cables[name].PostgreSQL.url,
      MUMMER_NATS_URL: cables[name].NATS.url,
    });
  await Promise.all(NAMES.map(start));

  const pick = (items) => items[Math.floor(dice() * items.length)];
  const untilGivenUp = () => nodes.balanced(NAMES.length - 1).then(play);
  /** It may end just before or just after a lease would run out. */
  const aWhile = () => delay(dice() * 1.5 * LEASE_MS);
  const stop = async (name, signal) => {
    await nodes.named.get(name).kill(signal);
    await untilGivenUp();
    await start(name);
  };
  const pause = async (name, wait) => {
    void nodes.named.get(name).kill("SIGSTOP");
    await wait();
    void nodes.named.get(name).kill("SIGCONT");
  };
  const cut = async (cable, wait) => {
    cable.cut(pick(WAYS));
    await wait();
    cable.mend();
  };
  const restart = async (service, signal) => {
    await service.stop(signal);
    await expect.poll(() => nodes.ready("n1"), SLOWLY).toBe(false);
    await service.start();
  };
  const stall = (service) => aWhile().then(freeze(service));
  return {
    "a node is killed": (name) => stop(name, "SIGKILL"),
    "a node freezes": (name) => pause(name, untilGivenUp),
    "NATS is killed": () => restart(nats, "SIGKILL"),
    "PostgreSQL restarts": () => restart(postgres),
    "a node loses PostgreSQL": (name) => cut(cables[name].PostgreSQL, untilGivenUp),
    "a node loses NATS": (name) => cut(cables[name].NATS, untilGivenUp),
    "a node is stopped": (name) => stop(name, "SIGTERM"),
    "a node stalls": (name) => pause(name, aWhile),
    "a node's link to PostgreSQL stalls": (name) => cut(cables[name].PostgreSQL, aWhile),
    "a node's link to NATS stalls": (name) => cut(cables[name].NATS, aWhile),
    "PostgreSQL crashes": () => restart(postgres, "SIGQUIT"),
    "PostgreSQL stalls": () => stall(postgres),
    "NATS stalls": () => stall(nats),
  };
}
