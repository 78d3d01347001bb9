// Runs Lua that was typed.

import { Refusal } from "../../protocol/errors.ts";
import type { ActorId } from "../../protocol/ids.ts";
import type { MessageOf } from "../../protocol/messages.ts";
import { CallFailure } from "../../runtime/calls.ts";
import { plain } from "../../text/markup.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { needs } from "../targets.ts";
import { benchOf } from "./paths.ts";

/** Code that sleeps lets the player carry on, and its results come when they come. */
const LONGEST_MS = 24 * 60 * 60 * 1000;

export function evaluate(context: CommandContext, actor: ActorId, code: string): Promise<void> {
  return showResults(context, actor, { type: "eval", code, player: context.id });
}

async function showResults(
  context: CommandContext,
  actor: ActorId,
  message: MessageOf<"eval" | "debug_eval">,
): Promise<void> {
  const { call_seconds } = context.world.limits;
  const cancel = context.world.clock.after(call_seconds * 1000, context.release);
  try {
    const results = await context.ask(actor, message, { ...context.patience, deadlineMs: LONGEST_MS });
    context.tell(`=> ${plain(results.join(", ")) || "nil"}`);
  } catch (error) {
    throw error instanceof CallFailure ? new Refusal(`Error: ${plain(error.message)}`) : error;
  } finally {
    cancel();
  }
}

export const evalCommand: Command = {
  name: "eval",
  usage: "eval CODE",
  help: "Runs Lua in a VM of your own, where `me` is you and `here` is this room. In an area of yours it has the area's authority. While you have a task stopped, it runs in that task's frame.",
  group: "Building",
  role: "builder",
  audited: true,
  run(context, rest): Promise<void> {
    needs(rest, "Evaluate what? Try: eval me.name");
    const { stop, frame } = context.player.debugger;
    if (stop) return showResults(context, stop.actor, { type: "debug_eval", task: stop.task, frame, code: rest });
    return evaluate(context, benchOf(context).id, rest);
  },
};
