// Deletes the past states of objects that have not changed for a long time. Those that do change trim their own.

import { type Cancel, DAY_MS, HOUR_MS } from "../runtime/clock.ts";
import { decodeRecord } from "../runtime/records.ts";
import { trimRegularly } from "../runtime/trimming.ts";
import { pacer } from "../scripts/pacer.ts";
import type { FiledPast } from "./past-states.ts";
import type { World } from "./world.ts";

/** Soon enough for a server that is restarted often. */
const FIRST_SWEEP_MS = HOUR_MS / 6;
const SWEEP_MS = 6 * HOUR_MS;
const RECORDS_AT_ONCE = 20;

/** The earliest time to which anything can be rewound. */
export function oldestKept({ clock, settings }: World): number {
  return clock.now() - settings.past_state_days * DAY_MS;
}

export function trimPastStates(world: World): Cancel {
  const { clock, scheduler } = world;
  const schedule = { clock, everyMs: SWEEP_MS, firstAfterMs: FIRST_SWEEP_MS, onFault: scheduler.onFault };
  return trimRegularly(schedule, (isCancelled) => sweep(world, isCancelled));
}

async function sweep(world: World, isCancelled: () => boolean): Promise<void> {
  const { journal, router } = world;
  const pace = pacer();
  const isExpired = (past: FiledPast | undefined): boolean => past !== undefined && past.until <= oldestKept(world);
  for (let after: string | undefined; !isCancelled(); ) {
    const page = await journal.scanEncoded("past_states", "", { after, limit: RECORDS_AT_ONCE });
    for (const [id, bytes] of page) {
      if (!router.hosts(id) || !isExpired(decodeRecord("past_states", id, bytes))) continue;
      // The object may have added to the record since the page was read, or be adding to it now.
      if (isExpired(await journal.get("past_states", id)) && !router.isAwake(id)) journal.delete("past_states", id);
    }
    if (page.length < RECORDS_AT_ONCE) return;
    after = page.at(-1)?.[0];
    await pace();
  }
}
