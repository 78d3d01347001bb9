// The places that are in this process's memory, and the indexes over them. On one server they are all that there are.

import { type ActorId, isPlayer, type Path, pathOf } from "../protocol/ids.ts";
import type { Place, PlaceRecord } from "../protocol/world.ts";
import { NOTHING, PlaceTree } from "./place-tree.ts";

export class HeldPlaces extends PlaceTree {
  private readonly records = new Map<ActorId, PlaceRecord>();
  private readonly byParent = new Map<ActorId, Set<Place>>();
  private readonly byPath = new Map<Path, Set<Place>>();
  private readonly byLeaver = new Map<ActorId, Set<Place>>();
  private readonly present = new Set<ActorId>();
  /** For each player in the game, the version at which they logged in. */
  private readonly logins = new Map<ActorId, number>();
  private readonly onLeaving: (holder: ActorId) => void;

  /** `onLeaving` hears of each holder that something is about to leave. */
  constructor(onLeaving: (holder: ActorId) => void) {
    super();
    this.onLeaving = onLeaving;
  }

  get size(): number {
    return this.records.size;
  }

  get online(): ReadonlySet<ActorId> {
    return this.present;
  }

  protected get known(): number {
    return this.records.size;
  }

  get(id: ActorId): PlaceRecord | undefined {
    return this.records.get(id);
  }

  all(): IterableIterator<PlaceRecord> {
    return this.records.values();
  }

  contents(holder: ActorId): ReadonlySet<Place> {
    return this.byParent.get(holder) ?? NOTHING;
  }

  /** Those that hold anything. */
  holders(): IterableIterator<ActorId> {
    return this.byParent.keys();
  }

  /** The scripts of which something has been made. */
  paths(): IterableIterator<Path> {
    return this.byPath.keys();
  }

  instancesOf(path: Path): ReadonlySet<Place> {
    return this.byPath.get(path) ?? NOTHING;
  }

  leftBy(player: ActorId): ReadonlySet<Place> {
    return this.byLeaver.get(player) ?? NOTHING;
  }

  /** Whether it is listed among its holder's contents. */
  isPresent({ id }: Place): boolean {
    return !isPlayer(id) || this.present.has(id);
  }

  readonly byArrival = (a: Place, b: Place): number =>
    Math.max(a.version, this.logins.get(a.id) ?? 0) - Math.max(b.version, this.logins.get(b.id) ?? 0);

  add(record: PlaceRecord): void {
    this.records.set(record.id, record);
    addTo(this.byPath, pathOf(record.id), record);
    if (record.leftBy) addTo(this.byLeaver, record.leftBy, record);
    this.joinParent(record);
  }

  delete(record: PlaceRecord): void {
    this.leaveParent(record);
    this.records.delete(record.id);
    removeFrom(this.byPath, pathOf(record.id), record);
    if (record.leftBy) removeFrom(this.byLeaver, record.leftBy, record);
  }

  setParent(record: PlaceRecord, parent: ActorId | null): void {
    this.leaveParent(record);
    record.parent = parent;
    this.joinParent(record);
  }

  setLeftBy(record: PlaceRecord, player: ActorId | undefined): void {
    if (record.leftBy === player) return;
    if (record.leftBy) removeFrom(this.byLeaver, record.leftBy, record);
    if (player) addTo(this.byLeaver, player, record);
    record.leftBy = player;
  }

  /** `since` is the version at which they logged in, or undefined if they have logged out. */
  setOnline(player: ActorId, since: number | undefined): void {
    const record = this.records.get(player);
    if (record) this.leaveParent(record);
    if (since === undefined) {
      this.present.delete(player);
      this.logins.delete(player);
    } else {
      this.present.add(player);
      this.logins.set(player, since);
    }
    if (record) this.joinParent(record);
  }

  /** For holders of things that were added in another order than that of their arrival. */
  sortContents(holders: Iterable<ActorId | null | undefined>): void {
    for (const holder of new Set(holders)) {
      const contents = holder && this.byParent.get(holder);
      if (holder && contents) this.byParent.set(holder, new Set([...contents].sort(this.byArrival)));
    }
  }

  private joinParent(place: Place): void {
    if (place.parent && this.isPresent(place)) addTo(this.byParent, place.parent, place);
  }

  private leaveParent(place: Place): void {
    if (!place.parent) return;
    this.onLeaving(place.parent);
    removeFrom(this.byParent, place.parent, place);
  }
}

function addTo(index: Map<string, Set<Place>>, key: string, place: Place): void {
  index.set(key, (index.get(key) ?? new Set<Place>()).add(place));
}

function removeFrom(index: Map<string, Set<Place>>, key: string, place: Place): void {
  const places = index.get(key);
  if (places?.delete(place) && places.size === 0) index.delete(key);
}
