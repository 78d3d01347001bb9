// The past of an object's `state`: a list of changes, each with the values that it replaced.

import { type Edit, nameOfKey } from "../protocol/edits.ts";
import type { Path } from "../protocol/ids.ts";
import { sizeOf, type Table, type Value } from "../protocol/values.ts";

/**
 * What one key held before a change, or with `within`, what those further keys led to in its table. The plugin is null
 * for the `state` of the object's own script. Of two in one change, one that lies inside the other is the older.
 */
export type Replaced = readonly [plugin: Path | null, key: Value, was: Value, within?: readonly Value[]];

/** One change, or all those from `time` to `until` if the values in between were not kept. */
export interface StateChange {
  readonly time: number;
  readonly until: number;
  readonly replaced: readonly Replaced[];
  /** Set on a later part of the change before it, until they are `reassembled`. */
  readonly continues?: boolean;
}

export interface PastStates {
  /** Nothing is known of the time before this. */
  readonly since: number;
  /** Oldest first. */
  readonly changes: readonly StateChange[];
}

export interface StoredPast {
  readonly since: number;
  /** The changes, as `PackedChanges` gives them. */
  readonly bytes: Uint8Array;
  /** The latest move of scripts that its ids and paths take account of. */
  readonly move: number;
}

/** A record in `past_states`. */
export interface FiledPast extends StoredPast {
  /** When its last change ended. */
  readonly until: number;
  readonly count: number;
  /** Its size when it was last thinned. */
  readonly thinned: number;
}

export const MOST_CHANGES = 100;
const CHANGE_BYTES = 32;
/** So that a key which seldom changes keeps its exact time, though another changes constantly. */
const UNLIKE_COST = 1000;

/** Equal keys of one `state` have equal names. */
export function keyName(plugin: Path | null, key: Value): string {
  return typeof key === "string" ? `${plugin ?? ""} ${key}` : `${plugin ?? ""}\n${nameOfKey(key)}`;
}

export function pathTo([, key, , within = []]: Replaced): Value[] {
  return [key, ...within];
}

export function nameOf(replaced: Replaced): string {
  const [plugin, key, , within] = replaced;
  return within ? `${plugin ?? ""}\t${pathTo(replaced).map(nameOfKey).join("\t")}` : keyName(plugin, key);
}

/** Whether it lies inside a table that one of these names stands for. */
export function liesInside([plugin, key, , within]: Replaced, names: Pick<Set<string>, "has">): boolean {
  const outer = (depth: number): Replaced => [plugin, key, null, depth > 0 ? within?.slice(0, depth) : undefined];
  return within?.some((_, depth) => names.has(nameOf(outer(depth)))) ?? false;
}

/** The order in which to put values back: whole tables first, and then the older values inside them. */
export function outermostFirst(replaced: readonly Replaced[]): Replaced[] {
  return replaced.toSorted((a, b) => (a[3]?.length ?? 0) - (b[3]?.length ?? 0));
}

export function replacedBetween(plugin: Path | null, before: Table, after: Table): Replaced[] {
  const replaced: Replaced[] = [];
  forEachPair(before, after, (key, was, now) => isSame(was, now) || replaced.push([plugin, key, was]));
  return replaced;
}

/** `before` has the value that each edit found. */
export function replacedBy(plugin: Path | null, edits: readonly Edit[], before: readonly Value[]): Replaced[] {
  const replaced: Replaced[] = [];
  edits.forEach(([path, now], at) => {
    const [key, was] = [path[0] ?? null, before[at] ?? null];
    if (!isSame(was, now)) replaced.push(path.length > 1 ? [plugin, key, was, path.slice(1)] : [plugin, key, was]);
  });
  return replaced;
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
  let bytes = CHANGE_BYTES;
  for (const [plugin, key, was, within] of replaced)
    bytes += sizeOf(plugin) + sizeOf(key) + sizeOf(was) + (within ? sizeOf({ table: within }) : 0);
  return bytes;
}

/** The oldest value of each key, by its name. One inside a table whose older value is known tells nothing more. */
function oldestIn(changes: readonly StateChange[]): Map<string, Replaced> {
  const oldest = new Map<string, Replaced>();
  for (const { replaced } of changes) {
    for (const each of replaced.filter((each) => !liesInside(each, oldest))) {
      const name = nameOf(each);
      if (!oldest.has(name)) oldest.set(name, each);
    }
  }
  return oldest;
}

/** What each key that has changed since then held at that time, or at the last time before it that is known. */
export function valuesAt({ changes }: PastStates, time: number): Replaced[] {
  const first = changes.find(({ until }) => until > time);
  return first ? outermostFirst([...oldestIn(changes.filter(({ time }) => time >= first.time)).values()]) : [];
}

export function withoutExpired(past: PastStates, oldest: number): PastStates {
  return { since: past.since, changes: past.changes.filter(({ until }) => until > oldest) };
}

interface Weighed extends StateChange {
  readonly bytes: number;
  readonly keys: string;
}

function weighed({ time, until, replaced }: StateChange): Weighed {
  return { time, until, replaced, bytes: bytesOf(replaced), keys: replaced.map(nameOf).sort().join() };
}

function joined(changes: readonly StateChange[]): StateChange {
  const [time, until] = [changes[0]?.time ?? 0, changes.at(-1)?.until ?? 0];
  return { time, until, replaced: [...oldestIn(changes).values()] };
}

export function reassembled(parts: readonly StateChange[]): StateChange[] {
  const changes: StateChange[][] = [];
  for (const part of parts) {
    const last = changes.at(-1);
    // Its beginning may have been dropped, and then the change before it is another one.
    if (last && part.continues && (last.at(-1)?.until ?? 0) >= part.time) last.push(part);
    else changes.push([part]);
  }
  return changes.map(joined);
}

/** Joins neighbours until it fits, so that the gaps between kept values grow with their age. */
export function thinned(past: PastStates, now: number, mostBytes: number): PastStates {
  let { since } = past;
  const changes = past.changes.map(weighed);
  const isTooLarge = (): boolean => changes.reduce((sum, { bytes }) => sum + bytes, 0) > mostBytes;
  while (changes.length > MOST_CHANGES || isTooLarge()) {
    // Joining changes to different keys would save no room.
    const at = cheapestToJoin(changes, now, changes.length > MOST_CHANGES ? UNLIKE_COST : Number.POSITIVE_INFINITY);
    if (at === undefined) since = Math.max(since, changes.shift()?.until ?? now);
    else changes.splice(at, 2, weighed(joined(changes.slice(at, at + 2))));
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
