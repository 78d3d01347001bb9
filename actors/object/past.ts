// Notes what each change to an object's `state` replaced. The latest changes are saved in the object's own record, which
// is written anyway, and are filed under `past_states` a few at a time.

import { type ActorId, WORLD } from "../../src/protocol/ids.ts";
import { inBackground } from "../../src/protocol/messages.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import { decodeRecord, encodeRecord } from "../../src/runtime/records.ts";
import { atOwnExpense } from "../../src/runtime/scheduler.ts";
import {
  bytesOf,
  liesInside,
  nameOf,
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
  /** If they are many: their size when they were last thinned, and the size of those filed since. */
  readonly large?: { readonly thinned: number; readonly added: number };
}

interface FiledPast extends PastStates {
  /** The changes before these, oldest first. Each is an encoded `PastStates`, which filing more need not look into. */
  readonly earlier?: readonly Uint8Array[];
}

interface Filing {
  readonly record: FiledPast;
  readonly bytes: number;
  readonly large: RecentPast["large"];
}

/** So many changes in quick succession are each kept. After that, one value is kept for each `GAP_MS`. */
const BURST = 10;
const GAP_MS = 2000;
const MOST_RECENT = 6;
const MOST_RECENT_BYTES = 1024;
/** A past of this size is thinned only once it has grown by half. */
const LARGE_BYTES = 8192;
/** And it is added to only once the recent changes have this many times the square root of its size. */
const RECENT_PER_ROOT = 8;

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
  note(all: readonly Replaced[]): void {
    this.recent = this.afterMoves(this.recent);
    const now = this.world.clock.now();
    const joining = this.paidUntil - now > (BURST - 1) * GAP_MS ? this.last : undefined;
    const replaced = joining
      ? all.filter((each) => !joining.keys.has(nameOf(each)) && !liesInside(each, joining.keys))
      : all;
    if (!joining && replaced.length === 0) return;
    const { changes } = this.recent;
    const last = joining ?? { time: now, keys: new Set<string>() };
    for (const each of replaced) last.keys.add(nameOf(each));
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
    return this.readFiled((filed) => use(this.whole(filed)));
  }

  /** The object has gone to sleep or to another node, where its record may change. */
  close(): void {
    this.isClosed = true;
  }

  private readFiled<T>(use: (filed: FiledPast | undefined) => T): Promise<T | undefined> {
    const { world, id } = this;
    const job = async (): Promise<T | undefined> => {
      const filed = this.recent.filed ? await world.journal.get<FiledPast>("past_states", id) : undefined;
      return world.scheduler.inTurn(atOwnExpense(inBackground(), world.ownerOf(id)), () => {
        if (this.isClosed || !world.places.get(id) || !world.router.hosts(id)) return undefined;
        this.recent = this.afterMoves(this.recent);
        return use(filed);
      });
    };
    const result = this.lastJob?.then(job, job) ?? job();
    this.lastJob = result.then(ignore, ignore);
    return result;
  }

  private whole(filed: FiledPast | undefined): PastStates {
    const earlier = filed?.earlier?.map((bytes) => decodeRecord<PastStates>("past_states", this.id, bytes)) ?? [];
    const parts = [...earlier, ...(filed ? [filed] : []), this.recent];
    const since = Math.max(this.recent.since, filed?.since ?? 0);
    const changes = parts.flatMap((part) => this.afterMoves(part).changes).filter(({ until }) => until >= since);
    return withoutExpired({ since, changes }, oldestKept(this.world));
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
    const isDue = recent.large
      ? bytes > Math.max(MOST_RECENT_BYTES, RECENT_PER_ROOT * Math.sqrt(recent.large.thinned))
      : bytes > MOST_RECENT_BYTES || recent.changes.length >= MOST_RECENT;
    if (this.isFiling || !isDue) return;
    this.isFiling = true;
    this.readFiled((filed) => this.file(filed))
      .catch((error: unknown) => this.isClosed || scheduler.onFault(error))
      .finally(() => {
        this.isFiling = false;
      });
  }

  /** Both records change in one commit. */
  private file(filed: FiledPast | undefined): void {
    const { journal, scheduler, ownerOf } = this.world;
    const { record, bytes, large } = (filed && this.addedTo(filed)) ?? this.thinnedWith(filed);
    const { move } = this.recent;
    journal.put("past_states", this.id, { ...record, move });
    this.recent = { since: record.since, changes: [], filed: true, move, ...(large && { large }) };
    this.saveRecord();
    const owner = ownerOf(this.id);
    if (owner === WORLD) return;
    scheduler.countUnsaved(owner, bytes);
    journal.afterSaved(() => scheduler.countUnsaved(owner, -bytes));
  }

  /** Undefined if it is time to thin. */
  private addedTo({ earlier: older = [], ...latest }: FiledPast): Filing | undefined {
    const { large, changes, since } = this.recent;
    const more = totalBytes(changes);
    if (!large || changes.length === 0 || large.added + more > large.thinned / 2) return undefined;
    const earlier = [...older, encodeRecord(latest)];
    const bytes = earlier.reduce((sum, { length }) => sum + length, more);
    if (bytes > this.mostBytes) return undefined;
    return { record: { since, changes, earlier }, bytes, large: { ...large, added: large.added + more } };
  }

  private thinnedWith(filed: FiledPast | undefined): Filing {
    const record = thinned(this.whole(filed), this.world.clock.now(), this.mostBytes);
    const bytes = totalBytes(record.changes);
    return { record, bytes, large: bytes >= LARGE_BYTES ? { thinned: bytes, added: 0 } : undefined };
  }
}

const NOTHING: RecentPast = { since: 0, changes: [], filed: false };

function totalBytes(changes: readonly StateChange[]): number {
  return changes.reduce((sum, { replaced }) => sum + bytesOf(replaced), 0);
}

function ignore(): void {}
