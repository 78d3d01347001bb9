// Stops scripts that keep setting one another off.
//
// Each branch of such a chain ends at a limit: it gets too deep, or a quota keeps it shallow. To refuse only those ends
// would leave the rest to feed them, and where each task starts 40 more, a few levels hold millions. So the ends are
// counted, and a builder's chain that has too many is stopped whole.

import { overLimit, Refusal } from "../../src/protocol/errors.ts";
import { type Owner, WORLD } from "../../src/protocol/ids.ts";
import type { Cause } from "../../src/protocol/messages.ts";
import type { World } from "../../src/world/world.ts";

/** Ordinary chains of tasks are seldom deeper than this, while scripts that keep triggering one another soon are. */
const DEEP = 8;
/** A burst is over after this long with nothing to count, so a loop that sleeps is not stopped for good. */
const CALM_MS = 1000;

/** The deep tasks and refusals that one builder has lately had from one origin. */
interface Burst {
  readonly count: number;
  readonly lastAt: number;
}

interface NewTask {
  readonly label: string;
  readonly parent?: { readonly spec: { readonly label: string } };
}

/** Kept by payer, as one command may set off the scripts of several builders. */
const bursts = new WeakMap<Cause["usage"], Map<Owner, Burst>>();

/** Throws a Refusal if the task may not start. */
export function checkChain(world: World, cause: Cause, task: NewTask): void {
  const { chain_depth, chain_tasks } = world.limits;
  const { depth, usage } = cause;
  const isStopped = burstCount(world, cause) > chain_tasks && !cleansUp(task);
  if (isStopped || depth > DEEP || depth > chain_depth) addToBurst(world, cause);
  if (depth > chain_depth) throw overLimit("scripts keep setting one another off", "chain_depth", chain_depth);
  if ((depth > DEEP && ++usage.deepTasks > chain_tasks) || isStopped) {
    throw overLimit("scripts keep setting one another off", "chain_tasks", chain_tasks);
  }
}

/** Counts the error against the chain if it is a limit's refusal. Those of `checkChain` have been counted. */
export function noteRefusal(world: World, cause: Cause, error: unknown): void {
  if (error instanceof Refusal && error.limit && !error.limit.startsWith("chain_")) addToBurst(world, cause);
}

/** A chain that is stopped still runs its `finally` functions, but not theirs, which could multiply. */
function cleansUp({ label, parent }: NewTask): boolean {
  return label === "finally" && parent !== undefined && parent.spec.label !== "finally";
}

function burstCount({ clock }: World, { usage, payer }: Cause): number {
  const burst = payer === WORLD ? undefined : bursts.get(usage)?.get(payer);
  return burst && clock.now() - burst.lastAt < CALM_MS ? burst.count : 0;
}

function addToBurst(world: World, cause: Cause): void {
  const { usage, payer } = cause;
  if (payer === WORLD) return;
  const burst = { count: burstCount(world, cause) + 1, lastAt: world.clock.now() };
  bursts.set(usage, (bursts.get(usage) ?? new Map<Owner, Burst>()).set(payer, burst));
}
