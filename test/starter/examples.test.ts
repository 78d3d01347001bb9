import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { REFERENCE } from "../../src/sdk/reference.ts";
import { SCRIPTS } from "./support.ts";

test("every SDK function has an example in the starter world", () => {
  const code = SCRIPTS.map((path) => readFileSync(join(STARTER_WORLD, `${path}.lua`), "utf8"))
    .join("\n")
    .replace(/--.*/g, "");
  const unused = REFERENCE.filter(({ name }) => !new RegExp(`\\b${name}[({]`).test(code)).map(({ name }) => name);
  // It is only another name for `say`.
  expect(unused).toEqual(["onSay"]);
});

test("the manual's table of examples names only what exists", () => {
  const manual = readFileSync(new URL("../../docs/examples.md", import.meta.url), "utf8");
  const paths = [...manual.matchAll(/`([a-z]+\/[\w/.-]+)`/g)].map(([, path]) => join(STARTER_WORLD, path));
  expect(paths.length).toBeGreaterThan(40);
  expect(paths.filter((path) => !existsSync(path) && !existsSync(`${path}.lua`))).toEqual([]);
});
