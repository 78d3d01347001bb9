// Turns an id into a mailbox, and wakes the actor if it sleeps.

import { overLimit, Refusal } from "../protocol/errors.ts";
import { type ActorId, homeOwnerOf, type OwnerOf } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import {
  type Cause,
  DURABLE,
  ENGINE,
  type Envelope,
  type Message,
  type Parking,
  REPEATABLE,
  type ReplyTo,
} from "../protocol/messages.ts";
import { CallFailure, type CallOptions, Calls, type HasDied, isLasting, type Reply } from "./calls.ts";
import { addresseeOf, type Caller, causeOf, type Letter } from "./letter.ts";
import { Mailbox, type Post, type Recipient } from "./mailbox.ts";
import { Recoveries } from "./recoveries.ts";
import { atOwnExpense, type Scheduler } from "./scheduler.ts";
import { type Step, type Steps, UNSAVED } from "./steps.ts";
import { PendingWork, type WorkOptions } from "./work.ts";

/** Brings an actor into memory. Gives undefined if there is none by that id. */
export type Wake = (cause: Cause) => Recipient | undefined;

/** The way to other nodes. Each method that takes a letter gives false if it is to be delivered here and now. */
export interface Routes {
  /** Whether this node is the one on which the actor wakes. */
  hosts(id: ActorId): boolean;
  /** Whether the actor is being suspended, so that no letter reaches it before it has been adopted again. */
  isSealedOff(id: ActorId): boolean;
  readonly hasDied: HasDied;
  /** Resolves once all that these nodes had sent here has come, or they have stalled. */
  flush(nodes: readonly string[]): Promise<void>;
  takeMessage(to: ActorId, envelope: Envelope): boolean;
  takeReply(caller: Caller, reply: Reply): boolean;
}

export interface RouterOptions extends Omit<WorkOptions, "calls" | "flush"> {
  readonly routes?: Routes;
  readonly scheduler: Scheduler;
  readonly limits: Limits;
  readonly ownerOf?: OwnerOf;
  /** Reads what an actor needs from the store. One that is being recovered may have work left though it has gone. */
  readonly load: (id: ActorId, isRecovering: boolean) => Promise<Wake>;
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
  readonly work: PendingWork;
  readonly recoveries = new Recoveries();
  /** Set while some actors stand still. It is offered what is about to be delivered here. */
  detainer: Pick<Routes, "isSealedOff" | "takeMessage" | "takeReply"> | undefined;
  private sweeps = 0;

  constructor(options: RouterOptions) {
    this.options = options;
    this.calls = new Calls(options.clock, (id) => options.routes?.hasDied(id));
    this.work = new PendingWork({
      ...options,
      calls: this.calls,
      flush: async (nodes) => options.routes?.flush(nodes),
    });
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

  mailboxOf(id: ActorId): Mailbox | undefined {
    return this.mailboxes.get(id);
  }

  /** Undefined unless the actor is here, and has finished waking. */
  recipientOf(id: ActorId): Recipient | undefined {
    return this.mailboxes.get(id)?.recipient;
  }

  hosts(id: ActorId): boolean {
    return this.options.routes?.hosts(id) ?? true;
  }

  isSealedOff(id: ActorId): boolean {
    return [this.options.routes, this.detainer].some((keeper) => keeper?.isSealedOff(id));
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
    const id = DURABLE.has(message.type) ? this.work.newId() : undefined;
    return this.post(to, { from, message, cause, call: undefined, id, waiter: undefined, untilParked: undefined });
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
    const waiter = options?.waiter;
    const open = this.calls.open(from, to, ms, waiter);
    const id = waiter || DURABLE.has(message.type) ? this.work.newId() : undefined;
    const envelope = { from, message, cause, call: open.call, id, waiter, untilParked: options?.untilParked };
    const mayRepeat = this.options.routes && REPEATABLE.has(message.type);
    const reply = this.calls.await(open, cause, options, mayRepeat ? () => this.relay(to, envelope) : undefined);
    options?.onOpen?.(open);
    const refusal = this.post(to, envelope);
    if (refusal) this.calls.settle(failed(open.call, refusal));
    return reply as Promise<ReplyTo<M>>;
  }

  /**
   * Runs work that an actor here begins by itself, and keeps the actor awake for it. If a crash cuts it short, the actor
   * is sent the message, and must then do the same work with that message's steps.
   */
  begin<T>(actor: ActorId, message: Message, cause: Cause, run: (steps: Steps) => Promise<T>): Promise<T> {
    const mailbox = this.mailboxes.get(actor);
    if (!mailbox) return run(UNSAVED);
    const id = this.work.newId();
    const envelope = { from: ENGINE, message, cause, call: undefined, id, waiter: undefined, untilParked: undefined };
    mailbox.admit(ENGINE, 0);
    mailbox.ownWork++;
    this.work.add(id, { to: actor, envelope });
    const result = run(this.work.stepsOf(envelope));
    const finish = (): void => {
      this.work.finish(id);
      mailbox.ownWork--;
      this.finish(mailbox, envelope);
    };
    result.then(finish, finish);
    return result;
  }

  /** For an actor that is waking, and finds that it had already taken these steps with a message. */
  adopt(actor: ActorId, found: Envelope, steps: Step[]): void {
    const letter = { to: actor, envelope: { ...found, id: this.work.newId() } };
    this.work.add(letter.envelope.id, letter, steps);
    this.recoveries.keepFirst(letter);
  }

  /** Keeps these actors from waking until their stored letters have been read. Each then opens those before any other. */
  recover(which: (id: ActorId) => boolean, reading: Promise<readonly Letter[]>): Promise<void> {
    const delivered = reading.then((letters) => {
      for (const letter of letters) this.redeliver(letter);
    });
    return this.recoveries.during(which, delivered);
  }

  /** Takes a message that another node sent, or that was held back. */
  relay(addressee: ActorId, envelope: Envelope): void {
    const to = this.forward(addressee);
    this.work.readdress(envelope, to);
    if (!this.options.routes?.takeMessage(to, envelope)) this.relayHere(to, envelope);
  }

  relayHere(to: ActorId, envelope: Envelope): void {
    const refusal = this.admit(to, envelope);
    if (refusal && envelope.call !== undefined) this.reply(envelope, failed(envelope.call, refusal));
  }

  /** Tells the sender that the reply will be a while. */
  park(envelope: Envelope, parking: Parking): void {
    const { call } = envelope;
    if (call === undefined) return;
    const reply = envelope.untilParked ? ({ call, status: "done", value: undefined } as const) : undefined;
    this.reply(envelope, reply ?? { call, status: "parked", parking });
    // A later reply would wake the sender for nothing.
    if (reply) Object.assign(envelope, { call: undefined });
  }

  /** A reply queues behind the messages that were sent before it, so nothing overtakes them. */
  reply(asker: Caller, reply: Reply): void {
    if (!isLasting(reply.call)) {
      this.relayReply(asker, reply);
      return;
    }
    const caller = { from: asker.waiter ?? asker.from, cause: asker.cause };
    const lasting = { ...reply, id: this.work.newId() };
    this.work.add(lasting.id, { caller, reply: lasting });
    this.relayReply(caller, lasting);
  }

  /** Takes a reply that another node sent, or that was held back. */
  relayReply(asker: Caller, reply: Reply): void {
    const caller = isLasting(reply.call) ? { ...asker, from: this.forward(asker.from) } : asker;
    if (!this.options.routes?.takeReply(caller, reply)) this.replyHere(caller, reply);
  }

  replyHere(caller: Caller, reply: Reply): void {
    const { from: to, cause } = caller;
    // A caller that was suspended takes up its call as it wakes.
    const lasts = isLasting(reply.call);
    if (lasts && this.detainer?.takeReply(caller, reply)) return;
    if (lasts && !this.mailboxes.has(to)) this.rouse(to, cause);
    const mailbox = this.mailboxes.get(to);
    if (mailbox && (mailbox.recipient || lasts)) {
      mailbox.put({ reply, cause });
      return;
    }
    const runSlice = (): boolean => {
      this.calls.settle(reply);
      this.work.finish(reply.id);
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
    // One that is suspended stays until it is detached, or a letter would wake it without its stored work.
    if (idle && this.mailboxes.get(id) === mailbox && !recipient?.isSuspended && recipient?.trySleep())
      this.mailboxes.delete(id);
  }

  private forward(id: ActorId): ActorId {
    return this.options.forward?.(id) ?? id;
  }

  private post(addressee: ActorId, envelope: Envelope): Refusal | undefined {
    const to = this.forward(addressee);
    if (envelope.id !== undefined) this.work.add(envelope.id, { to, envelope });
    return this.options.routes?.takeMessage(to, envelope) ? undefined : this.admit(to, envelope);
  }

  /** The letter that it wakes for has been let through, so this is not held back either. */
  private rouse(id: ActorId, cause: Cause): void {
    this.enqueue(id, { from: ENGINE, message: { type: "wake" }, cause, call: undefined });
  }

  private redeliver(letter: Letter): void {
    const id = addresseeOf(letter);
    if (!this.mailboxes.has(id)) this.rouse(id, causeOf(letter));
    if (this.mailboxes.has(id) && !this.recipientOf(id)) this.recoveries.keep(letter);
    else if ("to" in letter) this.relay(letter.to, letter.envelope);
    else this.relayReply(letter.caller, letter.reply);
  }

  /** Tasks that have just been restored do not run before the work that waits for them has found them again. */
  private openBacklog(mailbox: Mailbox): void {
    for (const letter of this.recoveries.take(mailbox.id)) {
      if ("to" in letter) mailbox.admit(letter.envelope.from, Number.POSITIVE_INFINITY);
      this.open(mailbox, "to" in letter ? letter.envelope : { reply: letter.reply, cause: letter.caller.cause });
    }
  }

  private admit(to: ActorId, envelope: Envelope): Refusal | undefined {
    return this.detainer?.takeMessage(to, envelope) ? undefined : this.enqueue(to, envelope);
  }

  private enqueue(to: ActorId, envelope: Envelope): Refusal | undefined {
    const { limits, scheduler, isHidden } = this.options;
    const known = this.mailboxes.get(to);
    // No mailbox is made, since others' messages would queue in it and fail with this one.
    if (!known && isHidden?.(to, envelope.from)) {
      const { call } = envelope;
      if (call !== undefined) this.reply(envelope, failed(call, new CallFailure("gone", `${to} does not exist`)));
      this.work.finish(envelope.id);
      return undefined;
    }
    const mailbox = known ?? new Mailbox(to, scheduler, this.open);
    if (
      !mailbox.admit(envelope.from, RESERVED.has(envelope.message.type) ? Number.POSITIVE_INFINITY : limits.mailbox)
    ) {
      this.work.finish(envelope.id);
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
      this.openBacklog(mailbox);
      recipient?.onRecovered?.();
    };
    try {
      // The step that has made the actor this node's may have yet to begin its recovery.
      if (this.options.routes) await Promise.resolve();
      const recovery = this.recoveries.of(mailbox.id);
      if (recovery) await recovery;
      const wake = await load(mailbox.id, recovery !== undefined);
      // Waking runs the script's top level, so it waits its turn like any other script.
      await scheduler.inTurn(atOwnExpense(cause, ownerOf(mailbox.id)), () => arrive(wake(cause)));
    } catch (error) {
      onFault(error);
      arrive(undefined, "could not be loaded, for a cause that is in the server's log");
    }
  }

  private readonly open = (mailbox: Mailbox, letter: Post): void => {
    if (mailbox.recipient?.isSuspended) this.work.leave("reply" in letter ? letter.reply.id : letter.id);
    if ("reply" in letter) {
      this.calls.settle(letter.reply);
      this.work.finish(letter.reply.id);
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
    if (this.conclude(envelope) && call !== undefined) this.reply(envelope, { call, status: "done", value });
    this.finish(mailbox, envelope);
  }

  private fail(mailbox: Mailbox, envelope: Envelope, error: unknown): void {
    const { call } = envelope;
    if (!(error instanceof Refusal)) this.options.onFault(error);
    if (this.conclude(envelope) && call !== undefined) {
      const refusal = error instanceof Refusal ? error : new CallFailure("error", "the server had a fault");
      this.reply(envelope, failed(call, refusal));
    }
    this.finish(mailbox, envelope);
  }

  /** Gives whether to reply. A lasting call whose letter has been left to another process is answered from there. */
  private conclude({ id, call }: Envelope): boolean {
    return this.work.finish(id) || !isLasting(call ?? 0);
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
