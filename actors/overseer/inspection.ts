// What `inspect` shows of one object.

import { pathOf } from "../../src/protocol/ids.ts";
import { tableOf } from "../../src/protocol/values.ts";
import { luaValue } from "../../src/text/lua-value.ts";
import type { WorldObject } from "../object/world-object.ts";

const LONGEST_LINE = 2000;

export function inspection(object: WorldObject, messages: number): string[] {
  const { world, id, record, lifeCycle } = object;
  const { places, library, timers, clock } = world;
  const script = lifeCycle.currentOrRetired;
  const keys = new Set([...object.declared.fields.keys(), ...record.fields.keys()]);
  const fields = [...keys].map((key) => [key, object.field(key)] as const).filter(([, value]) => value !== null);
  const seconds = (ms: number): string => `${Math.max(0, Math.round(ms / 1000))} s`;
  const timerTexts = timers
    .of(id)
    .map(
      ({ name, due, everyMs }) =>
        `${name} in ${seconds(due - clock.now())}${everyMs ? `, every ${seconds(everyMs)}` : ""}`,
    );
  const rows: [string, string][] = [
    ["Script", `${pathOf(id)} version ${library.source(pathOf(id))?.version ?? "none"}, owned by ${world.ownerOf(id)}`],
    ["Stopped", object.program ? "" : `it ${lifeCycle.stoppedBecause}`],
    ["In", places.get(id)?.parent ?? ""],
    ["Holds", [...places.contents(id)].map((inner) => inner.id).join(", ")],
    ...record.states
      .holders()
      .map((plugin): [string, string] => [
        plugin ? `State in ${plugin}` : "State",
        luaValue(record.states.get(plugin)),
      ]),
    ["Fields", luaValue(tableOf(fields))],
    [
      "Timers",
      [...timerTexts, ...record.rhythms.entries().map(([name, { every }]) => `${name} every ${every} ticks`)].join(
        "; ",
      ),
    ],
    ["Mailbox", `${messages} unfinished messages, ${script?.tasks().length ?? 0} tasks`],
  ];
  return rows
    .filter(([, text]) => text !== "")
    .map(([label, text]) => `${label}: ${text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}...` : text}`);
}
