// What `trace` says of a task.

import type { Outcome, ScriptError } from "../../src/lua/api.ts";
import type { Value } from "../../src/protocol/values.ts";
import type { Results } from "../../src/sdk/scope.ts";
import { luaValue } from "../../src/text/lua-value.ts";
import { cut } from "../../src/world/state-differences.ts";
import { isTraced, trace } from "../../src/world/tracing.ts";
import { shownResults } from "../object/requests.ts";
import type { ScriptTask } from "../script/task.ts";

const MOST_VALUES = 8;
const LONGEST_OPENING = 240;

function isPlain(value: Results[number]): value is Value {
  if (typeof value !== "object" || value === null) return true;
  return "table" in value ? value.table.every(isPlain) : !("ref" in value || "bound" in value || "run" in value);
}

/** The line that is to announce the task, if it is traced. It is made now, as a task lets go of its arguments. */
export function openingOf({ world, id, spec: { label, caller } }: ScriptTask, args: Results): string | undefined {
  if (!isTraced(world, id)) return undefined;
  const shown = args.slice(0, MOST_VALUES).map((arg) => (isPlain(arg) ? luaValue(arg) : "..."));
  return `${cut(`${label}(${shown.join(", ")})`, LONGEST_OPENING)}${caller ? ` from ${caller}` : ""}`;
}

/** Call it before each slice. A task that is cancelled before its first is never announced. */
export function traceOpening(task: ScriptTask): void {
  const { opening } = task;
  task.opening = undefined;
  if (opening) trace(task.program, () => [opening]);
}

export function traceEnd(
  { program, spec: { label } }: ScriptTask,
  outcome: Outcome,
  error: ScriptError | undefined,
): void {
  trace(program, () => {
    if (error) return [`${label} fails: ${error.message}`];
    if (outcome.status !== "done" || outcome.results.count === 0) return [];
    return [`${label} returns ${shownResults(outcome.results).join(", ")}`];
  });
}
