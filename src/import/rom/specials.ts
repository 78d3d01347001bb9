// ROM's stock special procedures, as the fields of a cunning creature.

import type { Fields } from "../lua.ts";

/** The least level at which each kind of caster uses each spell. */
const MAGE = {
  blindness: 0,
  "chill touch": 3,
  weaken: 7,
  "colour spray": 11,
  "energy drain": 13,
  fireball: 15,
  plague: 20,
  "acid blast": 20,
};
const CLERIC = {
  blindness: 0,
  "cause serious": 3,
  earthquake: 7,
  "cause critical": 9,
  "dispel evil": 10,
  curse: 12,
  flamestrike: 13,
  harm: 15,
  plague: 15,
  "dispel magic": 16,
};
const UNDEAD = {
  curse: 0,
  weaken: 3,
  "chill touch": 6,
  blindness: 9,
  poison: 12,
  "energy drain": 15,
  harm: 18,
  plague: 20,
};

const ELEMENTS = ["acid", "fire", "frost", "gas", "lightning"];

type Behaviour = (level: number) => Fields;

const casts =
  (levels: Readonly<Record<string, number>>): Behaviour =>
  (level) => ({
    casts: Object.entries(levels).flatMap(([spell, least]) => (level >= least ? spell : [])),
    cast_chance: 25,
  });

const breathes =
  (...elements: string[]): Behaviour =>
  () => ({ casts: elements.map((element) => `${element} breath`), cast_chance: 12 });

const BLESSINGS = ["armor", "bless", "cure blindness", "cure disease", "cure light", "cure poison", "refresh"];

export const SPECIALS: ReadonlyMap<string, Behaviour> = new Map<string, Behaviour>([
  ["spec_breath_any", breathes(...ELEMENTS)],
  ...ELEMENTS.map((element) => [`spec_breath_${element}`, breathes(element)] as const),
  ["spec_cast_adept", () => ({ blesses: BLESSINGS, blesses_up_to: 10, idle_chance: 25 })],
  ["spec_cast_cleric", casts(CLERIC)],
  ["spec_cast_judge", casts({ "high explosive": 0 })],
  ["spec_cast_mage", casts(MAGE)],
  ["spec_cast_undead", casts(UNDEAD)],
  ["spec_fido", () => ({ scavenges: "corpses", idle_chance: 33 })],
  ["spec_guard", () => ({ guards: true })],
  ["spec_janitor", () => ({ scavenges: true, idle_chance: 33 })],
  ["spec_mayor", casts(MAGE)],
  ["spec_nasty", () => ({ steals: 10, flees: 75 })],
  ["spec_ogre_member", () => ({ faction: "ogres", hates: "trolls" })],
  ["spec_patrolman", () => ({ guards: true })],
  ["spec_poison", (level) => ({ casts: ["poison"], cast_chance: Math.min(100, 2 * level) })],
  ["spec_thief", (level) => ({ steals: Math.max(1, Math.min(10, Math.floor(level / 2))), idle_chance: 3 })],
  ["spec_troll_member", () => ({ faction: "trolls", hates: "ogres" })],
]);

/** These are counted as left out, as the part of them that is imported is not what players know them by. */
export const PARTLY_IMPORTED: ReadonlySet<string> = new Set(["spec_mayor"]);

/** Whether the behaviour shows only in a fight. */
export function needsFight(fields: Fields): boolean {
  return !(fields.blesses || fields.scavenges || fields.steals);
}
