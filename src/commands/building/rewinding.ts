// The past of an object's `state`: `changes` and `rewind`.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, resolvePath, scriptKind, WORLD } from "../../protocol/ids.ts";
import type { Rewound } from "../../protocol/past.ts";
import type { Steps } from "../../runtime/steps.ts";
import { plain } from "../../text/markup.ts";
import { askOnce } from "../../world/agent.ts";
import { demand, denyControl } from "../../world/authority.ts";
import { oldestKept } from "../../world/past-trimming.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { justBefore, pastTime, timeText, trailingTime } from "../times.ts";
import { authorityOf, isFolder, typedObject } from "./paths.ts";

function targetOf(context: CommandContext, typed: string): ActorId {
  const { world } = context;
  if (world.settings.past_state_days === 0) throw new Refusal("No past values are kept, since past_state_days is 0.");
  const path = world.places.get(typed) ? undefined : resolvePath(typed, "/");
  if (path && scriptKind(path) === "plugin")
    throw new Refusal("A plugin has a state in each player or object that it runs in. Name one of those.");
  if (path && typed.includes("/") && isFolder(context, path))
    throw new Refusal(`${path} is a folder, which has no state. Name an object, or use rollback for its scripts.`);
  const id = typedObject(context, typed.replace(/^"(.+)"$/s, "$1"));
  demand(denyControl(world, authorityOf(context, id), id));
  return id;
}

/** The last word is a key if the words name nothing with it. */
function targetAndKey(context: CommandContext, typed: string): [ActorId, key?: string] {
  try {
    return [targetOf(context, typed)];
  } catch (error) {
    const [, target, key] = /^(.+?)\s+(?:state\.)?(\S+)$/is.exec(typed) ?? [];
    if (!target || !(error instanceof Refusal)) throw error;
    return [targetOf(context, target), key?.toLowerCase()];
  }
}

/** Plugins are the world's, even where they run in a builder's object. */
function withPlugins(context: CommandContext): boolean {
  return authorityOf(context) === WORLD;
}

export const changes: Command = {
  name: "changes",
  usage: "changes TARGET [KEY]",
  help: "Shows when each key of an object's state changed (UTC), from what and to what. Name a key to see further back.",
  group: "Debugging",
  role: "builder",
  yields: true,
  async run(context, rest): Promise<void> {
    const [id, key] = targetAndKey(context, rest || "here");
    const listed = await context.ask(id, { type: "changes", key, withPlugins: withPlugins(context) });
    const lines = listed.map(({ time, until, text }) => {
      const [first, last] = [timeText(time), timeText(until)];
      return `${first}  ${text}${first === last ? "" : ` (by ${last})`}`;
    });
    const none = `No change to ${key === undefined ? "its state" : "that key"} is on record.`;
    context.tell(`#e${plain(id)}#n\n${plain(lines.join("\n")) || none}`);
  },
};

function describeRewind(id: ActorId, time: number, outcome: Rewound, started: number): string[] {
  switch (outcome.status) {
    case "busy":
      return [`Not rewound: ${id} is busy. Try again.`];
    case "forgotten":
      return [`Not rewound: the past of ${id} is kept only from ${timeText(outcome.since + 999)} on.`];
    case "refused":
      return [`Not rewound: ${outcome.message}`];
    case "done": {
      const { changes: restored, gone, waitingTasks } = outcome;
      if (restored.length === 0) return [`The state of ${id} is already as it was at ${timeText(time)}.`];
      return [
        `Rewound ${id} to ${timeText(time)}.`,
        ...restored.map((line) => `  ${line}`),
        ...gone.map((handle) => `Warning: ${handle} no longer exists, and is not brought back.`),
        ...(waitingTasks > 0 ? [`Warning: its waiting tasks go on. To see them, type: tasks ${id}`] : []),
        `To undo this, type: rewind ${id} to ${justBefore(started)}`,
      ];
    }
  }
}

const rewinding = defineWorkflow(
  "rewind",
  async (context: CommandContext, steps: Steps, id: ActorId, time: number, started: number) => {
    const outcome = await askOnce(context, steps, id, { type: "rewind", time, withPlugins: withPlugins(context) });
    context.tell(plain(describeRewind(id, time, outcome, started).join("\n")));
  },
);

export const rewind: Command = {
  name: "rewind",
  usage: "rewind TARGET to TIME",
  help: "Puts an object's state back as it was at a date and time (UTC), or a span ago, such as 2h. Gold, other fields, timers and where things are stay as they are.",
  group: "Debugging",
  role: "builder",
  yields: true,
  audited: true,
  async run(context, rest): Promise<void> {
    const { world } = context;
    const [typed, when] = /^(.+)\sto\s(.+)$/is.exec(rest)?.slice(1) ?? trailingTime(rest);
    if (!typed || !when || /^to$/i.test(typed)) throw new Refusal("Rewind what, and to when? Try: rewind here to 10m");
    const id = targetOf(context, typed.trim());
    const [started, oldest] = [world.clock.now(), oldestKept(world)];
    const time = pastTime(when, world.clock.now());
    if (time < oldest)
      throw new Refusal(`Past values are kept for only ${world.settings.past_state_days} days (past_state_days).`);
    await runWorkflow(context, rewinding(id, time, started));
  },
};
