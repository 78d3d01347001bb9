// Trading between any two objects.

import { overLimit } from "../../protocol/errors.ts";
import type { ActorId } from "../../protocol/ids.ts";
import type { Side, Swap } from "../../protocol/swap.ts";
import { entriesOf, isTable, itemsOf, type Value } from "../../protocol/values.ts";
import { askOnce } from "../../world/agent.ts";
import { obstacleTo } from "../../world/swap-rules.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import { causeOf } from "../source.ts";
import { defineWait } from "../waits.ts";

const handles = { ...p.anything, type: "Handle[]" };
const offer = p.options({ gold: p.integer, items: handles, inside: handles });

function handlesIn(given: Value, label: string, call: p.SdkCall): ActorId[] {
  if (!isTable(given)) throw p.wrong(label, "a list of handles", p.kindOf(given));
  const listed = itemsOf(given);
  if (listed.length < entriesOf(given).length) throw p.wrong(label, "a list of handles", "a table with gaps or names");
  const { swap_items } = call.context.world.limits;
  if (listed.length > swap_items) throw overLimit("too many items", "swap_items", swap_items);
  return listed.map((item) => p.handle.check(item, "each item", call));
}

const gives: p.Param<Omit<Side, "id">> = {
  type: offer.type,
  read(call: p.SdkCall, index: number, label: string): Omit<Side, "id"> {
    const given = p.anything.read(call, index, label);
    if (given !== null && (!isTable(given) || itemsOf(given).length > 0))
      throw p.wrong(label, "like {gold = 5, items = {sword}}", isTable(given) ? "a list" : p.kindOf(given));
    const { gold = 0, items, inside } = offer.read(call, index, label);
    if (gold < 0) throw p.wrong("gold", "0 or more", String(gold));
    return {
      gold,
      items: items === undefined ? [] : handlesIn(items, "items", call),
      ...(inside !== undefined && { inside: handlesIn(inside, "inside", call) }),
    };
  },
};

const swapping = defineWait("swap", async (by, steps, swap: Swap) => {
  const obstacle = steps.once("check", () => obstacleTo(by, swap));
  const result = obstacle ?? (await askOnce(by, steps, swap.payee.id, { type: "swap", swap }));
  return result === "done" ? [true] : [false, result];
});

export const SWAP: SdkFunction = define({
  name: "swap",
  kind: "waits",
  params: { a: p.target, a_gives: gives, b: p.target, b_gives: gives },
  returns: 'boolean, "gold"|"items"|"full"|"gone"|"same"|"denied"|nil',
  help: "Trades between two players, NPCs, containers or rooms, all or nothing. Each gives `{gold=, items={handles}}`, of what it holds. With `inside`, the items must hold just those things, at any depth. No `can_` hook is asked, and players are told what they gave and got. Returns true, or false and a reason.",
  builders: "Only their own items, between their own objects that no player carries, and no gold.",
  run(task, { a, a_gives, b, b_gives }, call) {
    const first = { id: a, ...a_gives };
    const second = { id: b, ...b_gives };
    const swap = first.gold >= second.gold ? { payer: first, payee: second } : { payer: second, payee: first };
    return task.wait("swap", swapping(swap), causeOf(task, call));
  },
});
