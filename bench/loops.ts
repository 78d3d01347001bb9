// What a bystander notices while a hundred scripts loop.

import { DEFAULT_LIMITS } from "../src/protocol/limits.ts";
import { type Benchmark, type Figure, percentile } from "./benchmark.ts";
import { nameOf } from "./folder.ts";
import { Server } from "./server.ts";
import { type Crowd, type Spin, scriptsFor, spin } from "./spinners.ts";

const SCRIPTS = 100;
const SECONDS = 5;
const SLICES_MS = [0.25, 0.5, 1, 2, 5, 10];

const BUILDERS: Crowd = new Map(Array.from({ length: SCRIPTS }, (_, n) => [`/home/${nameOf(n)}`, 1]));

const CROWDS: Record<string, Crowd> = {
  "of a hundred builders": BUILDERS,
  "of one builder": new Map([["/home/bob", SCRIPTS]]),
  "of the world": new Map([["/town", SCRIPTS]]),
};

async function measure(crowd: Crowd, slice_ms: number): Promise<Spin> {
  const server = await Server.mummer(scriptsFor(crowd), { limits: { slice_ms } });
  const result = await spin(server, crowd, SECONDS);
  await server.stop();
  return result;
}

export const loops: Benchmark = {
  name: "loops",
  about: `a bystander's look while ${SCRIPTS} scripts loop`,
  async *run(): AsyncIterable<Figure> {
    for (const [whose, crowd] of Object.entries(CROWDS)) {
      const { looks } = await measure(crowd, DEFAULT_LIMITS.slice_ms);
      yield { label: `p99 beside scripts ${whose}`, value: percentile(looks, 99), unit: "ms", target: { most: 25 } };
    }
  },
};

export const slices: Benchmark = {
  name: "slices",
  about: `the trade that slice_ms makes, while ${SCRIPTS} builders' scripts loop`,
  async *run(): AsyncIterable<Figure> {
    for (const ms of SLICES_MS) {
      const { looks, rounds } = await measure(BUILDERS, ms);
      const value = rounds.reduce((sum, count) => sum + count, 0) / SECONDS;
      yield { label: `slice_ms = ${ms}: work done`, value, unit: "rounds/s" };
      yield { label: `slice_ms = ${ms}: look, median`, value: percentile(looks, 50), unit: "ms" };
      yield { label: `slice_ms = ${ms}: look, p99`, value: percentile(looks, 99), unit: "ms" };
    }
  },
};
