// Reads a line typed at the first prompt.

import type { Accounts } from "../accounts/accounts.ts";
import type { Admission } from "../accounts/admission.ts";
import { shownName } from "../accounts/names.ts";
import { passwordFault } from "../accounts/passwords.ts";
import type { Catalogue } from "../text/catalogue.ts";
import { firstWord } from "./first-word.ts";

export type Opening =
  /** The line leads nowhere. The text says what would. */
  | { readonly type: "advise"; readonly text: string }
  | ({ readonly type: "ask_password" | "offer_sign_up" | "ask_new_password" } & Named)
  | ({ readonly type: "connect" | "create"; readonly password: string } & Named);

export interface Named {
  readonly name: string;
  /** The code in `create NAME:CODE`. */
  readonly invitation?: string | undefined;
}

interface Services {
  readonly accounts: Accounts;
  readonly admission?: Admission | undefined;
  readonly text: Catalogue;
}

// Nothing that was typed is repeated unless it is a valid name, since it may be a password in the wrong place.
export function readOpening(line: string, services: Services): Opening {
  const { accounts, text } = services;
  const [first, rest] = firstWord(line);
  const verb = loginVerb(first, text);
  const [name, password] = firstWord(rest);
  if (verb && name) return (verb === "connect" ? connect : create)(name, password, services);
  // An account comes before a word, since it may be older than the world's language.
  const account = rest ? undefined : accounts.find(first);
  if (account) return { type: "ask_password", name: account.name };
  if (rest || verb || !first || text.isWord("words-command-help", first)) return advise(loginHelp(services));
  const fault = signUpFault(first, services);
  return fault ? advise(fault) : { type: "offer_sign_up", name: shownName(first) };
}

export function loginHelp({ admission, text }: Services): string {
  const signUps = admission?.signUps ?? "open";
  if (signUps === "closed") return text.phrase("login-help-closed");
  return text.phrase("login-help") + (signUps === "open" ? "" : `\n${text.phrase("login-invitation-needed")}`);
}

function signUpFault(name: string, { accounts, admission, text }: Services): string | undefined {
  if (admission?.signUps !== "closed") return accounts.newNameFault(name);
  return text.phrase(accounts.find(name) ? "login-sign-ups-closed" : "login-no-account-closed");
}

/** Whether it is `connect` or `create` with a name. */
export function isOneLineLogin(line: string, text: Catalogue): boolean {
  const [first, rest] = firstWord(line);
  return rest !== "" && loginVerb(first, text) !== undefined;
}

function loginVerb(word: string, text: Catalogue): "connect" | "create" | undefined {
  if (text.isWord("words-login-connect", word)) return "connect";
  return text.isWord("words-login-create", word) ? "create" : undefined;
}

function connect(typed: string, password: string, services: Services): Opening {
  const { accounts, text } = services;
  const name = accounts.find(typed)?.name;
  if (name) return password ? { type: "connect", name, password } : { type: "ask_password", name };
  return advise(signUpFault(typed, services) ?? text.phrase("login-no-account", { name: shownName(typed) }));
}

function create(word: string, password: string, services: Services): Opening {
  const [typed = "", invitation] = services.admission?.signUps === "invitation" ? word.split(":", 2) : [word];
  const fault = signUpFault(typed, services) ?? (password ? passwordFault(password, services.text) : undefined);
  if (fault) return advise(fault);
  const name = shownName(typed);
  return password ? { type: "create", name, password, invitation } : { type: "ask_new_password", name, invitation };
}

function advise(text: string): Opening {
  return { type: "advise", text };
}
