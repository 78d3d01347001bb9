// What each further world node adds. Two cores cannot show throughput, so it measures CPU for each command.

import { setTimeout as delay } from "node:timers/promises";
import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import { Folder, ROOM } from "./folder.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";
import { startServices } from "./services.ts";
import { BELL, RING, settle } from "./town.ts";

const AREAS_PER_NODE = 4;
const PER_AREA = 8;
const LINES = 50;
const ROUNDS = 3;
/** For the JIT compiler. */
const UNCOUNTED_ROUNDS = 3;
const TARGETS_FOR_FOUR = { all: { most: 1.3 }, busiest: { most: 0.35 } };

/** In microseconds for each committed action. */
interface Cost {
  readonly all: number;
  readonly busiest: number;
}

async function untilEvenlyShared(admin: Player, nodes: number): Promise<void> {
  const even = new RegExp(`( ${Math.round(100 / nodes)}%.*){${nodes}}`, "s");
  while (!even.test((await admin.ask("nodes", /^.*connected.*> /s))[0])) await delay(100);
}

async function costWith(nodes: number): Promise<Cost> {
  const areas = range(nodes * AREAS_PER_NODE);
  const count = areas.length * PER_AREA;
  const start = `${ROOM} add_action("visit", nil, function(ob, n) move(ob, "/area" .. n .. "/square") end)`;
  const squares = Object.fromEntries(areas.map((n) => [`/area${n}/square`, `${ROOM} ${BELL}`]));
  const folder = await Folder.make({ "/start": start, ...squares }, { players: count });
  const services = await startServices(folder);
  const join = (role: string): Promise<Server> => Server.on(folder, { ...services.env, MUMMER_ROLE: role });
  const worlds: Server[] = [];
  for (const _ of range(nodes)) worlds.push(await join("world"));
  const gateway = await join("gateway");
  await untilEvenlyShared(await gateway.joinAsAdmin(), nodes);
  const players = await settle(gateway, count, PER_AREA);

  const play = async (player: Player): Promise<void> => {
    for (const _ of range(LINES)) await player.ask(...RING);
  };
  const used = (): number[] => [services.cpuMs() + gateway.cpuMs, ...worlds.map(({ cpuMs }) => cpuMs)];
  const costs: Cost[] = [];
  for (const _ of range(UNCOUNTED_ROUNDS + ROUNDS)) {
    const before = used();
    await Promise.all(players.map(play));
    const each = used().map((ms, n) => (1000 * (ms - (before[n] ?? 0))) / (count * LINES));
    costs.push({ all: each.reduce((sum, one) => sum + one), busiest: Math.max(...each.slice(1)) });
  }
  await Promise.all([gateway, ...worlds].map((server) => server.stop()));
  await services.stop();
  folder.discard();
  const median = (of: keyof Cost): number =>
    percentile(
      costs.slice(UNCOUNTED_ROUNDS).map((cost) => cost[of]),
      50,
    );
  return { all: median("all"), busiest: median("busiest") };
}

export const scaling: Benchmark = {
  name: "scaling",
  about: `a gateway, and ${AREAS_PER_NODE * PER_AREA} players in ${AREAS_PER_NODE} areas for each world node`,
  async *run(): AsyncIterable<Figure> {
    const one = await costWith(1);
    yield { label: "1 world node: all processes", value: one.all, unit: "µs" };
    yield { label: "1 world node: that node", value: one.busiest, unit: "µs" };
    for (const nodes of [2, 4, 8]) {
      const cost = await costWith(nodes);
      for (const [of, label] of [
        ["all", "all processes"],
        ["busiest", "the busiest"],
      ] as const) {
        const target = nodes === 4 ? TARGETS_FOR_FOUR[of] : undefined;
        yield { label: `${nodes} world nodes: ${label}, against 1`, value: cost[of] / one[of], unit: "times", target };
      }
    }
  },
};
