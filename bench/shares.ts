// How much of a large world each of four nodes keeps in memory.

import { setTimeout as delay } from "node:timers/promises";
import type { Journal } from "../src/runtime/journal.ts";
import { type Benchmark, type Figure, range, written } from "./benchmark.ts";
import { Farm } from "./farm.ts";
import { squares } from "./scaling.ts";
import { PROBED, type Server } from "./server.ts";
import { PEBBLE } from "./town.ts";

const NODES = 4;
const AREAS = 16;
const CRATES = 25;
const PER_CRATE = 499;
const THINGS = AREAS * CRATES * (1 + PER_CRATE);
/** Over two of the nodes' measurements of their load. */
const SETTLED_MS = 12_000;

export const shares: Benchmark = {
  name: "shares",
  about: `${written(THINGS)} sleeping things in ${AREAS} areas, on one world node and then on ${NODES}`,
  async *run(): AsyncIterable<Figure> {
    const farm = await Farm.start({ ...squares(AREAS), "/town/items/pebble": PEBBLE }, 0, PROBED);
    await (await farm.grow(1)).evaluate('clone("/town/items/pebble", "/start") return 1');
    const empty = await (farm.worlds[0] as Server).liveKiB();
    await farm.replaceWorlds(fill);
    const held = (): Promise<number[]> => Promise.all(farm.worlds.map(async (node) => (await node.liveKiB()) - empty));
    const [whole = 0] = await held();
    await farm.grow(NODES - 1);
    const homes = async (): Promise<string> => (await farm.homesOf(range(AREAS).map((n) => `/area${n}/square`))).join();
    for (let last = ""; last !== (await homes()); await delay(SETTLED_MS)) last = await homes();
    const parts = await held();
    await farm.stop();
    yield { label: "live heap of a node with no things", value: empty / 1024, unit: "MiB" };
    yield { label: "one node, above that", value: whole / 1024, unit: "MiB" };
    yield {
      label: `the fullest of ${NODES}, against one`,
      value: (100 * Math.max(...parts)) / whole,
      unit: "%",
      target: { most: 40 },
    };
    yield { label: `the emptiest of ${NODES}, against one`, value: (100 * Math.min(...parts)) / whole, unit: "%" };
  },
};

/** Copies a real thing's place, since making each through a script would take minutes. */
async function fill(journal: Journal): Promise<void> {
  const [[, model] = []] = await journal.scan<object>("places", "/town/items/pebble#");
  let count = 0;
  const add = (parent: string): string => {
    const id = `/town/items/pebble#${(++count).toString(16).padStart(12, "0")}`;
    journal.put("places", id, { ...model, id, parent, version: count });
    return id;
  };
  for (const area of range(AREAS)) {
    for (const crate of range(CRATES).map(() => add(`/area${area}/square`)))
      for (const _ of range(PER_CRATE)) add(crate);
    await journal.saved();
  }
}
