// Tells builders and wizards of scripts that do not load, which may have failed while nobody was there to see.

import { hasRole } from "../../protocol/accounts.ts";
import { accountOf, type Owner } from "../../protocol/ids.ts";
import { plain } from "../../text/markup.ts";
import { shorten } from "../../text/shorten.ts";
import type { CommandContext } from "../context.ts";
import { authorityOf } from "./paths.ts";

const SHOWN_AT_LOGIN = 5;

/** A wizard answers for the world's scripts, as well as for those in their home. */
export function ownersOf(context: CommandContext): ReadonlySet<Owner> {
  return new Set([authorityOf(context), accountOf(context.id)]);
}

/** Scripts that fail for one reason, such as a library that they share, give one message. */
export function faultsOf({ world }: CommandContext, owners: ReadonlySet<Owner>): string[] {
  const theirs = [...world.library.faults].filter(([path]) => owners.has(world.ownerOf(path)));
  return [...new Set(theirs.map(([, message]) => message))];
}

export function listFaults(faults: readonly string[], most: number): string[] {
  if (faults.length === 0) return [];
  const more = faults.length > most ? [`  and ${faults.length - most} more`] : [];
  return [
    "#rSome scripts do not load:#k",
    ...faults.slice(0, most).map((fault) => `  ${plain(shorten(fault))}`),
    ...more,
  ];
}

/** Lines on what has gone wrong with these owners' scripts. There are none if all is well. */
export function troubleOf(context: CommandContext, owners: ReadonlySet<Owner>): string[] {
  const faults = faultsOf(context, owners);
  const standing = new Set(faults);
  const reports = [...owners].flatMap((owner) => context.world.reports.of(owner, "error"));
  const lines = listFaults(faults, SHOWN_AT_LOGIN);
  if (reports.some(({ text }) => !standing.has(text))) lines.push("There have been errors since the server started.");
  return lines;
}

export function warnAtLogin(context: CommandContext): void {
  const lines = hasRole(context.player.account.role, "builder") ? troubleOf(context, ownersOf(context)) : [];
  if (lines.length > 0) context.tell([...lines, "To read more, type: errors"].join("\n"));
}
