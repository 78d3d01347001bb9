// Who may enter a room, as the fields of /std/lib/restricted.

import type { Fields } from "../lua.ts";
import type { Room } from "./area.ts";
import { ifAny } from "./statements.ts";
import { has } from "./tokens.ts";

const NO_MOBILES = "C";
const PRIVATE = "J";
const SOLITARY = "L";
/** For implementors, gods or heroes only. ROM lets no mortal into any of them. */
const IMMORTAL = [..."OPQ"];
const NEWCOMERS = "R";
const HIGHEST_NEWCOMER = 5;

/** ROM knows its guild halls by their vnums. */
const GUILDS = Object.entries({ mage: [3018, 9618], cleric: [3003, 9619], rogue: [3028, 9639], warrior: [3022, 9633] });

export function restrictionsOf({ vnum, flags }: Room): Fields {
  return {
    no_creatures: ifAny(has(flags, NO_MOBILES)),
    staff_only: ifAny(IMMORTAL.some((flag) => has(flags, flag))),
    max_level: has(flags, NEWCOMERS) ? HIGHEST_NEWCOMER : undefined,
    most_players: has(flags, SOLITARY) ? 1 : has(flags, PRIVATE) ? 2 : undefined,
    only_class: GUILDS.find(([, halls]) => halls.includes(vnum))?.[0],
  };
}
