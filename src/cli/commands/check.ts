// `mummer check`: loads every script without serving, and lists what is wrong.

import { join, relative } from "node:path";
import type { Command } from "commander";
import { misnamedFiles } from "../../net/web-folder.ts";
import { fileOf, isRoom } from "../../protocol/ids.ts";
import { systemClock } from "../../runtime/clock.ts";
import { seededRandom } from "../../runtime/seeded-random.ts";
import { isCatalogue } from "../../scripts/catalogue-files.ts";
import { loadSettings } from "../../server/settings.ts";
import { openSqliteStore } from "../../store/sqlite-store.ts";
import { languageFaults } from "../../world/catalogue-faults.ts";
import { looseEnds } from "../../world/loose-ends.ts";
import { worldScenarioFaults } from "../../world/scenario-faults.ts";
import type { World } from "../../world/world.ts";
import { type FolderOptions, withWorldOption } from "../folder-options.ts";

export function addCheckCommand(program: Command): void {
  withWorldOption(program.command("check"))
    .description("load every script without serving, and list the faults")
    .action(check);
}

async function check({ world: folder }: FolderOptions): Promise<void> {
  const settings = loadSettings({ world: folder }, process.env);
  const [{ default: pino }, { Engine }] = await Promise.all([import("pino"), import("../../server/engine.ts")]);
  const store = await openSqliteStore(":memory:");
  const log = pino({ level: "silent" });
  const { engine } = await Engine.open({ settings, store, log, clock: systemClock, random: seededRandom(1) });
  const faults = worldFaults(engine.world).map((fault) => withFileName(fault, settings.world));
  const count = [...engine.world.library.paths()].length;
  const notes = notesOn(engine.world, settings.world);
  const warnings = await warningsOn(engine.world);
  await engine.stop();
  for (const fault of faults) console.log(fault);
  for (const warning of warnings) console.log(`Warning: ${withFileName(warning, settings.world)}`);
  for (const note of notes) console.log(`Note: ${note}`);
  console.log(`${count} scripts loaded; ${faults.length} ${faults.length === 1 ? "fault" : "faults"}.`);
  if (faults.length > 0) process.exitCode = 1;
}

function pathsToCheck({ library }: World): string[] {
  return [...library.paths()].filter((path) => !library.summary(path)?.untried).sort();
}

function worldFaults(world: World): string[] {
  const { library, settings } = world;
  const { start } = settings;
  const startIsThere = isRoom(start) && (library.source(start) ?? library.faults.has(start));
  const faults = [
    ...(startIsThere ? [] : [`mummer.toml: start: no room at ${start}`]),
    ...languageFaults(world),
    ...library.faults.values(),
    ...pathsToCheck(world).flatMap((path) => looseEnds(world, path)),
    ...worldScenarioFaults(world),
  ];
  return [...new Set(faults)];
}

/** Likely slips, none of which is a fault. */
async function warningsOn(world: World): Promise<string[]> {
  const linter = new (await import("../../sdk/lint.ts")).Linter(world);
  const warnings: string[] = [];
  for (const path of pathsToCheck(world)) warnings.push(...(await linter.warningsOf(path)));
  return warnings;
}

/** What has no effect, which may be meant. */
function notesOn({ library, settings, text }: World, folder: string): string[] {
  const paths = [...library.paths()];
  const unused = paths.filter((path) => isCatalogue(path) && !text.files.some(({ name }) => name === path));
  return [
    ...unused.map((path) => `${path.slice(1)} is not in use, since the setting language is "${settings.language}".`),
    ...misnamedFiles(folder).map(({ found, name }) => `web/${found} is not served. Name it ${name}.`),
  ];
}

/** So that a terminal or an editor can open the place. */
function withFileName(fault: string, folder: string): string {
  const path = /^\/[^\s:]+(?=:)/.exec(fault)?.[0];
  if (path === undefined || path.startsWith(`${folder}/`)) return fault;
  return relative(".", join(folder, fileOf(path))) + fault.slice(path.length);
}
