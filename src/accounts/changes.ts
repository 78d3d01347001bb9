// The changes to accounts that staff ask for, in the game or through the program. Each is audited in its own commit.

import { type Account, keyOf, type Role } from "../protocol/accounts.ts";
import { Refusal } from "../protocol/errors.ts";
import type { Clock } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Accounts } from "./accounts.ts";
import type { Admission } from "./admission.ts";
import { writeAudit } from "./audit.ts";
import { Network } from "./networks.ts";
import type { PasswordHash } from "./passwords.ts";

export type AccountChange =
  | { readonly type: "add"; readonly name: string; readonly role: Role; readonly password: PasswordHash }
  | { readonly type: "passwd"; readonly name: string; readonly password: PasswordHash }
  | { readonly type: "rename"; readonly name: string; readonly to: string }
  | { readonly type: "delete"; readonly name: string }
  | { readonly type: "unban"; readonly address: string };

export interface Registry {
  readonly journal: Journal;
  readonly clock: Clock;
  readonly accounts: Accounts;
  readonly admission: Admission;
}

/** Who the audit says made a change that came through the program. No account can have this name. */
export const PROGRAM = "(program)";

/** Gives what to tell whoever asked, as plain text. `allow` may refuse the account, as it is when the change is made. */
export function applyChange(
  registry: Registry,
  who: string,
  change: AccountChange,
  allow?: (account: Account) => void,
): Promise<string> {
  const { journal, accounts, admission } = registry;
  const done = (act: string): string => {
    writeAudit(registry, who, act);
    return `${act.charAt(0).toUpperCase()}${act.slice(1)}.`;
  };
  return journal.exclusive(() => {
    if (change.type === "unban") return done(`lifted the ban of ${liftBan(admission, change.address)}`);
    if (change.type === "add")
      return done(`added the ${change.role} ${accounts.add(change.name, change.role, change.password).name}`);
    const account = accountNamed(accounts, change.name);
    allow?.(account);
    switch (change.type) {
      case "passwd":
        accounts.setPasswordHash(account.name, change.password);
        return done(`changed the password of ${account.name}`);
      case "rename":
        return done(`renamed ${account.name} to ${accounts.rename(account.name, change.to).name}`);
      case "delete":
        accounts.delete(account.name);
        return done(`deleted the account ${account.name}`);
    }
  });
}

export function accountNamed(accounts: Accounts, name: string): Account {
  const account = accounts.findTyped(name);
  if (!account) throw new Refusal(`There is no account named ${name}.`);
  return account;
}

/** What to read before confirming. */
export function deletionWarning(account: Account): string {
  return [
    `That would delete the ${account.role} ${account.name} for good: the password, addresses, character, mail, drafts and past states.`,
    "What the character carries is destroyed, with its gold.",
    `Everything in /home/${keyOf(account)} is deleted, with its history. To keep any of it, first use mv.`,
    "The name becomes free, but whoever takes it inherits nothing.",
  ].join("\n");
}

export function networkOf(typed: string): Network {
  const network = Network.parse(typed);
  if (!network)
    throw new Refusal("That is not an address or a network, such as 192.0.2.7, 192.0.2.0/24 or 2001:db8::/48.");
  return network;
}

function liftBan({ bans }: Admission, typed: string): string {
  const network = networkOf(typed);
  const { text } = network;
  if (!bans.get(text)) {
    const wider = bans.covering(network)[0]?.network.text;
    throw new Refusal(
      wider ? `${text} has no ban of its own. It is part of the banned ${wider}.` : `${text} is not banned.`,
    );
  }
  bans.delete(text);
  return text;
}
