// Every version of every script, and which of them are live. It knows no Lua: trial loading is handed in.

import { isDeepStrictEqual } from "node:util";
import { overLimit, Refusal } from "../protocol/errors.ts";
import { type ActorId, isPath, type Owner, type OwnerOf, type Path, type ScriptKind, WORLD } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import { isWithin, type Moves } from "../protocol/renaming.ts";
import type { HistoryEntry } from "../protocol/workshop.ts";
import type { Clock } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import { Catalog, numberKey } from "./catalog.ts";
import { mostBytesOf } from "./catalogue-files.ts";
import type { FolderContents } from "./folder-contents.ts";
import { compareFolder, FILE, markFile } from "./folder-sync.ts";
import { Forwarding } from "./forwarding.ts";
import { type LocatedFiles, locateFiles } from "./located-files.ts";
import { type Budget, type Fault, notAPath, type Source, type Summary } from "./source.ts";
import { readHistories, transfer } from "./transfer.ts";
import { type Inspector, type Outcome, runTrial, type Verdict } from "./trial.ts";
import { getVersion, putVersion, storedSize, versionAt, versionsOf } from "./versions.ts";

export interface LibraryOptions extends Inspector {
  readonly journal: Journal;
  readonly clock: Clock;
  readonly limits: Limits;
  readonly ownerOf?: OwnerOf;
  readonly budget?: Budget;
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

interface Draft {
  readonly text: string;
  readonly author: string;
  readonly note?: string | undefined;
}

/** `paths` are the changed and removed scripts with all their dependents, and `edited` leaves the dependents out. */
type Listener = (paths: readonly Path[], edited: readonly Path[]) => void;

interface Change {
  readonly drafts?: ReadonlyMap<Path, Draft>;
  /** Who removes each. */
  readonly removals?: ReadonlyMap<Path, string>;
  readonly rechecks?: readonly Path[];
  readonly packaged?: ReadonlySet<Path>;
  /** The owner whose quota may refuse the change. Files and removals have none: a script over quota is left unloaded. */
  readonly payer?: Owner;
}

interface Tried {
  readonly sources: readonly Source[];
  readonly verdict: Verdict;
}

interface Applied {
  readonly updated: readonly Path[];
  readonly rejected: ReadonlyMap<Path, { readonly message: string }>;
  readonly broke: readonly Fault[];
}

/** A file that did not load. It is not stored, so every start tries it again. */
interface WaitingFile {
  readonly text: string;
  readonly message: string;
  readonly needs: readonly Path[];
}

const STALE = new Error("another node changed a script");

export class Library {
  readonly moves: Forwarding;
  /** What `[moved]` asked for at the last sync. */
  declaredMoves: Moves = new Map();
  private readonly options: LibraryOptions;
  private readonly catalog: Catalog;
  private readonly listeners: Listener[] = [];
  private readonly waitingFiles = new Map<Path, WaitingFile>();
  private unusableFiles: ReadonlyMap<Path, string> = new Map();
  private readonly unloaded = new Map<Path, string>();
  private readonly allFaults = new Map<Path, string>();
  private lastJob: Promise<unknown> = Promise.resolve();
  private jobs = 0;
  private remoteChangesAtStart = 0;

  private constructor(options: LibraryOptions, catalog: Catalog) {
    this.options = options;
    this.catalog = catalog;
    this.moves = new Forwarding(catalog);
    catalog.follow((paths) => {
      for (const path of paths) this.waitingFiles.delete(path);
      this.announce([...new Set([...paths, ...catalog.dependentsOf(paths)])], paths);
    });
  }

  static async open(options: LibraryOptions): Promise<Library> {
    return new Library(options, await Catalog.load(options.journal, options.ownerOf));
  }

  /** Tries the broken scripts again, since one that failed under other limits or an older engine may load now. */
  async retryBroken(): Promise<void> {
    await this.enqueue(() => this.apply({ rechecks: [...this.catalog.broken.keys()] }));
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
    return this.jobs === 0;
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
    return this.enqueue(async (): Promise<SaveResult> => {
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
      const { rejected, broke } = await this.apply({
        drafts: new Map([[path, { text, author, note }]]),
        payer: this.catalog.ownerOf(path),
      });
      const message = rejected.get(path)?.message;
      return message === undefined ? { status: "saved", version: latest + 1, broke } : { status: "refused", message };
    });
  }

  /** The edits are tried as one, so they need no order, and are saved in one commit or not at all. */
  async saveTogether(edits: readonly Edit[], author: string, isRehearsal: boolean): Promise<EditResult> {
    const { catalog, options } = this;
    const drafts = new Map<Path, Draft>();
    const removals = new Map<Path, string>();
    for (const { path, text, note } of edits) {
      if (text === undefined) removals.set(path, author);
      else drafts.set(path, { text, author, note });
    }
    const owners = new Set([...drafts.keys()].map((path) => catalog.ownerOf(path)));
    await Promise.all([...owners].map((owner) => options.budget?.weighed(owner)));
    return this.enqueue(async (): Promise<EditResult> => {
      const overtaken = edits.find(({ path, basedOn }) => (this.source(path)?.version ?? 0) !== basedOn);
      if (overtaken) return { status: "refused", message: `${overtaken.path} has been changed meanwhile.` };
      const { sources, verdict } = await this.tryOut({ drafts, removals });
      const message = [
        ...[...verdict.rejected.values()].map((failure) => failure.message),
        ...[...owners].map((owner) => this.overHistoryQuota(owner, sources) ?? this.overBudget(owner)),
      ].find(Boolean);
      if (message) return { status: "refused", message };
      if (!isRehearsal) await this.writeUnlessStale(() => this.publish(drafts, removals, verdict));
      const broke = [...verdict.dependents].flatMap(([path, it]) => (it.passed ? [] : { path, message: it.message }));
      return { status: "saved", broke };
    });
  }

  /** The script's history stays. */
  remove(path: Path, author: string): Promise<RemoveResult> {
    return this.enqueue(async (): Promise<RemoveResult> => {
      if (!this.source(path)) return { status: "absent" };
      const { broke } = await this.apply({ removals: new Map([[path, author]]) });
      return { status: "removed", broke };
    });
  }

  /** No script changes between `prepare` and the one step that makes the move. */
  move(moves: Moves, prepare: () => Promise<MoveSteps>): Promise<void> {
    const { catalog, options } = this;
    return this.enqueue(async () => {
      const histories = await readHistories(catalog, options.journal, moves);
      const steps = await prepare();
      await this.writeUnlessStale(() => {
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
    return this.enqueue(async () => {
      const rechecks = [...new Set([...paths, ...this.catalog.dependentsOf(paths)])].filter((path) =>
        this.source(path),
      );
      return (await this.apply({ rechecks })).broke;
    });
  }

  /** Which script each file belongs to. With `seekTwins`, a file that seems to be renamed stays with its script. */
  locate(disk: FolderContents, seekTwins: boolean): LocatedFiles {
    return locateFiles(this.catalog, disk, seekTwins ? (this.options.moved ?? new Map()) : undefined);
  }

  /** Takes in a world folder by the three-way rule. */
  sync(disk: FolderContents, { seekTwins = false } = {}): Promise<SyncReport> {
    return this.enqueue(async (): Promise<SyncReport> => {
      const { contents, changes, aliases, declared, notices } = this.locate(disk, seekTwins);
      if (changes.size > 0)
        await this.writeUnlessStale(() => changes.forEach((change, path) => void this.catalog.update(path, change)));
      this.moves.useAliases(aliases);
      this.declaredMoves = declared;
      const { changed, deleted, conflicts, unusable } = await compareFolder(
        {
          ...this.options,
          catalog: this.catalog,
          tooLong: (path, text) => this.tooLong(path, text),
          write: (step) => this.writeUnlessStale(step),
        },
        contents,
      );
      const drafts = new Map([...changed].map(([path, text]) => [path, { text, author: FILE }]));
      const removals = new Map(deleted.map((path) => [path, FILE]));
      this.unusableFiles = unusable;
      this.waitingFiles.clear();
      const packaged = new Set([...drafts.keys()].filter((path) => disk.packaged?.has(path)));
      const { updated } = await this.apply({ drafts, removals, packaged });
      return { updated, removed: deleted, conflicts, faults: [...new Set(this.faults.values()), ...notices] };
    });
  }

  /** Runs jobs one at a time, because a trial yields to the event loop and the scripts must not change under it. */
  private enqueue<T>(job: () => Promise<T>): Promise<T> {
    this.jobs++;
    const attempt = (): Promise<T> => {
      this.remoteChangesAtStart = this.catalog.remoteChanges;
      return job()
        .finally(() => this.options.budget?.dropProposal())
        .catch((error: unknown) => (error === STALE ? attempt() : Promise.reject(error)));
    };
    const result = this.lastJob.then(attempt).finally(() => this.jobs--);
    this.lastJob = Promise.allSettled([result]);
    return result;
  }

  /** Runs `step`, unless another node has changed a script since the job began: then `enqueue` restarts the job. */
  private writeUnlessStale<T>(step: () => T): Promise<T> {
    return this.options.journal.exclusive(() => {
      if (this.remoteChangesAtStart !== this.catalog.remoteChanges) throw STALE;
      return step();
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

  /** Tries the change, and then the files that were waiting for what it changed. */
  private async apply(change: Change): Promise<Applied> {
    const applied = await this.tryAndPublish(change);
    const changed = new Set([...applied.updated, ...(change.removals?.keys() ?? [])]);
    const drafts = new Map<Path, Draft>();
    for (const [path, { text, needs }] of this.waitingFiles) {
      if (needs.some((need) => changed.has(need))) drafts.set(path, { text, author: FILE });
    }
    if (drafts.size === 0) return applied;
    // The change itself is made, so the job must not start again. The files wait for the next sync.
    const more = await this.apply({ drafts }).catch((error: unknown) =>
      error === STALE ? undefined : Promise.reject(error),
    );
    return { ...applied, updated: [...applied.updated, ...(more?.updated ?? [])] };
  }

  private async tryOut({ drafts, removals, rechecks = [], packaged }: Change): Promise<Tried> {
    const { catalog, options } = this;
    const sources = [...(drafts ?? [])].map(([path, { text }]) => ({
      path,
      version: catalog.get(path).latest + 1,
      text,
    }));
    const verdict = await runTrial(catalog, options, {
      sources,
      removals: [...(removals?.keys() ?? [])],
      rechecks,
      packaged,
    });
    return { sources, verdict };
  }

  private async tryAndPublish(change: Change): Promise<Applied> {
    const { drafts = new Map<Path, Draft>(), removals = new Map<Path, string>() } = change;
    const { sources, verdict } = await this.tryOut(change);
    const message = change.payer !== undefined && verdict.accepted.size > 0 && this.overBudget(change.payer);
    if (!message) return this.writeUnlessStale(() => this.publish(drafts, removals, verdict));
    return { updated: [], broke: [], rejected: new Map(sources.map(({ path }) => [path, { message }])) };
  }

  private overBudget(owner: Owner): string | undefined {
    try {
      return void this.options.budget?.checkProposal(owner);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return `${error.message}. Type top to see what is held, and shrink or remove something.`;
    }
  }

  /** Nothing here waits, so the whole change is seen at once and saved in one commit. */
  private publish(drafts: ReadonlyMap<Path, Draft>, removals: ReadonlyMap<Path, string>, verdict: Verdict): Applied {
    const { catalog } = this;
    const { journal, clock } = this.options;
    const changed = catalog.nextChange();
    const time = clock.now();
    for (const [source, { summary, needs }] of verdict.accepted) {
      const { path, version, text } = source;
      const { author = FILE, note } = drafts.get(path) ?? {};
      const authorship = { author, time, ...(note !== undefined && { note }) };
      putVersion(journal, path, { version, text, ...authorship });
      const bytes = catalog.get(path).bytes + storedSize(text);
      catalog.update(path, { latest: version, changed, bytes, live: { source, ...authorship, summary, needs } });
      if (author === FILE) markFile(catalog, path, text);
      this.waitingFiles.delete(path);
    }
    for (const [path, author] of removals) this.removeLive(path, author, changed);
    for (const [path, { message, needs }] of verdict.rejected) {
      const draft = drafts.get(path);
      if (draft?.author === FILE) this.waitingFiles.set(path, { text: draft.text, message, needs });
    }
    const broke = [...verdict.dependents].flatMap(([path, outcome]) => this.recordOutcome(path, outcome, changed));
    const updated = [...verdict.accepted.keys()].map(({ path }) => path);
    const edited = [...updated, ...removals.keys()];
    this.announce([...edited, ...verdict.dependents.keys()], edited);
    return { updated, rejected: verdict.rejected, broke };
  }

  private removeLive(path: Path, remover: string, changed: number): void {
    const { live } = this.catalog.get(path);
    if (!live) return;
    const { source, author, time } = live;
    const removal = remover === FILE ? "its file was deleted" : `removed by ${remover}`;
    const note = live.note ? `${live.note}; ${removal}` : removal;
    const { journal, clock } = this.options;
    putVersion(journal, path, { version: source.version, text: source.text, author, time, note, removed: clock.now() });
    this.catalog.update(path, { changed, live: undefined });
    if (remover === FILE) markFile(this.catalog, path, undefined);
    this.waitingFiles.delete(path);
  }

  /** Records how a live script fared in a new trial. Gives its fault, if it has one. */
  private recordOutcome(path: Path, outcome: Outcome, changed: number): Fault[] {
    const { live } = this.catalog.get(path);
    if (!live) return [];
    const { broken: _, ...working } = live;
    const next = outcome.passed
      ? { ...working, summary: outcome.summary, needs: outcome.needs }
      : { ...live, needs: [...new Set([...live.summary.uses, ...outcome.needs])], broken: outcome.message };
    if (!isDeepStrictEqual(live, next)) this.catalog.update(path, { changed, live: next });
    return outcome.passed ? [] : [{ path, message: outcome.message }];
  }

  private announce(paths: readonly Path[], edited: readonly Path[]): void {
    this.catalog.restamp(paths);
    this.allFaults.clear();
    for (const [path, message] of this.unloaded) this.allFaults.set(path, message);
    for (const [path, message] of this.catalog.broken) this.allFaults.set(path, message);
    for (const [path, { message }] of this.waitingFiles) this.allFaults.set(path, message);
    for (const [path, message] of this.unusableFiles) this.allFaults.set(path, message);
    if (paths.length > 0) for (const listener of this.listeners) listener(paths, edited);
  }
}
