// Reads the paths that builders type.

import { Refusal } from "../../protocol/errors.ts";
import {
  type ActorId,
  accountOf,
  blueprintIdOf,
  CELL_KEY_RULE,
  homeOf,
  type Owner,
  type Path,
  pathOf,
  playerId,
  resolvePlace,
  withHomeKey,
  workbenchId,
} from "../../protocol/ids.ts";
import type { Agent } from "../../world/agent.ts";
import { demand, denyReading, ownerFor } from "../../world/authority.ts";
import { findByPath } from "../../world/finding.ts";
import { match, meansAll } from "../../world/matching.ts";
import type { CommandContext } from "../context.ts";
import { quoted } from "../targets.ts";

/** With whose authority this person acts on a script or object, or else in the room where they stand. */
export function authorityOf({ world, player, room }: CommandContext, idOrPath: ActorId | Path = room): Owner {
  return ownerFor(world, player.account, idOrPath);
}

/** `here` is this room's script, and any other path is read as if that script had written it. A home's name has no case. */
export function typedPath(context: CommandContext, typed: string): Path {
  return pathOf(typedPlace(context, typed));
}

/** Like `typedPath`, but a cell keeps its key. */
export function typedPlace(context: CommandContext, typed: string): Path | ActorId {
  const here = blueprintIdOf(context.room);
  const path = typed.toLowerCase() === "here" ? here : resolvePlace(typed, originOf(context, typed));
  if (!path && typed.includes("@")) throw new Refusal(`${quoted(typed)} cannot be a room. ${CELL_KEY_RULE}.`);
  if (!path)
    throw new Refusal(
      `${quoted(typed)} is not a path. One looks like /town/square: letters, digits, - and _ between slashes.`,
    );
  return context.world.library.source(pathOf(path)) ? path : withHomeKey(path);
}

/** To a builder who stands in another's area, where `~/x` could only be refused, it is a path in their own. */
function originOf(context: CommandContext, typed: string): Path {
  const here = pathOf(context.room);
  const authority = authorityOf(context);
  const path = typed.startsWith("~/") ? resolvePlace(typed, here) : undefined;
  return path && path !== context.world.settings.start && denyReading(context.world, authority, path)
    ? homeOf(authority)
    : here;
}

/** Like `typedPlace`, but a script that has been moved is followed. What makes or removes a script does not follow. */
export function forwardedPlace(context: CommandContext, typed: string): Path | ActorId {
  return context.world.library.moves.path(typedPlace(context, typed));
}

export function forwardedPath(context: CommandContext, typed: string): Path {
  return pathOf(forwardedPlace(context, typed));
}

/** Whether the path is only a folder, and so has no versions or `state` of its own. */
export function isFolder({ world }: CommandContext, path: Path): boolean {
  const paths = world.library.pathsEverIn(path);
  return paths.length > 0 && !paths.includes(path);
}

/** A path whose source this person may read. */
export function readablePath(context: CommandContext, typed: string): Path {
  const path = forwardedPath(context, typed);
  demand(denyReading(context.world, authorityOf(context, path), path));
  return path;
}

/** `here`, `me`, something within reach, a player's name, a path or an id. */
export function typedObject(context: CommandContext, typed: string): ActorId {
  const { world } = context;
  const word = typed.toLowerCase();
  if (word === "here" || word === "me") return word === "me" ? context.id : context.room;
  const { moves } = world.library;
  if (world.places.get(moves.id(typed))) return moves.id(typed);
  const [near] = typed.includes("/") || meansAll(typed) ? [] : match(typed, [...context.carried, ...context.around]);
  if (near) return near.id;
  const player = playerId(world.accounts.keyFor(typed));
  if (world.places.get(player)) return player;
  const path = moves.resolve(typed, pathOf(context.room));
  const found = path && findByPath(world, context.room, path);
  if (!found) throw new Refusal(`Nothing here, and no player or path, is called ${quoted(typed)}.`);
  return found;
}

/** Acts with this person's authority, as their `eval` would. */
export function benchOf(context: CommandContext, owner = authorityOf(context)): Agent {
  return { world: context.world, id: workbenchId(accountOf(context.id), owner), cause: context.cause };
}
