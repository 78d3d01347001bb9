// Finds the zone whose node runs an actor: that of its room, or while it is pinned, the one that it has left.

import { type ActorId, isPlayer } from "../protocol/ids.ts";
import type { Place } from "../protocol/world.ts";
import { isMovable, type Remains, type Zone, zoneOfId } from "../protocol/zones.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Places } from "../world/places.ts";
import type { FarPlaces } from "./far-places.ts";

const MOST_REMEMBERED = 10_000;

export class Whereabouts {
  /** Every player who has a place, as of their last change of zone, which every node hears of. */
  readonly players = new Map<ActorId, Pick<Place, "parent" | "pin">>();
  private readonly places: Places;
  private readonly far: FarPlaces;
  private readonly journal: Journal;
  /** Things that have lately been destroyed in this node's zones. */
  private readonly remains = new Map<ActorId, { readonly zone: Zone; readonly isStored: boolean }>();
  /** Of other nodes' things that have been looked up. A change of zone is always in the log. */
  private readonly farZones = new Map<ActorId, Zone>();

  constructor(places: Places, far: FarPlaces, journal: Journal) {
    this.places = places;
    this.far = far;
    this.journal = journal;
  }

  /** Without asking the store. It is undefined only for a thing that this node does not run. */
  known(id: ActorId): Zone | undefined {
    for (let at = id; ; ) {
      const place = this.places.held.get(at) ?? this.players.get(at);
      if (place?.pin !== undefined) return place.pin;
      if (place?.parent) at = place.parent;
      else if (!place && !isPlayer(at) && isMovable(at)) return this.remains.get(at)?.zone;
      else return zoneOfId(at);
    }
  }

  of(id: ActorId): Zone {
    return this.known(id) ?? this.farZones.get(id) ?? this.lookUp(id);
  }

  /** Whether the actor is in one of some zones that this node holds. A thing that does not exist goes by its id. */
  isIn(id: ActorId, among: (zone: Zone) => boolean): boolean {
    const zone = this.known(id);
    if (zone !== undefined) return among(zone);
    return among(zoneOfId(id)) && among(this.of(id)) && !this.places.get(id);
  }

  /** Forgets where one thing was found, or where any was. */
  doubt(id?: ActorId): void {
    if (id === undefined) this.farZones.clear();
    else this.farZones.delete(id);
  }

  /** Other nodes need to find a destroyed thing only if it is still awake. */
  noteDestroyed(remains: Remains, isAwake: boolean): void {
    if (isAwake) this.journal.put("remains", remains.id, remains);
    this.remains.set(remains.id, { zone: remains.zone, isStored: isAwake });
  }

  holdRemains(all: readonly Remains[]): void {
    for (const { id, zone } of all) this.remains.set(id, { zone, isStored: true });
  }

  dropRemains(hasLeft: (zone: Zone) => boolean): void {
    for (const [id, { zone }] of this.remains) if (hasLeft(zone)) this.remains.delete(id);
  }

  clearRemains(hasFinished: (id: ActorId) => boolean): void {
    for (const [id, { isStored }] of this.remains) {
      if (!hasFinished(id)) continue;
      this.remains.delete(id);
      if (isStored) this.journal.delete("remains", id);
    }
  }

  private lookUp(id: ActorId): Zone {
    const { places, farZones } = this;
    if (!places.get(id)) return this.far.remainsOf(id) ?? zoneOfId(id);
    const zones = places.outwards(id).map((outer) => this.known(outer) ?? places.get(outer)?.pin);
    const zone = zones.find((each) => each !== undefined) ?? zoneOfId(id);
    if (farZones.size >= MOST_REMEMBERED) farZones.clear();
    farZones.set(id, zone);
    return zone;
  }
}
