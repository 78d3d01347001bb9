// The game tick, and a player's one activity.

import { Refusal } from "../../protocol/errors.ts";
import { demand, denyEngaging } from "../../world/authority.ts";
import { define, type SdkFunction, whereOf } from "../define.ts";
import * as p from "../params.ts";
import type { Results } from "../scope.ts";
import { functionNamed } from "./tasks.ts";
import { checkTimerName, ownName, timerFunction } from "./timers.ts";

/** Each is on the object's card, and is looked at on every tick. */
const MOST_RHYTHMS = 20;

function checkTicks(n: number): void {
  if (n < 1) throw p.wrong("n", "1 or more", String(n));
}

function tooMany(): Refusal {
  return new Refusal(`an object runs at most ${MOST_RHYTHMS} functions on the tick`);
}

export const TICKS: readonly SdkFunction[] = [
  define({
    name: "every_ticks",
    kind: "acts",
    params: { n: p.integer, name: p.name },
    help: "Calls the global function of that name on every nth game tick, while there are players in the area. A tick is skipped while the last run is still waiting. It may be called at the top level, and `cancel(name)` stops it.",
    atOnce({ program, task }, { n, name }, call): Results | undefined {
      checkTicks(n);
      checkTimerName(name);
      if (task || !program.declaring || program.plugin) return undefined;
      if (program.declared.rhythms.size >= MOST_RHYTHMS) throw tooMany();
      program.declared.rhythms.set(name, n);
      program.named.push([timerFunction(name), `${whereOf(call)}: every_ticks`]);
      return [];
    },
    run(task, { n, name }): void {
      const { world, id, body, pending } = task;
      const own = ownName(task, name);
      functionNamed(task, timerFunction(name));
      if (!world.places.get(id)) throw new Refusal("only an object with a place in the world gets the tick");
      const names = new Set([...body.rhythmNames(), ...pending.rhythms, own]);
      if (names.size > MOST_RHYTHMS) throw tooMany();
      pending.rhythms.add(own);
      task.defer(() => body.setRhythm(own, n));
    },
  }),
  define({
    name: "wait_ticks",
    kind: "waits",
    params: { n: p.integer },
    help: "Pauses this task until the nth game tick from now.",
    run(task, { n }) {
      checkTicks(n);
      return task.waitTicks(n);
    },
  }),
  define({
    name: "busy",
    kind: "acts",
    params: {},
    help: "Makes this task the one activity of the player who started it. The task ends, with its `finally` run, when that player moves, attacks or is attacked, logs out, or starts another activity.",
    builders: "Only players who are in their rooms, or are using their thing and have done nothing else since.",
    run(task): void {
      const { world, id, cause, number, thread } = task;
      const { player } = cause;
      if (!player) throw new Refusal("no player started this task");
      demand(denyEngaging(task, player));
      task.defer(() => world.router.send(id, player, { type: "busy", task: number, thread }, cause));
    },
  }),
];
