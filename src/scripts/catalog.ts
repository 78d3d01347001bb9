// The stored record of each script path, kept in memory and indexed by number and by what needs it.

import {
  type ActorId,
  areaOf,
  homeOwnerOf,
  type Owner,
  type OwnerOf,
  type Path,
  pathOf,
  type ScriptKind,
  scriptKind,
} from "../protocol/ids.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Source, Summary } from "./source.ts";

export interface LiveScript {
  readonly source: Source;
  readonly author: string;
  readonly time: number;
  /** What the history says of this version. */
  readonly note?: string;
  /** From the last trial that passed. */
  readonly summary: Summary;
  /** The scripts that it uses, and those it asked for that are missing. A change to any calls for a new trial. */
  readonly needs: readonly Path[];
  /** Why it no longer loads. */
  readonly broken?: string;
}

/** A path's file, as it was when last taken in. */
export interface FileMark {
  readonly hash: string;
  /** The path's latest version at that time. */
  readonly latest: number;
}

/** A script's move away from a path. */
interface Departure {
  /** The world-wide count of changes, which numbers the move. */
  readonly at: number;
  readonly to: Path;
  /** What was added to the numbers of its versions. */
  readonly shift: number;
}

/** A path's record outlives its script, so that neither version numbers nor stamps are used twice. */
export interface ScriptRecord {
  /** The highest version number, which need not be the live one. */
  readonly latest: number;
  /** The world-wide count of changes when `live` last changed. */
  readonly changed: number;
  /** What its versions take up in all. */
  readonly bytes: number;
  readonly live?: LiveScript;
  readonly file?: FileMark;
  /** The path under which its file lies, if that is another. */
  readonly filedAt?: Path;
  /** Set if it is the file that has been renamed, and not the script. */
  readonly isTwin?: true;
  /** Oldest first. */
  readonly departures?: readonly Departure[];
  /** The paths that this script has had, latest first. */
  readonly formerly?: readonly Path[];
}

const NO_LOOKUP = { path: "", stamp: 0 };

const BLANK: ScriptRecord = { latest: 0, changed: 0, bytes: 0 };

export function numberKey(kind: ScriptKind, number: number): string {
  return `${kind} ${number}`;
}

export class Catalog {
  readonly ownerOf: OwnerOf;
  private readonly journal: Journal;
  private readonly records = new Map<Path, ScriptRecord>();
  private readonly dependents = new Map<Path, Set<Path>>();
  private readonly numbers = new Map<string, Path>();
  private readonly bytesByOwner = new Map<Owner, number>();
  /** Derived, so that a change to a library does not rewrite the record of every script that uses it. */
  private readonly stamps = new Map<Path, number>();
  /** Caches the last `stampOf`: callers ask about many copies of one script in a row, and parsing an id is slow. */
  private lastLookup = NO_LOOKUP;
  /** Rises whenever a stamp may have changed. */
  revision = 0;
  private readonly brokenScripts = new Map<Path, string>();
  private changes = 0;
  /** The number of the latest move, or 0. */
  lastMove = 0;
  /** The number of the latest move out of each area. A script that is in no area stands for itself. */
  readonly lastMoveFrom = new Map<string, number>();
  private readonly arrivals = new Map<string, Set<Path>>();
  /** Rises whenever another node changes a record. */
  remoteChanges = 0;

  private constructor(journal: Journal, ownerOf: OwnerOf) {
    this.ownerOf = ownerOf;
    this.journal = journal;
  }

  static async load(journal: Journal, ownerOf = homeOwnerOf): Promise<Catalog> {
    const catalog = new Catalog(journal, ownerOf);
    for (const [path, record] of await journal.scan<ScriptRecord>("scripts")) catalog.index(path, record);
    catalog.restamp(catalog.records.keys());
    return catalog;
  }

  /** Keeps up with other nodes. The listener hears of the scripts whose live versions they changed. */
  follow(listener: (paths: Path[]) => void): void {
    this.journal.follow<ScriptRecord>("scripts", (news) => {
      this.remoteChanges++;
      const changed: Path[] = [];
      for (const { key: path, record = BLANK } of news) {
        const old = this.get(path);
        if (record.changed !== old.changed || record.live?.needs.join() !== old.live?.needs.join()) changed.push(path);
        // Compiled code is cached by the identity of its Source, so an unchanged version keeps the old object.
        const source = record.live?.source.version === old.live?.source.version ? old.live?.source : undefined;
        this.unindex(path);
        this.index(path, record.live && source ? { ...record, live: { ...record.live, source } } : record);
      }
      listener(changed);
    });
  }

  /** The live scripts that no longer load, and why. */
  get broken(): ReadonlyMap<Path, string> {
    return this.brokenScripts;
  }

  get(path: Path): ScriptRecord {
    return this.records.get(path) ?? BLANK;
  }

  entries(): Iterable<[Path, ScriptRecord]> {
    return this.records;
  }

  /** The scripts that had files at the last sync. */
  *pathsOfFiles(): Iterable<Path> {
    for (const [path, { file }] of this.records) if (file) yield path;
  }

  /** The scripts that need any of these. */
  dependentsOf(paths: Iterable<Path>): Set<Path> {
    const found = new Set<Path>();
    for (const path of paths) for (const dependent of this.dependents.get(path) ?? []) found.add(dependent);
    return found;
  }

  /** What the versions of all an owner's scripts take up. */
  bytesOf(owner: Owner): number {
    return this.bytesByOwner.get(owner) ?? 0;
  }

  /** The paths in an area to which scripts have been moved. */
  arrivalsIn(area: string): Iterable<Path> {
    return this.arrivals.get(area) ?? [];
  }

  recount(): void {
    this.bytesByOwner.clear();
    for (const [path, { bytes }] of this.records) {
      const owner = this.ownerOf(path);
      this.bytesByOwner.set(owner, this.bytesOf(owner) + bytes);
    }
  }

  areasMovedInto(): string[] {
    return [...this.arrivals.keys()];
  }

  holderOf(key: string): Path | undefined {
    return this.numbers.get(key);
  }

  stamp(path: Path): number {
    return this.stamps.get(path) ?? 0;
  }

  stampOf(id: ActorId): number {
    const { path, stamp } = this.lastLookup;
    if (id[path.length] === "#" && id.startsWith(path)) return stamp;
    if (!id.includes("#")) return this.stamp(pathOf(id));
    this.lastLookup = { path: pathOf(id), stamp: this.stamp(pathOf(id)) };
    return this.lastLookup.stamp;
  }

  /** A value for `changed` above all others. */
  nextChange(): number {
    return this.changes + 1;
  }

  update(path: Path, change: Partial<ScriptRecord>): void {
    const record = { ...this.get(path), ...change };
    this.unindex(path);
    this.index(path, record);
    this.journal.put("scripts", path, record);
  }

  restamp(paths: Iterable<Path>): void {
    this.revision++;
    this.lastLookup = NO_LOOKUP;
    for (const path of paths) {
      const { live, changed } = this.get(path);
      const stamp = live?.needs.reduce((newest, need) => Math.max(newest, this.get(need).changed), changed);
      this.stamps.set(path, stamp ?? 0);
    }
  }

  private index(path: Path, record: ScriptRecord): void {
    const owner = this.ownerOf(path);
    this.bytesByOwner.set(owner, this.bytesOf(owner) + record.bytes - this.get(path).bytes);
    this.records.set(path, record);
    this.changes = Math.max(this.changes, record.changed);
    const departure = record.departures?.at(-1);
    if (departure) {
      const area = areaOf(path) || path;
      this.lastMove = Math.max(this.lastMove, departure.at);
      this.lastMoveFrom.set(area, Math.max(this.lastMoveFrom.get(area) ?? 0, departure.at));
    }
    if (record.formerly)
      this.arrivals.set(areaOf(path), (this.arrivals.get(areaOf(path)) ?? new Set<Path>()).add(path));
    if (!record.live) return;
    const { needs, summary, broken } = record.live;
    if (broken !== undefined) this.brokenScripts.set(path, broken);
    for (const need of needs) this.dependents.set(need, (this.dependents.get(need) ?? new Set<Path>()).add(path));
    if (summary.number !== undefined) this.numbers.set(numberKey(scriptKind(path), summary.number), path);
  }

  private unindex(path: Path): void {
    const { live } = this.get(path);
    if (!live) return;
    this.brokenScripts.delete(path);
    for (const need of live.needs) {
      const dependents = this.dependents.get(need);
      if (dependents?.delete(path) && dependents.size === 0) this.dependents.delete(need);
    }
    if (live.summary.number === undefined) return;
    const key = numberKey(scriptKind(path), live.summary.number);
    // When two scripts swap numbers, the other may have it already.
    if (this.numbers.get(key) === path) this.numbers.delete(key);
  }
}
