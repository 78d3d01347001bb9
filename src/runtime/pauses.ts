// Keeps the scheduler still for as long as anything wants it so.

import type { Scheduler } from "./scheduler.ts";

export class Pauses {
  private readonly scheduler: Scheduler;
  private readonly open = new Set<symbol>();

  constructor(scheduler: Scheduler) {
    this.scheduler = scheduler;
  }

  /** Gives the function that ends it. */
  begin(): () => void {
    const pause = Symbol();
    this.open.add(pause);
    this.scheduler.pause();
    return () => {
      if (this.open.delete(pause) && this.open.size === 0) this.scheduler.resume();
    };
  }
}
