// What a script names that is not there. None of it stops a save, since the other half may be written next.

import { type Path, scriptKind } from "../protocol/ids.ts";
import { cardField } from "../protocol/world.ts";
import { fieldSetFaults } from "./scenario-faults.ts";
import type { World } from "./world.ts";

export function looseEnds(world: World, path: Path): string[] {
  const blueprint = world.blueprint(path);
  if (!blueprint) return [];
  const lacks = (needed: Path): boolean => world.library.source(needed) === undefined;
  const found = [...blueprint.missingHandlers];
  for (const { to, key, where } of blueprint.declared.exits.values()) {
    if (lacks(to)) found.push(`${where}: add_exit: no room at ${to}`);
    if (key && lacks(key)) found.push(`${where}: add_exit: no key at ${key}`);
  }
  for (const { path: kept, where } of blueprint.declared.objects) {
    if (lacks(kept)) found.push(`${where}: add_object: no ${scriptKind(kept) === "npc" ? "NPC" : "item"} at ${kept}`);
  }
  const key = cardField(blueprint.card, "key");
  if (typeof key === "string" && lacks(key)) found.push(`${path}: set_fields: no key at ${key}`);
  return [...found, ...fieldSetFaults(world, path)];
}
