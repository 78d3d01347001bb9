// What a top level says of its object.

import { overLimit, Refusal } from "../../protocol/errors.ts";
import { isRoom, pathOf, scriptKind, WORLD } from "../../protocol/ids.ts";
import { demand, denyControl, denyExit, mayDeclareField } from "../../world/authority.ts";
import { directionNamed } from "../../world/directions.ts";
import { UNNAMED_DOOR } from "../../world/doorways.ts";
import { checkField } from "../../world/fields.ts";
import { define, type SdkFunction, whereOf } from "../define.ts";
import * as p from "../params.ts";
import type { Program } from "../program.ts";

/** Declarations are held outside the VM, and are weighed only once the top level has run. */
const MOST_DECLARATIONS = 500;

function checkRoomForMore({ declared, actions }: Program): void {
  const { fields, exits, scenery, objects, timers } = declared;
  const count = fields.size + exits.size + scenery.length + objects.length + timers.length + actions.length;
  if (count >= MOST_DECLARATIONS) throw new Refusal(`a script may make at most ${MOST_DECLARATIONS} declarations`);
}

export function exitDirection(word: string): string {
  const direction = directionNamed(word);
  if (/\s/.test(direction)) throw new Refusal(`a direction is one word, which "${word}" is not`);
  return direction;
}

export const DECLARING: readonly SdkFunction[] = [
  define({
    name: "set_name",
    kind: "declares",
    params: { name: p.name, aliases: p.optional(p.names) },
    help: "What it is called, and the other words that players may type for it.",
    run({ declared }, { name, aliases }): void {
      declared.name = name;
      declared.aliases = aliases ?? [];
    },
  }),
  define({
    name: "set_short",
    kind: "declares",
    params: { text: p.text },
    help: "A room's title, or a thing's line in a list, such as `a brass lantern`. For text that changes, define `short()`.",
    run({ declared }, { text }): void {
      declared.short = text;
    },
  }),
  define({
    name: "set_long",
    kind: "declares",
    params: { text: p.text },
    help: "What `look` shows. For text that changes, define `long()`.",
    run({ declared }, { text }): void {
      declared.long = text;
    },
  }),
  define({
    name: "set_fields",
    kind: "declares",
    params: { fields: p.record },
    help: "Starting fields, each of which holds until it is set. The engine knows `number` (unique among its kind), `fixed`, `container`, `capacity`, `closed`, `locked` and `key` (a path).",
    builders:
      "`number`, `value` and `gold` are hidden in a home. An area's `gold` and `value` count within its budget.",
    run(program, { fields }, call): void {
      for (const [key, given] of fields) {
        checkRoomForMore(program);
        const value = key === "key" ? p.path.check(given, key, call) : checkField(key, given);
        if (mayDeclareField(program.world, program.id, key)) program.declared.fields.set(key, value);
      }
    },
  }),
  define({
    name: "add_item",
    kind: "declares",
    params: { name: p.names, aliases: p.optional(p.names), description: p.text },
    help: "Scenery to look at. Its aliases work in actions too.",
    run(program, { name, aliases = [], description }): void {
      checkRoomForMore(program);
      program.declared.scenery.unshift({ keywords: [...name, ...aliases], description });
    },
  }),
  define({
    name: "add_action",
    kind: "declares",
    params: { verb: p.names, noun: p.optional(p.names), handler: p.handler },
    help: "Runs `handler(ob, rest)` when a player types the verb and the noun; `rest` is what follows them. If the noun names another thing within reach, that is a third argument. The handler may be given by name. Returning false means that it failed, and if it also told the player nothing, the next candidate is tried.",
    builders: "Tried after every other command. Outside their rooms it is given words only after the thing's name.",
    run(program, { verb, noun = [], handler }, call): void {
      checkRoomForMore(program);
      const phrase = verb.find((word) => word.includes(" "));
      if (phrase) throw new Refusal(`a verb is one word, which "${phrase}" is not; put the rest in the noun`);
      const where = whereOf(call);
      program.actions.push({ verbs: verb, nouns: noun, handler, inherited: program.inheriting > 0, where });
      if (typeof handler === "string") program.named.push([handler, `${where}: add_action`]);
    },
  }),
  define({
    name: "add_exit",
    kind: "declares",
    params: {
      direction: p.name,
      path: p.place,
      options: p.options({
        door: p.name,
        closed: p.boolean,
        locked: p.boolean,
        key: p.path,
        reset: p.seconds,
        hidden: p.boolean,
      }),
    },
    help: "A way out of this room. `door` names its door, which goes back to how it was declared `reset` seconds after a change. Facing exits that both have a door share it.",
    builders: "Only to their own rooms and the start room.",
    run(program, { direction, path, options }, call): void {
      checkRoomForMore(program);
      if (!isRoom(path)) throw new Refusal(`${path} is not a room`);
      demand(denyExit(program.world, program.world.ownerOf(program.id), path));
      const { closed = false, locked = false, hidden = false, key, reset } = options;
      const door = options.door?.toLowerCase() ?? (closed || locked || key ? UNNAMED_DOOR : undefined);
      const exit = { to: path, door, closed, locked, key, reset, hidden, where: whereOf(call) };
      program.declared.exits.set(exitDirection(direction), exit);
    },
  }),
  define({
    name: "add_object",
    kind: "declares",
    params: { path: p.path, options: p.options({ count: p.integer, respawn: p.seconds }) },
    help: "Keeps an NPC or item here. With `respawn`, one that is destroyed or taken is replaced after that many seconds; an NPC that has wandered off still counts.",
    builders: "Only their own scripts. Nothing is restocked outside their rooms.",
    run(program, { path, options: { count = 1, respawn } }, call): void {
      checkRoomForMore(program);
      const { contents } = program.world.limits;
      if (scriptKind(path) !== "npc" && scriptKind(path) !== "item")
        throw new Refusal(`${path} is not in an npcs or items folder`);
      if (path === pathOf(program.id)) throw new Refusal("an object cannot keep a copy of itself");
      if (count < 0 || count > contents)
        throw p.wrong("count", `from 0 to ${contents} (limits.contents)`, String(count));
      demand(denyControl(program.world, program.world.ownerOf(program.id), path));
      if (
        program.world.ownerOf(program.id) !== WORLD &&
        program.declared.objects.reduce((sum, kept) => sum + kept.count, count) > contents
      )
        throw overLimit("too many objects are kept here", "contents", contents);
      program.declared.objects.push({ path, count, respawn, where: whereOf(call) });
    },
  }),
  define({
    name: "inherit",
    kind: "declares",
    params: { path: p.path },
    returns: "table<string, function>",
    help: "Builds on another script: its declarations, functions and exports become this one's. Returns its functions, so that one that is redefined can still be called.",
    builders: "Only their own scripts and `/std`.",
    run: (program, { path }) => [program.inherit(path)],
  }),
  define({
    name: "require",
    kind: "reads",
    params: { path: p.path },
    returns: "any",
    help: "Loads a library, once, and returns what it returned.",
    builders: "Only their own scripts and `/std`.",
    run: ({ program }, { path }) => [program.require(path)],
  }),
];
