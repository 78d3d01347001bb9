// Writes the ledger. The entries of one commit make one page, which is part of that commit.

import { type ActorId, accountOf, isPlayer, type Owner, scriptKind, WORLD } from "../protocol/ids.ts";
import {
  type Books,
  BY_SERVER,
  CUT_OFF,
  type Entry,
  keyAfter,
  MAILED,
  MOVE_MARKS,
  type MoveMark,
  pageKey,
  type Source,
  stampAt,
  stampOf,
} from "../protocol/ledger.ts";
import type { Limits } from "../protocol/limits.ts";
import { type Clock, DAY_MS } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Places } from "./places.ts";

/** In a cluster each node writes pages of its own, with no word to the others. */
export interface SharedLedger {
  readonly node: string;
  /** The key of the latest page that any node has committed. */
  lastPage(): string | undefined;
}

interface LedgerOptions {
  readonly journal: Journal;
  readonly places: Places;
  readonly clock: Clock;
  readonly limits: Limits;
  readonly isOn: boolean;
  readonly shared?: SharedLedger | undefined;
}

/** A source, and the owner whose script set it off. */
export interface Reason extends Source {
  readonly payer?: Owner;
}

const BOOKS = "ledger";
/** So that no page takes long to decode. */
const PAGE_ENTRIES = 100;

export class Ledger {
  /** Undefined until the ledger is first opened. */
  books: Books | undefined;
  private readonly options: LedgerOptions;
  private unsaved: Entry[] = [];
  private last = 0;
  /** How many entries each builder or player has caused today. */
  private readonly counts = new Map<Owner, number>();
  private today = 0;

  constructor(options: LedgerOptions) {
    this.options = options;
    options.journal.follow<Books>("world", (news) => {
      for (const { key, record } of news) if (key === BOOKS) this.take(record);
    });
    options.places.watchRemovals((place) => this.setGold(place.id, 0, BY_SERVER));
  }

  get isOn(): boolean {
    return this.options.isOn;
  }

  async load(): Promise<void> {
    const { journal, clock } = this.options;
    this.take(await journal.get<Books>("world", BOOKS));
    // The clock may have been put back since the last page was written.
    this.last = Math.max(this.last, stampAt(clock.now()) - 1);
    for (let keys = [pageKey(this.last)]; keys.length > 0; ) {
      this.last = stampOf(keys.at(-1));
      keys = await journal.keys("ledger", "", { after: keyAfter(this.last), limit: PAGE_ENTRIES });
    }
  }

  /** Says what a holder has now. Any difference from what it had is gold made or destroyed, unless it is `MAILED`. */
  setGold(id: ActorId, gold: number, source: Source): void {
    const { places } = this.options;
    const place = places.get(id);
    const gain = gold - (place?.gold ?? 0);
    if (!place || gain === 0 || !this.isOn) return;
    places.setGold(id, gold);
    if (source !== MAILED) this.gained(id, gain, source);
  }

  /** For gold that is made, or destroyed if `gain` is negative, where no place keeps count of it. */
  gained(id: ActorId, gain: number, { script, via }: Source): void {
    if (gain !== 0) this.add(gain > 0 ? [gain, null, id, script, via ?? null] : [-gain, id, null, script, via ?? null]);
  }

  made(id: ActorId, holder: ActorId, gold: number, reason: Reason): void {
    if (scriptKind(id) === "item") this.addIfAllowed(id, null, holder, reason);
    this.setGold(id, gold, reason);
  }

  /** Call it while the thing still has its place. */
  destroyed(id: ActorId, reason: Reason): void {
    const parent = this.options.places.get(id)?.parent;
    this.setGold(id, 0, reason);
    if (parent && scriptKind(id) === "item") this.addIfAllowed(id, parent, null, reason);
  }

  /** Mail for a payee that has just been destroyed goes the way of the rest of its gold. */
  delivered(payee: ActorId, gold: number): void {
    if (!this.options.places.get(payee)) this.gained(payee, -gold, BY_SERVER);
  }

  handed(what: number | ActorId, from: ActorId, to: ActorId, reason: Reason): void {
    this.addIfAllowed(what, from, to, reason);
  }

  /** Ends the page, and gives a stamp that all pages so far have at most and all later ones exceed. It needs `journal.exclusive`. */
  turnPage(): number {
    const { shared } = this.options;
    this.writePages();
    if (!shared || !this.books) return this.last;
    this.last = Math.max(this.last, stampOf(shared.lastPage()));
    this.setBooks(this.books);
    return this.last;
  }

  /** Call it in the step that makes the move with this number. */
  markMove(move: number): void {
    const mark: MoveMark = { stamp: this.turnPage(), move };
    if (this.books) this.options.journal.put("world", `${MOVE_MARKS}${pageKey(mark.stamp)} ${pageKey(move)}`, mark);
  }

  /** It needs `journal.exclusive`. */
  setBooks(books: Omit<Books, "last">): void {
    this.books = { ...books, last: this.last };
    this.options.journal.put("world", BOOKS, this.books);
  }

  private readonly writePages = (): void => {
    const { journal, clock, shared } = this.options;
    const entries = this.unsaved;
    this.unsaved = [];
    for (let at = 0; at < entries.length; at += PAGE_ENTRIES) {
      this.last = Math.max(this.last + 1, stampAt(clock.now()));
      journal.put("ledger", pageKey(this.last, shared?.node), entries.slice(at, at + PAGE_ENTRIES));
    }
  };

  private take(books: Books | undefined): void {
    this.books = books;
    this.last = Math.max(this.last, books?.last ?? 0);
  }

  /** An entry that leaves the sum as it is can be left out, so that no builder or player can fill the disk. */
  private addIfAllowed(what: number | ActorId, from: ActorId | null, to: ActorId | null, reason: Reason): void {
    if (!this.isOn) return;
    const { script, via = null } = reason;
    const owner = this.ownerCharged(what, reason);
    const spare = owner === WORLD ? 1 : this.spend(owner);
    if (spare > 0) this.add([what, from, to, script, via]);
    else if (spare === 0) this.add([CUT_OFF, owner, null, script, via]);
  }

  private ownerCharged(what: number | ActorId, { script, payer = WORLD }: Reason): Owner {
    const maker = typeof what === "string" ? this.options.places.ownerOf(what) : WORLD;
    if (maker !== WORLD) return maker;
    return payer === WORLD && isPlayer(script) ? accountOf(script) : payer;
  }

  /** Gives how many entries the owner had left. */
  private spend(owner: Owner): number {
    const today = Math.floor(this.options.clock.now() / DAY_MS);
    if (today !== this.today) this.counts.clear();
    this.today = today;
    const count = this.counts.get(owner) ?? 0;
    this.counts.set(owner, count + 1);
    return this.options.limits.ledger_entries_per_day - count;
  }

  private add(entry: Entry): void {
    if (this.isOn && this.unsaved.push(entry) === 1) this.options.journal.atCut(this.writePages);
  }
}
