// Keeping order: `boot`, `ban`, `mute`, `wall` and `shutdown`.

import { applyChange } from "../../accounts/changes.ts";
import { type Account, playerOf } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import type { ActorId } from "../../protocol/ids.ts";
import type { Steps } from "../../runtime/steps.ts";
import { plain } from "../../text/markup.ts";
import { askOnce } from "../../world/agent.ts";
import { demand, denyModerating } from "../../world/authority.ts";
import { overseers } from "../../world/nodes.ts";
import { tell } from "../../world/speech.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { needs, quoted } from "../targets.ts";
import { banAddress, beginsWithAddress, splitAddress } from "./addresses.ts";
import { spanAndNote } from "./register-entries.ts";

const FOR_WIZARDS = { group: "Running the game", role: "wizard", audited: true } as const;

/** `NAME [REASON]`. */
function subjectOf(context: CommandContext, rest: string): [Account, string] {
  const [, name = "", reason = ""] = /^(\S*)\s*(.*)$/s.exec(rest) ?? [];
  needs(name, "Whom?");
  const account = context.world.accounts.findTyped(name);
  if (!account) throw new Refusal(`There is no player called ${quoted(name)}.`);
  demand(denyModerating(context.player.account, account));
  return [account, reason];
}

/** `done` is what the wizard is told afterwards. */
function sendAway(
  context: CommandContext,
  account: Account,
  key: string,
  reason: string,
  done: string[],
): Promise<void> {
  const text = context.phrase(key, { name: context.name, reason: plain(reason) });
  return runWorkflow(context, sendingAway(playerOf(account), text, done));
}

const sendingAway = defineWorkflow(
  "send away",
  async (context: CommandContext, steps: Steps, player: ActorId, text: string, done: string[]) => {
    await askOnce(context, steps, player, { type: "boot", text });
    for (const line of done) context.tell(line);
  },
);

function muting(name: string, muted: boolean, help: string): Command {
  return {
    ...FOR_WIZARDS,
    name,
    usage: `${name} NAME`,
    help,
    run(context, rest): void {
      const [account] = subjectOf(context, rest);
      context.world.accounts.setMuted(account.name, muted);
      context.tell(`${account.name} is ${muted ? "now" : "no longer"} muted.`);
      tell(context, playerOf(account), context.phrase(muted ? "staff-muted" : "staff-unmuted", { name: context.name }));
    },
  };
}

export const MODERATION: readonly Command[] = [
  {
    ...FOR_WIZARDS,
    name: "boot",
    usage: "boot NAME [REASON]",
    help: "Takes a player out of the game. They can log in again.",
    async run(context, rest): Promise<void> {
      const [account, reason] = subjectOf(context, rest);
      if (!context.world.logins.get(playerOf(account))) throw new Refusal(`${account.name} is not in the game.`);
      await sendAway(context, account, reason ? "staff-booted-because" : "staff-booted", reason, [
        `You boot ${account.name}.`,
      ]);
    },
  },
  {
    ...FOR_WIZARDS,
    name: "ban",
    usage: "ban NAME [REASON] | ban ADDRESS[/BITS] [SPAN] [REASON]",
    help: "Takes a player out of the game, and refuses their logins until `unban`. Or does so to all but wizards and admins at an address or network, for a span such as 2h or 7d if one is given.",
    async run(context, rest): Promise<void> {
      if (beginsWithAddress(rest)) return banAddress(context, rest);
      const [account, reason] = subjectOf(context, rest);
      context.world.accounts.setBan(account.name, reason);
      const done = [`${account.name} is now banned.`];
      if (spanAndNote(reason)[0] !== undefined)
        done.push(`Only the ban of an address can be timed. This one lasts until you type: unban ${account.name}`);
      await sendAway(context, account, reason ? "staff-banned-because" : "staff-banned", reason, done);
    },
  },
  {
    ...FOR_WIZARDS,
    name: "unban",
    usage: "unban NAME | unban ADDRESS[/BITS]",
    help: "Lets a banned player log in again, or lifts the ban of an address or network.",
    async run(context, rest): Promise<void> {
      if (beginsWithAddress(rest)) {
        const [address] = splitAddress(rest);
        return context.tell(await applyChange(context.world, context.name, { type: "unban", address }));
      }
      const [{ name }] = subjectOf(context, rest);
      context.world.accounts.setBan(name, undefined);
      context.tell(`${name} is no longer banned.`);
    },
  },
  muting("mute", true, "Stops a player from speaking, until `unmute`."),
  muting("unmute", false, "Lets a muted player speak again."),
  {
    ...FOR_WIZARDS,
    name: "wall",
    usage: "wall TEXT",
    help: "Announces something to everyone in the game.",
    run(context, rest): void {
      needs(rest, "Announce what?");
      for (const player of context.world.logins.players())
        tell(context, player, context.phrase("staff-announces", { name: context.name, text: plain(rest) }));
    },
  },
  {
    ...FOR_WIZARDS,
    name: "shutdown",
    usage: "shutdown",
    help: "Stops the server cleanly, with every node of a cluster. It does not start again by itself.",
    run(context, rest): void {
      if (rest !== "")
        throw new Refusal("It stops the server at once, and takes nothing after it. To warn people, use wall.");
      context.tell("You stop the server.");
      const { router, nodes } = context.world;
      for (const overseer of overseers(nodes)) router.send(context.id, overseer, { type: "shut_down" }, context.cause);
    },
  },
];
