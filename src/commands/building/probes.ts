// Looking into running objects: `inspect`, `tasks`, `abort`, `top` and `evalin`.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, isArea, type Owner, WORLD } from "../../protocol/ids.ts";
import type { ReplyTo } from "../../protocol/messages.ts";
import type { QuotaReport, TaskReport, ToOverseer, UsageReport } from "../../protocol/overseer-messages.ts";
import { totalled } from "../../protocol/overseer-messages.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyControl } from "../../world/authority.ts";
import { awaken } from "../../world/hooks.ts";
import { overseers } from "../../world/nodes.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { needs } from "../targets.ts";
import { draftPaths, MOST_DRAFTS } from "./drafts.ts";
import { evaluate } from "./eval.ts";
import { ownersOf } from "./faults.ts";
import { authorityOf, typedObject } from "./paths.ts";

const MOST_TASKS = 100;
const MOST_QUOTAS = 20;

function askNodes<M extends ToOverseer>(context: CommandContext, message: M): Promise<ReplyTo<M>[]> {
  return Promise.all(overseers(context.world.nodes).map((overseer) => context.ask(overseer, message)));
}

function authoritiesOf(context: CommandContext): Owner[] {
  return authorityOf(context) === WORLD ? [WORLD] : [...ownersOf(context)];
}

function governedObject(context: CommandContext, typed: string): ActorId {
  const id = typedObject(context, typed);
  demand(denyControl(context.world, authorityOf(context, id), id));
  return id;
}

async function tasksOf(context: CommandContext, of?: ActorId): Promise<TaskReport[]> {
  const asked = authoritiesOf(context).map((owner) => askNodes(context, { type: "list_tasks", owner, of }));
  return (await Promise.all(asked)).flat(2);
}

export const inspect: Command = {
  name: "inspect",
  usage: "inspect [TARGET]",
  help: "Shows an object's state, fields, timers and mailbox. A target is here, me, a thing nearby, a player, a path or an id.",
  group: "Debugging",
  role: "builder",
  async run(context, rest): Promise<void> {
    const id = governedObject(context, rest || "here");
    await awaken(context, id);
    const lines = (await askNodes(context, { type: "inspect", owner: authorityOf(context, id), id })).find(Boolean);
    context.tell(`#e${plain(id)}#n\n${plain(lines?.join("\n") ?? "It has not woken yet.")}`);
  },
};

export const tasks: Command = {
  name: "tasks",
  usage: "tasks [TARGET]",
  help: "Lists the tasks of your objects, oldest first, and what each is waiting for.",
  group: "Debugging",
  role: "builder",
  async run(context, rest): Promise<void> {
    const all = await tasksOf(context, rest ? governedObject(context, rest) : undefined);
    const now = context.world.clock.now();
    const lines = all
      .sort((a, b) => a.startedAt - b.startedAt)
      .slice(0, MOST_TASKS)
      .map(({ number, actor, label, waitingFor, startedAt, at }) => {
        const doingNow = waitingFor ? `waiting for ${waitingFor}` : "running";
        return `task ${number}  ${actor}  ${label}, ${Math.round((now - startedAt) / 1000)} s old, ${doingNow}${at ? `\n    ${at}` : ""}`;
      });
    if (all.length > MOST_TASKS) lines.push(`... and ${all.length - MOST_TASKS} more.`);
    context.tell(plain(lines.join("\n")) || "There are no tasks.");
  },
};

export const abort: Command = {
  name: "abort",
  usage: "abort ID",
  help: "Ends a task that `tasks` lists. One in the middle of a turn ends when the turn does. Its `finally` runs.",
  group: "Debugging",
  role: "builder",
  audited: true,
  async run(context, rest): Promise<void> {
    const task = (await tasksOf(context)).find(({ number }) => String(number) === rest.replace(/^task\s+/i, ""));
    if (!task) throw new Refusal("You have no task with that number. Type tasks to list them.");
    await context.ask(task.actor, { type: "abort", task: task.number });
    context.tell(`You end task ${task.number}.`);
  },
};

function row(name: string, ...cells: (string | number)[]): string {
  return `${cells.map((cell) => String(cell).padStart(9)).join("")}  ${plain(name)}`;
}

function table(heading: string, reports: readonly UsageReport[]): string[] {
  const rows = reports
    .toSorted((a, b) => b.cpuMs - a.cpuMs)
    .map(({ actor, cpuMs, bytes, tasks, messages }) =>
      row(actor, cpuMs.toFixed(1), Math.ceil(bytes / 1024), tasks, messages),
    );
  return [`#e${row(heading, "CPU ms", "KiB", "tasks", "messages")}#n`, ...rows];
}

/** Each node holds a builder to its quotas by itself, so the fullest is the one that counts. */
async function quotaTable(context: CommandContext, reports: readonly QuotaReport[]): Promise<string[]> {
  const { limits } = context.world;
  const isOwn = authorityOf(context) !== WORLD;
  const share = ({ held, limit }: QuotaReport): number => held / limits[limit];
  const rows = new Map<string, string>();
  for (const report of reports.toSorted((a, b) => share(b) - share(a))) {
    const { owner, limit, held } = report;
    const inKib = limit.endsWith("_bytes");
    const name = `${isOwn && !isArea(owner) ? "" : `${owner}: `}${limit}${inKib ? ", in KiB" : ""}`;
    const amounts = [held, limits[limit]].map((amount) => Math.ceil(inKib ? amount / 1024 : amount));
    if (!rows.has(name)) rows.set(name, row(name, ...amounts, `${Math.floor(100 * share(report))}%`));
  }
  if (isOwn) {
    const { length } = await draftPaths(context.player);
    rows.set("drafts", row("drafts", length, MOST_DRAFTS, `${Math.floor((100 * length) / MOST_DRAFTS)}%`));
  }
  return rows.size > 0
    ? [`#e${row("quota", "held", "limit", "full")}#n`, ...[...rows.values()].slice(0, MOST_QUOTAS)]
    : [];
}

export const top: Command = {
  name: "top",
  usage: "top",
  help: "Shows which of the objects that are awake have used the most CPU since they woke, and hold the most Lua memory, and then how full builders' quotas are.",
  group: "Debugging",
  role: "builder",
  async run(context): Promise<void> {
    const asked = authoritiesOf(context).map((owner) => askNodes(context, { type: "list_usage", owner }));
    const nodes = (await Promise.all(asked)).flat();
    const owners = totalled(nodes.flatMap((node) => node.owners));
    context.tell(
      [
        ...table("owner", owners),
        ...table(
          "object",
          nodes.flatMap((node) => node.actors),
        ),
        ...(await quotaTable(
          context,
          nodes.flatMap((node) => node.quotas),
        )),
      ].join("\n"),
    );
  },
};

export const evalin: Command = {
  name: "evalin",
  usage: "evalin TARGET CODE",
  help: "Runs Lua in an object's own VM, with its globals, its `state` and its authority.",
  group: "Debugging",
  role: "builder",
  audited: true,
  run(context, rest): Promise<void> {
    const [, target = "", code = ""] = /^(\S+)\s+(.+)$/s.exec(rest) ?? [];
    needs(code, "Evaluate what, and where? Try: evalin here state");
    return evaluate(context, governedObject(context, target), code);
  },
};
