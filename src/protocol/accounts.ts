// Who may log in, and as what.

import { type ActorId, accountKey, playerId } from "./ids.ts";

export const ROLES = ["player", "builder", "wizard", "admin"] as const;

export type Role = (typeof ROLES)[number];

export const SIGN_UPS = ["open", "invitation", "closed"] as const;

export type SignUps = (typeof SIGN_UPS)[number];

export interface Account {
  /** With a capital first letter, as others see it. */
  readonly name: string;
  readonly role: Role;
  /** Given only if it does not follow from the name: after a rename, or if the name has been another account's. */
  readonly key?: string;
}

/** What stands for the account in ids, paths and the store. It never changes, and no other account ever has it. */
export function keyOf({ name, key }: Account): string {
  return key ?? accountKey(name);
}

export function playerOf(account: Account): ActorId {
  return playerId(keyOf(account));
}

export function hasRole(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export function byName(one: Account, other: Account): number {
  return accountKey(one.name) < accountKey(other.name) ? -1 : 1;
}
