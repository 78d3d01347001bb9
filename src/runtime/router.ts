// Turns an id into a mailbox, and wakes the actor if it sleeps.

import { overLimit, Refusal } from "../protocol/errors.ts";
import { type ActorId, homeOwnerOf, type OwnerOf } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import { type Cause, ENGINE, type Envelope, type Message, type Parking, type ReplyTo } from "../protocol/messages.ts";
import { CallFailure, type CallOptions, Calls, isLasting, type Reply } from "./calls.ts";
import type { Clock } from "./clock.ts";
import { type Letter, Mailbox, type Recipient } from "./mailbox.ts";
import { atOwnExpense, type Scheduler } from "./scheduler.ts";

/** Brings an actor into memory. Gives undefined if there is none by that id. */
export type Wake = (cause: Cause) => Recipient | undefined;

/** The way to other nodes. Each method that takes a letter gives false if it is to be delivered here and now. */
export interface Routes {
  /** Whether this node is the one on which the actor wakes. */
  hosts(id: ActorId): boolean;
  takeMessage(to: ActorId, envelope: Envelope): boolean;
  takeReply(caller: Caller, reply: Reply): boolean;
}

/** Whom a reply is for. */
export type Caller = Pick<Envelope, "from" | "cause" | "origin">;

export interface RouterOptions {
  readonly routes?: Routes;
  readonly scheduler: Scheduler;
  readonly clock: Clock;
  readonly limits: Limits;
  readonly ownerOf?: OwnerOf;
  /** Reads what an actor needs from the store. */
  readonly load: (id: ActorId) => Promise<Wake>;
  /** Whether a sleeping actor does not exist for this sender, whose message then leaves it asleep. */
  readonly isHidden?: (id: ActorId, from: ActorId) => boolean;
  /** Gives the id that an actor has now, which is another if its script has been moved. */
  readonly forward?: (id: ActorId) => ActorId;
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
  "release_row",
  "debug_resume",
  "debug_released",
]);

/** The engine deals with these itself, so no task or call need show that it is in the middle of one. */
const ENGINE_WORK = new Set<Message["type"]>([
  "input",
  "attach",
  "workshop",
  "moved",
  "exchange",
  "swap",
  "settle_swap",
  "boot",
]);

export class Router {
  private readonly options: RouterOptions;
  private readonly mailboxes = new Map<ActorId, Mailbox>();
  readonly calls: Calls;
  /** Set while some actors stand still. It is offered what is about to be delivered here. */
  detainer: Omit<Routes, "hosts"> | undefined;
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

  /** Undefined unless the actor is here, and has finished waking. */
  recipientOf(id: ActorId): Recipient | undefined {
    return this.mailboxes.get(id)?.recipient;
  }

  hosts(id: ActorId): boolean {
    return this.options.routes?.hosts(id) ?? true;
  }

  /** Always true for an actor on another node, since this node cannot tell. */
  mayBeAwake(id: ActorId): boolean {
    return this.isAwake(id) || !this.hosts(id);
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
    const [call, reply] = this.calls.open(from, to, message, cause, ms, options);
    const refusal = this.post(to, { from, message, cause, call });
    if (refusal) this.calls.settle(failed(call, refusal));
    return reply as Promise<ReplyTo<M>>;
  }

  /** Takes a message that another node sent, or that was held back. */
  relay(addressee: ActorId, envelope: Envelope): void {
    const to = this.forward(addressee);
    if (!this.options.routes?.takeMessage(to, envelope)) this.relayHere(to, envelope);
  }

  relayHere(to: ActorId, envelope: Envelope): void {
    const refusal = this.admit(to, envelope);
    if (refusal && envelope.call !== undefined) this.reply(envelope, failed(envelope.call, refusal));
  }

  /** Tells the sender that the reply will be a while. */
  park(envelope: Envelope, parking: Parking): void {
    const { call } = envelope;
    if (call !== undefined) this.reply(envelope, { call, status: "parked", parking });
  }

  /** Replies to a message that was opened before its recipient was suspended. */
  answer(envelope: Envelope, result: Promise<unknown>): void {
    const { call } = envelope;
    if (call === undefined) return;
    result.then(
      (value) => this.reply(envelope, { call, status: "done", value }),
      (error: Refusal) => this.reply(envelope, failed(call, error)),
    );
  }

  /** A reply queues behind the messages that were sent before it, so nothing overtakes them. */
  reply(asker: Caller, reply: Reply): void {
    const caller = isLasting(reply.call) ? { ...asker, from: this.forward(asker.from) } : asker;
    if (!this.options.routes?.takeReply(caller, reply)) this.replyHere(caller, reply);
  }

  replyHere(caller: Caller, reply: Reply): void {
    const { from: to, cause } = caller;
    // A caller that was suspended takes up its call as it wakes.
    const lasts = isLasting(reply.call);
    if (lasts && this.detainer?.takeReply(caller, reply)) return;
    if (lasts && !this.mailboxes.has(to))
      this.admit(to, { from: ENGINE, message: { type: "wake" }, cause, call: undefined });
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

  private forward(id: ActorId): ActorId {
    return this.options.forward?.(id) ?? id;
  }

  private post(addressee: ActorId, envelope: Envelope): Refusal | undefined {
    const to = this.forward(addressee);
    return this.options.routes?.takeMessage(to, envelope) ? undefined : this.admit(to, envelope);
  }

  private admit(to: ActorId, envelope: Envelope): Refusal | undefined {
    const { limits, scheduler, isHidden } = this.options;
    if (this.detainer?.takeMessage(to, envelope)) return undefined;
    const known = this.mailboxes.get(to);
    // No mailbox is made, since others' messages would queue in it and fail with this one.
    if (!known && isHidden?.(to, envelope.from)) {
      const { call } = envelope;
      if (call !== undefined) this.reply(envelope, failed(call, new CallFailure("gone", `${to} does not exist`)));
      return undefined;
    }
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
    const { load, scheduler, onFault, ownerOf = homeOwnerOf } = this.options;
    const arrive = (recipient: Recipient | undefined, whyNot = "does not exist"): void => {
      if (!recipient) this.mailboxes.delete(mailbox.id);
      mailbox.awake(recipient ?? nobody(`${mailbox.id} ${whyNot}`));
    };
    try {
      const wake = await load(mailbox.id);
      // Waking runs the script's top level, so it waits its turn like any other script.
      await scheduler.inTurn(atOwnExpense(cause, ownerOf(mailbox.id)), () => arrive(wake(cause)));
    } catch (error) {
      onFault(error);
      arrive(undefined, "could not be loaded, for a cause that is in the server's log");
    }
  }

  private readonly open = (mailbox: Mailbox, letter: Letter): void => {
    if ("reply" in letter) {
      this.calls.settle(letter.reply);
      if (mailbox.dismissed) this.trySleep(mailbox);
      return;
    }
    if (ENGINE_WORK.has(letter.message.type)) mailbox.engineWork++;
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

  private succeed(mailbox: Mailbox, envelope: Envelope, value: unknown): void {
    const { call } = envelope;
    if (call !== undefined) this.reply(envelope, { call, status: "done", value });
    this.finish(mailbox, envelope);
  }

  private fail(mailbox: Mailbox, envelope: Envelope, error: unknown): void {
    const { call } = envelope;
    if (!(error instanceof Refusal)) this.options.onFault(error);
    if (call !== undefined) {
      const refusal = error instanceof Refusal ? error : new CallFailure("error", "the server had a fault");
      this.reply(envelope, failed(call, refusal));
    }
    this.finish(mailbox, envelope);
  }

  private finish(mailbox: Mailbox, { from, message }: Envelope): void {
    if (ENGINE_WORK.has(message.type)) mailbox.engineWork--;
    mailbox.finish(from);
    if (mailbox.dismissed) this.trySleep(mailbox);
  }
}

function failed(call: number, error: Refusal): Reply {
  const reason = error instanceof CallFailure ? error.reason : "refused";
  return { call, status: "failed", reason, message: error.message, limit: error.limit };
}

function nobody(why: string): Recipient {
  return {
    receive(): never {
      throw new CallFailure("gone", why);
    },
    trySleep: () => true,
  };
}
