// Saved timers.

import { overLimit, Refusal } from "../../protocol/errors.ts";
import { type Path, workbenchUser } from "../../protocol/ids.ts";
import { list, sizeOf, type Value } from "../../protocol/values.ts";
import { timerBytes } from "../../runtime/timers.ts";
import { define, type SdkFunction, whereOf } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Scope, Task } from "../scope.ts";
import { functionNamed } from "./tasks.ts";

/** Even a timer that sets itself again at once leaves time for others. */
const SHORTEST_MS = 10;
/** Every timer is held in memory, also while its object sleeps. */
const MOST_ARGUMENT_BYTES = 4096;

export function timerMs(seconds: number): number {
  return Math.max(SHORTEST_MS, Math.round(seconds * 1000));
}

/** A plugin's timers are saved under its path, apart from those of the object that it runs in. */
export function ownName({ program }: Scope, name: string): string {
  return program.plugin ? `${program.plugin} ${name}` : name;
}

export function timerPlugin(name: string): Path | undefined {
  return name.startsWith("/") ? name.slice(0, name.indexOf(" ")) : undefined;
}

/** `ring` and `ring:north` both run `ring`. */
export function timerFunction(name: string): string {
  const start = timerPlugin(name) ? name.indexOf(" ") + 1 : 0;
  const colon = name.indexOf(":", start);
  return name.slice(start, colon < 0 ? name.length : colon);
}

export function checkTimerName(name: string): void {
  if (!/^[A-Za-z_]\w*(:|$)/.test(name)) throw p.wrong("name", "a function's name, or name:key", p.kindOf(name));
}

function checkRoomForTimers({ world, id }: Scope, more: number): void {
  const { limits, timers, quotas } = world;
  if (timers.count(id) + more > limits.timers) throw overLimit("too many timers", "timers", limits.timers);
  quotas.check(world.ownerOf(id), "timers", more);
}

function setTimer(task: Task, written: string, ms: number, everyMs: number, args: readonly Value[]): void {
  const { world, id, pending } = task;
  if (workbenchUser(id)) throw new Refusal("eval keeps no timers; use sleep, or evalin an object");
  checkTimerName(written);
  const name = ownName(task, written);
  functionNamed(task, timerFunction(name));
  if (sizeOf(list(args)) > MOST_ARGUMENT_BYTES) {
    throw new Refusal(`a timer carries at most ${MOST_ARGUMENT_BYTES} bytes; keep the rest in state`);
  }
  const old = world.timers.get(id, name);
  world.quotas.check(world.ownerOf(id), "stored", timerBytes({ name, args }) - (old ? timerBytes(old) : 0));
  if (!old && !pending.timers.has(name)) {
    checkRoomForTimers(task, pending.timers.size + 1);
    pending.timers.add(name);
  }
  task.defer(() => task.body.setTimer({ actor: id, name, due: world.clock.now() + ms, everyMs, args }), {
    holds: args,
  });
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
    help: "Like `after`, again and again. It may be called at the top level, and a reload then keeps its schedule.",
    atOnce(scope, { seconds, name }, call): Results | undefined {
      const { program, task } = scope;
      if (task || !program.declaring || program.plugin) return undefined;
      const { timers } = program.declared;
      const most = scope.world.limits.timers;
      checkTimerName(name);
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
    help: "Stops the timer or `every_ticks` of that name, if there is one.",
    run(task, { name }): void {
      checkTimerName(name);
      const own = ownName(task, name);
      task.pending.timers.delete(own);
      task.defer(() => {
        task.world.timers.cancel(task.id, own);
        task.body.setRhythm(own, undefined);
      });
    },
  }),
];
