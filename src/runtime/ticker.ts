// The game tick. It keeps to a fixed beat, makes up no ticks after a stall, and runs only while something waits for it.

import type { Cancel, Clock } from "./clock.ts";

export class Ticker {
  /** How many ticks there have been since the server started. */
  count = 0;
  private readonly clock: Clock;
  private readonly ms: number;
  private readonly origin: number;
  private readonly waiting = new Map<number, Set<() => void>>();
  private armed = false;
  private lastAt = Number.NEGATIVE_INFINITY;

  constructor(clock: Clock, ms: number) {
    this.clock = clock;
    this.ms = ms;
    this.origin = clock.now();
  }

  after(ticks: number, action: () => void): Cancel {
    const due = this.count + Math.max(1, ticks);
    const actions = this.waiting.get(due) ?? new Set();
    this.waiting.set(due, actions.add(action));
    this.arm();
    return () => {
      if (actions.delete(action) && actions.size === 0) this.waiting.delete(due);
    };
  }

  private arm(): void {
    if (this.armed || this.waiting.size === 0) return;
    this.armed = true;
    const now = this.clock.now();
    const intoBeat = (((now - this.origin) % this.ms) + this.ms) % this.ms;
    const wait = this.ms - intoBeat;
    // A tick that came early or late is not followed at once by another.
    const tooSoon = Math.abs(now + wait - this.lastAt) < this.ms / 2;
    this.clock.after(tooSoon ? wait + this.ms : wait, () => this.tick());
  }

  private tick(): void {
    this.armed = false;
    this.lastAt = this.clock.now();
    const actions = this.waiting.get(++this.count) ?? [];
    this.waiting.delete(this.count);
    for (const action of actions) action();
    this.arm();
  }
}
