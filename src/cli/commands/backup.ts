// `mummer backup`: saves the whole of a data folder in one file.

import type { Command } from "commander";
import { type FolderOptions, withFolderOptions } from "../folder-options.ts";
import { loadSettings } from "../settings.ts";

export function addBackupCommand(program: Command): void {
  withFolderOptions(program.command("backup <file>"))
    .description("save the data folder in a new file; the server may be running")
    .action(backUpTo);
}

async function backUpTo(file: string, options: FolderOptions): Promise<void> {
  const { data } = loadSettings(options, process.env);
  const { backUp } = await import("../../store/sqlite-backup.ts");
  backUp(data, file);
  console.log(`Backed ${data} up to ${file}.`);
}
