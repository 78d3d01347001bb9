// `format-1/last/waits.db.gz` is what commit dd01822 saved at a clean stop, from play in `format-1/waits`.
// Never make it again.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../src/cli/play/stage.ts";
import { openSqliteStore } from "../../src/store/sqlite-store.ts";
import { tempFolder } from "../support/folders.ts";
import { settingsFor } from "../support/stage.ts";

const FIXTURE = join(import.meta.dirname, "format-1");

test.each([0, 2])("its calls, sleeps, locks and ticks go on, with %i crashes after the upgrade", async (crashes) => {
  const data = tempFolder();
  writeFileSync(join(data, "mummer.db"), gunzipSync(readFileSync(join(FIXTURE, "last/waits.db.gz"))));
  const stage = await Stage.open({ settings: settingsFor(join(FIXTURE, "waits")), store: await openSqliteStore(data) });
  onTestFinished(() => stage.close());
  for (let n = 0; n < crashes; n++) await stage.crash();
  const ann = await stage.join("Ann");
  expect(ann.take()).toContain("How many?");
  await stage.wait(201);
  for (const line of ["3", "log", "i"]) ann.send(line);
  await stage.settle();
  expect(ann.take()).toMatch(/Log: counted;delivered;a;b;applied;.*You have 23 gold\./s);
  expect(stage.errors).toEqual([]);
});
