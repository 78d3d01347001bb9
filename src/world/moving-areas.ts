// What a move of scripts does to granted areas.

import { Refusal } from "../protocol/errors.ts";
import { isArea, type Path, WORLD } from "../protocol/ids.ts";
import type { Moves } from "../protocol/renaming.ts";
import { keepValues, whyNoArea } from "./granting.ts";
import type { World } from "./world.ts";

/** Of these moves of folders, the ones that give an area a new path. One that goes into another area joins that. */
export function areasAmong({ areas, ownerOf }: World, folders: Moves): Moves {
  return new Map([...folders].filter(([from, to]) => areas.get(from) && [WORLD, from].includes(ownerOf(`${to}/`))));
}

/** Throws a Refusal if an area would lose its fence. */
export function checkAreaMoves(world: World, moves: Moves): void {
  for (const [from, to] of moves) {
    const reason = world.areas.named(to)?.path === from ? undefined : whyNoArea(world, to);
    if (reason) throw areaCannotBe(from, to, reason);
  }
}

export function areaCannotBe(from: Path, to: Path, reason: string): Refusal {
  return new Refusal(
    `The area ${from} cannot become ${to}: ${reason}. To make it the world's, first type: areas release ${from}`,
  );
}

/** Call it in the move's own commit, while the scripts are still at their old paths. */
export function moveAreas(world: World, scripts: Moves, folders: Moves): void {
  const { areas, ownerOf } = world;
  const joining = [...scripts].filter(([from, to]) => ownerOf(from) === WORLD && isArea(ownerOf(to)));
  keepValues(
    world,
    joining.map(([from]) => from),
  );
  for (const area of areas.all()) {
    const path = folders.get(area.path) ?? area.path;
    if (path === area.path && !area.borders.some((room) => scripts.has(room))) continue;
    const formerPaths = path === area.path ? area.formerPaths : [...new Set([...area.formerPaths, area.path])];
    const borders = [...new Set(area.borders.map((room) => scripts.get(room) ?? room))].sort();
    areas.put({ ...area, path, formerPaths, borders });
  }
}
