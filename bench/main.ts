// `npm run bench [-- NAME...]`: runs the benchmarks, and exits with 1 if a figure misses its target.

import { readFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { Argument, Command } from "commander";
import { type Benchmark, type Figure, meetsTarget } from "./benchmark.ts";
import { boards } from "./boards.ts";
import { cluster } from "./cluster.ts";
import { collections } from "./collections.ts";
import { commands } from "./commands.ts";
import { contents } from "./contents.ts";
import { crossings } from "./crossings.ts";
import { fairness } from "./fairness.ts";
import { features } from "./features.ts";
import { ledger } from "./ledger.ts";
import { loops, slices } from "./loops.ts";
import { lua } from "./lua.ts";
import { memory } from "./memory.ts";
import { crowd, players } from "./players.ts";
import { queries } from "./queries.ts";
import { quotas } from "./quotas.ts";
import { lineFor, recordPicture, recordText, tableOf } from "./report.ts";
import { rooms } from "./rooms.ts";
import { routes } from "./routes.ts";
import { scaling } from "./scaling.ts";
import { Server } from "./server.ts";
import { shares } from "./shares.ts";
import { stalls } from "./stalls.ts";
import { state } from "./state.ts";
import { answers, restarts } from "./tasks.ts";
import { ticks } from "./ticks.ts";
import { web } from "./web.ts";
import { wilderness } from "./wilderness.ts";

const BENCHMARKS: readonly Benchmark[] = [
  commands,
  state,
  lua,
  memory,
  players,
  crowd,
  rooms,
  wilderness,
  routes,
  queries,
  contents,
  collections,
  boards,
  features,
  ledger,
  answers,
  restarts,
  ticks,
  web,
  loops,
  stalls,
  quotas,
  fairness,
  slices,
  cluster,
  scaling,
  crossings,
  shares,
];

/** Ticks of all cores so far: those in which there was work to do, and those of them that a host gave to other guests. */
function cpuTicks(): { wanted: number; stolen: number } {
  const [user = 0, nice = 0, system = 0, , , irq = 0, softIrq = 0, stolen = 0] =
    readFileSync("/proc/stat", "utf8").match(/\d+/g)?.map(Number) ?? [];
  return { wanted: user + nice + system + irq + softIrq + stolen, stolen };
}

const program = new Command("npm run bench --")
  .addArgument(new Argument("[names...]", "all, if none is named").choices(BENCHMARKS.map(({ name }) => name)))
  .option("--record", "put the figures and the plot into docs/performance.md")
  .option("--profile <folder>", "write a CPU profile of each Mummer server there")
  .parse();
const { record, profile } = program.opts<{ record?: true; profile?: string }>();
Server.profiles = profile && resolve(profile);

const gibibytes = Math.round(totalmem() / 2 ** 30);
const machine = `Node ${process.versions.node} on Linux, ${cpus().length} cores of ${cpus()[0]?.model}, ${gibibytes} GiB.`;
console.log(machine);
if (record) recordText("machine", machine);

for (const benchmark of BENCHMARKS.filter(({ name }) => program.args.length === 0 || program.args.includes(name))) {
  console.log(`\n${benchmark.name}: ${benchmark.about}`);
  const figures: Figure[] = [];
  const before = cpuTicks();
  for await (const result of benchmark.run()) {
    if (!("svg" in result)) {
      console.log(lineFor(result));
      figures.push(result);
    } else if (record) recordPicture(result);
  }
  const after = cpuTicks();
  const percent = Math.round((100 * (after.stolen - before.stolen)) / (after.wanted - before.wanted));
  const stolen = { label: "CPU time lost to the machine's host", value: percent, unit: "%" };
  console.log(lineFor(stolen));
  figures.push(stolen);
  if (record) recordText(benchmark.name, tableOf(figures));
  if (!figures.every(meetsTarget)) process.exitCode = 1;
}
