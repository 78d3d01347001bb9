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
const PAIRS = 7;
const CROSS_EVERY = 10;
/** So that each node's JIT compiler has seen as many commands, however many nodes there are. */
const FEWEST_UNCOUNTED_ROUNDS = 20;
/** Play goes on uncounted until no zone has changed nodes for this long, which is over two of their measurements. */
const SETTLED_MS = 12_000;
const TARGETS_FOR_FOUR = { all: { most: 1.3 }, busiest: { most: 0.35 } };
const CROSS: Typed = ["north", /Exits:/];

interface Game {
  readonly farm: Farm;
  readonly players: readonly Player[];
}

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

function median(costs: readonly Cost[], part: keyof Cost): number {
  return percentile(
    costs.map((cost) => cost[part]),
    50,
  );
}

async function rounds({ farm, players }: Game, crossEvery?: number): Promise<Cost[]> {
  const costs: Cost[] = [];
  for (const _ of range(ROUNDS)) costs.push(await round(farm, players, crossEvery));
  return costs;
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

async function begin(nodes: number, areas = nodes * AREAS_PER_NODE, perArea = PER_AREA): Promise<Game> {
  const farm = await Farm.start(squares(areas), areas * perArea);
  await farm.grow(nodes);
  const players = await settle(farm.gateway, areas * perArea, perArea);
  await untilPlaced(farm, players, areas);
  return { farm, players };
}

/** The two take turns, since the machine's speed drifts. Gives the ratios of each pair of rounds. */
async function compare(many: Game, one: Game): Promise<Cost[]> {
  const ratios: Cost[] = [];
  for (const _ of range(PAIRS)) {
    const [base, cost] = [await round(one.farm, one.players), await round(many.farm, many.players)];
    ratios.push({ ...cost, all: cost.all / base.all, busiest: cost.busiest / base.busiest });
  }
  return ratios;
}

async function* mix(game: Game): AsyncIterable<Figure> {
  await round(game.farm, game.players, CROSS_EVERY);
  const costs = await rounds(game, CROSS_EVERY);
  yield { label: "– the mix: all processes", value: median(costs, "all"), unit: "µs" };
  yield { label: "– the mix: the busiest world node", value: median(costs, "busiest"), unit: "µs" };
}

export const scaling: Benchmark = {
  name: "scaling",
  about: `a gateway, and ${AREAS_PER_NODE * PER_AREA} players in ${AREAS_PER_NODE} areas for each world node`,
  async *run(): AsyncIterable<Figure> {
    const one = await begin(1);
    const alone = await rounds(one);
    yield { label: "1 world node: all processes", value: median(alone, "all"), unit: "µs" };
    yield { label: "– the world node", value: median(alone, "busiest"), unit: "µs" };
    yield { label: "– the gateway", value: median(alone, "gateway"), unit: "µs" };
    yield { label: "– PostgreSQL and NATS", value: median(alone, "services"), unit: "µs" };
    yield* mix(one);
    for (const nodes of [2, 4, 8]) {
      const many = await begin(nodes);
      const ratios = await compare(many, one);
      const [all, busiest] = [median(ratios, "all"), median(ratios, "busiest")];
      const target = nodes === 4 ? TARGETS_FOR_FOUR : undefined;
      yield { label: `${nodes} world nodes: all, against 1`, value: all, unit: "times", target: target?.all };
      yield { label: "– the busiest, against 1", value: busiest, unit: "times", target: target?.busiest };
      yield* mix(many);
      await many.farm.stop();
    }
    await one.farm.stop();
    const lopsided = await begin(2, 1, AREAS_PER_NODE * PER_AREA);
    const costs = await rounds(lopsided);
    await lopsided.farm.stop();
    const value = (100 * median(costs, "idlest")) / median(costs, "busiest");
    yield { label: "a node with no active zone, against the busiest", value, unit: "%", target: { most: 5 } };
  },
};
