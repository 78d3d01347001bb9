// Picks out the things that a command's words mean.

import { Refusal } from "../protocol/errors.ts";
import { slotsOf } from "../world/equipment.ts";
import { type Cut, grammarOf, looseCuts } from "../world/grammar.ts";
import { type Match, meansAll, pick, pickOne, search } from "../world/matching.ts";
import { quotation } from "../world/patterns.ts";
import type { Place } from "../world/places.ts";
import type { CommandContext } from "./context.ts";

export function quoted(words: string): string {
  return `"${quotation(words)}"`;
}

export function notHere(context: CommandContext, words: string): Refusal {
  return context.refusal("naming-not-here", { words: quotation(words) });
}

export function inReach(context: CommandContext): Place[] {
  return context.carried.concat(context.around);
}

export function find(context: CommandContext, words: string, among: readonly Place[] = inReach(context)): Match<Place> {
  return search(words, among, grammarOf(context.world.text));
}

/** One thing, and by choice one that the verb `can` use. `all` names none. */
export function oneOf(found: Match<Place>, can?: (thing: Place) => boolean): Place | undefined {
  return found.form === "all" ? undefined : pickOne(found, can);
}

/** One thing, carried or in the room. */
export function withinReach(context: CommandContext, words: string, can?: (thing: Place) => boolean): Place {
  const found = oneOf(find(context, words), can);
  if (!found) throw notHere(context, words);
  return found;
}

/** A spare comes before one that is worn or wielded. */
export function findCarried(context: CommandContext, words: string): Match<Place> {
  const things = slotsOf(context.player.field("equipment"));
  return search(words, context.carried, grammarOf(context.world.text), { things });
}

export function fromInventory(context: CommandContext, words: string, can?: (thing: Place) => boolean): Place[] {
  const found = pick(findCarried(context, words), can);
  if (found.length > 0) return found;
  if (context.carried.length === 0 && meansAll(words, grammarOf(context.world.text)))
    throw context.refusal("inventory-empty");
  throw context.refusal("naming-have-none", { words: quotation(words) });
}

/** `sword in chest` is cut at a linking word, and `sword chest` between any two words. */
export function cutsOf(context: CommandContext, text: string, ...links: string[]): Cut[] {
  const grammar = grammarOf(context.world.text);
  const linked = grammar.cuts(text, ...links);
  if (linked.length > 0) return linked;
  // `put all pears` is unfinished. It does not put everything in the pear basket.
  return looseCuts(text).filter(
    ([what, where]) => !grammar.isEverything(what) || find(context, where).form !== "plural",
  );
}

export function needs(rest: string, question: string): void {
  if (rest === "") throw new Refusal(question);
}
