// The world at rest after a step, and how two such rests differ.

import { inspect } from "node:util";
import { diffLines } from "diff";
import { type StoredStates, withFiled } from "../../actors/object/kept-states.ts";
import { type Rename, renamed } from "../../src/protocol/renaming.ts";
import { decodeRecord } from "../../src/runtime/records.ts";
import { comparedPart, comparedText, isCompared, mayBeInOnlyOne, mayDiffer, mayRepeat } from "./allowances.ts";
import type { Records } from "./memory-store.ts";

export interface Line {
  readonly to: string;
  readonly text: string;
  /** The object and the task, if a script said it. */
  readonly speaker: string | undefined;
  /** Whether it is an error or a printed line from the loading of a script. */
  readonly isOfLoading?: boolean;
}

export interface Rest {
  readonly records: Records;
  readonly running: Map<string, unknown>;
  /** What was said during the step, and what reconnections showed. */
  readonly lines: readonly Line[];
  readonly reshown: readonly Line[];
  readonly retyped: readonly string[];
  /** The scheduler's work so far. */
  readonly work: number;
  readonly now: number;
  /** Replaces the random parts of ids with names that are the same in every run. */
  canonical(text: string): string;
}

/** Gives what renames the ids in a record that was saved after this move of scripts. */
export type MovesSince = (move: number) => Rename;

const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null, sorted: true, compact: 3, breakLength: 110 };

function shown(rest: Rest, value: unknown): string {
  return `${comparedText(rest.canonical(inspect(value, WHOLE)))}\n`;
}

type Fields = Record<string, unknown>;

function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && Buffer.compare(a, b) === 0);
}

function filedIn(rest: Rest, id: string): Uint8Array | undefined {
  return rest.records.get("states")?.get(id);
}

/** How much of a large `state` is filed, and how much is still edits, depends on when its process started. */
function objectIn(rest: Rest, id: string, bytes: Uint8Array): Fields {
  const stored = decodeRecord<StoredStates>("objects", id, bytes);
  const filed = filedIn(rest, id);
  const { edits: _, ...whole } = filed ? withFiled(stored, decodeRecord("states", id, filed)) : stored;
  return whole;
}

/** Leaves out the records that have the same bytes in both, which are nearly all. */
function worldOf(rest: Rest, other: Rest, moves: MovesSince): Map<string, string[]> {
  const world = new Map<string, string[]>();
  const add = (name: string, value: unknown): void => {
    const key = comparedText(rest.canonical(name));
    world.set(key, [...(world.get(key) ?? []), shown(rest, value)].sort());
  };
  for (const [collection, byKey] of rest.records) {
    const others = other.records.get(collection);
    for (const [key, bytes] of byKey) {
      const theirs = others?.get(key);
      const isSame =
        sameBytes(theirs, bytes) && (collection !== "objects" || sameBytes(filedIn(rest, key), filedIn(other, key)));
      if ((isSame && rest.canonical(key) === other.canonical(key)) || !isCompared(collection, key)) continue;
      const stored =
        collection === "objects" ? objectIn(rest, key, bytes) : decodeRecord<Fields>(collection, key, bytes);
      if (mayRepeat(collection, stored, [...rest.retyped, ...other.retyped])) continue;
      if (!theirs && mayBeInOnlyOne(collection, key, stored)) continue;
      const record = comparedPart(collection, collection === "objects" ? afterMoves(stored, moves) : stored, rest.now);
      // A page of the ledger holds what one commit did, so only the entries count.
      if (collection === "ledger") for (const entry of record as unknown[]) add("the ledger", entry);
      else add(`${collection} ${key}`, record);
    }
  }
  for (const [name, value] of rest.running) add(name, value);
  return world;
}

/** An object's record follows a move of scripts only when the object next wakes. */
function afterMoves({ move = 0, ...record }: Record<string, unknown>, moves: MovesSince): Record<string, unknown> {
  return renamed(record, moves(move as number));
}

function changes(expected: string, actual: string): string {
  return diffLines(expected, actual)
    .filter(({ added, removed }) => added || removed)
    .map(({ added, value }) => value.replace(/^(?=.)/gm, added ? "  + " : "  - "))
    .join("");
}

function spoken(rest: Rest, { to, text }: Line): string {
  return `${to}: ${JSON.stringify(comparedText(rest.canonical(text)))}\n`;
}

function textDifferences(expected: Rest, actual: Rest): string[] {
  const reshown = new Set(actual.reshown.map((line) => spoken(actual, line)));
  const kept = (rest: Rest): Line[] => rest.lines.filter((line) => !mayDiffer(line, reshown.has(spoken(rest, line))));
  const sorted = (rest: Rest): string =>
    kept(rest)
      .map((line) => spoken(rest, line))
      .sort()
      .join("");
  if (sorted(expected) !== sorted(actual)) return [`the text\n${changes(sorted(expected), sorted(actual))}`];
  // Sorting is stable, so this leaves what each task said to each player in the order in which it was said.
  const bySpeaker = (rest: Rest): string =>
    kept(rest)
      .filter(({ speaker }) => speaker !== undefined)
      .map((line) => [rest.canonical(`${line.speaker} to ${line.to}`), spoken(rest, line)] as const)
      .sort(([a], [b]) => (a < b ? -1 : Number(a > b)))
      .map(([, text]) => text)
      .join("");
  const order = changes(bySpeaker(expected), bySpeaker(actual));
  return order ? [`the order of one task's text\n${order}`] : [];
}

/** Lines marked `-` are only in the run with no crash, and those marked `+` only in the other. */
export function differences(expected: Rest, actual: Rest, moves: MovesSince): string[] {
  const [wanted, found] = [worldOf(expected, actual, moves), worldOf(actual, expected, moves)];
  const ofWorld = [...new Set([...wanted.keys(), ...found.keys()])].flatMap((key) => {
    const [before, after] = [wanted.get(key)?.join("") ?? "", found.get(key)?.join("") ?? ""];
    return before === after ? [] : [`${key}\n${changes(before, after)}`];
  });
  return [...textDifferences(expected, actual), ...ofWorld];
}
