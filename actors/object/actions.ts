// Offers a typed command to an object's actions.

import type { Values } from "../../src/lua/api.ts";
import { type ActorId, pathOf, playerId } from "../../src/protocol/ids.ts";
import type { Envelope, MessageOf } from "../../src/protocol/messages.ts";
import type { ActionResult } from "../../src/protocol/object-messages.ts";
import type { Action } from "../../src/sdk/program.ts";
import { fold } from "../../src/text/fold.ts";
import { isHostOf } from "../../src/world/authority.ts";
import { type Grammar, grammarOf, termsOf } from "../../src/world/grammar.ts";
import { withoutArticle, wordsOf } from "../../src/world/matching.ts";
import { cardOf } from "../../src/world/things.ts";
import { isVeiledFrom } from "../../src/world/veils.ts";
import type { ScriptTask } from "../script/task.ts";
import type { InWorld, ObjectData, TaskStarter } from "./roles.ts";

export async function act(
  object: ObjectData & TaskStarter,
  envelope: Envelope<MessageOf<"act">>,
): Promise<ActionResult> {
  const { message } = envelope;
  const { player, verbs, rest } = message;
  const isTyped = (verb: string): boolean => verbs.includes(fold(verb));
  const program = object.program;
  if (!program) return object.world.places.get(object.id)?.card.verbs.some(isTyped) ? "stopped" : "unknown";
  const candidates = program.actions.filter((action) => action.verbs.some(isTyped));
  let result: ActionResult = candidates.length > 0 ? "no_noun" : "unknown";
  for (const action of candidates.sort(mostSpecificFirst)) {
    const { remainder, thing } = readNoun(object, action, message);
    if (remainder === undefined || !isMeantFor(object, player, rest, remainder)) continue;
    const fn = typeof action.handler === "string" ? program.function(action.handler) : action.handler;
    if (!fn) {
      object.world.reports.error(
        object.id,
        `${action.where}: add_action: there is no global function ${action.handler} in ${pathOf(object.id)}`,
      );
      return "stopped";
    }
    const handled = await object.start({
      label: `the action ${action.verbs[0]}`,
      fn,
      program,
      args: [{ handle: player }, remainder, ...(thing ? [{ handle: thing }] : [])],
      cause: envelope.cause,
      envelope,
      result: wasHandled,
    });
    if (handled) return "handled";
    result = "failed";
  }
  return result;
}

/**
 * Outside its builder's rooms a thing could collect what is mistyped. So it is given words only after its own name,
 * or one word after an action's noun, and never after the name of a player who is in the game.
 */
function isMeantFor({ world, id }: InWorld, player: ActorId, rest: string, remainder: string): boolean {
  if (remainder === "" || isHostOf(world, world.ownerOf(id), player)) return true;
  const words = withoutArticle(wordsOf(rest), grammarOf(world.text));
  if (world.places.online.has(playerId(world.accounts.keyFor(words[0] ?? "")))) return false;
  const followsName = cardOf(world, id).keywords.some((name) => `${words.join(" ")} `.startsWith(`${name} `));
  return followsName || (remainder !== rest && wordsOf(remainder).length === 1);
}

/** A handler passes a line on by returning false without a word to the player. */
export function wasHandled(results: Values, task: ScriptTask): boolean {
  return results.type(0) !== "boolean" || results.value(0) !== false || task.toldPlayer;
}

/** An action with a noun comes before one without, and a script's own before those that it inherited. */
function mostSpecificFirst(a: Action, b: Action): number {
  return Number(b.nouns.length > 0) - Number(a.nouns.length > 0) || Number(a.inherited) - Number(b.inherited);
}

interface Noun {
  /** What follows the noun. Undefined if the words do not begin with it. */
  readonly remainder?: string;
  /** The other thing within reach that the noun names. */
  readonly thing?: ActorId;
}

/** The noun may be typed as one of its names, or as any description of a thing that has it for a name. */
function readNoun(object: ObjectData, { nouns }: Action, { player, rest, named }: MessageOf<"act">): Noun {
  if (nouns.length === 0) return named?.isRepeat ? {} : { remainder: rest };
  const { world, id, declared } = object;
  const hasNoun = (names: readonly string[]): boolean => names.some((name) => nouns.includes(name));
  const own = cardOf(world, id).keywords;
  if (hasNoun(own) && isVeiledFrom(world, player, id)) return {};
  // One lamp's action is not for another lamp.
  const fits = named && (named.id === id || !hasNoun(own)) && hasNoun(cardOf(world, named.id).keywords);
  const thing = fits && named.id !== id ? named.id : undefined;
  if (fits && (named.isExact || named.isRepeat)) return { remainder: named.rest, thing };
  if (named?.isRepeat) return {};
  if (nouns.includes(rest)) return { remainder: "", thing };
  const families = [own, ...declared.scenery.map((item) => item.keywords)].filter(hasNoun);
  const remainder = afterName(grammarOf(world.text), [nouns, ...families].flat(), rest);
  return { remainder: remainder ?? (fits ? named.rest : undefined), thing };
}

/** What follows the longest of the names, with or without an article. */
function afterName(grammar: Grammar, names: readonly string[], text: string): string | undefined {
  const known = new Set(names.map((name) => termsOf(name).join(" ")));
  const longest = Math.max(...names.map((name) => termsOf(name).length));
  const words = text.split(/\s+/, longest + 1);
  // A name such as `+` or `a` must not be passed over as a mark or an article.
  const startsWithName = names.includes(words[0]?.toLowerCase() ?? "");
  for (let length = words.length; length > 0; length--) {
    const typed = words.slice(0, length);
    // A mark that stands alone after the name belongs to the rest.
    if (length > 1 && !/[\p{L}\p{N}]/u.test(typed.at(-1) ?? "")) continue;
    const terms = termsOf(typed.join(" "));
    if (startsWithName && length > 1 && (terms.length < length || !known.has(terms.join(" ")))) continue;
    if (known.has(terms.join(" ")) || known.has(grammar.withoutArticles(terms).join(" ")))
      return text.replace(new RegExp(`^(\\S+\\s*){${length}}`), "");
  }
  return undefined;
}
