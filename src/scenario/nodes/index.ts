// Every type of node.

import type { NodeType } from "../node.ts";
import { mapInsert, mapSprinkle, mapVariations } from "./maps.ts";
import { call, spawn } from "./objects.ts";
import { branch, def, include, pick } from "./structure.ts";

export const NODE_TYPES: readonly NodeType[] = [
  def,
  branch,
  include,
  pick,
  mapInsert,
  mapVariations,
  mapSprinkle,
  spawn,
  call,
];
