// What a node has lately read of other nodes' zones, as its own uncommitted changes would leave it.

import type { QueryConfig } from "pg";
import type { ActorId } from "../protocol/ids.ts";
import type { Page } from "../protocol/store.ts";
import type { PlaceRecord } from "../protocol/world.ts";
import type { Zone } from "../protocol/zones.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Timer } from "../runtime/timers.ts";
import { recordsUnder } from "../store/postgres-records.ts";
import { allRecordsIn, placesAround, recordsIn, recordsMentioning } from "../store/postgres-zones.ts";
import type { ZoneRecords, ZoneStore } from "./zone-store.ts";

/** No node tells this one of changes within its zones, so nothing that was read is trusted for longer. */
const FRESH_MS = 50;

interface Inside {
  readonly places: PlaceRecord[];
  readonly timers: Timer[];
}

export class FarPlaces {
  private readonly store: ZoneStore;
  private readonly journal: Journal;
  private readonly onRead: (record: PlaceRecord) => void;
  /** Undefined for one that was found to have no place. */
  private readonly places = new Map<ActorId, PlaceRecord | undefined>();
  private readonly remains = new Map<ActorId, Zone>();
  private readonly insides = new Map<ActorId, Inside>();
  /** The results of other queries. */
  private readonly searches = new Map<string, ZoneRecords>();
  private expiry: NodeJS.Timeout | undefined;

  constructor(store: ZoneStore, journal: Journal, onRead: (record: PlaceRecord) => void) {
    this.store = store;
    this.journal = journal;
    this.onRead = onRead;
  }

  get size(): number {
    return this.places.size;
  }

  /** Call it whenever this node may have learnt of something that happened after its last read. */
  forget(): void {
    if (!this.expiry) return;
    clearTimeout(this.expiry);
    for (const known of [this.places, this.remains, this.insides, this.searches]) known.clear();
    this.expiry = undefined;
  }

  has(id: ActorId): boolean {
    return this.places.has(id);
  }

  /** Reads those that it does not have, and all that holds them. */
  fetch(ids: readonly ActorId[]): void {
    const missing = ids.filter((id) => !this.has(id));
    if (missing.length > 0) this.read(placesAround(missing));
    for (const id of missing) if (!this.places.has(id)) this.places.set(id, undefined);
  }

  get(id: ActorId): PlaceRecord | undefined {
    const changed = this.journal.uncommitted<PlaceRecord>("places", id);
    if (changed) this.keep(id, changed);
    if (changed !== undefined) return changed ?? undefined;
    this.fetch([id]);
    return this.places.get(id);
  }

  /** The zone in which a thing that has been destroyed is still awake. */
  remainsOf(id: ActorId): Zone | undefined {
    if (this.journal.uncommitted("remains", id) === null) return undefined;
    this.fetch([id]);
    return this.remains.get(id);
  }

  contents(holder: ActorId): PlaceRecord[] {
    return this.amended(this.inside(holder).places, ({ parent }) => parent === holder);
  }

  /** Reads all that it holds, however deep, in one go. */
  fetchAllIn(holder: ActorId): void {
    if (this.insides.has(holder)) return;
    const found = this.read(allRecordsIn(holder));
    this.file([holder, ...found.places.map(({ id }) => id)], found);
  }

  /** As committed. */
  timersOf(actor: ActorId): Timer[] {
    return this.inside(actor).timers;
  }

  /** As committed. */
  under(prefix: string, page?: Page): PlaceRecord[] {
    return this.search(JSON.stringify([prefix, page]), recordsUnder("places", prefix, page)).places;
  }

  /** As committed. */
  mentioning(texts: readonly string[]): ZoneRecords {
    return this.search(texts.join(), recordsMentioning(texts));
  }

  /** Takes out the records that this node has changed, and puts in those of its changes that belong. */
  amended(stored: readonly PlaceRecord[], belongs: (record: PlaceRecord) => boolean): PlaceRecord[] {
    const changed = this.journal.unsaved<PlaceRecord>("places");
    const added = [...changed.values()].flatMap((record) => (record && belongs(record) ? [record] : []));
    for (const record of added) this.keep(record.id, record);
    return stored.filter(({ id }) => !changed.has(id)).concat(added);
  }

  private search(name: string, query: QueryConfig): ZoneRecords {
    const found = this.searches.get(name) ?? this.read(query);
    this.searches.set(name, found);
    return found;
  }

  private inside(holder: ActorId): Inside {
    if (!this.insides.has(holder)) this.file([holder], this.read(recordsIn(holder)));
    return this.insides.get(holder) ?? { places: [], timers: [] };
  }

  private file(holders: readonly ActorId[], { places, timers }: ZoneRecords): void {
    for (const holder of holders) this.insides.set(holder, { places: [], timers: [] });
    for (const place of places) if (place.parent) this.insides.get(place.parent)?.places.push(place);
    for (const timer of timers) this.insides.get(timer.actor)?.timers.push(timer);
  }

  private read(query: QueryConfig): ZoneRecords {
    const found = this.store.read(query);
    this.forgetLater();
    for (const record of found.places) {
      this.onRead(record);
      this.places.set(record.id, record);
    }
    for (const { id, zone } of found.remains) this.remains.set(id, zone);
    return found;
  }

  private keep(id: ActorId, record: PlaceRecord): void {
    this.forgetLater();
    this.places.set(id, record);
  }

  private forgetLater(): void {
    this.expiry ??= setTimeout(() => this.forget(), FRESH_MS).unref();
  }
}
