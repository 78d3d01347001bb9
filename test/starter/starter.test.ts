import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { runMummer } from "../support/process.ts";
import { expectPlay } from "../support/stage.ts";

const folder = join(STARTER_WORLD, "tests");

test.each(readdirSync(folder))("%s", (name) =>
  expectPlay(name, readFileSync(join(folder, name), "utf8"), STARTER_WORLD),
);

test("the starter world passes mummer check", async () => {
  expect(await runMummer(["check"])).toMatchObject({ code: 0, stdout: expect.stringContaining("0 faults") });
});
