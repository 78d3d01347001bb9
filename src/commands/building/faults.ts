// Tells builders and wizards of scripts that do not load, which may have failed while nobody was there to see.

import { hasRole } from "../../protocol/accounts.ts";
import { accountOf, type Owner } from "../../protocol/ids.ts";
import { plain } from "../../text/markup.ts";
import { shorten } from "../../text/shorten.ts";
import { shortfallOf, spentToday } from "../../world/budget.ts";
import type { CommandContext } from "../context.ts";
import { authorityOf } from "./paths.ts";

const SHOWN_AT_LOGIN = 5;

/** A wizard answers for the world's scripts, as well as for those in their home and areas. */
export function ownersOf(context: CommandContext): ReadonlySet<Owner> {
  const key = accountOf(context.id);
  return new Set([authorityOf(context), key, ...context.world.areas.of(key).map(({ path }) => path)]);
}

/** A builder's name, or an area's path. */
export function typedOwner({ world }: CommandContext, typed: string): Owner {
  const area = world.areas.all().find(({ path }) => path.toLowerCase() === typed.toLowerCase().replace(/\/$/, ""));
  return area?.path ?? world.accounts.keyFor(typed);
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
  for (const area of context.world.areas.of(accountOf(context.id)))
    for (const reward of spentToday(context.world, area).refused) context.tell(shortfallOf(area, reward));
}
