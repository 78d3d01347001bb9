// Forming parties.

import { type ActorId, playerId } from "../../protocol/ids.ts";
import { fold } from "../../text/fold.ts";
import { link, plain } from "../../text/markup.ts";
import { announceParting } from "../../world/party-upkeep.ts";
import { tell } from "../../world/speech.ts";
import { titleOf } from "../../world/things.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { heeding } from "./speaking.ts";

const LARGEST_PARTY = 100;
/** No more than this of a name that is nobody's is shown back. */
const LONGEST_NAME = 60;

export function showParty(context: CommandContext): void {
  const { world } = context;
  const members = world.parties.of(context.id).map((member, index) => {
    const name = titleOf(world, member);
    const isAway = !world.places.online.has(member);
    if (index === 0) return context.phrase(isAway ? "party-member-leader-away" : "party-member-leader", { name });
    return isAway ? context.phrase("party-member-away", { name }) : name;
  });
  if (members.length === 1) context.tell(context.phrase("party-alone"));
  else context.tell(context.phrase("party-members", { members: members.join(", ") }));
}

function playerCalled({ world }: CommandContext, name: string): ActorId {
  return playerId(world.accounts.keyFor(name));
}

function invite(context: CommandContext, name: string): void {
  const { world, id } = context;
  const guest = playerCalled(context, name);
  const members = world.parties.of(id);
  if (name === "") throw context.refusal("party-invite-whom");
  if (!world.places.online.has(guest)) throw context.refusal("party-invite-nobody", { name: plain(name) });
  if (members[0] !== id) throw context.refusal("party-not-leader");
  if (members.includes(guest)) throw context.refusal(guest === id ? "party-invite-self" : "party-invite-member");
  if (heeding(context, [guest]).length === 0)
    throw context.refusal("party-invite-ignored", { name: titleOf(world, guest) });
  world.parties.invite(id, guest);
  context.tell(context.phrase("party-invite-done", { name: titleOf(world, guest) }));
  const [verb, accept] = ["words-command-party", "words-party-join"].map((key) => world.text.words(key)[0]);
  const command = link(`${verb} ${accept} ${context.name}`);
  tell(context, guest, context.phrase("party-invited", { name: context.name, command }));
}

function join(context: CommandContext, name: string): void {
  const { world, id } = context;
  const leader = world.parties.invitersOf(id).find((inviter) => name === "" || inviter === playerCalled(context, name));
  if (!leader) throw context.refusal(name ? "party-join-uninvited-by" : "party-join-uninvited", { name: plain(name) });
  if (world.parties.of(id).length > 1) throw context.refusal("party-join-already");
  const members = world.parties.of(leader);
  if (members.length >= LARGEST_PARTY) throw context.refusal("party-join-full", { count: LARGEST_PARTY });
  world.parties.join(id, leader);
  context.tell(context.phrase("party-join-done", { name: titleOf(world, leader) }));
  for (const member of members) tell(context, member, context.phrase("party-join-seen", { name: context.name }));
}

function leave(context: CommandContext): void {
  if (context.world.parties.of(context.id).length === 1) throw context.refusal("party-none");
  announceParting(context, context.world.parties.leave(context.id));
  context.tell(context.phrase("party-leave-done"));
}

const SUBCOMMANDS = Object.entries({
  "words-party-invite": invite,
  "words-party-join": join,
  "words-party-leave": leave,
});

export const party: Command = {
  name: "party",
  group: "People",
  run(context, rest): Promise<void> {
    const [word = "", name = ""] = rest.toLowerCase().split(/\s+/);
    const isBegun = (key: string): boolean =>
      context.world.text.words(key).some((whole) => fold(whole).startsWith(fold(word)));
    const action = word === "" ? showParty : SUBCOMMANDS.find(([key]) => isBegun(key))?.[1];
    if (!action) throw context.refusal("party-usage", { usage: context.phrase("usage-party") });
    return context.world.journal.exclusive(() => action(context, name.slice(0, LONGEST_NAME)));
  },
};
