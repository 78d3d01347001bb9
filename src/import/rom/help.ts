// Help, less what describes commands that players do not have here.

import { call, gameText, literal } from "../lua.ts";
import type { Area } from "./area.ts";
import type { Omissions } from "./omissions.ts";
import { keywordsOf } from "./statements.ts";

const HIGHEST_MORTAL_LEVEL = 51;

/** The commands, spells and skills of stock ROM that an imported world lacks, and the pages that list them. */
const LACKING = `
  afk, ansi, ansi2, areas, auto, autoall, autoassist, autoexit, autolist, autosplit, brief, cgossip, clan,
  color, color2, colour, colour2, compact, deaf, delete, fill, gain, note read, note system, note write, order,
  pmote, pose, pour, prompt, qmconfig, rent, scroll, suicide, summary, yell, /, ;, :, immtalk, wizhelp,
  group header, group help, menu choice, premise,
  aedit, alist, damdice, edit, exit, hitdice, item_armor, item_container, item_drink, item_food, item_light,
  item_money, item_scroll_potion_pill, item_staff_wand, item_weapon, manadice, medit, mob_ac, oedit, olc, redit,
  resets, weapon_dice,
  control weather, create rose, fireproof, floating disc, fly, gate, locate object, mass, nexus, pass door, portal,
  summon, ventriloquate,
  disarm, dodge, enhanced damage, envenom, fast healing, haggle, haggling, hand to hand, hide, meditation, parry, pick,
  pick lock, rescue, second attack, shield block, sneak, third attack`;

export const ABSENT: ReadonlySet<string> = new Set(LACKING.trim().split(/,\s+/));

/** A page that also covers something that there is keeps only its other keywords. */
export function helpEntries({ helps }: Area, omissions: Omissions): { entry: string; where: string }[] {
  const open = helps.filter(({ level }) => level <= HIGHEST_MORTAL_LEVEL);
  omissions.add("immortalHelps", helps.length - open.length);
  return open.flatMap(({ keywords, text, where }) => {
    const all = keywordsOf(keywords);
    if (all.length === 0 || text === "") return [];
    const topics = all.filter((topic) => !ABSENT.has(topic));
    if (topics.length > 0) return { entry: call("add_help", [literal(topics), gameText(text)]), where };
    omissions.addNamed("absentHelps", all.slice(0, 1));
    return [];
  });
}
