// What is wrong with a field set, or with a scenario in the place where it is used.

import { Refusal } from "../protocol/errors.ts";
import { isRoom, type Owner, type Path, WORLD } from "../protocol/ids.ts";
import { hasScenario, type Survey, surveyScenario } from "../scenario/survey.ts";
import type { ScenarioTask } from "../scenario/tasks.ts";
import { exists } from "./things.ts";
import type { World } from "./world.ts";

export function fieldSetFaults(world: World, path: Path): string[] {
  const terms = world.blueprint(path)?.declared.fieldSet;
  if (!terms) return [];
  const missing = [...terms.rooms, terms.exit].filter((room) => !exists(world, room));
  const faults = missing.map((room) => `${terms.where}: fieldset: no room at ${room}`);
  if (world.index.isTemplate(terms.exit))
    faults.push(`${terms.where}: fieldset: the exit ${terms.exit} belongs to a field set`);
  if (terms.scenario === undefined) return faults;
  return [
    ...faults,
    ...scenarioFaults(world, world.ownerOf(path), terms.scenario, terms.rooms, `${terms.where}: fieldset`),
  ];
}

export function worldScenarioFaults(world: World): string[] {
  const { library, index, settings } = world;
  if (settings.scenario === undefined) return [];
  const rooms = [...library.paths()].filter(
    (path) => isRoom(path) && world.ownerOf(path) === WORLD && !index.isTemplate(path),
  );
  return scenarioFaults(world, WORLD, settings.scenario, rooms, "mummer.toml: scenario");
}

function scenarioFaults(world: World, owner: Owner, folder: Path, rooms: readonly Path[], namedBy: string): string[] {
  const files = world.index.filesFor(owner);
  // A file that did not load has been reported already, and without it nothing can be told of the other.
  if (["scenario", "setup"].some((name) => world.library.faults.has(`${folder}/${name}.json`))) return [];
  if (!hasScenario(files, folder)) return [`${namedBy}: there is no scenario.json or setup.json in ${folder}`];
  const survey = attempt(() => surveyScenario(files, folder));
  if (survey instanceof Refusal) return [survey.message];
  const { scenario } = world.settings;
  const ofWorld =
    scenario === undefined ? undefined : attempt(() => surveyScenario(world.index.filesFor(WORLD), scenario));
  const faults = ofWorld instanceof Refusal ? [] : survey.impossibleConditions(ofWorld);
  return [...new Set([...faults, ...taskFaults(world, survey, rooms)])];
}

function attempt(survey: () => Survey): Survey | Refusal {
  try {
    return survey();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

function taskFaults(world: World, { tasks }: Survey, rooms: readonly Path[]): string[] {
  const inserted = new Set(tasks.flatMap((task) => (task.does === "insert" ? task.rooms : [])));
  const landmarks = new Map<string, boolean>();
  const addLandmarks = (room: Path): void => {
    for (const { name, direction } of world.blueprint(room)?.declared.landmarks ?? []) {
      landmarks.set(name, (landmarks.get(name) ?? true) && direction !== undefined);
    }
  };
  for (const room of rooms) if (!inserted.has(room)) addLandmarks(room);
  return tasks.flatMap((task) => {
    const fault = taskFault(world, task, landmarks);
    // A room's landmarks are there for the tasks that come after it.
    if (task.does === "insert") for (const room of task.rooms) addLandmarks(room);
    return fault === undefined ? [] : `${task.where}: ${fault}`;
  });
}

/** `landmarks` says of each whether it has a direction. */
function taskFault(world: World, task: ScenarioTask, landmarks: ReadonlyMap<string, boolean>): string | undefined {
  if (task.does === "call") {
    const exports = world.blueprint(task.target)?.exports;
    if (!exports) return `call: no script at ${task.target}`;
    return exports.includes(task.name) ? undefined : `call: ${task.target} has no export ${task.name}`;
  }
  const directed = landmarks.get(task.landmark);
  if (directed === undefined) return `no room has the landmark "${task.landmark}"`;
  if (task.does === "insert")
    return directed ? undefined : `the landmark "${task.landmark}" has no direction to link by`;
  return world.library.source(task.path) ? undefined : `spawn: no script at ${task.path}`;
}
