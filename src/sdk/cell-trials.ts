// Finds out which keys of a virtual room's script are rooms, by loading it on trial for each key that is asked about.

import { performance } from "node:perf_hooks";
import { ScriptError } from "../lua/api.ts";
import { type ActorId, type Owner, pathOf, WORLD } from "../protocol/ids.ts";
import { heapBytes } from "../runtime/heap.ts";
import { type Blueprint, noDeclarations } from "../world/blueprint.ts";
import type { Cells } from "../world/cells.ts";
import type { World } from "../world/world.ts";
import { namesOf } from "./card.ts";
import { loadOnTrial, stillHolds, type Trial } from "./trial-load.ts";

interface Verdict extends Pick<Trial, "basis" | "blueprint"> {
  readonly fault?: string;
  /** Whether the fault came from `error` or `assert`, and so is no accident. */
  readonly deliberate?: boolean;
}

interface Memo {
  /** Oldest first. */
  readonly verdicts: Map<ActorId, Verdict & { readonly bytes: number; readonly move: number }>;
  bytes: number;
}

/** For each owner. */
const MOST_REMEMBERED_BYTES = 2 * 1024 * 1024;
const VERDICT_BYTES = 256;

export class CellTrials implements Cells {
  private readonly world: () => World;
  private readonly memos = new Map<Owner, Memo>();
  /** The time that each builder's trials have taken since the event loop last had a turn. */
  private readonly spentMs = new Map<Owner, number>();
  private onTrial = false;

  constructor(world: () => World) {
    this.world = world;
  }

  blueprint(id: ActorId): Blueprint | undefined {
    return this.isVirtual(id) ? this.verdictOn(id).blueprint : undefined;
  }

  whyNoRoom(id: ActorId): string | undefined {
    const { library, places } = this.world();
    const path = pathOf(id);
    if (!library.source(path)) return `there is no script at ${path}`;
    if (!this.isVirtual(id)) return `${path} does not declare set_virtual()`;
    const { fault, deliberate } = this.verdictOn(id);
    // A slip in a live edit breaks a room that is in use, as it would any other, but does not turn its players out.
    return !deliberate && places.get(id) ? undefined : fault;
  }

  isOutOfTime(owner: Owner): boolean {
    return (this.spentMs.get(owner) ?? 0) > this.world().limits.unyielding_ms;
  }

  forget(): void {
    for (const owner of this.memos.keys()) this.charge(owner, 0);
    this.memos.clear();
  }

  private isVirtual(id: ActorId): boolean {
    return this.world().library.summary(pathOf(id))?.virtual === true;
  }

  private verdictOn(id: ActorId): Verdict {
    // A top level that asks about its neighbours would otherwise have the whole wilderness tried.
    if (this.onTrial) return presumed(id);
    const { library } = this.world();
    const owner = this.world().ownerOf(id);
    const known = this.memos.get(owner)?.verdicts.get(id);
    if (known?.move === library.moves.latest && stillHolds(known, library)) return known;
    // A trial cannot be paused, so a builder's run of slow ones is cut short.
    if (this.isOutOfTime(owner)) return presumed(id);
    const verdict = this.try(id);
    this.remember(id, verdict);
    return verdict;
  }

  private try(id: ActorId): Verdict {
    const world = this.world();
    const start = performance.now();
    this.onTrial = true;
    try {
      const { trial, outcome } = loadOnTrial(world, id, (path) => world.library.source(path));
      const { basis, blueprint } = trial;
      if (!(outcome instanceof Error)) return { basis, blueprint };
      const deliberate = outcome instanceof ScriptError && outcome.deliberate;
      return { basis, blueprint, fault: outcome.message, deliberate };
    } finally {
      this.onTrial = false;
      this.spend(world.ownerOf(id), performance.now() - start);
    }
  }

  private spend(owner: Owner, ms: number): void {
    if (owner === WORLD) return;
    if (this.spentMs.size === 0) setImmediate(() => this.spentMs.clear());
    this.spentMs.set(owner, (this.spentMs.get(owner) ?? 0) + ms);
  }

  private remember(id: ActorId, verdict: Verdict): void {
    const owner = this.world().ownerOf(id);
    const memo: Memo = this.memos.get(owner) ?? { verdicts: new Map(), bytes: 0 };
    const bytes = VERDICT_BYTES * verdict.basis.length + heapBytes([id, verdict.blueprint, verdict.fault]);
    memo.bytes += bytes - (memo.verdicts.get(id)?.bytes ?? 0);
    memo.verdicts.set(id, { ...verdict, bytes, move: this.world().library.moves.latest });
    for (const [oldest, { bytes: freed }] of memo.verdicts) {
      if (memo.bytes <= MOST_REMEMBERED_BYTES) break;
      memo.verdicts.delete(oldest);
      memo.bytes -= freed;
    }
    this.memos.set(owner, memo);
    this.charge(owner, memo.bytes);
  }

  private charge(owner: Owner, bytes: number): void {
    this.world().quotas.set(owner, "memory", "cell trials", bytes);
  }
}

/** Stands in for a trial that cannot be run now: a room, which declares nothing. */
function presumed(id: ActorId): Verdict {
  const declared = noDeclarations();
  const bare = { fields: [], verbs: [], hooks: [], exits: [], hasScenery: false, rhythms: [] };
  const card = { ...namesOf(id, declared, undefined), ...bare };
  return { basis: [], blueprint: { declared, card, exports: [], missingHandlers: [] } };
}
