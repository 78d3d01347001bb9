// The script for an object, with the fields that the standard rules read.

import { comment, type Fields, inherit, literal, quoted, script, setFields } from "../lua.ts";
import { modifiersOf } from "./affects.ts";
import type { RomObject } from "./area.ts";
import { diceText } from "./dice.ts";
import { magicOf } from "./spells.ts";
import {
  addObjects,
  type Context,
  ifAny,
  ifFilled,
  keyPath,
  keywordsOf,
  naming,
  notImported,
  scenery,
  setLong,
} from "./statements.ts";
import { has } from "./tokens.ts";

/** By the numbers that shops use for them. */
const TYPES: Readonly<Record<number, string>> = {
  1: "light",
  2: "scroll",
  3: "wand",
  4: "staff",
  5: "weapon",
  8: "treasure",
  9: "armor",
  10: "potion",
  11: "clothing",
  12: "furniture",
  13: "trash",
  15: "container",
  17: "drink",
  18: "key",
  19: "food",
  20: "money",
  22: "boat",
  23: "npc_corpse",
  24: "pc_corpse",
  25: "fountain",
  26: "food",
  27: "protect",
  28: "map",
  29: "portal",
  30: "warp_stone",
  31: "room_key",
  32: "gem",
  33: "jewelry",
  34: "jukebox",
};

/** By wear flag. The first that is set wins. */
const SLOTS = Object.entries({
  N: "weapon",
  J: "shield",
  D: "body",
  E: "head",
  F: "legs",
  G: "feet",
  H: "hands",
  I: "arms",
  K: "cloak",
  L: "waist",
  M: "wrist",
  C: "neck",
  B: "finger",
  O: "held",
  Q: "held",
});

/** The same script may also be sold or carried, and only the copy that a reset leaves in a room loses its worth. */
const WORTHLESS_WHEN_FOUND = [
  "function on_create()",
  '  if environment().kind == "room" then this():set("value", 0) end',
  "end",
];

const FOUNTAIN_ACTION = [
  'add_action("drink", nil, function(ob, rest)',
  '  local words = rest:lower():gsub("^from +", "")',
  '  if words ~= "" and match(words) ~= this() then return false end',
  '  tell(ob, phrase("drink-from", {thing = this().short}))',
  "end)",
];

const TAKE = "A";
const CLOSEABLE = "A";
const PICKPROOF = "B";
const CLOSED = "C";
const LOCKED = "D";
const ENDLESS_HOURS = 999;
const MOUTHFUL = 8;
const SILVER_IN_GOLD = 100;

export function typesNumbered(numbers: readonly number[]): string[] {
  return [...new Set(numbers.flatMap((number) => TYPES[number] ?? []))];
}

export function objectScript(context: Context, object: RomObject, credit: string): string {
  const { type, wear, extras } = object;
  const names = keywordsOf(object.keywords);
  const own = extras.find((extra) => extra.text && keywordsOf(extra.keywords).some((word) => names.includes(word)));
  const contents = context.population.contained.of(object.vnum);
  const isPortable = has(wear, TAKE);
  const slot = SLOTS.find(([flag]) => has(wear, flag))?.[1] ?? (type === "light" ? "held" : undefined);
  const magic = magicOf(object, isPortable);
  const { modifiers, lost } = modifiersOf(object.affects, isPortable && slot !== undefined, context.canMiss);
  context.omissions.addNamed("spells", magic.lost);
  context.omissions.addNamed("affects", lost);
  const fields = {
    // The standard rules have no pills, and only food can be eaten.
    type: type === "pill" ? "food" : type,
    level: ifAny(object.level),
    value: ifAny(object.cost),
    slot,
    fixed: ifAny(!isPortable),
    container: ifAny(contents.size > 0),
  };
  return script(
    [
      credit,
      ...(type === "money" ? [inherit("/std/items/coins")] : []),
      ...naming(object, "thing", keywordsOf(own?.keywords ?? "")),
      ...setLong(own?.text ?? object.line),
      ...setFields({ ...fields, ...fieldsOfType(context, object), ...magic.fields, modifiers: ifFilled(modifiers) }),
      ...notImported("Spells", magic.lost),
      ...notImported("Affects", lost),
    ],
    extras.filter((extra) => extra !== own).flatMap(scenery),
    addObjects(context, "object", contents, isPortable ? undefined : context.respawn),
    type === "portal" ? portalAction(context, object, names) : [],
    type === "fountain" ? FOUNTAIN_ACTION : [],
    isPortable && object.cost > 0 && context.population.grounded.has(object.vnum) ? WORTHLESS_WHEN_FOUND : [],
  );
}

function servingsIn(amount: number): number {
  return Math.max(0, Math.ceil(amount / MOUTHFUL));
}

function fieldsOfType(context: Context, object: RomObject): Fields {
  const [first = 0, second = 0, third = 0] = object.values;
  switch (object.type) {
    case "weapon":
      return { damage: diceText({ count: second, sides: third, bonus: 0 }) };
    case "armor":
      return { armor: ifAny(Math.round((first + second + third) / 3)) };
    case "food":
      return { heals: ifAny(first) };
    case "light":
      return { hours: third < 0 || third >= ENDLESS_HOURS ? undefined : third };
    case "drink":
      return { servings: servingsIn(second), holds: Math.max(1, servingsIn(first), servingsIn(second)) };
    case "money":
      return { gold: ifAny(first + second * SILVER_IN_GOLD) };
    case "container": {
      const flags = BigInt(second);
      const locked = has(flags, LOCKED);
      const closed = locked || has(flags, CLOSED);
      if (!closed && !has(flags, CLOSEABLE)) return { container: true };
      const pickable = ifAny((locked || third > 0) && !has(flags, PICKPROOF));
      return { container: true, closed, locked: ifAny(locked), key: keyPath(context, third, object), pickable };
    }
    default:
      return {};
  }
}

function portalAction({ atlas, folder, omissions }: Context, portal: RomObject, names: readonly string[]): string[] {
  const [, , , room = 0] = portal.values;
  if (room <= 0) return [];
  const to = atlas.reference("room", room, folder);
  if (to) return [`add_action("enter", ${literal(names)}, function(ob) return move(ob, ${quoted(to)}) end)`];
  omissions.note("exits", portal.where, `the portal leads to room ${room}, which is not in these files`);
  return [comment(`It led to room ${room}, which was not imported.`)];
}
