// The script for a mobile, on the standard rules' creatures.

import { type Fields, inherit, script, setFields } from "../lua.ts";
import { conditionsOf } from "./affects.ts";
import type { Mobile, Shop } from "./area.ts";
import { diceText, meanOf } from "./dice.ts";
import { typesNumbered } from "./object-script.ts";
import { isPet, mindsPetShop } from "./pets.ts";
import { needsFight, PARTLY_IMPORTED, SPECIALS } from "./specials.ts";
import { addObjects, type Context, callOn, ifAny, ifFilled, naming, notImported, setLong } from "./statements.ts";
import { has } from "./tokens.ts";

const SENTINEL = "B";
const SCAVENGER = "C";
const AGGRESSIVE = "F";
const WIMPY = "H";
const TRAINER = "J";
const TEACHER = "K";
const HEALER = "a";
const CHANGER = "d";
const NO_ARMOR = 10;
/** An aggressor leaves alone a player who has more levels than this over it. */
const AGGRESSION_MARGIN = 5;
/** The percentage of its health at which a wimpy mobile runs. */
const FLEE_PERCENT = 20;
const PRONOUNS = new Map([
  ["male", "he"],
  ["female", "she"],
  ["none", "it"],
]);

/** In silver. */
const HEALERS_PRICES = {
  refresh: 500,
  "cure light": 1000,
  "restore mana": 1000,
  "cure disease": 1500,
  "cure serious": 1600,
  "cure blindness": 2000,
  "cure critical": 2500,
  "cure poison": 2500,
  heal: 5000,
  "remove curse": 5000,
};

export function mobileScript(context: Context, mobile: Mobile, credit: string): string {
  const { population, omissions } = context;
  const { vnum, act, armorClass } = mobile;
  const listed = population.shops.get(vnum);
  const shop = listed && !mindsPetShop(context, vnum) ? listed : undefined;
  // ROM lets nobody attack these.
  const peaceful =
    !!listed || isPet(context, mobile) || [TRAINER, TEACHER, HEALER, CHANGER].some((flag) => has(act, flag));
  const level = Math.max(1, mobile.level);
  const special = population.specials.get(vnum);
  const behaviour = SPECIALS.get(special ?? "")?.(level);
  const isLost = !behaviour || (peaceful && needsFight(behaviour));
  const lost = special && (isLost || PARTLY_IMPORTED.has(special)) ? [special] : [];
  omissions.addNamed("specials", lost);
  const cunning: Fields = { ...(!peaceful && habitsOf(mobile)), ...(!isLost && behaviour) };
  const isCunning = Object.values(cunning).some(Boolean);
  const libraries = [
    ...(shop ? ["shopkeeper"] : isPet(context, mobile) ? ["pet"] : isCunning ? [] : ["creature"]),
    ...(isCunning ? ["cunning"] : []),
  ];
  const fields = {
    level,
    maxhp: Math.max(1, meanOf(mobile.hitPoints)),
    damage: diceText(mobile.damage),
    armor: ifAny(Math.round(NO_ARMOR - armorClass.reduce((sum, each) => sum + each) / armorClass.length)),
    gold: ifAny(mobile.wealth),
    alignment: mobile.alignment || undefined,
    pronoun_set: PRONOUNS.get(mobile.sex),
    ...(has(act, AGGRESSIVE) &&
      !peaceful && { aggressive: true, attacks_up_to: level + AGGRESSION_MARGIN, timid: ifAny(has(act, WIMPY)) }),
    sees_invisible: ifAny("sees_invisible" in conditionsOf(mobile.affectedBy)),
    starts_asleep: ifAny(mobile.position.startsWith("sleep") && !peaceful),
    wanders: ifAny(!has(act, SENTINEL)),
    peaceful: ifAny(peaceful),
    trains: ifAny(has(act, TRAINER)),
    teaches: ifAny(has(act, TEACHER)),
    services: has(act, HEALER) ? HEALERS_PRICES : undefined,
  };
  return script(
    [credit, ...libraries.map((name) => inherit(`/std/lib/${name}`))],
    [
      ...naming(mobile, "someone"),
      ...setLong([mobile.line, mobile.description].filter(Boolean).join("\n")),
      ...setFields({ ...fields, ...cunning, ...(shop && shopFields(shop)) }),
      ...notImported("Special procedures", lost),
    ],
    addObjects(context, "object", population.carried.of(vnum)),
    Array.from(shop ? population.forSale.of(vnum).keys() : [], (object) =>
      callOn(context, "sells", "object", object, {}),
    ),
  );
}

function habitsOf({ act, affectedBy }: Mobile): Fields {
  const { sees_invisible: _, infravision: __, ...modifiers } = conditionsOf(affectedBy);
  return {
    flees: has(act, WIMPY) ? FLEE_PERCENT : undefined,
    scavenges: ifAny(has(act, SCAVENGER)),
    modifiers: ifFilled(modifiers),
  };
}

function shopFields({ charges, pays, buys }: Shop): Fields {
  return { markup: Math.max(0, charges), markdown: Math.max(0, pays), buys: typesNumbered(buys) };
}
