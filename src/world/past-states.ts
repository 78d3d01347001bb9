// The past of an object's `state`: a list of changes, each with the values that it replaced.

import type { Path } from "../protocol/ids.ts";
import { sizeOf, type Table, type Value } from "../protocol/values.ts";

/** What one key held before a change. The plugin is null for the `state` of the object's own script. */
export type Replaced = readonly [plugin: Path | null, key: Value, was: Value];

/** One change, or all those from `time` to `until` if the values in between were not kept. */
export interface StateChange {
  readonly time: number;
  readonly until: number;
  readonly replaced: readonly Replaced[];
}

export interface PastStates {
  /** Nothing is known of the time before this. */
  readonly since: number;
  /** Oldest first. */
  readonly changes: readonly StateChange[];
  /** The latest move of scripts that its ids and paths take account of. */
  readonly move?: number;
}

const MOST_CHANGES = 100;
const CHANGE_BYTES = 32;
/** So that a key which seldom changes keeps its exact time, though another changes constantly. */
const UNLIKE_COST = 1000;

/** Equal keys of one `state` have equal names. */
export function keyName(plugin: Path | null, key: Value): string {
  return typeof key === "string" ? `${plugin ?? ""} ${key}` : `${plugin ?? ""}\n${JSON.stringify(key)}`;
}

export function isSame(a: Value, b: Value): boolean {
  if (a === b || typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
  if ("table" in a) {
    return "table" in b && a.table.length === b.table.length && a.table.every((x, i) => isSame(x, b.table[i] ?? null));
  }
  if ("handle" in a) return "handle" in b && a.handle === b.handle;
  if ("float" in a) return "float" in b && a.float === b.float;
  return "bytes" in b && Buffer.compare(a.bytes, b.bytes) === 0;
}

/** Visits each key whose values may differ. It is quick while the keys keep their order, as they mostly do. */
export function forEachPair(before: Table, after: Table, visit: (key: Value, was: Value, now: Value) => void): void {
  const [a, b] = [before.table, after.table];
  let at = 0;
  for (; at < a.length && at < b.length && isSame(a[at] ?? null, b[at] ?? null); at += 2)
    if (a[at + 1] !== b[at + 1]) visit(a[at] ?? null, a[at + 1] ?? null, b[at + 1] ?? null);
  if (at >= a.length && at >= b.length) return;
  const rest = new Map<string, [key: Value, was: Value, now: Value]>();
  for (let i = at; i < a.length; i += 2) rest.set(keyName(null, a[i] ?? null), [a[i] ?? null, a[i + 1] ?? null, null]);
  for (let i = at; i < b.length; i += 2) {
    const name = keyName(null, b[i] ?? null);
    rest.set(name, [b[i] ?? null, rest.get(name)?.[1] ?? null, b[i + 1] ?? null]);
  }
  for (const pair of rest.values()) visit(...pair);
}

export function bytesOf(replaced: readonly Replaced[]): number {
  return replaced.reduce((sum, [plugin, key, was]) => sum + sizeOf(plugin) + sizeOf(key) + sizeOf(was), CHANGE_BYTES);
}

/** The oldest value of each key, by its name. */
function oldestIn(changes: readonly StateChange[]): Map<string, Replaced> {
  const oldest = new Map<string, Replaced>();
  for (const { replaced } of changes.toReversed())
    for (const each of replaced) oldest.set(keyName(each[0], each[1]), each);
  return oldest;
}

/** What each key that has changed since then held at that time, or at the last time before it that is known. */
export function valuesAt({ changes }: PastStates, time: number): Replaced[] {
  const first = changes.find(({ until }) => until > time);
  return first ? [...oldestIn(changes.filter((change) => change.time >= first.time)).values()] : [];
}

export function withoutExpired(past: PastStates, oldest: number): PastStates {
  return { since: past.since, changes: past.changes.filter(({ until }) => until > oldest) };
}

interface Weighed extends StateChange {
  readonly bytes: number;
  readonly keys: string;
}

function joined(changes: readonly StateChange[]): Weighed {
  const oldest = oldestIn(changes);
  const replaced = [...oldest.values()];
  const [time, until] = [changes[0]?.time ?? 0, changes.at(-1)?.until ?? 0];
  return { time, until, replaced, bytes: bytesOf(replaced), keys: [...oldest.keys()].sort().join() };
}

/** Joins neighbours until it fits, so that the gaps between kept values grow with their age. */
export function thinned(past: PastStates, now: number, mostBytes: number): PastStates {
  let { since } = past;
  const changes: Weighed[] = [];
  for (const change of past.changes) {
    const isRestOfLast = change.until > change.time && change.time === changes.at(-1)?.time;
    changes.push(joined([...(isRestOfLast ? changes.splice(-1) : []), change]));
  }
  const isTooLarge = (): boolean => changes.reduce((sum, { bytes }) => sum + bytes, 0) > mostBytes;
  while (changes.length > MOST_CHANGES || isTooLarge()) {
    // Joining changes to different keys would save no room.
    const at = cheapestToJoin(changes, now, changes.length > MOST_CHANGES ? UNLIKE_COST : Number.POSITIVE_INFINITY);
    if (at === undefined) since = Math.max(since, changes.shift()?.until ?? now);
    else changes.splice(at, 2, joined(changes.slice(at, at + 2)));
  }
  return { since, changes: changes.map(({ time, until, replaced }) => ({ time, until, replaced })) };
}

function cheapestToJoin(changes: readonly Weighed[], now: number, unlikeCost: number): number | undefined {
  let cheapest: number | undefined;
  let least = Number.POSITIVE_INFINITY;
  changes.forEach((a, at) => {
    const b = changes[at + 1];
    if (!b) return;
    const cost = ((b.until - a.time + 1) / Math.max(1, now - b.until)) * (a.keys === b.keys ? 1 : unlikeCost);
    if (cost < least) [cheapest, least] = [at, cost];
  });
  return cheapest;
}
