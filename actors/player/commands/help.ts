// Help on commands.

import { hasRole } from "../../../src/protocol/accounts.ts";
import { Refusal } from "../../../src/protocol/errors.ts";
import { plain } from "../../../src/text/markup.ts";
import type { Command } from "../command.ts";
import { commandBeginning, commandNamed } from "../dispatch.ts";
import type { Doing } from "../doing.ts";
import { quoted } from "../targets.ts";
import { COMMANDS } from "./index.ts";

export const help: Command = {
  name: "help",
  aliases: ["?"],
  usage: "help [COMMAND]",
  help: "Lists the commands, or explains one.",
  group: "Account",
  run(doing, rest): void {
    if (rest === "") {
      overview(doing);
      return;
    }
    const word = rest.toLowerCase();
    const command = commandNamed(word, doing.player.account.role) ?? commandBeginning(word);
    if (!command) throw new Refusal(`There is no help on ${quoted(rest)}. Type help for the list of commands.`);
    const aliases = command.aliases?.length ? [`Also: ${command.aliases.join(", ")}`] : [];
    doing.tell([`#e${plain(command.usage)}#n`, plain(command.help), ...aliases].join("\n"));
  },
};

function overview(doing: Doing): void {
  const groups = new Map<string, string[]>();
  for (const { name, group, role = "player" } of COMMANDS) {
    if (hasRole(doing.player.account.role, role)) groups.set(group, [...(groups.get(group) ?? []), name]);
  }
  const lines = [...groups].map(([group, names]) => `#e${group}:#n ${names.join(", ")}`);
  const advice =
    "Most can be shortened, and rooms and things add verbs of their own. For more, type help and a command.";
  doing.tell([...lines, advice].join("\n"));
}
