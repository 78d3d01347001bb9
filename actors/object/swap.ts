// A swap. The payee makes sure that it has room for the gold, and the payer then makes the whole swap in one step.

import { counted } from "../../src/commands/playing/showing.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { type ActorId, isPlayer, NOWHERE, WORLD } from "../../src/protocol/ids.ts";
import { MAILED } from "../../src/protocol/ledger.ts";
import { type Cause, ENGINE, type Envelope, inBackground, type MessageOf } from "../../src/protocol/messages.ts";
import type { Side, SwapResult } from "../../src/protocol/swap.ts";
import { MAX_INTEGER } from "../../src/protocol/values.ts";
import { UNSAVED } from "../../src/runtime/steps.ts";
import type { Catalogue } from "../../src/text/catalogue.ts";
import { type Agent, askOnce, reasonOf } from "../../src/world/agent.ts";
import { changedHands } from "../../src/world/arrivals.ts";
import { goldOf } from "../../src/world/fields.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { withMaker } from "../../src/world/marking.ts";
import { tell } from "../../src/world/speech.ts";
import { obstacleTo } from "../../src/world/swap-rules.ts";
import { cardOf, relocate, titleOf } from "../../src/world/things.ts";
import { runWorkflow } from "../../src/world/workflows.ts";
import type { DataHolder } from "./data.ts";

/** The gold that swaps under way would bring each payee, so that together they cannot overfill it. */
const expected = new WeakMap<DataHolder, number>();

export async function offerSwap(object: DataHolder, envelope: Envelope<MessageOf<"swap">>): Promise<SwapResult> {
  const { world, id } = object;
  const { from: by, message, cause } = envelope;
  const { swap } = message;
  const { payer, payee } = swap;
  const steps = world.router.work.stepsOf(envelope);
  const gold = payer.gold - payee.gold;
  const expect = (more: number): void => void expected.set(object, (expected.get(object) ?? 0) + more);
  const obstacle = steps.once("check", () => {
    if (goldOf(object) < payee.gold) return "gold";
    return gold > 0 && gold + (expected.get(object) ?? 0) > roomForGold(object) ? "full" : undefined;
  });
  if (obstacle) return obstacle;
  expect(gold);
  try {
    return await askOnce({ world, id, cause }, steps, payer.id, { type: "settle_swap", swap, by });
  } finally {
    expect(-gold);
  }
}

export function settleSwap(object: DataHolder, envelope: Envelope<MessageOf<"settle_swap">>): Promise<SwapResult> {
  const { journal, router } = object.world;
  const steps = router.work.stepsOf(envelope);
  return journal.exclusive(() => steps.once("swap", () => makeSwap(object, envelope)));
}

function makeSwap(
  object: DataHolder,
  { message: { swap, by: id }, cause }: Envelope<MessageOf<"settle_swap">>,
): SwapResult {
  const { world } = object;
  const by = { world, id, cause };
  const { payer, payee } = swap;
  const gold = payer.gold - payee.gold;
  const obstacle = obstacleTo(by, swap) ?? (goldOf(object) < payer.gold ? "gold" : undefined);
  if (obstacle) return obstacle;
  if (gold > 0) {
    // This is the last step that can refuse, and the first that changes anything.
    setGold(object, goldOf(object) - gold, cause);
    world.mail.owe(payer.id, payee.id, gold, cause);
  }
  const transfers = [
    ...payer.items.map((thing) => transfer(by, thing, payee.id)),
    ...payee.items.map((thing) => transfer(by, thing, payer.id)),
  ];
  report(by, payer, payee);
  report(by, payee, payer);
  runHooks(by, object.id, transfers);
  return "done";
}

/** Adds the gold that swaps have left in the mail for this object, as far as there is room. */
export function collectGold(object: DataHolder): void {
  const { mail } = object.world;
  const gold = mail.isOwed(object.id) ? mail.collect(object.id, roomForGold(object)) : 0;
  if (gold > 0) setGold(object, goldOf(object) + gold, inBackground());
}

/** There is none in a record that is full, or that was closed when its object was suspended. */
function roomForGold(object: DataHolder): number {
  try {
    object.record.checkRoomFor([{ tier: "field", space: "", key: "gold", value: MAX_INTEGER }]);
    return MAX_INTEGER - goldOf(object);
  } catch (error) {
    if (error instanceof Refusal) return 0;
    throw error;
  }
}

function setGold(object: DataHolder, gold: number, cause: Cause): void {
  object.setFields([["gold", gold]], MAILED);
  object.refreshShort(cause)?.catch(object.world.scheduler.onFault);
}

function report({ world, cause }: Agent, own: Side, other: Side): void {
  if (!isPlayer(own.id)) return;
  // In a trade, a builder's copy must not pass for the real thing.
  const name = (id: ActorId): string =>
    world.ownerOf(id) === WORLD ? titleOf(world, id) : withMaker(world, id, cardOf(world, id).short);
  const lines = [
    summary(world.text, "exchange-given", own.gold, own.items.map(name)),
    summary(world.text, "exchange-received", other.gold, other.items.map(name)),
  ].filter((line) => line !== undefined);
  if (lines.length > 0) tell({ world, id: ENGINE, cause }, own.id, lines.join("\n"));
}

export type Transfer = readonly [thing: ActorId, from: ActorId, to: ActorId];

export function transfer(by: Agent, thing: ActorId, to: ActorId): Transfer {
  const from = by.world.places.get(thing)?.parent ?? NOWHERE;
  relocate(by.world, thing, to, reasonOf(by));
  return [thing, from, to];
}

/** Nobody waits for them, so they are the work of the actor that made the trade. */
export function runHooks(by: Agent, actor: ActorId, transfers: readonly Transfer[]): void {
  for (const each of transfers) runWorkflow(by, changedHands(...each), UNSAVED, actor).catch(ignoreCallFailure);
}

export function summary(text: Catalogue, key: string, gold: number, titles: readonly string[]): string | undefined {
  const parts = [...(gold > 0 ? [text.phrase("exchange-gold", { amount: gold })] : []), ...counted(titles)];
  return parts.length > 0 ? text.phrase(key, { goods: parts.join(", ") }) : undefined;
}
