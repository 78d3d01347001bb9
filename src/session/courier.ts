// Takes the output of all sessions through the output gate together, once in each pass of the event loop.

import type { Journal } from "../runtime/journal.ts";
import { Queue } from "../runtime/queue.ts";

export interface Sender {
  /** Ends a parcel of output. Gives false if there was none. */
  seal(): boolean;
  /** The oldest sealed parcel has passed the gate. Gives undefined if a write that is soon enough is already due. */
  release(): Urgency | undefined;
  /** Writes every parcel that has been released, if there is any. */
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
/** Most writes go to onlookers. On a busy server they take this much of a pass, and leave the rest to commands. */
const UNASKED_WRITES_A_PASS = 32;

export class Courier {
  private readonly journal: Journal;
  private due: Sender[] = [];
  private readonly released = { awaited: new Queue<Sender>(), unasked: new Queue<Sender>() };
  /** How many have been released since the last writes. */
  private newlyReleased = 0;
  private unaskedWritesLeft = UNASKED_WRITES_A_PASS;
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
    for (const sender of senders) {
      const urgency = sender.release();
      if (!urgency) continue;
      this.released[urgency].push(sender);
      if (this.newlyReleased++ === 0) void RESOLVED.then(this.write);
    }
  }

  private readonly write = (): void => {
    const { released, newlyReleased } = this;
    this.newlyReleased = 0;
    while (released.awaited.length > 0) released.awaited.shift()?.write();
    while (released.unasked.length > 0 && this.unaskedWritesLeft > 0) {
      if (this.unaskedWritesLeft-- === UNASKED_WRITES_A_PASS) setImmediate(this.nextPass);
      released.unasked.shift()?.write();
    }
    if (newlyReleased >= MANY && !this.putOff) this.rest(Math.min(newlyReleased * REST_MS_EACH, LONGEST_REST_MS));
  };

  private readonly nextPass = (): void => {
    this.unaskedWritesLeft = UNASKED_WRITES_A_PASS;
    this.write();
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
