// `mummer export`: writes the live scripts to a folder that can be served or kept in git.

import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { Refusal } from "../../protocol/errors.ts";
import { exportWorld, undeclaredMoves } from "../../scripts/export.ts";
import { openStore } from "../../server/open-store.ts";
import { SETTINGS_FILE } from "../../server/settings.ts";
import { type StoreOptions, settingsOf, withStoreOptions } from "../folder-options.ts";
import { withJournal } from "../with-journal.ts";

const MOVES_ADVICE = `Some scripts have been moved. So that check, test and a new world know their old paths, add this to ${SETTINGS_FILE}:`;

export function addExportCommand(program: Command): void {
  withStoreOptions(program.command("export <dir>"))
    .description("write the live scripts to files; the server may be running")
    .action(exportTo);
}

async function exportTo(folder: string, options: StoreOptions): Promise<void> {
  const settings = settingsOf(options);
  const { written, unchanged, deleted, faults, moves } = await withJournal(
    await openStore(settings, "read"),
    async (journal) => {
      prepare(folder, settings.world);
      return { ...(await exportWorld(journal, folder)), moves: await undeclaredMoves(journal, settings.moved) };
    },
  );
  console.log(`Exported to ${folder}: ${written} written, ${unchanged} unchanged, ${deleted} deleted.`);
  if (moves.length > 0) console.log([MOVES_ADVICE, ...moves].join("\n"));
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
}

function prepare(folder: string, world: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    const settings = join(folder, SETTINGS_FILE);
    if (!existsSync(settings)) copyFileSync(join(world, SETTINGS_FILE), settings);
  } catch (error) {
    throw new Refusal(`Cannot write to ${folder} (${(error as Error).message}).`);
  }
}
