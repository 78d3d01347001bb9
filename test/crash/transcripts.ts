// The transcripts that are played with crashes: the gameplay tests, and the starter world's.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_FOLDER, STARTER_WORLD } from "../../src/scripts/package-files.ts";
import type { Transcript } from "./crashes.ts";

/** It has nothing but a room to start in. */
export const BARE_WORLD: string = join(PACKAGE_FOLDER, "test/crash/bare-world");

function transcriptsIn(folder: string, prefix: string, world: string): Transcript[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".play"))
    .sort()
    .map((file) => ({
      name: prefix + file.replaceAll("\\", "/"),
      text: readFileSync(join(folder, file), "utf8"),
      world,
    }));
}

export const TRANSCRIPTS: readonly Transcript[] = [
  ...transcriptsIn(join(PACKAGE_FOLDER, "test/gameplay"), "", BARE_WORLD),
  ...transcriptsIn(join(STARTER_WORLD, "tests"), "starter/", STARTER_WORLD),
];
