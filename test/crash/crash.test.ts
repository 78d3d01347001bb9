// A seeded sample of crash points. `npm run crash` takes 10,000, and main.ts says how to look into one.

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Steps } from "../../src/runtime/steps.ts";
import { EXTREMES, translate } from "../lua/tiers.ts";
import { everyNth } from "../support/full-run.ts";
import { Crashes } from "./crashes.ts";
import { TRANSCRIPTS } from "./transcripts.ts";

const SEED = Number(process.env.SEED ?? 1);

/** How many points of each. Between them they wait in every way that a task can. */
const SAMPLE = {
  "commands/things.play": 8,
  "conversations/exchange.play": 8,
  "conversations/questions.play": 6,
  "field-sets/two-parties.play": 8,
  "restarts/calls.play": 8,
  "restarts/verdicts.play": 8,
  "sdk/hooks.play": 6,
  "std/combat.play": 6,
  "std/society/trade.play": 6,
  "starter/first-purchase.play": 4,
};

async function open(name: string) {
  const transcript = TRANSCRIPTS.find((other) => other.name === name);
  if (!transcript) throw new Error(`there is no transcript ${name}`);
  const crashes = await Crashes.open(transcript, SEED);
  onTestFinished(crashes.close);
  return crashes;
}

async function compare(name: string, count: number, settings = ""): Promise<void> {
  const crashes = await open(name);
  let compared = 0;
  for (const point of crashes.points()) {
    const { failure, lost } = await crashes.crashAfter(point);
    if (failure) expect.fail(`${settings}SEED=${SEED} CRASH_ONLY=^${name} CRASH_AT=${point} npm run crash\n${failure}`);
    if (!lost && ++compared === count) break;
  }
  expect(compared).toBe(count);
}

test.each(Object.entries(SAMPLE))("%s goes the same after a crash", (name, count) => compare(name, count));

describe.each(EXTREMES)("with functions translated %s,", (policy) => {
  test.each(everyNth(7, Object.entries(SAMPLE)))("%s goes the same after a crash", (name, count) => {
    translate(policy);
    return compare(name, count / 2, `TRANSLATE=${policy} `);
  });
});

test("a reload that failed is not taken for one that worked", async () => {
  const crashes = await open("building/reloading.play");
  for (const point of crashes
    .points()
    .toSorted((a, b) => b - a)
    .slice(0, 8))
    expect((await crashes.crashAfter(point)).failure).toBeUndefined();
});

test("it fails if a step that was taken before the crash is taken again", async () => {
  const crashes = await open("conversations/exchange.play");
  const forgetting = vi.spyOn(Steps.prototype, "recall").mockReturnValue(undefined);
  for (const point of crashes.points()) {
    const { failure } = await crashes.crashAfter(point);
    // Something has been handed over or said twice.
    if (!failure?.match(/^ {2}\+ player:\w+: "You (receive|hand over)/m)) continue;
    forgetting.mockRestore();
    expect((await crashes.crashAfter(point)).failure).toBeUndefined();
    return;
  }
  expect.fail("no crash point showed an effect twice");
});
