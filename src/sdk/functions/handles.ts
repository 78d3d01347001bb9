// What a handle shows and answers.

import type { LuaValue } from "../../lua/api.ts";
import { type ActorId, isPlayer, isRoom, NOWHERE, pathOf, scriptKind, workbenchUser } from "../../protocol/ids.ts";
import type { Cause, MessageOf } from "../../protocol/messages.ts";
import type { Tier } from "../../protocol/object-messages.ts";
import { tableOf, type Value } from "../../protocol/values.ts";
import { cardField } from "../../protocol/world.ts";
import { askOnce } from "../../world/agent.ts";
import { PUBLIC_FIELDS } from "../../world/fields.ts";
import { labelled } from "../../world/marking.ts";
import { cardOf, exists } from "../../world/things.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Scope, Task, Waiter } from "../scope.ts";
import { causeOf } from "../source.ts";
import { defineQuery, defineWait } from "../waits.ts";
import { INSTANCE_METHODS } from "./field-sets.ts";
import { handleOf, handlesIn } from "./places.ts";

const OWN_KEYS = "On players they have keys of their own, which nobody else sees.";

const ob = p.receiver;

/** A method that the engine answers without waking the object. It still waits, as the object may be on another node. */
function lookUp(name: string, returns: string, help: string, answer: (by: Waiter, id: ActorId) => Value): SdkFunction {
  const query = defineQuery(`ob:${name}`, (by, id: ActorId) => [answer(by, id)]);
  return define({
    name,
    kind: "waits",
    params: { ob },
    returns,
    help,
    run: (task, args) => task.wait(name, query(args.ob)),
  });
}

/** A plugin declares no fields: those of `this()` come from the script of the object that it runs in. */
function startingFields({ program, body }: Scope): ReadonlyMap<string, Value> {
  const object = body as Pick<Scope["program"], "declared"> | undefined;
  return (program.plugin && object ? object : program).declared.fields;
}

const reading = defineQuery("ob:get", async ({ world, id, cause }, ob: ActorId, tier: Tier, key: string) => [
  await world.router.ask(id, ob, { type: "read", tier, key }, cause),
]);

const listingExits = defineQuery("ob:exits", async ({ world, id, cause }, room: ActorId) => {
  const exits = await world.router.ask(id, room, { type: "exits" }, cause);
  return [tableOf(exits.filter((exit) => !exit.hidden).map((exit) => [exit.direction, { handle: exit.to }]))];
});

const writing = defineWait("ob:set", async (by, steps, ob: ActorId, message: MessageOf<"write">) => {
  await askOnce(by, steps, ob, message);
  return [];
});

const adding = defineWait("ob:add", async (by, steps, ob: ActorId, key: string, amount: Value) => [
  await askOnce(by, steps, ob, { type: "add", key, amount }),
]);

function reader(name: string, tier: Tier, help: string): SdkFunction {
  return define({
    name,
    kind: "waits",
    params: { ob, key: p.name },
    returns: "any",
    help: `${help} Of \`this()\` it answers at once, so \`short()\` may use it.`,
    atOnce(scope, { ob, key }): Results | undefined {
      if (ob !== scope.id) return undefined;
      const saved = scope.body?.readOwn(tier, key);
      if (saved !== undefined) return [saved];
      return [(tier === "field" ? startingFields(scope).get(key) : undefined) ?? null];
    },
    run: (task, { ob, key }) => task.wait(`${name} of ${ob}`, reading(ob, tier, key)),
  });
}

export function write(
  task: Task,
  id: ActorId,
  tier: Tier,
  key: string,
  value: Value,
  seconds?: number,
  cause?: Cause,
): ReturnType<Task["wait"]> {
  return task.wait(`set of ${id}`, writing(id, { type: "write", tier, key, value, seconds }), cause);
}

export const HANDLE_METHODS: readonly SdkFunction[] = [
  lookUp("exists", "boolean", "Whether it still exists. A player who is logged out does.", ({ world }, id) =>
    exists(world, id),
  ),
  define({
    name: "is",
    kind: "reads",
    params: { ob, path: p.path },
    returns: "boolean",
    help: "Whether it runs exactly that script. One that only inherits from it does not count.",
    run: (_, { ob, path }) => [pathOf(ob) === path],
  }),
  lookUp("contents", "Handle[]", "What is directly inside it.", handlesIn),
  lookUp(
    "environment",
    "Handle?",
    "What it is directly inside. Nil for a room, and for a player who is logged out.",
    ({ world }, id) => (isPlayer(id) ? handleOf(world.places.roomOf(id)) : handleOf(world.places.get(id)?.parent)),
  ),
  define({
    name: "exits",
    kind: "waits",
    params: { ob },
    returns: "table<string, Handle>",
    help: "A room's exits that are not hidden: where each direction leads.",
    run: (task, { ob }) => task.wait(`exits of ${ob}`, listingExits(ob)),
  }),
  reader("get", "field", "A field. Fields are saved permanently."),
  define({
    name: "set",
    kind: "waits",
    params: { ob, key: p.name, value: p.value },
    help: "Sets a field. `gold` must be a whole number, and never negative.",
    builders:
      "Only on their own objects, and never `gold`. An area also has the fields of players that begin with its name and a dot.",
    run(task, { ob, key, value }, call) {
      const kept = key === "key" && value !== null ? p.path.check(value, key, call) : value;
      return write(task, ob, "field", key, kept, undefined, key === "gold" ? causeOf(task, call) : undefined);
    },
  }),
  define({
    name: "add",
    kind: "waits",
    params: { ob, key: p.name, n: p.number },
    returns: "number",
    help: "Adds to a field in one step, counting nil as 0, and returns the new value. It is an error if an integer would wrap or `gold` would fall below 0.",
    builders:
      "Only on their own objects, and never `gold`. An area also has the fields of players that begin with its name and a dot.",
    run(task, { ob, key, n }, call) {
      const cause = key === "gold" ? causeOf(task, call) : task.cause;
      return task.wait(`add of ${ob}`, adding(ob, key, n), cause);
    },
  }),
  reader("cache", "cache", "A cached value. It lasts across logins, until it expires."),
  define({
    name: "set_cache",
    kind: "waits",
    params: { ob, key: p.name, value: p.value, seconds: p.optional(p.seconds) },
    help: "Sets a cached value, for that many seconds or until it is set to nil.",
    builders: OWN_KEYS,
    run: (task, { ob, key, value, seconds }) => write(task, ob, "cache", key, value, seconds),
  }),
  reader(
    "attribute",
    "attribute",
    "An attribute. It lasts until the player logs out or the server stops; a player's are kept through a restart.",
  ),
  define({
    name: "set_attribute",
    kind: "waits",
    params: { ob, key: p.name, value: p.value },
    help: "Sets an attribute.",
    builders: OWN_KEYS,
    run: (task, { ob, key, value }) => write(task, ob, "attribute", key, value),
  }),
  ...INSTANCE_METHODS,
];

export const METHODS = new Map(HANDLE_METHODS.map((method) => [method.name, method]));

function kindOf(id: ActorId): string {
  if (id === NOWHERE) return id;
  if (workbenchUser(id)) return "eval";
  return isPlayer(id) ? "player" : isRoom(id) ? "room" : scriptKind(id);
}

export function indexHandle({ world, id: reader }: Scope, id: ActorId, key: string): LuaValue<Scope> {
  switch (key) {
    case "id":
    case "pid":
      return id;
    case "name":
    case "short": {
      // A player has a card from the first login until the account is deleted.
      if (isPlayer(id) && !world.places.get(id))
        return world.accounts.of(id)?.name ?? world.text.phrase("account-deleted-name");
      // Others' scripts put it into their own sentences, which carry no mark.
      const text = cardOf(world, id)[key];
      return world.ownerOf(reader) === world.ownerOf(id) ? text : labelled(world, id, text);
    }
    case "kind":
      return kindOf(id);
    case "path":
      return id === NOWHERE ? null : pathOf(id);
    default: {
      const isPublic = PUBLIC_FIELDS.includes(key) || world.settings.public_fields.includes(key);
      return METHODS.get(key) ?? (isPublic ? cardField(cardOf(world, id), key) : null);
    }
  }
}
