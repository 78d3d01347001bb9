// Takes up what an actor had under way when it was last saved, whether a clean stop or a crash followed.

import { Refusal } from "../../src/protocol/errors.ts";
import { pathOf } from "../../src/protocol/ids.ts";
import type { Cause } from "../../src/protocol/messages.ts";
import { renamed } from "../../src/protocol/renaming.ts";
import type { SavedPlayer } from "../../src/protocol/saved-player.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { restoreScript } from "../script/saving.ts";
import type { Script, ScriptHost } from "../script/script.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { LifeCycle } from "./life-cycle.ts";
import { GIVE_UP_ON_ALL, GIVE_UP_ON_READY, PROBATION_MS } from "./probation.ts";
import type { ObjectRecord } from "./record.ts";
import { type RunningRhythms, tickingIn } from "./rhythms.ts";
import type { InWorld } from "./roles.ts";
import { isReadable, type Resumption } from "./saved-tasks.ts";

interface Resumable extends ScriptHost, RunningRhythms {
  readonly lifeCycle: LifeCycle;
  readonly record: ObjectRecord;
  readonly checkpoint: Checkpoint;
  pickUp(saved: SavedPlayer | undefined, cause: Cause): void;
}

const KEEPS_CRASHING = "the server went down each time that they resumed";

export function reportLostTasks({ world, id }: InWorld, why: string): void {
  world.reports.error(id, `${id} lost its waiting tasks: ${why}`);
}

/**
 * Loads the script as a waking does, but with the tasks that it had. Gives what is left to do once the actor has opened
 * its stored letters, which hold the engine's side of those tasks.
 */
export function resume(object: Resumable, saved: Resumption, cause: Cause): () => void {
  const { world, id, lifeCycle, record, checkpoint } = object;
  const { head } = saved;
  const isGone = !world.places.get(id);
  const isUsable = isReadable(head) && (isGone || head.seal === record.seal);
  const tries = head.tries ?? 0;
  let script: Script | undefined;
  try {
    if (head.lost) throw new Refusal(head.lost);
    if (head.script && !isUsable) throw new Refusal("they were saved by another version, or with other state");
    if (head.script && tries >= GIVE_UP_ON_ALL) throw new Refusal(KEEPS_CRASHING);
    if (head.script) script = restore(object, saved);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reportLostTasks(object, error.message);
  }
  lifeCycle.gone = head.gone;
  if (script && head.script) lifeCycle.useRestored(script, head.script, cause);
  else {
    saved.stored.clear();
    if (!isGone) lifeCycle.load(cause);
  }
  if (head.player)
    object.pickUp(isUsable ? renamed(head.player, world.library.moves.since(saved.move)) : undefined, cause);
  checkpoint.notePlayer(true);
  world.clock.after(PROBATION_MS, () => checkpoint.acquit());
  return () => {
    if (isGone && !lifeCycle.isRetired) lifeCycle.destroyed(head.gone !== undefined, head.gone?.room);
    if (script) endStranded(object, script, tries >= GIVE_UP_ON_READY);
  };
}

function restore(object: Resumable, { pieces, sources, piecesMove }: Resumption): Script {
  const { script, endings } = restoreScript(object, pieces, sources, piecesMove);
  object.checkpoint.restored(script);
  for (const [{ spec }, ending] of endings) {
    // An `every_ticks` skips ticks for as long as its last run waits.
    const rhythm = /^every_ticks (.+)/s.exec(spec.label)?.[1];
    if (rhythm) tickingIn(object).set(rhythm, true);
    void ending.catch(ignoreCallFailure).then(() => rhythm && object.ticking?.delete(rhythm));
  }
  return script;
}

/** Ends the tasks that cannot go on. Their `finally` functions run, and their players are told. */
function endStranded({ world, id }: InWorld, script: Script, isSuspect: boolean): void {
  for (const task of script.tasks()) {
    const isBlamed = isSuspect && !task.parked;
    if (!isBlamed && !task.isStranded) continue;
    const why = isBlamed ? "the server went down each time that it resumed" : "the server went down in mid-turn";
    world.reports.error(id, `${pathOf(id)}: ${task.spec.label} was ended, since ${why}`);
    script.cutShort(task);
  }
}
