// What someone who is banned is told, as markup.

import type { AddressBan } from "../accounts/address-bans.ts";
import type { Catalogue } from "../text/catalogue.ts";
import { plain } from "../text/markup.ts";

export function accountBanNotice(text: Catalogue, name: string, reason: string | undefined): string {
  return text.phrase(reason ? "login-banned-because" : "login-banned", { name, reason: plain(reason ?? "") });
}

export function addressBanNotice(text: Catalogue, { note, expires }: AddressBan): string {
  const banned = text.phrase(note ? "login-address-banned-because" : "login-address-banned", { reason: plain(note) });
  if (expires === null) return banned;
  const time = new Date(expires).toISOString().slice(0, 16).replace("T", " ");
  return `${banned}\n${text.phrase("login-ban-ends", { time })}`;
}
