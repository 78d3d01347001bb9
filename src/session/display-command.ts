// The `display` command. The session answers it, so that it also works before login.

import type { Display } from "../accounts/display.ts";
import { Refusal } from "../protocol/errors.ts";
import { plain } from "../text/markup.ts";

type Name = keyof Display;

const NAMES = new Map<string, Name>([
  ["colour", "colour"],
  ["color", "colour"],
  ["width", "width"],
  ["prompt", "prompt"],
  ["paging", "paging"],
  ["reader", "reader"],
  ["screenreader", "reader"],
]);

const CHOICES: Record<Name, string> = {
  colour: "on, off or auto",
  width: "a number from 20 to 500, off or auto",
  prompt: "up to 80 characters such as {hp}/{maxhp}>, off or auto",
  paging: "a number of lines from 5 to 200, on or off",
  reader: "on, off or auto",
};

/** What follows the verb, if the line is this command. */
export function displayArguments(line: string): string | undefined {
  const verb = /^\s*\/?display(\s|$)/i.exec(line);
  return verb ? line.slice(verb[0].length).trim() : undefined;
}

/** Throws a Refusal, in plain text, that says what would be right. */
export function readChange(rest: string): [name: Name, value: Display[Name]] {
  const [, word = "", typed = ""] = /^(screen[ -]reader|\S+)\s*(.*)$/is.exec(rest) ?? [];
  const name = NAMES.get(word.toLowerCase().replace(/[ -]/, ""));
  if (!name) throw new Refusal("The display settings are colour, width, prompt, paging and reader. Type display.");
  const value = readValue(name, typed);
  if (value === null) throw new Refusal(`After display ${name}, type ${CHOICES[name]}.`);
  return [name, value];
}

export function describeChange(name: Name, chosen: Display): string {
  return `Display ${name} is now ${worded(chosen[name])}.`;
}

export function describeDisplay(chosen: Display, inEffect: Required<Display>): string {
  const lines = (Object.keys(CHOICES) as Name[]).map((name) => {
    const value = chosen[name] === undefined ? `auto, now ${worded(inEffect[name])}` : worded(chosen[name]);
    return `#e${name}#n: ${value}. It takes ${CHOICES[name]}.`;
  });
  return [...lines, "To change one, type for instance: #edisplay reader on#n"].join("\n");
}

/** Null if it does not fit, and undefined for `auto`. */
function readValue(name: Name, typed: string): Display[Name] | null {
  const word = typed.toLowerCase();
  if (word === "auto" || word === "default") return undefined;
  const [on, off] = [word === "on" || word === "yes", word === "off" || word === "no"];
  const between = (least: number, most: number): number | null =>
    /^\d+$/.test(word) && Number(word) >= least && Number(word) <= most ? Number(word) : null;
  switch (name) {
    case "width":
      return on ? undefined : off || word === "0" ? 0 : between(20, 500);
    case "paging":
      return on ? "window" : off || word === "0" ? 0 : between(5, 200);
    case "prompt":
      if (on || off) return on ? ">" : "";
      return typed !== "" && typed.length <= 80 ? typed : null;
    default:
      return on || off ? on : null;
  }
}

function worded(value: Display[Name]): string {
  if (value === undefined) return "auto";
  if (value === true || value === "window") return "on";
  return value ? plain(String(value)) : "off";
}
