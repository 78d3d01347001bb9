// The rooms that a player has seen, and where they fall on a grid around one of them.

import type { ActorId } from "../protocol/ids.ts";
import type { ExitView } from "../protocol/views.ts";

export interface KnownRoom {
  readonly id: ActorId;
  readonly name: string;
  readonly exits: readonly ExitView[];
}

export interface Spot {
  readonly id: ActorId;
  readonly x: number;
  readonly y: number;
  /** Missing where an exit leads somewhere not yet seen. */
  readonly room: KnownRoom | undefined;
}

export const STEPS: ReadonlyMap<string, readonly [x: number, y: number]> = new Map([
  ["north", [0, -1]],
  ["south", [0, 1]],
  ["east", [1, 0]],
  ["west", [-1, 0]],
  ["northeast", [1, -1]],
  ["northwest", [-1, -1]],
  ["southeast", [1, 1]],
  ["southwest", [-1, 1]],
]);

const MOST_ROOMS = 2000;

export class Atlas {
  private readonly known: Map<ActorId, KnownRoom>;

  constructor(rooms: readonly KnownRoom[] = []) {
    this.known = new Map(rooms.map((room) => [room.id, room]));
  }

  /** The one seen longest ago comes first. */
  get rooms(): KnownRoom[] {
    return [...this.known.values()];
  }

  nameOf(id: ActorId): string | undefined {
    return this.known.get(id)?.name;
  }

  visit({ id, name, exits }: KnownRoom): void {
    this.known.delete(id);
    this.known.set(id, { id, name, exits });
    const [oldest] = this.known.keys();
    if (oldest && this.known.size > MOST_ROOMS) this.known.delete(oldest);
  }

  /** Worlds need not fit a grid. Where two rooms want one square, the one fewer steps away has it. */
  around(centre: ActorId, reach: number): Map<ActorId, Spot> {
    const spots = new Map<ActorId, Spot>([[centre, { id: centre, x: 0, y: 0, room: this.known.get(centre) }]]);
    const taken = new Set(["0 0"]);
    for (const from of spots.values()) {
      for (const { direction, to } of from.room?.exits ?? []) {
        const step = STEPS.get(direction);
        if (!step || spots.has(to)) continue;
        const x = from.x + step[0];
        const y = from.y + step[1];
        if (taken.has(`${x} ${y}`) || Math.max(Math.abs(x), Math.abs(y)) > reach) continue;
        taken.add(`${x} ${y}`);
        spots.set(to, { id: to, x, y, room: this.known.get(to) });
      }
    }
    return spots;
  }
}
