// Keeps what `add_object` declares: makes each once, and again after its `respawn` if it is lost.

import { Refusal } from "../../src/protocol/errors.ts";
import { type ActorId, isLiving, NOWHERE } from "../../src/protocol/ids.ts";
import { type Cause, derive } from "../../src/protocol/messages.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import type { Agent } from "../../src/world/agent.ts";
import { arrived } from "../../src/world/arrivals.ts";
import { denyRestocking } from "../../src/world/authority.ts";
import type { KeptObject } from "../../src/world/blueprint.ts";
import { awaken } from "../../src/world/hooks.ts";
import { sentence, tellRoom } from "../../src/world/speech.ts";
import { make, titleOf } from "../../src/world/things.ts";
import { defineWorkflow, runWorkflow } from "../../src/world/workflows.ts";
import type { ObjectData } from "./roles.ts";

export const RESPAWN_TIMER = "@respawn:";

interface Slot {
  readonly declared: KeptObject;
  /** Its place among all the slots for one path. */
  readonly index: number;
  readonly timer: string;
}

function* slotsOf({ declared }: ObjectData): Iterable<Slot> {
  const counts = new Map<string, number>();
  for (const kept of declared.objects) {
    const first = counts.get(kept.path) ?? 0;
    counts.set(kept.path, first + kept.count);
    for (let index = first; index < first + kept.count; index++) {
      yield { declared: kept, index, timer: `${RESPAWN_TIMER}${index}:${kept.path}` };
    }
  }
}

/** Resolves once what it made has been created. Gives false if something could not be made. */
export async function restock(object: ObjectData, cause: Cause, isNew: boolean): Promise<boolean> {
  const { world, id, record } = object;
  if (!isNew && denyRestocking(world, id)) return false;
  const made: ActorId[] = [];
  let complete = true;
  for (const slot of world.places.get(id) ? slotsOf(object) : []) {
    const { path, respawn } = slot.declared;
    const current = record.kept.get(path)?.[slot.index];
    if (current === undefined) {
      const thing = fill(object, slot, cause);
      if (thing) made.push(thing);
      else complete = false;
      // A missing script leaves the other declarations to be tried, but a limit stops them all.
      if (!thing && world.library.source(path)) break;
    } else if (respawn !== undefined && world.places.get(current)?.keeper !== id && !world.timers.get(id, slot.timer)) {
      world.timers.after(respawn * 1000, id, slot.timer);
    }
  }
  if (made.length > 0) record.save();
  await Promise.all(made.map((thing) => awaken({ world, id, cause: derive(cause, world.ownerOf(id)) }, thing)));
  return complete;
}

export async function respawn(object: ObjectData, timer: string, cause: Cause): Promise<void> {
  const { world, id } = object;
  if (denyRestocking(world, id)) return;
  const slot = [...slotsOf(object)].find((candidate) => candidate.timer === timer);
  const thing = slot?.declared.respawn === undefined ? undefined : fill(object, slot, cause);
  if (!thing) return;
  object.record.save();
  await runWorkflow({ world, id, cause: derive(cause, world.ownerOf(id)) }, respawned(thing));
}

const respawned = defineWorkflow("respawned", async (by: Agent, steps: Steps, thing: ActorId): Promise<void> => {
  const { world, id } = by;
  await awaken(by, thing);
  const announce = (): void =>
    tellRoom(by, id, world.text.phrase("move-arrives", { name: sentence(titleOf(world, thing)) }));
  if (isLiving(thing)) steps.once("announce", announce);
  await arrived(by, steps, thing, NOWHERE, id);
});

function fill({ world, id, record }: ObjectData, { declared, index }: Slot, cause: Cause): ActorId | undefined {
  try {
    const { chain_depth } = world.limits;
    if (cause.depth >= chain_depth)
      throw new Refusal(`objects keep making one another (limits.chain_depth is ${chain_depth})`);
    const thing = make(world, declared.path, id, { script: declared.where, payer: cause.payer }, id);
    const kept = record.kept.get(declared.path) ?? [];
    kept[index] = thing;
    record.kept.set(declared.path, kept);
    return thing;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    world.reports.error(id, `${declared.where}: add_object: ${error.message}`);
    return undefined;
  }
}
