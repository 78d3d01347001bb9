// Clears away virtual rooms that are empty and unchanged, with the untouched things that `add_object` made in them.

import { type ActorId, isCell, isPlayer, type Owner, WORLD } from "../../src/protocol/ids.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { atOwnExpense } from "../../src/runtime/scheduler.ts";
import type { Vacancies } from "../../src/world/cells.ts";
import type { Places } from "../../src/world/places.ts";
import { eraseUnnoticed } from "../../src/world/things.ts";
import type { World } from "../../src/world/world.ts";
import { readObject } from "../object/record.ts";
import { isCaching, isUnchanged } from "./unchanged.ts";

/** So many of one owner's cells wait for the next sweep, in case their visitors turn back. */
const MOST_RECENT = 100;
/** A builder's take up no more than this share of `builder_objects`. */
const BUILDERS_SHARE = 1 / 50;

export class VacantCells implements Vacancies {
  private readonly world: () => World;
  /** The cells that have been used since the last sweep, oldest first. */
  private readonly recent = new Map<Owner, Set<ActorId>>();
  /** Those that could not be judged yet. */
  private readonly postponed = new Set<ActorId>();
  /** The checks that are under way. Any use of a cell cancels its check. */
  private readonly checks = new Map<ActorId, symbol>();
  private sweeping = false;
  private stopped = false;

  constructor(places: Places, world: () => World) {
    this.world = world;
    places.watchLeavings((holder) => this.noteUse(cellKeeping(places.held, holder) ?? holder));
  }

  waking(id: ActorId): void {
    this.noteUse(this.world().places.held.roomOf(id) ?? id);
  }

  slept(id: ActorId): void {
    if (this.postponed.has(id)) void this.check(id);
  }

  adopt(isNew: (id: ActorId) => boolean): void {
    for (const { id } of this.world().places.held.all()) if (isCell(id) && isNew(id)) this.postponed.add(id);
  }

  sweep(): void {
    for (const cells of this.recent.values()) for (const id of cells) this.postponed.add(id);
    this.recent.clear();
    if (!this.sweeping) void this.checkPostponed();
  }

  stop(): void {
    this.stopped = true;
  }

  private noteUse(id: ActorId): void {
    if (!isCell(id) || !this.world().places.held.get(id) || !this.world().router.hosts(id)) return;
    const owner = this.world().ownerOf(id);
    const cells = this.recent.get(owner) ?? new Set<ActorId>();
    this.checks.delete(id);
    this.postponed.delete(id);
    cells.delete(id);
    this.recent.set(owner, cells.add(id));
    const share = owner === WORLD ? MOST_RECENT : Math.max(2, this.world().limits.builder_objects * BUILDERS_SHARE);
    for (const oldest of cells) {
      if (cells.size <= Math.min(MOST_RECENT, share)) break;
      cells.delete(oldest);
      void this.check(oldest);
    }
  }

  /** One at a time, since after a restart these are all the cells that have a record. */
  private async checkPostponed(): Promise<void> {
    this.sweeping = true;
    for (const id of [...this.postponed]) if (this.postponed.has(id)) await this.check(id);
    this.sweeping = false;
  }

  private async check(id: ActorId): Promise<void> {
    const { scheduler, router } = this.world();
    const check = Symbol();
    this.postponed.delete(id);
    this.checks.set(id, check);
    const isWanted = (): boolean => !this.stopped && this.checks.get(id) === check && router.hosts(id);
    await this.clearIfUnchanged(id, isWanted).catch(scheduler.onFault);
    if (this.checks.get(id) === check) this.checks.delete(id);
  }

  private async clearIfUnchanged(id: ActorId, isWanted: () => boolean): Promise<void> {
    const world = this.world();
    const { scheduler, journal, places } = world;
    const cause = atOwnExpense(inBackground(), world.ownerOf(id));
    const objects: ActorId[] = [];
    await scheduler.inTurn(cause, () => isWanted() && objects.push(...this.putToSleep(id)));
    if (objects.length === 0 || !isWanted()) return;
    const records = await Promise.all(objects.map((object) => readObject(journal, object)));
    let unchanged = false;
    await scheduler.inTurn(cause, () => {
      unchanged = objects.every((object, index) => isUnchanged(world, object, records[index]));
    });
    if (!unchanged || !isWanted()) return;
    if (records.some((record) => record?.seal || isCaching(world, record))) return void this.postponed.add(id);
    const clear = (): void => {
      if (!isWanted() || places.everythingIn(id).length !== objects.length - 1) return;
      for (const object of objects.toReversed()) eraseUnnoticed({ world, id: ENGINE, cause }, object);
    };
    await journal.exclusive(clear, () => places.areLocal(id));
  }

  /** Gives the cell and all that is in it, if they are asleep and it holds only what `add_object` made. */
  private putToSleep(id: ActorId): ActorId[] {
    const { places, router } = this.world();
    const contents = places.everythingIn(id);
    if (contents.some((thing) => isPlayer(thing.id))) return [];
    router.dismiss(id);
    if (!holdsOnlyStock(places, id)) return [];
    for (const thing of contents) router.dismiss(thing.id);
    const objects = [id, ...contents.map((thing) => thing.id)];
    if (!objects.some((object) => router.mayBeAwake(object))) return places.get(id) ? objects : [];
    this.postponed.add(id);
    return [];
  }
}

/** The cell whose `add_object` made this, or made what made it. */
function cellKeeping(places: Places["held"], id: ActorId): ActorId | undefined {
  const keeper = places.get(id)?.keeper;
  if (!keeper) return undefined;
  return isCell(keeper) ? keeper : cellKeeping(places, keeper);
}

function holdsOnlyStock(places: Places, cell: ActorId): boolean {
  return places.everythingIn(cell).every(({ keeper, parent }) => keeper === parent);
}
