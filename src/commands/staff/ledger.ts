// `ledger`: where gold and items have come from and gone.

import { playerOf } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import { accountKey, isPlayer, pathOf, playerId, WORLD } from "../../protocol/ids.ts";
import { CUT_OFF, type Entry } from "../../protocol/ledger.ts";
import { plain } from "../../text/markup.ts";
import { mayReadEntry } from "../../world/authority.ts";
import { type Statement, statementOf, type Totals } from "../../world/ledger-statement.ts";
import type { World } from "../../world/world.ts";
import { ownersOf } from "../building/faults.ts";
import { authorityOf, forwardedPlace, typedObject } from "../building/paths.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { leadingSpan, pastTime, timeText, trailingTime } from "../times.ts";

const MOST_LINES = 40;
const MOST_SCRIPTS = 20;
const HEADINGS = ["Gold made", "destroyed", "net", "Items made", "destroyed"];
const COLUMN = 11;

export const ledger: Command = {
  name: "ledger",
  usage: "ledger [TARGET] [SINCE]",
  help: "Shows the latest gold and items that were made, destroyed or handed over, and totals sources and sinks by script. TARGET is a player, thing, script or folder. SINCE is a span such as 2h, or a date and time (UTC). With neither, it also checks the sum against the gold in the world. A builder sees only their own scripts and things.",
  group: "Running the game",
  role: "builder",
  yields: true,
  audited: true,
  async run(context, rest): Promise<void> {
    const { world } = context;
    const owner = authorityOf(context);
    const [typed, time] = split(rest);
    const since = time === undefined ? undefined : pastTime(time, world.clock.now());
    const target = targetOf(context, typed);
    const owners = [...ownersOf(context)];
    const mayRead = (entry: Entry): boolean => owners.some((each) => mayReadEntry(world, each, entry));
    const statement = await statementOf(world, { since, target, mayRead, mostLines: MOST_LINES });
    const isWhole = owner === WORLD && target === undefined && since === undefined;
    const parts = [
      statement.count > 0 ? entryLines(world, statement) : noEntryLines(context, target, since),
      totalLines(world, statement),
      isWhole && world.ledger.books ? [sumLine(statement)] : [],
      world.ledger.isOn ? [] : ["Nothing is being recorded, since the setting ledger_days is 0."],
    ];
    context.tell(plain(parts.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")));
  },
};

function split(rest: string): [target: string, time: string | undefined] {
  const words = rest.replace(/["']/g, " ").replace(/(^|\s)(since|for|last)(?=\s+\S)/gi, " ");
  const [before, time] = trailingTime(words);
  if (time !== undefined) return [before, time];
  const [span, after] = leadingSpan(words);
  if (span !== undefined) return [after, `${span / 1000}s`];
  // What looks like a time is not taken for part of a name, so that the refusal is about the time.
  const [, name = before, mistaken] = /^(.*?)\s*(?<!\S)(\d+(?:[-/:][\d-/: t]+|[a-z]+))$/i.exec(before) ?? [];
  return [name, mistaken];
}

/** A path need not exist any more, and a player comes before a thing of the same name. */
function targetOf(context: CommandContext, typed: string): string | undefined {
  if (typed === "" || typed === "/") return undefined;
  const { accounts, library } = context.world;
  if (/^player:\S+$/i.test(typed)) return playerId(accountKey(typed.slice("player:".length)));
  if (/^\/\S+#\S+$/.test(typed)) return library.moves.id(typed);
  if (typed.includes("/")) {
    const [, place = "", line = ""] = /^(.*?)(:\d+)?$/s.exec(typed) ?? [];
    return library.moves.folder(forwardedPlace(context, place)) + line;
  }
  const account = accounts.find(typed);
  if (account) return playerOf(account);
  if (/^\d+$/.test(typed)) throw new Refusal(`Give the span a unit, such as ${typed}h or ${typed}d.`);
  return typedObject(context, typed);
}

/** It says why there may be none, so that a slip is not taken for a clean record. */
function noEntryLines(context: CommandContext, target: string | undefined, since: number | undefined): string[] {
  const { accounts, library } = context.world;
  const name = target && isPlayer(target) ? (accounts.of(target)?.name ?? target) : target;
  const about = `${name ? ` for ${name}` : ""}${since === undefined ? "" : ` since ${timeText(since)}`}`;
  const nothing = `The ledger has nothing${about || " yet"}.`;
  if (authorityOf(context) !== WORLD) return [nothing, "A builder is shown only their own scripts and things."];
  const path = target?.startsWith("/") ? pathOf(target.replace(/:\d+$/, "")) : undefined;
  return path && library.pathsEverIn(path).length === 0
    ? [nothing, `There is no script at or under ${path}.`]
    : [nothing];
}

function entryLines(world: World, { lines, count }: Statement): string[] {
  const earlier = count > lines.length ? [`(${count - lines.length} earlier ones are left out.)`] : [];
  return [
    ...earlier,
    ...lines.map(({ time, entry }) => `${timeText(time)}  ${changeIn(world, entry)}  ${sourceOf(world, entry)}`),
  ];
}

function changeIn(world: World, [what, from, to]: Entry): string {
  if (what === CUT_OFF)
    return `no more of ${world.accounts.of(playerId(from ?? ""))?.name ?? from}'s entries are kept today (limits.ledger_entries_per_day)`;
  const goods = typeof what === "number" ? `${what} gold` : what;
  if (from === null) return `${goods} made for ${nameOf(world, to ?? "")}`;
  return to === null
    ? `${goods} destroyed from ${nameOf(world, from)}`
    : `${goods} from ${nameOf(world, from)} to ${nameOf(world, to)}`;
}

function sourceOf(world: World, [, , , script, via]: Entry): string {
  return `${scriptName(world, script)}${via ? ` via ${via}` : ""}`;
}

function scriptName(world: World, script: string): string {
  return isPlayer(script) ? `typed by ${nameOf(world, script)}` : script;
}

function nameOf({ accounts }: World, id: string): string {
  return isPlayer(id) ? (accounts.of(id)?.name ?? `${id} (deleted)`) : id;
}

/** Those that made or destroyed the most gold come first. */
function totalLines(world: World, { byScript }: Statement): string[] {
  if (byScript.size === 0) return [];
  const gold = (totals: Totals): number => Math.abs(totals.goldMade - totals.goldDestroyed);
  const items = (totals: Totals): number => totals.itemsMade + totals.itemsDestroyed;
  const ranked = [...byScript].sort(([, a], [, b]) => gold(b) - gold(a) || items(b) - items(a));
  const row = (cells: readonly (string | number)[], label: string): string =>
    `${cells.map((cell) => String(cell).padStart(COLUMN)).join("")}  ${label}`;
  const rows = ranked.slice(0, MOST_SCRIPTS).map(([script, totals]) => {
    const { goldMade, goldDestroyed, itemsMade, itemsDestroyed } = totals;
    return row(
      [goldMade, goldDestroyed, goldMade - goldDestroyed, itemsMade, itemsDestroyed],
      scriptName(world, script),
    );
  });
  const more = ranked.length > MOST_SCRIPTS ? [`(${ranked.length - MOST_SCRIPTS} smaller ones are left out.)`] : [];
  return [row(HEADINGS, "Script"), ...rows, ...more];
}

function sumLine({ opening, gain, goldInWorld }: Statement): string {
  const sum = opening + gain;
  const verdict = sum === goldInWorld ? "which is the gold in the world" : `but the world holds ${goldInWorld}`;
  return `Opening balance ${opening}, ${gain < 0 ? "less" : "plus"} ${Math.abs(gain)}: the sum is ${sum} gold, ${verdict}.`;
}
