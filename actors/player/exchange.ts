// A trade with a script. It is checked and then made in one step, so it is saved whole or not at all.

import { isDeepStrictEqual } from "node:util";
import type { Typist } from "../../src/commands/context.ts";
import { type ActorId, isArea, isPlayer, isRoom, NOWHERE, type Path, WORLD } from "../../src/protocol/ids.ts";
import type { Envelope, MessageOf } from "../../src/protocol/messages.ts";
import type { Deal, DealResult } from "../../src/protocol/player-messages.ts";
import { MAX_INTEGER, numberOf, type Value } from "../../src/protocol/values.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import { type Agent, reasonOf } from "../../src/world/agent.ts";
import { denyDeal, overloadedBy } from "../../src/world/authority.ts";
import { affordable, spend } from "../../src/world/budget.ts";
import { slotsOf } from "../../src/world/equipment.ts";
import { goldOf } from "../../src/world/fields.ts";
import { awaken } from "../../src/world/hooks.ts";
import { carried, checkMakeable, destroy, hasRoomFor, makeOneOfMany, titleOf } from "../../src/world/things.ts";
import { runHooks, summary, type Transfer, transfer } from "../object/swap.ts";

type Customer = Pick<Typist, "world" | "id" | "field" | "setFields" | "tell">;

interface Plan {
  readonly make: Map<Path, number>;
  readonly useUp: Set<ActorId>;
  readonly receive: Set<ActorId>;
  readonly handOver: Set<ActorId>;
}

/** What a trade has done. */
interface Trade {
  /** Titles, since some of the things have gone. */
  readonly given: readonly string[];
  readonly received: readonly ActorId[];
  readonly made: readonly ActorId[];
  readonly transfers: readonly Transfer[];
}

export async function exchange(player: Customer, envelope: Envelope<MessageOf<"exchange">>): Promise<DealResult> {
  const { journal, router } = player.world;
  const steps = router.work.stepsOf(envelope);
  return journal.exclusive<DealResult | Promise<DealResult>>(
    () => {
      const outcome = steps.once("trade", () => trade(player, envelope));
      return typeof outcome === "string" ? outcome : announce(player, steps, envelope, outcome);
    },
    () => isLocal(player, envelope),
  );
}

function isLocal({ world, id }: Customer, { from, message: { deal } }: Envelope<MessageOf<"exchange">>): boolean {
  const { places } = world;
  const isOwn = (item: Deal["goods"][number]): boolean =>
    "id" in item ? places.areLocal(item.id, id) : world.ownerOf(item.path) === WORLD;
  return places.areLocal(id, from) && deal.goods.every(isOwn);
}

function trade(
  player: Customer,
  { from, message: { deal }, cause }: Envelope<MessageOf<"exchange">>,
): DealResult | Trade {
  const { world, id } = player;
  const trader = { world, id: from, cause };
  if (denyDeal(trader, id, deal)) return "denied";
  if (!deal.expect.every(([key, wanted]) => matches(player.field(key), wanted))) return "denied";
  const gold = goldOf(player) + deal.gold;
  if (gold < 0) return "gold";
  const plan = planFor(trader, player, deal);
  if (!plan) return "items";
  if (gold > MAX_INTEGER || !fits(trader, id, plan)) return "full";
  const toMake = [...plan.make.values()].reduce((sum, count) => sum + count, 0);
  for (const path of plan.make.keys()) checkMakeable(world, path, toMake);
  const owner = world.ownerOf(from);
  if (isArea(owner) && affordable(world, owner, "gold", deal.gold) < deal.gold) return "budget";

  // This is the last step that can refuse, and the first that changes anything.
  player.setFields([...deal.set, ...(deal.gold === 0 ? [] : [["gold", gold] as const])], reasonOf(trader));
  spend(world, owner, "gold", deal.gold);
  const given = [...plan.useUp, ...plan.handOver]
    .filter((thing) => thing !== from)
    .map((thing) => titleOf(world, thing));
  const transfers = [
    ...[...plan.handOver].map((thing) => transfer(trader, thing, from)),
    ...[...plan.receive].map((thing) => transfer(trader, thing, id)),
  ];
  for (const thing of plan.useUp) destroy(trader, thing, plan.useUp);
  const made = [...plan.make].flatMap(([path, count]) =>
    Array.from({ length: count }, () => makeOneOfMany(world, path, id, reasonOf(trader))),
  );
  return { given, received: [...plan.receive, ...made], made, transfers };
}

/** What was made has its short description only once it has been created. */
async function announce(
  player: Customer,
  steps: Steps,
  { from, message: { deal }, cause }: Envelope<MessageOf<"exchange">>,
  { given, received, made, transfers }: Trade,
): Promise<DealResult> {
  const { world, id } = player;
  const trader = { world, id: from, cause };
  await Promise.all(made.map((thing) => awaken(trader, thing)));
  return steps.once("announce", () => {
    const titles = received.map((thing) => titleOf(world, thing));
    const lines = [
      summary(world.text, "exchange-given", -deal.gold, given),
      summary(world.text, "exchange-received", deal.gold, titles),
    ];
    for (const line of lines) if (line) player.tell(line, cause);
    runHooks(trader, id, [...transfers, ...made.map((thing) => [thing, NOWHERE, id] as const)]);
    return "done";
  });
}

/** A table cannot hold nil, so false stands for it. */
function matches(actual: Value, wanted: Value): boolean {
  if (wanted === false) return actual === null || actual === false;
  return isDeepStrictEqual(numberOf(actual) ?? actual, numberOf(wanted) ?? wanted);
}

function planFor({ world, id: trader }: Agent, customer: Customer, { goods }: Deal): Plan | undefined {
  const { places } = world;
  const player = customer.id;
  const plan: Plan = { make: new Map(), useUp: new Set(), receive: new Set(), handOver: new Set() };
  for (const item of goods) {
    if (!("id" in item) || item.count === 0) continue;
    const around = places.outwards(item.id);
    if (item.count < 0 && item.id === trader) {
      if (carried(world, player, item).length === 0 || plan.useUp.has(trader)) return undefined;
      plan.useUp.add(trader);
    } else if (item.count < 0) {
      const canTake = (places.get(trader) ?? isRoom(trader)) && !places.outwards(trader).includes(item.id);
      if (!canTake || carried(world, player, item).length === 0 || plan.handOver.has(item.id)) return undefined;
      plan.handOver.add(item.id);
    } else {
      // What a player holds is theirs, so of two who buy the last one, only the first gets it.
      if (!places.get(item.id)?.parent || around.some(isPlayer) || plan.receive.has(item.id)) return undefined;
      plan.receive.add(item.id);
    }
  }
  for (const item of goods) {
    if ("id" in item) continue;
    if (item.count > 0) plan.make.set(item.path, (plan.make.get(item.path) ?? 0) + item.count);
    if (item.count >= 0) continue;
    const spare = carried(world, player, item).filter((thing) => !plan.useUp.has(thing) && !plan.handOver.has(thing));
    if (spare.length < -item.count) return undefined;
    // What is worn or wielded goes last.
    const inUse = slotsOf(customer.field("equipment"));
    spare.sort((a, b) => Number(inUse.has(a)) - Number(inUse.has(b)));
    for (const thing of spare.slice(0, -item.count)) plan.useUp.add(thing);
  }
  return plan;
}

function fits({ world, id: trader }: Agent, player: ActorId, plan: Plan): boolean {
  const { places } = world;
  const inHand = (thing: ActorId): boolean => places.get(thing)?.parent === player;
  let change = plan.receive.size - [...plan.useUp, ...plan.handOver].filter(inHand).length;
  for (const count of plan.make.values()) change += count;
  for (const thing of plan.useUp) change += places.contents(thing).size;
  // Making a thing is refused once the inventory has reached the limit, whatever else leaves it.
  const pastLimit = plan.make.size > 0 && places.contents(player).size + change > world.limits.contents;
  if (pastLimit || !hasRoomFor(world, player, change) || !hasRoomFor(world, trader, plan.handOver.size)) return false;
  const made = [...plan.make].flatMap(([path, count]) => Array<Path>(count).fill(path));
  const inside = [...plan.receive].flatMap((thing) => places.everythingIn(thing).map(({ id }) => id));
  return overloadedBy(world, player, [...made, ...plan.receive, ...inside]) === undefined;
}
