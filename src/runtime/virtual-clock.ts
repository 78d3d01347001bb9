// A clock that moves only when told to.

import type { Cancel, Clock } from "./clock.ts";

interface Alarm {
  readonly due: number;
  readonly action: () => void;
}

export class VirtualClock implements Clock {
  private time: number;
  private readonly alarms = new Set<Alarm>();

  constructor(start: number = Date.UTC(2030, 0, 1, 12)) {
    this.time = start;
  }

  now(): number {
    return this.time;
  }

  after(ms: number, action: () => void): Cancel {
    const alarm = { due: this.time + Math.max(ms, 0), action };
    this.alarms.add(alarm);
    return () => this.alarms.delete(alarm);
  }

  /** Rings each alarm in turn, and lets what it set off settle before time moves on. */
  async advance(ms: number, settle: () => Promise<void> = async () => {}): Promise<void> {
    const end = this.time + ms;
    for (let due = this.nextDue(); due <= end; due = this.nextDue()) {
      this.time = due;
      for (const alarm of [...this.alarms]) if (alarm.due === due && this.alarms.delete(alarm)) alarm.action();
      await settle();
    }
    this.time = end;
  }

  nextDue(): number {
    let next = Number.POSITIVE_INFINITY;
    for (const { due } of this.alarms) next = Math.min(next, due);
    return next;
  }
}
