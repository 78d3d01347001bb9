// Opens the ledger's books, reads them, and trims them.

import { type ActorId, blueprintIdOf } from "../protocol/ids.ts";
import { type Books, type Entry, gainOf, keyAfter, MOVE_MARKS, pageKey, stampAt, stampOf } from "../protocol/ledger.ts";
import { numberOf, type Value } from "../protocol/values.ts";
import { type Cancel, DAY_MS, HOUR_MS } from "../runtime/clock.ts";
import { decodeRecord } from "../runtime/records.ts";
import { deleteBefore, trimRegularly } from "../runtime/trimming.ts";
import { pacer } from "../scripts/pacer.ts";
import { isHiddenField } from "./authority.ts";
import type { World } from "./world.ts";

const RECORDS_AT_ONCE = 200;

/** In purses and in the mail. */
export function goldInWorld({ places, mail }: World): number {
  return places.gold + mail.gold;
}

export function startingGold(world: World, id: ActorId): number {
  if (isHiddenField(world, id, "gold")) return 0;
  return numberOf(world.blueprint(blueprintIdOf(id))?.declared.fields.get("gold") ?? null) ?? 0;
}

/** Call it before any object wakes. If the ledger has not been kept until now, it counts what each holder has. */
export async function openBooks(world: World): Promise<void> {
  const { ledger, journal, places } = world;
  const isOpen = (): boolean => ledger.books !== undefined && ledger.books.closing === undefined;
  if (isOpen() === ledger.isOn) return;
  const purses = ledger.isOn ? await countPurses(world) : new Map<ActorId, number>();
  await journal.exclusive(() => {
    const { books } = ledger;
    // Another node may have got there first.
    if (isOpen() === ledger.isOn) return;
    if (books && !ledger.isOn) return ledger.setBooks({ ...books, closing: goldInWorld(world) });
    places.prefetch([...purses.keys()]);
    for (const [id, gold] of purses) places.setGold(id, gold);
    const { opening, since, closing = opening } = books ?? { opening: goldInWorld(world), since: 0 };
    ledger.gained("(the world)", goldInWorld(world) - closing, { script: "(while the ledger was off)" });
    ledger.setBooks({ opening, since });
  });
}

async function countPurses(world: World): Promise<Map<ActorId, number>> {
  const { journal, places } = world;
  const purses = new Map<ActorId, number>();
  const ids = [...places.all()].map(({ id }) => id);
  for (let after: string | undefined, more = ids.length > 0; more; ) {
    const page = await journal.scan<{ fields?: [string, Value][] }>("objects", "", { after, limit: RECORDS_AT_ONCE });
    for (const [id, { fields }] of page) {
      const own = fields?.find(([key]) => key === "gold");
      if (own) purses.set(id, numberOf(own[1]) ?? 0);
    }
    after = page.at(-1)?.[0];
    more = after !== undefined;
  }
  for (const id of ids) {
    if (isHiddenField(world, id, "gold")) purses.set(id, 0);
    else if (!purses.has(id)) purses.set(id, startingGold(world, id));
  }
  return purses;
}

/** Visits the pages stamped after `after` and up to `last`, in slices. With `mentioning`, only those that hold that text. */
export async function readPages(
  { journal }: World,
  { after, last, mentioning }: { after: number; last: number; mentioning?: string },
  visit: (stamp: number, entries: readonly Entry[]) => void,
): Promise<void> {
  const pace = pacer();
  await journal.saved();
  for (let lastKey = keyAfter(after); after < last; ) {
    const pages = await journal.scanEncoded("ledger", "", { after: lastKey, limit: RECORDS_AT_ONCE });
    for (const [key, bytes] of pages) {
      const stamp = stampOf(key);
      lastKey = key;
      if (stamp > last) return;
      if (mentioning && !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(mentioning)) continue;
      visit(stamp, decodeRecord<Entry[]>("ledger", key, bytes));
      await pace();
    }
    if (pages.length < RECORDS_AT_ONCE) return;
  }
}

/** Each hour, the node that runs the start room folds the pages that are too old into the opening balance. */
export function keepLedgerTrimmed(world: World): Cancel {
  const { clock, router, settings, scheduler, ledger } = world;
  return trimRegularly({ clock, everyMs: HOUR_MS, onFault: scheduler.onFault }, async () => {
    if (ledger.isOn && ledger.books && router.hosts(settings.start)) await trim(world, ledger.books);
  });
}

async function trim(world: World, before: Books): Promise<void> {
  const { journal, ledger, clock, settings } = world;
  let { opening, since } = before;
  const last = stampAt(clock.now() - settings.ledger_days * DAY_MS) - 1;
  await readPages(world, { after: since, last }, (stamp, entries) => {
    for (const entry of entries) opening += gainOf(entry);
    since = stamp;
  });
  if (since !== before.since)
    await journal.exclusive(() => ledger.books?.since === before.since && ledger.setBooks({ opening, since }));
  // This also finishes what a crash has cut short.
  if (since === 0) return;
  const firstKept = pageKey((ledger.books?.since ?? 0) + 1);
  await deleteBefore(journal, "ledger", "", firstKept);
  await deleteBefore(journal, "world", MOVE_MARKS, MOVE_MARKS + firstKept);
}
