// A script's versions: `history`, `diff`, `rollback` and `remove`.

import { Refusal } from "../../protocol/errors.ts";
import type { Path } from "../../protocol/ids.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyEdit } from "../../world/authority.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { needs } from "../targets.ts";
import { timeText, trailingTime } from "../times.ts";
import { rollBackFolder, rollbackNote } from "./folder-rollback.ts";
import { difference } from "./listing.ts";
import { authorityOf, isFolder, readablePath, typedPath } from "./paths.ts";
import { breakages, liveVersion, saveOrRefuse } from "./saving.ts";

const MOST_SHOWN = 50;

export function pathAndVersions(
  context: CommandContext,
  rest: string,
  most: number,
): { path: Path; versions: number[] } {
  const [typed = "", ...words] = rest.replace(/\sversion\s/gi, " ").split(/\s+/);
  if (words.length > most || words.some((word) => !/^v?\d{1,9}$/i.test(word))) {
    throw new Refusal("After the path come only version numbers, as history shows them.");
  }
  return {
    path: readablePath(context, typed || "here"),
    versions: words.map((word) => Number(word.replace(/v/i, ""))),
  };
}

export function liveOrRefuse(context: CommandContext, path: Path): number {
  const version = liveVersion(context, path);
  if (version === 0)
    throw new Refusal(plain(context.world.library.faults.get(path) ?? `There is no script at ${path}.`));
  return version;
}

export async function versionText({ world }: CommandContext, path: Path, version: number): Promise<string> {
  const text = await world.library.version(path, version);
  if (text === undefined) throw new Refusal(`${path} has no version ${version}. Type: history ${path}`);
  return text;
}

function versionBefore(path: Path, version: number): number {
  if (version <= 1) throw new Refusal(`${path} has no earlier version.`);
  return version - 1;
}

export const history: Command = {
  name: "history",
  usage: "history PATH",
  help: "Lists a script's versions, with who saved each and when (UTC), and which were rollbacks.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    const { path } = pathAndVersions(context, rest, 0);
    const entries = await context.world.library.history(path);
    if (entries.length === 0) throw new Refusal(`There has never been a script at ${path}.`);
    const lines = entries
      .slice(-MOST_SHOWN)
      .map(({ version, time, author, live, note }) =>
        ["", version, timeText(time), author, live ? "(live)" : "", note ?? ""].join("  ").trimEnd(),
      );
    context.tell([`#e${path}#n`, ...lines].join("\n"));
  },
};

export const diff: Command = {
  name: "diff",
  usage: "diff PATH [FROM [TO]]",
  help: "Shows what changed between two versions. By default, what the live version changed.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    const { path, versions } = pathAndVersions(context, rest, 2);
    const to = versions[1] ?? liveOrRefuse(context, path);
    const from = versions[0] ?? versionBefore(path, to);
    const changes = difference(await versionText(context, path, from), await versionText(context, path, to));
    context.tell(`#e${path}#n from version ${from} to ${to}\n${changes}`);
  },
};

export const rollback: Command = {
  name: "rollback",
  usage: "rollback PATH [VERSION] | rollback FOLDER to TIME",
  help: "Saves an earlier version's text as the newest. By default, the one before the live one; for a removed script, its last. With a date and time (UTC), or a span such as 2h, it puts a whole folder back as it was then, after showing what that would do.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    needs(rest, "Roll back which script? For this room's, type: rollback here");
    const line = rest.replace(/\sto(\s+(?:version\s+|v)?\d+)$/i, "$1");
    const [folder, when] = /^(\S+)\s+to\s(.+)$/is.exec(line)?.slice(1) ?? trailingTime(line);
    if (folder && !/^to$/i.test(folder) && when) return rollBackFolder(context, folder, when);
    if (/^to\s|\sto$/i.test(line)) throw new Refusal("Roll back which folder, and to when? Try: rollback ~ to 2h");
    const { path, versions } = pathAndVersions(context, line, 1);
    if (isFolder(context, path))
      throw new Refusal(`${path} is a folder, which goes back to a time. Try: rollback ${path} to 2h`);
    const basedOn = liveVersion(context, path);
    const version =
      versions[0] ?? (basedOn > 0 ? versionBefore(path, basedOn) : (await context.world.library.history(path)).length);
    const text = await versionText(context, path, version || 1);
    await saveOrRefuse(context, { path, basedOn, text }, rollbackNote(version || 1));
  },
};

export const remove: Command = {
  name: "rm",
  usage: "rm PATH",
  help: "Removes a script. Its history stays, so rollback brings it back.",
  group: "Building",
  role: "builder",
  audited: true,
  async run(context, rest): Promise<void> {
    needs(rest, "Remove which script?");
    const { library, settings } = context.world;
    const path = typedPath(context, rest);
    demand(denyEdit(context.world, authorityOf(context, path), path));
    if (path === settings.start) throw new Refusal("The start room cannot be removed.");
    const result = await library.remove(path, context.name);
    if (result.status === "absent") throw new Refusal(`There is no script at ${path}.`);
    const warnings = breakages(result.broke).map((warning) => `Warning: ${plain(warning)}`);
    context.tell([`Removed ${path}. To bring it back, type: rollback ${path}`, ...warnings].join("\n"));
  },
};
