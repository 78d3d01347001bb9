// How SDK functions declare the engine's work that their callers wait for.

import type { Steps } from "../runtime/steps.ts";
import { defineWorkflow, type Workflow } from "../world/workflows.ts";
import type { Results, Waiter } from "./scope.ts";

type Defined<Args extends unknown[]> = (...args: Args) => Workflow<Waiter, Results>;

/** For work that changes something, which it must do in steps. The name is that of the function that waits. */
export function defineWait<Args extends unknown[]>(
  name: string,
  body: (by: Waiter, steps: Steps, ...args: Args) => Promise<Results>,
): Defined<Args> {
  return defineWorkflow(`${name}()`, body);
}

/** For work that only reads. After a crash it reads again. */
export function defineQuery<Args extends unknown[]>(
  name: string,
  body: (by: Waiter, ...args: Args) => Results | Promise<Results>,
): Defined<Args> {
  return defineWait(name, async (by, _, ...args: Args) => body(by, ...args));
}
