// Where everything is. Each thing has one record, and a holder's contents derive from those records.

import { type ActorId, homeOwnerOf, isArea, type Owner, type OwnerOf, type Path } from "../protocol/ids.ts";
import { type Rename, renamed } from "../protocol/renaming.ts";
import type { Card, Place, PlaceRecord } from "../protocol/world.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Quotas } from "../runtime/quotas.ts";
import { HeldPlaces } from "./held-places.ts";
import { PlaceTree } from "./place-tree.ts";

export type { Place };

/** For code that has a place in hand, and no world to ask. */
export function ownerOfPlace({ id, area }: Pick<Place, "id" | "area">): Owner {
  return area ?? homeOwnerOf(id);
}

/** `elsewhere` is set if another node made the change, or if all that has changed is which records this node holds. */
type Watcher = (id: ActorId, elsewhere: boolean) => void;

/** A record that a move of scripts changes, and what it becomes. */
export type Renaming = readonly [old: PlaceRecord, fresh: PlaceRecord];

/** A node of a cluster has a subclass, which reads from the store whatever it does not hold. */
export class Places extends PlaceTree {
  /** For watchers and for upkeep, which concern only what this process runs, and must never wait for the store. */
  readonly held = new HeldPlaces((holder) => {
    for (const watcher of this.holderWatchers) watcher(holder);
  });
  readonly ownerOf: OwnerOf;
  protected readonly journal: Journal;
  protected readonly quotas: Quotas;
  private readonly doomed = new Set<ActorId>();
  private readonly watchers: Watcher[] = [];
  private readonly holderWatchers: ((holder: ActorId) => void)[] = [];
  private readonly removalWatchers: ((place: Place) => void)[] = [];
  private lastVersion = 0;

  constructor(journal: Journal, quotas: Quotas) {
    super();
    this.journal = journal;
    this.quotas = quotas;
    this.ownerOf = quotas.ownerOf;
  }

  async load(): Promise<void> {
    this.takeIn((await this.journal.scan<PlaceRecord>("places")).map(([, record]) => record));
  }

  /** The watcher hears of each thing that is loaded, made, moved, removed or given a new card, and of each login and logout. */
  watch(watcher: Watcher): void {
    this.watchers.push(watcher);
  }

  /** The watcher hears of each holder that something is about to leave. */
  watchLeavings(watcher: (holder: ActorId) => void): void {
    this.holderWatchers.push(watcher);
  }

  /** The watcher hears of each thing that this node is about to remove. */
  watchRemovals(watcher: (place: Place) => void): void {
    this.removalWatchers.push(watcher);
  }

  get online(): ReadonlySet<ActorId> {
    return this.held.online;
  }

  protected get known(): number {
    return this.held.size;
  }

  /** The sum of every place's. In a cluster it needs `journal.exclusive`. */
  get gold(): number {
    let sum = 0;
    for (const { gold = 0 } of this.held.all()) sum += gold;
    return sum;
  }

  get(id: ActorId): Place | undefined {
    return this.held.get(id);
  }

  /** Says that these are about to be asked for, so that a node can read them together. */
  prefetch(_ids: readonly ActorId[]): void {}

  /** With `mentioning`, a node may leave out those whose records hold none of these texts. */
  all(_mentioning?: readonly string[]): Iterable<Place> {
    return this.held.all();
  }

  contents(holder: ActorId): ReadonlySet<Place> {
    return this.held.contents(holder);
  }

  instancesOf(path: Path): ReadonlySet<Place> {
    return this.held.instancesOf(path);
  }

  /** The same, for a reader who is likely to want only the first few. */
  someInstancesOf(path: Path): Iterable<Place> {
    return this.held.instancesOf(path);
  }

  leftBy(player: ActorId): ReadonlySet<Place> {
    return this.held.leftBy(player);
  }

  /** A player's room, logged in or not. Of one on another node it may be another room of the same zone. */
  lastRoomOf(player: ActorId): ActorId | undefined {
    return this.held.get(player)?.parent ?? undefined;
  }

  /** Whether these are all in one zone that this node holds, so that a player can be moved with no word to another node. */
  areInOneZone(..._ids: ActorId[]): boolean {
    return true;
  }

  /** Whether, besides, no other node has a copy of what they hold or of what holds them. */
  areLocal(..._ids: ActorId[]): boolean {
    return true;
  }

  /** Whether a turn that has yet to end has destroyed it. */
  isDoomed(id: ActorId): boolean {
    return this.doomed.has(id);
  }

  setDoomed(id: ActorId, doomed: boolean): void {
    if (doomed) this.doomed.add(id);
    else this.doomed.delete(id);
  }

  /** `since` is the version at which they logged in, or undefined if they have logged out. */
  setOnline(player: ActorId, since: number | undefined, elsewhere: boolean): void {
    if (since !== undefined && this.lastRoomOf(player) === undefined) return;
    this.noteVersion(since ?? 0);
    this.held.setOnline(player, since);
    this.announce(player, elsewhere);
  }

  /** Gives a version that comes after every move so far. */
  nextVersion(): number {
    return ++this.lastVersion;
  }

  add(id: ActorId, parent: ActorId | null, card: Card, keeper: ActorId | null = null): void {
    this.create({ id, parent, version: this.versionIn(parent), card, keeper, storedBytes: 0 });
    this.announce(id);
  }

  move(id: ActorId, parent: ActorId, keeper: ActorId | null): void {
    const version = this.versionIn(parent);
    this.change(id, (record) => {
      this.held.setParent(record, parent);
      record.keeper = keeper;
      record.version = Math.max(version, record.version + 1);
    });
  }

  setLeftBy(id: ActorId, player: ActorId | undefined): void {
    if (this.get(id)?.leftBy !== player) this.change(id, (record) => this.held.setLeftBy(record, player));
  }

  setDroppedBy(id: ActorId, player: ActorId | undefined): void {
    if (this.get(id)?.droppedBy === player) return;
    this.update(id, (record) => {
      record.droppedBy = player;
    });
  }

  /** Only the ledger calls this. */
  setGold(id: ActorId, gold: number): void {
    if ((this.get(id)?.gold ?? 0) === gold) return;
    this.update(id, (record) => {
      record.gold = gold;
    });
  }

  /** It needs `journal.exclusive`. */
  setWorth(id: ActorId, worth: number): void {
    this.change(id, (record) => {
      record.worth = worth;
    });
  }

  setCard(id: ActorId, card: Card): void {
    this.change(id, (record) => {
      record.card = card;
    });
  }

  setStoredBytes(id: ActorId, bytes: number): void {
    this.change(id, (record) => {
      this.quotas.add(this.ownerOf(id), "stored", bytes - record.storedBytes);
      record.storedBytes = bytes;
    });
  }

  remove(id: ActorId): void {
    const place = this.get(id);
    if (!place) return;
    for (const watcher of this.removalWatchers) watcher(place);
    this.delete(place);
    this.doomed.delete(id);
    this.announce(id);
  }

  /** Charges what was made from these scripts to the owner that they now have. Gives their places. */
  recount(which: (path: Path) => boolean): Place[] {
    const records = [...this.held.paths()].flatMap((path) => (which(path) ? [...this.held.instancesOf(path)] : []));
    for (const record of records) {
      this.count(record, -1);
      this.noteArea(record);
      this.count(record, 1);
    }
    for (const { id } of records) this.announce(id, true);
    return records;
  }

  /** A thing takes the place of any that has its new id. Gives the new places of all that changed. */
  rename(rename: Rename, among: Iterable<Place>): Place[] {
    const all = [...among].flatMap((old): Renaming[] => {
      const names = [old.id, old.parent, old.keeper, old.card.fields] as const;
      const after = renamed(names, rename);
      if (after === names) return [];
      const [id, parent, keeper, fields] = after;
      return [
        [old, { ...old, id, parent, keeper, card: { ...old.card, fields }, ...(id !== old.id && { was: old.id }) }],
      ];
    });
    const taken = new Set(all.flatMap(([old, { id }]) => (id === old.id ? [] : [id])));
    for (const id of taken) this.remove(id);
    const renamings = all.filter(([old]) => !taken.has(old.id));
    this.replace(renamings);
    for (const [old, { id }] of renamings) if (this.doomed.delete(old.id)) this.doomed.add(id);
    this.held.sortContents(renamings.map(([, { parent }]) => parent));
    for (const id of new Set(renamings.flatMap(([old, fresh]) => [old.id, fresh.id]))) this.announce(id);
    return renamings.map(([, fresh]) => fresh);
  }

  /** The version of a thing that arrives in this holder now. */
  protected versionIn(_holder: ActorId | null): number {
    return this.nextVersion();
  }

  protected noteVersion(version: number): void {
    this.lastVersion = Math.max(this.lastVersion, version);
  }

  /** For records that have been read from the store. */
  protected takeIn(records: PlaceRecord[]): void {
    for (const record of records.sort(this.held.byArrival)) this.index(record);
    for (const { id } of records) this.announce(id);
  }

  protected create(record: PlaceRecord): void {
    this.index(record);
    this.journal.put("places", record.id, record);
  }

  protected update(id: ActorId, edit: (record: PlaceRecord) => void): void {
    const record = this.held.get(id);
    if (!record) return;
    edit(record);
    this.noteVersion(record.version);
    this.journal.put("places", id, record);
  }

  protected delete(record: PlaceRecord): void {
    this.unindex(record);
    this.journal.delete("places", record.id);
  }

  protected replace(renamings: readonly Renaming[]): void {
    for (const [old, fresh] of renamings) {
      this.unindex(old);
      this.journal.delete("places", old.id);
      this.index(fresh);
      this.journal.put("places", fresh.id, fresh);
    }
  }

  protected announce(id: ActorId, elsewhere = false): void {
    for (const watcher of this.watchers) watcher(id, elsewhere);
  }

  protected index(record: PlaceRecord): void {
    this.noteVersion(record.version);
    this.noteArea(record);
    this.held.add(record);
    this.count(record, 1);
  }

  protected unindex(record: PlaceRecord): void {
    this.held.delete(record);
    this.count(record, -1);
  }

  protected noteArea(record: PlaceRecord): void {
    const owner = this.ownerOf(record.id);
    if (isArea(owner)) record.area = owner;
    else if (record.area) delete record.area;
  }

  private change(id: ActorId, edit: (record: PlaceRecord) => void): void {
    if (!this.get(id)) return;
    this.update(id, edit);
    this.announce(id);
  }

  private count(place: Place, sign: 1 | -1): void {
    const owner = ownerOfPlace(place);
    this.quotas.add(owner, "objects", sign);
    this.quotas.add(owner, "stored", sign * place.storedBytes);
  }
}
