// How long a player waits on walking into another node's zone.

import { setTimeout as delay } from "node:timers/promises";
import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import { Farm } from "./farm.ts";
import { squares } from "./scaling.ts";
import { PEBBLE, RING, settle } from "./town.ts";

const AREAS = 8;
const CARRIED = 10;
const UNCOUNTED = 400;
const COUNTED = 500;
const PAUSE_MS = 10;
const TARGET = { most: 25 };

export const crossings: Benchmark = {
  name: "crossings",
  about: `a player who carries ${CARRIED} things walks between two world nodes`,
  async *run(): AsyncIterable<Figure> {
    const farm = await Farm.start({ ...squares(AREAS), "/town/items/pebble": PEBBLE }, 1);
    const admin = await farm.grow(2);
    const homes = await farm.homesOf(range(AREAS).map((n) => `/area${n}/square`));
    const [walker] = await settle(farm.gateway, 1, 1);
    if (!walker) return;
    await admin.evaluate(`for _ = 1, ${CARRIED} do clone("/town/items/pebble", find_player("ba")) end`);
    const waits = { room: [] as number[], next: [] as number[] };
    for (let area = 0; waits.room.length < UNCOUNTED + COUNTED; area = (area + 1) % AREAS) {
      const start = performance.now();
      await walker.ask("north", /Exits:.*> /s);
      const seen = performance.now();
      await walker.ask(...RING);
      if (homes[area] === homes[(area + 1) % AREAS]) continue;
      waits.room.push(seen - start);
      waits.next.push(performance.now() - seen);
      await delay(PAUSE_MS);
    }
    await farm.stop();
    for (const [of, label] of [
      ["room", "from the step until the new room is shown"],
      ["next", "a committed action typed at once after that"],
    ] as const) {
      const counted = waits[of].slice(UNCOUNTED);
      yield { label: `${label}: median`, value: percentile(counted, 50), unit: "ms" };
      yield { label: `${label}: p99`, value: percentile(counted, 99), unit: "ms", target: TARGET };
    }
  },
};
