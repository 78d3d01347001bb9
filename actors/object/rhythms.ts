// An object's side of `every_ticks`.

import { pathOf } from "../../src/protocol/ids.ts";
import type { Cause } from "../../src/protocol/messages.ts";
import { isDue } from "../../src/protocol/world.ts";
import { SmallMap } from "../../src/runtime/small-map.ts";
import { timerFunction, timerPlugin } from "../../src/sdk/functions/timers.ts";
import type { Program } from "../../src/sdk/program.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { type PluginRunner, pluginOf } from "./plugins.ts";
import type { ObjectData } from "./roles.ts";

/** An object whose card lists its rhythms, so that a tick can find it asleep. */
export interface RhythmOwner extends ObjectData {
  refreshCard(): void;
}

export interface RunningRhythms {
  /** The `every_ticks` functions whose last run has not ended. */
  ticking: SmallMap<string, true> | undefined;
}

type RhythmRunner = RhythmOwner & RunningRhythms & PluginRunner;

/** Starts an `every_ticks`, or stops it if `every` is undefined. */
export function setRhythm(object: RhythmOwner, name: string, every: number | undefined): void {
  const { world, record } = object;
  if (record.rhythms.get(name)?.every === every) return;
  if (every === undefined) record.rhythms.delete(name);
  else record.rhythms.set(name, { every, phase: world.ticker.count % every });
  record.save();
  object.refreshCard();
}

/** Acts only on what has changed since the last load, so that a rhythm which was cancelled stays cancelled. */
export function applyDeclaredRhythms(object: RhythmOwner): void {
  const { record, declared } = object;
  const applied = record.declaredRhythms;
  for (const name of new Set([...applied.keys(), ...declared.rhythms.keys()])) {
    const every = declared.rhythms.get(name);
    if (applied.get(name) === every) continue;
    if (every === undefined) applied.delete(name);
    else applied.set(name, every);
    record.save();
    setRhythm(object, name, every);
  }
}

export function tickingIn(object: RunningRhythms): SmallMap<string, true> {
  object.ticking ??= new SmallMap();
  return object.ticking;
}

export function onTick(object: RhythmRunner, tick: number, cause: Cause): void {
  const ticking = tickingIn(object);
  for (const [name, rhythm] of object.record.rhythms.entries()) {
    if (!isDue(rhythm, tick) || ticking.has(name)) continue;
    ticking.set(name, true);
    const plugin = timerPlugin(name);
    const run = plugin
      ? pluginOf(object, plugin, cause).then((program) => runRhythm(object, program, name, cause))
      : runRhythm(object, object.program, name, cause);
    run.then(
      () => ticking.delete(name),
      (error: unknown) => {
        ticking.delete(name);
        ignoreCallFailure(error);
      },
    );
  }
}

function runRhythm(object: RhythmRunner, program: Program | undefined, name: string, cause: Cause): Promise<unknown> {
  const { world, id, record } = object;
  const fn = program?.function(timerFunction(name));
  const stillWanted = (): boolean => record.rhythms.has(name);
  if (fn) return object.start({ label: `every_ticks ${name}`, fn, program, args: [], cause, stillWanted });
  if (program)
    world.reports.error(
      id,
      `${program.plugin ?? pathOf(id)}: every_ticks: there is no global function ${timerFunction(name)}`,
    );
  // The rhythm is dropped. If the top level declares it, it comes back when the script is mended.
  const plugin = timerPlugin(name);
  if (program ?? (plugin && !world.library.source(plugin))) {
    record.declaredRhythms.delete(name);
    setRhythm(object, name, undefined);
  }
  return Promise.resolve();
}
