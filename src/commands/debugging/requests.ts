// Answers the debugger of an editor outside the game, under the rules that the typed commands follow.

import { hasRole } from "../../protocol/accounts.ts";
import type { DebugReplies, DebugRequest } from "../../protocol/debugging.ts";
import { Refusal } from "../../protocol/errors.ts";
import { typedPath } from "../building/paths.ts";
import type { CommandContext } from "../context.ts";
import { recordAct } from "../staff/audit.ts";
import { clearBreakpoints, setBreakpoint } from "./breakpoints.ts";
import { explained, localsIn, resume, stopOf } from "./stepping.ts";

export async function answerDebugger(
  context: CommandContext,
  request: DebugRequest,
): Promise<DebugReplies[DebugRequest["ask"]]> {
  const { player } = context;
  if (!hasRole(player.account.role, "builder")) throw new Refusal("Only builders can use the debugger.");
  switch (request.ask) {
    case "debugger":
      return player.debugger.state;
    case "break":
      audit(context, `break ${request.path}:${request.line}`);
      return setBreakpoint(context, { path: typedPath(context, request.path), line: request.line, reach: "me" });
    case "unbreak":
      clearBreakpoints(context, typedPath(context, request.path), request.line);
      return null;
    case "resume":
      await resume(context, request.how);
      return null;
    case "locals":
      return localsIn(context, request.frame);
    case "eval":
      audit(context, `eval ${request.code}`);
      return evaluate(context, request.frame, request.code);
  }
}

function audit(context: CommandContext, line: string): void {
  if (hasRole(context.player.account.role, "wizard")) recordAct(context, `asked the editor to ${line}`);
}

/** Requests are answered in turn, so this one does not wait for code that sleeps. */
async function evaluate(context: CommandContext, frame: number, code: string): Promise<readonly string[]> {
  const { actor, task } = stopOf(context);
  if (Buffer.byteLength(code) > context.world.limits.line_bytes) throw new Refusal("That is too long to evaluate.");
  const results = await context
    .ask(actor, { type: "debug_eval", task, frame, code }, { onParked: () => true })
    .catch(explained);
  return results ?? ["(still running)"];
}
