// An object's side of its saved timers.

import { pathOf } from "../../src/protocol/ids.ts";
import type { Cause } from "../../src/protocol/messages.ts";
import type { Timer } from "../../src/runtime/timers.ts";
import { timerFunction, timerMs, timerPlugin } from "../../src/sdk/functions/timers.ts";
import { asScriptError } from "../../src/sdk/program.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { type PluginRunner, pluginOf } from "./plugins.ts";
import type { ObjectData } from "./roles.ts";

/** Acts only on what has changed since the last load, so timers keep their schedule and cancelled ones stay so. */
export function applyDeclaredTimers({ world, id, record, declared }: ObjectData): void {
  const applied = record.declaredTimers;
  const wanted = new Map(declared.timers.map(({ name, seconds }) => [name, timerMs(seconds)]));
  const dropped = [...applied.keys()].filter((name) => !wanted.has(name));
  const changed = [...wanted].filter(([name, everyMs]) => applied.get(name) !== everyMs);
  if (dropped.length + changed.length === 0 || !world.places.get(id)) return;
  for (const name of dropped) {
    world.timers.cancel(id, name);
    applied.delete(name);
  }
  try {
    for (const [name, everyMs] of changed) {
      world.quotas.check(world.ownerOf(id), "timers", 1);
      world.timers.set({ actor: id, name, due: world.clock.now() + everyMs, everyMs, args: [] });
      applied.set(name, everyMs);
    }
  } catch (error) {
    world.reports.error(id, asScriptError(error, `${pathOf(id)}: every`).message);
  }
  record.save();
}

/** While the script is stopped the timer stays due, and fires when it runs again. */
export async function runTimer(object: PluginRunner, timer: Timer, cause: Cause): Promise<void> {
  const { world, id } = object;
  const plugin = timerPlugin(timer.name);
  const program = plugin ? await pluginOf(object, plugin, cause) : object.program;
  if (plugin && !world.library.source(plugin)) world.timers.cancel(id, timer.name);
  if (!program) return;
  const name = timerFunction(timer.name);
  const fn = program.function(name);
  const fired = (): void => world.timers.fired(timer);
  if (!fn) {
    world.reports.error(id, `${pathOf(id)}: the timer ${timer.name} has no global function ${name}`);
    fired();
    return;
  }
  const stillWanted = (): boolean => world.timers.get(id, timer.name) === timer;
  object
    .start({
      label: `the timer ${timer.name}`,
      fn,
      program,
      args: timer.args,
      cause,
      stillWanted,
      afterFirstTurn: fired,
    })
    .catch((error: unknown) => {
      ignoreCallFailure(error);
      // A timer whose task could not start must not stay due for ever.
      if (object.program) fired();
    });
}
