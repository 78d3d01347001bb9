// The spells in an object, as those of the standard rules.

import type { Fields } from "../lua.ts";
import type { RomObject } from "./area.ts";
import { listOf } from "./statements.ts";

/** These are cast on a thing, so swallowing one does nothing. */
const ON_THINGS = ["create water", "enchant armor", "enchant weapon", "identify", "recharge"];

/** Those that /std/lib/features/more_magic has under ROM's name. */
const SAME = `
  acid blast, acid breath, armor, bless, blindness, burning hands, call lightning, cancellation, cause critical,
  cause light, cause serious, chain lightning, charm person, chill touch, colour spray, create food, cure blindness,
  cure critical, cure disease, cure light, cure poison, cure serious, curse, demonfire, detect evil, detect good,
  detect invis, detect magic, detect poison, dispel evil, dispel good, dispel magic, earthquake, energy drain,
  faerie fire, faerie fog, fire breath, fireball, flamestrike, frenzy, frost breath, gas breath, general purpose,
  giant strength, harm, haste, heal, heat metal, high explosive, infravision, invisibility, know alignment, lightning bolt,
  lightning breath, magic missile, plague, poison, refresh, remove curse, sanctuary, shield, shocking grasp, sleep,
  slow, stone skin, teleport, weaken, word of recall,
  calm, continual light, create spring, farsight, holy word, ray of truth`;

/** The standard spell for each of ROM's that has one. */
export const SPELLS: ReadonlyMap<string, string> = new Map([
  ...[...listOf(SAME), ...ON_THINGS].map((name) => [name, name] as const),
  ["detect hidden", "detect invis"],
  ["invis", "invisibility"],
  ["mass invis", "invisibility"],
  ["protection evil", "protection"],
  ["protection good", "protection"],
]);

/** `lost` are the spells that would do nothing in play. */
export function magicOf({ type, spells, values }: RomObject, isPortable: boolean): { fields: Fields; lost: string[] } {
  const [level = 0, , charges = 0, poisoned = 0] = values;
  if (type === "food" && poisoned !== 0) return { fields: { spells: ["poison"] }, lost: [] };
  const isCharged = type === "wand" || type === "staff";
  const isSwallowed = type === "potion" || type === "pill";
  const works = (spell: string): boolean =>
    SPELLS.has(spell) &&
    isPortable &&
    (!isCharged || charges > 0) &&
    !(isSwallowed && (ON_THINGS.includes(spell) || spell === "charm person"));
  const kept = spells.filter(works).map((spell) => SPELLS.get(spell) ?? spell);
  const fields = { spells: kept, spell_level: Math.max(1, level), charges: isCharged ? charges : undefined };
  return { fields: kept.length > 0 ? fields : {}, lost: spells.filter((spell) => !works(spell)) };
}
