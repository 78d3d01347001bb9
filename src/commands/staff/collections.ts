// Looking into scripts' collections, and emptying one.

import { Refusal } from "../../protocol/errors.ts";
import { type Owner, WORLD } from "../../protocol/ids.ts";
import type { ReplyTo } from "../../protocol/messages.ts";
import { keeperId, type ListedRow, type RowTotals, rowSetKey, type ToKeeper } from "../../protocol/row-messages.ts";
import { luaValue } from "../../text/lua-value.ts";
import { plain } from "../../text/markup.ts";
import { ownersOf, typedOwner } from "../building/faults.ts";
import { authorityOf } from "../building/paths.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { quoted } from "../targets.ts";
import { recordAct } from "./audit.ts";

const USAGE = "collections [of BUILDER] [list AFTER | show NAME [KEY] | top NAME | clear NAME]";
const MOST_SETS = 50;
const MOST_ROWS = 20;
const LONGEST_VALUE = 200;
/** For the one row that was asked for by its key. */
const LONGEST_NAMED_VALUE = 4000;

interface Request {
  readonly context: CommandContext;
  readonly owner: Owner;
  /** How the typed line began, for suggesting the next. */
  readonly command: string;
  readonly name: string;
  readonly rest: string;
}

function ask<M extends ToKeeper>({ context, owner }: Request, message: M): Promise<ReplyTo<M>> {
  return context.ask(keeperId(owner, message.name), message);
}

function totalsTable(heading: string, totals: readonly [string, RowTotals][]): string[] {
  const line = (name: string, ...cells: (string | number)[]): string =>
    `${cells.map((cell) => String(cell).padStart(9)).join("")}  ${name}`;
  const lines = totals.map(([name, { count, bytes }]) => line(name, count, Math.ceil(bytes / 1024)));
  return lines.length > 0 ? [line(heading, "rows", "KiB"), ...lines] : [];
}

async function list({ context, owner, command, name }: Request): Promise<string[]> {
  const { journal } = context.world;
  const prefix = rowSetKey(owner, "");
  const found = await journal.scan<RowTotals>("row_sets", prefix, { after: prefix + name, limit: MOST_SETS + 1 });
  const sets = found
    .slice(0, MOST_SETS)
    .map(([key, totals]): [string, RowTotals] => [key.slice(prefix.length), totals]);
  const builders = owner === WORLD && !name ? await journal.scan<RowTotals>("row_owners") : [];
  return [
    ...(sets.length > 0 ? totalsTable("collection", sets) : ["There are no collections with rows."]),
    ...(found.length > MOST_SETS ? [`For more: ${command} list ${sets.at(-1)?.[0]}`] : []),
    ...totalsTable("builder", builders.sort(([, a], [, b]) => b.bytes - a.bytes).slice(0, MOST_SETS)),
  ];
}

function rowLine({ key, value, rank }: ListedRow, longest = LONGEST_VALUE): string {
  const text = luaValue(value);
  const ranked = rank === null ? "" : ` (rank ${luaValue(rank)})`;
  return `${luaValue(key)}${ranked} = ${text.length > longest ? `${text.slice(0, longest)}...` : text}`;
}

/** Asks for fewer rows if they are too large for one page. */
async function page(read: (limit: number) => Promise<readonly ListedRow[]>, limit = MOST_ROWS): Promise<ListedRow[]> {
  try {
    return [...(await read(limit))];
  } catch (error) {
    if (limit > 1 && error instanceof Refusal && error.limit === "page_bytes") return page(read, limit >> 1);
    throw error;
  }
}

async function countOf(request: Request): Promise<number> {
  const { name, command } = request;
  if (!name) throw new Refusal(`Which collection? Try: ${USAGE}`);
  const count = await ask(request, { type: "count_rows", name });
  if (count === 0) throw new Refusal(`The collection ${quoted(name)} has no rows. Type ${plain(command)} for a list.`);
  return count;
}

function rowsText(count: number): string {
  return `${count} ${count === 1 ? "row" : "rows"}`;
}

async function show(request: Request): Promise<string[]> {
  const { name, rest: key } = request;
  const count = await countOf(request);
  const named = key ? await ask(request, { type: "get_row", name, key }) : null;
  const later = await page((limit) => ask(request, { type: "list_rows", name, prefix: "", after: key, limit }));
  const lines = [
    ...(named ? [rowLine({ key, ...named }, LONGEST_NAMED_VALUE)] : []),
    ...later.map((it) => rowLine(it)),
  ];
  return [
    `${name} has ${rowsText(count)}${lines.length < count ? `, of which ${lines.length} are shown` : ""}.`,
    ...lines,
  ];
}

async function top(request: Request): Promise<string[]> {
  await countOf(request);
  const rows = await page((limit) => ask(request, { type: "top_rows", name: request.name, limit }));
  return rows.length > 0 ? rows.map((row) => rowLine(row)) : ["None of its rows has a rank."];
}

async function clear(request: Request): Promise<string[]> {
  const { context, command, name, rest } = request;
  const count = await countOf(request);
  if (rest.toLowerCase() !== "yes")
    return [`That would delete ${rowsText(count)} for good. If you are sure: ${command} clear ${name} yes`];
  recordAct(context, `cleared the collection ${rowSetKey(request.owner, name)} of ${rowsText(count)}`);
  // Counting ends it even if a script goes on adding rows.
  let deleted = 0;
  for (let some = 1; some > 0 && deleted < count; deleted += some)
    some = await ask(request, { type: "clear_rows", name });
  return [`You delete ${rowsText(deleted)} from ${name}.`];
}

const VERBS = new Map(Object.entries({ list, show, top, clear }));

export const collections: Command = {
  name: "collections",
  usage: USAGE,
  help: "Lists your scripts' collections, shows the rows of one from a key on or by rank, or empties one. A wizard's are the world's, and a wizard may name a builder or an area.",
  group: "Debugging",
  role: "builder",
  async run(context, typed): Promise<void> {
    const [, builder, verb, name = "", rest = ""] = /^(?:of\s+(\S+)\s*)?(\S*)\s*(\S*)\s*(.*)$/is.exec(typed) ?? [];
    const own = authorityOf(context);
    const named = builder === undefined ? own : typedOwner(context, builder);
    const owner = context.world.areas.storedAs(named);
    if (own !== WORLD && !ownersOf(context).has(named)) throw new Refusal("You can see only your own collections.");
    const act = VERBS.get(verb?.toLowerCase() || "list");
    if (!act || (named.includes("/") && !context.world.areas.get(named))) throw new Refusal(`Try: ${USAGE}`);
    const command = builder === undefined ? "collections" : `collections of ${builder}`;
    context.tell(plain((await act({ context, owner, command, name, rest })).join("\n")));
  },
};
