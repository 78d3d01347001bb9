// Makes an instance's rooms and carries out its scenario.

import { Refusal } from "../../src/protocol/errors.ts";
import type { ActorId, Path } from "../../src/protocol/ids.ts";
import { resolveScenario } from "../../src/scenario/resolve.ts";
import { hasScenario } from "../../src/scenario/survey.ts";
import type { ScenarioTask } from "../../src/scenario/tasks.ts";
import type { Agent } from "../../src/world/agent.ts";
import { awaken } from "../../src/world/hooks.ts";
import { type Instance, roomFrom, roomsOf } from "../../src/world/instances.ts";
import { runScenarioTask, type Site } from "../../src/world/setting-up.ts";
import { cardOf, UNBORN } from "../../src/world/things.ts";

export async function prepare(
  by: Agent,
  instance: Instance,
  folder: Path | undefined,
  onParked: () => void,
): Promise<void> {
  const tasks = folder === undefined ? [] : resolve(by, instance, folder);
  await addRooms(by, instance, [...instance.rooms]);
  const site: Site = {
    ...by,
    seed: instance.seed,
    onParked,
    waysBack: new Map(),
    rooms: () => roomsOf(instance),
    async addRooms(entry: Path, rooms: readonly Path[]): Promise<ActorId> {
      await addRooms(by, instance, rooms);
      return roomFrom(instance, entry);
    },
  };
  for (const [index, task] of tasks.entries()) {
    if (instance.phase !== "preparing") return;
    await runScenarioTask(site, task, index);
  }
}

/** A faulty scenario is reported, and the instance goes ahead without it. */
function resolve({ world, id }: Agent, instance: Instance, folder: Path): readonly ScenarioTask[] {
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

async function addRooms(by: Agent, instance: Instance, paths: readonly Path[]): Promise<void> {
  const { world } = by;
  const { places, instances, quotas } = world;
  if (instance.phase !== "preparing") throw new Refusal("the instance has closed");
  const added = paths.filter((path) => !instance.rooms.includes(path));
  quotas.check(world.ownerOf(by.id), "objects", added.length);
  instance.rooms.push(...added);
  instances.save(instance);
  const rooms = paths.map((path) => roomFrom(instance, path)).filter((room) => !places.get(room));
  for (const room of rooms) places.add(room, null, { ...cardOf(world, room), stamp: UNBORN });
  await Promise.all(rooms.map((room) => awaken(by, room)));
}
