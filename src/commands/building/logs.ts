// `errors` and `log`: what scripts have reported.

import type { Owner } from "../../protocol/ids.ts";
import type { Report } from "../../protocol/overseer-messages.ts";
import { linesOf } from "../../scripts/lines.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyControl, denyReading } from "../../world/authority.ts";
import { wordsOf } from "../../world/matching.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { timeText } from "../times.ts";
import { faultsOf, listFaults, ownersOf, troubleOf, typedOwner } from "./faults.ts";
import { numbered } from "./listing.ts";
import { authorityOf } from "./paths.ts";

const SHOWN = 5;
const SHOWN_PRINTS = 20;
const SHOWN_FAULTS = 50;

interface Request {
  readonly owners: ReadonlySet<Owner>;
  readonly count: number;
}

/** `[BUILDER] [N]`. Only a wizard can name someone else. */
function requestIn(context: CommandContext, rest: string, usually: number): Request {
  const words = wordsOf(rest);
  const count = Number(words.find((word) => /^\d+$/.test(word)) ?? usually);
  const named = words.find((word) => !/^\d+$/.test(word));
  if (!named) return { owners: ownersOf(context), count };
  const owner = typedOwner(context, named);
  const folder = context.world.areas.get(owner) ? `${owner}/` : `/home/${owner}/`;
  demand(denyControl(context.world, authorityOf(context, folder), folder));
  return { owners: new Set([owner]), count };
}

function latest(context: CommandContext, { owners, count }: Request, kind: Report["kind"]): readonly Report[] {
  const reports = [...owners].flatMap((owner) => context.world.reports.of(owner, kind));
  return reports.sort((a, b) => a.time - b.time).slice(-count);
}

/** The innermost line that the reader may see, as it stood in the version that was running. */
async function sourceLine(context: CommandContext, { text, traceback, versions }: Report): Promise<string[]> {
  const { library } = context.world;
  for (const where of [text, ...traceback]) {
    const [, path = "", line] = /^(\/[^\s:]+):(\d+):/.exec(where) ?? [];
    const version = versions?.[path];
    if (version === undefined || denyReading(context.world, authorityOf(context, path), path)) continue;
    const live = library.source(path);
    const isLive = live?.version === version;
    const lines = linesOf(isLive ? live.text : ((await library.version(path, version)) ?? ""));
    const since = isLive ? "" : ` (${path} has been ${live ? "saved" : "removed"} since)`;
    return [`In version ${version}${since}:`, ...numbered(lines, Number(line), Number(line))].map((row) => `  ${row}`);
  }
  return [];
}

export const errors: Command = {
  name: "errors",
  usage: "errors [BUILDER] [N]",
  help: "Shows the latest errors in your scripts, each with its version, its line of source and its traceback, and the scripts that do not load. A wizard sees the world's too, and can name a builder or an area.",
  group: "Debugging",
  role: "builder",
  async run(context, rest): Promise<void> {
    const request = requestIn(context, rest, SHOWN);
    const reports = latest(context, request, "error");
    const sources = await Promise.all(reports.map((report) => sourceLine(context, report)));
    const lines = reports.flatMap((report, index) => [
      `#b${timeText(report.time)} ${plain(report.actor)}#k`,
      `#r${plain(report.text)}#k`,
      ...(sources[index] ?? []),
      ...report.traceback.map((frame) => `    ${plain(frame)}`),
    ]);
    const unseen = faultsOf(context, request.owners).filter((fault) => !reports.some(({ text }) => text === fault));
    lines.push(...listFaults(unseen, SHOWN_FAULTS));
    context.tell(lines.join("\n") || "There have been no errors since the server started.");
  },
};

export const log: Command = {
  name: "log",
  usage: "log [BUILDER] [N] | log off | log on",
  help: "Shows what your scripts last printed. Printed lines and errors also appear as they happen, unless you turn that off.",
  group: "Debugging",
  role: "builder",
  run(context, rest): void {
    if (/^(on|off)$/i.test(rest)) {
      context.player.followsLog = rest.toLowerCase() === "on";
      context.tell(`Printed lines and errors will ${context.player.followsLog ? "" : "not "}appear as they happen.`);
      return;
    }
    const request = requestIn(context, rest, SHOWN_PRINTS);
    const lines = latest(context, request, "print").map(
      ({ time, actor, text }) => `#b${timeText(time)} ${plain(actor)}#k ${plain(text)}`,
    );
    context.tell(lines.join("\n") || "Nothing has been printed since the server started.");
    const trouble = troubleOf(context, request.owners);
    if (trouble.length > 0) context.tell([...trouble, `To read more, type: errors ${plain(rest)}`.trim()].join("\n"));
  },
};
