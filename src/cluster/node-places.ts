// Answers for every place in the world, on a node that holds only those of its own zones.

import {
  type ActorId,
  homeOwnerOf,
  instanceKeyOf,
  isCell,
  isPlayer,
  isRoom,
  type Path,
  pathOf,
  WORLD,
} from "../protocol/ids.ts";
import type { Place } from "../protocol/world.ts";
import { isCopied, isMovable, type Zone, zoneOfId } from "../protocol/zones.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Quotas } from "../runtime/quotas.ts";
import { Places } from "../world/places.ts";
import { FarPlaces } from "./far-places.ts";
import { Whereabouts } from "./whereabouts.ts";
import type { ZoneStore } from "./zone-store.ts";

export interface NodePlacesOptions {
  readonly journal: Journal;
  readonly quotas: Quotas;
  readonly store: ZoneStore;
  /** Whether this node has the zone's places in memory. */
  readonly holds: (zone: Zone) => boolean;
}

const MOST_GONE = 10_000;
const PAGE = 50;

export abstract class NodePlaces extends Places {
  readonly far: FarPlaces;
  readonly whereabouts: Whereabouts;
  protected readonly holds: (zone: Zone) => boolean;
  /** Things that are known to have no place, so that an old handle does not cost a read each time. */
  protected readonly gone = new Set<ActorId>();
  private readonly store: ZoneStore;
  private lastPlayerRead = "";

  constructor({ journal, quotas, store, holds }: NodePlacesOptions) {
    super(journal, quotas);
    this.store = store;
    this.holds = holds;
    this.far = new FarPlaces(store, journal, (record) => {
      this.noteVersion(record.version);
      this.noteArea(record);
    });
    this.whereabouts = new Whereabouts(this, this.far, journal);
  }

  protected override get known(): number {
    return this.held.size + this.far.size;
  }

  override get gold(): number {
    const changed = this.journal.unsaved<Place>("places");
    const committed = this.store.goldApartFrom([...changed.keys()]);
    return [...changed.values()].reduce((sum, place) => sum + (place?.gold ?? 0), committed);
  }

  /** Whether it is in a zone that this node holds, so that all its contents are held too. */
  isHere(id: ActorId): boolean {
    const zone = this.whereabouts.known(id);
    return zone !== undefined && this.holds(zone);
  }

  override get(id: ActorId): Place | undefined {
    const held = this.held.get(id);
    if (held || !this.mayBeFar(id)) return held;
    if (isPlayer(id) && !this.far.has(id)) this.readAhead(id);
    const place = this.far.get(id);
    if (!place) this.noteGone(id);
    return place;
  }

  override prefetch(ids: readonly ActorId[]): void {
    this.far.fetch(ids.filter((id) => !this.held.get(id) && this.mayBeFar(id)));
  }

  override all(mentioning: readonly string[] = [""]): Iterable<Place> {
    const far = this.far.amended(this.far.mentioning(mentioning).places, () => true);
    return this.withFar(this.held.all(), far);
  }

  override contents(holder: ActorId): ReadonlySet<Place> {
    if (!this.isFarHolder(holder)) return this.held.contents(holder);
    const far = this.far.contents(holder).filter((place) => this.held.isPresent(place));
    return new Set(this.withFar(this.held.contents(holder), far).sort(this.held.byArrival));
  }

  override everythingIn(holder: ActorId, opens?: (inner: Place) => boolean): Place[] {
    if (this.isFarHolder(holder)) this.far.fetchAllIn(holder);
    return super.everythingIn(holder, opens);
  }

  override instancesOf(path: Path): ReadonlySet<Place> {
    const stored = prefixesOf(path).flatMap((prefix) => this.far.under(prefix));
    const far = this.far.amended(stored, ({ id }) => pathOf(id) === path);
    return new Set(this.withFar(this.held.instancesOf(path), far).sort(this.held.byArrival));
  }

  override *someInstancesOf(path: Path): Iterable<Place> {
    yield* this.held.instancesOf(path);
    for (const prefix of prefixesOf(path)) {
      let page: Place[] = [];
      do {
        page = this.far.under(prefix, { after: page.at(-1)?.id, limit: PAGE });
        yield* this.withFar(
          [],
          this.far.amended(page, ({ id }) => pathOf(id) === path),
        );
      } while (page.length === PAGE);
    }
  }

  override lastRoomOf(player: ActorId): ActorId | undefined {
    return (this.held.get(player) ?? this.whereabouts.players.get(player))?.parent ?? undefined;
  }

  override areInOneZone(...ids: ActorId[]): boolean {
    const zone = this.whereabouts.known(ids[0] ?? "");
    const isInside = (id: ActorId): boolean =>
      this.whereabouts.known(id) === zone && this.held.get(id)?.pin === undefined;
    return zone !== undefined && this.holds(zone) && ids.every(isInside);
  }

  override areLocal(thing: ActorId, ...holders: ActorId[]): boolean {
    const { held } = this;
    const isPrivate = (place: Place | undefined): boolean =>
      !place?.parent || (place.pin === undefined && !isCopied(place));
    const around = [thing, ...holders].flatMap((id) => held.outwards(id));
    return (
      this.areInOneZone(thing, ...holders) &&
      around.every((id) => this.ownerOf(id) === WORLD && isPrivate(held.get(id))) &&
      held.everythingIn(thing).every(isPrivate)
    );
  }

  /** The versions of what another node's holder has already may be higher than any that this node has seen. */
  protected override versionIn(holder: ActorId | null): number {
    if (holder) this.contents(holder);
    return this.nextVersion();
  }

  protected noteGone(id: ActorId): void {
    this.whereabouts.doubt(id);
    if (this.gone.size >= MOST_GONE) this.gone.clear();
    if (isMovable(id) && !isPlayer(id)) this.gone.add(id);
  }

  private mayBeFar(id: ActorId): boolean {
    if (isPlayer(id)) return this.whereabouts.players.has(id);
    if (homeOwnerOf(id) !== WORLD || this.gone.has(id)) return false;
    return isMovable(id) || ((isCell(id) || instanceKeyOf(id) !== undefined) && !this.holds(zoneOfId(id)));
  }

  private isFarHolder(id: ActorId): boolean {
    return !this.isHere(id) && (isMovable(id) || isRoom(id) || instanceKeyOf(id) !== undefined);
  }

  /** A record that is held may be newer than the store's. */
  private withFar(held: Iterable<Place>, far: readonly Place[]): Place[] {
    return [...held, ...far.filter(({ id }) => !this.held.get(id))];
  }

  /** A script that goes through `players()` asks for them in order of id. */
  private readAhead(player: ActorId): void {
    const isNext = this.far.has(this.lastPlayerRead) && this.lastPlayerRead < player;
    this.lastPlayerRead = player;
    const later = isNext ? [...this.online].filter((id) => id > player) : [];
    this.prefetch([player, ...later.sort().slice(0, PAGE)]);
  }
}

/** How the keys of a script's places begin, apart from those that every node has a copy of. */
function prefixesOf(path: Path): string[] {
  if (homeOwnerOf(path) !== WORLD) return [];
  if (path === pathOf("player:")) return ["player:"];
  return isRoom(path) ? [`${path}#`, `${path}@`] : [`${path}#`];
}
