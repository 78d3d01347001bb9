// What a scenario comes to: values, and tasks for someone else to carry out.

import type { Path } from "../protocol/ids.ts";

export type ScenarioValue = string | number | boolean;

export type Values = ReadonlyMap<string, ScenarioValue>;

export type ScenarioTask = { /** `path:line` of what asked for it. */ readonly where: string } & (
  | {
      readonly does: "insert";
      /** The room that is linked to the landmark, and every room that comes with it. */
      readonly entry: Path;
      readonly rooms: readonly Path[];
      readonly landmark: string;
      readonly keep: boolean;
    }
  | { readonly does: "spawn"; readonly path: Path; readonly landmark: string }
  | { readonly does: "call"; readonly target: Path; readonly name: string }
);

export function describeTask(task: ScenarioTask): string {
  switch (task.does) {
    case "insert":
      return `insert ${task.entry} at ${task.landmark}${task.keep ? ", keeping what is there" : ""}`;
    case "spawn":
      return `spawn ${task.path} at ${task.landmark}`;
    case "call":
      return `call ${task.name} of ${task.target}`;
  }
}

export function describeValues(values: Values): string[] {
  return [...values].map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
}

/** `3` is a number and `true` a boolean, unless they are in quotes. */
export function typedValue(typed: string): ScenarioValue {
  const text = typed.trim();
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text.replace(/^"(.*)"$/s, "$1");
}
