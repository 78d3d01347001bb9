// Decides when an instance closes, and runs the hooks that go with leaving it.

import type { ActorId } from "../../src/protocol/ids.ts";
import { inBackground } from "../../src/protocol/messages.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { defineWorkflow, runWorkflow } from "../../src/world/workflows.ts";
import type { InstanceAgent } from "./agent.ts";
import { eraseInstance, evict, letTasksFinish } from "./clearing.ts";
import { ABANDONED, ABANDONED_MS, broadcast, DEADLINE, WARNING } from "./clock.ts";
import { runHook } from "./hooks.ts";

/** Someone has left, or has logged in or out inside. */
export async function recount(by: InstanceAgent, steps: Steps, left: ActorId | undefined): Promise<void> {
  if (left && steps.once("leave", () => dropMember(by, left))) await runHook(by, steps, "on_leave", left);
  if (steps.once("count", () => count(by)) === "empty") await close(by, steps);
}

/** Gives false if the instance is closing, which runs `on_leave` for every member. */
function dropMember({ world, instance }: InstanceAgent, player: ActorId): boolean {
  if (instance.phase === "closing") return false;
  instance.members = instance.members.filter((member) => member !== player);
  world.instances.save(instance);
  return true;
}

function count({ world: { instances, timers }, instance, id }: InstanceAgent): "empty" | undefined {
  if (instance.phase !== "running" || instance.entering.length > 0) return undefined;
  if (instance.members.length + instances.inside(instance).length === 0) return "empty";
  if (instances.players(instance).length > 0) timers.cancel(id, ABANDONED);
  else if (!timers.get(id, ABANDONED)) timers.after(ABANDONED_MS, id, ABANDONED);
  return undefined;
}

export const timingOut = defineWorkflow(
  "time an instance out",
  async (by: InstanceAgent, steps: Steps, hook: "on_timed_out" | "onTimedOut", deadline: number | null) => {
    const { world, instance, id } = by;
    await runHook(by, steps, hook);
    const isOver = steps.once("verdict", () => {
      // After a long stop, the new time limit that the hook had set may have run out too, and has its own hook to run.
      if (instance.phase === "closing" || instance.deadline !== deadline || world.timers.get(id, DEADLINE))
        return false;
      broadcast(by, world.text.phrase("instance-timed-out"));
      return true;
    });
    if (isOver) await close(by, steps);
  },
);

export const abandoning = defineWorkflow("abandon an instance", close);

/** Resolves once everyone is out. The rest is work of its own, since it waits for the task that asked for this. */
export async function close(by: InstanceAgent, steps: Steps): Promise<void> {
  const { world, instance, phases, id } = by;
  const leaving = steps.once("close", () => {
    if (!phases.advance("close")) return undefined;
    instance.entering = [];
    for (const name of [DEADLINE, WARNING, ABANDONED]) world.timers.cancel(id, name);
    return [...new Set([...world.instances.inside(instance), ...instance.members])];
  });
  if (!leaving) return;
  try {
    await steps.part("evict", (inner) => evict(by, inner));
  } finally {
    const clearer = { ...by, cause: inBackground(), thread: undefined };
    steps.once("clear", () => {
      runWorkflow(clearer, clearing(leaving)).catch(ignoreCallFailure).catch(world.scheduler.onFault);
    });
  }
}

const clearing = defineWorkflow(
  "clear an instance away",
  async (by: InstanceAgent, steps: Steps, leaving: readonly ActorId[]) => {
    try {
      await Promise.all(leaving.map((player) => runHook(by, steps, "on_leave", player)));
      await runHook(by, steps, "on_close");
      await letTasksFinish(by);
    } finally {
      await by.world.journal.exclusive(() => steps.once("erase", () => eraseInstance(by)));
    }
  },
);
