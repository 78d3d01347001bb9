// Which tasks a breakpoint is for, and when a task cannot be stopped.

import type { Breakpoint } from "../../src/protocol/debugging.ts";
import { type ActorId, type Path, pathOf } from "../../src/protocol/ids.ts";
import { decides } from "../../src/protocol/messages.ts";
import { mayDebug } from "../../src/world/authority.ts";
import type { ScriptTask } from "../script/task.ts";

export interface Trap extends Breakpoint {
  readonly setter: ActorId;
}

/** Whether this person may stop the task, and see into it. A plugin's task is the plugin's, wherever it runs. */
export function mayDebugTask({ world, id, program }: ScriptTask, player: ActorId): boolean {
  return mayDebug(world, player, id) && mayDebug(world, player, program.plugin ?? id);
}

/** The breakpoints that may stop the task. */
export function trapsFor(task: ScriptTask): Trap[] {
  const { world, cause } = task;
  const traps: Trap[] = [];
  for (const [setter, { breakpoints }] of world.logins.debuggers) {
    const isOwn = cause.typist === setter;
    const reaches = ({ reach }: Breakpoint): boolean =>
      isOwn || reach === "anyone" || (reach === "timers" && !cause.typist);
    if (!breakpoints.some(reaches) || !world.logins.get(setter)?.session || !mayDebugTask(task, setter)) continue;
    for (const breakpoint of breakpoints.filter(reaches)) {
      const { path } = breakpoint;
      // A watched task runs more slowly, so others' are watched only if they have the script.
      if ((isOwn || hasLoaded(task, path)) && mayDebug(world, setter, path)) traps.push({ ...breakpoint, setter });
    }
  }
  return traps;
}

function hasLoaded({ id, program }: ScriptTask, path: Path): boolean {
  if (path === (program.plugin ?? pathOf(id))) return true;
  for (const library of program.libraries?.keys() ?? []) if (library.path === path) return true;
  return false;
}

/** Why the task cannot stop for this person just now, if it cannot. */
export function obstacleTo({ world, spec, cause, waitRefusal }: ScriptTask, setter: ActorId): string | undefined {
  if (spec.cannotWait || waitRefusal) return "a script cannot wait there";
  if (cause.typist === setter) return undefined;
  const isDeciding = spec.envelope !== undefined && decides(spec.envelope.message);
  const isArriving = cause.player !== undefined && world.logins.get(cause.player)?.arriving;
  return isDeciding || isArriving ? "a stop would hold up someone else" : undefined;
}
