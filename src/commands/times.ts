// Reads the times and spans that staff type, and shows times to them. All are in UTC.

import { Refusal } from "../protocol/errors.ts";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const UNITS: readonly (readonly [names: RegExp, ms: number])[] = [
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(h|hrs?|hours?)$/, HOUR],
  [/^(d|days?)$/, DAY],
  [/^(w|wks?|weeks?)$/, 7 * DAY],
  [/^(mo|months?)$/, 30 * DAY],
  [/^(y|yrs?|years?)$/, 365 * DAY],
];
const LONGEST_SPAN = 1000 * 365 * DAY;
const MOST_WORDS = 8;

const SPAN_PART = /(\d+(?:\.\d+)?) ?([a-z]+) ?/gy;
const DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ t]|$)/;
const TIME_OF_DAY = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d{1,3})?))? ?(?:z|utc)?$/;

/** The milliseconds in `90m`, `1h30m`, `2 days` or `a week`. */
export function parseSpan(typed: string): number | undefined {
  const text = tidy(typed).replace(/^an? (?=[a-z]{3})/, "1");
  let [ms, length] = [0, 0];
  for (const [part, count, unit = ""] of text.matchAll(SPAN_PART)) {
    ms += Number(count) * (UNITS.find(([names]) => names.test(unit))?.[1] ?? Number.NaN);
    length += part.length;
  }
  return length > 0 && length === text.length && ms <= LONGEST_SPAN ? Math.round(ms) : undefined;
}

/** The moment that is meant by a date, a date and time, the last such time of day, or a span before `now`. */
export function parseTime(typed: string, now: number): number | undefined {
  const text = tidy(typed);
  if (text === "now") return now;
  const span = parseSpan(text.replace(/ ago$/, ""));
  if (span !== undefined) return Math.max(now - span, 0);
  const today = now - (now % DAY);
  const [day, rest] = leadingDay(text, today) ?? [];
  if (rest === "") return day;
  const [, hours, minutes, seconds = 0] = TIME_OF_DAY.exec(rest ?? text) ?? [];
  if (hours === undefined) return undefined;
  const time = (day ?? today) + Number(hours) * HOUR + Number(minutes) * MINUTE + Math.round(Number(seconds) * SECOND);
  return day === undefined && time > now ? time - DAY : time;
}

/** Like `parseTime`, but refuses what is no time, or is yet to come. */
export function pastTime(typed: string, now: number): number {
  const time = parseTime(typed, now);
  if (time === undefined)
    throw new Refusal("That is not a time. Give a span such as 2h or 3d, or a date and time such as 2031-04-09 18:30.");
  if (time > now) throw new Refusal("That time is yet to come. Times are in UTC.");
  return time;
}

/** Splits `1h 30m for spam` into its span and the rest. */
export function leadingSpan(typed: string): [ms: number | undefined, rest: string] {
  const words = typed.trim().split(/\s+/);
  for (let count = Math.min(words.length, MOST_WORDS); count > 0; count--) {
    const span = parseSpan(words.slice(0, count).join(" "));
    if (span !== undefined) return [span, words.slice(count).join(" ")];
  }
  return [undefined, typed.trim()];
}

/** Splits `old well 2031-04-09 18:30` into the rest and the words of its time. */
export function trailingTime(typed: string): [rest: string, time: string | undefined] {
  const words = typed.trim().split(/\s+/);
  for (let at = Math.max(words.length - MOST_WORDS, 0); at < words.length; at++) {
    const time = words.slice(at).join(" ");
    if (parseTime(time, 0) !== undefined) return [words.slice(0, at).join(" "), time];
  }
  return [typed.trim(), undefined];
}

/** As people read it, in UTC. */
export function timeText(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replace("T", " ");
}

/** The last moment before a time, exactly, for a command that is to be typed. */
export function justBefore(time: number): string {
  return new Date(time - 1).toISOString().slice(0, 23).replace("T", " ");
}

function leadingDay(text: string, today: number): [day: number, rest: string] | undefined {
  const [named, name] = /^(today|yesterday)(?: |$)/.exec(text) ?? [];
  if (named) return [name === "today" ? today : today - DAY, text.slice(named.length)];
  const [date, year, month, day] = DATE.exec(text) ?? [];
  if (!date) return undefined;
  const midnight = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  // A day that the month lacks runs over into the next.
  const isReal = midnight.getUTCFullYear() === Number(year) && midnight.getUTCMonth() === Number(month) - 1;
  return isReal ? [midnight.getTime(), text.slice(date.length)] : undefined;
}

function tidy(typed: string): string {
  return typed
    .toLowerCase()
    .replace(/["'\s]+/g, " ")
    .trim();
}
