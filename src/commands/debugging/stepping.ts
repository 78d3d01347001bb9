// What a person can do with the task that they have stopped.

import type { Resumption, StopReport, VariableReport } from "../../protocol/debugging.ts";
import { Refusal } from "../../protocol/errors.ts";
import { CallFailure } from "../../runtime/calls.ts";
import { plain } from "../../text/markup.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { codeText, frameText } from "./stop-text.ts";

export function stopOf({ player }: CommandContext): StopReport {
  const { stop } = player.debugger;
  if (!stop) throw new Refusal("No task is stopped. Set a breakpoint with break PATH:LINE, then set its code off.");
  return stop;
}

/** The object's own reason is worth more to a builder than the usual apology. */
export function explained(error: unknown): never {
  throw error instanceof CallFailure ? new Refusal(plain(error.message)) : error;
}

export async function resume(context: CommandContext, how: Resumption): Promise<void> {
  const { actor, task } = stopOf(context);
  context.player.debugger.setStop(null, context.cause);
  await context.ask(actor, { type: "debug_resume", task, how }).catch(explained);
}

export function localsIn(context: CommandContext, frame: number): Promise<readonly VariableReport[]> {
  const { actor, task } = stopOf(context);
  return context.ask(actor, { type: "debug_locals", task, frame }).catch(explained);
}

/** Frames are numbered from 1, as `stack` lists them. A number chooses the frame for later commands too. */
function chooseFrame(context: CommandContext, typed: string): number {
  const { length } = stopOf(context).frames;
  const { debugger: own } = context.player;
  if (typed === "") return own.frame;
  const number = Number(typed.replace(/^(frame\s*|#)/i, ""));
  if (!Number.isInteger(number) || number < 1 || number > length)
    throw new Refusal(`Which frame? They run from 1 to ${length}. Type stack to list them.`);
  own.frame = number - 1;
  return own.frame;
}

/** These are everyday words, which are the debugger's for certain only while a task is stopped. */
const WHILE_STOPPED = {
  group: "Debugging",
  role: "builder",
  yields: true,
  isMeant: ({ player }, rest) => player.debugger.stop !== null && /^\d*$/.test(rest),
} as const satisfies Partial<Command>;

function resuming(name: Resumption, help: string): Command {
  return {
    ...WHILE_STOPPED,
    name,
    usage: name,
    help,
    run(context, rest): Promise<void> {
      stopOf(context);
      if (rest !== "") throw new Refusal(`Type ${name} alone.`);
      if (name === "continue") context.tell("The task goes on.");
      return resume(context, name);
    },
  };
}

const locals: Command = {
  ...WHILE_STOPPED,
  name: "locals",
  usage: "locals [FRAME]",
  help: "Shows the variables of the stopped task. `eval` reads and changes them.",
  async run(context, rest): Promise<void> {
    const variables = await localsIn(context, chooseFrame(context, rest));
    const lines = variables.map(({ name, value, isUpvalue }) => `${name} = ${value}${isUpvalue ? "  (upvalue)" : ""}`);
    context.tell(plain(lines.join("\n")) || "There are no locals here.");
  },
};

const stack: Command = {
  ...WHILE_STOPPED,
  name: "stack",
  usage: "stack [FRAME]",
  help: "Lists the calls of the stopped task, innermost first. A number chooses the one that `locals` and `eval` use.",
  run(context, rest): void {
    const { world } = context;
    const chosen = chooseFrame(context, rest);
    const { actor, task, label, frames } = stopOf(context);
    const lines = frames.map((frame, index) => {
      const code = index === chosen && rest !== "" ? codeText(world, frame) : "";
      return `${index === chosen ? ">" : " "} ${index + 1}. ${frameText(world, frame)}${code}`;
    });
    context.tell(plain([`task ${task}  ${actor}  ${label}`, ...lines].join("\n")));
  },
};

export const STEPPING: readonly Command[] = [
  resuming("step", "Runs the stopped task to its next line, and into any function of yours that it calls."),
  resuming("next", "Runs the stopped task to its next line, and over the functions that it calls."),
  resuming("finish", "Runs the stopped task until its function returns."),
  resuming("continue", "Lets the stopped task go on, until it ends or comes to a breakpoint."),
  locals,
  stack,
];
