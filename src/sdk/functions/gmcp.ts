// Out-of-band data for a player's client.

import { Refusal } from "../../protocol/errors.ts";
import { entriesOf, isHandle, isTable, itemsOf, numberOf, type Value } from "../../protocol/values.ts";
import { asTyped } from "../../text/markup.ts";
import { demand, denyAddressing, denyGmcp } from "../../world/authority.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";

/** Not `toJson`: clients rely on `{}` for an empty table, `3` for 3.0 and an id for a handle. */
function asJson(value: Value): unknown {
  if (value === null || typeof value === "boolean") return value;
  if (typeof value === "string") return asTyped(value);
  if (isHandle(value)) return value.handle;
  if (!isTable(value)) {
    const number = numberOf(value);
    if (!Number.isFinite(number)) throw new Refusal(`JSON cannot hold ${p.kindOf(value)}`);
    return number;
  }
  const items = itemsOf(value);
  if (items.length > 0 && 2 * items.length === value.table.length) return items.map(asJson);
  return Object.fromEntries(entriesOf(value).map(([key, item]) => [keyOf(key), asJson(item)]));
}

function keyOf(key: Value): string {
  if (isTable(key)) throw new Refusal("JSON cannot have a table as a key");
  return String(asJson(key));
}

export const GMCP: SdkFunction = define({
  name: "gmcp",
  kind: "acts",
  params: { player: p.player, name: p.name, value: p.optional(p.value) },
  help: "Sends a GMCP message, such as `Char.Status`, to the player's client if it takes them. The value goes as JSON: a list as an array, any other table as an object, and a handle as its id.",
  builders: "Only names that begin with `Home.`, to players in their rooms or using their things.",
  run(task, { player, name, value = { table: [] } }): void {
    const { world, id } = task;
    if (!/^[A-Za-z][\w-]*(\.[\w-]+)*$/.test(name)) throw p.wrong("name", "like Package.Message", p.kindOf(name));
    demand(denyGmcp(world.ownerOf(id), name));
    if (denyAddressing(task, player) !== undefined || !world.places.online.has(player)) return;
    const json = JSON.stringify(asJson(value));
    task.show(player, { shows: "gmcp", name, json }, json.length);
  },
});
