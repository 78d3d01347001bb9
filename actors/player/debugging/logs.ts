// `errors` and `log`: what scripts have reported.

import { accountOf } from "../../../src/protocol/ids.ts";
import type { Report } from "../../../src/protocol/overseer-messages.ts";
import { plain } from "../../../src/text/markup.ts";
import { demand, denyControl, denyReading } from "../../../src/world/authority.ts";
import { wordsOf } from "../../../src/world/matching.ts";
import { linesOf, numbered, timeText } from "../building/listing.ts";
import { authorityOf } from "../building/paths.ts";
import type { Command } from "../command.ts";
import type { Doing } from "../doing.ts";

const SHOWN = 5;
const SHOWN_PRINTS = 20;

/** `[BUILDER] [N]`. Only a wizard can name someone else. */
function latest(doing: Doing, rest: string, kind: Report["kind"], usually: number): readonly Report[] {
  const words = wordsOf(rest);
  const count = Number(words.find((word) => /^\d+$/.test(word)) ?? usually);
  const named = words.find((word) => !/^\d+$/.test(word));
  if (named) demand(denyControl(authorityOf(doing), `/home/${named}/`));
  const owners = new Set(named ? [named] : [authorityOf(doing), accountOf(doing.id)]);
  const reports = [...owners].flatMap((owner) => doing.world.reports.of(owner, kind));
  return reports.sort((a, b) => a.time - b.time).slice(-count);
}

function sourceLine(doing: Doing, { text, traceback, time }: Report): string[] {
  const { library } = doing.world;
  for (const where of [text, ...traceback]) {
    const [, path = "", line] = /^(\/[^\s:]+):(\d+):/.exec(where) ?? [];
    const source = library.source(path);
    if (!source || denyReading(authorityOf(doing), path)) continue;
    if (library.savedAt(path) > time) return [`  (${path} has been saved since)`];
    return numbered(linesOf(source.text), Number(line), Number(line)).map((shown) => `  ${shown}`);
  }
  return [];
}

export const errors: Command = {
  name: "errors",
  usage: "errors [BUILDER] [N]",
  help: "Shows the latest errors in your scripts, each with its line of source and its traceback. A wizard sees the world's too, and can name a builder.",
  group: "Debugging",
  role: "builder",
  run(doing, rest): void {
    const lines = latest(doing, rest, "error", SHOWN).flatMap((report) => [
      `#b${timeText(report.time)} ${plain(report.actor)}#k`,
      `#r${plain(report.text)}#k`,
      ...sourceLine(doing, report),
      ...report.traceback.map((frame) => `    ${plain(frame)}`),
    ]);
    doing.tell(lines.join("\n") || "There have been no errors since the server started.");
  },
};

export const log: Command = {
  name: "log",
  usage: "log [BUILDER] [N] | log off | log on",
  help: "Shows what your scripts last printed. Printed lines and errors also appear as they happen, unless you turn that off.",
  group: "Debugging",
  role: "builder",
  run(doing, rest): void {
    if (/^(on|off)$/i.test(rest)) {
      doing.player.followsLog = rest.toLowerCase() === "on";
      doing.tell(`Printed lines and errors will ${doing.player.followsLog ? "" : "not "}appear as they happen.`);
      return;
    }
    const lines = latest(doing, rest, "print", SHOWN_PRINTS).map(
      ({ time, actor, text }) => `#b${timeText(time)} ${plain(actor)}#k ${plain(text)}`,
    );
    doing.tell(lines.join("\n") || "Nothing has been printed since the server started.");
  },
};
