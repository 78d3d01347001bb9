// Talking to players and NPCs.

import { Refusal } from "../../../src/protocol/errors.ts";
import { accountOf, isPlayer, playerId } from "../../../src/protocol/ids.ts";
import { plain } from "../../../src/text/markup.ts";
import { mayHaveHook, unheeded } from "../../../src/world/hooks.ts";
import { match, meansAll } from "../../../src/world/matching.ts";
import { listenersIn, tell as tellPlayer } from "../../../src/world/speech.ts";
import { titleOf } from "../../../src/world/things.ts";
import type { Command } from "../command.ts";
import type { Doing } from "../doing.ts";
import { needs, notHere, quoted } from "../targets.ts";

/** How long `say` waits for listeners' answers, so that they come before the prompt. */
const HEARING = { deadlineMs: 250, onParked: () => true };

function checkVoice({ world, name }: Doing): void {
  if (world.accounts.isMuted(name)) throw new Refusal("You have been muted.");
}

export const say: Command = {
  name: "say",
  usage: "say TEXT, or 'TEXT",
  help: "Speaks to the room.",
  group: "People",
  async run(doing, rest): Promise<void> {
    needs(rest, "Say what?");
    checkVoice(doing);
    const text = plain(rest);
    doing.tell(`You say, "${text}"`);
    doing.tellOthers(`${doing.name} says, "${text}"`);
    const message = { type: "hook", name: "on_hear", args: [{ handle: doing.id }, text] } as const;
    await Promise.all(
      listenersIn(doing.world, doing.room, doing.id).map((id) => doing.ask(id, message, HEARING).catch(unheeded)),
    );
  },
};

export const emote: Command = {
  name: "emote",
  usage: "emote TEXT, or :TEXT",
  help: "Shows the room what you do: `emote bows.`",
  group: "People",
  run(doing, rest): void {
    needs(rest, "Emote what?");
    checkVoice(doing);
    const text = `${doing.name}${/^['’,]/.test(rest) ? "" : " "}${plain(rest)}`;
    doing.tell(text);
    doing.tellOthers(text);
  },
};

export const tell: Command = {
  name: "tell",
  usage: "tell PLAYER TEXT",
  help: "Speaks privately to a player anywhere in the game.",
  group: "People",
  run(doing, rest): void {
    const [, name = "", words = ""] = /^(\S+?)[,:]?\s+(.+)$/s.exec(rest) ?? [];
    needs(words, "Tell whom what?");
    checkVoice(doing);
    // Only a whole name will do, so that a private word never goes to the wrong person.
    const account = doing.world.accounts.find(name);
    if (!account) throw new Refusal(`There is no player called ${quoted(name)}.`);
    if (!doing.world.places.online.has(playerId(account.name)))
      throw new Refusal(`${account.name} is not in the game.`);
    doing.tell(`You tell ${account.name}, "${plain(words)}"`);
    tellPlayer(doing, playerId(account.name), `${doing.name} tells you, "${plain(words)}"`);
  },
};

export const who: Command = {
  name: "who",
  usage: "who",
  help: "Lists who is in the game.",
  group: "People",
  run(doing): void {
    const { accounts, places } = doing.world;
    const players = [...places.online].sort().flatMap((id) => accounts.find(accountOf(id)) ?? []);
    const lines = players.map(({ name, role }) => `  ${name}${role === "player" ? "" : ` (${role})`}`);
    doing.tell([`${players.length} in the game:`, ...lines].join("\n"));
  },
};

export const talk: Command = {
  name: "talk",
  usage: "talk [to] SOMEONE",
  help: "Starts a conversation. Answer its questions by typing; `/q` ends it, and `/` before a command runs the command.",
  group: "People",
  async run(doing, rest): Promise<void> {
    const { world } = doing;
    const words = rest.replace(/^(to|with)(\s+|$)/i, "");
    const things = [...doing.around, ...doing.carried];
    const talkers = things.filter(({ id }) => mayHaveHook(world, id, "on_talk"));
    if (meansAll(words) || (words === "" && talkers.length !== 1)) throw new Refusal("Talk to whom?");
    const partner = words === "" ? talkers[0] : (match(words, talkers)[0] ?? match(words, things)[0]);
    if (!partner) throw notHere(words);
    const title = titleOf(world, partner.id);
    if (!talkers.includes(partner)) {
      throw new Refusal(
        isPlayer(partner.id) ? `Use say or tell to speak to ${title}.` : `${title} has nothing to say.`,
      );
    }
    const message = { type: "hook", name: "on_talk", args: [{ handle: doing.id }] } as const;
    await doing.using(partner.id).ask(partner.id, message, { onParked: () => true });
  },
};
