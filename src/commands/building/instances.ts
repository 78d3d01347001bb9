// `instances`: what has been made from a script, and where it is.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, isPlayer, isRoom, pathOf, scriptKind } from "../../protocol/ids.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyControl } from "../../world/authority.ts";
import { match } from "../../world/matching.ts";
import type { World } from "../../world/world.ts";
import type { Command } from "../command.ts";
import { inReach, needs } from "../targets.ts";
import { authorityOf, forwardedPath } from "./paths.ts";

const MOST_SHOWN = 100;

/** Where a player is, is not for a thing in their pack to tell. */
function whereabouts({ places }: World, id: ActorId): string {
  const holders = places.outwards(id).slice(1);
  const carrier = holders.find(isPlayer);
  const inside = holders.slice(0, carrier ? holders.indexOf(carrier) : undefined).map((holder) => `in ${holder}`);
  if (!carrier) return inside.join(", ");
  const away = places.online.has(carrier) ? "" : " (logged out)";
  return [...inside, `carried by ${places.get(carrier)?.card.name}${away}`].join(", ");
}

export const instances: Command = {
  name: "instances",
  usage: "instances PATH",
  help: "Lists all that has been made from a script, awake or not, and where each is. The name of a thing nearby stands for its script.",
  group: "Building",
  role: "builder",
  yields: true,
  run(context, rest): void {
    needs(rest, "Instances of which script? One looks like ~/items/lamp.");
    const { world } = context;
    const [near] = rest.includes("/") || /^here$/i.test(rest) ? [] : match(rest, inReach(context));
    const path = near ? pathOf(near.id) : forwardedPath(context, rest);
    demand(denyControl(world, authorityOf(context, path), path));
    const made = world.places.instancesOf(path);
    if (made.size === 0 && !world.library.source(path)) throw new Refusal(`There is no script at ${path}.`);
    if (made.size === 0 && ["lib", "plugin", "data"].includes(scriptKind(path)))
      throw new Refusal(`${path} is not a room, an NPC, an item or a field set.`);
    const ids = isRoom(path) ? new Set([path]) : new Set<ActorId>();
    const count = made.size + (ids.size > 0 && !world.places.get(path) ? 1 : 0);
    for (const { id } of made) if (ids.add(id).size >= MOST_SHOWN) break;
    const lines = [...ids].map((id) => `  ${id}  ${whereabouts(world, id)}`.trimEnd());
    if (count > ids.size) lines.push(`... and ${count - ids.size} more.`);
    context.tell(plain([`${path} has ${count} ${count === 1 ? "instance" : "instances"}.`, ...lines].join("\n")));
  },
};
