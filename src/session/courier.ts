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

export class Courier {
  private readonly journal: Journal;
  private due: Sender[] = [];
  private released: Sender[] = [];

  constructor(journal: Journal) {
    this.journal = journal;
  }

  collectSoon(sender: Sender): void {
    if (this.due.push(sender) === 1) setImmediate(this.collectDue);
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
  };
}

const RESOLVED = Promise.resolve();
