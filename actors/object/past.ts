// Notes what each change to an object's `state` replaced. The latest changes are saved in the object's own record, which
// is written anyway, and are filed under `past_states` once there are enough.

import { crc32 } from "node:zlib";
import { type ActorId, WORLD } from "../../src/protocol/ids.ts";
import { inBackground } from "../../src/protocol/messages.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import { atOwnExpense } from "../../src/runtime/scheduler.ts";
import {
  type FiledPast,
  liesInside,
  MOST_CHANGES,
  nameOf,
  type PastStates,
  type Replaced,
  reassembled,
  type StateChange,
  type StoredPast,
  thinned,
  withoutExpired,
} from "../../src/world/past-states.ts";
import { oldestKept } from "../../src/world/past-trimming.ts";
import type { World } from "../../src/world/world.ts";
import { type PackedChange, PackedChanges, packed, unpack } from "./packed-past.ts";

export interface RecentPast extends StoredPast {
  /** How long the last change has gone on, if others have joined it. */
  readonly end?: PackedChange;
  /** The size of the earlier changes that have been filed. */
  readonly filed: number;
}

/** So many changes in quick succession are each kept. After that, one value is kept for each `GAP_MS`. */
const BURST = 10;
const GAP_MS = 2000;
const RECENT_BYTES = 384;
/** A large past is added to only once the recent changes have this many times the square root of its size. */
const RECENT_PER_ROOT = 8;
/** What is filed is thinned once it has grown by so much, in size or in changes. */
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
    this.keep(withoutExpired({ since: stored.since, changes: this.changesIn(stored) }, oldestKept(world)));
  }

  get recent(): RecentPast {
    const { since, changes, end, filed, move } = this;
    return { since, bytes: changes.bytes, end: end && packed(end), filed, move };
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
    this.changes.add([{ time, until: now, replaced, continues: joining !== undefined }]);
    this.fileIfDue();
  }

  /** The next change is kept by itself, however busy the object is. */
  separate(): void {
    const { end } = this;
    if (end) this.changes.add([end]);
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

  /** A last part for the open change, which says only how long it has gone on. */
  private get end(): StateChange | undefined {
    const { time = 0, until = 0 } = this.last ?? {};
    return until > time ? { time, until, replaced: [], continues: true } : undefined;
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
    const parts = [...(filed ? this.changesIn(filed) : []), ...this.changesIn(this.recent)];
    const changes = reassembled(parts).filter(({ until }) => until >= since);
    return withoutExpired({ since, changes }, oldestKept(this.world));
  }

  /** With the ids and paths of today. */
  private changesIn({ bytes, end, move }: StoredPast & Pick<RecentPast, "end">): StateChange[] {
    const { moves } = this.world.library;
    const changes = unpack(this.id, bytes, end);
    return move === moves.latest ? changes : renamed(changes, moves.since(move));
  }

  /** Makes these the recent changes. */
  private keep({ since, changes }: PastStates): void {
    this.since = since;
    this.changes = new PackedChanges().add(changes);
    this.move = this.world.library.moves.latest;
  }

  private followMoves(): void {
    const { since, move, world } = this;
    if (move !== world.library.moves.latest) this.keep({ since, changes: this.changesIn(this.recent) });
  }

  private get mostBytes(): number {
    const { limits, ownerOf } = this.world;
    return ownerOf(this.id) === WORLD ? limits.past_state_bytes : limits.builder_past_state_bytes;
  }

  private fileIfDue(): void {
    const { clock, scheduler } = this.world;
    const { size } = this.changes;
    if (size > this.mostBytes) this.keep(thinned(this.whole(undefined), clock.now(), this.mostBytes));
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
    const bytes = record.bytes.length;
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
    const { since, move, changes: recent } = this;
    const changes = this.changesIn(this.recent);
    const count = filed.count + changes.filter(({ continues }) => !continues).length;
    const size = filed.bytes.length + recent.size;
    if (filed.move !== move || count > GROWTH * MOST_CHANGES) return undefined;
    if (size > Math.min(GROWTH * filed.thinned, this.mostBytes)) return undefined;
    const { bytes } = new PackedChanges(filed.bytes).add(changes);
    return { ...filed, since, bytes, until: changes.at(-1)?.until ?? filed.until, count };
  }

  private thinnedWith(filed: FiledPast | undefined): FiledPast {
    const { since, changes } = thinned(this.whole(filed), this.world.clock.now(), this.mostBytes);
    const { bytes, size } = new PackedChanges().add(changes);
    return { since, bytes, move: this.move, until: changes.at(-1)?.until ?? 0, count: changes.length, thinned: size };
  }
}

function ignore(): void {}
