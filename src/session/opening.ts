// Reads a line typed at the first prompt.

import type { Accounts } from "../accounts/accounts.ts";
import { nameFault, shownName } from "../accounts/names.ts";
import { passwordFault } from "../accounts/passwords.ts";

export type Opening =
  /** The line leads nowhere. The text says what would. */
  | { readonly type: "advise"; readonly text: string }
  | { readonly type: "ask_password" | "offer_sign_up" | "ask_new_password"; readonly name: string }
  | { readonly type: "connect" | "create"; readonly name: string; readonly password: string };

export const LOGIN_HELP = [
  "Type your name to log in, or a new name to sign up.",
  "In one line: #econnect NAME PASSWORD#n or #ecreate NAME PASSWORD#n. To leave: #equit#n.",
  "With a screen reader, type: #edisplay reader on#n",
].join("\n");

// Nothing that was typed is repeated unless it is a valid name, since it may be a password in the wrong place.
export function readOpening(line: string, accounts: Accounts): Opening {
  const [first, rest] = firstWord(line);
  const verb = first.toLowerCase();
  const [name, password] = firstWord(rest);
  if (verb === "connect" && name) return connect(name, password, accounts);
  if (verb === "create" && name) return create(name, password, accounts);
  if (rest || ["", "help", "?", "connect", "create"].includes(verb)) return advise(LOGIN_HELP);
  const account = accounts.find(first);
  if (account) return { type: "ask_password", name: account.name };
  const fault = nameFault(first);
  return fault ? advise(fault) : { type: "offer_sign_up", name: shownName(first) };
}

function connect(typed: string, password: string, accounts: Accounts): Opening {
  const name = accounts.find(typed)?.name;
  if (name) return password ? { type: "connect", name, password } : { type: "ask_password", name };
  const wanted = shownName(typed);
  return advise(nameFault(typed) ?? `There is no account named ${wanted}. To sign up: #ecreate ${wanted} PASSWORD#n`);
}

function create(typed: string, password: string, accounts: Accounts): Opening {
  const fault = accounts.newNameFault(typed) ?? (password ? passwordFault(password) : undefined);
  if (fault) return advise(fault);
  const name = shownName(typed);
  return password ? { type: "create", name, password } : { type: "ask_new_password", name };
}

function advise(text: string): Opening {
  return { type: "advise", text };
}

function firstWord(text: string): [word: string, rest: string] {
  const trimmed = text.trim();
  const end = trimmed.search(/\s/);
  return end < 0 ? [trimmed, ""] : [trimmed.slice(0, end), trimmed.slice(end).trim()];
}
