// Reads the paths that builders type.

import { Refusal } from "../../../src/protocol/errors.ts";
import { type Owner, type Path, pathOf, resolvePath } from "../../../src/protocol/ids.ts";
import { ownerFor } from "../../../src/world/authority.ts";
import type { Doing } from "../doing.ts";
import { quoted } from "../targets.ts";

export function authorityOf(doing: Doing): Owner {
  return ownerFor(doing.player.account);
}

/** `here` is this room's script, and any other path is read as if that script had written it. */
export function typedPath(doing: Doing, typed: string): Path {
  const here = pathOf(doing.room);
  const path = typed.toLowerCase() === "here" ? here : resolvePath(typed, here);
  if (!path)
    throw new Refusal(
      `${quoted(typed)} is not a path. One looks like /town/square: letters, digits, - and _ between slashes.`,
    );
  return path;
}
