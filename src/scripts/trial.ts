// Works out which of some new texts can go live together, and what that does to the scripts that use them.

import { type Path, scriptKind } from "../protocol/ids.ts";
import { type Catalog, numberKey } from "./catalog.ts";
import { pacer } from "./pacer.ts";
import type { Inspect, Prepare, Source, Summary } from "./source.ts";

export interface Passed {
  readonly passed: true;
  readonly summary: Summary;
  readonly needs: readonly Path[];
}

export interface Failed {
  readonly passed: false;
  readonly message: string;
  readonly needs: readonly Path[];
}

export type Outcome = Passed | Failed;

export interface Proposal {
  readonly sources: readonly Source[];
  readonly removals: readonly Path[];
  /** Live scripts to try again though nothing that they use has changed. */
  readonly rechecks: readonly Path[];
  /** Those of `sources` that come with the package. */
  readonly packaged?: ReadonlySet<Path> | undefined;
}

export interface Verdict {
  readonly accepted: ReadonlyMap<Source, Passed>;
  readonly rejected: ReadonlyMap<Path, Failed>;
  /** How the other scripts concerned fare once the accepted ones are live. */
  readonly dependents: ReadonlyMap<Path, Outcome>;
}

const UNTRIED: Passed = {
  passed: true,
  summary: { uses: [], number: undefined, lively: false, untried: true },
  needs: [],
};

export interface Inspector {
  readonly inspect: Inspect;
  readonly prepare?: Prepare;
}

/** Changes nothing. The catalog must stay as it is until this resolves. */
export function runTrial(catalog: Catalog, inspector: Inspector, proposal: Proposal): Promise<Verdict> {
  return new Trial(catalog, inspector, proposal).run();
}

class Trial {
  private readonly catalog: Catalog;
  private readonly inspector: Inspector;
  private readonly candidates: Map<Path, Source>;
  private readonly removals: ReadonlySet<Path>;
  private readonly rechecks: readonly Path[];
  private readonly outcomes = new Map<Path, Outcome>();
  private readonly rejected = new Map<Path, Failed>();
  private readonly pace = pacer();

  constructor(catalog: Catalog, inspector: Inspector, proposal: Proposal) {
    this.catalog = catalog;
    this.inspector = inspector;
    this.candidates = new Map(proposal.sources.map((source) => [source.path, source]));
    this.removals = new Set(proposal.removals);
    this.rechecks = proposal.rechecks;
    // Most of these are features that the world does not use, which must neither slow its start nor fail under its limits.
    for (const path of proposal.packaged ?? []) if (scriptKind(path) === "lib") this.outcomes.set(path, UNTRIED);
  }

  /** The loop ends because every round but the last rules out a candidate or a claim to a number. */
  async run(): Promise<Verdict> {
    // All come first, since one may use another.
    for (const source of this.candidates.values()) await this.inspector.prepare?.(source);
    for (;;) {
      const candidates = await this.tryAll(this.candidates.keys());
      if (this.rejectFailures(candidates)) continue;
      const dependents = await this.tryAll(this.dependents());
      if (this.failNumberClashes(new Map([...candidates, ...dependents]))) continue;
      const accepted = new Map<Source, Passed>();
      for (const [path, source] of this.candidates) {
        const outcome = candidates.get(path);
        if (outcome?.passed) accepted.set(source, outcome);
      }
      return { accepted, rejected: this.rejected, dependents };
    }
  }

  private dependents(): Path[] {
    const dependents = this.catalog.dependentsOf([...this.candidates.keys(), ...this.removals]);
    return [...dependents, ...this.rechecks].filter((path) => !this.candidates.has(path) && !this.removals.has(path));
  }

  private async tryAll(paths: Iterable<Path>): Promise<Map<Path, Outcome>> {
    const outcomes = new Map<Path, Outcome>();
    for (const path of paths) {
      const outcome = this.outcomes.get(path) ?? this.tryOne(path);
      this.outcomes.set(path, outcome);
      outcomes.set(path, outcome);
      await this.pace();
    }
    return outcomes;
  }

  private tryOne(path: Path): Outcome {
    const asked = new Set<Path>();
    const read = (wanted: Path): Source | undefined => {
      if (wanted !== path) asked.add(wanted);
      return this.read(wanted);
    };
    try {
      const summary = this.inspector.inspect(path, read);
      const missing = [...asked].filter((wanted) => !this.read(wanted));
      return { passed: true, summary, needs: [...summary.uses, ...missing] };
    } catch (error) {
      const faulty = [...asked].filter((wanted) => this.rejected.has(wanted) && !this.read(wanted));
      const because = faulty.length > 0 ? ` (${faulty.join(" and ")} did not load)` : "";
      return { passed: false, message: (error as Error).message + because, needs: [...asked] };
    }
  }

  private read(path: Path): Source | undefined {
    return this.removals.has(path) ? undefined : (this.candidates.get(path) ?? this.catalog.get(path).live?.source);
  }

  /** Rejects failed candidates. One that needs another failed candidate is kept, to be tried with the old version. */
  private rejectFailures(candidates: ReadonlyMap<Path, Outcome>): boolean {
    const failures = [...candidates].filter((entry): entry is [Path, Failed] => !entry[1].passed);
    const culprits = failures.filter(([, { needs }]) => needs.every((need) => candidates.get(need)?.passed !== false));
    const rejected = new Map(culprits.length > 0 ? culprits : failures);
    for (const [path, failure] of rejected) {
      this.candidates.delete(path);
      this.rejected.set(path, failure);
    }
    for (const [path, { needs }] of this.outcomes) {
      if (rejected.has(path) || needs.some((need) => rejected.has(need))) this.outcomes.delete(path);
    }
    return rejected.size > 0;
  }

  /** A number stays with the script that has it; a free one goes to the first that asks. */
  private failNumberClashes(outcomes: ReadonlyMap<Path, Outcome>): boolean {
    const claimed = new Map<string, Path>();
    let clashed = false;
    for (const [path, outcome] of outcomes) {
      const number = outcome.passed ? outcome.summary.number : undefined;
      if (number === undefined) continue;
      const kind = scriptKind(path);
      const key = numberKey(kind, number);
      const holder = this.currentHolderOf(key, number, outcomes) ?? claimed.get(key) ?? path;
      claimed.set(key, holder);
      if (holder === path) continue;
      const message = `${path}: ${kind} number ${number} belongs to ${holder}. Choose another number.`;
      this.outcomes.set(path, { passed: false, message, needs: [...outcome.needs, holder] });
      clashed = true;
    }
    return clashed;
  }

  /** The script that has this number now, unless it is giving it up. */
  private currentHolderOf(key: string, number: number, outcomes: ReadonlyMap<Path, Outcome>): Path | undefined {
    const holder = this.catalog.holderOf(key);
    if (holder === undefined || this.removals.has(holder)) return undefined;
    const outcome = outcomes.get(holder);
    return outcome?.passed && outcome.summary.number !== number ? undefined : holder;
  }
}
