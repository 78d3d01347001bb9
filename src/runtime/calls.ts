// Calls that wait for a reply, and their deadlines.

import { randomInt } from "node:crypto";
import { Refusal } from "../protocol/errors.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { LimitName } from "../protocol/limits.ts";
import type { Cause, Parking } from "../protocol/messages.ts";
import type { Cancel, Clock } from "./clock.ts";

/**
 * `deadline` means that the outcome is unknown, and `ended` that the task which owed the reply was aborted.
 * Work that is `saved` replies later to a lasting call, and has `ended` as far as any other is concerned.
 */
export type FailureReason = "refused" | "error" | "gone" | "deadline" | "ended" | "saved";

export class CallFailure extends Refusal {
  readonly reason: FailureReason;

  constructor(reason: FailureReason, message: string, limit?: LimitName) {
    super(message, limit);
    this.reason = reason;
  }
}

export type Reply = { readonly call: number; readonly id?: number } & (
  | { readonly status: "done"; readonly value: unknown }
  | { readonly status: "parked"; readonly parking: Parking }
  | { readonly status: "failed"; readonly reason: FailureReason; readonly message: string; readonly limit?: LimitName }
);

export interface CallOptions {
  /** In place of `call_seconds`. */
  readonly deadlineMs?: number;
  /** Hears that the callee is sleeping or asking a question. Returning true gives up the call, with no result. */
  readonly onParked?: (parking: Parking) => boolean;
  /** Gives up the call, with no result, as soon as the callee sleeps or asks. */
  readonly untilParked?: boolean;
  /** Makes the call a lasting one: this actor may be saved while it is open, and gets the reply wherever it then is. */
  readonly waiter?: ActorId;
  /** Receives the record to save. */
  readonly onOpen?: (call: OpenCall) => void;
}

/** A call that has had no final reply. */
export interface OpenCall {
  readonly call: number;
  readonly from: ActorId;
  readonly to: ActorId;
  /** How long it may take. Undefined once the callee has asked a question, or been stopped by the debugger. */
  ms: number | undefined;
  parked: boolean;
}

interface Pending {
  readonly open: OpenCall;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: CallFailure) => void;
  readonly onParked: CallOptions["onParked"];
  since: number;
  /** Whether the reply can still come if the callee's node dies, and is worth waiting for. */
  readonly outlastsNode: boolean;
  /** Given if asking again would do no harm. */
  readonly repeat: (() => void) | undefined;
  /** The player for whom it was made. */
  readonly player: ActorId | undefined;
  cancelDeadline: Cancel | undefined;
}

/** A call gets a timer for its deadline only after this long, since nearly every call is over sooner. */
const RECENT_MS = 50;

/** Whether its caller may be saved with it, and so be asleep or in another process when the reply comes. */
export function isLasting(call: number): boolean {
  return call < 0;
}

/** Finds out whether a node on the way to the actor has died. Gives undefined if there is no such node. */
export type HasDied = (id: ActorId) => Promise<boolean> | undefined;

export class Calls {
  private readonly clock: Clock;
  private readonly hasDied: HasDied | undefined;
  /** Replaced often: an old Map's discarded tables would keep finished calls alive until a full collection. */
  private recent: Map<number, Pending> | undefined;
  private readonly older = new Map<number, Pending>();
  private readonly olderByCaller = new Map<ActorId, Set<OpenCall>>();
  /** Each process counts from its own place among 2^52, so that no reply is taken for another's. */
  private last = randomInt(2 ** 32) * 2 ** 20;
  private cancelAging: Cancel | undefined;
  private deadlineHolds = 0;

  constructor(clock: Clock, hasDied?: HasDied) {
    this.clock = clock;
    this.hasDied = hasDied;
  }

  /** No call so far has a higher number. */
  get latest(): number {
    return this.last;
  }

  open(from: ActorId, to: ActorId, ms: number, waiter: ActorId | undefined): OpenCall {
    return { call: waiter ? -++this.last : ++this.last, from: waiter ?? from, to, ms, parked: false };
  }

  /** Waits for the reply to a call that was made in any process. Its deadline is counted from now. */
  await(open: OpenCall, { player }: Cause, options?: CallOptions, repeat?: () => void): Promise<unknown> {
    const onParked = options?.onParked;
    const since = this.clock.now();
    const outlastsNode = (repeat !== undefined || isLasting(open.call)) && !options?.untilParked;
    return new Promise((resolve, reject) => {
      const pending = {
        open,
        resolve,
        reject,
        onParked,
        since,
        outlastsNode,
        repeat,
        player,
        cancelDeadline: undefined,
      };
      if (open.ms === undefined || open.ms <= RECENT_MS) return this.keep(pending);
      if (!this.recent) this.cancelAging = this.clock.after(RECENT_MS, () => this.age());
      this.recent = (this.recent ?? new Map<number, Pending>()).set(open.call, pending);
    });
  }

  settle(reply: Reply): void {
    const pending = this.recent?.get(reply.call) ?? this.older.get(reply.call);
    if (!pending) return;
    if (reply.status === "parked") {
      pending.open.parked = true;
      // A question and a stop have deadlines of their own, which suit people better.
      if (reply.parking !== "sleep") {
        pending.cancelDeadline?.();
        pending.open.ms = undefined;
      }
      if (!pending.onParked?.(reply.parking)) return;
    }
    const isSaved = reply.status === "failed" && reply.reason === "saved";
    this.drop(reply.call);
    if (reply.status !== "failed") pending.resolve(reply.status === "done" ? reply.value : undefined);
    else pending.reject(new CallFailure(isSaved ? "ended" : reply.reason, reply.message, reply.limit));
  }

  /** The open calls that an actor has made. */
  madeBy(from: ActorId): OpenCall[] {
    const calls = [...(this.olderByCaller.get(from) ?? [])];
    for (const { open } of this.recent?.values() ?? []) if (open.from === from) calls.push(open);
    return calls;
  }

  /** Whether one of these has made a call for the player, or for none, whose callee has not come to a long wait. */
  isWaitingFor(player: ActorId | undefined, among: (id: ActorId) => boolean): boolean {
    for (const pending of this.all())
      if (pending.player === player && !pending.open.parked && among(pending.open.from)) return true;
    return false;
  }

  /** Deals with the calls that went to a node that has died. Lasting ones are answered by its heir. */
  giveUpOn(wasLost: (open: OpenCall) => boolean): void {
    for (const pending of [...this.all()]) {
      const { open, repeat } = pending;
      if (!wasLost(open)) continue;
      if (pending.outlastsNode) this.renew(pending);
      if (isLasting(open.call)) continue;
      const message = `the node that ran ${open.to} was lost, so the outcome is unknown`;
      // A call with no deadline was waiting on a question to a player, which goes on without it.
      const reason = open.ms === undefined ? "ended" : "deadline";
      if (repeat) repeat();
      else this.settle({ call: open.call, status: "failed", reason, message });
    }
  }

  /** No call runs out of time until the result is called, and then each deadline is counted afresh. */
  holdDeadlines(): () => void {
    this.deadlineHolds++;
    return () => {
      if (--this.deadlineHolds === 0) for (const pending of [...this.older.values()]) this.renew(pending);
    };
  }

  /** Leaves the caller waiting for good. Gives false if the call was over. */
  drop(call: number): boolean {
    if (this.recent?.delete(call)) return true;
    const pending = this.older.get(call);
    if (!pending) return false;
    pending.cancelDeadline?.();
    const others = this.olderByCaller.get(pending.open.from);
    if (others?.delete(pending.open) && others.size === 0) this.olderByCaller.delete(pending.open.from);
    return this.older.delete(call);
  }

  /** Drops them all, at shutdown. */
  abandon(): void {
    for (const { open } of this.all()) this.drop(open.call);
    this.cancelAging?.();
    this.recent = undefined;
  }

  private *all(): Iterable<Pending> {
    yield* this.older.values();
    yield* this.recent?.values() ?? [];
  }

  private age(): void {
    for (const pending of this.recent?.values() ?? []) this.keep(pending);
    this.recent = undefined;
  }

  private keep(pending: Pending): void {
    const { call, from, ms } = pending.open;
    this.older.set(call, pending);
    this.olderByCaller.set(from, (this.olderByCaller.get(from) ?? new Set<OpenCall>()).add(pending.open));
    if (ms !== undefined)
      pending.cancelDeadline = this.clock.after(pending.since + ms - this.clock.now(), () => this.expire(pending));
  }

  private renew(pending: Pending): void {
    if (!this.drop(pending.open.call)) return;
    pending.since = this.clock.now();
    this.keep(pending);
  }

  /** The time that it takes to notice a node's death is not held against the call. */
  private expire(pending: Pending): void {
    const { call, to, ms = 0 } = pending.open;
    const { since } = pending;
    const message = `no reply from ${to} within ${ms / 1000} s, so the outcome is unknown`;
    const conclude = (hasDied: boolean): void => {
      if (this.deadlineHolds > 0) return;
      if (hasDied) this.renew(pending);
      else if (pending.since === since && pending.open.ms !== undefined)
        this.settle({ call, status: "failed", reason: "deadline", message });
    };
    const asking = pending.outlastsNode ? this.hasDied?.(to) : undefined;
    if (asking) void asking.then(conclude);
    else conclude(false);
  }
}
