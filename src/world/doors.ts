// Doors. One that two rooms share has one record, so its sides cannot disagree.

import { type ActorId, instanceKeyOf, pathOf } from "../protocol/ids.ts";
import type { Door, DoorState, Exit } from "../protocol/world.ts";
import type { Clock } from "../runtime/clock.ts";
import { copyInto, type Journal } from "../runtime/journal.ts";
import type { Timers } from "../runtime/timers.ts";
import type { DeclaredExit } from "./blueprint.ts";
import { opposite } from "./directions.ts";
import type { Agent } from "./hooks.ts";
import { tellRoom } from "./speech.ts";
import type { World } from "./world.ts";

interface DoorRecord {
  readonly state: DoorState;
  readonly resetAt: number | null;
}

export const DOOR_TIMER = "@door:";

export class Doors {
  private readonly journal: Journal;
  private readonly timers: Timers;
  private readonly clock: Clock;
  /** Only doors that have been changed have one. */
  private records = new Map<string, DoorRecord>();

  constructor(journal: Journal, timers: Timers, clock: Clock) {
    this.journal = journal;
    this.timers = timers;
    this.clock = clock;
    journal.follow<DoorRecord>("doors", (news) => copyInto(this.records, news));
  }

  async load(): Promise<void> {
    this.records = new Map(await this.journal.scan<DoorRecord>("doors"));
  }

  state(door: Door): DoorState {
    return this.records.get(door.id)?.state ?? door.initial;
  }

  set(room: ActorId, { door, direction }: Exit, state: DoorState): void {
    if (!door) return;
    if (state === door.initial) {
      if (this.records.delete(door.id)) this.journal.delete("doors", door.id);
      return;
    }
    const resetMs = door.resetSeconds === undefined ? undefined : door.resetSeconds * 1000;
    const resetAt = resetMs === undefined ? null : this.clock.now() + resetMs;
    const record = { state, resetAt };
    this.records.set(door.id, record);
    this.journal.put("doors", door.id, record);
    if (resetMs !== undefined) this.timers.after(resetMs, room, DOOR_TIMER + direction);
  }

  /** Drops the doors of the rooms whose ids end in this way. */
  forget(idEnding: string): void {
    for (const id of this.records.keys()) {
      if (id.includes(`${idEnding} `) && this.records.delete(id)) this.journal.delete("doors", id);
    }
  }

  /** A change from the other side may have put the reset off since the timer was set. */
  resetsBy(door: Door, time: number): boolean {
    return (this.records.get(door.id)?.resetAt ?? Infinity) <= time;
  }
}

/** The door in an exit. What either side declares of a shared door holds for both. */
export function doorIn(world: World, room: ActorId, direction: string, near: DeclaredExit): Door | undefined {
  if (near.door === undefined) return undefined;
  const waysBack = [...(world.blueprint(pathOf(near.to))?.declared.exits ?? [])].filter(
    ([, exit]) => exit.to === pathOf(room) && exit.door !== undefined && instanceKeyOf(room) === instanceKeyOf(near.to),
  );
  const facing =
    waysBack.find(([back]) => back === opposite(direction)) ?? waysBack.find(([, exit]) => exit.door === near.door);
  const far = facing?.[1];
  const sides = [`${room} ${direction}`, ...(facing ? [`${near.to} ${facing[0]}`] : [])];
  return {
    id: sides.sort().join(" "),
    name: near.door,
    shared: facing !== undefined,
    initial: near.locked || far?.locked ? "locked" : near.closed || far?.closed ? "closed" : "open",
    key: near.key ?? far?.key,
    resetSeconds: near.reset ?? far?.reset,
  };
}

/** Tells those on each side, but not whoever did it. */
export function announceDoor(by: Agent, room: ActorId, { door, to }: Exit, nearText: string, farText: string): void {
  tellRoom(by, room, nearText, by.id);
  if (door?.shared) tellRoom(by, to, farText);
}
