// This node's part of the world: it reads the records of the zones that it is given, and drops those that it gives away.

import type { ActorId } from "../protocol/ids.ts";
import type { Zone } from "../protocol/zones.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Quotas } from "../runtime/quotas.ts";
import type { FarTimers } from "../runtime/timers.ts";
import { type Queryable, recordsUnder } from "../store/postgres-records.ts";
import { COPIED_PLACES, type RecordRow, recordsOfZones, ZONE_NAMES } from "../store/postgres-zones.ts";
import type { SharedLedger } from "../world/ledger.ts";
import type { CommitLog } from "./commit-log.ts";
import { Crossings } from "./crossings.ts";
import type { Host } from "./host.ts";
import type { Placement } from "./placement.ts";
import type { PostOffice } from "./post-office.ts";
import type { Reader } from "./reader.ts";
import { recordsFrom, type ZoneStore } from "./zone-store.ts";
import { ZonedPlaces } from "./zoned-places.ts";

export interface ZonesOptions {
  readonly journal: Journal;
  readonly quotas: Quotas;
  readonly placement: Placement;
  readonly post: PostOffice;
  readonly log: Pick<CommitLog, "readUnderLock">;
  readonly reader: Reader;
  readonly store: ZoneStore;
  readonly host: () => Host;
  readonly onFault: (error: unknown) => void;
}

/** The node stands still while it decodes so many, and must not miss the renewal of its lease. */
const SLOTS_AT_A_TIME = 32;

export class Zones {
  readonly places: ZonedPlaces;
  readonly crossings: Crossings;
  readonly timers: FarTimers;
  readonly ledger: SharedLedger;
  private readonly options: ZonesOptions;

  constructor(options: ZonesOptions) {
    const { journal, quotas, placement, post, reader, store, host } = options;
    // A handover or a recovery picks its actors by zone, so none may change zones meanwhile.
    const keeps = (zone: Zone): boolean => placement.runs(zone) && !post.isDeparting && !host().router.recoveries.of();
    this.options = options;
    const places = new ZonedPlaces({
      ...{ journal, quotas, store, keeps, holds: placement.holds },
      readAtStart: async () => ({
        copied: recordsFrom(await reader.query<RecordRow>(COPIED_PLACES)).places,
        players: recordsFrom(await reader.query<RecordRow>(recordsUnder("places", "player:"))).places,
      }),
      isAwake: (id) => host().router.isAwake(id),
      onPinned: () => this.crossings.notice(),
      onRemoved: (removed) => host().tidyAfter(removed),
    });
    this.places = places;
    placement.whereabouts = places.whereabouts;
    this.crossings = new Crossings({ ...options, places, keeps });
    this.timers = {
      isHere: (actor) => places.isHere(actor),
      of: (actor) => places.far.timersOf(actor),
      mentioning: (texts) => places.far.mentioning(texts).timers,
    };
    this.ledger = { node: placement.id, lastPage: () => store.lastPage() };
  }

  async hold(slots: readonly number[]): Promise<void> {
    const { journal, log } = this.options;
    for (let from = 0; from < slots.length; from += SLOTS_AT_A_TIME) {
      const reading = log.readUnderLock((db) => this.read(db, slots.slice(from, from + SLOTS_AT_A_TIME)));
      journal.commitSoon();
      await reading;
      // The next is for another commit, so that other nodes can have the lock in between.
      await journal.saved();
    }
  }

  /** Call it in the step that gives the slots away. */
  drop(slots: ReadonlySet<number>): void {
    const { placement, host } = this.options;
    const { places } = this;
    for (const slot of slots) for (const own of [placement.held, placement.running]) own.delete(slot);
    places.whereabouts.dropRemains((zone) => !placement.holds(zone));
    places.drop(places.held.all());
    host().timers.letGo();
  }

  /** Forgets the things that were destroyed and have since gone to sleep. */
  clearRemains(): void {
    const { router } = this.options.host();
    const hasFinished = (id: ActorId): boolean => router.hosts(id) && !router.isAwake(id) && !router.recoveries.of(id);
    if (!this.options.post.isDeparting) this.places.whereabouts.clearRemains(hasFinished);
  }

  private async read(db: Queryable, slots: readonly number[]): Promise<void> {
    const { placement, host } = this.options;
    const all = (await db.query<{ zone: Buffer }>(ZONE_NAMES)).rows.map(({ zone }) => zone.toString());
    const zones = all.filter((zone) => slots.includes(placement.slotOf(zone)));
    const rows = zones.length > 0 ? (await db.query<RecordRow>(recordsOfZones(zones))).rows : [];
    const { places, timers, remains } = recordsFrom(rows);
    for (const slot of slots) placement.held.add(slot);
    this.places.whereabouts.holdRemains(remains);
    this.places.hold(places);
    host().timers.hold(timers);
  }
}
