// Where everything is. Each thing has one record, and a holder's contents derive from those records.

import {
  type ActorId,
  homeOwnerOf,
  isArea,
  isPlayer,
  isRoom,
  type Owner,
  type OwnerOf,
  type Path,
  pathOf,
  workbenchUser,
} from "../protocol/ids.ts";
import { type Rename, renamed } from "../protocol/renaming.ts";
import type { Card } from "../protocol/world.ts";
import type { Journal, News } from "../runtime/journal.ts";
import type { Quotas } from "../runtime/quotas.ts";

interface PlaceRecord {
  readonly id: ActorId;
  /** Null for a room, and for an instance of a field set. */
  parent: ActorId | null;
  /** Rises with every move, across the whole world, so it also gives the order of arrival. */
  version: number;
  card: Card;
  /** The object whose `add_object` still counts this one. */
  keeper: ActorId | null;
  /** The size of a builder's object in the store, so that the quota is known without waking it. */
  storedBytes: number;
  /** The player who left it with a builder, and who alone can take it back. */
  leftBy?: ActorId;
  /** The player who last carried it, if it has been put down or given to an NPC. */
  droppedBy?: ActorId;
  /** Its gold as the ledger has it, so that it can be destroyed without being woken. */
  gold?: number;
  /** In a cluster, set while a cell's stock is awake, so that the cell's node does not clear it away. */
  inUse?: true;
  /** Its id before its script was last moved, so that other nodes do not take that one for destroyed. */
  was?: ActorId;
  /** The granted area that owns it. It is worked out anew whenever the record is read in. */
  area?: Owner;
  /** The `value` of an area's thing, once the area's budget has paid for it. */
  worth?: number;
}

export type Place = Readonly<PlaceRecord>;

/** For code that has a place in hand, and no world to ask. */
export function ownerOfPlace({ id, area }: Pick<Place, "id" | "area">): Owner {
  return area ?? homeOwnerOf(id);
}

/** `elsewhere` is set if another node made the change. */
type Watcher = (id: ActorId, elsewhere: boolean) => void;

const NOTHING: ReadonlySet<Place> = new Set();

export class Places {
  /** The sum of every place's. */
  gold = 0;
  readonly ownerOf: OwnerOf;
  private readonly journal: Journal;
  private readonly quotas: Quotas;
  private readonly records = new Map<ActorId, PlaceRecord>();
  private readonly byParent = new Map<ActorId, Set<Place>>();
  private readonly byPath = new Map<Path, Set<Place>>();
  private readonly byLeaver = new Map<ActorId, Set<Place>>();
  /** A player who is logged out keeps their place, but is not among its contents. */
  private readonly present = new Set<ActorId>();
  private readonly doomed = new Set<ActorId>();
  private readonly watchers: Watcher[] = [];
  private readonly holderWatchers: ((holder: ActorId) => void)[] = [];
  private readonly removalWatchers: ((place: Place) => void)[] = [];
  /** In a cluster, what each holder has gained that other nodes have yet to hear of. */
  private readonly gains = new Map<ActorId, number>();
  /** Holders of things that have been renamed, which keep their turn in the order of arrival. */
  private readonly unsorted = new Set<ActorId | null>();
  private lastVersion = 0;

  constructor(journal: Journal, quotas: Quotas) {
    this.journal = journal;
    this.quotas = quotas;
    this.ownerOf = quotas.ownerOf;
  }

  async load(): Promise<void> {
    const records = (await this.journal.scan<PlaceRecord>("places")).map(([, record]) => record);
    for (const record of records.sort((a, b) => a.version - b.version)) this.index(record);
    this.lastVersion = records.at(-1)?.version ?? 0;
    for (const { id } of records) this.announce(id);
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

  /** Keeps up with other nodes. `onRemoved` hears of each thing that one of them removed, as it last was. */
  follow(onRemoved: (removed: ReadonlyMap<ActorId, Place>) => void): void {
    this.journal.follow<PlaceRecord>("places", (news) => {
      const removed = new Map<ActorId, Place>();
      news.sort((a, b) => (a.record?.version ?? 0) - (b.record?.version ?? 0));
      for (const item of news) {
        const known = this.records.get(item.key);
        if (known && !item.record) removed.set(known.id, known);
        this.learn(item, known);
      }
      for (const { record } of news) if (record?.was && removed.delete(record.was)) this.unsorted.add(record.parent);
      this.sortContents();
      // Only now is it sure that nothing is inside itself.
      for (const { key } of news) this.announce(key, true);
      if (removed.size > 0) onRemoved(removed);
    });
  }

  get size(): number {
    return this.records.size;
  }

  get(id: ActorId): Place | undefined {
    return this.records.get(id);
  }

  ids(): IterableIterator<ActorId> {
    return this.records.keys();
  }

  /** The scripts of which something has been made. */
  paths(): IterableIterator<Path> {
    return this.byPath.keys();
  }

  /** In order of arrival. */
  contents(holder: ActorId): ReadonlySet<Place> {
    return this.byParent.get(holder) ?? NOTHING;
  }

  /** Contents, and their contents in turn, where `opens` allows. */
  everythingIn(holder: ActorId, opens: (inner: Place) => boolean = () => true): Place[] {
    const found = [...this.contents(holder)];
    for (const place of found) if (opens(place)) for (const inner of this.contents(place.id)) found.push(inner);
    return found;
  }

  instancesOf(path: Path): ReadonlySet<Place> {
    return this.byPath.get(path) ?? NOTHING;
  }

  /** The thing itself and each holder around it, from the inside out. */
  outwards(id: ActorId): ActorId[] {
    const chain: ActorId[] = [];
    for (let at: ActorId | null | undefined = id; at; at = this.records.get(at)?.parent) chain.push(at);
    return chain;
  }

  /** The player who is this, or carries it. */
  carrierOf(id: ActorId): ActorId | undefined {
    return this.outwards(id).find(isPlayer);
  }

  leftBy(player: ActorId): ReadonlySet<Place> {
    return this.byLeaver.get(player) ?? NOTHING;
  }

  /** The nearest enclosing room. There is none for a player who is logged out, or for what they carry. */
  roomOf(id: ActorId): ActorId | undefined {
    let at = workbenchUser(id) ?? id;
    for (let place = this.records.get(at); place?.parent; place = this.records.get(at)) {
      if (isPlayer(at) && !this.present.has(at)) return undefined;
      at = place.parent;
    }
    return this.records.has(at) || isRoom(at) ? at : undefined;
  }

  /** Whether a turn that has yet to end has destroyed it. */
  isDoomed(id: ActorId): boolean {
    return this.doomed.has(id);
  }

  setDoomed(id: ActorId, doomed: boolean): void {
    if (doomed) this.doomed.add(id);
    else this.doomed.delete(id);
  }

  get online(): ReadonlySet<ActorId> {
    return this.present;
  }

  setOnline(player: ActorId, online: boolean, elsewhere = false): void {
    const record = this.records.get(player);
    if (!record) return;
    this.leaveParent(record);
    if (online) this.present.add(player);
    else this.present.delete(player);
    this.joinParent(record);
    this.announce(player, elsewhere);
  }

  /** Gives a version that comes after every move so far, for an arrival that changes no record. */
  nextVersion(): number {
    return ++this.lastVersion;
  }

  /** After a load, puts each of these players among their room's contents as if they had come at that version. */
  restoreOrder(logins: ReadonlyMap<ActorId, number>): void {
    const arrival = ({ id, version }: Place): number => Math.max(version, logins.get(id) ?? 0);
    for (const version of logins.values()) this.lastVersion = Math.max(this.lastVersion, version);
    for (const room of new Set([...logins.keys()].flatMap((player) => this.get(player)?.parent ?? [])))
      this.byParent.set(room, new Set([...this.contents(room)].sort((a, b) => arrival(a) - arrival(b))));
  }

  add(id: ActorId, parent: ActorId | null, card: Card, keeper: ActorId | null = null): void {
    const record = { id, parent, version: ++this.lastVersion, card, keeper, storedBytes: 0 };
    this.index(record);
    this.journal.put("places", id, record);
    this.announce(id);
  }

  move(id: ActorId, parent: ActorId, keeper: ActorId | null): void {
    this.change(id, (record) => {
      this.leaveParent(record);
      record.parent = parent;
      record.keeper = keeper;
      record.version = ++this.lastVersion;
      this.joinParent(record);
    });
  }

  setLeftBy(id: ActorId, player: ActorId | undefined): void {
    if (this.records.get(id)?.leftBy !== player) this.change(id, (record) => this.fileLeaver(record, player));
  }

  setDroppedBy(id: ActorId, player: ActorId | undefined): void {
    const record = this.records.get(id);
    if (!record || record.droppedBy === player) return;
    record.droppedBy = player;
    this.journal.put("places", id, record);
  }

  /** Only the ledger calls this. */
  setGold(id: ActorId, gold: number): void {
    const record = this.records.get(id);
    const gain = gold - (record?.gold ?? 0);
    if (!record || gain === 0) return;
    if (this.journal.isShared) {
      if (this.gains.size === 0) this.journal.atCut(() => this.gains.clear());
      this.gains.set(id, this.unsavedGain(id) + gain);
    }
    this.countGold(record, gold);
    this.journal.put("places", id, record);
  }

  unsavedGain(id: ActorId): number {
    return this.gains.get(id) ?? 0;
  }

  setInUse(id: ActorId, inUse: boolean): void {
    if (Boolean(this.records.get(id)?.inUse) !== inUse) this.change(id, (record) => markInUse(record, inUse));
  }

  /** It needs `journal.exclusive`. */
  setWorth(id: ActorId, worth: number): void {
    this.change(id, (record) => {
      record.worth = worth;
    });
  }

  /** Charges what was made from these scripts to the owner that they now have. */
  recount(which: (path: Path) => boolean): void {
    const records = [...this.byPath].flatMap(([path, places]) => (which(path) ? [...places] : []));
    for (const record of records) {
      this.count(record, -1);
      this.noteArea(record);
      this.count(record, 1);
    }
    for (const { id } of records) this.announce(id, true);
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
    const record = this.records.get(id);
    if (!record) return;
    for (const watcher of this.removalWatchers) watcher(record);
    this.unindex(record);
    this.journal.delete("places", id);
    this.announce(id);
  }

  /** A thing takes the place of any that has its new id. Gives the ids, old and new, of all that changed. */
  rename(rename: Rename): ActorId[] {
    const changed = new Set<ActorId>();
    const renaming = [...this.records.values()].flatMap((old) => {
      const names = [old.id, old.parent, old.keeper, old.card.fields] as const;
      const after = renamed(names, rename);
      return after === names ? [] : [[old, after] as const];
    });
    const newIds = new Set(renaming.flatMap(([old, [id]]) => (id === old.id ? [] : [id])));
    for (const [old, [id, parent, keeper, fields]] of renaming) {
      if (newIds.has(old.id)) continue;
      const record = {
        ...old,
        id,
        parent,
        keeper,
        card: { ...old.card, fields },
        ...(id !== old.id && { was: old.id }),
      };
      const isDoomed = this.doomed.has(old.id);
      this.unindex(old);
      this.remove(id);
      this.index(record);
      this.setDoomed(id, isDoomed);
      this.journal.delete("places", old.id);
      this.journal.put("places", id, record);
      this.unsorted.add(parent);
      changed.add(old.id).add(id);
    }
    this.sortContents();
    for (const id of changed) this.announce(id);
    return [...changed];
  }

  private sortContents(): void {
    for (const holder of this.unsorted) {
      const contents = holder && this.byParent.get(holder);
      if (holder && contents) this.byParent.set(holder, new Set([...contents].sort((a, b) => a.version - b.version)));
    }
    this.unsorted.clear();
  }

  /** Others only ever move or remove a thing. Its card is written by its own node, which may have a newer one. */
  private learn({ key, record, contested }: News<PlaceRecord>, known: PlaceRecord | undefined): void {
    if (!record) {
      if (known) this.unindex(known);
      if (contested) this.journal.delete("places", key);
      return;
    }
    this.lastVersion = Math.max(this.lastVersion, record.version);
    if (!known) {
      this.index(record);
      return;
    }
    if (record.version !== known.version || record.parent !== known.parent || record.keeper !== known.keeper) {
      this.leaveParent(known);
      Object.assign(known, { parent: record.parent, version: record.version, keeper: record.keeper });
      this.joinParent(known);
    }
    this.fileLeaver(known, record.leftBy);
    if (known.droppedBy !== record.droppedBy) known.droppedBy = record.droppedBy;
    this.countGold(known, (record.gold ?? 0) + this.unsavedGain(key));
    if (record.worth !== undefined) known.worth = record.worth;
    if (contested) return;
    this.quotas.add(this.ownerOf(key), "stored", record.storedBytes - known.storedBytes);
    Object.assign(known, { card: record.card, storedBytes: record.storedBytes });
    markInUse(known, record.inUse === true);
  }

  private announce(id: ActorId, elsewhere = false): void {
    for (const watcher of this.watchers) watcher(id, elsewhere);
  }

  private change(id: ActorId, edit: (record: PlaceRecord) => void): void {
    const record = this.records.get(id);
    if (!record) return;
    edit(record);
    this.journal.put("places", id, record);
    this.announce(id);
  }

  private index(record: PlaceRecord): void {
    this.records.set(record.id, record);
    this.noteArea(record);
    addTo(this.byPath, pathOf(record.id), record);
    if (record.leftBy) addTo(this.byLeaver, record.leftBy, record);
    this.joinParent(record);
    this.count(record, 1);
  }

  private unindex(record: PlaceRecord): void {
    this.leaveParent(record);
    this.records.delete(record.id);
    this.doomed.delete(record.id);
    removeFrom(this.byPath, pathOf(record.id), record);
    if (record.leftBy) removeFrom(this.byLeaver, record.leftBy, record);
    this.count(record, -1);
  }

  private fileLeaver(record: PlaceRecord, player: ActorId | undefined): void {
    if (record.leftBy === player) return;
    if (record.leftBy) removeFrom(this.byLeaver, record.leftBy, record);
    if (player) addTo(this.byLeaver, player, record);
    record.leftBy = player;
  }

  private countGold(record: PlaceRecord, gold: number): void {
    this.gold += gold - (record.gold ?? 0);
    if (gold !== (record.gold ?? 0)) record.gold = gold;
  }

  private noteArea(record: PlaceRecord): void {
    const owner = this.ownerOf(record.id);
    if (isArea(owner)) record.area = owner;
    else if (record.area) delete record.area;
  }

  private count(place: Place, sign: 1 | -1): void {
    this.gold += sign * (place.gold ?? 0);
    const owner = ownerOfPlace(place);
    this.quotas.add(owner, "objects", sign);
    this.quotas.add(owner, "stored", sign * place.storedBytes);
  }

  private joinParent(place: Place): void {
    if (place.parent && (!isPlayer(place.id) || this.present.has(place.id))) addTo(this.byParent, place.parent, place);
  }

  private leaveParent(place: Place): void {
    if (!place.parent) return;
    for (const watcher of this.holderWatchers) watcher(place.parent);
    removeFrom(this.byParent, place.parent, place);
  }
}

function markInUse(record: PlaceRecord, inUse: boolean): void {
  if (inUse) record.inUse = true;
  else delete record.inUse;
}

function addTo(index: Map<string, Set<Place>>, key: string, place: Place): void {
  index.set(key, (index.get(key) ?? new Set<Place>()).add(place));
}

function removeFrom(index: Map<string, Set<Place>>, key: string, place: Place): void {
  const places = index.get(key);
  if (places?.delete(place) && places.size === 0) index.delete(key);
}
