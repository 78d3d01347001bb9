// Makes an area of a folder that may be full of the world's scripts, and keeps each node in step with that.

import { type ActorId, areaOf, isRoom, type Path, pathOf, scriptKind, WORLD } from "../protocol/ids.ts";
import { type Area, foldersOf, isIn, type Rewards } from "./areas.ts";
import { isStored } from "./authority.ts";
import { declaredValue } from "./budget.ts";
import { wakeAllOf } from "./upkeep.ts";
import type { World } from "./world.ts";

const FIRST_BUDGET: Rewards = { gold: 1000, items: 1000, xp: 1000 };

const RESERVED = new Map([
  ["/std", "every script relies on it"],
  ["/home", "each home is its builder's already"],
  ["/text", "it holds the world's catalogue"],
]);

export function scriptsIn({ library }: World, folder: Path): Path[] {
  return [...library.paths()].filter((path) => isIn(folder, path));
}

/** Why the folder can be no area, whatever it holds. */
export function whyNoArea({ settings, areas }: World, folder: Path): string | undefined {
  if (areaOf(folder) !== "") return "an area is a folder at the top, such as /forest";
  if (folder.includes(".")) return "its name begins the names of fields, so it cannot hold a dot";
  if (isIn(folder, settings.start)) return `it holds the start room, ${settings.start}`;
  if (settings.scenario && isIn(folder, settings.scenario)) return "it holds the world's scenario";
  const heir = areas.named(folder)?.path ?? folder;
  return heir === folder ? RESERVED.get(folder) : `that area has moved to ${heir}`;
}

/** It has no builders yet. The rooms to which its exits lead become its borders. */
export function newArea(world: World, path: Path, rooms = scriptsIn(world, path).filter(isRoom)): Area {
  const exits = rooms.flatMap((room) => [...(world.blueprint(room)?.declared.exits.values() ?? [])]);
  const borders = exits.map(({ to }) => pathOf(to)).filter((to) => !isIn(path, to));
  return { path, formerPaths: [], builders: [], borders: [...new Set(borders)].sort(), budget: FIRST_BUDGET };
}

/** The scripts outside a folder that could stop loading once it is no longer the world's. */
export function reliantOn(world: World, folder: Path): Path[] {
  const { library } = world;
  const relies = (path: Path): boolean | undefined =>
    scriptKind(path) === "fieldset" || library.summary(path)?.uses.some((used) => isIn(folder, used));
  return [...library.paths()].filter((path) => !isIn(folder, path) && relies(path));
}

/** The world's scripts outside a folder that name a path in it. */
export function namersOf(world: World, folder: Path): Path[] {
  const { library } = world;
  const names = (path: Path): boolean | undefined => library.source(path)?.text.includes(`"${folder}/`);
  return [...library.paths()]
    .filter((path) => world.ownerOf(path) === WORLD && !isIn(folder, path) && names(path))
    .sort();
}

/** It needs `journal.exclusive`. */
export function foundArea(world: World, area: Area): void {
  world.areas.put(area);
  keepValues(world, scriptsIn(world, area.path));
}

/** What players have earned of these scripts of the world's keeps its value in an area, at no cost to the budget. */
export function keepValues(world: World, paths: readonly Path[]): void {
  const { places } = world;
  for (const path of paths) {
    const made = [...places.instancesOf(path)];
    places.prefetch(made.flatMap(({ parent }) => parent ?? []));
    for (const { id } of made) {
      const value = places.carrierOf(id) || isStored(world, id) ? declaredValue(world, id) : 0;
      if (value > 0) places.setWorth(id, value);
    }
  }
}

/** Lets the area of either room, if it is in one, lead to the other. */
export async function linkAreas({ areas, journal }: World, one: Path, other: Path): Promise<void> {
  const link = (from: Path, to: Path): void => {
    const area = areas.get(areaOf(from));
    if (area && !isIn(area.path, to)) areas.put({ ...area, borders: [...new Set([...area.borders, to])].sort() });
  };
  if (areaOf(one) === areaOf(other) || !(areas.get(areaOf(one)) ?? areas.get(areaOf(other)))) return;
  await journal.exclusive(() => {
    link(one, other);
    link(other, one);
  });
}

/** When a folder changes owner, its charges go with it, and its scripts start again under the new authority. */
export function followOwners(world: World, forgetTrials: (paths: readonly Path[]) => void): void {
  const { areas, places, library, quotas, router, scheduler, timers } = world;
  areas.watch((before, after) => {
    const folders = [...new Set([before, after].flatMap(foldersOf))];
    const isConcerned = (idOrPath: string): boolean => folders.some((folder) => isIn(folder, idOrPath));
    const paths = [...library.paths()].filter(isConcerned);
    forgetTrials(paths);
    return () => {
      if (before && after) quotas.rename(before.path, after.path);
      places.recount(isConcerned);
      timers.recount(isConcerned);
      library.noteNewOwner(paths);
      // A grant or a release changes whether gold and other fields count, so it wakes those that sleep too.
      const isDue = (id: ActorId): boolean => router.hosts(id) && (!before || !after || router.isAwake(id));
      wakeAllOf(world, paths, isDue).catch(scheduler.onFault);
    };
  });
}
