// Where the scripts that have been moved are now.

import { type ActorId, areaOf, type Path, pathOf, resolvePlace } from "../protocol/ids.ts";
import { byPath, isWithin, type Moves, type Rename } from "../protocol/renaming.ts";
import type { Catalog } from "./catalog.ts";

/** An alias may lead to a script that has been moved, or whose file has. */
const MOST_ALIASES = 3;

/**
 * Code that names an old path is forwarded until a new script takes that path. Saved data is not left to that chance:
 * it says which move it last saw, and `since` brings it up to date.
 */
export class Forwarding {
  private readonly catalog: Catalog;
  /** What the world folder says, for paths of which the store may know nothing. */
  private aliases: Moves = new Map();
  private aliased: Moves = new Map();

  constructor(catalog: Catalog) {
    this.catalog = catalog;
  }

  /** The number of the latest move, or 0. */
  get latest(): number {
    return this.catalog.lastMove;
  }

  useAliases(aliases: Moves): void {
    this.aliases = aliases;
    this.aliased = new Map([...aliases].map(([alias, path]) => [path, alias]));
  }

  /** The id that an actor has now. */
  readonly id: Rename = (id) => (this.catalog.lastMove === 0 ? id : this.followed(id));

  /** What a path or an id that someone has written means now. */
  readonly path: Rename = (text) => (this.isUnused ? text : this.forwarded(text));

  /** Like `path`, but also follows a folder that has no script left, if all that were moved from it went together. */
  folder(start: Path): Path {
    const destinations = new Set<Path>();
    for (const [path, { live, departures }] of this.catalog.entries()) {
      if (!isWithin(path, start)) continue;
      if (live) return start;
      if (!departures?.length) continue;
      const [now, inner] = [this.follow(path), path.slice(start.length)];
      destinations.add(now.endsWith(inner) ? now.slice(0, now.length - inner.length) : start);
    }
    const [only = start, ...others] = destinations;
    return others.length === 0 ? only : start;
  }

  /** Follows every move after the one with this number. */
  since(move: number): Rename {
    return byPath((path) => this.trace(path, move).path);
  }

  /** Where a script is now that was at this path after that move, and how much its versions' numbers have risen. */
  trace(start: Path, move: number): { readonly path: Path; readonly shift: number } {
    let [path, after, shift] = [start, move, 0];
    for (;;) {
      const next = this.catalog.get(path).departures?.find(({ at }) => at > after);
      if (!next) return { path, shift };
      [path, after, shift] = [next.to, next.at, shift + next.shift];
    }
  }

  /** Like `resolvePlace`. A relative path that leads nowhere is read from where the script `from` used to be. */
  resolve(written: string, from: Path): Path | ActorId | undefined {
    const plain = resolvePlace(written, from);
    if (this.isUnused) return plain;
    const direct = plain && this.forwarded(plain);
    if (direct && this.stands(direct)) return direct;
    const alias = this.aliased.get(from);
    for (const origin of [...(alias ? [alias] : []), ...(this.catalog.get(from).formerly ?? [])]) {
      const found = this.forwarded(resolvePlace(written, origin) ?? "");
      if (this.stands(found)) return found;
    }
    return direct;
  }

  timesMoved(path: Path): number {
    return this.catalog.get(path).formerly?.length ?? 0;
  }

  /** The areas from which scripts have come to this one. */
  formerAreas(area: string): string[] {
    const areas = new Set<string>();
    for (const path of this.catalog.arrivalsIn(area))
      for (const former of this.catalog.get(path).formerly ?? []) areas.add(areaOf(former));
    return [...areas].filter((other) => other !== area);
  }

  /** Whether a script that has been moved may be at or under this path, id or line. */
  haveArrivedIn(place: string): boolean {
    return this.catalog.areasMovedInto().some((area) => place.startsWith(area) || area.startsWith(place));
  }

  /** Every id that `since(move)` changes begins with one of these. */
  prefixesMovedSince(move: number): string[] {
    return [...this.catalog.lastMoveFrom].flatMap(([area, at]) => (at > move ? [area] : []));
  }

  private get isUnused(): boolean {
    return this.catalog.lastMove === 0 && this.aliases.size === 0;
  }

  /** A scenario is named by its folder. */
  private stands(id: Path | ActorId): boolean {
    const path = pathOf(id);
    const files = [path, `${path}/scenario.json`, `${path}/setup.json`];
    return this.aliased.has(path) || files.some((file) => this.catalog.get(file).live);
  }

  private follow(path: Path): Path {
    const { live, departures } = this.catalog.get(path);
    const last = live ? undefined : departures?.at(-1);
    return last ? this.trace(last.to, last.at).path : path;
  }

  private readonly followed = byPath((path) => this.follow(path));

  private readonly forwarded = byPath((start) => {
    let path = start;
    for (let step = 0; step < MOST_ALIASES && !this.catalog.get(path).live; step++)
      path = this.aliases.get(path) ?? this.follow(path);
    return path;
  });
}
