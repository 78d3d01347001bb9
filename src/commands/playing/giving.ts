// Handing things and gold to others.

import { type ActorId, isLiving, isPlayer, WORLD } from "../../protocol/ids.ts";
import { MAILED } from "../../protocol/ledger.ts";
import type { Steps } from "../../runtime/steps.ts";
import { askOnce } from "../../world/agent.ts";
import { denyWriting } from "../../world/authority.ts";
import { fire } from "../../world/events.ts";
import { goldOf } from "../../world/fields.ts";
import { grammarOf, looseCuts } from "../../world/grammar.ts";
import { ignoreCallFailure, mayHaveHook } from "../../world/hooks.ts";
import { FIT } from "../../world/likeness.ts";
import { withMaker } from "../../world/marking.ts";
import { bestCut } from "../../world/matching.ts";
import { move } from "../../world/moving.ts";
import type { Place } from "../../world/places.ts";
import { sentence, tell } from "../../world/speech.ts";
import { cardOf, titleOf } from "../../world/things.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { cutsOf, find, findCarried, fromInventory, notHere, oneOf } from "../targets.ts";
import { handOver } from "./carrying.ts";

/** `on_given` may sleep or ask questions before it decides. */
const LONGEST_DECISION_MS = 60 * 60 * 1000;

export const give: Command = {
  name: "give",
  group: "Things",
  async run(context, rest): Promise<void> {
    const [what, receiver] = whatAndToWhom(context, rest);
    const amount = goldIn(context, what);
    if (amount !== undefined) return giveGold(context, amount, receiver);
    const things = fromInventory(context, what).map(({ id }) => id);
    await runWorkflow(context, giving(things, receiver));
  },
};

const giving = defineWorkflow(
  "give",
  async (context: CommandContext, steps: Steps, things: readonly ActorId[], receiver: ActorId) => {
    for (const thing of things) {
      const event = { name: "give", target: receiver, item: thing };
      const hand = (inner: Steps): Promise<boolean> => giveThing(context.using(receiver), inner, thing, receiver);
      await steps.part("thing", (inner) => fire(context, context.id, event, hand, inner));
    }
  },
);

/** The number in `5 gold`, as typed. A thing of the world's that is carried may have such a name. */
function goldIn(context: CommandContext, words: string): string | undefined {
  const [, amount, unit] = /^([+-]?[\d,.]*\d)\s*(\D+)$/.exec(words) ?? [];
  if (!unit || !grammarOf(context.world.text).is("words-gold", unit)) return undefined;
  const { contenders, fit } = findCarried(context, words);
  return fit === FIT.shown && contenders.some(({ id }) => context.world.ownerOf(id) === WORLD) ? undefined : amount;
}

/** `give sword to bob`, `give sword bob` and `give bob sword`. */
function whatAndToWhom(context: CommandContext, rest: string): [string, ActorId] {
  const living = context.around.filter(({ id }) => isLiving(id));
  const receiver = (words: string): Place | undefined => oneOf(find(context, words, living));
  const fitsOf = ([what, whom]: readonly [string, string]): [number, number] => [
    goldIn(context, what) ? FIT.name : findCarried(context, what).fit,
    find(context, whom, living).fit,
  ];
  const forwards = cutsOf(context, rest, "to");
  const grammar = grammarOf(context.world.text);
  const isLinked = grammar.cuts(rest, "to").length > 0;
  const backwards = looseCuts(rest)
    .map(([whom, what]) => [what, whom] as const)
    .filter(([, whom]) => !grammar.isOnlyArticles(whom) && !grammar.isEverything(whom))
    .filter((cut) => !(isLinked && fitsOf(cut).includes(FIT.none)));
  const [what, whom] = bestCut([...forwards, ...backwards.reverse()], fitsOf) ?? [];
  if (!what || !whom) throw context.refusal("give-what");
  const named = receiver(whom);
  if (!named) throw notHere(context, whom);
  return [what, named.id];
}

async function giveGold(context: CommandContext, typed: string, receiver: ActorId): Promise<void> {
  const { world, id, player } = context;
  const amount = /^\+?(\d+|\d{1,3}(,\d{3})+)$/.test(typed) ? Number(typed.replaceAll(",", "")) : 0;
  const title = titleOf(world, receiver);
  if (amount < 1) throw context.refusal("give-gold-not-whole");
  if (amount > goldOf(player)) throw context.refusal("give-gold-short", { amount: goldOf(player) });
  if (denyWriting(world, world.ownerOf(id), receiver, "field", "gold"))
    throw context.refusal("give-gold-unwanted", { receiver: title });
  player.setFields([["gold", goldOf(player) - amount]], MAILED);
  const delivered = world.mail.pay(id, receiver, amount, context.cause);
  context.tell(context.phrase("give-gold-done", { amount, receiver: title }));
  context.tellOthers(context.phrase("give-gold-seen", { player: context.name, receiver: title }), receiver);
  await delivered;
}

/** Gives whether it was kept. */
async function giveThing(context: CommandContext, steps: Steps, thing: ActorId, receiver: ActorId): Promise<boolean> {
  const { world, id, name } = context;
  const whom = titleOf(world, receiver);
  const announce = (title: string): void => {
    context.tell(context.phrase("give-done", { thing: title, receiver: whom }));
    // In a trade, a builder's copy must not pass for the real thing.
    const gift = world.ownerOf(thing) === WORLD ? title : withMaker(context.world, thing, cardOf(world, thing).short);
    if (isPlayer(receiver)) tell(context, receiver, context.phrase("give-received", { player: name, thing: gift }));
    context.tellOthers(context.phrase("give-seen", { player: name, thing: title, receiver: whom }), receiver);
  };
  if (
    !(await steps.part("hand over", (inner) => handOver(context, inner, thing, { from: id, to: receiver, announce })))
  )
    return false;
  // The script of either may be moved while the receiver decides.
  const current = world.library.moves.id;
  const isHeld = (): boolean => world.places.get(current(thing))?.parent === current(receiver);
  const isKept = await steps.part(
    "verdict",
    async (inner) => (await keeps(context, inner, thing, receiver)) || !isHeld(),
  );
  if (isKept) return true;
  const onMoved = (): void =>
    context.tell(sentence(context.phrase("give-returned", { receiver: whom, thing: titleOf(world, current(thing)) })));
  await move(context, thing, id, { forced: true, onMoved }, steps);
  return false;
}

/** A hook that fails or is broken off hands it back too, so that nothing is lost to a faulty script. */
async function keeps(context: CommandContext, steps: Steps, thing: ActorId, receiver: ActorId): Promise<boolean> {
  if (!steps.hasTaken("on_given") && !mayHaveHook(context.world, receiver, "on_given")) return true;
  const message = { type: "hook", name: "on_given", args: [{ handle: thing }, { handle: context.id }] } as const;
  try {
    const [kept] = await askOnce(context, steps, receiver, message, {
      ...context.patience,
      deadlineMs: LONGEST_DECISION_MS,
    });
    return kept !== false;
  } catch (error) {
    return ignoreCallFailure(error) ?? false;
  }
}
