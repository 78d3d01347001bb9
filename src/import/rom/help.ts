// Help, less what describes commands that players do not have here.

import { call, gameText, literal } from "../lua.ts";
import type { Area } from "./area.ts";
import type { Omissions } from "./omissions.ts";
import { keywordsOf } from "./statements.ts";

const HIGHEST_MORTAL_LEVEL = 51;

/** The commands, spells and skills of stock ROM that an imported world lacks, and the pages that list them. */
const LACKING = `
  afk, ansi, ansi2, areas, auto, autoall, autoassist, autoexit, autogold, autolist, autoloot, autosac, autosplit,
  brief, cgossip, clan, color, color2, colour, colour2, compact, count, deaf, delete, disarm, envenom, fill, gain,
  haggle, haggling, hide, lore, order, peek, pick lock, pmote, pose, pour, prompt, qmconfig, rent, report, rescue,
  scroll, sneak, steal, suicide, summary, visible, whois, yell, note, note write, note read, note system, /, ., ;, :, immtalk, wizhelp,
  group header, group help, menu choice, premise,
  calm, continual light, control weather, create rose, create spring, create water, farsight, fireproof,
  floating disc, fly, gate, holy word, locate object, mass, nexus, pass door, portal, ray of truth,
  recharge, summon, ventriloquate,
  dodge, enhanced damage, fast healing, hand to hand, meditation, parry, second attack, shield block, third attack`;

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
