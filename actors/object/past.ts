// Notes what each change to an object's `state` replaced. The latest changes are saved in the object's own record, which
// is written anyway, and are filed under `past_states` a few at a time.

import { type ActorId, type Path, WORLD } from "../../src/protocol/ids.ts";
import { inBackground } from "../../src/protocol/messages.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import type { Table } from "../../src/protocol/values.ts";
import { atOwnExpense } from "../../src/runtime/scheduler.ts";
import {
  bytesOf,
  forEachPair,
  isSame,
  keyName,
  type PastStates,
  type Replaced,
  type StateChange,
  thinned,
  withoutExpired,
} from "../../src/world/past-states.ts";
import { oldestKept } from "../../src/world/past-trimming.ts";
import type { World } from "../../src/world/world.ts";

export interface RecentPast extends PastStates {
  /** Whether earlier changes have been filed. */
  readonly filed: boolean;
}

/** So many changes in quick succession are each kept. After that, one value is kept for each `GAP_MS`. */
const BURST = 10;
const GAP_MS = 2000;
const MOST_RECENT = 6;
const MOST_RECENT_BYTES = 1024;

export class Past {
  recent: RecentPast;
  private readonly world: World;
  private readonly id: ActorId;
  private readonly saveRecord: () => void;
  /** Each change that is kept puts this a gap later. While it is a whole burst ahead, changes join the last one. */
  private paidUntil = 0;
  /** The last change that was kept, and the keys whose earlier values it has. */
  private last: { readonly time: number; readonly keys: Set<string> } | undefined;
  /** Reading and filing take turns. */
  private lastJob: Promise<unknown> | undefined;
  private isFiling = false;
  private isClosed = false;

  constructor(world: World, id: ActorId, saveRecord: () => void, stored: RecentPast | undefined) {
    this.world = world;
    this.id = id;
    this.saveRecord = saveRecord;
    this.recent = stored ? { ...stored, ...withoutExpired(stored, oldestKept(world)) } : NOTHING;
  }

  /** The caller then saves the object's record. */
  note(plugin: Path | null, before: Table, after: Table): void {
    this.recent = this.afterMoves(this.recent);
    const now = this.world.clock.now();
    const joining = this.paidUntil - now > (BURST - 1) * GAP_MS ? this.last : undefined;
    const replaced: Replaced[] = [];
    forEachPair(before, after, (key, was, value) => {
      if (!joining?.keys.has(keyName(plugin, key)) && !isSame(was, value)) replaced.push([plugin, key, was]);
    });
    if (!joining && replaced.length === 0) return;
    const { changes } = this.recent;
    const last = joining ?? { time: now, keys: new Set<string>() };
    for (const [, key] of replaced) last.keys.add(keyName(plugin, key));
    if (!joining) this.paidUntil = Math.max(this.paidUntil, now) + GAP_MS;
    this.last = last;
    // The change that it joins may have been filed already.
    const begun = joining && changes.at(-1)?.time === last.time ? changes.at(-1) : undefined;
    if (begun?.until === now && replaced.length === 0) return;
    const change = { time: last.time, until: now, replaced: begun ? begun.replaced.concat(replaced) : replaced };
    this.recent = { ...this.recent, changes: begun ? changes.with(-1, change) : [...changes, change] };
    if (replaced.length > 0) this.fileIfDue();
  }

  /** The next change is kept by itself, however busy the object is. */
  separate(): void {
    this.last = undefined;
  }

  /** Calls `use` with all that is kept, at a moment when that is up to date. Gives undefined if the object has left. */
  read<T>(use: (past: PastStates) => T): Promise<T | undefined> {
    const { world, id } = this;
    const job = async (): Promise<T | undefined> => {
      const filed = this.recent.filed ? await world.journal.get<PastStates>("past_states", id) : undefined;
      return world.scheduler.inTurn(atOwnExpense(inBackground(), world.ownerOf(id)), () => {
        if (this.isClosed || !world.places.get(id) || !world.router.hosts(id)) return undefined;
        this.recent = this.afterMoves(this.recent);
        const earlier = filed ? this.afterMoves(filed).changes : [];
        const since = Math.max(this.recent.since, filed?.since ?? 0);
        const changes = [...earlier, ...this.recent.changes].filter(({ until }) => until >= since);
        return use(withoutExpired({ since, changes }, oldestKept(world)));
      });
    };
    const result = this.lastJob?.then(job, job) ?? job();
    this.lastJob = result.then(ignore, ignore);
    return result;
  }

  /** The object has gone to sleep or to another node, where its record may change. */
  close(): void {
    this.isClosed = true;
  }

  private afterMoves<P extends PastStates>(past: P): P {
    const { moves } = this.world.library;
    const { move = 0 } = past;
    return move === moves.latest ? past : { ...renamed(past, moves.since(move)), move: moves.latest };
  }

  private get mostBytes(): number {
    const { limits, ownerOf } = this.world;
    return ownerOf(this.id) === WORLD ? limits.past_state_bytes : limits.builder_past_state_bytes;
  }

  private fileIfDue(): void {
    const { clock, scheduler } = this.world;
    const { recent } = this;
    const bytes = totalBytes(recent.changes);
    if (bytes > this.mostBytes) this.recent = { ...recent, ...thinned(recent, clock.now(), this.mostBytes) };
    if (this.isFiling || (recent.changes.length < MOST_RECENT && bytes <= MOST_RECENT_BYTES)) return;
    this.isFiling = true;
    this.read((past) => this.file(past))
      .catch((error: unknown) => this.isClosed || scheduler.onFault(error))
      .finally(() => {
        this.isFiling = false;
      });
  }

  /** Both records change in one commit. */
  private file(past: PastStates): void {
    const { journal, clock, scheduler, ownerOf } = this.world;
    const kept = thinned(past, clock.now(), this.mostBytes);
    journal.put("past_states", this.id, { ...kept, move: this.recent.move });
    this.recent = { ...this.recent, since: kept.since, changes: [], filed: true };
    this.saveRecord();
    const [owner, bytes] = [ownerOf(this.id), totalBytes(kept.changes)];
    if (owner === WORLD) return;
    scheduler.countUnsaved(owner, bytes);
    journal.afterSaved(() => scheduler.countUnsaved(owner, -bytes));
  }
}

const NOTHING: RecentPast = { since: 0, changes: [], filed: false };

function totalBytes(changes: readonly StateChange[]): number {
  return changes.reduce((sum, { replaced }) => sum + bytesOf(replaced), 0);
}

function ignore(): void {}
