// The record of privileged acts.

import { type AuditRecord, writeAudit } from "../../accounts/audit.ts";
import { hasRole } from "../../protocol/accounts.ts";
import { plain } from "../../text/markup.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { timeText } from "../times.ts";

const MOST_SHOWN = 50;

export function recordAct({ world, name }: CommandContext, act: string): void {
  writeAudit(world, name, act);
}

/** Records each use by a wizard, before it runs and so whether or not it works. */
export function withAudit(command: Command): Command {
  if (!command.audited) return command;
  return {
    ...command,
    run(context, rest): Promise<void> | void {
      if (hasRole(context.player.account.role, "wizard")) recordAct(context, `typed ${command.name} ${rest}`.trim());
      return command.run(context, rest);
    },
  };
}

export const audit: Command = {
  name: "audit",
  usage: "audit [DATE] [WORDS]",
  help: "Shows the latest privileged acts of today (UTC), or of a day, month or year such as 2031-04, that hold the words.",
  group: "Running the game",
  role: "wizard",
  async run(context, rest): Promise<void> {
    const { journal, clock } = context.world;
    const [, date = timeText(clock.now()).slice(0, 10), words = ""] =
      /^(\d{4}(?:-\d\d){0,2})?\s*(.*)$/s.exec(rest) ?? [];
    const lines = (await journal.scan<AuditRecord>("audit", date))
      .map(([, { time, who, act }]) => `${timeText(time)}  ${who} ${act}`)
      .filter((line) => line.toLowerCase().includes(words.toLowerCase()));
    const earlier = lines.length > MOST_SHOWN ? [`(${lines.length - MOST_SHOWN} earlier ones are left out.)`] : [];
    context.tell(
      plain([...earlier, ...lines.slice(-MOST_SHOWN)].join("\n")) || `Nothing like that is recorded for ${date}.`,
    );
  },
};
