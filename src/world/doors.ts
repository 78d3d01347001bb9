// Doors. One that two rooms share has one record, so its sides cannot disagree.

import type { ActorId } from "../protocol/ids.ts";
import type { Rename } from "../protocol/renaming.ts";
import type { Door, DoorState, Exit } from "../protocol/world.ts";
import type { Clock } from "../runtime/clock.ts";
import { heapBytes } from "../runtime/heap.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Quotas } from "../runtime/quotas.ts";
import type { Timers } from "../runtime/timers.ts";

interface DoorRecord {
  readonly state: DoorState;
  readonly resetAt: number | null;
}

export const DOOR_TIMER = "@door:";

const RECORD_BYTES = 200;

/** A door's id names the room on each side of it. */
export function renamedDoor(id: string, rename: Rename): string {
  const sides = id.split(/ (?=\/)/).map((side) => side.replace(/^\S+/, rename));
  return sides.sort().join(" ");
}

export class Doors {
  private readonly journal: Journal;
  private readonly timers: Timers;
  private readonly clock: Clock;
  private readonly quotas: Quotas;
  /** Only doors that have been changed have one. */
  private readonly records = new Map<string, DoorRecord>();
  private readonly onChange: (room: ActorId) => void;

  /** `onChange` hears of the room on each side of a door that has changed, on whichever node. */
  constructor(journal: Journal, timers: Timers, clock: Clock, quotas: Quotas, onChange: (room: ActorId) => void) {
    this.onChange = onChange;
    this.journal = journal;
    this.timers = timers;
    this.clock = clock;
    this.quotas = quotas;
    journal.follow<DoorRecord>("doors", (news) => {
      for (const { key, record, contested } of news) if (!contested) this.keep(key, record);
    });
  }

  async load(): Promise<void> {
    for (const [id, record] of await this.journal.scan<DoorRecord>("doors")) this.keep(id, record);
  }

  state(door: Door): DoorState {
    return this.records.get(door.id)?.state ?? door.initial;
  }

  /** Throws a Refusal if it has no record yet, and its owner has no room for one. */
  checkRoomFor({ id }: Door): void {
    if (!this.records.has(id)) this.quotas.check(this.quotas.ownerOf(id), "stored", doorBytes(id));
  }

  set(room: ActorId, { door, direction }: Exit, state: DoorState): void {
    if (!door) return;
    if (state === door.initial) {
      this.drop(door.id);
      return;
    }
    const resetMs = door.resetSeconds === undefined ? undefined : door.resetSeconds * 1000;
    const resetAt = resetMs === undefined ? null : this.clock.now() + resetMs;
    const record = { state, resetAt };
    this.keep(door.id, record);
    this.journal.put("doors", door.id, record);
    if (resetMs !== undefined) this.timers.after(resetMs, room, DOOR_TIMER + direction);
  }

  /** Drops the doors of the rooms whose ids end in this way. */
  forget(idEnding: string): void {
    for (const id of this.records.keys()) if (id.includes(`${idEnding} `)) this.drop(id);
  }

  rename(rename: Rename): void {
    for (const [old, record] of [...this.records]) {
      const id = renamedDoor(old, rename);
      if (id === old) continue;
      this.drop(old);
      this.keep(id, record);
      this.journal.put("doors", id, record);
    }
  }

  /** A change from the other side may have put the reset off since the timer was set. */
  resetsBy(door: Door, time: number): boolean {
    return (this.records.get(door.id)?.resetAt ?? Infinity) <= time;
  }

  private drop(id: string): void {
    if (this.records.has(id)) this.journal.delete("doors", id);
    this.keep(id, undefined);
  }

  /** An id begins with that of a room, whose owner pays. */
  private keep(id: string, record: DoorRecord | undefined): void {
    if (record) this.records.set(id, record);
    else this.records.delete(id);
    this.quotas.set(this.quotas.ownerOf(id), "stored", `door ${id}`, record ? doorBytes(id) : 0);
    for (const word of id.split(" ")) if (word.startsWith("/")) this.onChange(word);
  }
}

function doorBytes(id: string): number {
  return RECORD_BYTES + 2 * heapBytes(id);
}
