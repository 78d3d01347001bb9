// What a script adds to a client that has more than a prompt.

import { Refusal } from "../../protocol/errors.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import { rulesOf } from "./plugins.ts";

const MOST_ENTRIES = 12;
const MOST_PANELS = 4;

export const MENUS: readonly SdkFunction[] = [
  define({
    name: "add_menu",
    kind: "declares",
    params: { line: p.name, label: p.optional(p.handler) },
    help: "Offers a command, such as `light lantern`, in the menu that opens when this object is clicked. `label` is its text, or a function of the player and the clicked thing that returns the text, true for the command itself, or nil to leave it out. In a plugin it offers a verb for any thing, whose name is put after the verb unless it is the player or the room.",
    builders: "The entry shows its command in place of the label, and only fills the input box.",
    run(program, { line, label }): void {
      program.menu ??= [];
      if (program.menu.length >= MOST_ENTRIES) throw new Refusal(`a script adds at most ${MOST_ENTRIES} menu entries`);
      if (program.plugin) rulesOf(program);
      if (program.declared.plugin) program.declared.plugin.menu = true;
      program.menu.push({ line: line.trim().replace(/\s+/g, " "), label });
    },
  }),
  define({
    name: "add_panel",
    kind: "declares",
    params: { title: p.name, fields: p.strings, render: p.fn },
    help: "In a plugin: adds a panel to the browser client, with the text that `render(player)` returns, or none for nil. It runs again when one of these fields of the player changes, or what they carry does.",
    builders: "Denied: plugins belong to the world.",
    run(program, panel): void {
      rulesOf(program);
      program.panels ??= [];
      if (program.panels.length >= MOST_PANELS) throw new Refusal(`a plugin adds at most ${MOST_PANELS} panels`);
      if (program.declared.plugin) program.declared.plugin.panels = true;
      program.panels.push(panel);
    },
  }),
];
