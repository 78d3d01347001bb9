// Makes a builder's scripts rest now and then, so that a loop which never sleeps is not endless work at one instant.

import { type Owner, WORLD } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import type { Cause } from "../protocol/messages.ts";
import type { Clock } from "./clock.ts";
import type { Scheduler, Work } from "./scheduler.ts";

const REST_MS = 100;

/** One builder's work since its last rest. */
interface Stretch {
  turns: number;
  lastRanAt: number;
  /** Set during a rest that was forced, to the turns that wait for its end. */
  held: [Work, Cause][] | undefined;
}

/** It counts by payer rather than by origin, since a script can get a new origin at once, as from `respawn = 0`. */
export class Pacer {
  private readonly limits: Limits;
  private readonly clock: Clock;
  private readonly scheduler: Scheduler;
  private readonly stretches = new Map<Owner, Stretch>();

  constructor(limits: Limits, clock: Clock, scheduler: Scheduler) {
    this.limits = limits;
    this.clock = clock;
    this.scheduler = scheduler;
  }

  /** Gives one turn to the scheduler, now or after its payer's rest. */
  submit(turn: Work, cause: Cause): void {
    if (cause.payer === WORLD) this.scheduler.submit(turn, cause);
    else this.pace(this.stretchOf(cause.payer), turn, cause);
  }

  private stretchOf(payer: Owner): Stretch {
    const now = this.clock.now();
    let stretch = this.stretches.get(payer);
    if (!stretch) {
      stretch = { turns: 0, lastRanAt: now, held: undefined };
      this.stretches.set(payer, stretch);
    }
    if (now - stretch.lastRanAt >= REST_MS) Object.assign(stretch, { turns: 0, lastRanAt: now });
    return stretch;
  }

  private pace(stretch: Stretch, turn: Work, cause: Cause): void {
    if (!stretch.held && ++stretch.turns > this.limits.builder_turns) this.rest(stretch);
    const runSlice = (ms: number): boolean => {
      // A turn may ask for the next before it returns, and the time that it took must not pass for a rest.
      stretch.lastRanAt = Number.POSITIVE_INFINITY;
      try {
        return turn.runSlice(ms);
      } finally {
        stretch.lastRanAt = this.clock.now();
      }
    };
    if (stretch.held) stretch.held.push([{ runSlice }, cause]);
    else this.scheduler.submit({ runSlice }, cause);
  }

  private rest(stretch: Stretch): void {
    const held: [Work, Cause][] = [];
    stretch.held = held;
    this.clock.after(REST_MS, () => {
      stretch.held = undefined;
      stretch.turns = 0;
      for (const [turn, cause] of held) this.scheduler.submit(turn, cause);
    });
  }
}
