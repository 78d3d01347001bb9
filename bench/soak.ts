// `npm run soak [-- MINUTES]`: plays lightly on a real server, and exits with 1 unless its memory stays flat.

import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { Command } from "commander";
import { seededRandom } from "../src/runtime/seeded-random.ts";
import { build, play, type Site, WORLD } from "./soak-play.ts";

const SAMPLES = 40;
const MIB = 1024 * 1024;
/** How much the last quarter's median may exceed the third's. The first half is for warming up. */
const MOST_GROWTH = { live: 0.01, resident: 0.05 };
const PLAYERS = ["Ann", "Bob", "Cat", "Dan"];

type Sample = Record<keyof typeof MOST_GROWTH, number>;

const program = new Command("npm run soak --")
  .argument("[minutes]", "how long", Number, 20)
  .option("--snapshots <dir>", "write heap snapshots at the middle and the end; they swell resident memory")
  .parse();
const [minutes] = program.processedArgs as [number];
const { snapshots } = program.opts<{ snapshots?: string }>();
if (!(minutes > 0)) program.error("The length is a number of minutes, above 0.");

const { server, banner } = await serve();
const samples: Sample[] = [];
const site: Site = {
  telnetPort: Number(/telnet \S+ (\d+)/.exec(banner)?.[1]),
  httpPort: Number(/:(\d+)\/$/m.exec(banner)?.[1]),
  claimCode: String(/^ +claim (\S+)/m.exec(banner)?.[1]),
  random: seededRandom(1),
  counts: { logins: 0, edits: 0, instances: 0, drops: 0 },
  over: () => samples.length === SAMPLES,
};
await Promise.all([watch(), build(site), ...PLAYERS.map((family) => play(site, family))]);
for (const kind of ["live", "resident"] as const) judge(kind);
server.kill("SIGTERM");

async function serve(): Promise<{ server: ChildProcess; banner: string }> {
  const folder = mkdtempSync(join(tmpdir(), "mummer-soak-"));
  for (const [name, text] of Object.entries(WORLD)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const child = fork(new URL("../../bin/mummer.js", import.meta.url), ["serve", "--telnet-port=0", "--http-port=0"], {
    cwd: folder,
    env: { MUMMER_LOG_LEVEL: "error" },
    execArgv: ["--expose-gc", `--import=${new URL("soak-probe.js", import.meta.url)}`],
    silent: true,
  });
  process.on("SIGINT", () => process.exit(130));
  process.on("exit", () => {
    child.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  // At this level it logs only its own faults.
  createInterface({ input: child.stderr as Readable }).on("line", (line) => {
    console.error(line);
    process.exitCode = 1;
  });
  let printed = "";
  for await (const text of (child.stdout as Readable).iterator({ destroyOnReturn: false })) {
    printed += text;
    if (printed.endsWith("\n\n")) return { server: child, banner: printed };
  }
  throw new Error("The server ended before it listened.");
}

async function watch(): Promise<void> {
  printRow(["minute", "live MiB", "resident MiB", ...Object.keys(site.counts)]);
  if (snapshots) mkdirSync(snapshots, { recursive: true });
  for (let number = 1; number <= SAMPLES; number++) {
    await delay((minutes * 60_000) / SAMPLES);
    const wantsSnapshot = snapshots && number % (SAMPLES / 2) === 0;
    server.send({ snapshotFile: wantsSnapshot ? resolve(snapshots, `${number}.heapsnapshot`) : undefined });
    const [bytes] = (await once(server, "message")) as [Sample];
    const [live, resident] = [bytes.live / MIB, bytes.resident / MIB];
    samples.push({ live, resident });
    const minute = (minutes * number) / SAMPLES;
    printRow([minute.toFixed(1), live.toFixed(2), resident.toFixed(1), ...Object.values(site.counts)]);
  }
}

function judge(kind: keyof Sample): void {
  const [third, last] = [medianOfQuarter(kind, 2), medianOfQuarter(kind, 3)];
  const growth = last / third - 1;
  const flat = growth <= MOST_GROWTH[kind];
  const change = `${third.toFixed(2)} to ${last.toFixed(2)} MiB from the third quarter to the last`;
  const verdict = `${(growth * 100).toFixed(2)}%, of at most ${MOST_GROWTH[kind] * 100}%: ${flat ? "flat" : "GROWING"}`;
  console.log(`${kind} memory went from ${change} (${verdict})`);
  if (!flat) process.exitCode = 1;
}

function medianOfQuarter(kind: keyof Sample, quarter: number): number {
  const size = SAMPLES / 4;
  const values = samples.slice(quarter * size, (quarter + 1) * size).map((sample) => sample[kind]);
  return Number(values.toSorted((a, b) => a - b)[size / 2]);
}

function printRow(cells: readonly (string | number)[]): void {
  console.log(cells.map((cell) => String(cell).padStart(13)).join(""));
}
