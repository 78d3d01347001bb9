// Adds up the part of the ledger that someone has asked about.

import { type Entry, gainOf, MOVE_MARKS, type MoveMark, stampAt, timeOf } from "../protocol/ledger.ts";
import { type Rename, renamed } from "../protocol/renaming.ts";
import { goldInWorld, readPages } from "./ledger-books.ts";
import type { World } from "./world.ts";

export interface Query {
  readonly since: number | undefined;
  /** An id, a script or a folder. */
  readonly target: string | undefined;
  readonly mayRead: (entry: Entry) => boolean;
  readonly mostLines: number;
}

export interface Totals {
  goldMade: number;
  goldDestroyed: number;
  itemsMade: number;
  itemsDestroyed: number;
}

export interface Statement {
  /** The latest entries, oldest first. */
  readonly lines: readonly { time: number; entry: Entry }[];
  readonly count: number;
  readonly byScript: ReadonlyMap<string, Totals>;
  /** The gold that there was before the first page, and what the entries that were found add to it. */
  readonly opening: number;
  readonly gain: number;
  readonly goldInWorld: number;
}

export async function statementOf(world: World, query: Query): Promise<Statement> {
  const { journal, ledger } = world;
  const { mayRead, mostLines, target } = query;
  const { moves } = world.library;
  const forwarded = withLine(moves.id);
  // An old path finds its entries for as long as it leads to the script that was moved.
  const isAbout = (entry: Entry, written: Entry): boolean =>
    !target ||
    entry.some((part) => isWithin(part, target)) ||
    written.some((part, at) => isWithin(part, target) && forwarded(String(part)) === entry[at]);
  // A page from before a move holds the old name.
  const mentioning = target && moves.haveArrivedIn(target) ? undefined : target;
  const moment = await journal.exclusive(() => ({
    last: ledger.turnPage(),
    books: ledger.books,
    gold: ledger.books?.closing ?? goldInWorld(world),
  }));
  const { opening = 0, since = 0 } = moment.books ?? {};
  const lines: { time: number; entry: Entry }[] = [];
  const byScript = new Map<string, Totals>();
  let [count, gain] = [0, 0];
  const after = Math.max(since, stampAt(query.since ?? 0) - 1);
  await journal.saved();
  const marks = (await journal.scan<MoveMark>("world", MOVE_MARKS)).map(([, mark]) => mark).reverse();
  await readPages(world, { after, last: moment.last, mentioning }, (stamp, entries) => {
    while ((marks.at(-1)?.stamp ?? Infinity) < stamp) marks.pop();
    const next = marks.at(-1);
    const rename = next && withLine(moves.since(next.move - 1));
    for (const written of entries) {
      const entry = rename ? renamed(written, rename) : written;
      if (!isAbout(entry, written) || !mayRead(entry)) continue;
      count++;
      gain += gainOf(entry);
      addUp(byScript, entry);
      if (lines.push({ time: timeOf(stamp), entry }) > mostLines) lines.shift();
    }
  });
  const wasTrimmed = await journal.exclusive(() => (ledger.books?.since ?? 0) > after);
  if (wasTrimmed) return statementOf(world, query);
  return { lines, count, byScript, opening, gain, goldInWorld: moment.gold };
}

/** Also renames `/town/well:7`. */
function withLine(rename: Rename): Rename {
  return (text) => text.replace(/^.*?(?=:\d+$|$)/, rename);
}

/** `/town` takes in `/town/well:7` and `/town/items/lamp#4f2k`, but not `/township`. */
function isWithin(part: Entry[number], target: string): boolean {
  return typeof part === "string" && part.startsWith(target) && "/#@:".includes(part.charAt(target.length));
}

function addUp(byScript: Map<string, Totals>, [what, from, to, script]: Entry): void {
  const isGold = typeof what === "number";
  if ((from !== null && to !== null) || !(isGold || what.startsWith("/"))) return;
  const totals = byScript.get(script) ?? { goldMade: 0, goldDestroyed: 0, itemsMade: 0, itemsDestroyed: 0 };
  totals[`${isGold ? "gold" : "items"}${from === null ? "Made" : "Destroyed"}`] += isGold ? what : 1;
  byScript.set(script, totals);
}
