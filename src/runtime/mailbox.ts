// One actor's incoming messages, in order, bounded for each sender.

import type { ActorId } from "../protocol/ids.ts";
import { type Cause, ENGINE, type Envelope } from "../protocol/messages.ts";
import type { Reply } from "./calls.ts";
import type { Scheduler, Work } from "./scheduler.ts";

export interface Recipient {
  /** Whether it only notes this letter, which can then be opened as it is sent and need not wait for a turn. */
  takesAtOnce?(letter: Post): boolean;
  /** The result, or what its promise gives, is the reply. A Refusal reaches the sender. */
  receive(envelope: Envelope): unknown;
  /** Asked when it has been left alone. Returns true if it has let go of everything and may be forgotten. */
  trySleep(): boolean;
  /** It has stopped for good in this process, so letters that must last are left for the next. */
  readonly isSuspended?: boolean;
  /** Whether all that it has under way is waiting for time or for a person. */
  readonly isQuiet?: boolean;
  /** Called as it wakes, once it has opened any letters that were stored for it. */
  onRecovered?: (() => void) | undefined;
}

export type Post = Envelope | { readonly reply: Reply; readonly cause: Cause };

/** A letter's place in its mailbox, and the work of opening it. */
class Delivery implements Work {
  /** Undefined once it has been opened. */
  letter: Post | undefined;
  next: Delivery | undefined;
  private readonly mailbox: Mailbox;

  constructor(mailbox: Mailbox, letter: Post) {
    this.mailbox = mailbox;
    this.letter = letter;
  }

  /** Letters open in order, so an urgent one takes those before it along. */
  runSlice(): boolean {
    if (this.letter) this.mailbox.openFirst();
    return this.letter !== undefined;
  }
}

export class Mailbox {
  readonly id: ActorId;
  /** Undefined while the actor wakes. */
  recipient: Recipient | undefined;
  /** The sweep during which it last had a message. */
  lastUsed = 0;
  /** Its actor is to be forgotten as soon as it has nothing left to do. */
  dismissed = false;
  /** Messages that the engine is in the middle of for its actor, such as a typed line. A handover waits for them. */
  engineWork = 0;
  /** Work that its actor has begun by itself, which is admitted as a message would be. */
  ownWork = 0;
  /** How many letters have been opened since its node last measured its load. */
  opened = 0;
  private first: Delivery | undefined;
  private last: Delivery | undefined;
  private readonly scheduler: Scheduler;
  private readonly open: (mailbox: Mailbox, letter: Post) => void;
  /**
   * A message counts against its sender until it has been dealt with, and so bounds the tasks it can start. There is
   * seldom more than one sender at a time, so the first is kept out of the Map.
   */
  private firstSender: ActorId | undefined;
  private fromFirstSender = 0;
  private bySender: Map<ActorId, number> | undefined;
  private unfinished = 0;

  constructor(id: ActorId, scheduler: Scheduler, open: (mailbox: Mailbox, letter: Post) => void) {
    this.id = id;
    this.scheduler = scheduler;
    this.open = open;
  }

  /** Messages waiting or being dealt with. */
  get depth(): number {
    return this.unfinished - this.ownWork;
  }

  get hasUnopened(): boolean {
    return this.first !== undefined;
  }

  get idle(): boolean {
    return this.unfinished === 0 && !this.first;
  }

  /** Counts a message against its sender. Returns false, and counts nothing, if the sender has `limit` here. */
  admit(from: ActorId, limit: number): boolean {
    if (this.unfinished === 0) this.firstSender = from;
    const isFirst = from === this.firstSender;
    const count = isFirst ? this.fromFirstSender : (this.bySender?.get(from) ?? 0);
    if (count >= limit && from !== ENGINE) return false;
    if (isFirst) this.fromFirstSender++;
    else this.bySender = (this.bySender ?? new Map<ActorId, number>()).set(from, count + 1);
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

  put(letter: Post): void {
    if (!this.first && this.recipient?.takesAtOnce?.(letter)) {
      this.open(this, letter);
      return;
    }
    const delivery = new Delivery(this, letter);
    if (this.last) this.last.next = delivery;
    else this.first = delivery;
    this.last = delivery;
    if (this.recipient) this.scheduler.deliver(delivery, letter.cause);
  }

  awake(recipient: Recipient): void {
    this.recipient = recipient;
    for (let early = this.first; early?.letter; early = early.next) this.scheduler.deliver(early, early.letter.cause);
  }

  openFirst(): void {
    const { first } = this;
    if (!first?.letter) return;
    const { letter, next } = first;
    this.first = next;
    if (!next) this.last = undefined;
    first.letter = first.next = undefined;
    this.opened++;
    this.open(this, letter);
  }
}
