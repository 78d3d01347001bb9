// Every version of every script, and which of them are live. It knows no Lua: trial loading is handed in.

import { overLimit } from "../protocol/errors.ts";
import { type ActorId, isPath, type Owner, type OwnerOf, type Path, type ScriptKind, WORLD } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import { isWithin, type Moves } from "../protocol/renaming.ts";
import type { HistoryEntry } from "../protocol/workshop.ts";
import { Catalog, numberKey } from "./catalog.ts";
import { mostBytesOf } from "./catalogue-files.ts";
import type { FolderContents } from "./folder-contents.ts";
import { compareFolder, FILE } from "./folder-sync.ts";
import { Forwarding } from "./forwarding.ts";
import { type LocatedFiles, locateFiles } from "./located-files.ts";
import { type Draft, type Listener, Publisher, type PublisherOptions } from "./publisher.ts";
import { type Fault, notAPath, type Source, type Summary } from "./source.ts";
import { readHistories, transfer } from "./transfer.ts";
import { getVersion, storedSize, versionAt, versionsOf } from "./versions.ts";

export interface LibraryOptions extends PublisherOptions {
  readonly limits: Limits;
  readonly ownerOf?: OwnerOf;
  /** The section `[moved]` of mummer.toml. */
  readonly moved?: Moves;
}

export interface SaveRequest {
  readonly path: Path;
  readonly text: string;
  readonly author: string;
  /** The version that was live when the author began, or 0 if none was. */
  readonly basedOn?: number;
  /** For the history. */
  readonly note?: string | undefined;
}

export type SaveResult =
  | { readonly status: "saved"; readonly version: number; readonly broke: readonly Fault[] }
  | { readonly status: "refused"; readonly message: string }
  | { readonly status: "conflict"; readonly live: Source; readonly author: string };

/** A part of a change to several scripts. With no text, the script is removed. */
export interface Edit extends Pick<SaveRequest, "path" | "note"> {
  readonly text: string | undefined;
  readonly basedOn: number;
}

export type EditResult =
  | { readonly status: "saved"; readonly broke: readonly Fault[] }
  | { readonly status: "refused"; readonly message: string };

export type RemoveResult =
  { readonly status: "removed"; readonly broke: readonly Fault[] } | { readonly status: "absent" };

export interface SyncReport {
  /** Scripts whose files became their live versions. */
  readonly updated: readonly Path[];
  readonly removed: readonly Path[];
  /** Messages for wizards: each new conflict, and every fault that is still unresolved. */
  readonly conflicts: readonly string[];
  readonly faults: readonly string[];
}

/** What else is part of a move. `check` may throw, and then nothing changes. */
export interface MoveSteps {
  check(): void;
  /** Runs while the scripts are still at their old paths. */
  begin(): void;
  carryOut(): void;
}

export class Library {
  readonly moves: Forwarding;
  /** What `[moved]` asked for at the last sync. */
  declaredMoves: Moves = new Map();
  private readonly options: LibraryOptions;
  private readonly catalog: Catalog;
  private readonly publisher: Publisher;
  private readonly listeners: Listener[] = [];
  private unusableFiles: ReadonlyMap<Path, string> = new Map();
  private readonly unloaded = new Map<Path, string>();
  private readonly allFaults = new Map<Path, string>();

  private constructor(options: LibraryOptions, catalog: Catalog) {
    this.options = options;
    this.catalog = catalog;
    this.publisher = new Publisher(options, catalog, (paths, edited) => this.announce(paths, edited));
    this.moves = new Forwarding(catalog);
    catalog.follow((paths) => {
      for (const path of paths) this.publisher.waitingFiles.delete(path);
      this.announce([...new Set([...paths, ...catalog.dependentsOf(paths)])], paths);
    });
  }

  static async open(options: LibraryOptions): Promise<Library> {
    return new Library(options, await Catalog.load(options.journal, options.ownerOf));
  }

  /** Tries the broken scripts again, since one that failed under other limits or an older engine may load now. */
  async retryBroken(): Promise<void> {
    await this.publisher.enqueue(() => this.publisher.apply({ rechecks: [...this.catalog.broken.keys()] }));
  }

  /** Files that did not load, and scripts broken by a change to what they use. */
  get faults(): ReadonlyMap<Path, string> {
    return this.allFaults;
  }

  /** Records why a live script is not in memory. An undefined message clears that record. */
  noteUnloaded(path: Path, message: string | undefined): void {
    if (message !== undefined) {
      this.unloaded.set(path, message);
      this.allFaults.set(path, message);
    } else if (this.unloaded.delete(path) && !this.catalog.broken.has(path)) this.allFaults.delete(path);
  }

  /** These scripts have passed to another owner, so what is known of them is out of date. */
  noteNewOwner(paths: readonly Path[]): void {
    this.catalog.recount();
    this.announce(paths, paths);
  }

  /** What all the versions of the owner's scripts take up. */
  historyBytes(owner: Owner): number {
    return this.catalog.bytesOf(owner);
  }

  historyBytesOf(path: Path): number {
    return this.catalog.get(path).bytes;
  }

  /** Whether no save, removal or sync is under way. */
  get idle(): boolean {
    return this.publisher.idle;
  }

  source(path: Path): Source | undefined {
    return this.catalog.get(path).live?.source;
  }

  /** A broken script keeps the summary from when it last loaded. */
  summary(path: Path): Summary | undefined {
    return this.catalog.get(path).live?.summary;
  }

  *paths(): Iterable<Path> {
    for (const [path, { live }] of this.catalog.entries()) if (live) yield path;
  }

  /** The scripts at or under a path, with those that have been removed. */
  pathsEverIn(folder: Path): Path[] {
    return [...this.catalog.entries()].flatMap(([path, { latest }]) =>
      latest > 0 && isWithin(path, folder) ? path : [],
    );
  }

  pathsOfFiles(): Iterable<Path> {
    return this.catalog.pathsOfFiles();
  }

  byNumber(kind: ScriptKind, number: number): Path | undefined {
    return this.catalog.holderOf(numberKey(kind, number));
  }

  /** Grows whenever the script or anything it uses gets a new live version. 0 if there is no such script. */
  stamp(path: Path): number {
    return this.catalog.stamp(path);
  }

  /** The stamp of an actor's script. */
  stampOf(id: ActorId): number {
    return this.catalog.stampOf(id);
  }

  /** While this stays the same, so does every stamp and every live version. */
  get revision(): number {
    return this.catalog.revision;
  }

  /** The listener is called in the step in which the change is made, or in which another node's is learnt. */
  onChange(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Oldest first. */
  async history(path: Path): Promise<HistoryEntry[]> {
    const entries: HistoryEntry[] = [];
    for await (const { text: _, removed: __, ...entry } of versionsOf(this.options.journal, path)) {
      entries.push({ ...entry, live: entry.version === this.source(path)?.version });
    }
    return entries;
  }

  async authorOf(path: Path, version: number): Promise<string | undefined> {
    const { live } = this.catalog.get(path);
    return (live?.source.version === version ? live : await getVersion(this.options.journal, path, version))?.author;
  }

  async version(path: Path, version: number): Promise<string | undefined> {
    return (await getVersion(this.options.journal, path, version))?.text;
  }

  /** The version that was live at that time, if any was. */
  async versionAt(path: Path, time: number): Promise<Pick<Source, "version" | "text"> | "unknown" | undefined> {
    const { live } = this.catalog.get(path);
    return live && live.time <= time ? live.source : versionAt(this.options.journal, path, time);
  }

  /** If the script has been removed since `basedOn`, there is nothing to overwrite, and the save makes it anew. */
  save(request: SaveRequest): Promise<SaveResult> {
    const { path, text, author, basedOn, note } = request;
    const weighing = this.options.budget?.weighed(this.catalog.ownerOf(path));
    if (weighing) return weighing.then(() => this.save(request));
    return this.publisher.enqueue(async (): Promise<SaveResult> => {
      const refusal = isPath(path)
        ? (this.tooLong(path, text) ?? this.overHistoryQuota(this.catalog.ownerOf(path), [request]))
        : notAPath(path);
      if (refusal) return { status: "refused", message: refusal };
      const { live, latest } = this.catalog.get(path);
      if (basedOn && this.moves.id(path) !== path)
        return { status: "refused", message: `${path} has been moved. Save this as ${this.moves.id(path)}.` };
      if (live && basedOn !== undefined && basedOn !== live.source.version) {
        return { status: "conflict", live: live.source, author: live.author };
      }
      const { rejected, broke } = await this.publisher.apply({
        drafts: new Map([[path, { text, author, note }]]),
        payer: this.catalog.ownerOf(path),
      });
      const message = rejected.get(path)?.message;
      return message === undefined ? { status: "saved", version: latest + 1, broke } : { status: "refused", message };
    });
  }

  /** The edits are tried as one, so they need no order, and are saved in one commit or not at all. */
  async saveTogether(edits: readonly Edit[], author: string, isRehearsal: boolean): Promise<EditResult> {
    const { catalog, options, publisher } = this;
    const drafts = new Map<Path, Draft>();
    const removals = new Map<Path, string>();
    for (const { path, text, note } of edits) {
      if (text === undefined) removals.set(path, author);
      else drafts.set(path, { text, author, note });
    }
    const owners = new Set([...drafts.keys()].map((path) => catalog.ownerOf(path)));
    await Promise.all([...owners].map((owner) => options.budget?.weighed(owner)));
    return publisher.enqueue(async (): Promise<EditResult> => {
      const overtaken = edits.find(({ path, basedOn }) => (this.source(path)?.version ?? 0) !== basedOn);
      if (overtaken) return { status: "refused", message: `${overtaken.path} has been changed meanwhile.` };
      const { sources, verdict } = await publisher.tryOut({ drafts, removals });
      const message = [
        ...[...verdict.rejected.values()].map((failure) => failure.message),
        ...[...owners].map((owner) => this.overHistoryQuota(owner, sources) ?? publisher.overBudget(owner)),
      ].find(Boolean);
      if (message) return { status: "refused", message };
      if (!isRehearsal) await publisher.writeUnlessStale(() => publisher.publish(drafts, removals, verdict));
      const broke = [...verdict.dependents].flatMap(([path, it]) => (it.passed ? [] : { path, message: it.message }));
      return { status: "saved", broke };
    });
  }

  /** The script's history stays. */
  remove(path: Path, author: string): Promise<RemoveResult> {
    return this.publisher.enqueue(async (): Promise<RemoveResult> => {
      if (!this.source(path)) return { status: "absent" };
      const { broke } = await this.publisher.apply({ removals: new Map([[path, author]]) });
      return { status: "removed", broke };
    });
  }

  /** No script changes between `prepare` and the one step that makes the move. */
  move(moves: Moves, prepare: () => Promise<MoveSteps>): Promise<void> {
    const { catalog, options } = this;
    return this.publisher.enqueue(async () => {
      const histories = await readHistories(catalog, options.journal, moves);
      const steps = await prepare();
      await this.publisher.writeUnlessStale(() => {
        steps.check();
        steps.begin();
        const changed = transfer(catalog, options.journal, moves, histories);
        catalog.restamp(changed);
        steps.carryOut();
        this.announce([...new Set([...changed, ...catalog.dependentsOf(moves.values())])], [...moves.values()]);
      });
    });
  }

  /** Tries these scripts again, with those that use them. Gives the ones that do not load. */
  recheck(paths: readonly Path[]): Promise<readonly Fault[]> {
    return this.publisher.enqueue(async () => {
      const rechecks = [...new Set([...paths, ...this.catalog.dependentsOf(paths)])].filter((path) =>
        this.source(path),
      );
      return (await this.publisher.apply({ rechecks })).broke;
    });
  }

  /** Which script each file belongs to. With `seekTwins`, a file that seems to be renamed stays with its script. */
  locate(disk: FolderContents, seekTwins: boolean): LocatedFiles {
    return locateFiles(this.catalog, disk, seekTwins ? (this.options.moved ?? new Map()) : undefined);
  }

  /** Takes in a world folder by the three-way rule. */
  sync(disk: FolderContents, { seekTwins = false } = {}): Promise<SyncReport> {
    return this.publisher.enqueue(async (): Promise<SyncReport> => {
      const { contents, changes, aliases, declared, notices } = this.locate(disk, seekTwins);
      if (changes.size > 0)
        await this.publisher.writeUnlessStale(() =>
          changes.forEach((change, path) => void this.catalog.update(path, change)),
        );
      this.moves.useAliases(aliases);
      this.declaredMoves = declared;
      const { changed, deleted, conflicts, unusable } = await compareFolder(
        {
          ...this.options,
          catalog: this.catalog,
          tooLong: (path, text) => this.tooLong(path, text),
          write: (step) => this.publisher.writeUnlessStale(step),
        },
        contents,
      );
      const drafts = new Map([...changed].map(([path, text]) => [path, { text, author: FILE }]));
      const removals = new Map(deleted.map((path) => [path, FILE]));
      this.unusableFiles = unusable;
      this.publisher.waitingFiles.clear();
      const packaged = new Set([...drafts.keys()].filter((path) => disk.packaged?.has(path)));
      const { updated } = await this.publisher.apply({ drafts, removals, packaged });
      return { updated, removed: deleted, conflicts, faults: [...new Set(this.faults.values()), ...notices] };
    });
  }

  private tooLong(path: Path, text: string): string | undefined {
    const bytes = Buffer.byteLength(text);
    const limit = this.options.limits.script_bytes;
    if (bytes <= mostBytesOf(path, this.options.limits)) return undefined;
    return overLimit(`${path}: the script is too long, at ${bytes} bytes`, "script_bytes", limit).message;
  }

  private overHistoryQuota(owner: Owner, scripts: readonly Pick<Source, "path" | "text">[]): string | undefined {
    if (owner === WORLD) return undefined;
    const own = scripts.filter(({ path }) => this.catalog.ownerOf(path) === owner);
    const limit = this.options.limits.builder_script_bytes;
    return own.reduce((sum, { text }) => sum + storedSize(text), this.historyBytes(owner)) > limit
      ? overLimit("too much script history for one owner", "builder_script_bytes", limit).message
      : undefined;
  }

  private announce(paths: readonly Path[], edited: readonly Path[]): void {
    this.catalog.restamp(paths);
    this.allFaults.clear();
    for (const [path, message] of this.unloaded) this.allFaults.set(path, message);
    for (const [path, message] of this.catalog.broken) this.allFaults.set(path, message);
    for (const [path, { message }] of this.publisher.waitingFiles) this.allFaults.set(path, message);
    for (const [path, message] of this.unusableFiles) this.allFaults.set(path, message);
    if (paths.length > 0) for (const listener of this.listeners) listener(paths, edited);
  }
}
