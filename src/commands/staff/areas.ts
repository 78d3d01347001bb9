// `areas`: who builds where, and each area's budget and borders.

import { Refusal } from "../../protocol/errors.ts";
import { isRoom, type Path, playerId } from "../../protocol/ids.ts";
import { MAX_INTEGER } from "../../protocol/values.ts";
import { type Area, isIn, REWARDS, type Reward } from "../../world/areas.ts";
import { demand, denyManagingAreas } from "../../world/authority.ts";
import { spentToday } from "../../world/budget.ts";
import { scriptsIn } from "../../world/granting.ts";
import { typedPath } from "../building/paths.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { quoted } from "../targets.ts";
import { recordAct } from "./audit.ts";
import { grantedArea, typedFolder } from "./granting.ts";

const USAGE =
  "areas [/AREA] | areas budget /AREA [gold N] [items N] [xp N] | areas link|unlink /AREA ROOM | areas release /AREA";

const REWARD_WORDS = new Map<string, Reward>([
  ...REWARDS.map((reward) => [reward, reward] as const),
  ["item", "items"],
  ["value", "items"],
  ["exp", "xp"],
  ["experience", "xp"],
]);

type Act = (context: CommandContext, folder: Path, rest: string) => Promise<void>;

function summary({ world }: CommandContext, area: Area): string {
  const names = area.builders.flatMap((key) => world.accounts.of(playerId(key))?.name ?? []);
  const spent = spentToday(world, area);
  const amounts = REWARDS.map(
    (reward) =>
      `${reward} ${spent[reward]} of ${area.budget[reward]}${spent.refused.includes(reward) ? " (ran short)" : ""}`,
  );
  return [
    `#e${area.path}#n  ${names.sort().join(", ") || "no builders"}`,
    `  spent today: ${amounts.join(", ")}`,
    ...(area.borders.length > 0 ? [`  may lead to: ${area.borders.join(", ")}`] : []),
    ...(scriptsIn(world, area.path).length === 0 ? [`  to begin it, type: write ${area.path}/entrance`] : []),
  ].join("\n");
}

async function change(context: CommandContext, folder: Path, edit: (area: Area) => Partial<Area>): Promise<void> {
  const { journal, areas, library } = context.world;
  const { borders } = grantedArea(context, folder);
  await journal.exclusive(() => {
    const area = grantedArea(context, folder);
    areas.put({ ...area, ...edit(area) });
  });
  const area = grantedArea(context, folder);
  if (area.borders.length > borders.length) await library.retryBroken();
  context.tell(summary(context, area));
}

/** `gold 500 xp=2,000`, or `500 gold, 2000 xp`. */
function typedBudget(rest: string): Partial<Record<Reward, number>> {
  const words = rest
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .split(/[\s,=:]+/)
    .filter(Boolean);
  const budget: Partial<Record<Reward, number>> = {};
  for (let at = 0; at < words.length; at += 2) {
    const pair = words.slice(at, at + 2);
    const [word = "", typed = ""] = /^[-\d]/.test(pair[0] ?? "") ? [pair[1], pair[0]] : pair;
    const reward = REWARD_WORDS.get(word);
    if (!reward) throw new Refusal("Give each amount with one of gold, items and xp, as in: gold 500 xp 2000");
    if (!/^\d+$/.test(typed) || Number(typed) > MAX_INTEGER)
      throw new Refusal(`The budget of ${reward} must be a whole number from 0 to ${MAX_INTEGER}.`);
    budget[reward] = Number(typed);
  }
  return budget;
}

const budget: Act = (context, folder, rest) => {
  const amounts = typedBudget(rest);
  return change(context, folder, (area) => ({
    budget: { ...area.budget, ...amounts },
    spent: { ...spentToday(context.world, area), refused: [] },
  }));
};

function typedRoom(context: CommandContext, folder: Path, typed: string): Path {
  if (!typed) throw new Refusal(`Which room outside ${folder}? Give its path, or: here`);
  return typedPath(context, typed);
}

const link: Act = (context, folder, rest) => {
  const room = typedRoom(context, folder, rest);
  if (!isRoom(room) || !context.world.library.source(room)) throw new Refusal(`There is no room at ${room}.`);
  if (isIn(folder, room)) throw new Refusal(`${room} is inside ${folder}, and needs no link.`);
  return change(context, folder, ({ borders }) => ({ borders: [...new Set([...borders, room])].sort() }));
};

const unlink: Act = (context, folder, rest) => {
  const { world } = context;
  const room = typedRoom(context, folder, rest);
  if (!grantedArea(context, folder).borders.includes(room)) throw new Refusal(`${folder} has no link to ${room}.`);
  const exits = scriptsIn(world, folder).flatMap((path) => [...(world.blueprint(path)?.declared.exits.values() ?? [])]);
  const exit = exits.find(({ to }) => to.split("@")[0] === room);
  if (exit) throw new Refusal(`First take out the exit at ${exit.where}, or that room would stop loading.`);
  return change(context, folder, ({ borders }) => ({ borders: borders.filter((other) => other !== room) }));
};

const release: Act = async (context, folder, rest) => {
  const { journal, areas, library } = context.world;
  if (rest.toLowerCase() !== "yes" && scriptsIn(context.world, folder).length > 0) {
    throw new Refusal(
      `All that its builders wrote would run with the world's authority, and with no budget. If you have read it: areas release ${folder} yes`,
    );
  }
  await journal.exclusive(() => areas.remove(folder));
  await library.retryBroken();
  context.tell(`${folder} is the world's again.`);
};

const ACTS = new Map(Object.entries({ budget, link, unlink, release }));

export const areas: Command = {
  name: "areas",
  usage: USAGE,
  help: "Lists the areas that have been granted, with their builders and what they have spent of today's budget. An admin can set a daily budget of gold, item value and experience, let an area lead to a room outside it, or give it back to the world.",
  group: "Building",
  role: "builder",
  yields: true,
  async run(context, rest): Promise<void> {
    const words = rest.split(/\s+/).filter(Boolean);
    if (words.length > 1 && words[0]?.startsWith("/")) words.unshift(...words.splice(1, 1));
    const [verb = "", typed, ...more] = words;
    const act = ACTS.get(verb.toLowerCase());
    if (!act && typed) throw new Refusal(`${quoted(verb)} is not something that areas does. Try: ${USAGE}`);
    if (act && !typed) throw new Refusal(`Which area? Try: ${USAGE}`);
    const name = typed ?? verb;
    const named = name ? grantedArea(context, typedFolder(context, name)) : undefined;
    if (act && named && (act !== budget || more.length > 0)) {
      demand(denyManagingAreas(context.player.account));
      recordAct(context, `typed areas ${rest}`);
      return act(context, named.path, more.join(" "));
    }
    const shown = named ? [named] : context.world.areas.all();
    context.tell(shown.map((area) => summary(context, area)).join("\n") || "No area has been granted.");
  },
};
