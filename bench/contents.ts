// Commands in a room that holds as much as a room may, and in one that holds a tenth of that.

import { DEFAULT_LIMITS } from "../src/protocol/limits.ts";
import { ABOUT_TENFOLD, type Benchmark, type Figure, percentile, range, written } from "./benchmark.ts";
import { Server } from "./server.ts";
import { LOOK, SAY, type Typed, townOf } from "./town.ts";

const SIZES = [DEFAULT_LIMITS.contents / 10, DEFAULT_LIMITS.contents] as const;
const ROUNDS = 5;
const REPEATS = 50;

const JOBS: Record<string, readonly Typed[]> = {
  look: [LOOK],
  say: [SAY],
  "get and drop": [
    ["get pebble", /You take/],
    ["drop pebble", /You drop/],
  ],
};

function compared(what: string, few: number, many: number): Figure[] {
  return [
    { label: `${written(SIZES[1])} things: CPU to ${what}`, value: many, unit: "ms" },
    { label: `ten times the things: ${what}`, value: many / few, unit: "times", target: ABOUT_TENFOLD },
  ];
}

export const contents: Benchmark = {
  name: "contents",
  about: `one player in rooms that hold ${SIZES.map(written).join(" and ")} things`,
  async *run(): AsyncIterable<Figure> {
    const server = await Server.mummer(townOf(3));
    const admin = await server.joinAsAdmin();
    // The player takes up a place too.
    const fill = (room: number, size: number): Promise<number> =>
      server.cpuMsDuring(() =>
        admin.evaluate(`for i = 2, ${size} do clone("/town/items/pebble", "/town/room${room}") end`),
      );
    // For the JIT compiler.
    await fill(2, SIZES[1]);
    yield* compared("make them", await fill(0, SIZES[0]), await fill(1, SIZES[1]));
    for (const [what, lines] of Object.entries(JOBS)) {
      const repeat = async (): Promise<void> => {
        for (const _ of range(REPEATS)) for (const typed of lines) await admin.ask(...typed);
      };
      const costs: [number[], number[]] = [[], []];
      for (const _ of range(ROUNDS)) {
        for (const [room, itsCosts] of costs.entries()) {
          await admin.ask(`goto /town/room${room}`, /Exits:/);
          itsCosts.push((await server.cpuMsDuring(repeat)) / REPEATS);
        }
      }
      yield* compared(what, percentile(costs[0], 50), percentile(costs[1], 50));
    }
    await server.stop();
  },
};
