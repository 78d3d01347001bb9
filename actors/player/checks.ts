// Asks plugins whether a player can see their surroundings, and whether a command is to be refused.

import type { Cause } from "../../src/protocol/messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import type { DeclaredCheck } from "../../src/world/blueprint.ts";
import type { IndexedCheck } from "../../src/world/script-index.ts";
import { isVeiled } from "../../src/world/veils.ts";
import { type PluginRunner, pluginOf, untilParked } from "../object/plugins.ts";
import type { ObjectData } from "../object/roles.ts";
import { textOf } from "./screens.ts";

type Checked = PluginRunner & Pick<ObjectData, "record">;

/** Checks of one player's veil may overlap, and only the one that began last may set it. */
const latestLook = new WeakMap<Checked, object>();

/** Gives the text of the first veil that falls. Undefined, at once if there is none to ask, means that they can see. */
export function checkVeil(player: Checked, cause: Cause): Promise<string | undefined> | undefined {
  const { world, id } = player;
  const veils = applying(player, "veil");
  if (veils.length === 0 && !isVeiled(world, id)) return undefined;
  const look = {};
  latestLook.set(player, look);
  return firstText(player, veils, [], cause).then((text) => {
    const old = world.places.get(id)?.card;
    if (!old || latestLook.get(player) !== look || !world.router.hosts(id)) return text;
    latestLook.delete(player);
    const { veiled = false, ...card } = old;
    if (veiled !== (text !== undefined)) world.places.setCard(id, veiled ? card : { ...card, veiled: true });
    return text;
  });
}

/** Gives the refusal of the first guard that has one. Undefined, at once if there is none to ask, lets it pass. */
export function checkGuards(
  player: Checked,
  verb: () => string,
  cause: Cause,
): Promise<string | undefined> | undefined {
  const guards = applying(player, "guard");
  return guards.length === 0 ? undefined : firstText(player, guards, [verb()], cause);
}

function applying({ world, record }: Checked, kind: DeclaredCheck["kind"]): readonly IndexedCheck[] {
  const all = world.index.checks(kind);
  if (all.length === 0) return all;
  return all.filter(
    ({ attribute }) => attribute === undefined || (record.read("attribute", "", attribute) ?? false) !== false,
  );
}

/** Every check runs, as a plugin may be keeping track of the player by it. */
async function firstText(
  player: Checked,
  checks: readonly IndexedCheck[],
  more: readonly Value[],
  cause: Cause,
): Promise<string | undefined> {
  const args = [{ handle: player.id }, ...more];
  const spec = { args, cause: { ...cause, player: player.id }, quiet: true, cannotAsk: true, result: textOf };
  let first: string | undefined;
  for (const { plugin, kind, position } of checks) {
    const program = await pluginOf(player, plugin, cause);
    const fn = program?.rules?.checks?.[position];
    const text = fn && (await untilParked(player, { ...spec, label: `the ${kind}`, fn, program }, undefined));
    first ??= text;
  }
  return first;
}
