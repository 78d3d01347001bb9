// Imported worlds for tests.

import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { tempFolder } from "../support/folders.ts";
import { runMummer } from "../support/process.ts";

export const AREAS = fileURLToPath(new URL("areas", import.meta.url));
export const AREA_LIST = `${AREAS}/area.lst`;

export async function importWorld(...args: string[]) {
  const world = tempFolder();
  const { code, stdout, stderr } = await runMummer(["import", "rom", ...args, "--out", world], { cwd: process.cwd() });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return { world, stdout };
}
