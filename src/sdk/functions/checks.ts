// What a plugin may keep a player from seeing or doing.

import type { Ref } from "../../lua/api.ts";
import { Refusal } from "../../protocol/errors.ts";
import { isPlayer } from "../../protocol/ids.ts";
import { askOnce } from "../../world/agent.ts";
import type { DeclaredCheck } from "../../world/blueprint.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Program } from "../program.ts";
import { defineWait } from "../waits.ts";
import { NO_PLUGINS, rulesOf } from "./plugins.ts";

const MOST_CHECKS = 8;

function addCheck(program: Program, check: DeclaredCheck, fn: Ref): void {
  const rules = rulesOf(program);
  const { plugin } = program.declared;
  rules.checks ??= [];
  if (rules.checks.length >= MOST_CHECKS) throw new Refusal(`a plugin adds at most ${MOST_CHECKS} veils and guards`);
  rules.checks.push(fn);
  if (plugin) plugin.checks = [...(plugin.checks ?? []), check];
}

const checkingVeil = defineWait("check_veil", async (by, steps) => [
  await askOnce(by, steps, by.id, { type: "check_veil" }),
]);

export const CHECKS: readonly SdkFunction[] = [
  define({
    name: "add_guard",
    kind: "declares",
    params: { attribute: p.name, refuses: p.fn },
    help: "In a plugin: while a player has that attribute, `refuses(player, verb)` runs before each of their commands, with the command's English name. If it returns text, they are told that instead. Account, building and wizard commands are not asked about.",
    builders: NO_PLUGINS,
    run: (program, { attribute, refuses }) => addCheck(program, { kind: "guard", attribute }, refuses),
  }),
  define({
    name: "add_veil",
    kind: "declares",
    params: { attribute: p.optional(p.name), hides: p.fn },
    help: "In a plugin: `hides(player)` runs before a room is shown to a player, or with `attribute` to one who has it. If it returns text, that replaces the description, and the player can neither see nor name what is in the room.",
    builders: NO_PLUGINS,
    run: (program, { attribute, hides }) => addCheck(program, { kind: "veil", attribute }, hides),
  }),
  define({
    name: "check_veil",
    kind: "waits",
    params: {},
    returns: "string?",
    help: "In a player: asks the veils again, and returns the text of the one that hides the room, if any. A player who has lost sight of the room is told that text, and one who has gained it is shown the room.",
    builders: NO_PLUGINS,
    run(task) {
      if (!isPlayer(task.id))
        throw new Refusal("only a player has a veil, so call this in a player's script or plugin");
      return task.wait("check_veil", checkingVeil());
    },
  }),
];
