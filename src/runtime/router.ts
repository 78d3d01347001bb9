// Turns an id into a mailbox, and wakes the actor if it sleeps.

import { overLimit, Refusal } from "../protocol/errors.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import { type Cause, ENGINE, type Envelope, type Message, type Parking, type ReplyTo } from "../protocol/messages.ts";
import { CallFailure, type CallOptions, Calls, isLasting, type Reply } from "./calls.ts";
import type { Clock } from "./clock.ts";
import { type Letter, Mailbox, type Recipient } from "./mailbox.ts";
import { atOwnExpense, type Scheduler } from "./scheduler.ts";

/** Brings an actor into memory. Gives undefined if there is none by that id. */
export type Wake = (cause: Cause) => Recipient | undefined;

export interface RouterOptions {
  readonly scheduler: Scheduler;
  readonly clock: Clock;
  readonly limits: Limits;
  /** Reads what an actor needs from the store. */
  readonly load: (id: ActorId) => Promise<Wake>;
  /** Hears of the engine's own faults. */
  readonly onFault: (error: unknown) => void;
}

/** These end or hand over what is already under way, so a full mailbox still takes them. */
const RESERVED = new Set<Message["type"]>([
  "abort",
  "answer",
  "conversed",
  "rejoin",
  "holds",
  "owes",
  "close",
  "detach",
  "prompt",
  "output",
  "destroyed",
]);

export class Router {
  private readonly options: RouterOptions;
  private readonly mailboxes = new Map<ActorId, Mailbox>();
  readonly calls: Calls;
  private sweeps = 0;

  constructor(options: RouterOptions) {
    this.options = options;
    this.calls = new Calls(options.clock);
  }

  /** Adds a recipient that is not woken, such as a session. */
  attach(id: ActorId, recipient: Recipient): void {
    const mailbox = new Mailbox(id, this.options.scheduler, this.open);
    mailbox.awake(recipient);
    this.mailboxes.set(id, mailbox);
  }

  /** What is already in its mailbox is still delivered. */
  detach(id: ActorId): void {
    this.mailboxes.delete(id);
  }

  /** Puts an actor to sleep as soon as it allows, without waiting for a sweep. */
  dismiss(id: ActorId): void {
    const mailbox = this.mailboxes.get(id);
    if (!mailbox) return;
    mailbox.dismissed = true;
    this.trySleep(mailbox);
  }

  isAwake(id: ActorId): boolean {
    return this.mailboxes.has(id);
  }

  awake(): IterableIterator<Mailbox> {
    return this.mailboxes.values();
  }

  /** Gives a Refusal if the sender already has too many messages there. */
  send(from: ActorId, to: ActorId, message: Message, cause: Cause): Refusal | undefined {
    return this.post(to, { from, message, cause, call: undefined });
  }

  /** Rejects with a CallFailure. */
  ask<M extends Message>(
    from: ActorId,
    to: ActorId,
    message: M,
    cause: Cause,
    options?: CallOptions,
  ): Promise<ReplyTo<M>> {
    const ms = options?.deadlineMs ?? this.options.limits.call_seconds * 1000;
    const [call, reply] = this.calls.open(from, to, message, ms, options);
    const refusal = this.post(to, { from, message, cause, call });
    if (refusal) this.calls.settle(failed(call, refusal));
    return reply as Promise<ReplyTo<M>>;
  }

  /** Tells the sender that the reply will be a while. */
  park({ from, call, cause }: Envelope, parking: Parking): void {
    if (call !== undefined) this.reply(from, { call, status: "parked", parking }, cause);
  }

  /** Replies to a message that was opened before its recipient was suspended. */
  answer({ from, call, cause }: Envelope, result: Promise<unknown>): void {
    if (call === undefined) return;
    result.then(
      (value) => this.reply(from, { call, status: "done", value }, cause),
      (error: Refusal) => this.reply(from, failed(call, error), cause),
    );
  }

  /** Puts to sleep each actor that has had no message in the last `quietSweeps` sweeps. */
  sweep(quietSweeps: number): void {
    this.sweeps++;
    for (const mailbox of this.mailboxes.values()) {
      if (this.sweeps - mailbox.lastUsed > quietSweeps) this.trySleep(mailbox);
    }
  }

  stop(): void {
    this.calls.abandon();
  }

  private trySleep(mailbox: Mailbox): void {
    const { id, idle, recipient } = mailbox;
    if (idle && this.mailboxes.get(id) === mailbox && recipient?.trySleep()) this.mailboxes.delete(id);
  }

  private post(to: ActorId, envelope: Envelope): Refusal | undefined {
    const { limits, scheduler } = this.options;
    const known = this.mailboxes.get(to);
    const mailbox = known ?? new Mailbox(to, scheduler, this.open);
    if (
      !mailbox.admit(envelope.from, RESERVED.has(envelope.message.type) ? Number.POSITIVE_INFINITY : limits.mailbox)
    ) {
      return overLimit(`too many unfinished messages to ${to}`, "mailbox", limits.mailbox);
    }
    mailbox.lastUsed = this.sweeps;
    mailbox.put(envelope);
    if (!known) {
      this.mailboxes.set(to, mailbox);
      void this.wake(mailbox, envelope.cause);
    }
    return undefined;
  }

  private async wake(mailbox: Mailbox, cause: Cause): Promise<void> {
    const { load, scheduler, onFault } = this.options;
    const arrive = (recipient: Recipient | undefined): void => {
      if (!recipient) this.mailboxes.delete(mailbox.id);
      mailbox.awake(recipient ?? nobody(mailbox.id));
    };
    try {
      const wake = await load(mailbox.id);
      // Waking runs the script's top level, so it waits its turn like any other script.
      await scheduler.inTurn(atOwnExpense(cause, mailbox.id), () => arrive(wake(cause)));
    } catch (error) {
      onFault(error);
      arrive(undefined);
    }
  }

  private readonly open = (mailbox: Mailbox, letter: Letter): void => {
    if ("reply" in letter) {
      this.calls.settle(letter.reply);
      if (mailbox.dismissed) this.trySleep(mailbox);
      return;
    }
    try {
      const result = mailbox.recipient?.receive(letter);
      if (result instanceof Promise) {
        result.then(
          (value: unknown) => this.succeed(mailbox, letter, value),
          (error: unknown) => this.fail(mailbox, letter, error),
        );
      } else this.succeed(mailbox, letter, result);
    } catch (error) {
      this.fail(mailbox, letter, error);
    }
  };

  private succeed(mailbox: Mailbox, { from, call, cause }: Envelope, value: unknown): void {
    if (call !== undefined) this.reply(from, { call, status: "done", value }, cause);
    this.finish(mailbox, from);
  }

  private fail(mailbox: Mailbox, { from, call, cause }: Envelope, error: unknown): void {
    if (!(error instanceof Refusal)) this.options.onFault(error);
    if (call !== undefined) {
      const refusal = error instanceof Refusal ? error : new CallFailure("error", "the server had a fault");
      this.reply(from, failed(call, refusal), cause);
    }
    this.finish(mailbox, from);
  }

  private finish(mailbox: Mailbox, from: ActorId): void {
    mailbox.finish(from);
    if (mailbox.dismissed) this.trySleep(mailbox);
  }

  // A reply queues behind the messages that were sent before it, so nothing overtakes them.
  private reply(to: ActorId, reply: Reply, cause: Cause): void {
    // A caller that was suspended takes up its call as it wakes.
    const lasts = isLasting(reply.call);
    if (lasts && !this.mailboxes.has(to)) this.send(ENGINE, to, { type: "wake" }, cause);
    const mailbox = this.mailboxes.get(to);
    if (mailbox && (mailbox.recipient || lasts)) {
      mailbox.put({ reply, cause });
      return;
    }
    const runSlice = (): boolean => {
      this.calls.settle(reply);
      return false;
    };
    this.options.scheduler.deliver({ runSlice }, cause);
  }
}

function failed(call: number, error: Refusal): Reply {
  const reason = error instanceof CallFailure ? error.reason : "refused";
  return { call, status: "failed", reason, message: error.message, limit: error.limit };
}

function nobody(id: ActorId): Recipient {
  return {
    receive(): never {
      throw new CallFailure("gone", `${id} does not exist`);
    },
    trySleep: () => true,
  };
}
