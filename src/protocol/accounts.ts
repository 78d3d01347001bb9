// Who may log in, and as what.

export const ROLES = ["player", "builder", "wizard", "admin"] as const;

export type Role = (typeof ROLES)[number];

export interface Account {
  /** With a capital first letter, as others see it. */
  readonly name: string;
  readonly role: Role;
}

export function hasRole(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}
