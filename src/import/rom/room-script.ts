// The script for a room.

import { call, comment, gameText, quoted, script, setFields } from "../lua.ts";
import type { Direction, RomExit, Room } from "./area.ts";
import {
  addObjects,
  type Context,
  ifAny,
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
const SAFE = "K";
const PET_SHOP = "M";
/** Private, solitary, and for implementors, gods, heroes or newcomers only. */
const RESTRICTIONS = [..."JLOPQR"];

export function roomScript(context: Context, room: Room, credit: string): string {
  const { population, omissions } = context;
  if (has(room.flags, PET_SHOP)) omissions.add("petShops");
  if (RESTRICTIONS.some((flag) => has(room.flags, flag))) omissions.add("restrictions");
  const views = Array.from(room.exits, ([direction, exit]) => ({ keywords: direction, text: exit.description }));
  return script(
    [
      credit,
      call("set_short", [gameText(oneLine(room.name) || `Room ${room.vnum}`)]),
      ...setLong(room.description),
      ...setFields({ safe: ifAny(has(room.flags, SAFE)) }),
    ],
    [...room.exits].flatMap(([direction, exit]) => addExit(context, room, direction, exit)),
    [...views, ...room.extras].flatMap(scenery),
    [
      ...addObjects(context, "mobile", population.mobilesInRoom.of(room.vnum), RESET_SECONDS),
      ...addObjects(context, "object", population.objectsInRoom.of(room.vnum), RESET_SECONDS),
    ],
  );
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
    locked: ifAny(state === 2),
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
