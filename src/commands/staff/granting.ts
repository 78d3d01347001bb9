// `grant NAME /AREA` and `revoke NAME /AREA`.

import { type Account, hasRole, keyOf, playerOf } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import { areaOf, isPath, type Path, scriptKind } from "../../protocol/ids.ts";
import { loadOnTrial } from "../../sdk/trial-load.ts";
import { plain } from "../../text/markup.ts";
import { type Area, isIn } from "../../world/areas.ts";
import { demand, denyManagingAreas } from "../../world/authority.ts";
import { foundArea, namersOf, newArea, reliantOn, scriptsIn, whyNoArea } from "../../world/granting.ts";
import { tell } from "../../world/speech.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { quoted } from "../targets.ts";

const MOST_LISTED = 10;

function listed(lines: readonly string[]): string {
  const more = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [];
  return [...lines.slice(0, MOST_LISTED), ...more].map((line) => `\n  ${plain(line)}`).join("");
}

/** A folder's name is read in any case, and with or without its slashes. */
export function typedFolder({ world }: CommandContext, typed: string): Path {
  const folder = `/${typed.normalize().replace(/^\/+|\/+$/g, "")}`;
  if (!isPath(folder)) throw new Refusal(`${quoted(typed)} is not an area. One looks like /forest.`);
  const known = [...world.areas.all().map(({ path }) => path), ...[...world.library.paths()].map(areaOf)];
  if (known.includes(folder)) return folder;
  return known.find((other) => other.toLowerCase() === folder.toLowerCase()) ?? folder.toLowerCase();
}

export function grantedArea({ world }: CommandContext, folder: Path): Area {
  const area = world.areas.named(folder);
  if (!area) throw new Refusal(`${folder} has not been granted. To list the areas, type: areas`);
  return area;
}

/** `NAME /AREA`, in either order, and with `to` or `from` between them if one likes. */
function builderAndFolder(context: CommandContext, verb: string, rest: string): [Account, Path] {
  demand(denyManagingAreas(context.player.account));
  const words = rest
    .replace(/["']/g, "")
    .replace(/\s+(to|from)\s+/i, " ")
    .split(/\s+/);
  const [name, folder] = words[0]?.includes("/") ? words.toReversed() : words;
  if (!name || !folder || words.length > 2) throw new Refusal(`Type ${verb}, a name and an area: ${verb} ann /forest`);
  const account = context.world.accounts.findTyped(name);
  if (!account) throw new Refusal(`There is no player called ${quoted(name)}.`);
  return [account, typedFolder(context, folder)];
}

/** Loads every script that the fence would touch as if it stood already, and gives what would break. */
async function breakages({ world, cause }: CommandContext, area: Area): Promise<string[]> {
  const { library, limits, places, scheduler } = world;
  const areas = world.areas.with(area);
  const fenced = { ...world, areas, ownerOf: areas.ownerOf };
  const own = scriptsIn(world, area.path);
  const faults = new Set<string>();
  let bytes = 0;
  for (const path of [...own, ...reliantOn(world, area.path)]) {
    await scheduler.inTurn({ ...cause, fresh: false }, () => {
      if (!library.source(path) || library.faults.has(path)) return;
      const { trial, outcome } = loadOnTrial(fenced, path, (needed) => library.source(needed));
      if (isIn(area.path, path)) bytes += trial.bytes;
      if (outcome instanceof Error)
        faults.add(outcome.message.startsWith("/") ? outcome.message : `${path}: ${outcome.message}`);
    });
  }
  for (const path of namersOf(world, area.path))
    if (scriptKind(path) === "data") faults.add(`${path}: the world's scenarios cannot use what is in an area`);
  const objects = own.reduce((sum, path) => sum + places.instancesOf(path).size, 0);
  if (objects > limits.builder_objects)
    faults.add(`it has ${objects} objects (limits.builder_objects is ${limits.builder_objects})`);
  if (bytes > limits.builder_code_bytes)
    faults.add(`its scripts take ${bytes} bytes (limits.builder_code_bytes is ${limits.builder_code_bytes})`);
  return [...faults];
}

async function checkedNewArea(context: CommandContext, folder: Path): Promise<Area> {
  const reason = whyNoArea(context.world, folder);
  if (reason) throw new Refusal(`${folder} cannot be granted: ${reason}.`);
  const area = newArea(context.world, folder);
  const faults = await breakages(context, area);
  if (faults.length > 0) throw new Refusal(`${folder} cannot be granted until these are mended:${listed(faults)}`);
  return area;
}

function notesOnNewArea({ world }: CommandContext, { path, budget }: Area): string[] {
  const own = scriptsIn(world, path);
  const namers = namersOf(world, path);
  const keepers = own.filter((script) => /\bcollection\s*[("']/.test(world.library.source(script)?.text ?? ""));
  return [
    own.length === 0
      ? `It has no scripts yet. If that is a slip, type: areas release ${path}`
      : "Its scripts no longer have the world's authority. What they are denied shows in: errors",
    `Its daily budget is ${budget.gold} gold, ${budget.items} in items and ${budget.xp} xp. To change that, type: areas budget ${path} gold N items N xp N`,
    ...(namers.length > 0 ? [`These name it, and can now call only its public exports:${listed(namers)}`] : []),
    ...(keepers.length > 0
      ? [`These now have the area's own collections, and not the world's:${listed(keepers)}`]
      : []),
  ];
}

export async function grantArea(context: CommandContext, rest: string): Promise<void> {
  const { world } = context;
  const [account, folder] = builderAndFolder(context, "grant", rest);
  const founded = world.areas.get(folder) ? undefined : await checkedNewArea(context, folder);
  const key = keyOf(account);
  const isPromoted = !hasRole(account.role, "builder");
  await world.journal.exclusive(() => {
    if (founded && !world.areas.get(folder)) foundArea(world, founded);
    const area = grantedArea(context, folder);
    world.areas.put({ ...area, builders: [...new Set([...area.builders, key])] });
    if (isPromoted) world.accounts.setRole(account.name, "builder");
  });
  const done = `${account.name} ${isPromoted ? "is now a builder, and builds" : "now builds"} in ${folder}.`;
  context.tell([done, ...(founded ? notesOnNewArea(context, founded) : [])].join("\n"));
  if (playerOf(account) !== context.id)
    tell(context, playerOf(account), context.phrase("staff-area-granted", { name: context.name, area: folder }));
}

/** For someone who has just been made a player. */
export function endGrants(context: CommandContext, account: Account): Promise<void> | undefined {
  const { world } = context;
  const paths = world.areas.of(keyOf(account)).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  return world.journal.exclusive(() => {
    world.areas.removeBuilder(keyOf(account));
    context.tell(`${account.name} no longer builds in ${paths.join(", ")}.`);
  });
}

export const revoke: Command = {
  name: "revoke",
  usage: "revoke NAME /AREA",
  help: "Takes an area away from one of its builders. With none left it stays fenced, and within its budget. Only for admins.",
  group: "Running the game",
  role: "wizard",
  yields: true,
  audited: true,
  async run(context, rest): Promise<void> {
    const { world } = context;
    const [account, folder] = builderAndFolder(context, "revoke", rest);
    const { path, builders } = await world.journal.exclusive(() => {
      const area = grantedArea(context, folder);
      if (!area.builders.includes(keyOf(account))) throw new Refusal(`${account.name} does not build in ${area.path}.`);
      const changed = { ...area, builders: area.builders.filter((key) => key !== keyOf(account)) };
      world.areas.put(changed);
      return changed;
    });
    context.tell(`${account.name} no longer builds in ${path}.`);
    if (builders.length === 0)
      context.tell(`It has no builders, and stays fenced. To give it back to the world, type: areas release ${path}`);
    if (playerOf(account) !== context.id)
      tell(context, playerOf(account), context.phrase("staff-area-revoked", { name: context.name, area: path }));
  },
};
