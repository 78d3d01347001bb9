// `os.time` and `os.date`, on the host's clock, in UTC unless the TZ variable names a zone.

import { isInteger } from "../../protocol/values.ts";
import { lauxlib, lvm } from "../c-api.ts";
import { booleanSlot, integerSlot, NIL, type Slot, slot, Tag, textSlot } from "../fengari.ts";
import { work } from "../meter.ts";
import { raise } from "../raise.ts";
import { Table, tableSlot } from "../table.ts";
import type { Thread } from "../thread.ts";
import { add, builder, built } from "./buffer.ts";
import { badArgument, isAbsent, type Members, stringArgument, tableArgument } from "./support.ts";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");

/** A time as a clock on the wall shows it: `wall`'s UTC fields are the local ones. */
interface Moment {
  readonly wall: Date;
  /** Minutes ahead of UTC. */
  readonly offset: number;
  readonly isSummer: boolean;
}

function offsetAt(ms: number): number {
  return process.env.TZ ? -new Date(ms).getTimezoneOffset() : 0;
}

function momentAt(ms: number, utc: boolean): Moment {
  if (utc) return { wall: new Date(ms), offset: 0, isSummer: false };
  const offset = offsetAt(ms);
  const year = new Date(ms).getUTCFullYear();
  const winter = Math.min(offsetAt(Date.UTC(year, 0)), offsetAt(Date.UTC(year, 6)));
  return { wall: new Date(ms + offset * MINUTE), offset, isSummer: offset > winter };
}

/** From 0. */
function dayOfYear(date: Date): number {
  return Math.round((date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY);
}

function daysSinceMonday(date: Date): number {
  return (date.getUTCDay() + 6) % 7;
}

/** The day that decides which ISO year a week is in. */
function thursdayOf(date: Date): Date {
  return new Date(date.getTime() + (3 - daysSinceMonday(date)) * DAY);
}

function pad(n: number, width = 2, filler = "0"): string {
  return String(Math.floor(n)).padStart(width, filler);
}

function zone({ offset }: Moment): string {
  return `${offset < 0 ? "-" : "+"}${pad(Math.abs(offset) / 60)}${pad(Math.abs(offset) % 60)}`;
}

/** A string stands for other conversions. */
const CONVERSIONS: Readonly<Record<string, string | ((wall: Date, moment: Moment) => unknown)>> = {
  a: (wall) => DAYS[wall.getUTCDay()]?.slice(0, 3),
  A: (wall) => DAYS[wall.getUTCDay()],
  b: (wall) => MONTHS[wall.getUTCMonth()]?.slice(0, 3),
  B: (wall) => MONTHS[wall.getUTCMonth()],
  c: "%a %b %e %T %Y",
  C: (wall) => pad(wall.getUTCFullYear() / 100),
  d: (wall) => pad(wall.getUTCDate()),
  D: "%m/%d/%y",
  e: (wall) => pad(wall.getUTCDate(), 2, " "),
  F: "%Y-%m-%d",
  g: (wall) => pad(thursdayOf(wall).getUTCFullYear() % 100),
  G: (wall) => thursdayOf(wall).getUTCFullYear(),
  h: "%b",
  H: (wall) => pad(wall.getUTCHours()),
  I: (wall) => pad(wall.getUTCHours() % 12 || 12),
  j: (wall) => pad(dayOfYear(wall) + 1, 3),
  m: (wall) => pad(wall.getUTCMonth() + 1),
  M: (wall) => pad(wall.getUTCMinutes()),
  n: "\n",
  p: (wall) => (wall.getUTCHours() < 12 ? "AM" : "PM"),
  r: "%I:%M:%S %p",
  R: "%H:%M",
  S: (wall) => pad(wall.getUTCSeconds()),
  t: "\t",
  T: "%H:%M:%S",
  u: (wall) => daysSinceMonday(wall) + 1,
  U: (wall) => pad((dayOfYear(wall) + 7 - wall.getUTCDay()) / 7),
  V: (wall) => pad(dayOfYear(thursdayOf(wall)) / 7 + 1),
  w: (wall) => wall.getUTCDay(),
  W: (wall) => pad((dayOfYear(wall) + 7 - daysSinceMonday(wall)) / 7),
  x: "%D",
  X: "%T",
  y: (wall) => pad(wall.getUTCFullYear() % 100),
  Y: (wall) => wall.getUTCFullYear(),
  z: (_, moment) => zone(moment),
  Z: (_, moment) => (moment.offset === 0 ? "UTC" : zone(moment)),
  "%": () => "%",
};

function* formatted(thread: Thread, format: string, moment: Moment): Generator<string> {
  for (const [piece, letter] of format.matchAll(/%(?:E(?=[cCxXyY])|O(?=[deHImMSuUVwWy]))?(.?)|[^%]+/gs)) {
    work(16);
    const conversion = letter === undefined ? () => piece : CONVERSIONS[letter];
    if (conversion === undefined) badArgument(thread, 1, `invalid conversion specifier '${piece}'`);
    if (typeof conversion === "string") yield* formatted(thread, conversion, moment);
    else yield String(conversion(moment.wall, moment));
  }
}

function writeFields(thread: Thread, table: Slot, { wall, isSummer }: Moment): void {
  const fields = {
    year: wall.getUTCFullYear(),
    month: wall.getUTCMonth() + 1,
    day: wall.getUTCDate(),
    hour: wall.getUTCHours(),
    min: wall.getUTCMinutes(),
    sec: wall.getUTCSeconds(),
    yday: dayOfYear(wall) + 1,
    wday: wall.getUTCDay() + 1,
  };
  for (const [key, value] of Object.entries(fields)) lvm.settable(thread, table, textSlot(key), integerSlot(value));
  lvm.settable(thread, table, textSlot("isdst"), booleanSlot(isSummer));
}

function date(thread: Thread): number {
  const given = stringArgument(thread, 1, "%c");
  const ms = isAbsent(thread, 2) ? thread.l_G.host.now() : Math.floor(lauxlib.luaL_checknumber(thread, 2)) * 1000;
  const utc = given.startsWith("!");
  const format = utc ? given.slice(1) : given;
  const moment = momentAt(ms, utc);
  work(100 + (given.length >> 2));
  if (Number.isNaN(moment.wall.getTime())) badArgument(thread, 2, "time out-of-bounds");
  if (format === "*t") {
    const table = tableSlot(new Table());
    writeFields(thread, table, moment);
    return thread.give(table);
  }
  const out = builder();
  for (const piece of formatted(thread, format, moment)) add(thread, out, piece);
  return thread.give(built(out));
}

function field(thread: Thread, key: string, otherwise?: number): number {
  thread.push(NIL);
  lvm.luaV_gettable(thread, thread.argument(1), textSlot(key), thread.top - 1);
  const value = thread.pop();
  if (value.type === Tag.nil) return otherwise ?? raise(thread, `field '${key}' missing in date table`);
  const number = lvm.tointeger(value);
  return number === false ? raise(thread, `field '${key}' is not an integer`) : number;
}

function timeOfFields(thread: Thread): number {
  tableArgument(thread, 1);
  work(100);
  const [sec, min, hour] = [field(thread, "sec", 0), field(thread, "min", 0), field(thread, "hour", 12)];
  const [day, month, year] = [field(thread, "day"), field(thread, "month"), field(thread, "year")];
  const wall = new Date(0).setUTCFullYear(year, month - 1, day) + ((hour * 60 + min) * 60 + sec) * 1000;
  const ms = wall - offsetAt(wall - offsetAt(wall) * MINUTE) * MINUTE;
  const moment = momentAt(ms, false);
  if (Number.isNaN(moment.wall.getTime())) raise(thread, "time result cannot be represented in this installation");
  writeFields(thread, thread.argument(1), moment);
  return ms;
}

function time(thread: Thread): number {
  const seconds = Math.floor((isAbsent(thread, 1) ? thread.l_G.host.now() : timeOfFields(thread)) / 1000);
  return thread.give(slot(isInteger(seconds) ? Tag.integer : Tag.float, seconds));
}

export const OS: Members = { date, time };
