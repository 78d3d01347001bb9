// Runs the hooks of a field set's script, each once.

import type { ActorId } from "../../src/protocol/ids.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import type { InstanceAgent } from "./agent.ts";

type Hook = "on_start" | "on_enter" | "on_leave" | "on_timed_out" | "onTimedOut" | "on_close";

/** The others are waited for through a sleep, since what follows them cannot be undone. */
const UNTIL_PARKED: readonly Hook[] = ["on_start", "on_enter", "on_leave"];

/** A hook's failure is passed over, and it is waited for no longer than a call is. */
export function runHook(by: InstanceAgent, steps: Steps, name: Hook, player?: ActorId): Promise<void> {
  const { world, object, cause } = by;
  const start = (inner: Steps, onParked: (() => void) | undefined): Promise<unknown> | undefined => {
    const fn = object.program?.function(name);
    const args = player ? [{ handle: player }] : [];
    return (
      object.rejoin(inner, { onParked }) ??
      (fn && object.start({ label: name, fn, args, cause: { ...cause, player }, onParked, steps: inner }))
    );
  };
  return steps.part(name, async (inner) => {
    let cancel = (): void => {};
    await new Promise<void>((resolve, reject) => {
      const task = start(inner, UNTIL_PARKED.includes(name) ? resolve : undefined);
      if (!task) return resolve();
      cancel = world.clock.after(world.limits.call_seconds * 1000, resolve);
      task.catch(ignoreCallFailure).then(() => resolve(), reject);
    }).finally(() => cancel());
  });
}
