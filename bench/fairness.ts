// Whether more objects get a builder more of the CPU.

import type { Benchmark, Figure } from "./benchmark.ts";
import { Server } from "./server.ts";
import { type Crowd, scriptsFor, spin } from "./spinners.ts";

const CROWD: Crowd = new Map([
  ["/home/ann", 1],
  ["/home/bob", 100],
]);

export const fairness: Benchmark = {
  name: "fairness",
  about: "a builder with one busy object against a builder with a hundred",
  async *run(): AsyncIterable<Figure> {
    const server = await Server.mummer(scriptsFor(CROWD));
    const [one = 0, hundred = 0] = (await spin(server, CROWD, 5)).rounds;
    const value = (100 * one) / (one + hundred);
    yield { label: "share of the work done by the one object", value, unit: "%", target: { least: 45, most: 55 } };
    await server.stop();
  },
};
