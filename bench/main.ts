// `npm run bench [-- NAME...]`: runs the benchmarks, and exits with 1 if a figure misses its target.

import { cpus } from "node:os";
import { type Benchmark, lineFor, meetsTarget } from "./benchmark.ts";
import { commands } from "./commands.ts";
import { fairness } from "./fairness.ts";
import { loops, slices } from "./loops.ts";
import { memory } from "./memory.ts";
import { stalls } from "./stalls.ts";

const BENCHMARKS: readonly Benchmark[] = [memory, commands, loops, stalls, fairness, slices];

const names = process.argv.slice(2);
const unknown = names.find((name) => !BENCHMARKS.some((benchmark) => benchmark.name === name));
if (unknown !== undefined) {
  console.error(`There is no benchmark ${unknown}. They are: ${BENCHMARKS.map(({ name }) => name).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const benchmark of BENCHMARKS.filter(({ name }) => names.length === 0 || names.includes(name))) {
  console.log(`\n${benchmark.name}: ${benchmark.about}`);
  for await (const figure of benchmark.run()) {
    console.log(lineFor(figure));
    if (!meetsTarget(figure)) process.exitCode = 1;
  }
}
