// Finding, making, moving and destroying things.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, isLiving, NOWHERE, WORLD } from "../../protocol/ids.ts";
import { ENGINE } from "../../protocol/messages.ts";
import { list, type Value } from "../../protocol/values.ts";
import { reasonOf } from "../../world/agent.ts";
import { demand, denyDestroying, denyMoving, denyPlacing } from "../../world/authority.ts";
import { directionNamed } from "../../world/directions.ts";
import { findByPath } from "../../world/finding.ts";
import { awaken } from "../../world/hooks.ts";
import { arrived, move, walk } from "../../world/moving.ts";
import type { Place } from "../../world/places.ts";
import { tell } from "../../world/speech.ts";
import { make, titleOf } from "../../world/things.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Scope, Task } from "../scope.ts";
import { causeOf } from "../source.ts";

export function handleOf(id: ActorId | null | undefined): Value {
  return id ? { handle: id } : null;
}

export function contentsOf({ world, task }: Scope, holder: ActorId | undefined): Place[] {
  const all = holder ? [...world.places.contents(holder)] : [];
  const destroyed = task?.pending.destroyed;
  return destroyed?.size ? all.filter(({ id }) => !destroyed.has(id)) : all;
}

export function handlesIn(scope: Scope, holder: ActorId): Value {
  return list(contentsOf(scope, holder).map(({ id }) => ({ handle: id })));
}

function outcome(refusal: string | undefined): Results {
  return refusal === undefined ? [true] : [false, refusal];
}

/** The world's scripts may be discreet, but a player is told of all that a builder's gives them. */
function announceGift({ world, id: giver, cause }: Task, id: ActorId, carrierBefore: ActorId | undefined): void {
  const carrier = world.ownerOf(giver) === WORLD ? undefined : world.places.carrierOf(id);
  if (!carrier || carrier === carrierBefore) return;
  // It comes from the engine, as the script may have filled its own part of the player's mailbox.
  tell({ world, id: ENGINE, cause }, carrier, world.text.phrase("exchange-received", { goods: titleOf(world, id) }));
}

export const PLACES: readonly SdkFunction[] = [
  define({
    name: "this",
    kind: "reads",
    params: {},
    returns: "Handle",
    help: "This object.",
    run: ({ id }) => [{ handle: id }],
  }),
  define({
    name: "environment",
    kind: "reads",
    params: {},
    returns: "Handle?",
    help: "What this object is directly inside. Nil for a room, and for a player in `on_first_login`.",
    run({ world, id, body }) {
      if (world.logins.get(id)?.arriving) return [null];
      return [handleOf(world.places.get(id) ? world.places.get(id)?.parent : body?.here())];
    },
  }),
  define({
    name: "contents",
    kind: "reads",
    params: {},
    returns: "Handle[]",
    help: "What is directly inside this object, in order of arrival.",
    run: (scope) => [handlesIn(scope, scope.id)],
  }),
  define({
    name: "find",
    kind: "reads",
    params: { path: p.place },
    returns: "Handle?",
    help: "The room at that path, or a thing made from that script: one that is here, if there is one.",
    run: ({ world, id, body }, { path }) => [handleOf(findByPath(world, body?.here() ?? id, path))],
  }),
  define({
    name: "move",
    kind: "waits",
    params: { ob: p.handle, destination: p.target },
    returns: "boolean, string?",
    help: "Moves `ob`, if the `can_` hooks at both ends agree. Gives true, or false and a reason.",
    builders:
      "Their own things, to where `clone` could make them; and players in their rooms, to another of them or to the start room.",
    run(task, { ob, destination }, call) {
      const { world, id, thread, patience } = task;
      const mover = { world, id, thread, patience, cause: causeOf(task, call) };
      return task.wait("move", async () => {
        const carrier = world.places.carrierOf(ob);
        const check = (): string | undefined => denyMoving(task, ob, destination);
        return outcome(await move(mover, ob, destination, { check, onMoved: () => announceGift(task, ob, carrier) }));
      });
    },
  }),
  define({
    name: "go",
    kind: "waits",
    params: { direction: p.name },
    returns: "boolean, string?",
    help: "Walks this NPC through an exit. Gives true, or false and a reason.",
    builders: "Only into their own rooms.",
    run(task, { direction }) {
      const { world, id } = task;
      if (!isLiving(id)) throw new Refusal("only an NPC can walk; use move");
      return task.wait("go", async () => {
        const room = task.body.here();
        const exits = room ? await world.router.ask(id, room, { type: "exits" }, task.cause) : [];
        const exit = exits.find((candidate) => candidate.direction === directionNamed(direction));
        if (!room || !exit) return outcome(world.text.phrase("go-no-way"));
        return outcome(await walk(task, id, room, exit, () => denyMoving(task, id, exit.to)));
      });
    },
  }),
  define({
    name: "clone",
    kind: "waits",
    params: { path: p.path, destination: p.optional(p.target) },
    returns: "Handle",
    help: "Makes an NPC or item from a script, in `destination` or else here, and gives its handle.",
    builders:
      "Their own scripts, into their own objects or the hands of players who are in their rooms or have just used their things. The player is told.",
    run(task, { path, destination = task.body.here() ?? NOWHERE }, call) {
      demand(denyPlacing(task, path, destination));
      const reason = reasonOf({ id: task.id, cause: causeOf(task, call) });
      return task.wait("clone", async () => {
        const id = make(task.world, path, destination, reason);
        await awaken(task, id);
        announceGift(task, id, undefined);
        await arrived(task, id, NOWHERE, destination);
        return [{ handle: id }];
      });
    },
  }),
  define({
    name: "destroy",
    kind: "acts",
    params: { ob: p.handle },
    returns: "boolean",
    help: "Removes an NPC or item for good, and leaves what was inside where it stood. Gives true to the one caller that removed it and false to any other, so check it before paying. An object that destroys itself has a minute to finish its tasks.",
    builders: "Only their own things.",
    run(task, { ob }, call) {
      demand(denyDestroying(task.world, task.world.ownerOf(task.id), ob));
      return task.destroy(ob, causeOf(task, call));
    },
  }),
];
