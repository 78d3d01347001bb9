import { readdirSync } from "node:fs";
import { onTestFinished } from "vitest";
import { Stage } from "../../src/cli/play/stage.ts";
import { isRoom } from "../../src/protocol/ids.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { settingsFor } from "../support/stage.ts";

/** The path of every script outside /std. */
export const SCRIPTS = readdirSync(STARTER_WORLD, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".lua"))
  .map((file) => `/${file.replaceAll("\\", "/").slice(0, -4)}`)
  .filter((path) => !path.startsWith("/std/"))
  .sort();

export const ROOMS = SCRIPTS.filter(isRoom);

export async function openStarter(seed = 1) {
  const stage = await Stage.open({ settings: settingsFor(STARTER_WORLD), seed });
  onTestFinished(() => stage.close());
  return stage;
}
