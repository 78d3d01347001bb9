// `goto`: straight to a room.

import { Refusal } from "../../protocol/errors.ts";
import { isCell, isRoom, playerId } from "../../protocol/ids.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyExit } from "../../world/authority.ts";
import { exists } from "../../world/things.ts";
import type { Command } from "../command.ts";
import { teleport } from "../playing/moving.ts";
import { needs } from "../targets.ts";
import { authorityOf, forwardedPlace } from "./paths.ts";

export const goto: Command = {
  name: "goto",
  usage: "goto PATH | PLAYER",
  help: "Takes you to a room, or to a player who is in the game.",
  group: "Building",
  role: "builder",
  run(context, rest): Promise<void> {
    needs(rest, "Go to which room?");
    const { world } = context;
    const path = forwardedPlace(context, rest);
    const room =
      isRoom(path) && exists(world, path) ? path : world.places.roomOf(playerId(world.accounts.keyFor(rest)));
    demand(denyExit(world, authorityOf(context, room ?? path), room ?? path));
    if (room) return teleport(context, room);
    const fault = isCell(path) ? world.cells.whyNoRoom(path) : world.library.faults.get(path);
    throw new Refusal(`There is no room at ${path}. ${plain(fault ?? "")}`.trim());
  },
};
