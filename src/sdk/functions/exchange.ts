// Trading with the player.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, NOWHERE, type Path } from "../../protocol/ids.ts";
import type { Deal, Goods } from "../../protocol/player-messages.ts";
import { entriesOf, isHandle, isInteger, isTable, itemsOf, type Value } from "../../protocol/values.ts";
import { askOnce } from "../../world/agent.ts";
import { overloadedBy } from "../../world/authority.ts";
import { carried, hasRoomFor } from "../../world/things.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import { causeOf } from "../source.ts";
import { defineWait } from "../waits.ts";

/** The player to whom the table that this was called through speaks. */
export function playerOf(call: p.SdkCall): ActorId {
  return call.subject ?? NOWHERE;
}

function scriptOf(item: Value, call: p.SdkCall): Path {
  if (typeof item === "string") return p.path.check(item, "an item", call);
  if (!isInteger(item)) throw p.wrong("an item", "a path, a number or a handle", p.kindOf(item));
  const path = call.context.world.library.byNumber("item", item);
  if (!path) throw new Refusal(`no item has the number ${item}`);
  return path;
}

function goodsOf(item: Value, amount: Value | undefined, call: p.SdkCall): Goods {
  const count = p.integer.check(amount ?? 1, "a count", call);
  if (!isHandle(item)) return { path: scriptOf(item, call), count };
  if (Math.abs(count) > 1) throw p.wrong("the count of a handle", "1 or -1", String(count));
  return { id: item.handle, count };
}

function inPairs(flat: readonly Value[], call: p.SdkCall): Goods[] {
  return flat.flatMap((item, i) => (i % 2 === 0 ? [goodsOf(item, flat[i + 1], call)] : []));
}

/** `{item, count, ...}`, `{{item, count}, ...}` or `{[item] = count}`. */
function listedGoods(items: Value, call: p.SdkCall): Goods[] {
  if (!isTable(items)) throw p.wrong("items", "a table of items and counts", p.kindOf(items));
  const listed = itemsOf(items);
  const entries = entriesOf(items);
  if (listed.length < entries.length) return entries.map(([item, count]) => goodsOf(item, count, call));
  return inPairs(
    listed.every(isTable) ? listed.flatMap((pair) => [itemsOf(pair)[0] ?? null, itemsOf(pair)[1] ?? 1]) : listed,
    call,
  );
}

const terms = p.options({ gold: p.integer, items: p.anything, expect: p.record, set: p.record });

function dealOf(call: p.SdkCall): Deal {
  if (call.type(0) !== "table") {
    const gold = p.optional(p.integer).read(call, 0, "gold") ?? 0;
    return { gold, goods: inPairs(p.values.read(call, 1, "items"), call), expect: [], set: [] };
  }
  const { gold = 0, items, expect = [], set = [] } = terms.read(call, 0, "the terms");
  return { gold, goods: items === undefined ? [] : listedGoods(items, call), expect, set };
}

const exchanging = defineWait("exchange", async (by, steps, player: ActorId, deal: Deal) => {
  const result = await askOnce(by, steps, player, { type: "exchange", deal });
  return result === "done" ? [true] : [false, result];
});

export const EXCHANGE: readonly SdkFunction[] = [
  define({
    name: "exchange",
    kind: "waits",
    params: {
      gold: { type: `integer|${terms.type}`, read: dealOf },
      items: { type: "string|integer|Handle", rest: true, read: () => undefined },
    },
    returns: 'boolean, "gold"|"items"|"full"|"denied"|"budget"|nil',
    help: "`exchange(gold, item, count, ...)` trades with the player, all or nothing. Positive amounts go to the player. A path or `number` is made or used up; a handle is moved, to or from this object. An item that takes itself, `this()`, from the player is used up, with no message. `exchange{gold=, items={item, count, ...}, expect=, set=}` also requires the player's fields to match `expect`, where false matches nil, and writes `set`. Use those for a reward that is paid only once. A failed `expect` fails with `denied`.",
    builders:
      "Only their own items, with no gold and no `set`. They are given only to players whom `clone` could give them. An area may also pay gold, which fails with `budget` if it has too little left; take gold from a player who has just used its things; and `set` its own fields.",
    run: (task, { gold: deal }, call) => task.wait("exchange", exchanging(playerOf(call), deal), causeOf(task, call)),
  }),
  define({
    name: "canHold",
    kind: "reads",
    params: { item: p.value, count: p.optional(p.integer) },
    returns: "boolean",
    help: "Whether the player has room for that many more of an item, or for one.",
    run({ world }, { item, count = 1 }, call) {
      const player = playerOf(call);
      const goods = goodsOf(item, 1, call);
      if (!hasRoomFor(world, player, count)) return [false];
      const more = Array<string>(Math.max(0, count)).fill("id" in goods ? goods.id : goods.path);
      return [overloadedBy(world, player, more) === undefined];
    },
  }),
  define({
    name: "itemCount",
    kind: "reads",
    params: { item: p.value },
    returns: "integer",
    help: "How many of an item the player carries, in open containers too.",
    run: ({ world }, { item }, call) => [carried(world, playerOf(call), goodsOf(item, 1, call)).length],
  }),
];
