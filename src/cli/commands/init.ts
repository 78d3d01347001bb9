// `mummer init`: copies a small world to start from.

import { constants, copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { Refusal } from "../../protocol/errors.ts";
import { PACKAGE_FOLDER } from "../../scripts/package-files.ts";
import { SETTINGS_FILE } from "../settings.ts";

const TEMPLATE = join(PACKAGE_FOLDER, "templates", "world");

export function addInitCommand(program: Command): void {
  program.command("init <dir>").description("make a small new world to start from").action(init);
}

function init(folder: string): void {
  if (existsSync(join(folder, SETTINGS_FILE))) {
    throw new Refusal(`${folder} is a world already: it has a ${SETTINGS_FILE}. Choose another folder.`);
  }
  for (const name of readdirSync(TEMPLATE, { recursive: true, encoding: "utf8" })) {
    const from = join(TEMPLATE, name);
    // npm leaves any file named .gitignore out of a package.
    if (statSync(from).isFile()) copy(from, join(folder, name === "gitignore" ? ".gitignore" : name));
  }
  console.log(`Made a new world in ${folder}. To play it, run this in that folder:\n\n  mummer serve --watch\n`);
}

function copy(from: string, to: string): void {
  if (existsSync(to)) {
    console.log(`Kept ${to} as it was.`);
    return;
  }
  try {
    mkdirSync(dirname(to), { recursive: true });
    copyFileSync(from, to, constants.COPYFILE_EXCL);
  } catch (error) {
    throw new Refusal(`Cannot write ${to} (${(error as Error).message}).`);
  }
}
