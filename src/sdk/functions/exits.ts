// Exits and doors at run time.

import { Refusal } from "../../protocol/errors.ts";
import { isRoom, WORLD } from "../../protocol/ids.ts";
import { DOOR_STATES, type Exit } from "../../protocol/world.ts";
import { demand, denyExit } from "../../world/authority.ts";
import { directionNamed } from "../../world/directions.ts";
import { exists } from "../../world/things.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Pending, Results, Scope, Task } from "../scope.ts";
import { exitFault } from "../vocabulary.ts";
import { exitDirection } from "./declaring.ts";

const MOST_EXITS = 500;

function exitOf({ body }: Scope, direction: string): Exit | undefined {
  return body?.exits().find((exit) => exit.direction === directionNamed(direction));
}

function exitsAfter({ body }: Task, changes: Pending["exits"]): number {
  let count = body.exits().filter(({ direction }) => !changes.has(direction)).length;
  for (const to of changes.values()) if (to) count++;
  return count;
}

function checkRoomForExit(task: Task, direction: string): void {
  const owner = task.world.ownerOf(task.id);
  const exits = exitsAfter(task, task.pending.exits);
  if (exits >= MOST_EXITS) throw new Refusal(`a room has at most ${MOST_EXITS} exits`);
  if (owner === WORLD || exitOf(task, direction)) return;
  demand(exitFault(direction, exits));
  task.world.quotas.check(owner, "stored", 1);
}

export const EXITS: readonly SdkFunction[] = [
  define({
    name: "door",
    kind: "reads",
    params: { direction: p.name },
    returns: '"open"|"closed"|"locked"|nil',
    help: "The state of this room's door in that direction, or nil if there is none.",
    run(scope, { direction }): Results {
      const door = exitOf(scope, direction)?.door;
      return [door ? (scope.task?.pending.doors.get(door.id) ?? scope.world.doors.state(door)) : null];
    },
  }),
  define({
    name: "set_door",
    kind: "acts",
    params: { direction: p.name, state: p.oneOf(...DOOR_STATES) },
    help: "Opens, closes or locks this room's door, on both sides. It says nothing to anyone.",
    run(task, { direction, state }): void {
      const exit = exitOf(task, direction);
      if (!exit?.door) throw new Refusal(`${task.id} has no door to the ${direction}`);
      if (state !== exit.door.initial) task.world.doors.checkRoomFor(exit.door);
      task.defer(() => task.world.doors.set(task.id, exit, state));
      task.pending.doors.set(exit.door.id, state);
    },
  }),
  define({
    name: "set_exit",
    kind: "acts",
    params: { direction: p.name, path: p.optional(p.target) },
    help: "Adds or redirects an exit of this room, or with nil removes it. The change is saved, and overrides `add_exit`.",
    builders: "Only to their own rooms and the start room.",
    run(task, { direction, path }): void {
      if (!isRoom(task.id)) throw new Refusal("only a room has exits");
      if (path !== undefined) {
        if (!isRoom(path) || !exists(task.world, path)) throw new Refusal(`no room at ${path}`);
        demand(denyExit(task.world, task.world.ownerOf(task.id), path));
      }
      const name = exitDirection(direction);
      const { exits: changes } = task.pending;
      if (path) checkRoomForExit(task, name);
      // The first of a turn's acts makes all the changes, since each would save the room and its card anew.
      task.defer(changes.size === 0 ? () => task.body.setExits(changes) : () => {});
      changes.set(name, path ?? null);
    },
  }),
];
