// Remembers what each script declared on trial, and charges builders for what their scripts keep in memory.

import { overLimit } from "../protocol/errors.ts";
import { homeOf, isArea, isRoom, type Owner, type OwnerOf, type Path, WORLD } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import { inBackground } from "../protocol/messages.ts";
import { renamed } from "../protocol/renaming.ts";
import type { Budget, Read, Source, Summary } from "../scripts/source.ts";
import type { Blueprint } from "../world/blueprint.ts";
import type { World } from "../world/world.ts";
import { parseAhead } from "./chunks.ts";
import { ranTooLong } from "./program.ts";
import { loadOnTrial, stillHolds, type Trial } from "./trial-load.ts";

/** Trials by path. Of one that its owner has no room for, only the weight is kept. */
class Trials {
  /** Those that there was no room for. */
  readonly unloaded = new Set<Path>();
  private readonly limits: Limits;
  private readonly ownerOf: OwnerOf;
  private readonly byPath = new Map<Path, Trial>();
  private readonly loadedBytes = new Map<Owner, number>();

  constructor(limits: Limits, ownerOf: OwnerOf) {
    this.limits = limits;
    this.ownerOf = ownerOf;
  }

  get(path: Path): Trial | undefined {
    return this.byPath.get(path);
  }

  entries(): Iterable<[Path, Trial]> {
    return this.byPath;
  }

  hasRoomFor(path: Path, { bytes }: Trial): boolean {
    return (this.loadedBytes.get(this.ownerOf(path)) ?? 0) + bytes <= this.limits.builder_code_bytes;
  }

  set(path: Path, trial: Trial): void {
    this.delete(path);
    const fits = this.hasRoomFor(path, trial);
    this.byPath.set(path, fits ? trial : { ...trial, blueprint: undefined, chunk: undefined });
    if (fits) this.count(path, trial.bytes);
    else this.unloaded.add(path);
  }

  delete(path: Path): void {
    if (!this.unloaded.delete(path)) this.count(path, -(this.byPath.get(path)?.bytes ?? 0));
    this.byPath.delete(path);
  }

  private count(path: Path, bytes: number): void {
    if (bytes !== 0) this.loadedBytes.set(this.ownerOf(path), (this.loadedBytes.get(this.ownerOf(path)) ?? 0) + bytes);
  }
}

/**
 * The world's scripts are tried when they are first needed. A builder's are all tried in the background, so that the
 * charge is what is really held, and nobody's command has to wait for a run of trials. In a cluster only the node of the
 * builder's home or area does that, and any other tries them as it needs them.
 */
export class Blueprints implements Budget {
  private readonly limits: Limits;
  private readonly ownerOf: OwnerOf;
  private readonly world: () => World;
  private readonly live: Trials;
  /** The trials of a change that has yet to be made. */
  private proposed: Trials;
  private readonly backlogs = new Map<Owner, { readonly paths: Set<Path>; done?: Promise<void> }>();

  constructor(limits: Limits, ownerOf: OwnerOf, world: () => World) {
    this.limits = limits;
    this.ownerOf = ownerOf;
    this.world = world;
    this.live = new Trials(limits, ownerOf);
    this.proposed = new Trials(limits, ownerOf);
  }

  /** Begins on the scripts that are stored, and keeps up with changes to them. */
  follow(): void {
    const { library } = this.world();
    for (const path of library.paths()) this.tryLater(path);
    library.onChange((paths) => this.update(paths));
  }

  /** Throws an Error for the author if the script does not load. */
  inspect(path: Path, read: Read): Summary {
    const { trial, outcome } = this.tryLoading(path, read);
    this.proposed.set(path, trial);
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }

  /** The world's scripts are trusted to be quick to parse, and its start should wait for no other thread. */
  prepare(source: Source): Promise<void> | undefined {
    return this.ownerOf(source.path) === WORLD ? undefined : parseAhead(source, this.limits);
  }

  of(path: Path): Blueprint | undefined {
    const { library } = this.world();
    if (!library.source(path)) return undefined;
    const known = this.live.get(path);
    const fitsNow = known && this.live.unloaded.has(path) && this.live.hasRoomFor(path, known);
    if (!known || fitsNow || !stillHolds(known, library)) {
      this.keep(path, this.tryLoading(path, (needed) => library.source(needed)).trial);
    } else if (known.move !== library.moves.latest && known.blueprint) {
      const blueprint = renamed(known.blueprint, library.moves.since(known.move));
      this.live.set(path, { ...known, blueprint, move: library.moves.latest });
    }
    return this.live.get(path)?.blueprint;
  }

  weighed(owner: Owner): Promise<void> | undefined {
    const backlog = this.backlogs.get(owner);
    if (backlog) backlog.done ??= this.workOff(owner, backlog.paths);
    return backlog?.done;
  }

  /** Begins on the scripts of the builders and areas that are this node's. */
  weighOwn(owners: Iterable<Owner> = this.backlogs.keys()): void {
    for (const owner of owners)
      if (this.world().router.hosts(isArea(owner) ? `${owner}/` : homeOf(owner))) void this.weighed(owner);
  }

  checkProposal(owner: Owner): void {
    const { quotas } = this.world();
    let growth = 0;
    for (const [path, { bytes }] of this.proposed.entries()) {
      if (this.ownerOf(path) !== owner) continue;
      const old = this.live.get(path);
      // Nothing refuses a room its card, and the card outlasts the script.
      if (!old && isRoom(path)) quotas.check(owner, "stored", 1);
      growth += bytes - (old?.bytes ?? 0);
    }
    quotas.check(owner, "code", growth);
  }

  dropProposal(): void {
    this.proposed = new Trials(this.limits, this.ownerOf);
  }

  /** Drops their trials, and what their owner was charged for them. */
  forget(paths: readonly Path[]): void {
    for (const path of paths) this.keep(path, undefined);
  }

  /** A world's script that runs out of time gets a second try, since the server may only be cold. */
  private tryLoading(path: Path, read: Read): ReturnType<typeof loadOnTrial> {
    const first = loadOnTrial(this.world(), path, read);
    return ranTooLong(first.outcome) && this.ownerOf(path) === WORLD ? loadOnTrial(this.world(), path, read) : first;
  }

  private update(paths: readonly Path[]): void {
    this.forget(paths);
    for (const path of paths) {
      const trial = this.proposed.get(path);
      if (trial && !this.proposed.unloaded.has(path) && stillHolds(trial, this.world().library)) this.keep(path, trial);
      else this.tryLater(path);
    }
    for (const path of this.live.unloaded) {
      const trial = this.live.get(path);
      if (trial && this.live.hasRoomFor(path, trial)) this.tryLater(path);
    }
  }

  private keep(path: Path, trial: Trial | undefined): void {
    const { quotas, library } = this.world();
    if (trial) this.live.set(path, trial);
    else this.live.delete(path);
    quotas.set(this.ownerOf(path), "code", path, trial?.bytes ?? 0);
    library.noteUnloaded(path, this.live.unloaded.has(path) ? this.noRoomFor(path) : undefined);
  }

  private noRoomFor(path: Path): string {
    const what = `${path}: it is not loaded until other scripts make room for it`;
    return overLimit(what, "builder_code_bytes", this.limits.builder_code_bytes).message;
  }

  private tryLater(path: Path): void {
    const owner = this.ownerOf(path);
    if (owner === WORLD) return;
    if (!this.backlogs.get(owner)?.paths.add(path)) this.backlogs.set(owner, { paths: new Set([path]) });
    this.weighOwn([owner]);
  }

  private async workOff(owner: Owner, paths: Set<Path>): Promise<void> {
    const { scheduler, library } = this.world();
    const cause = { ...inBackground(), payer: owner };
    for (const path of paths) {
      const step = (): void => {
        paths.delete(path);
        this.of(path);
      };
      const source = library.source(path);
      const parsing = source && this.prepare(source);
      if (parsing) await parsing.catch(scheduler.onFault);
      await scheduler.inTurn(cause, step).catch(scheduler.onFault);
    }
    this.backlogs.delete(owner);
  }
}
