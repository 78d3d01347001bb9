// Reading scripts: `cat`, `ls` and `grep`.

import { Refusal } from "../../protocol/errors.ts";
import { folderOf, type Path, pathOf } from "../../protocol/ids.ts";
import { linesOf } from "../../scripts/lines.ts";
import { pacer } from "../../scripts/pacer.ts";
import { plain } from "../../text/markup.ts";
import { denyReading } from "../../world/authority.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { needs, quoted } from "../targets.ts";
import { liveOrRefuse, pathAndVersions, versionText } from "./history.ts";
import { numbered } from "./listing.ts";
import { authorityOf, typedPath } from "./paths.ts";

const MOST_LINES = 200;

function capped(lines: readonly string[]): string {
  const more = lines.length > MOST_LINES ? [`... and ${lines.length - MOST_LINES} more.`] : [];
  return [...lines.slice(0, MOST_LINES), ...more].join("\n");
}

export function readableScripts(context: CommandContext, folder = ""): Path[] {
  const readable = (path: Path): boolean =>
    path.startsWith(`${folder}/`) && !denyReading(context.world, authorityOf(context, path), path);
  return [...context.world.library.paths()].filter(readable).sort();
}

/** The top folder is the empty path. */
function typedFolder(context: CommandContext, typed: string): Path {
  const here = pathOf(context.room);
  if (/^(here)?$/i.test(typed)) return folderOf(here);
  return folderOf(typedPath(context, `${typed}/_`));
}

export const cat: Command = {
  name: "cat",
  usage: "cat PATH [VERSION]",
  help: "Shows a script, or an earlier version of it.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    needs(rest, "Show which script? For this room's, type: cat here");
    const { path, versions } = pathAndVersions(context, rest, 1);
    const version = versions[0] ?? liveOrRefuse(context, path);
    const lines = linesOf(await versionText(context, path, version));
    context.tell([`#e${path}#n version ${version}`, ...numbered(lines)].join("\n"));
  },
};

export const ls: Command = {
  name: "ls",
  usage: "ls [FOLDER]",
  help: "Lists the scripts and folders in a folder, by default this room's.",
  group: "Building",
  role: "builder",
  run(context, rest): void {
    const folder = typedFolder(context, rest);
    const names = readableScripts(context, folder).map((path) => path.slice(folder.length + 1).replace(/\/.*/, "/"));
    if (names.length === 0) throw new Refusal(`There is nothing in ${folder}/ that you can read.`);
    const mark = (name: string): string =>
      context.world.library.faults.has(`${folder}/${name}`) ? " #r(broken)#k" : "";
    context.tell(`#e${folder}/#n\n${capped([...new Set(names)].map((name) => `  ${name}${mark(name)}`))}`);
  },
};

export const grep: Command = {
  name: "grep",
  usage: "grep TEXT [/FOLDER]",
  help: "Finds the lines that hold some text, in any letter case, in the scripts that you can read.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    needs(rest, "Find what?");
    const [, typed = "", folder = "/"] = /^(.+?)(?:\s+([/~]\S*))?$/s.exec(rest) ?? [];
    const wanted = typed.replace(/^"(.+)"$/s, "$1").toLowerCase();
    const found: string[] = [];
    const pace = pacer();
    for (const path of readableScripts(context, typedFolder(context, folder))) {
      const text = context.world.library.source(path)?.text ?? "";
      for (const [i, line] of (text.toLowerCase().includes(wanted) ? linesOf(text) : []).entries()) {
        if (line.toLowerCase().includes(wanted))
          found.push(`#b${path}:${i + 1}:#k ${plain(line.trim().slice(0, 200))}`);
      }
      await pace();
    }
    context.tell(capped(found) || `No script holds ${quoted(typed)}.`);
  },
};
