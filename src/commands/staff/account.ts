// `account`: renames an account, deletes it, or gives it a new password.

import { type AccountChange, applyChange, deletionWarning } from "../../accounts/changes.ts";
import { samePassword } from "../../accounts/passwords.ts";
import { type Account, hasRole, keyOf, playerOf } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyModerating } from "../../world/authority.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { askSecretly } from "../playing/account.ts";

const USAGE = "account rename NAME NEW | account delete NAME | account passwd NAME";

type Act = (context: CommandContext, subject: Account, words: readonly string[]) => Promise<void> | void;

function checkMayChange({ player }: CommandContext, subject: Account, type: string): void {
  const isOwn = playerOf(subject) === player.id;
  if (isOwn && type === "passwd") throw new Refusal("To change your own, type: password");
  if (!(isOwn && type === "rename")) demand(denyModerating(player.account, subject));
}

/** Roles and names may have changed since the command was typed, so both are checked again. */
async function apply(context: CommandContext, subject: Account, change: AccountChange, more = ""): Promise<void> {
  const report = await applyChange(context.world, context.name, change, (account) => {
    if (keyOf(account) !== keyOf(subject) || !hasRole(context.player.account.role, "wizard"))
      throw new Refusal("That account, or your role, has just changed. Nothing was done.");
    checkMayChange(context, account, change.type);
  }).catch(asMarkup);
  context.tell(`${report} ${more}`.trim());
}

function asMarkup(error: unknown): never {
  throw error instanceof Refusal ? new Refusal(plain(error.message)) : error;
}

const rename: Act = (context, subject, words) => {
  const [to, ...extra] = words.length > 1 && words[0]?.toLowerCase() === "to" ? words.slice(1) : words;
  if (!to || extra.length > 0) throw new Refusal(`Give one new name, as in: account rename ${subject.name} NEW`);
  return apply(context, subject, { type: "rename", name: subject.name, to });
};

const remove: Act = (context, subject, words) => {
  const { name } = subject;
  if (words.join(" ").toLowerCase() === "yes") return apply(context, subject, { type: "delete", name });
  return context.tell(`${deletionWarning(subject)}\nIf you are sure: account delete ${name} yes`);
};

const passwd: Act = (start, subject, words) => {
  const { name } = subject;
  if (words.length > 0)
    start.tell("What followed the name is ignored, since a password is never typed where it shows.");
  askSecretly(start, { key: "password-change-new" }, (second, chosen) =>
    askSecretly(second, { key: "password-change-again" }, async (last, repeated) => {
      if (!samePassword(chosen, repeated)) throw last.refusal("password-change-differ");
      const password = await last.world.accounts.hash(chosen);
      last.player.interact(undefined);
      const isPlaying = last.world.logins.get(playerOf(subject)) !== undefined;
      await apply(
        last,
        subject,
        { type: "passwd", name, password },
        isPlaying ? `To log them out too: boot ${name}` : "",
      );
    }),
  );
};

const ACTS = new Map(Object.entries({ rename, delete: remove, passwd }));

// A careless line may hold a password. So the change is audited in place of the line, and no refusal repeats a word.
export const account: Command = {
  name: "account",
  usage: USAGE,
  help: "Renames an account, which keeps all that it has; deletes one with its personal data, once you confirm; or asks you for its new password.",
  group: "Running the game",
  role: "wizard",
  yields: true,
  // No script may collect a password in the name of this command.
  isMeant: (_context, rest) => /\bpassw(or)?d\b/i.test(rest),
  run(context, rest): Promise<void> | void {
    const [verb = "", name, ...words] = rest.replace(/["']/g, "").trim().split(/\s+/);
    const type = verb.toLowerCase().replace(/^password$/, "passwd");
    const act = ACTS.get(type);
    if (!act || !name) throw new Refusal(`Try: ${USAGE}`);
    const subject = context.world.accounts.findTyped(name);
    if (!subject) throw new Refusal("There is no player by that name.");
    checkMayChange(context, subject, type);
    return act(context, subject, words);
  },
};
