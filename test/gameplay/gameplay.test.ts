// Plays every transcript in this folder, each in a world of its own making.

import { readdirSync, readFileSync } from "node:fs";
import { test, vi } from "vitest";
import { meter } from "../../src/lua/meter.ts";
import { expectPlay } from "../support/stage.ts";

const folder = new URL(".", import.meta.url);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".play"));

const playFile = (name: string) => expectPlay(name, readFileSync(new URL(name, folder), "utf8"));

test.each(files.sort())("%s", playFile);

test("stalls of the machine do not change the order in which scripts run", async () => {
  const now = performance.now.bind(performance);
  let readings = 0;
  const stalling = vi.spyOn(performance, "now").mockImplementation(() => {
    // Only while Lua runs, since waiting for the world to settle reads the time without pause.
    if (meter.watcher) readings++;
    return now() + 70 * Math.floor(readings / 101);
  });
  await playFile("std/duels.play").finally(() => stalling.mockRestore());
});
