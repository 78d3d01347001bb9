// What is saved of one object, and the three tiers of data that handles reach.

import type { Edit } from "../../src/protocol/edits.ts";
import { overLimit } from "../../src/protocol/errors.ts";
import { type ActorId, isPlayer, type Owner, type Path, WORLD } from "../../src/protocol/ids.ts";
import { BY_SERVER, type Source } from "../../src/protocol/ledger.ts";
import type { Tier } from "../../src/protocol/object-messages.ts";
import { type Renamable, type Rename, renameWithin } from "../../src/protocol/renaming.ts";
import { EMPTY_TABLE, numberOf, sizeOf, type Table, type Value } from "../../src/protocol/values.ts";
import type { Rhythm } from "../../src/protocol/world.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import { heapBytes } from "../../src/runtime/heap.ts";
import type { Journal } from "../../src/runtime/journal.ts";
import { damagedRecord } from "../../src/runtime/records.ts";
import { SmallMap } from "../../src/runtime/small-map.ts";
import { replacedBetween, replacedBy } from "../../src/world/past-states.ts";
import type { World } from "../../src/world/world.ts";
import { type FiledStates, KeptStates, type StoredStates, withFiled } from "./kept-states.ts";
import { Past, type RecentPast } from "./past.ts";

interface Cached {
  readonly value: Value;
  readonly expires: number | null;
}

export interface Quarantine {
  /** The stamp of the code that was quarantined. */
  readonly stamp: number;
  /** What `look` last showed. */
  readonly description: string;
}

/** The record as it is stored. Maps are lists of pairs, as their keys are users' text, and are left out if empty. */
export interface StoredObject extends Readonly<StoredStates> {
  readonly created: boolean;
  readonly stamp: number;
  readonly fields?: [string, Value][];
  readonly cache?: [string, Cached][];
  readonly exits?: [string, ActorId | null][];
  readonly kept?: [string, ActorId[]][];
  readonly declaredTimers?: [string, number][];
  readonly rhythms?: [string, Rhythm][];
  readonly declaredRhythms?: [string, number][];
  /** The latest changes to `state`. Earlier ones are under the same key in `past_states`. */
  readonly recent?: RecentPast;
  readonly quarantine: Quarantine | null;
  /** Set on a player who has yet to enter the game for the first time. */
  readonly newcomer?: true;
  /** Set while the object has a record in `tasks`, which holds the same token. */
  readonly seal?: string;
  /** The latest move of scripts that the ids and paths in it take account of. */
  readonly move?: number;
}

export interface DataWrite {
  readonly tier: Tier;
  /** Empty, or the builder or area whose own keys these are. */
  readonly space: string;
  readonly key: string;
  readonly value: Value;
  readonly seconds?: number;
  readonly source?: Source;
}

const CLOSED: ActorId = "";

/** The record with each `state` in it whole. */
export async function readObject(journal: Journal, id: ActorId): Promise<StoredObject | undefined> {
  const stored = await journal.get<StoredObject>("objects", id);
  if (!stored?.edits) return stored;
  const filed = await journal.get<FiledStates>("states", id);
  if (filed) return withFiled(stored, filed);
  // The object may have gone between the two reads.
  const latest = await journal.get<StoredObject>("objects", id);
  if (latest?.edits) throw damagedRecord("states", id);
  return latest;
}

export class ObjectRecord {
  /** Whether `on_create` has run. */
  created: boolean;
  /** The stamp of the code that last ran, so that `on_reload` runs even if the object was asleep when it changed. */
  stamp: number;
  readonly states: KeptStates;
  quarantine: Quarantine | null;
  newcomer: boolean;
  seal: string | undefined;
  /** Undefined until `state` changes, and if no past is kept. */
  past: Past | undefined;
  move: number;
  /** Changes made by `set_exit`. */
  readonly exits: SmallMap<string, ActorId | null>;
  /** What each `add_object` has made. */
  readonly kept: SmallMap<string, ActorId[]>;
  /** The period of each top-level `every`, as last applied. */
  readonly declaredTimers: SmallMap<string, number>;
  /** Each `every_ticks` that is running, and those of the top level as last applied. */
  readonly rhythms: SmallMap<string, Rhythm>;
  readonly declaredRhythms: SmallMap<string, number>;
  /** A nil here hides a starting field. */
  readonly fields: SmallMap<string, Value>;
  /** Hears that an attribute has been set. */
  onAttribute: (() => void) | undefined;
  private readonly cache: SmallMap<string, Cached>;
  private readonly world: World;
  private id: ActorId;
  /** The builders who have been charged for keys of their own here. */
  private guests: Set<Owner> | undefined;

  constructor(world: World, id: ActorId, stored: StoredObject | undefined) {
    this.world = world;
    this.id = id;
    this.created = stored?.created ?? false;
    this.stamp = stored?.stamp ?? 0;
    this.states = new KeptStates(stored);
    this.quarantine = stored?.quarantine ?? null;
    this.newcomer = stored ? stored.newcomer === true : isPlayer(id);
    this.seal = stored?.seal;
    this.exits = new SmallMap(stored?.exits);
    this.kept = new SmallMap(stored?.kept);
    this.declaredTimers = new SmallMap(stored?.declaredTimers);
    this.rhythms = new SmallMap(stored?.rhythms);
    this.declaredRhythms = new SmallMap(stored?.declaredRhythms);
    this.fields = new SmallMap(stored?.fields);
    this.cache = new SmallMap(stored?.cache);
    if (stored?.recent) this.past = this.openPast(stored.recent);
    this.move = stored ? (stored.move ?? 0) : world.library.moves.latest;
    this.followMoves();
    this.chargeGuests();
  }

  /** If scripts have been moved since it last looked, gives what it has renamed its contents by. */
  followMoves(): Rename | undefined {
    const { library, attributes } = this.world;
    if (this.move === library.moves.latest) return undefined;
    const rename = library.moves.since(this.move);
    this.move = library.moves.latest;
    this.states.rename(rename);
    const maps: Renamable<string, unknown>[] = [this.exits, this.kept, this.fields, this.cache];
    for (const map of [...maps, attributes.get(this.id) ?? new Map()]) renameWithin(map, rename);
    return rename;
  }

  /**
   * An object that has been destroyed, has no place in the world or is another node's saves nothing. Its size is kept in
   * its place, which is shared data, so a save `atCut` leaves that as it was.
   */
  save({ atCut = false } = {}): void {
    const { places, journal, router, scheduler } = this.world;
    const place = places.get(this.id);
    if (!place || !router.hosts(this.id)) return;
    const stored: { -readonly [K in keyof StoredObject]: StoredObject[K] } = {
      created: this.created,
      stamp: this.stamp,
      state: EMPTY_TABLE,
      quarantine: this.quarantine,
    };
    const spared = this.states.save(journal, this.id, stored);
    if (!this.fields.empty) stored.fields = this.fields.entries();
    if (!this.cache.empty) stored.cache = this.cache.entries();
    if (!this.exits.empty) stored.exits = this.exits.entries();
    if (!this.kept.empty) stored.kept = this.kept.entries();
    if (!this.declaredTimers.empty) stored.declaredTimers = this.declaredTimers.entries();
    if (!this.rhythms.empty) stored.rhythms = this.rhythms.entries();
    if (!this.declaredRhythms.empty) stored.declaredRhythms = this.declaredRhythms.entries();
    if (this.past) stored.recent = this.past.recent;
    if (this.newcomer) stored.newcomer = true;
    if (this.seal) stored.seal = this.seal;
    if (this.move > 0) stored.move = this.move;
    journal.put("objects", this.id, stored);
    const owner = this.world.ownerOf(this.id);
    if (owner === WORLD) return;
    const ofEngine = [stored.exits, stored.kept, stored.declaredTimers, stored.rhythms, stored.declaredRhythms];
    const bytes =
      this.states.holders().reduce((sum, whose) => sum + this.states.sizeOf(whose), sizeOf(EMPTY_TABLE)) +
      this.bytesIn("", heldBytes) +
      ofEngine.reduce((sum, part) => sum + heapBytes(part), heapBytes(this.quarantine));
    if (bytes !== place.storedBytes && !atCut) places.setStoredBytes(this.id, bytes);
    scheduler.countUnsaved(owner, bytes - spared);
    journal.afterSaved(() => scheduler.countUnsaved(owner, spared - bytes));
  }

  /** Another process may own the object from now on, so this record stops saving and charging for it. */
  close(): void {
    for (const guest of this.guests ?? []) this.chargeGuest(guest, 0);
    this.past?.close();
    this.id = CLOSED;
  }

  /** Charges builders for their keys on a player. The charge stands while the player sleeps, until the server stops. */
  chargeGuests(): void {
    if (!isPlayer(this.id)) return;
    const slots = [...this.cache.keys(), ...(this.world.attributes.get(this.id)?.keys() ?? [])];
    const spaces = new Set([...(this.guests ?? []), ...slots.map((slot) => slot.slice(0, slot.indexOf(":")))]);
    for (const key of this.fields.keys()) spaces.add(this.spaceOfField(key));
    for (const space of spaces) if (space !== "") this.chargeGuest(space, this.bytesIn(space, heldBytes));
  }

  /** An area's fields on a player count with its other keys there, and take none of the room that the world's have. */
  spaceOfField(key: string): string {
    const { areas } = this.world;
    const owner = areas.ownerOfField(key);
    return owner !== WORLD && isPlayer(this.id) ? areas.storedAs(owner) : "";
  }

  /** The plugin is null for the object's own script. Throws a Refusal if the owner has no room for it. */
  setState(plugin: Path | null, state: Table, edition?: number): void {
    const { states, world } = this;
    const owner = world.ownerOf(this.id);
    if (owner !== WORLD) world.quotas.check(owner, "stored", sizeOf(state) - states.sizeOf(plugin));
    this.pastForChange()?.note(replacedBetween(plugin, states.get(plugin), state));
    states.set(plugin, state, edition);
    this.save();
  }

  /** Like `setState`, for what `states.editsFrom` gave. */
  editState(plugin: Path | null, edits: readonly Edit[]): void {
    const { states, world } = this;
    const owner = world.ownerOf(this.id);
    if (owner !== WORLD) world.quotas.check(owner, "stored", states.growth(plugin, edits));
    const before = states.edit(plugin, edits);
    this.pastForChange()?.note(replacedBy(plugin, edits, before));
    this.save();
  }

  /** Undefined if it has never been written, or has expired. */
  read(tier: Tier, space: string, key: string): Value | undefined {
    if (tier === "field") return this.fields.get(key);
    if (tier === "attribute") return this.world.attributes.get(this.id)?.get(`${space}:${key}`);
    const cached = !this.cache.empty && this.cache.get(`${space}:${key}`);
    return cached && !this.expired(cached) ? cached.value : undefined;
  }

  /** Throws a Refusal if the writes, which must all be to one space, would not fit. */
  checkRoomFor(writes: readonly DataWrite[]): void {
    const { limits, quotas } = this.world;
    if (this.id === CLOSED) throw new CallFailure("ended", "the object was suspended");
    const growth = (weigh: Weigh): number =>
      writes.reduce((sum, { tier, space, key, value }) => {
        const old = this.read(tier, space, key);
        return sum + (value === null ? 0 : weigh(key, value)) - (old === undefined ? 0 : weigh(key, old));
      }, 0);
    const space = writes[0]?.space ?? "";
    const limit = space === "" ? "state_bytes" : "value_bytes";
    const more = growth(storedBytes);
    if (more > 0 && this.bytesIn(space, storedBytes) + more > limits[limit])
      throw overLimit(`too much data on ${this.id}`, limit, limits[limit]);
    const payer = space || this.world.ownerOf(this.id);
    if (payer !== WORLD) quotas.check(payer, "stored", growth(heldBytes));
  }

  /** `hides` says whether a nil must be kept, to cover a starting field. */
  write({ tier, space, key, value, seconds, source = BY_SERVER }: DataWrite, hides: boolean): void {
    const { attributes, clock, places } = this.world;
    const slot = `${space}:${key}`;
    if (tier === "field") {
      if (value === null && !hides) this.fields.delete(key);
      else this.fields.set(key, value);
      if (key === "gold") this.bookGold(numberOf(value) ?? 0, source);
    } else if (tier === "cache") {
      if (value === null) this.cache.delete(slot);
      else this.cache.set(slot, { value, expires: seconds === undefined ? null : clock.now() + seconds * 1000 });
    } else if (value === null) attributes.get(this.id)?.delete(slot);
    else if (places.get(this.id)) attributes.set(this.id, (attributes.get(this.id) ?? new Map()).set(slot, value));
    if (tier === "attribute") this.onAttribute?.();
    if (tier !== "attribute" || this.world.ownerOf(this.id) !== WORLD) this.save();
    if (space !== "") this.chargeGuest(space, this.bytesIn(space, heldBytes));
  }

  bookGold(gold: number, source: Source): void {
    if (this.world.router.hosts(this.id)) this.world.ledger.setGold(this.id, gold, source);
  }

  /** Undefined if the change that is about to be made is not to be kept. */
  private pastForChange(): Past | undefined {
    // What an object starts with is no change, so no rewind can take it back to before `on_create`.
    if (this.created) this.past ??= this.openPast(undefined);
    return this.past;
  }

  private openPast(stored: RecentPast | undefined): Past | undefined {
    const { world, id } = this;
    return world.settings.past_state_days > 0 ? new Past(world, id, () => this.save(), stored) : undefined;
  }

  private chargeGuest(guest: Owner, bytes: number): void {
    this.guests = (this.guests ?? new Set<Owner>()).add(guest);
    this.world.quotas.set(guest, "stored", `keys on ${this.id}`, bytes);
  }

  private expired({ expires }: Cached): boolean {
    return expires !== null && expires <= this.world.clock.now();
  }

  /** Also clears out what has expired. */
  private bytesIn(space: string, weigh: Weigh): number {
    let bytes = 0;
    const count = (slot: string, value: Value): void => {
      if (slot.startsWith(`${space}:`)) bytes += weigh(slot, value);
    };
    for (const [key, value] of this.fields.entries()) if (this.spaceOfField(key) === space) bytes += weigh(key, value);
    for (const [slot, value] of this.world.attributes.get(this.id) ?? []) count(slot, value);
    for (const [slot, cached] of this.cache.entries()) {
      if (this.expired(cached)) this.cache.delete(slot);
      else count(slot, cached.value);
    }
    return bytes;
  }
}

type Weigh = (key: string, value: Value) => number;

function storedBytes(key: string, value: Value): number {
  return sizeOf(key) + sizeOf(value);
}

/** A builder pays for the memory, which for a table of small values is many times its stored size. */
function heldBytes(key: string, value: Value): number {
  return sizeOf(key) + Math.max(sizeOf(value), heapBytes(value));
}
