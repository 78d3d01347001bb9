// `npm run crash`: crashes the transcripts at many points, on every core.
//
//   CRASH_POINTS=500     how many points to compare (10,000 by default), or `all`
//   SEED=2               another sample
//   CRASH_ONLY=std/shop  only the transcripts whose names match this pattern
//   CRASH_AT=123         only that point of each, with the whole difference
//   CRASH_WORKERS=1      how many processes
//   TRANSLATE=always     with every Lua function as JavaScript, or `never` for none

import cluster from "node:cluster";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import "../lua/policy.ts";
import { Crashes, type Outcome, type Transcript } from "./crashes.ts";
import { TRANSCRIPTS } from "./transcripts.ts";

/** Compares `count` points of a transcript, after passing over the first `skip` in the seed's order. */
interface Job {
  readonly transcript: Transcript;
  readonly skip: number;
  readonly count: number;
}

interface Result {
  readonly commits: number;
  readonly cpuSeconds: number;
  readonly outcomes: readonly Outcome[];
}

const { CRASH_POINTS = "10000", SEED = "1", CRASH_ONLY = "", CRASH_AT, CRASH_WORKERS } = process.env;
const WANTED = CRASH_POINTS === "all" ? Number.MAX_SAFE_INTEGER : Number(CRASH_POINTS);
const LINES_SHOWN = CRASH_AT ? Number.POSITIVE_INFINITY : 24;

async function work({ transcript, skip, count }: Job): Promise<Result> {
  const start = process.cpuUsage();
  let crashes: Crashes;
  try {
    crashes = await Crashes.open(transcript, Number(SEED));
  } catch (error) {
    return { commits: 0, cpuSeconds: 0, outcomes: [{ point: 0, failure: (error as Error).message }] };
  }
  const points = crashes.points();
  const outcomes: Outcome[] = [];
  for (const point of CRASH_AT ? [Number(CRASH_AT)] : points.slice(skip)) {
    if (compared(outcomes).length >= count) break;
    outcomes.push(await crashes.crashAfter(point));
  }
  crashes.close();
  const { user, system } = process.cpuUsage(start);
  return { commits: points.length, cpuSeconds: (user + system) / 1e6, outcomes };
}

function compared(outcomes: readonly Outcome[]): Outcome[] {
  return outcomes.filter(({ lost }) => !lost);
}

/** A transcript's share of the points follows the number of things that are done in it. */
function sizeOf({ text }: Transcript): number {
  return text.match(/^(\p{L}+>|@wait|@restart|@player)/gmu)?.length ?? 1;
}

function shareOut(count: number, transcripts: Transcript[], results: Map<Transcript, Result>): Job[] {
  const whole = transcripts.reduce((sum, transcript) => sum + sizeOf(transcript), 0);
  return transcripts.map((transcript) => ({
    transcript,
    skip: results.get(transcript)?.outcomes.length ?? 0,
    count: Math.ceil((count * sizeOf(transcript)) / whole),
  }));
}

function report({ name }: Transcript, { commits, cpuSeconds, outcomes }: Result): void {
  const failures = outcomes.filter(({ failure }) => failure);
  const verdict = failures.length > 0 ? `${failures.length} FAILED` : "ok";
  console.log(
    `${name}: ${compared(outcomes).length} of ${commits} commits, ${cpuSeconds.toFixed(1)} s of CPU, ${verdict}`,
  );
  for (const { point, failure = "" } of failures) {
    console.log(`\nSEED=${SEED} CRASH_ONLY=^${name} CRASH_AT=${point} npm run crash`);
    console.log(failure.split("\n").slice(0, LINES_SHOWN).join("\n"));
  }
}

async function runAll(jobs: Job[], results: Map<Transcript, Result>): Promise<void> {
  const runSome = async (): Promise<void> => {
    const worker = cluster.fork();
    worker.on("exit", (code) => code && process.exit(code));
    await once(worker, "message");
    for (let job = jobs.shift(); job; job = jobs.shift()) {
      worker.send(job);
      const [result] = (await once(worker, "message")) as [Result];
      report(job.transcript, result);
      const earlier = results.get(job.transcript)?.outcomes ?? [];
      results.set(job.transcript, { ...result, outcomes: [...earlier, ...result.outcomes] });
    }
    worker.disconnect();
  };
  await Promise.all(
    Array.from({ length: Math.min(Number(CRASH_WORKERS ?? availableParallelism()), jobs.length) }, runSome),
  );
}

async function main(): Promise<void> {
  const transcripts = TRANSCRIPTS.filter(({ name }) => new RegExp(CRASH_ONLY).test(name));
  transcripts.sort((a, b) => sizeOf(b) - sizeOf(a));
  const results = new Map<Transcript, Result>();
  const outcomes = (): Outcome[] => [...results.values()].flatMap((result) => result.outcomes);
  // Some transcripts have fewer commits than their share, and then the others make up for it.
  for (let open = transcripts; open.length > 0 && compared(outcomes()).length < WANTED; ) {
    await runAll(shareOut(WANTED - compared(outcomes()).length, open, results), results);
    open = [...results].flatMap(([one, { commits, outcomes }]) =>
      !CRASH_AT && outcomes.length < commits ? [one] : [],
    );
  }
  const all = outcomes();
  const count = (key: keyof Outcome): number => all.filter((outcome) => outcome[key]).length;
  const commits = [...results.values()].reduce((sum, result) => sum + result.commits, 0);
  console.log(`\n${compared(all).length} crash points of ${commits} commits in ${transcripts.length} transcripts`);
  console.log(`${count("reachedEnd")} played to the end, ${count("crashedTwice")} crashed again while recovering`);
  console.log(`${count("tookAgain")} came before the step was taken up, so that it was taken again`);
  for (const what of new Set(all.flatMap(({ lost }) => lost ?? [])))
    console.log(`${all.filter(({ lost }) => lost === what).length} more were not compared, because of ${what}`);
  console.log(`${count("failure")} failed, in ${Math.round(process.uptime())} s`);
  process.exitCode = count("failure") > 0 || all.length === 0 ? 1 : 0;
}

if (cluster.isPrimary) await main();
else {
  process.on("message", (job: Job) => void work(job).then((result) => process.send?.(result)));
  process.send?.("ready");
}
