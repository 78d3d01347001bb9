// The SDK as people read it: help in the game, the reference page, and annotations for the Lua Language Server.

import { type Documented, type Kind, omissible } from "./define.ts";
import { COLLECTION_FUNCTIONS } from "./functions/collections.ts";
import { DIALOG_FUNCTIONS } from "./functions/dialog.ts";
import { HANDLE_METHODS } from "./functions/handles.ts";
import { GLOBAL_FUNCTIONS } from "./library.ts";
import type { Param } from "./params.ts";

export interface Entry {
  readonly name: string;
  readonly on: "global" | "handle" | "self" | "collection";
  readonly heading: string;
  readonly fn: Documented;
}

function entries(on: Entry["on"], heading: string, functions: readonly Documented[]): Entry[] {
  return functions.map((fn) => ({ name: fn.name, on, heading, fn }));
}

export const REFERENCE: readonly Entry[] = [
  ...Object.entries(GLOBAL_FUNCTIONS).flatMap(([heading, functions]) => entries("global", heading, functions)),
  ...entries("collection", "Collections", COLLECTION_FUNCTIONS),
  ...entries("handle", "Handles", HANDLE_METHODS),
  ...entries("self", "Conversations", DIALOG_FUNCTIONS),
];

const PREFIXES = { global: "", handle: "ob:", self: "self.", collection: "c:" };

const KINDS: Record<Kind, string> = {
  declares: "For the top level.",
  reads: "",
  acts: "",
  waits: "Waits.",
};

function paramsOf({ on, fn }: Entry): [name: string, param: Param<unknown>][] {
  const params = Object.entries(fn.params).slice(on === "handle" ? 1 : 0);
  return params.map(([name, param]) => [param.rest ? "..." : name, param]);
}

export function fullName({ on, name }: Entry): string {
  return PREFIXES[on] + name;
}

export function signatureOf(entry: Entry): string {
  const params = paramsOf(entry).map(([name, { optional }]) => (optional ? `${name}?` : name));
  return `${fullName(entry)}(${params.join(", ")})`;
}

export function explanationOf({ fn }: Entry): string {
  return [fn.help, KINDS[fn.kind], fn.builders && `Builders' scripts: ${fn.builders}`].filter(Boolean).join(" ");
}

function sectionOf(entry: Entry): string[] {
  const { help, kind, returns, builders } = entry.fn;
  const params = paramsOf(entry).map(([name, { type }]) => `\`${name}: ${type}\``);
  const details = [
    params.length > 0 && `- Arguments: ${params.join(", ")}`,
    returns && `- Returns: \`${returns}\``,
    builders && `- In builders' scripts: ${builders}`,
  ].filter((line) => typeof line === "string");
  const summary = `${help} ${kind === "waits" ? `**${KINDS.waits}**` : KINDS[kind]}`.trimEnd();
  return details.length > 0 ? [summary, "", ...details] : [summary];
}

/** Markdown. */
export function referencePage(): string {
  const lines = [
    "# SDK reference",
    "",
    "Every function that scripts can call. In the game, `help NAME` shows the same text. While a function that **waits** is",
    "under way, the object's other tasks run and may change `state`. [Scripting](scripting.md) covers hooks and handles.",
    "An argument marked `?` may be nil or left out, even if another that is needed comes after it.",
    "",
    "A function that is **for the top level** declares something, and is called outside any function. `Handle` is a reference",
    "to an object. Where builders' scripts can do less than the world's, the entry says what they are limited to.",
  ];
  let heading = "";
  for (const entry of REFERENCE) {
    if (entry.heading !== heading) lines.push("", `## ${entry.heading}`);
    heading = entry.heading;
    lines.push("", `### ${signatureOf(entry)}`, "", ...sectionOf(entry));
  }
  return `${lines.join("\n")}\n`;
}

const PRELUDE = `---@meta
-- The Mummer SDK, for the Lua Language Server. \`mummer init\` wrote this file.

---@class Handle
${["id", "pid", "name", "short", "kind", "path"].map((field) => `---@field ${field} string`).join("\n")}
---@field [string] any
local Handle = {}

---@class Dialog
local Dialog = {}

---@class Collection
local Collection = {}

---Speaks to the player who started this task.
---@type Dialog
self = nil

---This object's saved table.
---@type table
state = {}

---The functions that others can \`call\`.
---@type table<string, function>
exports = {}
`;

/** The language server does not know by itself that an argument in the middle can be left out. */
function overloadsOf(entry: Entry): string[] {
  const params = paramsOf(entry);
  const gaps = omissible(params.map(([, param]) => param));
  return gaps.map((_, first) => {
    const given = params.filter((_, index) => !gaps.slice(first).includes(index));
    const list = given.map(([name, { type, optional }]) => `${name}${optional ? "?" : ""}: ${type}`);
    return `---@overload fun(${list.join(", ")})${entry.fn.returns ? `: ${entry.fn.returns}` : ""}`;
  });
}

export function annotations(): string {
  const owners = { global: "", handle: "Handle:", self: "Dialog.", collection: "Collection:" };
  const blocks = REFERENCE.map((entry) => {
    const params = paramsOf(entry);
    return [
      `---${explanationOf(entry)}`,
      ...params.map(([name, { type, optional }]) => `---@param ${name}${optional ? "?" : ""} ${type}`),
      ...(entry.fn.returns ? [`---@return ${entry.fn.returns}`] : []),
      ...overloadsOf(entry),
      `function ${owners[entry.on]}${entry.name}(${params.map(([name]) => name).join(", ")}) end\n`,
    ].join("\n");
  });
  return [PRELUDE, ...blocks].join("\n");
}
