// The script for a room.

import { call, comment, type Fields, gameText, inherit, quoted, script, setFields } from "../lua.ts";
import type { Direction, RomExit, Room } from "./area.ts";
import { petsSoldIn } from "./pets.ts";
import { restrictionsOf } from "./restrictions.ts";
import {
  addObjects,
  type Context,
  callOn,
  ifAny,
  ifFilled,
  keyPath,
  keywordsOf,
  LONGEST_KEYWORD,
  oneLine,
  RESET_SECONDS,
  scenery,
  setLong,
} from "./statements.ts";
import { has } from "./tokens.ts";

const DOOR_WORDS = 3;
/** The state of a door with a plain lock. */
const LOCKED = 2;
const SAFE = "K";
const NO_RECALL = "N";
const DARK = "A";
const INDOORS = "D";
/** Inside and city, which night does not darken. */
const LIT_SECTORS = [0, 1];

export function roomScript(context: Context, room: Room, credit: string): string {
  const { population, omissions } = context;
  const restrictions = restrictionsOf(room);
  if (room.isOwned) omissions.add("restrictions");
  const shuffles = shufflesOf(context, room);
  const pets = petsSoldIn(context, room);
  if (pets?.length === 0) omissions.add("petShops");
  const fields = {
    safe: ifAny(has(room.flags, SAFE)),
    no_recall: ifAny(has(room.flags, NO_RECALL)),
    ...lightingOf(room),
    pickable: ifFilled(pickableDoors(context, room)),
  };
  const views = Array.from(room.exits, ([direction, exit]) => ({ keywords: direction, text: exit.description }));
  return script(
    [
      credit,
      ...(Object.values(restrictions).some(Boolean) ? [inherit("/std/lib/restricted")] : []),
      ...(shuffles ? [inherit("/std/lib/maze")] : []),
      ...(pets?.length ? [inherit("/std/lib/pet_shop")] : []),
      call("set_short", [gameText(oneLine(room.name) || `Room ${room.vnum}`)]),
      ...setLong(room.description),
      ...setFields({ ...fields, ...restrictions, shuffles }),
    ],
    [...room.exits].flatMap(([direction, exit]) => addExit(context, room, direction, exit)),
    [...views, ...room.extras].flatMap(scenery),
    [
      ...addObjects(context, "mobile", population.mobilesInRoom.of(room.vnum), context.respawn),
      ...addObjects(context, "object", population.objectsInRoom.of(room.vnum), context.respawn),
    ],
    (pets ?? []).map((pet) => callOn(context, "sells_pet", "mobile", pet, {})),
  );
}

function lightingOf({ flags, sector }: Room): Fields {
  const dark = has(flags, DARK);
  const outdoors = !has(flags, INDOORS);
  return {
    dark: ifAny(dark),
    outdoors: ifAny(outdoors),
    lit: ifAny(outdoors && !dark && LIT_SECTORS.includes(sector)),
  };
}

function pickableDoors({ population }: Context, { vnum, exits }: Room): Direction[] {
  return [...exits].flatMap(([direction, { door, isPickproof, key }]) => {
    const state = population.doorState(vnum, direction);
    const hasPlainLock = state === LOCKED || (state < LOCKED && key > 0);
    return door && hasPlainLock && !isPickproof ? direction : [];
  });
}

/** A door stays where it is. */
function shufflesOf({ population, omissions, atlas }: Context, { vnum, exits }: Room): Direction[] | undefined {
  const ways = population.shuffled.get(vnum)?.filter((direction) => !exits.get(direction)?.door);
  if (!ways) return undefined;
  const leadTo = new Set(ways.map((direction) => atlas.path("room", exits.get(direction)?.to ?? 0)));
  if (leadTo.size > 1) return ways;
  omissions.add("shuffles");
  return undefined;
}

function addExit(context: Context, room: Room, direction: Direction, exit: RomExit): string[] {
  const { atlas, folder, omissions, population } = context;
  if (exit.to <= 0) {
    omissions.add("blindExits");
    return [];
  }
  const to = atlas.reference("room", exit.to, folder);
  if (!to) {
    omissions.note("exits", room.where, `the exit ${direction} leads to room ${exit.to}, which is not in these files`);
    return [comment(`The exit ${direction} led to room ${exit.to}, which was not imported.`)];
  }
  const args = [quoted(direction), quoted(to)];
  if (!exit.door) return [call("add_exit", args)];
  const state = population.doorState(room.vnum, direction);
  const options = {
    door: doorName(exit),
    closed: ifAny(state === 1),
    locked: ifAny(state >= LOCKED),
    key: keyPath(context, exit.key, room),
    reset: RESET_SECONDS,
  };
  return [call("add_exit", args, options)];
}

/** A door has one name here, and answers to each word of it: `door oak` becomes `oak door`. */
function doorName({ keywords }: RomExit): string {
  const words = keywordsOf(keywords);
  const noun = words.find((word) => /.door|doors/.test(word)) ?? (words.includes("door") ? "door" : "");
  const others = words.filter((word) => word !== noun && word !== "door").slice(0, DOOR_WORDS);
  return ([...others, noun].join(" ").trim().slice(0, LONGEST_KEYWORD) || "door").replaceAll("#", "##");
}
