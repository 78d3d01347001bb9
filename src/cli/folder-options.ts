// The flags that say which world a command is about.

import type { Command } from "commander";

export interface FolderOptions {
  readonly world?: string;
  readonly data?: string;
}

export function withWorldOption(command: Command): Command {
  const help = "the world's folder (default: this one if it has a mummer.toml, else the starter world)";
  return command.option("--world <dir>", help);
}

export function withFolderOptions(command: Command): Command {
  return withWorldOption(command).option("--data <dir>", "where the world is saved (default: ./data)");
}
