// Makes an instance's rooms and carries out its scenario.

import { Refusal } from "../../src/protocol/errors.ts";
import type { ActorId, Path } from "../../src/protocol/ids.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import { resolveScenario } from "../../src/scenario/resolve.ts";
import { hasScenario } from "../../src/scenario/survey.ts";
import type { ScenarioTask } from "../../src/scenario/tasks.ts";
import { awaken } from "../../src/world/hooks.ts";
import { roomFrom, roomsOf } from "../../src/world/instances.ts";
import { runScenarioTask, type Site, waysBackIn } from "../../src/world/setting-up.ts";
import { cardOf, UNBORN } from "../../src/world/things.ts";
import type { InstanceAgent } from "./agent.ts";

export async function prepare(
  by: InstanceAgent,
  steps: Steps,
  folder: Path | undefined,
  onParked: () => void,
): Promise<void> {
  const { instance } = by;
  const tasks = steps.once("resolve", () => (folder === undefined ? [] : resolve(by, folder)));
  await addRooms(by, steps, [...instance.rooms]);
  const site: Site = {
    ...by,
    seed: instance.seed,
    onParked,
    waysBack: waysBackIn(steps),
    rooms: () => roomsOf(instance),
    async addRooms(inner: Steps, entry: Path, rooms: readonly Path[]): Promise<ActorId> {
      await addRooms(by, inner, rooms);
      return roomFrom(instance, entry);
    },
  };
  for (const [index, task] of tasks.entries()) {
    if (instance.phase !== "preparing") return;
    await runScenarioTask(site, steps, task, index);
  }
}

/** A faulty scenario is reported, and the instance goes ahead without it. */
function resolve({ world, id, instance }: InstanceAgent, folder: Path): readonly ScenarioTask[] {
  const files = world.index.filesFor(world.ownerOf(id));
  try {
    if (!hasScenario(files, folder)) throw new Refusal(`${id}: there is no scenario.json or setup.json in ${folder}`);
    const { values, tasks } = resolveScenario(files, folder, {
      seed: instance.seed,
      worldValues: world.scenario.values,
    });
    instance.values = [...values];
    world.instances.save(instance);
    world.reports.print(id, `the scenario has the seed ${instance.seed}`);
    return tasks;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    world.reports.error(id, error.message);
    return [];
  }
}

function addRooms(by: InstanceAgent, steps: Steps, paths: readonly Path[]): Promise<void> {
  return steps.part("rooms", async (inner) => {
    await Promise.all(inner.once("make", () => makeRooms(by, paths)).map((room) => awaken(by, room)));
  });
}

function makeRooms({ world, id, instance }: InstanceAgent, paths: readonly Path[]): ActorId[] {
  const { places, instances, quotas } = world;
  if (instance.phase !== "preparing") throw new Refusal("the instance has closed");
  const added = paths.filter((path) => !instance.rooms.includes(path));
  quotas.check(world.ownerOf(id), "objects", added.length);
  instance.rooms.push(...added);
  instances.save(instance);
  const rooms = paths.map((path) => roomFrom(instance, path)).filter((room) => !places.get(room));
  for (const room of rooms) places.add(room, null, { ...cardOf(world, room), stamp: UNBORN });
  return rooms;
}
