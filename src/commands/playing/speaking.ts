// Talking to players and NPCs.

import { byName, playerOf } from "../../protocol/accounts.ts";
import { type ActorId, isPlayer, WORLD } from "../../protocol/ids.ts";
import { entriesOf, isHandle, isTable } from "../../protocol/values.ts";
import { cardField } from "../../protocol/world.ts";
import { plain } from "../../text/markup.ts";
import { yieldsName } from "../../world/authority.ts";
import { fire } from "../../world/events.ts";
import { grammarOf } from "../../world/grammar.ts";
import { ignoreCallFailure, mayHaveHook } from "../../world/hooks.ts";
import { afterLink, pickOne } from "../../world/matching.ts";
import { isConnected, keepMissed, missedBy } from "../../world/missed.ts";
import { quotation } from "../../world/patterns.ts";
import type { Place } from "../../world/places.ts";
import { listenersIn, playersIn, tellEach } from "../../world/speech.ts";
import { cardOf, titleOf } from "../../world/things.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { find, needs, notHere } from "../targets.ts";

/** How long `say` waits for listeners' answers, so that they come before the prompt. */
const HEARING = { deadlineMs: 250, onParked: () => true };
const MOST_MISSED_TELLS = 20;

function checkVoice(context: CommandContext): void {
  if (context.world.accounts.isMuted(context.name)) throw context.refusal("say-muted");
}

/** The speaker's cache key `ignored_by` is a set of players, so that speaking asks nothing of anyone. */
export function heeding({ player }: CommandContext, listeners: readonly ActorId[]): readonly ActorId[] {
  const ignoredBy = player.record.read("cache", "", "ignored_by");
  if (!isTable(ignoredBy)) return listeners;
  const deaf = new Set(entriesOf(ignoredBy).map(([key]) => (isHandle(key) ? key.handle : "")));
  return listeners.filter((listener) => !deaf.has(listener));
}

/** Clients that gather speech in a window of its own are told that this is speech. */
function speak(
  context: CommandContext,
  channel: string,
  ownText: string,
  text: string,
  listeners: readonly ActorId[],
): void {
  const view = { shows: "speech", channel, talker: context.name, text } as const;
  context.player.tell(ownText, context.cause, { ...view, text: ownText });
  tellEach(context, heeding(context, listeners), text, view);
}

function othersHere({ world, room, id }: CommandContext): ActorId[] {
  return playersIn(world, room).filter((player) => player !== id);
}

export const say: Command = {
  name: "say",
  group: "People",
  async run(context, rest): Promise<void> {
    needs(rest, context.phrase("say-what"));
    checkVoice(context);
    const text = plain(rest);
    const heard = context.phrase("say-heard", { player: context.name, text });
    speak(context, "say", context.phrase("say-done", { text }), heard, othersHere(context));
    const message = { type: "hook", name: "on_hear", args: [{ handle: context.id }, text] } as const;
    await Promise.all(
      listenersIn(context.world, context.room, context.id).map((id) =>
        context.ask(id, message, HEARING).catch(ignoreCallFailure),
      ),
    );
  },
};

export const emote: Command = {
  name: "emote",
  group: "People",
  run(context, rest): void {
    needs(rest, context.phrase("emote-what"));
    checkVoice(context);
    const text = context.phrase(/^['’,]/.test(rest) ? "emote-joined" : "emote-seen", {
      player: context.name,
      text: plain(rest),
    });
    speak(context, "emote", text, text, othersHere(context));
  },
};

export const tell: Command = {
  name: "tell",
  group: "People",
  async run(context, rest): Promise<void> {
    const [, name = "", words = ""] = /^(\S+?)[,:]?\s+(.+)$/s.exec(rest) ?? [];
    needs(words, context.phrase("tell-what"));
    checkVoice(context);
    // Only a whole name will do, so that a private word never goes to the wrong person.
    const account = context.world.accounts.findTyped(name);
    if (!account) throw context.refusal("tell-nobody", { name: quotation(name) });
    const listener = playerOf(account);
    if (!context.world.places.online.has(listener)) throw context.refusal("tell-absent", { player: account.name });
    if (heeding(context, [listener]).length === 0) throw context.refusal("tell-ignored", { player: account.name });
    const text = plain(words);
    const heard = context.phrase("tell-heard", { player: context.name, text });
    const kept = !isConnected(context.world, listener) && (await keepTell(context, listener, heard));
    speak(context, "tell", context.phrase("tell-done", { player: account.name, text }), heard, kept ? [] : [listener]);
    if (kept) return context.tell(context.phrase("tell-kept", { player: account.name }));
    const note = { type: "write", tier: "attribute", key: "told_by", value: { handle: context.id } } as const;
    context.ask(listener, note).catch(ignoreCallFailure);
  },
};

/** Gives false if the listener has come back meanwhile. */
async function keepTell(context: CommandContext, listener: ActorId, text: string): Promise<boolean> {
  const { world, id } = context;
  const waiting = await missedBy(world, listener);
  return world.journal.exclusive(() => {
    if (isConnected(world, listener)) return false;
    if (waiting.length >= MOST_MISSED_TELLS)
      throw context.refusal("tell-not-kept", { player: titleOf(world, listener) });
    keepMissed(world, listener, { text, teller: id }, waiting.length);
    return true;
  });
}

export const who: Command = {
  name: "who",
  takesNoWords: true,
  group: "People",
  run(context): void {
    const { accounts, places } = context.world;
    const players = [...places.online].flatMap((id) => accounts.of(id) ?? []).sort(byName);
    const lines = players.map((account) => {
      const { name, role } = account;
      const player = role === "player" ? name : context.phrase("who-staff", { player: name, role });
      const byline = cardField(cardOf(context.world, playerOf(account)), "byline");
      return `  ${typeof byline === "string" ? context.phrase("who-byline", { player, byline }) : player}`;
    });
    context.tell([context.phrase("who-heading", { count: players.length }), ...lines].join("\n"));
  },
};

export const talk: Command = {
  name: "talk",
  group: "People",
  async run(context, rest): Promise<void> {
    const { world } = context;
    const things = [...context.around, ...context.carried];
    const words = afterLink(rest, ["to", "with"], things, grammarOf(world.text)) ?? rest;
    const talks = ({ id }: Place): boolean => mayHaveHook(world, id, "on_talk");
    const talkers = things.filter((thing) => talks(thing) && !yieldsName(thing));
    const obvious = talkers.length > 0 ? talkers : things.filter(talks);
    const found = find(context, words, things);
    if (found.form === "all" || (words === "" && obvious.length !== 1)) throw context.refusal("talk-what");
    // A builder's thing that must yield gains nothing over a player by being able to talk.
    const others = things.filter((thing) => talks(thing) || world.ownerOf(thing.id) === WORLD);
    const among = (some: readonly Place[]): Place | undefined => pickOne(find(context, words, some));
    const partner = words === "" ? obvious[0] : (among(talkers) ?? among(others) ?? pickOne(found));
    if (!partner) throw notHere(context, words);
    await fire(context, context.id, { name: "talk", target: partner.id }, () => converse(context, partner.id));
  },
};

async function converse(context: CommandContext, partner: ActorId): Promise<boolean> {
  const title = titleOf(context.world, partner);
  if (!mayHaveHook(context.world, partner, "on_talk")) {
    throw context.refusal(isPlayer(partner) ? "talk-to-player" : "talk-silent", { partner: title });
  }
  const message = { type: "hook", name: "on_talk", args: [{ handle: context.id }] } as const;
  await context.using(partner).ask(partner, message, { onParked: () => true });
  return true;
}
