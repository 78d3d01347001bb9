// Where players come from: `logins`, `bans`, and the `ban` of an address.

import { networkOf } from "../../accounts/changes.ts";
import type { Visit } from "../../accounts/visits.ts";
import { playerOf } from "../../protocol/accounts.ts";
import { overLimit, Refusal } from "../../protocol/errors.ts";
import { plain } from "../../text/markup.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { quoted } from "../targets.ts";
import { timeText } from "../times.ts";
import { entryLine, entryOf } from "./register-entries.ts";

const MOST_SHOWN = 50;

/** No name begins with a digit, or holds a colon. */
export function beginsWithAddress(rest: string): boolean {
  return /^["'[]?(\d|[\da-f]*:[\da-f]*:)/i.test(rest);
}

/** The address, which may have spaces around its slash, and what follows. */
export function splitAddress(rest: string): [address: string, rest: string] {
  const [, address = "", after = ""] = /^(\S*)\s*(.*)$/s.exec(rest.replace(/^([^\s/]+)\s*\/\s*/, "$1/")) ?? [];
  return [address, after];
}

export async function banAddress(context: CommandContext, typed: string): Promise<void> {
  const { admission, journal, limits } = context.world;
  const [address, rest] = splitAddress(typed);
  const { text } = networkOf(address);
  const entry = entryOf(context, rest);
  await journal.exclusive(() => {
    if (!admission.bans.get(text) && admission.bans.all().length >= limits.address_bans)
      throw overLimit("too many addresses are banned", "address_bans", limits.address_bans);
    admission.bans.set(text, entry);
  });
  const end = entry.expires === null ? `you type: unban ${text}` : `${timeText(entry.expires)} UTC.`;
  context.tell(`${text} is now banned, until ${end}\nWhoever is there is dropped, except wizards and admins.`);
}

export const bans: Command = {
  name: "bans",
  usage: "bans",
  help: "Lists the banned accounts, addresses and networks, with the reasons. Times are in UTC.",
  group: "Running the game",
  role: "wizard",
  yields: true,
  run(context): void {
    const { accounts, admission } = context.world;
    const names = accounts.banned().map(({ name }) => `${name}  ${accounts.banOf(name)}`.trimEnd());
    context.tell(plain([...names, ...admission.bans.all().map(entryLine)].join("\n")) || "Nobody is banned.");
  },
};

async function visitsOf({ world }: CommandContext, rest: string): Promise<{ visits: Visit[]; isWhole: boolean }> {
  const { visits } = world.admission;
  if (beginsWithAddress(rest)) return visits.latestFrom(MOST_SHOWN + 1, networkOf(splitAddress(rest)[0]));
  const account = world.accounts.findTyped(rest.replace(/["']/g, ""));
  if (rest !== "" && !account) throw new Refusal(`There is no player called ${quoted(rest)}.`);
  return { visits: await visits.latest(MOST_SHOWN + 1, account && playerOf(account)), isWhole: true };
}

export const logins: Command = {
  name: "logins",
  usage: "logins [NAME | ADDRESS[/BITS]]",
  help: "Shows the latest logins and failed attempts (UTC) of a player, from an address or network, or of everyone.",
  group: "Running the game",
  role: "wizard",
  yields: true,
  audited: true,
  async run(context, rest): Promise<void> {
    const { accounts, settings } = context.world;
    if (settings.logins_days === 0) throw new Refusal("No logins are kept, since the setting logins_days is 0.");
    const { visits, isWhole } = await visitsOf(context, rest);
    const lines = visits.slice(0, MOST_SHOWN).flatMap(({ time, player, address, outcome, repeats }) => {
      const more = repeats > 0 ? `, and ${repeats} more within the hour` : "";
      const name = accounts.of(player)?.name;
      return name ? `${timeText(time)}  ${name}  ${address}  ${outcome}${more}` : [];
    });
    if (visits.length > MOST_SHOWN) lines.push("(Earlier ones are left out.)");
    if (!isWhole) lines.push("(That network has too many to read. Ask about a smaller one.)");
    context.tell(plain(lines.reverse().join("\n")) || `There are none in the last ${settings.logins_days} days.`);
  },
};
