// Keeps in a node's memory the places that it must hold, as it and other nodes change them.
//
// A node holds what it runs, what is directly inside that, and what every node has a copy of. A change is published in
// the log of commits if any other node holds the record, or if it takes something to another zone.

import { type ActorId, isArea, isPlayer, type Path } from "../protocol/ids.ts";
import type { Place, PlaceRecord } from "../protocol/world.ts";
import { isCopied, isMovable, type Zone, zoneOfId } from "../protocol/zones.ts";
import type { News } from "../runtime/journal.ts";
import type { Renaming } from "../world/places.ts";
import type { Removed } from "../world/things.ts";
import { NodePlaces, type NodePlacesOptions } from "./node-places.ts";

export interface ZonedPlacesOptions extends NodePlacesOptions {
  /** Gives the places that every node has a copy of, and those of all players, as they were when the node started. */
  readonly readAtStart: () => Promise<{ copied: PlaceRecord[]; players: Place[] }>;
  /** Whether this node runs the zone, and an actor can pass into or out of it with no pin. */
  readonly keeps: (zone: Zone) => boolean;
  readonly isAwake: (id: ActorId) => boolean;
  readonly onPinned: () => void;
  /** Hears of things that another node has removed, as they last were. */
  readonly onRemoved: (removed: ReadonlyMap<ActorId, Removed>) => void;
}

export class ZonedPlaces extends NodePlaces {
  /** Those of the held places that have a pin. */
  readonly pinned = new Set<ActorId>();
  private readonly options: ZonedPlacesOptions;
  /** The gold that each holder has gained since the last cut. */
  private readonly gains = new Map<ActorId, number>();

  constructor(options: ZonedPlacesOptions) {
    super(options);
    this.options = options;
    options.journal.follow<PlaceRecord>("places", (news) => this.learn(news));
  }

  override async load(): Promise<void> {
    const { copied, players } = await this.options.readAtStart();
    for (const { id, parent, pin } of players) this.whereabouts.players.set(id, { parent, pin });
    this.takeIn(copied);
    this.review(copied);
    for (const { id } of players) this.announce(id, true);
  }

  /** For the records of zones or things that have become this node's. */
  hold(stored: readonly PlaceRecord[]): void {
    const records = this.far.amended(stored, () => true).filter(({ id }) => !this.held.get(id));
    // Its folder was granted while no node ran it, so the others have yet to hear of it.
    const granted = records.filter(({ id, area }) => area === undefined && isArea(this.ownerOf(id)));
    for (const record of records.sort(this.held.byArrival)) this.index(record);
    const kept = this.review(records);
    this.held.sortContents(kept.map(({ parent }) => parent));
    for (const { id } of kept) this.announce(id, true);
    if (granted.length > 0) queueMicrotask(() => this.republish(granted));
  }

  /** Lets go of those of these that it need no longer hold. */
  drop(records: Iterable<Place>): void {
    const all = [...records];
    this.review(all);
    for (const { id } of all) if (!this.held.get(id)) this.announce(id, true);
  }

  /** Undefined puts it in the zone of its holder. It needs `journal.exclusive`. */
  setPin(id: ActorId, zone: Zone | undefined): void {
    this.update(id, (record) => pin(record, zone));
  }

  override recount(which: (path: Path) => boolean): Place[] {
    const records = super.recount(which);
    this.republish(records);
    this.drop(records);
    return records;
  }

  protected override create(record: PlaceRecord): void {
    const { id, parent } = record;
    // A new player's actor has already woken, in the zone that its id gives.
    if (isPlayer(id)) this.pinIfAstray(record, zoneOfId(id));
    this.gone.delete(id);
    super.create(record);
    if (isPlayer(id) || this.isShared(record)) this.publish(id);
    this.review([record]);
    const holder = parent && !this.isHere(parent) && this.get(parent);
    // The holder's node may remove it meanwhile, and would not say so.
    if (holder) this.journal.atCut(() => this.get(holder.id) ?? this.tellRemoved([holder]));
  }

  protected override update(id: ActorId, edit: (record: PlaceRecord) => void): void {
    const record: PlaceRecord | undefined = this.get(id);
    if (!record) return;
    const { parent, gold = 0 } = record;
    const [zone, wasShared] = [this.whereabouts.of(id), this.isShared(record)];
    this.borrow(record);
    super.update(id, edit);
    const hasCrossed = record.parent !== parent && this.pinIfAstray(record, zone);
    if (wasShared || hasCrossed || this.isShared(record)) this.publish(id);
    this.noteGain(id, (record.gold ?? 0) - gold);
    this.review([record]);
  }

  protected override delete(record: PlaceRecord): void {
    if (isPlayer(record.id) || this.isShared(record)) this.publish(record.id);
    this.leaveRemains([record]);
    this.borrow(record);
    super.delete(record);
    this.noteDeleted(record.id);
  }

  protected override replace(renamings: readonly Renaming[]): void {
    for (const [old, fresh] of renamings) {
      // A room that moves to another area changes zone at once, while what is in it may be awake.
      if (old.parent && !isMovable(old.parent)) this.pinIfAstray(fresh, old.pin ?? zoneOfId(old.parent));
      this.borrow(old);
      this.pinned.delete(old.id);
      this.gone.delete(fresh.id);
      for (const id of [old.id, fresh.id]) this.publish(id);
    }
    super.replace(renamings);
    this.review(renamings.map(([, fresh]) => fresh));
  }

  private isShared(record: Place): boolean {
    return isCopied(record) || record.pin !== undefined || !this.isHere(record.id);
  }

  private publish(id: ActorId): void {
    this.journal.publish("places", id);
    this.whereabouts.doubt();
  }

  /** For records whose owner has changed, and with it whether other nodes have a copy. */
  private republish(records: readonly Place[]): void {
    for (const { id } of records.filter((record) => this.isHere(record.id))) {
      this.update(id, () => {});
      this.publish(id);
    }
  }

  /** A record is changed among the held ones, and then reviewed. */
  private borrow(record: PlaceRecord): void {
    if (!this.held.get(record.id)) this.index(record);
  }

  /** Keeps an actor in the zone where it runs, unless its holder's will do. Gives whether those differ. */
  private pinIfAstray(record: PlaceRecord, zone: Zone): boolean {
    const { keeps } = this.options;
    const target = this.whereabouts.of(record.parent ?? record.id);
    pin(record, target === zone || (keeps(zone) && keeps(target)) ? undefined : zone);
    return target !== zone;
  }

  /** Takes note of records that are new or changed, and lets go of those that it need not hold. Gives the rest. */
  private review(records: readonly Place[]): Place[] {
    for (const { id, parent, pin } of records) if (isPlayer(id)) this.whereabouts.players.set(id, { parent, pin });
    const mustHold = (record: Place): boolean =>
      isCopied(record) || this.isHere(record.id) || (record.parent !== null && this.isHere(record.parent));
    const kept = new Set(records.filter(mustHold));
    for (const record of records) {
      if (kept.has(record) && record.pin !== undefined) this.pinned.add(record.id);
      else this.pinned.delete(record.id);
      if (!kept.has(record) && this.held.get(record.id)) this.unindex(record);
    }
    if (records.some(({ id }) => this.pinned.has(id))) this.options.onPinned();
    return [...kept];
  }

  private noteGain(id: ActorId, gain: number): void {
    if (gain === 0) return;
    if (this.gains.size === 0) this.journal.atCut(() => this.gains.clear());
    this.gains.set(id, (this.gains.get(id) ?? 0) + gain);
  }

  /** Call it while they still have their places. */
  private leaveRemains(records: readonly Place[]): void {
    for (const { id } of records) {
      const zone = isMovable(id) && !isPlayer(id) ? this.whereabouts.known(id) : undefined;
      if (zone !== undefined && this.holds(zone))
        this.whereabouts.noteDestroyed({ id, zone }, this.options.isAwake(id));
    }
  }

  private noteDeleted(id: ActorId): void {
    this.noteGone(id);
    this.pinned.delete(id);
    this.whereabouts.players.delete(id);
  }

  private tellRemoved(records: readonly Place[]): void {
    const removed = records.map(({ id, parent }) => [id, { parent, unsavedGain: this.gains.get(id) ?? 0 }] as const);
    if (removed.length > 0) this.options.onRemoved(new Map(removed));
  }

  private learn(news: News<PlaceRecord>[]): void {
    const renamed = new Set(news.map(({ record }) => record?.was));
    const wereHeld = new Set(news.map(({ key }) => key).filter((id) => this.held.get(id)));
    const removed = news.flatMap(({ key, record }) => (record || renamed.has(key) ? [] : (this.held.get(key) ?? [])));
    this.far.forget();
    this.leaveRemains(removed);
    news.sort((a, b) => (a.record?.version ?? 0) - (b.record?.version ?? 0));
    for (const item of news) this.learnOne(item);
    const kept = this.review(news.flatMap(({ key }) => this.held.get(key) ?? []));
    this.held.sortContents(kept.flatMap(({ id, was, parent }) => (was && !wereHeld.has(id) ? [parent] : [])));
    // Only now is it sure that nothing is inside itself.
    for (const { key } of news) if (wereHeld.has(key) || this.held.get(key) || isPlayer(key)) this.announce(key, true);
    this.tellRemoved(removed);
  }

  /** Others only ever move or remove a thing. Its card is written by its own node, which may have a newer one. */
  private learnOne({ key, record, contested }: News<PlaceRecord>): void {
    const known = this.held.get(key);
    if (contested) this.publish(key);
    if (!record) {
      if (known) this.unindex(known);
      if (contested) this.journal.delete("places", key);
      this.noteDeleted(key);
      return;
    }
    this.gone.delete(key);
    if (!known) {
      this.index(record);
      return;
    }
    this.noteVersion(record.version);
    if (record.version !== known.version || record.parent !== known.parent) this.held.setParent(known, record.parent);
    Object.assign(known, { version: record.version, keeper: record.keeper });
    pin(known, record.pin);
    this.held.setLeftBy(known, record.leftBy);
    const gold = (record.gold ?? 0) + (this.gains.get(key) ?? 0);
    if (gold !== (known.gold ?? 0)) known.gold = gold;
    if (known.droppedBy !== record.droppedBy) known.droppedBy = record.droppedBy;
    if (record.worth !== undefined) known.worth = record.worth;
    if (contested) return;
    this.quotas.add(this.ownerOf(key), "stored", record.storedBytes - known.storedBytes);
    Object.assign(known, { card: record.card, storedBytes: record.storedBytes });
  }
}

function pin(record: PlaceRecord, zone: Zone | undefined): void {
  if (zone !== undefined) record.pin = zone;
  else if (record.pin !== undefined) delete record.pin;
}
