// Changes scripts one job at a time: each change is tried, and what loads is made live.

import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../protocol/errors.ts";
import type { Owner, Path } from "../protocol/ids.ts";
import type { Clock } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Catalog } from "./catalog.ts";
import { FILE, markFile } from "./folder-sync.ts";
import type { Budget, Fault, Source } from "./source.ts";
import { type Inspector, type Outcome, runTrial, type Verdict } from "./trial.ts";
import { putVersion, storedSize } from "./versions.ts";

export interface PublisherOptions extends Inspector {
  readonly journal: Journal;
  readonly clock: Clock;
  readonly budget?: Budget;
}

/** `paths` are the changed and removed scripts with all their dependents, and `edited` leaves the dependents out. */
export type Listener = (paths: readonly Path[], edited: readonly Path[]) => void;

export interface Draft {
  readonly text: string;
  readonly author: string;
  readonly note?: string | undefined;
}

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

export class Publisher {
  readonly waitingFiles = new Map<Path, WaitingFile>();
  private readonly options: PublisherOptions;
  private readonly catalog: Catalog;
  private readonly announce: Listener;
  private lastJob: Promise<unknown> = Promise.resolve();
  private jobs = 0;
  private remoteChangesAtStart = 0;

  constructor(options: PublisherOptions, catalog: Catalog, announce: Listener) {
    this.options = options;
    this.catalog = catalog;
    this.announce = announce;
  }

  get idle(): boolean {
    return this.jobs === 0;
  }

  /** Runs jobs one at a time, because a trial yields to the event loop and the scripts must not change under it. */
  enqueue<T>(job: () => Promise<T>): Promise<T> {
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
  writeUnlessStale<T>(step: () => T): Promise<T> {
    return this.options.journal.exclusive(() => {
      if (this.remoteChangesAtStart !== this.catalog.remoteChanges) throw STALE;
      return step();
    });
  }

  /** Tries the change, and then the files that were waiting for what it changed. */
  async apply(change: Change): Promise<Applied> {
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

  async tryOut({ drafts, removals, rechecks = [], packaged }: Change): Promise<Tried> {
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

  overBudget(owner: Owner): string | undefined {
    try {
      return void this.options.budget?.checkProposal(owner);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return `${error.message}. Type top to see what is held, and shrink or remove something.`;
    }
  }

  /** Nothing here waits, so the whole change is seen at once and saved in one commit. */
  publish(drafts: ReadonlyMap<Path, Draft>, removals: ReadonlyMap<Path, string>, verdict: Verdict): Applied {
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
}
