// The package's libraries are tried only as a part of the scripts that use them.

import { expect, test } from "vitest";
import { compiledAlready } from "../../src/sdk/chunks.ts";
import { openStage } from "../support/stage.ts";

const MAGIC = "/std/lib/features/magic";
const BROKEN_MANA = { "/std/lib/magic/mana": "return {}" };

test("a feature that the world does not use is not even compiled", async () => {
  const stage = await openStage();
  await (await stage.join("Ann")).type("look", "score");
  const { library } = stage.world;
  const features = [...library.paths()].filter((path) => path.startsWith("/std/lib/features/"));
  expect(features).toContain(MAGIC);
  expect(features.filter((path) => compiledAlready(library.source(path)))).toEqual([]);
});

test("a world's file that would break a feature is a fault only once the feature is turned on", async () => {
  const stage = await openStage(BROKEN_MANA);
  expect(stage.errors).toEqual([]);
  await expect(stage.save("/town/plugins/magic", `inherit("${MAGIC}")`)).rejects.toThrow(`${MAGIC}:`);
});

test("a world's own copy of a library is always tried", async () => {
  const stage = await openStage({ [MAGIC]: "oops(" });
  expect(stage.errors).toEqual([expect.stringContaining(`${MAGIC}:1:`)]);
});
