// What a command costs across three nodes, and how long a dead node's rooms are away.

import { setTimeout as delay } from "node:timers/promises";
import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import { Folder } from "./folder.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";
import { startServices } from "./services.ts";
import { LOOK, RING, settle, type Typed, townOf } from "./town.ts";

const PLAYERS = 100;
const PER_ROOM = 10;
const LINES = 50;
const TRIPS = 500;
const NAMES = ["n1", "n2", "n3"];
const COMMANDS: readonly (readonly [string, Typed])[] = [
  ["look", LOOK],
  ["committed action", RING],
];

async function roundTripMs(player: Player, typed: Typed): Promise<number> {
  const times: number[] = [];
  for (const _ of range(TRIPS)) {
    const start = performance.now();
    await player.ask(...typed);
    times.push(performance.now() - start);
  }
  return percentile(times, 50);
}

/** The second of two rounds, as the first warms the JIT compiler. */
async function microsecondsEach(cpuMs: () => number, players: readonly Player[], typed: Typed): Promise<number> {
  const play = async (player: Player): Promise<void> => {
    for (const _ of range(LINES)) await player.ask(...typed);
  };
  await Promise.all(players.map(play));
  const before = cpuMs();
  await Promise.all(players.map(play));
  return (1000 * (cpuMs() - before)) / (players.length * LINES);
}

async function* costs(
  where: string,
  cpuMs: () => number,
  players: readonly Player[],
  one: Player,
): AsyncIterable<Figure> {
  for (const [label, typed] of COMMANDS) {
    yield { label: `CPU per ${label}, ${where}`, value: await microsecondsEach(cpuMs, players, typed), unit: "µs" };
    yield { label: `round trip of one ${label}, ${where}`, value: await roundTripMs(one, typed), unit: "ms" };
  }
}

async function* alone(): AsyncIterable<Figure> {
  const server = await Server.mummer(townOf(PLAYERS / PER_ROOM), { players: PLAYERS });
  const players = await settle(server, PLAYERS, PER_ROOM);
  yield* costs("one server", () => server.cpuMs, players, players[0] as Player);
  await server.stop();
}

async function* together(): AsyncIterable<Figure> {
  const folder = await Folder.make(townOf(PLAYERS / PER_ROOM), { players: PLAYERS });
  const services = await startServices(folder);
  const nodes = new Map<string, Server>();
  for (const name of NAMES) nodes.set(name, await Server.on(folder, { ...services.env, MUMMER_NODE_NAME: name }));
  const admin = await (nodes.get("n1") as Server).joinAsAdmin();
  while (!/n3.* 33%/.test((await admin.ask("nodes", /n3.*connected/))[0])) await delay(100);
  const homeOf = async (target: string): Promise<string> =>
    (await admin.ask(`where ${target}`, /runs on (n\d)/))[1] ?? "";

  const rooms = await homeOf("/town/room0");
  const [gateway = ""] = NAMES.filter((name) => name !== rooms);
  const players = await settle(nodes.get(gateway) as Server, PLAYERS, PER_ROOM);
  const far = players[0] as Player;
  const cpuMs = (): number => [...nodes.values()].reduce((sum, node) => sum + node.cpuMs, services.cpuMs());
  yield* costs("three nodes", cpuMs, players, far);

  const start = performance.now();
  await nodes.get(rooms)?.stop("SIGKILL");
  nodes.delete(rooms);
  while (!(await far.ask("ring bell", /[\s\S]*> /))[0].includes("You ring")) await delay(10);
  const value = (performance.now() - start) / 1000;
  yield { label: "a killed node's rooms answer again after", value, unit: "s", target: { most: 10 } };
  await Promise.all([...nodes.values()].map((node) => node.stop()));
  await services.stop();
  folder.discard();
}

export const cluster: Benchmark = {
  name: "cluster",
  about: `${PLAYERS} players on one server, and then on three nodes with PostgreSQL and NATS`,
  async *run(): AsyncIterable<Figure> {
    yield* alone();
    yield* together();
  },
};
