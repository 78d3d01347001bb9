// Offers a line to the actions of the objects within reach, and to plugins.

import { type ActorId, isPlayer, WORLD } from "../protocol/ids.ts";
import type { Parking } from "../protocol/messages.ts";
import type { ActionResult } from "../protocol/object-messages.ts";
import { type Handoff, handoffs } from "../sdk/functions/players.ts";
import { fold, isFolded } from "../text/fold.ts";
import { plain } from "../text/markup.ts";
import { otherOwnerOf } from "../world/authority.ts";
import { grammarOf, termsOf } from "../world/grammar.ts";
import { isCurrent } from "../world/hooks.ts";
import { FIT } from "../world/likeness.ts";
import { KEYED, type Match, pick } from "../world/matching.ts";
import type { Place } from "../world/places.ts";
import type { CommandContext } from "./context.ts";
import { find, inReach } from "./targets.ts";

/** The things that a line's words begin by naming. */
interface Named {
  readonly things: readonly Place[];
  /** The words after their name. */
  readonly rest: string;
  /** Whether they were named in a way that could mean nothing else. */
  readonly isExact: boolean;
}

/** Each length of name that is tried costs a search of everything within reach. */
const MOST_NAME_WORDS = 8;
const MOST_REPEATS = 100;

const foldedVerbs = new WeakMap<readonly string[], readonly string[]>();

export class Offer {
  readonly worldFirst: ActorId[] = [];
  readonly buildersLast: ActorId[] = [];
  readonly results: ActionResult[] = [];
  readonly handoff: Handoff;
  private readonly context: CommandContext;
  private readonly verbs: readonly string[];
  private readonly rest: string;
  private readonly named: Named | undefined;

  constructor(context: CommandContext, verbs: readonly string[], rest: string, handoff: Handoff) {
    const { places } = context.world;
    this.context = context;
    this.verbs = verbs.map(fold);
    this.handoff = handoff;
    this.rest = rest;
    for (const place of places.contents(context.id)) this.consider(place.id, place);
    const { room } = context;
    for (const place of places.contents(room)) if (!isPlayer(place.id)) this.consider(place.id, place);
    this.consider(room);
    this.consider(context.id);
    if (rest === "" || this.worldFirst.length + this.buildersLast.length === 0) return;
    this.named = namedAtStart(context, rest);
    const first = this.named?.things[0];
    if (!first) return;
    // The thing of `light 2.lamp` is offered the line first. Named in words, it passes only other lamps, and no guard.
    const isPointer = withoutPointer(rest) !== rest;
    const isAlike = (id: ActorId): boolean =>
      places.get(id)?.card.keywords.some((name) => first.card.keywords.includes(name)) ?? false;
    for (const queue of [this.worldFirst, this.buildersLast].filter((each) => each.includes(first.id))) {
      const at = queue.findIndex((id) => isPointer || id === first.id || isAlike(id));
      queue.splice(at, 0, ...queue.splice(queue.indexOf(first.id), 1));
    }
  }

  /** Gives true once one of them has dealt with it. */
  async to(candidates: readonly ActorId[]): Promise<boolean> {
    for (const id of candidates) {
      const result = await this.toOne(id, candidates);
      if (result === undefined || result === "handled") return true;
      if (result !== "unknown") this.results.push(result);
    }
    return false;
  }

  private async toOne(id: ActorId, candidates: readonly ActorId[]): Promise<ActionResult | undefined> {
    const [first, ...others] = this.named?.things ?? [];
    // An action whose own noun is `pears` runs once, however many pears are within reach.
    const asTyped = others.length > 0 ? await this.ask(id, this.rest) : "no_noun";
    if (asTyped !== "no_noun") return asTyped;
    // The thing pointed at reads `2.lamp` as `lamp`. Others, such as a shop, get it as it was typed.
    const result = await this.ask(id, id === first?.id ? withoutPointer(this.rest) : this.rest, first);
    if (result === "handled" && others.length > 0)
      await this.repeat(id === first?.id ? undefined : id, others, candidates);
    return result;
  }

  /** `quiet` says that a core command will answer if no plugin does. */
  async toPlugins(verb: string, quiet: boolean): Promise<boolean> {
    const { context } = this;
    for (const plugin of context.world.index.pluginsWithVerb(verb)) {
      const message = { type: "plugin_command", plugin, verb, rest: plain(this.rest), quiet } as const;
      handoffs.set(context.cause.usage, this.handoff);
      const result = await context.ask(context.id, message).finally(() => handoffs.delete(context.cause.usage));
      if (result === "handled") return true;
      this.results.push(result);
    }
    return false;
  }

  /** `light all lamps` goes on to each other lamp, or again to the `handler` that dealt with the first. */
  private async repeat(
    handler: ActorId | undefined,
    things: readonly Place[],
    candidates: readonly ActorId[],
  ): Promise<void> {
    const { room } = this.context;
    for (const thing of things.slice(0, MOST_REPEATS)) {
      if (!handler && !candidates.includes(thing.id)) continue;
      if (this.context.room !== room) return;
      const result = await this.ask(handler ?? thing.id, this.rest, thing, true);
      if (result === undefined || (handler && result === "no_noun")) return;
    }
  }

  /** A handler that sleeps or asks has dealt with it, and gives no result here. */
  private ask(id: ActorId, rest: string, thing?: Place, isRepeat = false): Promise<ActionResult | undefined> {
    const { context, verbs } = this;
    if (!context.world.places.get(id)) return Promise.resolve("unknown");
    const named = thing &&
      this.named && { id: thing.id, rest: plain(this.named.rest), isExact: this.named.isExact, isRepeat };
    const message = { type: "act", player: context.id, verbs, rest: plain(rest), named } as const;
    // One that this player has stopped in the debugger may yet pass the line on.
    const onParked = (parking: Parking): boolean => {
      if (parking === "own_stop") context.release();
      return parking !== "own_stop";
    };
    return context.using(id).ask(id, message, { onParked });
  }

  private consider(id: ActorId, place = this.context.world.places.get(id)): void {
    if (isCurrent(this.context.world, place) && !hasAny(place.card.verbs, this.verbs)) return;
    if (otherOwnerOf(this.context.world, id, this.context.id)) return;
    (this.context.world.ownerOf(id) === WORLD ? this.worldFirst : this.buildersLast).push(id);
  }
}

function hasAny(declared: readonly string[], verbs: readonly string[]): boolean {
  if (declared.length === 0) return false;
  let known = foldedVerbs.get(declared);
  if (!known) {
    known = isFolded(declared.join("")) ? declared : declared.map(fold);
    foldedVerbs.set(declared, known);
  }
  return verbs.some((verb) => known.includes(verb));
}

function withoutPointer(text: string): string {
  return text.replace(/^\S+/, (word) => word.replace(/^\d+\.(?=.)/, "").replace(KEYED, ""));
}

/** The longest run of words that ends in a thing's name, so that `brass dial 3` leaves the `3`. Else all of them. */
function namedAtStart(context: CommandContext, text: string): Named | undefined {
  const grammar = grammarOf(context.world.text);
  const words = text.split(/\s+/);
  const reach = inReach(context);
  const keyed = words.findIndex((word) => KEYED.test(word));
  const longest = keyed < 0 ? words.length : Math.max(1, keyed);
  let loosely: Named | undefined;
  for (let length = longest; length > 0; length = Math.min(length - 1, MOST_NAME_WORDS)) {
    const name = words.slice(0, length).join(" ");
    if (grammar.isEverything(name) || grammar.isOnlyArticles(name)) continue;
    const found = find(context, name, reach);
    if (found.fit < FIT.words) continue;
    const rest = text.replace(new RegExp(`^(\\S+\\s*){${length}}`), "");
    const named = { things: pick(found), rest, isExact: found.fit === FIT.shown || KEYED.test(name) };
    if (named.isExact || endsInName(context, name, found)) return named;
    if (rest === "") loosely = named;
  }
  return loosely;
}

function endsInName({ world }: CommandContext, name: string, { contenders, fit, form }: Match<Place>): boolean {
  if (fit >= FIT.name && form !== "pointer") return true;
  const last = termsOf(name).at(-1) ?? "";
  const forms = [last, ...grammarOf(world.text).singulars(last)];
  return contenders[0]?.card.keywords.some((keyword) => forms.includes(termsOf(keyword).at(-1) ?? "")) ?? false;
}
