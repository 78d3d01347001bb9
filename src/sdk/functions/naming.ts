// Reading the words by which players name things.

import { type ActorId, isLiving, isPlayer, WORLD } from "../../protocol/ids.ts";
import { entriesOf, isTable, itemsOf, MAX_INTEGER, type Value } from "../../protocol/values.ts";
import { stripMarkup } from "../../text/markup.ts";
import { otherOwnerOf } from "../../world/authority.ts";
import { slotsOf } from "../../world/equipment.ts";
import { grammarOf } from "../../world/grammar.ts";
import { ignoreCallFailure } from "../../world/hooks.ts";
import { FIT, type Names } from "../../world/likeness.ts";
import { match, search } from "../../world/matching.ts";
import { argumentFor, type Pattern, parsePattern, readPattern } from "../../world/patterns.ts";
import type { Place } from "../../world/places.ts";
import { isVeiledFrom } from "../../world/veils.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Scope } from "../scope.ts";
import { defineQuery } from "../waits.ts";
import { contentsOf } from "./places.ts";

const MOST_MATCHES = 100;
/** A list is read in one step, so what a builder's script may pass is bounded, in characters. */
const MOST_LISTED = 64 * 1024;
const LONGEST_WORDS = 1000;

/** A command of the world's must not use up what another player has left with a builder. */
function isFreeFor({ world, id: script, task }: Pick<Scope, "world" | "id" | "task">): (thing: Place) => boolean {
  const player = world.ownerOf(script) === WORLD ? task?.cause.player : undefined;
  return ({ id, leftBy }) => !player || !leftBy || !otherOwnerOf(world, id, player);
}

function typed(words: string): string {
  return words.slice(0, LONGEST_WORDS);
}

function namesIn(choice: Value, call: p.SdkCall): Names {
  if (typeof choice === "string") return { keywords: [], short: choice };
  if (!isTable(choice)) throw p.wrong("each choice", "a string or a table", p.kindOf(choice));
  const given = new Map(entriesOf(choice));
  const keywords = given.get("keywords");
  return {
    short: p.string.check(given.get("short") ?? "", "short", call),
    keywords: keywords === undefined ? [] : p.strings.check(keywords, "keywords", call),
  };
}

const choices: p.Param<Names[]> = {
  type: "(string|{ short?: string, keywords?: string[] })[]",
  read(call: p.SdkCall, index: number, name: string): Names[] {
    const given = call.value(index);
    if (!isTable(given)) throw p.wrong(name, "a list", p.kindOf(given));
    const all = itemsOf(given).map((choice) => namesIn(choice, call));
    const size = all.reduce((sum, { keywords, short }) => sum + `${short} ${keywords}`.length, 0);
    if (size > MOST_LISTED && call.context.world.ownerOf(call.context.id) !== WORLD)
      throw p.wrong(name, `at most ${MOST_LISTED} characters`, String(size));
    return all;
  },
};

const parsing = defineQuery("parse", async (by, pattern: Pattern, words: string, ob: ActorId) => {
  const { world, id, cause } = by;
  const looksInHands = isPlayer(ob) && pattern.some(({ slot }) => slot === "CARRIED" || slot === "WORN");
  const asking = { type: "read", tier: "field", key: "equipment" } as const;
  const equipment = looksInHands ? await world.router.ask(id, ob, asking, cause).catch(ignoreCallFailure) : null;
  const speaker = { world, id: ob, inUse: slotsOf(equipment ?? null), isFree: isFreeFor(by) };
  const reading = await world.scheduler.inTurn(cause, () => readPattern(speaker, pattern, typed(words)));
  return "refusal" in reading ? [false, reading.refusal] : [true, ...reading.fillings.map((each) => argumentFor(each))];
});

export const NAMING: readonly SdkFunction[] = [
  define({
    name: "match",
    kind: "reads",
    params: { words: p.text, ob: p.optional(p.handle) },
    returns: "Handle? ...",
    help: "The things that the words name, read as core commands read them; `all`, a count or a plural gives several. Looks in what `ob` holds and, if that is a player or NPC, around it. Without `ob`, looks here and then in what this task's player carries.",
    run(scope, { words, ob }): Results {
      const { world, body, task } = scope;
      const [first, second] = ob
        ? [ob, isLiving(ob) ? world.places.roomOf(ob) : undefined]
        : [body?.here(), task?.cause.player];
      const viewer = ob ? [ob, scope.id].find(isPlayer) : task?.cause.player;
      const among = contentsOf(scope, first)
        .concat(contentsOf(scope, second))
        .filter(isFreeFor(scope))
        .filter(({ id }) => !viewer || !isVeiledFrom(world, viewer, id));
      const found = match(stripMarkup(typed(words)), among, grammarOf(world.text));
      return found.length > 0 ? found.slice(0, MOST_MATCHES).map(({ id }) => ({ handle: id })) : [null];
    },
  }),
  define({
    name: "match_list",
    kind: "reads",
    params: { words: p.text, choices },
    returns: "integer?, integer?, boolean?",
    help: "Reads the words as naming one of a list of things that need not exist, such as blueprints. Returns its position, how many are asked for (`math.maxinteger` for `all`), and whether no word was shortened. Nil if none fits.",
    run({ world }, { words, choices }): Results {
      const grammar = grammarOf(world.text);
      const text = stripMarkup(typed(words));
      if (grammar.isEverything(text) || grammar.isOnlyArticles(text)) return [null];
      const numbered = choices.map((card, at) => ({ card, position: at + 1 }));
      const { contenders, count, form, fit } = search(text, numbered, grammar);
      const asked = form === "plural" ? 1 : Math.min(count, MAX_INTEGER);
      return contenders[0] ? [contenders[0].position, asked, fit >= FIT.words] : [null];
    },
  }),
  define({
    name: "parse",
    kind: "waits",
    params: { pattern: p.string, words: p.text, ob: p.handle },
    returns: "boolean, any ...",
    help: "Reads words that `ob` typed by a pattern, as a plugin's `command` does. Returns true and a value for each part of the pattern, or false and a refusal to show.",
    run: (task, { pattern, words, ob }) => task.wait("parse", parsing(parsePattern(pattern), words, ob)),
  }),
];
