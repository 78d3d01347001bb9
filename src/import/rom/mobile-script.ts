// The script for a mobile, on the standard rules' creature or shopkeeper.

import { call, type Fields, quoted, script, setFields } from "../lua.ts";
import type { Mobile, Shop } from "./area.ts";
import { diceText, meanOf } from "./dice.ts";
import { typesNumbered } from "./object-script.ts";
import { addObjects, type Context, callOn, ifAny, naming, setLong } from "./statements.ts";
import { has } from "./tokens.ts";

const SENTINEL = "B";
const AGGRESSIVE = "F";
/** Trainers, guild masters, healers and money changers, whom ROM lets nobody attack. */
const SERVICES = [..."JKad"];
const NO_ARMOR = 10;

export function mobileScript(context: Context, mobile: Mobile, credit: string): string {
  const { population } = context;
  const { vnum, act, armorClass } = mobile;
  const shop = population.shops.get(vnum);
  const peaceful = shop !== undefined || SERVICES.some((flag) => has(act, flag));
  const fields = {
    level: Math.max(1, mobile.level),
    maxhp: Math.max(1, meanOf(mobile.hitPoints)),
    damage: diceText(mobile.damage),
    armor: ifAny(Math.round(NO_ARMOR - armorClass.reduce((sum, each) => sum + each) / armorClass.length)),
    gold: ifAny(mobile.wealth),
    aggressive: ifAny(has(act, AGGRESSIVE) && !peaceful),
    wanders: ifAny(!has(act, SENTINEL)),
    peaceful: ifAny(peaceful),
  };
  return script(
    [credit, call("inherit", [quoted(shop ? "/std/lib/shopkeeper" : "/std/lib/creature")])],
    [
      ...naming(mobile, "someone"),
      ...setLong([mobile.line, mobile.description].filter(Boolean).join("\n")),
      ...setFields({ ...fields, ...(shop && shopFields(shop)) }),
    ],
    addObjects(context, "object", population.carried.of(vnum)),
    Array.from(population.forSale.of(vnum).keys(), (object) => callOn(context, "sells", "object", object, {})),
  );
}

function shopFields({ charges, pays, buys }: Shop): Fields {
  return { markup: Math.max(0, charges), markdown: Math.max(0, pays), buys: typesNumbered(buys) };
}
