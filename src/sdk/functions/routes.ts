// Ways between rooms.

import { overLimit } from "../../protocol/errors.ts";
import { type ActorId, isRoom } from "../../protocol/ids.ts";
import { list, type Value } from "../../protocol/values.ts";
import { DOOR_STATES, type DoorState } from "../../protocol/world.ts";
import { roomFrom } from "../../world/instances.ts";
import { findRoute, type RouteTerms } from "../../world/route-search.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import { defineQuery } from "../waits.ts";

const DEFAULT_LIMIT = 5000;

const PASSABLE = new Map<Value, readonly DoorState[]>([
  [false, ["open"]],
  [true, ["open", "closed"]],
  ["locked", DOOR_STATES],
]);

const doors = p.data('boolean|"locked"', 'true, false or "locked"', (value) => PASSABLE.get(value));

function checkRoom(name: string, id: ActorId): void {
  if (!isRoom(id)) throw p.wrong(name, "a room", id);
}

const routing = defineQuery("route", async (by, from: ActorId, to: ActorId, terms: RouteTerms) => {
  const directions = await findRoute(by.task ?? { ...by, ended: true }, from, to, terms);
  return [directions ? list(directions) : null];
});

export const ROUTE: SdkFunction = define({
  name: "route",
  kind: "waits",
  params: { from: p.target, to: p.target, options: p.options({ limit: p.integer, doors }) },
  returns: "string[]?",
  help: `The directions of a shortest way between two rooms, or nil if there is none within \`limit\` rooms searched (${DEFAULT_LIMIT} unless given). It takes no hidden exit, and only open doors: \`doors = true\` allows closed ones, and \`doors = "locked"\` all.`,
  run(task, { from, to, options }) {
    const { instances, limits } = task.world;
    const { limit = Math.min(DEFAULT_LIMIT, limits.route_rooms), doors = ["open"] } = options;
    checkRoom("from", from);
    checkRoom("to", to);
    if (limit < 1) throw p.wrong("limit", "1 or more", String(limit));
    if (limit > limits.route_rooms) throw overLimit("too many rooms to search", "route_rooms", limits.route_rooms);
    return task.wait("route", routing(from, roomFrom(instances.around(from), to), { limit, doors }));
  },
});
