// One actor's incoming messages, in order, bounded for each sender.

import type { ActorId } from "../protocol/ids.ts";
import { type Cause, ENGINE, type Envelope } from "../protocol/messages.ts";
import type { Reply } from "./calls.ts";
import { Queue } from "./queue.ts";
import type { Scheduler, Work } from "./scheduler.ts";

export interface Recipient {
  /** The result, or what its promise gives, is the reply. A Refusal reaches the sender. */
  receive(envelope: Envelope): unknown;
  /** Asked when it has been left alone. Returns true if it has let go of everything and may be forgotten. */
  trySleep(): boolean;
}

export type Letter = Envelope | { readonly reply: Reply; readonly cause: Cause };

export class Mailbox {
  readonly id: ActorId;
  /** Undefined while the actor wakes. */
  recipient: Recipient | undefined;
  /** The sweep during which it last had a message. */
  lastUsed = 0;
  /** Its actor is to be forgotten as soon as it has nothing left to do. */
  dismissed = false;
  private readonly letters = new Queue<Letter>();
  private readonly scheduler: Scheduler;
  private readonly open: (mailbox: Mailbox, letter: Letter) => void;
  /**
   * A message counts against its sender until it has been dealt with, and so bounds the tasks it can start. There is
   * seldom more than one sender at a time, so the first is kept out of the Map.
   */
  private firstSender: ActorId | undefined;
  private fromFirstSender = 0;
  private bySender: Map<ActorId, number> | undefined;
  private unfinished = 0;
  private opened = 0;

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
    if (this.unfinished === 0) this.firstSender = from;
    if (from === this.firstSender) {
      if (this.fromFirstSender >= limit && isBounded(from)) return false;
      this.fromFirstSender++;
    } else if (isBounded(from)) {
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
    if (from === this.firstSender) {
      this.fromFirstSender--;
      return;
    }
    const count = this.bySender?.get(from);
    if (count === 1) this.bySender?.delete(from);
    else if (count) this.bySender?.set(from, count - 1);
  }

  put(letter: Letter): void {
    this.letters.push(letter);
    if (!this.recipient) return;
    this.scheduler.deliver(new Delivery(this, this.opened + this.letters.length), letter.cause);
  }

  awake(recipient: Recipient): void {
    const early = Array.from({ length: this.letters.length }, () => this.letters.shift());
    this.recipient = recipient;
    for (const letter of early) if (letter) this.put(letter);
  }

  /** Letters open in order, so an urgent one takes those before it along. Returns true while it is still to come. */
  openUpTo(position: number): boolean {
    const letter = this.opened < position ? this.letters.shift() : undefined;
    if (!letter) return false;
    this.opened++;
    this.open(this, letter);
    return this.opened < position;
  }
}

class Delivery implements Work {
  private readonly mailbox: Mailbox;
  private readonly position: number;

  constructor(mailbox: Mailbox, position: number) {
    this.mailbox = mailbox;
    this.position = position;
  }

  runSlice(): boolean {
    return this.mailbox.openUpTo(this.position);
  }
}

function isBounded(from: ActorId): boolean {
  return from !== ENGINE;
}
