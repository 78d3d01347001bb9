// Finding, making, moving and destroying things.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, isLiving, NOWHERE, type Path, WORLD } from "../../protocol/ids.ts";
import { ENGINE } from "../../protocol/messages.ts";
import { list, type Value } from "../../protocol/values.ts";
import { type Agent, reasonOf } from "../../world/agent.ts";
import { arrived } from "../../world/arrivals.ts";
import { demand, denyDestroying, denyMoving, denyPlacing } from "../../world/authority.ts";
import { directionNamed } from "../../world/directions.ts";
import { findByPath } from "../../world/finding.ts";
import { awaken } from "../../world/hooks.ts";
import { move, walk } from "../../world/moving.ts";
import type { Place } from "../../world/places.ts";
import { tell } from "../../world/speech.ts";
import { make, titleOf } from "../../world/things.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Scope } from "../scope.ts";
import { causeOf } from "../source.ts";
import { defineWait } from "../waits.ts";

export function handleOf(id: ActorId | null | undefined): Value {
  return id ? { handle: id } : null;
}

export function contentsOf({ world, task }: Pick<Scope, "world" | "task">, holder: ActorId | undefined): Place[] {
  const all = holder ? [...world.places.contents(holder)] : [];
  const destroyed = task?.pending.destroyed;
  return destroyed?.size ? all.filter(({ id }) => !destroyed.has(id)) : all;
}

export function handlesIn(scope: Pick<Scope, "world" | "task">, holder: ActorId): Value {
  return list(contentsOf(scope, holder).map(({ id }) => ({ handle: id })));
}

function outcome(refusal: string | undefined): Results {
  return refusal === undefined ? [true] : [false, refusal];
}

/** The world's scripts may be discreet, but a player is told of all that a builder's gives them. */
function announceGift({ world, id: giver, cause }: Agent, id: ActorId, carrierBefore: ActorId | undefined): void {
  const carrier = world.ownerOf(giver) === WORLD ? undefined : world.places.carrierOf(id);
  if (!carrier || carrier === carrierBefore) return;
  // It comes from the engine, as the script may have filled its own part of the player's mailbox.
  tell({ world, id: ENGINE, cause }, carrier, world.text.phrase("exchange-received", { goods: titleOf(world, id) }));
}

const moving = defineWait("move", async (by, steps, ob: ActorId, destination: ActorId) => {
  const carrier = steps.once("carrier", () => by.world.places.carrierOf(ob));
  const check = (): string | undefined => denyMoving(by, ob, destination);
  return outcome(await move(by, ob, destination, { check, onMoved: () => announceGift(by, ob, carrier) }, steps));
});

const going = defineWait("go", async (by, steps, room: ActorId | undefined, direction: string) => {
  const { world, id, cause } = by;
  const exit = await steps.part("exit", async () => {
    const exits = room ? await world.router.ask(id, room, { type: "exits" }, cause) : [];
    return exits.find((candidate) => candidate.direction === directionNamed(direction));
  });
  if (!room || !exit) return outcome(world.text.phrase("go-no-way"));
  return outcome(await walk(by, steps, id, room, exit, () => denyMoving(by, id, exit.to)));
});

const cloning = defineWait("clone", async (by, steps, path: Path, destination: ActorId) => {
  const id = steps.once("make", () => make(by.world, path, destination, reasonOf(by)));
  await awaken(by, id);
  steps.once("announce", () => announceGift(by, id, undefined));
  await arrived(by, steps, id, NOWHERE, destination);
  return [{ handle: id }];
});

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
    help: "Moves `ob`, if the `can_` hooks at both ends agree. Returns true, or false and a reason.",
    builders:
      "Their own things, to where `clone` could make them; and players in their rooms, to another of them or to the start room.",
    run: (task, { ob, destination }, call) => task.wait("move", moving(ob, destination), causeOf(task, call)),
  }),
  define({
    name: "go",
    kind: "waits",
    params: { direction: p.name },
    returns: "boolean, string?",
    help: "Walks this NPC through an exit. Returns true, or false and a reason.",
    builders: "Only into their own rooms.",
    run(task, { direction }) {
      if (!isLiving(task.id)) throw new Refusal("only an NPC can walk; use move");
      return task.wait("go", going(task.body.here(), direction));
    },
  }),
  define({
    name: "clone",
    kind: "waits",
    params: { path: p.path, destination: p.optional(p.target) },
    returns: "Handle",
    help: "Makes an NPC or item from a script, in `destination` or else here, and returns its handle.",
    builders:
      "Their own scripts, into their own objects or the hands of players who are in their rooms or have just used their things. The player is told.",
    run(task, { path, destination = task.body.here() ?? NOWHERE }, call) {
      demand(denyPlacing(task, path, destination));
      return task.wait("clone", cloning(path, destination), causeOf(task, call));
    },
  }),
  define({
    name: "destroy",
    kind: "acts",
    params: { ob: p.handle },
    returns: "boolean",
    help: "Removes an NPC or item for good, and leaves what was inside where it stood. Returns true to the one caller that removed it and false to any other (in a cluster, any other in its zone), so check it before paying. An object that destroys itself has a minute to finish its tasks.",
    builders: "Only their own things.",
    run(task, { ob }, call) {
      demand(denyDestroying(task.world, task.world.ownerOf(task.id), ob));
      return task.destroy(ob, causeOf(task, call));
    },
  }),
];
