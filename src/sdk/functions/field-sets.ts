// Field sets: declaring one, entering it, and working its instances.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, isRoom, type Path, pathOf, scriptKind } from "../../protocol/ids.ts";
import type { ToInstance } from "../../protocol/instance-messages.ts";
import { list } from "../../protocol/values.ts";
import { askOnce } from "../../world/agent.ts";
import { demand, denyControl, denyExit, denyFieldSetPart, denyMoving } from "../../world/authority.ts";
import { enterFieldSet } from "../../world/entering.ts";
import { type Instance, roomFrom, secondsLeft } from "../../world/instances.ts";
import { exists } from "../../world/things.ts";
import { define, type SdkFunction, whereOf } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Scope, Task } from "../scope.ts";
import { defineWait } from "../waits.ts";
import { exitDirection } from "./declaring.ts";
import { handleOf } from "./places.ts";
import { speakTo } from "./speaking.ts";

const OWN_ONLY = "Only their own field sets.";
const MOST_ROOMS = 200;
const MOST_LANDMARKS = 50;

function instanceAround({ world, id, body }: Scope): Instance | undefined {
  return world.instances.around(body?.here() ?? id);
}

const entering = defineWait("enter_fieldset", async (by, steps, path: Path, player: ActorId) => {
  const result = await enterFieldSet(by, steps, path, player);
  return result === "entered" ? [true] : [false, result];
});

const ordering = defineWait("an order to an instance", async (by, steps, id: ActorId, message: ToInstance) => {
  if (steps.once("check", () => by.world.instances.around(id) !== undefined)) await askOnce(by, steps, id, message);
  return [];
});

export const FIELD_SETS: readonly SdkFunction[] = [
  define({
    name: "fieldset",
    kind: "declares",
    params: {
      options: p.options({
        rooms: p.paths,
        exit: p.place,
        time_limit: p.seconds,
        min_players: p.integer,
        max_players: p.integer,
        min_level: p.integer,
        max_instances: p.integer,
        scenario: p.path,
      }),
    },
    help: "In a script in a `fieldsets` folder: each party that enters gets its own copies of `rooms`, arrives in the first, and goes to `exit` (by default the start room) when it closes. `scenario` is a folder whose tasks set each instance up.",
    builders: "Only their own rooms; `exit` may also be the start room.",
    run(program, { options }, call): void {
      const { world, id } = program;
      const {
        rooms = [],
        exit = world.settings.start,
        min_players = 1,
        max_players = Number.POSITIVE_INFINITY,
      } = options;
      if (!["fieldset", "lib"].includes(scriptKind(pathOf(id))))
        throw new Refusal("only a script in a fieldsets folder can declare this");
      if (rooms.length < 1 || rooms.length > MOST_ROOMS)
        throw new Refusal(`rooms should list from 1 to ${MOST_ROOMS} rooms`);
      for (const room of [...rooms, exit]) if (!isRoom(room)) throw new Refusal(`${room} is not a room`);
      for (const part of [...rooms, options.scenario ?? pathOf(id)])
        demand(denyFieldSetPart(world, world.ownerOf(id), part));
      demand(denyExit(world, world.ownerOf(id), exit));
      if (rooms.includes(exit)) throw new Refusal(`the exit, ${exit}, cannot be one of the set's own rooms`);
      if (min_players > max_players)
        throw new Refusal(`min_players (${min_players}) is more than max_players (${max_players})`);
      program.declared.fieldSet = {
        rooms: [...new Set(rooms)],
        exit,
        timeLimit: options.time_limit || undefined,
        minPlayers: min_players,
        maxPlayers: max_players,
        minLevel: options.min_level,
        maxInstances: options.max_instances ?? Number.POSITIVE_INFINITY,
        scenario: options.scenario,
        where: whereOf(call),
      };
    },
  }),
  define({
    name: "enter_fieldset",
    kind: "waits",
    params: { path: p.path, player: p.player },
    returns: 'boolean, "not_leader"|"party_size"|"level"|"absent"|"busy"|nil',
    help: "Takes the player's party, all or none, into a new instance. `absent` means that a member is not in the leader's room, and `busy` that all instances are taken or a member is already in one. A player with no `level` counts as level 1.",
    builders: "Only their own field sets, and players in their rooms.",
    run(task, { path, player }) {
      demand(denyControl(task.world, task.world.ownerOf(task.id), path) ?? denyMoving(task, player, path));
      return task.wait(`entry to ${path}`, entering(path, player));
    },
  }),
  define({
    name: "instance",
    kind: "reads",
    params: {},
    returns: "Handle?",
    help: "The instance of a field set that this object is in, or nil outside any. Its `get`, `set` and `add` hold the shared variables.",
    run: (scope) => [handleOf(instanceAround(scope)?.id)],
  }),
  define({
    name: "add_landmark",
    kind: "declares",
    params: { name: p.name, direction: p.optional(p.name) },
    help: "Names a spot in this room for scenarios. A room that one inserts there is linked in that direction, both ways.",
    run(program, { name, direction }): void {
      const { landmarks } = program.declared;
      if (landmarks.length >= MOST_LANDMARKS) throw new Refusal(`a room has at most ${MOST_LANDMARKS} landmarks`);
      landmarks.push({ name, direction: direction && exitDirection(direction) });
    },
  }),
  define({
    name: "scenario",
    kind: "reads",
    params: { key: p.name },
    returns: "string|number|boolean|nil",
    help: "A value that this instance's scenario chose, or else the world's.",
    run(scope, { key }): Results {
      const own = instanceAround(scope)?.values.find(([name]) => name === key)?.[1];
      return [own ?? scope.world.scenario.values.get(key.replace(/^\$/, "")) ?? null];
    },
  }),
];

/** Undefined once it has closed. */
function instanceNamed({ world }: Scope, id: ActorId): Instance | undefined {
  if (scriptKind(pathOf(id)) !== "fieldset") throw new Refusal("only the handle of an instance has this method");
  return world.instances.around(id);
}

function order(task: Task, id: ActorId, message: ToInstance): ReturnType<Task["wait"]> {
  demand(denyControl(task.world, task.world.ownerOf(task.id), id));
  instanceNamed(task, id);
  return task.wait(`${message.type} of ${id}`, ordering(id, message));
}

export const INSTANCE_METHODS: readonly SdkFunction[] = [
  define({
    name: "players",
    kind: "reads",
    params: { ob: p.receiver },
    returns: "Handle[]",
    help: "Of an instance: the players inside who are logged in. In `on_start`, the party that is about to enter.",
    run(scope, { ob }): Results {
      const instance = instanceNamed(scope, ob);
      return [list((instance ? scope.world.instances.players(instance) : []).map((handle) => ({ handle })))];
    },
  }),
  define({
    name: "broadcast",
    kind: "acts",
    params: { ob: p.receiver, text: p.text },
    help: "Of an instance: shows the text to its players.",
    builders: OWN_ONLY,
    run(task, { ob, text }): void {
      const instance = instanceNamed(task, ob);
      demand(denyControl(task.world, task.world.ownerOf(task.id), ob));
      if (instance) speakTo(task, task.world.instances.players(instance), text);
    },
  }),
  define({
    name: "time_left",
    kind: "reads",
    params: { ob: p.receiver },
    returns: "integer?",
    help: "Of an instance: the seconds on its clock, rounded up, or nil if it has no limit.",
    run(scope, { ob }): Results {
      const instance = instanceNamed(scope, ob);
      return [instance ? (secondsLeft(instance, scope.world.clock.now()) ?? null) : 0];
    },
  }),
  define({
    name: "reset_time_limit",
    kind: "waits",
    params: { ob: p.receiver, seconds: p.seconds },
    help: "Of an instance: sets its clock, as for a new stage. In `on_timed_out` it keeps the instance open.",
    builders: OWN_ONLY,
    run: (task, { ob, seconds }) => order(task, ob, { type: "reset_time_limit", seconds }),
  }),
  define({
    name: "transfer_all",
    kind: "waits",
    params: { ob: p.receiver, path: p.place },
    help: "Of an instance: moves everyone inside to a room, asking no `can_` hook.",
    builders: "Only their own field sets, to their own rooms or the start room.",
    run(task, { ob, path }) {
      if (!isRoom(path) || !exists(task.world, path)) throw new Refusal(`no room at ${path}`);
      demand(denyExit(task.world, task.world.ownerOf(task.id), path));
      const room = roomFrom(instanceNamed(task, ob), path);
      if (room === path && task.world.index.isTemplate(path))
        throw new Refusal(`${path} is not a room of this instance`);
      return order(task, ob, { type: "transfer_all", room, thread: task.thread });
    },
  }),
  define({
    name: "close",
    kind: "waits",
    params: { ob: p.receiver },
    help: "Of an instance: sends everyone to its exit, and destroys its rooms and all that is left in them.",
    builders: OWN_ONLY,
    run: (task, { ob }) => order(task, ob, { type: "close_instance", thread: task.thread }),
  }),
];
