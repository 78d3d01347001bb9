// Takes the output of all sessions through the output gate together, once in each pass of the event loop.

import type { Journal } from "../runtime/journal.ts";

export interface Sender {
  /** Ends a parcel of output. Gives false if there was none. */
  seal(): boolean;
  /** The oldest sealed parcel has passed the gate. Gives true if it is the only one that waits to be written. */
  release(): boolean;
  /** Writes every parcel that has been released. */
  write(): void;
}

/** Whether a player is waiting for it, having typed something. */
export type Urgency = "awaited" | "unasked";

/**
 * A write costs as much for one line as for twenty. So after writing to many sessions, such as a crowded room's, what
 * nobody asked for is left to gather for some times as long as those writes took.
 */
const MANY = 100;
const REST_MS_EACH = 0.08;
const LONGEST_REST_MS = 100;

export class Courier {
  private readonly journal: Journal;
  private due: Sender[] = [];
  private released: Sender[] = [];
  /** Set during a rest. */
  private putOff: Sender[] | undefined;

  constructor(journal: Journal) {
    this.journal = journal;
  }

  collectSoon(sender: Sender, urgency: Urgency): void {
    if (this.putOff && urgency === "unasked") this.putOff.push(sender);
    else if (this.due.push(sender) === 1) setImmediate(this.collectDue);
  }

  collect(senders: readonly Sender[]): void {
    const sealed = senders.filter((sender) => sender.seal());
    if (sealed.length > 0) this.journal.afterSaved(() => this.release(sealed));
  }

  private readonly collectDue = (): void => {
    const { due } = this;
    this.due = [];
    this.collect(due);
  };

  /** One commit may release the output of several passes, and then a session still gets one write. */
  private release(senders: readonly Sender[]): void {
    if (this.released.length === 0) void RESOLVED.then(this.write);
    for (const sender of senders) if (sender.release()) this.released.push(sender);
  }

  private readonly write = (): void => {
    const { released } = this;
    this.released = [];
    for (const sender of released) sender.write();
    if (released.length >= MANY && !this.putOff) this.rest(Math.min(released.length * REST_MS_EACH, LONGEST_REST_MS));
  };

  private rest(ms: number): void {
    const putOff: Sender[] = [];
    this.putOff = putOff;
    setTimeout(() => {
      this.putOff = undefined;
      for (const sender of putOff) this.collectSoon(sender, "unasked");
    }, ms);
  }
}

const RESOLVED = Promise.resolve();
