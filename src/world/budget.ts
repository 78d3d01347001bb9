// What an area may give out in a day. It is charged under the cluster's lock, in the commit that holds the reward.

import { type ActorId, isArea, isPlayer, type Owner, pathOf } from "../protocol/ids.ts";
import { numberOf, type Value } from "../protocol/values.ts";
import type { Area, Reward, Spending } from "./areas.ts";
import type { World } from "./world.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

const REWARD_NAMES = { gold: "gold", items: "item value", xp: "experience" } as const;

export function spentToday({ clock }: World, { spent }: Area): Spending {
  const day = Math.floor(clock.now() / DAY_MS);
  // A node whose clock is behind must not begin yesterday again.
  return spent && spent.day >= day ? spent : { day, gold: 0, items: 0, xp: 0, refused: [] };
}

/** How much of the amount the area can give today. Its builders hear if that is not all. It needs `journal.exclusive`. */
export function affordable(world: World, owner: Owner, reward: Reward, amount: number): number {
  const area = world.areas.get(owner);
  if (!area) return 0;
  const spent = spentToday(world, area);
  const left = Math.max(0, area.budget[reward] - spent[reward]);
  if (amount > left && !spent.refused.includes(reward)) {
    world.areas.put({ ...area, spent: { ...spent, refused: [...spent.refused, reward] } });
    world.reports.print(`${owner}/`, shortfallOf(area, reward));
  }
  return Math.min(amount, left);
}

export function shortfallOf({ path, budget }: Area, reward: Reward): string {
  return `${path} has run short of its daily budget of ${budget[reward]} ${REWARD_NAMES[reward]}. It is renewed at 00:00 UTC.`;
}

/** Call it in the step that found the amount `affordable`. */
export function spend(world: World, owner: Owner, reward: Reward, amount: number): void {
  const area = world.areas.get(owner);
  if (!area || amount <= 0) return;
  const spent = spentToday(world, area);
  world.areas.put({ ...area, spent: { ...spent, [reward]: spent[reward] + amount } });
}

export function declaredValue(world: World, id: ActorId): number {
  const value = numberOf(world.blueprint(pathOf(id))?.declared.fields.get("value") ?? null) ?? 0;
  return value > 0 ? Math.floor(value) : 0;
}

/**
 * Charges an area for the `value` of its thing, once a player carries it. The thing is worth that for good, whatever
 * its script says later. One that the budget cannot cover is worth nothing until it is appraised on a better day.
 */
export function appraise(world: World, id: ActorId): Promise<void> | undefined {
  const { places, journal, scheduler } = world;
  const owner = world.ownerOf(id);
  const isDue = (): boolean => places.get(id)?.worth === undefined && places.outwards(id).some(isPlayer);
  const value = isArea(owner) && isDue() ? declaredValue(world, id) : 0;
  if (value === 0) return undefined;
  const step = (): void => {
    if (!isDue() || affordable(world, owner, "items", value) < value) return;
    spend(world, owner, "items", value);
    places.setWorth(id, value);
  };
  return journal.exclusive(step).catch(scheduler.onFault);
}

/** What others read of a field that is hidden on a builder's object. The engine vouches for two of an area's. */
export function vouchedField(world: World, id: ActorId, key: string): Value {
  if (!isArea(world.ownerOf(id)) || key === "gold") return null;
  return (key === "value" ? world.places.get(id)?.worth : world.library.summary(pathOf(id))?.number) ?? null;
}
