// Lists the past changes to an object's `state`, and puts earlier values back.

import { EditableTable, edited } from "../../src/protocol/edits.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import type { ActorId, Path } from "../../src/protocol/ids.ts";
import type { Cause, MessageOf } from "../../src/protocol/messages.ts";
import type { KeyChange, Rewound } from "../../src/protocol/past.ts";
import { isHandle, isTable, tableOf, type Value } from "../../src/protocol/values.ts";
import {
  isSame,
  keyName,
  outermostFirst,
  type PastStates,
  pathTo,
  type Replaced,
  valuesAt,
} from "../../src/world/past-states.ts";
import { differences, nameWithin } from "../../src/world/state-differences.ts";
import { exists } from "../../src/world/things.ts";
import { type StateStore, saveState } from "../script/states.ts";
import type { LifeCycle } from "./life-cycle.ts";
import type { ObjectRecord } from "./record.ts";
import type { InWorld } from "./roles.ts";

interface Rewindable extends InWorld, StateStore {
  readonly record: ObjectRecord;
  readonly lifeCycle: LifeCycle;
}

/** Of one change to one table, and of the changes to one key when all keys are listed. */
const MOST_EACH = 8;
const MOST_LISTED = 100;

function describe(replaced: Replaced, from: Value, to: Value): string[] {
  const [plugin] = replaced;
  const lines = differences(pathTo(replaced).reduce<string>(nameWithin, "state"), from, to, MOST_EACH);
  return plugin ? lines.map((line) => `${line} (in ${plugin})`) : lines;
}

/** A copy of the object's states, which can be taken back through their past. */
class Values {
  private readonly tables: Map<Path | null, EditableTable>;

  constructor({ record: { states } }: Rewindable) {
    this.tables = new Map(states.holders().map((plugin) => [plugin, new EditableTable(states.get(plugin))]));
  }

  /** What is now where that value was. */
  at(replaced: Replaced): Value {
    return this.tableOf(replaced).at(pathTo(replaced));
  }

  putBack(replaced: Replaced): void {
    this.tableOf(replaced).apply([pathTo(replaced), replaced[2]]);
  }

  private tableOf([plugin]: Replaced): EditableTable {
    const table = this.tables.get(plugin) ?? new EditableTable(tableOf([]));
    this.tables.set(plugin, table);
    return table;
  }
}

/** The whole value at that time of each key of `state` that has changed since. */
function earlierValues(object: Rewindable, past: PastStates, time: number): Replaced[] {
  const values = new Values(object);
  const keys = new Map<string, Replaced>();
  for (const each of valuesAt(past, time)) {
    const [plugin, key] = each;
    values.putBack(each);
    keys.set(keyName(plugin, key), [plugin, key, null]);
  }
  return [...keys.values()].map((each) => [each[0], each[1], values.at(each)]);
}

/** The latest changes, oldest first. */
export async function listChanges(object: Rewindable, asked: MessageOf<"changes">): Promise<KeyChange[]> {
  const list = ({ changes }: PastStates): KeyChange[] => {
    const values = new Values(object);
    const counts = new Map<string, number>();
    const listed: KeyChange[] = [];
    for (const { time, until, replaced } of changes.toReversed()) {
      for (const each of outermostFirst(replaced.toReversed())) {
        const [plugin, key, was] = each;
        const name = keyName(plugin, key);
        const [now, count] = [values.at(each), counts.get(name) ?? 0];
        values.putBack(each);
        const isWanted = asked.key === undefined ? count < MOST_EACH : String(key).toLowerCase() === asked.key;
        if (!isWanted || (plugin && !asked.withPlugins) || listed.length >= MOST_LISTED) continue;
        counts.set(name, count + 1);
        for (const text of describe(each, was, now).reverse()) listed.push({ time, until, text });
      }
    }
    return listed.reverse();
  };
  return (await object.record.past?.read(list)) ?? [];
}

export async function rewind(object: Rewindable, asked: MessageOf<"rewind">, cause: Cause): Promise<Rewound> {
  const { past } = object.record;
  if (!past) return { status: "done", changes: [], gone: [], waitingTasks: 0 };
  await object.lifeCycle.script?.caughtUp();
  try {
    return (await past.read((known) => restore(object, known, asked, cause))) ?? { status: "busy" };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { status: "refused", message: error.message };
  }
}

function restore(object: Rewindable, past: PastStates, asked: MessageOf<"rewind">, cause: Cause): Rewound {
  const { world, lifeCycle, record } = object;
  if (asked.time < past.since) return { status: "forgotten", since: past.since };
  if (lifeCycle.loading || lifeCycle.scripts().some(({ midTurn }) => midTurn)) return { status: "busy" };
  const present = new Values(object);
  const all = earlierValues(object, past, asked.time).map((each) => ({ each, now: present.at(each) }));
  const changed = all.filter(({ each, now }) => (asked.withPlugins || !each[0]) && !isSame(each[2], now));
  const due = changed.map(({ each }) => each);
  const waitingTasks = lifeCycle.script?.tasks().length ?? 0;
  record.past?.separate();
  for (const plugin of new Set(due.map(([each]) => each))) {
    const values = due.filter(([each]) => each === plugin).map(([, key, was]) => [key, was] as const);
    assign(object, plugin ?? undefined, values);
  }
  // The top level runs again, as it may hold a table of `state` in a local, or give a missing key its first value.
  if (lifeCycle.script && due.some(([plugin]) => !plugin)) lifeCycle.load(cause);
  const gone = [...new Set(due.flatMap(([, key, was]) => [...handlesIn(key), ...handlesIn(was)]))];
  return {
    status: "done",
    changes: changed.slice(0, MOST_LISTED).flatMap(({ each, now }) => describe(each, now, each[2])),
    gone: gone.filter((id) => !exists(world, id)).slice(0, MOST_EACH),
    waitingTasks,
  };
}

/** Other keys keep their Lua tables, which waiting tasks may hold. Throws a Refusal if the owner has no room. */
function assign(object: Rewindable, plugin: Path | undefined, values: readonly (readonly [Value, Value])[]): void {
  const script = object.lifeCycle.currentOrRetired;
  const loaded = plugin ? script?.loadedPlugins?.outdate(plugin) : script?.state;
  if (script && loaded) {
    loaded.assign(tableOf(values));
    saveState(script);
    return;
  }
  const edits = values.map(([key, value]) => [[key], value] as const);
  object.saveState(edited(object.savedState(plugin), edits), plugin);
}

function handlesIn(value: Value): ActorId[] {
  if (isTable(value)) return value.table.flatMap(handlesIn);
  return isHandle(value) ? [value.handle] : [];
}
