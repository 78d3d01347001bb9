// An object's affects, as modifiers of the standard rules' stats.

import type { Affect } from "./area.ts";
import { has } from "./tokens.ts";

/** By ROM's number. Its armor class and saving throws are better when they are less. */
const STATS: Readonly<Record<number, readonly [stat: string, sign: number]>> = {
  1: ["strength", 1],
  2: ["dexterity", 1],
  3: ["intelligence", 1],
  4: ["wisdom", 1],
  5: ["constitution", 1],
  12: ["maxmp", 1],
  13: ["maxhp", 1],
  17: ["armor", -1],
  18: ["accuracy", 1],
  19: ["damage", 1],
  20: ["resistance", -1],
  21: ["resistance", -1],
  22: ["resistance", -1],
  23: ["resistance", -1],
  24: ["resistance", -1],
};

const MOVEMENT = 14;

/** By the flag for being invisible, seeing the invisible or the hidden, in sanctuary, with infravision, hiding and hasted. */
const CONDITIONS = Object.entries({
  B: ["invisible", 1],
  D: ["sees_invisible", 1],
  F: ["sees_invisible", 1],
  H: ["protection", 50],
  J: ["infravision", 1],
  Q: ["invisible", 1],
  V: ["speed", 50],
} as const);

/** These stats do nothing in a world where no blow misses. */
const AIMING_STATS = ["accuracy", "sees_invisible"];

export function conditionsOf(flags: bigint): Record<string, number> {
  return Object.fromEntries(CONDITIONS.filter(([flag]) => has(flags, flag)).map(([, modifier]) => modifier));
}

/** `lost` says why, for each affect that would change nothing in play. */
export function modifiersOf(affects: readonly Affect[], isWorn: boolean, canMiss: boolean) {
  const modifiers: Record<string, number> = {};
  const lost: string[] = [];
  for (const { location, amount, kind, flags } of affects) {
    const [stat, sign = 0] = STATS[location] ?? [];
    const all = Object.entries({ ...(stat && { [stat]: amount * sign }), ...(kind === "A" && conditionsOf(flags)) });
    const changes = all.filter(([name, by]) => by !== 0 && (canMiss || !AIMING_STATS.includes(name)));
    if (!isWorn) lost.push("on what cannot be worn");
    else if (changes.length > 0) for (const [name, by] of changes) modifiers[name] = (modifiers[name] ?? 0) + by;
    else lost.push(all[0]?.[0] ?? (location === MOVEMENT ? "movement" : flags ? "flags" : `number ${location}`));
  }
  return { modifiers, lost };
}
