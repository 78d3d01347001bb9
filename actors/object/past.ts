// Notes what each change to an object's `state` replaced. The latest changes are saved in the object's own record, which
// is written anyway, and are filed under `past_states` a few at a time.

import { crc32 } from "node:zlib";
import { type ActorId, WORLD } from "../../src/protocol/ids.ts";
import { inBackground } from "../../src/protocol/messages.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import { atOwnExpense } from "../../src/runtime/scheduler.ts";
import {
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
import { PackedChanges, type PackedPast, unpack } from "./packed-past.ts";

export interface RecentPast extends PackedPast {
  /** The size of the earlier changes that have been filed. */
  readonly filed: number;
}

interface FiledPast extends PackedPast {
  /** Its size when it was last thinned. */
  readonly thinned: number;
}

/** So many changes in quick succession are each kept. After that, one value is kept for each `GAP_MS`. */
const BURST = 10;
const GAP_MS = 2000;
const RECENT_BYTES = 384;
/** A large past is added to only once the recent changes have this many times the square root of its size. */
const RECENT_PER_ROOT = 8;
/** It is thinned once it has grown by so much. */
const GROWTH = 1.5;

/** The last change that was kept, which later ones may join. */
interface OpenChange {
  readonly time: number;
  until: number;
  /** Those whose earlier values it has. */
  readonly keys: Set<string>;
}

export class Past {
  private readonly world: World;
  private readonly id: ActorId;
  private readonly saveRecord: () => void;
  /** Each has its own size, so that objects which change in step do not all file at once. */
  private readonly fileAt: number;
  private since = 0;
  private changes = new PackedChanges();
  private filed = 0;
  private move: number;
  /** Each change that is kept puts this a gap later. While it is a whole burst ahead, changes join the last one. */
  private paidUntil = 0;
  private last: OpenChange | undefined;
  /** Reading and filing take turns. */
  private lastJob: Promise<unknown> | undefined;
  private isFiling = false;
  private isClosed = false;

  constructor(world: World, id: ActorId, saveRecord: () => void, stored: RecentPast | undefined) {
    this.world = world;
    this.id = id;
    this.saveRecord = saveRecord;
    this.fileAt = RECENT_BYTES + (crc32(id) % RECENT_BYTES);
    this.move = world.library.moves.latest;
    if (!stored) return;
    this.filed = stored.filed;
    this.keep(withoutExpired(this.unpacked(stored), oldestKept(world)));
  }

  get recent(): RecentPast {
    const { since, changes, last, filed, move } = this;
    return { since, packed: changes.bytes, changes: last ? [endOf(last)] : [], filed, move };
  }

  /** The caller then saves the object's record. */
  note(all: readonly Replaced[]): void {
    const now = this.world.clock.now();
    const joining = this.paidUntil - now > (BURST - 1) * GAP_MS ? this.last : undefined;
    const replaced = joining
      ? all.filter((each) => !joining.keys.has(nameOf(each)) && !liesInside(each, joining.keys))
      : all;
    if (joining) joining.until = now;
    if (replaced.length === 0) return;
    this.followMoves();
    const { time, keys } = joining ?? this.open(now);
    for (const each of replaced) keys.add(nameOf(each));
    this.changes.add({ time, until: now, replaced });
    this.fileIfDue();
  }

  /** The next change is kept by itself, however busy the object is. */
  separate(): void {
    const { last } = this;
    if (last && last.until > last.time) this.changes.add(endOf(last));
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

  private open(now: number): OpenChange {
    this.separate();
    this.paidUntil = Math.max(this.paidUntil, now) + GAP_MS;
    this.last = { time: now, until: now, keys: new Set() };
    return this.last;
  }

  private readFiled<T>(use: (filed: FiledPast | undefined) => T): Promise<T | undefined> {
    const { world, id } = this;
    const job = async (): Promise<T | undefined> => {
      const filed = this.filed ? await world.journal.get<FiledPast>("past_states", id) : undefined;
      return world.scheduler.inTurn(atOwnExpense(inBackground(), world.ownerOf(id)), () => {
        if (this.isClosed || !world.places.get(id) || !world.router.hosts(id)) return undefined;
        this.followMoves();
        return use(filed);
      });
    };
    const result = this.lastJob?.then(job, job) ?? job();
    this.lastJob = result.then(ignore, ignore);
    return result;
  }

  private whole(filed: FiledPast | undefined): PastStates {
    const since = Math.max(this.since, filed?.since ?? 0);
    const all = [...(filed ? [filed] : []), this.recent].flatMap((part) => this.unpacked(part).changes);
    const known = withoutExpired({ since, changes: all.filter(({ until }) => until >= since) }, oldestKept(this.world));
    return thinned(known, this.world.clock.now(), this.mostBytes);
  }

  /** With the ids and paths of today. */
  private unpacked(past: PackedPast): PastStates {
    const { moves } = this.world.library;
    const { since, move = 0 } = past;
    const changes = unpack(past, this.id);
    return { since, changes: move === moves.latest ? changes : renamed(changes, moves.since(move)) };
  }

  /** Makes these the recent changes. */
  private keep({ since, changes }: PastStates): void {
    this.since = since;
    this.changes = new PackedChanges().addAll({ changes });
    this.move = this.world.library.moves.latest;
  }

  private followMoves(): void {
    if (this.move !== this.world.library.moves.latest) this.keep(this.unpacked(this.recent));
  }

  private get mostBytes(): number {
    const { limits, ownerOf } = this.world;
    return ownerOf(this.id) === WORLD ? limits.past_state_bytes : limits.builder_past_state_bytes;
  }

  private fileIfDue(): void {
    const { clock, scheduler } = this.world;
    const { size } = this.changes;
    if (size > this.mostBytes) this.keep(thinned(this.unpacked(this.recent), clock.now(), this.mostBytes));
    if (this.isFiling || size < Math.max(this.fileAt, RECENT_PER_ROOT * Math.sqrt(this.filed))) return;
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
    const record = (filed && this.addedTo(filed)) ?? this.thinnedWith(filed);
    const bytes = record.packed?.length ?? 0;
    journal.put("past_states", this.id, record);
    this.keep({ since: record.since, changes: [] });
    this.filed = bytes;
    this.saveRecord();
    const owner = ownerOf(this.id);
    if (owner === WORLD) return;
    scheduler.countUnsaved(owner, bytes);
    journal.afterSaved(() => scheduler.countUnsaved(owner, -bytes));
  }

  /** Undefined if it is time to thin. */
  private addedTo(filed: FiledPast): FiledPast | undefined {
    const { since, packed, changes, move } = this.recent;
    const all = new PackedChanges().addAll(filed).addAll({ packed, changes: [] });
    const fits = all.size <= Math.min(GROWTH * filed.thinned, this.mostBytes);
    return fits && changes.length > 0 && filed.move === move
      ? { ...filed, since, packed: all.bytes, changes }
      : undefined;
  }

  private thinnedWith(filed: FiledPast | undefined): FiledPast {
    const { since, changes } = this.whole(filed);
    const { bytes, size } = new PackedChanges().addAll({ changes });
    return { since, packed: bytes, changes: changes.slice(-1).map(endOf), move: this.move, thinned: size };
  }
}

/** A last part of the change, which says only how long it went on. */
function endOf({ time, until }: Pick<StateChange, "time" | "until">): StateChange {
  return { time, until, replaced: [] };
}

function ignore(): void {}
