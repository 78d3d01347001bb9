// Saved timers.

import { overLimit, Refusal } from "../../protocol/errors.ts";
import { ownerOf, workbenchUser } from "../../protocol/ids.ts";
import { list, sizeOf, type Value } from "../../protocol/values.ts";
import { define, type SdkFunction, whereOf } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Scope, Task } from "../scope.ts";
import { functionNamed } from "./tasks.ts";

/** Even a timer that sets itself again at once leaves time for others. */
const SHORTEST_MS = 10;
/** Every timer is held in memory, and counts as one against the quota whatever it carries. */
const MOST_ARGUMENT_BYTES = 4096;

export function timerMs(seconds: number): number {
  return Math.max(SHORTEST_MS, Math.round(seconds * 1000));
}

/** `ring` and `ring:north` both run `ring`. */
export function timerFunction(name: string): string {
  return name.split(":", 1)[0] ?? name;
}

function checkName(name: string): void {
  if (!/^[A-Za-z_]\w*$/.test(timerFunction(name)))
    throw p.wrong("name", "a function's name, or name:key", p.kindOf(name));
}

function checkRoomForTimers({ world, id }: Scope, more: number): void {
  const { limits, timers, quotas } = world;
  if (timers.count(id) + more > limits.timers) throw overLimit("too many timers", "timers", limits.timers);
  quotas.check(ownerOf(id), "timers", more);
}

function setTimer(task: Task, name: string, ms: number, everyMs: number, args: readonly Value[]): void {
  const { world, id, pending } = task;
  if (workbenchUser(id)) throw new Refusal("eval keeps no timers; use sleep, or evalin an object");
  checkName(name);
  functionNamed(task, timerFunction(name));
  if (sizeOf(list(args)) > MOST_ARGUMENT_BYTES) {
    throw new Refusal(`a timer carries at most ${MOST_ARGUMENT_BYTES} bytes; keep the rest in state`);
  }
  if (!world.timers.get(id, name) && !pending.timers.has(name)) {
    checkRoomForTimers(task, pending.timers.size + 1);
    pending.timers.add(name);
  }
  task.defer(() => task.body.setTimer({ actor: id, name, due: world.clock.now() + ms, everyMs, args }));
}

export const TIMERS: readonly SdkFunction[] = [
  define({
    name: "after",
    kind: "acts",
    params: { seconds: p.seconds, name: p.name, args: p.values },
    help: "Calls the global function of that name once, later, even after a restart. There is one timer to a name; `name:key` allows several for one function.",
    run: (task, { seconds, name, args }) => setTimer(task, name, timerMs(seconds), 0, args),
  }),
  define({
    name: "every",
    kind: "acts",
    params: { seconds: p.seconds, name: p.name },
    help: "Like `after`, again and again. It may stand at the top level, where reloading leaves its rhythm alone.",
    atOnce(scope, { seconds, name }, call): Results | undefined {
      const { program, task } = scope;
      if (task || !program.declaring) return undefined;
      const { timers } = program.declared;
      const most = scope.world.limits.timers;
      checkName(name);
      if (timers.length >= most) throw overLimit("too many timers", "timers", most);
      timers.push({ name, seconds });
      program.named.push([timerFunction(name), `${whereOf(call)}: every`]);
      return [];
    },
    run: (task, { seconds, name }) => setTimer(task, name, timerMs(seconds), timerMs(seconds), []),
  }),
  define({
    name: "cancel",
    kind: "acts",
    params: { name: p.name },
    help: "Removes the timer of that name, if there is one.",
    run(task, { name }): void {
      checkName(name);
      task.pending.timers.delete(name);
      task.defer(() => task.world.timers.cancel(task.id, name));
    },
  }),
];
