// Help, less what describes commands that players do not have here.

import { call, gameText, literal } from "../lua.ts";
import type { Area } from "./area.ts";
import type { Omissions } from "./omissions.ts";
import { keywordsOf, listOf } from "./statements.ts";

const HIGHEST_MORTAL_LEVEL = 51;

/** The commands, spells and skills of stock ROM that an imported world lacks, and the pages that list them. */
const LACKING = `
  afk, ansi, ansi2, areas, auto, autoall, autoassist, autoexit, autolist, autosplit, brief, cgossip, clan,
  color, color2, colour, colour2, compact, deaf, delete, gain, note read, note system, note write, order,
  pose, prompt, qmconfig, rent, scroll, suicide, summary, /, :, immtalk, wizhelp,
  group header, group help, menu choice, premise,
  aedit, alist, damdice, edit, exit, hitdice, item_armor, item_container, item_drink, item_food, item_light,
  item_money, item_scroll_potion_pill, item_staff_wand, item_weapon, manadice, medit, mob_ac, oedit, olc, redit,
  resets, weapon_dice,
  control weather, create rose, fireproof, floating disc, fly, gate, locate object, mass, nexus, pass door, portal,
  summon, ventriloquate,
  disarm, dodge, enhanced damage, envenom, fast healing, haggle, haggling, hand to hand, meditation, parry,
  rescue, second attack, shield block, third attack`;

export const ABSENT: ReadonlySet<string> = new Set(listOf(LACKING));

/** The pages on rules that differ here. Each is kept, under a warning. */
const DIFFERING: ReadonlySet<string> = new Set(
  listOf(`
    races, dwarf, elf, human, giant, mage, cleric, thief, warrior, groups, basics, weapons, wands,
    attack, beguiling, benedictions, combat, creation, curative, detection, draconian, enchantment, enhancement, harmful,
    healing, illusion, maladictions, protective, transportation, detect hidden, mass invis, protection evil,
    death, experience, gold, motd, newbie, pet, pkill, prices, rules, tick`),
);

/** A page that also covers something that there is keeps only its other keywords. */
export function helpEntries({ helps }: Area, omissions: Omissions): { entry: string; where: string }[] {
  const open = helps.filter(({ level }) => level <= HIGHEST_MORTAL_LEVEL);
  omissions.add("immortalHelps", helps.length - open.length);
  return open.flatMap(({ keywords, text, where }) => {
    const all = keywordsOf(keywords);
    if (all.length === 0 || text === "") return [];
    const topics = all.filter((topic) => !ABSENT.has(topic));
    const warning = topics.some((topic) => DIFFERING.has(topic))
      ? 'phrase("imported-help-differs") .. "\\n\\n" .. '
      : "";
    if (topics.length > 0) return { entry: call("add_help", [literal(topics), warning + gameText(text)]), where };
    omissions.addNamed("absentHelps", all.slice(0, 1));
    return [];
  });
}
