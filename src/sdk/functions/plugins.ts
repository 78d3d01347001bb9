// What plugins declare, and the events that they answer.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, isPlayer } from "../../protocol/ids.ts";
import type { GameEvent } from "../../protocol/object-messages.ts";
import { demand, denyControl, denyEngaging } from "../../world/authority.ts";
import { fire, isHeeded } from "../../world/events.ts";
import { parsePattern } from "../../world/patterns.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { PluginRules, Program } from "../program.ts";
import { defineWait } from "../waits.ts";

export const NO_PLUGINS = "Denied: plugins belong to the world.";
const MOST_RULES = 500;

export function rulesOf(program: Program): PluginRules {
  if (!program.plugin) throw new Refusal("only a script in a plugins folder can declare this");
  program.rules ??= { commands: new Map(), triggers: [], watchers: [] };
  program.declared.plugin ??= { commands: [], topics: [], triggers: [], watches: [] };
  const { commands, triggers, watchers, routes } = program.rules;
  const named = commands.size + (routes?.size ?? 0);
  if (named + triggers.length + watchers.length + program.declared.plugin.topics.length >= MOST_RULES) {
    throw new Refusal(`a plugin may make at most ${MOST_RULES} declarations`);
  }
  return program.rules;
}

const firing = defineWait("fire", async (by, steps, actor: ActorId, event: GameEvent) => {
  const { world, id, cause, thread } = by;
  for (const fighter of event.name === "attack" ? [actor, event.target ?? actor] : []) {
    steps.once("interrupt", () => {
      const inReach = isPlayer(fighter) && denyEngaging(by, fighter) === undefined;
      if (inReach) world.router.send(id, fighter, { type: "interrupt", thread }, cause);
    });
  }
  return [await fire(by, actor, event, undefined, steps)];
});

export const PLUGINS: readonly SdkFunction[] = [
  define({
    name: "command",
    kind: "declares",
    params: {
      verb: p.name,
      options: p.options({ aliases: p.names, pattern: p.string, usage: p.string, help: p.string, minor: p.boolean }),
      handler: p.fn,
      prefers: p.optional(p.fn),
    },
    help: "In a plugin: adds a command for every player, which runs `handler(player, rest)` in that player's VM. With a `pattern`, such as `CARRIED to SOMEONE`, the handler is given what the words name in place of `rest`, and of several that fit, one for which `prefers(thing)` is true. It comes before a core command of the same name, to which it can pass the line by returning false without telling the player anything. A `minor` command is left out of the list in `help`, and an abbreviation means it only if it fits no other.",
    builders: NO_PLUGINS,
    run(program, { verb: written, options, handler, prefers }): void {
      const { aliases = [], pattern, usage, help = "", minor = false } = options;
      const { commands } = rulesOf(program);
      const verb = written.trim().toLowerCase();
      if (prefers && !pattern) throw new Refusal("prefers chooses among what a pattern names, so give a pattern too");
      const rule = { handler, prefers, pattern: pattern === undefined ? undefined : parsePattern(pattern) };
      for (const word of [verb, ...aliases]) {
        if (/\s/.test(word)) throw new Refusal(`a verb is one word, which "${word}" is not`);
        commands.set(word, rule);
      }
      program.declared.plugin?.commands.push({ verb, aliases, usage: usage ?? verb, help, minor });
    },
  }),
  define({
    name: "add_help",
    kind: "declares",
    params: { topic: p.names, text: p.optional(p.text) },
    help: "In a plugin: adds a page to `help`, under one name or several. Without `text`, the page is the catalogue's entry `topic-NAME`, where NAME is the first name, and `words-topic-NAME` lists more names for it.",
    builders: NO_PLUGINS,
    run(program, { topic, text }): void {
      rulesOf(program);
      program.declared.plugin?.topics.push({ names: topic, text });
    },
  }),
  define({
    name: "trigger",
    kind: "declares",
    params: { event: p.name, claims: p.fn, handler: p.fn },
    help: "In a plugin: if `claims(actor, target, item)`, which cannot wait, is true, then `handler(actor, target, item)` runs in place of the event's default. Every plugin that claims the event has its handler run.",
    builders: NO_PLUGINS,
    run(program, { event, claims, handler }): void {
      rulesOf(program).triggers.push({ name: event, claims, handler });
      program.declared.plugin?.triggers.push(event);
    },
  }),
  define({
    name: "on",
    kind: "declares",
    params: { event: p.name, handler: p.fn },
    help: "In a plugin: runs `handler(actor, target, item)` once the event has happened, without claiming it.",
    builders: NO_PLUGINS,
    run(program, { event, handler }): void {
      rulesOf(program).watchers.push({ name: event, claims: undefined, handler });
      program.declared.plugin?.watches.push(event);
    },
  }),
  define({
    name: "has_handler",
    kind: "reads",
    params: { event: p.name },
    returns: "boolean",
    help: "Whether any plugin has a `trigger` or an `on` for the event. With it, a rule can skip work that only such a plugin needs.",
    run: ({ world }, { event }) => [isHeeded({ world }, event)],
  }),
  define({
    name: "fire",
    kind: "waits",
    params: {
      event: p.name,
      actor: p.handle,
      target: p.optional(p.handle),
      item: p.optional(p.handle),
      details: p.optional(p.value),
    },
    returns: "boolean",
    help: "Raises an event, whose handlers run in `actor`'s VM, and returns whether a plugin claimed it. Claims and handlers get a copy of `details` as a fourth argument. The event `attack` also ends the `busy()` activity of the actor and the target.",
    builders: "Only with one of their own objects as the actor, so the handlers have no more authority than they do.",
    run(task, { event, actor, target, item, details }) {
      const { world, id } = task;
      demand(denyControl(world, world.ownerOf(id), actor));
      // The rules announce much that most worlds have no plugin for, and that should cost them nothing.
      if (event !== "attack" && !isHeeded(task, event)) return [false];
      return task.wait(`the event ${event}`, firing(actor, { name: event, target, item, details }));
    },
  }),
];
