// Works out a room's exits from what its script declares and what `set_exit` has changed.

import { createHash } from "node:crypto";
import type { ActorId } from "../protocol/ids.ts";
import type { Exit } from "../protocol/world.ts";
import type { DeclaredExit } from "./blueprint.ts";
import { doorIn } from "./doorways.ts";
import { roomFrom } from "./instances.ts";
import type { World } from "./world.ts";

type Declared = ReadonlyMap<string, DeclaredExit>;

/** Null removes an exit. */
interface Changes {
  get(direction: string): ActorId | null | undefined;
  entries(): Iterable<[string, ActorId | null]>;
}

export function exitsFrom(world: World, room: ActorId, declared: Declared, changes: Changes): Exit[] {
  const instance = world.instances.around(room);
  const exits: Exit[] = [];
  for (const [direction, exit] of declared) {
    const changed = changes.get(direction);
    if (changed === null) continue;
    const to = changed ?? roomFrom(instance, exit.to);
    const door = doorIn(world, room, direction, to === exit.to ? exit : { ...exit, to });
    exits.push({ direction, to, hidden: exit.hidden, door });
  }
  for (const [direction, to] of changes.entries()) {
    if (to && !declared.has(direction)) exits.push({ direction, to, hidden: false, door: undefined });
  }
  return exits;
}

/** A few characters that differ whenever the exits do. */
export function digestOf(declared: Declared, changes: Changes): string {
  const ways = [...declared].map(([way, { to, hidden, door, closed, locked }]) => [
    way,
    to,
    hidden,
    door,
    closed,
    locked,
  ]);
  const json = JSON.stringify([ways, [...changes.entries()]]);
  return createHash("sha256").update(json).digest().toString("base64", 0, 9);
}
