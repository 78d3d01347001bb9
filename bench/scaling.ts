// What each further world node adds. Two cores cannot show throughput, so it measures CPU for each command.

import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import { Farm } from "./farm.ts";
import { ROOM, type Scripts } from "./folder.ts";
import type { Player } from "./player.ts";
import { BELL, RING, settle, type Typed } from "./town.ts";

const AREAS_PER_NODE = 4;
const PER_AREA = 8;
const LINES = 50;
const ROUNDS = 3;
/** For the JIT compiler. */
const FEWEST_UNCOUNTED_ROUNDS = 4;
/** Play goes on uncounted until no zone has changed nodes for this long, which is over two of their measurements. */
const SETTLED_MS = 12_000;
const TARGETS_FOR_FOUR = { all: { most: 1.3 }, busiest: { most: 0.35 } };
const CROSS: Typed = ["north", /Exits:/];

/** In microseconds for each command. */
interface Cost {
  readonly all: number;
  readonly busiest: number;
  readonly idlest: number;
  readonly gateway: number;
  readonly services: number;
}

/** Each square's exit leads to the next area. */
export function squares(count: number): Scripts {
  const square = (n: number): string => `${ROOM.replace("/start", `/area${(n + 1) % count}/square`)} ${BELL}`;
  return {
    "/start": `${ROOM} add_action("visit", nil, function(ob, n) move(ob, "/area" .. n .. "/square") end)`,
    ...Object.fromEntries(range(count).map((n) => [`/area${n}/square`, square(n)])),
  };
}

/** With `crossEvery`, one line in so many takes its player to the next area. */
async function round(farm: Farm, players: readonly Player[], crossEvery = 0): Promise<Cost> {
  const play = async (player: Player, first: number): Promise<void> => {
    for (const n of range(LINES)) await player.ask(...((first + n) % crossEvery === 0 ? CROSS : RING));
  };
  const used = (): number[] => [farm.services.cpuMs(), farm.gateway.cpuMs, ...farm.worlds.map(({ cpuMs }) => cpuMs)];
  const before = used();
  await Promise.all(players.map(play));
  const each = used().map((ms, n) => (1000 * (ms - (before[n] ?? 0))) / (players.length * LINES));
  const [services = 0, gateway = 0, ...worlds] = each;
  const all = each.reduce((sum, one) => sum + one);
  return { all, busiest: Math.max(...worlds), idlest: Math.min(...worlds), gateway, services };
}

async function medianCost(farm: Farm, players: readonly Player[], crossEvery?: number): Promise<Cost> {
  const costs: Cost[] = [];
  for (const _ of range(ROUNDS)) costs.push(await round(farm, players, crossEvery));
  const of = (part: keyof Cost): number =>
    percentile(
      costs.map((cost) => cost[part]),
      50,
    );
  return {
    all: of("all"),
    busiest: of("busiest"),
    idlest: of("idlest"),
    gateway: of("gateway"),
    services: of("services"),
  };
}

async function untilPlaced(farm: Farm, players: readonly Player[], areas: number): Promise<void> {
  const homes = async (): Promise<string> => (await farm.homesOf(range(areas).map((n) => `/area${n}/square`))).join();
  let [last, since] = ["", 0];
  for (let rounds = 0; rounds < FEWEST_UNCOUNTED_ROUNDS || performance.now() - since < SETTLED_MS; rounds++) {
    await round(farm, players);
    const now = await homes();
    if (now !== last) [last, since] = [now, performance.now()];
  }
}

async function costsWith(nodes: number): Promise<{ staying: Cost; mixed: Cost }> {
  const areas = nodes * AREAS_PER_NODE;
  const farm = await Farm.start(squares(areas), areas * PER_AREA);
  await farm.grow(nodes);
  const players = await settle(farm.gateway, areas * PER_AREA, PER_AREA);
  await untilPlaced(farm, players, areas);
  const staying = await medianCost(farm, players);
  await round(farm, players, 10);
  const mixed = await medianCost(farm, players, 10);
  await farm.stop();
  return { staying, mixed };
}

/** Two world nodes, and everyone in one area. */
async function idleShare(): Promise<number> {
  const count = AREAS_PER_NODE * PER_AREA;
  const farm = await Farm.start(squares(1), count);
  await farm.grow(2);
  const players = await settle(farm.gateway, count, count);
  await untilPlaced(farm, players, 1);
  const { idlest, busiest } = await medianCost(farm, players);
  await farm.stop();
  return (100 * idlest) / busiest;
}

export const scaling: Benchmark = {
  name: "scaling",
  about: `a gateway, and ${AREAS_PER_NODE * PER_AREA} players in ${AREAS_PER_NODE} areas for each world node`,
  async *run(): AsyncIterable<Figure> {
    const { staying: one, mixed } = await costsWith(1);
    yield { label: "1 world node: all processes", value: one.all, unit: "µs" };
    yield { label: "– the world node", value: one.busiest, unit: "µs" };
    yield { label: "– the gateway", value: one.gateway, unit: "µs" };
    yield { label: "– PostgreSQL and NATS", value: one.services, unit: "µs" };
    yield { label: "– all, with one crossing in ten", value: mixed.all, unit: "µs" };
    for (const nodes of [2, 4, 8]) {
      const costs = await costsWith(nodes);
      const target = nodes === 4 ? TARGETS_FOR_FOUR : undefined;
      const { all, busiest } = costs.staying;
      yield { label: `${nodes} world nodes: all, against 1`, value: all / one.all, unit: "times", target: target?.all };
      yield { label: "– the busiest, against 1", value: busiest / one.busiest, unit: "times", target: target?.busiest };
      yield { label: "– all, with one crossing in ten", value: costs.mixed.all, unit: "µs" };
      yield { label: "– the busiest, with one crossing in ten", value: costs.mixed.busiest, unit: "µs" };
    }
    yield { label: "CPU of a node with no active zone", value: await idleShare(), unit: "%", target: { most: 5 } };
  },
};
