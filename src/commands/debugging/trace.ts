// Turns the tracing of an object on and off.

import { overLimit, Refusal } from "../../protocol/errors.ts";
import type { ActorId } from "../../protocol/ids.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyDebugging } from "../../world/authority.ts";
import { typedObject } from "../building/paths.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { watchesOf } from "./breakpoints.ts";

const SWITCHED = /^(?:(on|off|stop)\b\s*(.*)|(.*?)\s+(on|off))$/is;

function keep(context: CommandContext, traced: readonly ActorId[]): void {
  context.world.logins.watch(context.id, { ...watchesOf(context), traced });
}

function stopTracing(context: CommandContext, target: string): void {
  const { traced } = watchesOf(context);
  const id = target === "" || traced.includes(target) ? target : typedObject(context, target);
  const stopped = traced.filter((other) => id === "" || other === id);
  if (stopped.length === 0) throw new Refusal(`You are not tracing ${plain(id) || "anything"}.`);
  keep(
    context,
    traced.filter((other) => !stopped.includes(other)),
  );
  context.tell(plain(`You stop tracing ${stopped.join(", ")}.`));
}

function startTracing(context: CommandContext, target: string): void {
  const { world } = context;
  const id = typedObject(context, target);
  demand(denyDebugging(world, context.id, id));
  const others = watchesOf(context).traced.filter((other) => other !== id && world.places.get(other));
  const { breakpoints } = world.limits;
  if (others.length >= breakpoints) throw overLimit("You are tracing too many objects", "breakpoints", breakpoints);
  keep(context, [...others, id]);
  context.tell(plain(`Tracing ${id}. Type trace off to stop.`));
}

export const traceCommand: Command = {
  name: "trace",
  usage: "trace [TARGET] [off]",
  help: "Shows an object's hooks, calls and changes of `state` as they happen. Alone, it lists what you are tracing.",
  group: "Debugging",
  role: "builder",
  audited: true,
  yields: true,
  isMeant: (_, rest) => rest.includes("/"),
  run(context, rest): void {
    const [, first, after, before, last] = SWITCHED.exec(rest) ?? [];
    const target = (after ?? before ?? rest).replace(/^["']|["']$/g, "");
    if (/^(off|stop)$/i.test(first ?? last ?? "")) stopTracing(context, target);
    else if (rest !== "") startTracing(context, target || "here");
    else context.tell(plain(watchesOf(context).traced.join("\n")) || "You are not tracing anything. Try: trace here");
  },
};
