// Setting and removing breakpoints.

import { ScriptError } from "../../lua/api.ts";
import { compile } from "../../lua/compile.ts";
import { stoppingLine } from "../../lua/line-table.ts";
import { type Breakpoint, NO_WATCHES, type Reach, type Watches } from "../../protocol/debugging.ts";
import { overLimit, Refusal } from "../../protocol/errors.ts";
import { type Path, scriptKind } from "../../protocol/ids.ts";
import { linesOf } from "../../scripts/lines.ts";
import { compiled } from "../../sdk/chunks.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyDebugging } from "../../world/authority.ts";
import { forwardedPath } from "../building/paths.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { codeText } from "./stop-text.ts";

const LONGEST_CONDITION = 500;

/** `/town/well:7`, also with spaces about the colon, with a space for it, or as `7` alone. */
const PLACE = /^["']?(?:([^\s:"']+?)(?:\.lua)?["']?(?:\s*:\s*|\s+(?:line\s+)?))?(\d{1,9})["':]?(?=\s|$)\s*(.*)$/is;
const OPTIONS = /^(?:(?:for\s+)?(me|timers?|ticks?|anyone|everyone|all)\b\s*)?(?:(?:if|when)\b\s*(.*))?$/is;
/** No line that is meant for a room's action begins so. */
const MEANT = /^(?:["']?[~.]*\/|\S+\s*:\s*\d)/;

export function watchesOf({ world, id }: CommandContext): Watches {
  return world.logins.get(id)?.watches ?? NO_WATCHES;
}

function keep(context: CommandContext, breakpoints: readonly Breakpoint[]): void {
  context.world.logins.watch(context.id, { ...watchesOf(context), breakpoints });
  context.player.debugger.showState(context.cause);
}

/** It goes on the next line that has code, in place of any that is there. Throws a Refusal. */
export function setBreakpoint(context: CommandContext, wanted: Breakpoint): Breakpoint {
  const { world, id } = context;
  const { path } = wanted;
  demand(denyDebugging(world, id, path));
  const source = scriptKind(path) === "data" ? undefined : world.library.source(path);
  if (!source) throw new Refusal(`There is no live Lua script at ${path}.`);
  const { length } = linesOf(source.text);
  if (wanted.line < 1 || wanted.line > length) throw new Refusal(`The lines of ${path} run from 1 to ${length}.`);
  const line = stoppingLine(compiled(world, source), wanted.line);
  if (line === undefined)
    throw new Refusal(`${path}:${wanted.line} is in no function, and a script cannot stop while it loads.`);
  const others = watchesOf(context).breakpoints.filter((other) => other.path !== path || other.line !== line);
  const { breakpoints } = world.limits;
  if (others.length >= breakpoints) throw overLimit("You have too many breakpoints", "breakpoints", breakpoints);
  keep(context, [...others, { ...wanted, line }]);
  return { ...wanted, line };
}

/** With no line, all those of the script. Gives how many were removed. */
export function clearBreakpoints(context: CommandContext, path: Path | undefined, line?: number): number {
  const { breakpoints } = watchesOf(context);
  const left = breakpoints.filter(
    (other) => other.path !== (path ?? other.path) || other.line !== (line ?? other.line),
  );
  keep(context, left);
  return breakpoints.length - left.length;
}

function breakpointText({ path, line, reach, condition }: Breakpoint): string {
  return `${path}:${line}${reach === "me" ? "" : ` for ${reach}`}${condition ? ` if ${condition}` : ""}`;
}

/** A line alone is one of the script in which a task is stopped, or else of this room's. */
function pathIn(context: CommandContext, typed: string | undefined): Path {
  const { stop, frame } = context.player.debugger;
  return (typed === undefined && stop?.frames[frame]?.path) || forwardedPath(context, typed ?? "here");
}

function reachOf(word: string): Reach {
  if (/^ti/i.test(word)) return "timers";
  return word.toLowerCase() === "me" ? "me" : "anyone";
}

function checkCondition({ world }: CommandContext, condition: string): void {
  if (condition === "") throw new Refusal("If what? Try: break here:7 if count > 2");
  if (condition.length > LONGEST_CONDITION) throw new Refusal(`A condition may have ${LONGEST_CONDITION} characters.`);
  try {
    compile("condition", `return ${condition}`, world.limits);
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    const cause = /near '[=!]'$/.test(error.message)
      ? "compare with == or ~="
      : error.message.replace(/^condition:\d+: /, "");
    throw new Refusal(`The condition is not a Lua expression: ${plain(cause)}`);
  }
}

export const breakCommand: Command = {
  name: "break",
  usage: "break [PATH:LINE [for timers|anyone] [if CODE]]",
  help: "Stops your own commands' tasks at that line of your script, or also those of timers and ticks, or anyone's. Alone, it lists your breakpoints. See also: step, next, finish, continue, locals, stack, unbreak, trace.",
  group: "Debugging",
  role: "builder",
  audited: true,
  yields: true,
  isMeant: (_, rest) => MEANT.test(rest),
  run(context, rest): void {
    if (rest === "") {
      const lines = watchesOf(context).breakpoints.map(breakpointText);
      context.tell(plain(lines.join("\n")) || "You have no breakpoints. Try: break here:7");
      return;
    }
    const [, typed, line, tail = ""] = PLACE.exec(rest) ?? [];
    // `for` is a word of Lua that no expression ends with, so it may also come last.
    const [options, whose = "me", code] =
      OPTIONS.exec(tail.replace(/^((?:if|when)\b.*)\s(for\s+\w+)$/is, "$2 $1")) ?? [];
    if (line === undefined || options === undefined) throw new Refusal(`Type: ${breakCommand.usage}`);
    const condition = code?.replace(/\s+then$/, "");
    if (condition !== undefined) checkCondition(context, condition);
    const path = pathIn(context, typed);
    const made = setBreakpoint(context, { path, line: Number(line), reach: reachOf(whose), condition });
    const version = context.world.library.source(path)?.version ?? 0;
    context.tell(plain(`Breakpoint at ${breakpointText(made)}${codeText(context.world, { ...made, version })}`));
  },
};

export const unbreak: Command = {
  name: "unbreak",
  usage: "unbreak [PATH[:LINE]]",
  help: "Removes a breakpoint of yours, those of one script, or all of them.",
  group: "Debugging",
  role: "builder",
  yields: true,
  isMeant: (_, rest) => MEANT.test(rest),
  run(context, rest): void {
    const { world } = context;
    const [, typed = rest, number] = PLACE.exec(rest) ?? [];
    const path = /^(all)?$/i.test(rest) ? undefined : pathIn(context, typed === number ? undefined : typed);
    const source = path && number ? world.library.source(path) : undefined;
    // The line that was typed to set it will do, though the breakpoint went on a later one.
    const line =
      (source && stoppingLine(compiled(world, source), Number(number))) ?? (number ? Number(number) : undefined);
    const count = clearBreakpoints(context, path, line);
    if (count === 0)
      throw new Refusal(path ? "You have no breakpoint there. Type break to list them." : "You have no breakpoints.");
    context.tell(`Removed ${count === 1 ? "1 breakpoint" : `${count} breakpoints`}.`);
  },
};
