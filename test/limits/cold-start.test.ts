// A top level that runs out of time only because the server is cold.

import { expect, test } from "vitest";
import { Blueprints } from "../../src/sdk/blueprints.ts";
import { countTime } from "../support/counted-time.ts";
import { openStage } from "../support/stage.ts";

/** Gives a function that tries out a room, as a save does. Its top level is slow the first `slowRuns` times. */
async function slowAtFirst(path: string, slowRuns: number) {
  const { world } = await openStage();
  const { library } = world;
  const pass = countTime();
  const counted = performance.now;
  let runs = 0;
  const read = (needed: string) => {
    // The room's first line asks for this library, so each run is counted once.
    if (needed === "/std/lib/rules") runs++;
    return needed === path ? source : library.source(needed);
  };
  const source = { path, version: 1, text: 'require("/std/lib/rules") for _ = 1, 20000 do end' };
  performance.now = () => {
    if (runs <= slowRuns) pass(2);
    return counted();
  };
  return () => new Blueprints(world.limits, world.ownerOf, () => world).inspect(path, read);
}

test("a script of the world gets a second try, and no third", async () => {
  expect(await slowAtFirst("/town/well", 1)).not.toThrow();
  expect(await slowAtFirst("/town/well", 2)).toThrow("limits.unyielding_ms");
});

test("a builder's script gets one try", async () => {
  expect(await slowAtFirst("/home/bea/well", 1)).toThrow("limits.unyielding_ms");
});
