// One actor's incoming messages, in order, bounded for each sender.

import type { ActorId } from "../protocol/ids.ts";
import { ENGINE, type Envelope } from "../protocol/messages.ts";
import type { Reply } from "./calls.ts";
import { Queue } from "./queue.ts";
import type { Delivery, Scheduler } from "./scheduler.ts";

export interface Recipient {
  /** The result, or what its promise gives, is the reply. A Refusal reaches the sender. */
  receive(envelope: Envelope): unknown;
  /** Asked when it has been left alone. Returns true if it has let go of everything and may be forgotten. */
  trySleep(): boolean;
}

export type Letter = Envelope | Reply;

export class Mailbox implements Delivery {
  readonly id: ActorId;
  /** Undefined while the actor wakes. */
  recipient: Recipient | undefined;
  /** The sweep during which it last had a message. */
  lastUsed = 0;
  private readonly letters = new Queue<Letter>();
  private readonly scheduler: Scheduler;
  private readonly open: (mailbox: Mailbox, letter: Letter) => void;
  /** A message counts against its sender until it has been dealt with, and so bounds the tasks it can start. */
  private bySender: Map<ActorId, number> | undefined;
  private unfinished = 0;

  constructor(id: ActorId, scheduler: Scheduler, open: (mailbox: Mailbox, letter: Letter) => void) {
    this.id = id;
    this.scheduler = scheduler;
    this.open = open;
  }

  /** Messages waiting or being dealt with. */
  get depth(): number {
    return this.unfinished;
  }

  get idle(): boolean {
    return this.unfinished === 0 && this.letters.length === 0;
  }

  /** Counts a message against its sender. Returns false, and counts nothing, if the sender has `limit` here. */
  admit(from: ActorId, limit: number): boolean {
    if (isBounded(from)) {
      this.bySender ??= new Map();
      const count = this.bySender.get(from) ?? 0;
      if (count >= limit) return false;
      this.bySender.set(from, count + 1);
    }
    this.unfinished++;
    return true;
  }

  finish(from: ActorId): void {
    if (--this.unfinished === 0) this.bySender = undefined;
    const count = this.bySender?.get(from);
    if (count === 1) this.bySender?.delete(from);
    else if (count) this.bySender?.set(from, count - 1);
  }

  put(letter: Letter): void {
    this.letters.push(letter);
    if (this.recipient) this.scheduler.deliver(this);
  }

  awake(recipient: Recipient): void {
    this.recipient = recipient;
    for (let i = this.letters.length; i > 0; i--) this.scheduler.deliver(this);
  }

  deliverNext(): void {
    const letter = this.letters.shift();
    if (letter) this.open(this, letter);
  }
}

function isBounded(from: ActorId): boolean {
  return from !== ENGINE;
}
