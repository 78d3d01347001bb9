// Makes actors follow their places from node to node.
//
// A move into another node's zone pins the thing's actor where it is, so that the command and its hooks finish there. As
// soon as the actor is at rest, one commit suspends it with all that it carries, and takes the pin out.

import type { ActorId } from "../protocol/ids.ts";
import { CROSSINGS } from "../protocol/store.ts";
import type { PlaceRecord } from "../protocol/world.ts";
import type { Zone } from "../protocol/zones.ts";
import type { Journal } from "../runtime/journal.ts";
import { decodeRecord, encodeRecord } from "../runtime/records.ts";
import type { Timer } from "../runtime/timers.ts";
import type { Baggage, Host } from "./host.ts";
import type { Placement } from "./placement.ts";
import type { PostOffice } from "./post-office.ts";
import { slotsInTransit } from "./roster.ts";
import type { ZonedPlaces } from "./zoned-places.ts";

export interface CrossingsOptions {
  readonly journal: Journal;
  readonly places: ZonedPlaces;
  readonly placement: Placement;
  readonly post: PostOffice;
  readonly host: () => Host;
  readonly keeps: (zone: Zone) => boolean;
  readonly onFault: (error: unknown) => void;
}

interface Crossing {
  readonly from: string;
  readonly to: string;
  readonly number: number;
  readonly actors: readonly ActorId[];
  /** Encoded, so that the nodes which it does not concern need not decode it. */
  readonly cargo: Uint8Array;
}

interface Cargo {
  readonly places: readonly PlaceRecord[];
  readonly timers: readonly Timer[];
  readonly baggage: Baggage;
}

/** So that no commit holds the lock for long. */
const AT_A_TIME = 100;
/** An actor that is not at rest is looked at less and less often. */
const LOOK = { firstMs: 1, growth: 1.1, longestMs: 250 };

export class Crossings {
  /** How many actors it has handed over, not counting what they carried. */
  count = 0;
  private readonly options: CrossingsOptions;
  private uncleared = 0;
  private waitMs = LOOK.firstMs;
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;

  constructor(options: CrossingsOptions) {
    this.options = options;
    options.journal.follow<Crossing>(CROSSINGS, (news) => {
      for (const { record } of news) if (record) this.learn(record);
    });
  }

  get idle(): boolean {
    return this.options.post.leaving.size === 0 && this.uncleared === 0 && this.due().length === 0;
  }

  /** Something has been pinned. */
  notice(): void {
    this.waitMs = LOOK.firstMs;
    this.lookLater();
  }

  /** A player who types without a pause is at rest only between two lines, so the next waits while they cross. */
  hasten(player: ActorId): void {
    if (this.options.places.pinned.has(player) && this.destinationOf(player) !== undefined) this.begin([player]);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private due(): ActorId[] {
    const due: ActorId[] = [];
    for (const id of this.options.places.pinned)
      if (this.destinationOf(id) !== undefined && due.push(id) === AT_A_TIME) break;
    return due;
  }

  private lookLater(): void {
    clearTimeout(this.timer);
    // The new room is shown sooner if the commit that it waits for need not also hold the crossing.
    const look = (): void => this.options.journal.afterSaved(() => this.stopped || this.look());
    if (!this.stopped) this.timer = setTimeout(look, this.waitMs).unref();
  }

  private look(): void {
    const { places, post } = this.options;
    this.waitMs = Math.min(this.waitMs * LOOK.growth, LOOK.longestMs);
    if (post.leaving.size === 0) this.begin(this.due());
    if (places.pinned.size > 0) this.lookLater();
  }

  private begin(ids: readonly ActorId[]): void {
    const { journal, post, onFault } = this.options;
    const isQueued = post.leaving.size > 0;
    for (const id of ids) post.leaving.add(id);
    // It comes after every step of its batch, so that none changes what has been packed.
    const step = (): void => journal.atCut(() => this.crossAll());
    if (!isQueued && ids.length > 0) journal.exclusive(step).catch(onFault);
  }

  /** The node that a pinned actor of this one's can go to now, which may be this one. */
  private destinationOf(id: ActorId): string | undefined {
    const { places, placement, post, host, keeps } = this.options;
    const parent = places.held.get(id)?.parent;
    if (!parent || !post.hosts(id) || post.isDeparting || host().router.detainer) return undefined;
    const zone = places.whereabouts.of(parent);
    const node = placement.nodeOfZone(zone);
    if (node === placement.id) return keeps(zone) ? node : undefined;
    const isSettled = node !== null && !slotsInTransit(placement.roster).has(placement.slotOf(zone));
    return isSettled && host().isAtRest(id) ? node : undefined;
  }

  private crossAll(): void {
    const { places, placement, post, host, onFault } = this.options;
    const crossings: Crossing[] = [];
    const leaving = [...post.leaving];
    post.leaving.clear();
    for (const id of leaving) {
      const to = places.pinned.has(id) ? this.destinationOf(id) : undefined;
      if (to === placement.id) places.setPin(id, undefined);
      else if (to !== undefined && host().pack(id)) crossings.push(this.cross(id, to));
    }
    post.retry();
    if (crossings.length === 0) return;
    this.uncleared++;
    // Behind each node's answer, nothing more can come this way for the actors.
    post
      .flush(placement.roster.members.map(({ id }) => id))
      .then(() => {
        for (const { to, number } of crossings) post.signals.clear(to, number);
        this.uncleared--;
      })
      .catch(onFault);
  }

  private cross(root: ActorId, to: string): Crossing {
    const { journal, places, placement, post } = this.options;
    const { held } = places;
    const host = this.options.host();
    const zone = places.whereabouts.of(root);
    const actors = [root];
    for (const id of actors) {
      for (const inner of held.contents(id)) {
        if (inner.pin !== undefined) continue;
        if (post.hosts(inner.id) && host.isAtRest(inner.id) && host.pack(inner.id)) actors.push(inner.id);
        else places.setPin(inner.id, zone);
      }
    }
    const baggage = host.sendOff(actors);
    const carried = actors.flatMap((id) => [...held.contents(id)]);
    const records = [held.get(root) ?? [], carried].flat();
    places.setPin(root, undefined);
    places.drop(records);
    const cargo: Cargo = { places: carried, timers: host.timers.letGo(actors), baggage };
    const crossing = { from: placement.id, to, number: ++this.count, actors, cargo: encodeRecord(cargo) };
    journal.put(CROSSINGS, String(crossing.number), crossing);
    return crossing;
  }

  private learn({ from, to, number, actors, cargo }: Crossing): void {
    const { places, placement, post, host } = this.options;
    for (const id of actors) placement.departures.note(from, id, host().router.calls.latest);
    if (to !== placement.id) return;
    const { baggage, ...records } = decodeRecord<Cargo>(CROSSINGS, String(number), cargo);
    // If this node has yet to read the zone, or gives it away meanwhile, the actors are found with the rest of it.
    places.hold(records.places);
    host().timers.hold(records.timers);
    post.expect({ from, number, actors, onArrival: () => host().welcome(actors, baggage) });
  }
}
