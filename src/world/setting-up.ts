// Carries out one of a scenario's tasks, in an instance or in the world. It knows nothing of nodes.

import { Refusal } from "../protocol/errors.ts";
import { type ActorId, NOWHERE, type Path, pathOf } from "../protocol/ids.ts";
import { renamed } from "../protocol/renaming.ts";
import type { Steps } from "../runtime/steps.ts";
import { seededFraction } from "../scenario/resolve.ts";
import { describeTask, type ScenarioTask } from "../scenario/tasks.ts";
import { type Agent, askOnce, reasonOf } from "./agent.ts";
import { arrived } from "./arrivals.ts";
import { demand, denyControl } from "./authority.ts";
import { opposite } from "./directions.ts";
import { findByPath } from "./finding.ts";
import { awaken } from "./hooks.ts";
import { make } from "./things.ts";

/** Where a scenario is being set up. */
export interface Site extends Agent {
  readonly seed: number;
  /** The rooms in which to look for landmarks. */
  rooms(): Iterable<ActorId>;
  /** Makes these rooms part of it, and gives the id that the first has there. */
  addRooms(steps: Steps, entry: Path, rooms: readonly Path[]): Promise<ActorId>;
  readonly waysBack: WayBack[];
  /** A task is sleeping or asking a question. */
  onParked(): void;
}

/** Where the way back from an inserted room leads. */
interface WayBack {
  readonly entry: Path;
  readonly direction: string;
  readonly to: ActorId;
}

/** The list is a step's own result, so what later steps add to it is saved with them. */
export function waysBackIn(steps: Steps): WayBack[] {
  return steps.once("ways back", () => []);
}

/** Reports a failure to the owner, and gives whether it went well. After a restart its time is counted afresh. */
export function runScenarioTask(site: Site, steps: Steps, task: ScenarioTask, index: number): Promise<boolean> {
  return steps.part("scenario task", (inner) => attempt(site, inner, task, index));
}

async function attempt(site: Site, steps: Steps, task: ScenarioTask, index: number): Promise<boolean> {
  const { world } = site;
  const seconds = world.limits.scenario_task_seconds;
  let cancel = (): void => {};
  const deadline = new Promise<never>((_, reject) => {
    const late = `it did not end in time (limits.scenario_task_seconds is ${seconds})`;
    cancel = world.clock.after(seconds * 1000, () => reject(new Refusal(late)));
  });
  try {
    await Promise.race([perform(site, steps, renamed(task, world.library.moves.path), index), deadline]);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    steps.once("report", () => world.reports.error(site.id, `${task.where}: ${describeTask(task)}: ${error.message}`));
    return false;
  } finally {
    cancel();
  }
}

async function perform(site: Site, steps: Steps, task: ScenarioTask, index: number): Promise<void> {
  const { world, id } = site;
  switch (task.does) {
    case "insert":
      return insert(site, steps, task, index);
    case "spawn": {
      const room = steps.once("choose", () => {
        demand(denyControl(world, world.ownerOf(id), task.path));
        return landmark(site, task.landmark, index).room;
      });
      // Waking a room for the first time gives it its place, without which nothing can be made in it.
      if (!world.places.get(room)) await awaken(site, room);
      const thing = steps.once("make", () => make(world, task.path, room, reasonOf(site)));
      await awaken(site, thing);
      return arrived(site, steps, thing, NOWHERE, room);
    }
    case "call": {
      const target = steps.once("choose", () => findByPath(world, id, task.target));
      if (!target) throw new Refusal(`there is nothing at ${task.target} to call`);
      const onParked = (): boolean => {
        site.onParked();
        return false;
      };
      const message = { type: "call", name: task.name, args: [], thread: `${id} scenario` } as const;
      await askOnce(site, steps, target, message, {
        onParked,
        deadlineMs: 2000 * world.limits.scenario_task_seconds,
      });
    }
  }
}

type Insert = Extract<ScenarioTask, { does: "insert" }>;

async function insert(site: Site, steps: Steps, task: Insert, index: number): Promise<void> {
  const { room, direction, back } = steps.once("choose", () => claimLandmark(site, task, index));
  const link = (from: ActorId, way: string, to: ActorId): Promise<ActorId | null> =>
    askOnce(site, steps, from, { type: "link", direction: way, to });
  const entry = await site.addRooms(steps, task.entry, task.rooms);
  await link(entry, back, room);
  const beyond = await link(room, direction, entry);
  if (!task.keep || !beyond || beyond === entry) return;
  // What was there now lies one room further on.
  await link(entry, direction, beyond);
  const exits = await askOnce(site, steps, beyond, { type: "exits" });
  if (exits.some((exit) => exit.direction === back && exit.to === room)) await link(beyond, back, entry);
}

function claimLandmark(site: Site, task: Insert, index: number): { room: ActorId; direction: string; back: string } {
  const { world, id, waysBack } = site;
  for (const path of task.rooms) demand(denyControl(world, world.ownerOf(id), path));
  const { room, direction } = landmark(site, task.landmark, index);
  if (!direction) throw new Refusal(`the landmark in ${pathOf(room)} has no direction, so nothing can be linked to it`);
  const back = opposite(direction) ?? "out";
  const taken = waysBack.find((way) => way.entry === task.entry && way.direction === back)?.to ?? room;
  if (taken !== room)
    throw new Refusal(`there is only one of it, and its way ${back} already leads to ${pathOf(taken)}`);
  waysBack.push({ entry: task.entry, direction: back, to: room });
  return { room, direction, back };
}

/** Of several by one name, the seed chooses. */
function landmark(
  { world, seed, rooms }: Site,
  name: string,
  index: number,
): { room: ActorId; direction: string | undefined } {
  const found = [...rooms()].sort().flatMap((room) => {
    const landmarks = world.blueprint(pathOf(room))?.declared.landmarks ?? [];
    return landmarks.filter((spot) => spot.name === name).map(({ direction }) => ({ room, direction }));
  });
  const chosen = found[Math.floor(seededFraction(seed, `landmark ${index}`) * found.length)];
  if (!chosen) throw new Refusal(`no room has the landmark "${name}"`);
  return chosen;
}
