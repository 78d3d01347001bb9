// Calls that wait for a reply, and their deadlines.

import { randomInt } from "node:crypto";
import { Refusal } from "../protocol/errors.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { LimitName } from "../protocol/limits.ts";
import { type Cause, decides, type Message, type Parking } from "../protocol/messages.ts";
import type { Cancel, Clock } from "./clock.ts";

/**
 * `deadline` means that the outcome is unknown, and `ended` that the task which owed the reply was aborted.
 * A task that is `saved` replies later to a lasting call, and has `ended` as far as any other is concerned.
 */
export type FailureReason = "refused" | "error" | "gone" | "deadline" | "ended" | "saved";

export class CallFailure extends Refusal {
  readonly reason: FailureReason;

  constructor(reason: FailureReason, message: string, limit?: LimitName) {
    super(message, limit);
    this.reason = reason;
  }
}

export type Reply = { readonly call: number } & (
  | { readonly status: "done"; readonly value: unknown }
  | { readonly status: "parked"; readonly parking: Parking }
  | { readonly status: "failed"; readonly reason: FailureReason; readonly message: string; readonly limit?: LimitName }
);

export interface CallOptions {
  /** In place of `call_seconds`. */
  readonly deadlineMs?: number;
  /** Hears that the callee is sleeping or asking a question. Returning true gives up the call, with no result. */
  readonly onParked?: (parking: Parking) => boolean;
  /** If given, the caller may be saved while the call is open. It receives the record to save. */
  readonly lasting?: (call: OpenCall) => void;
}

/** A call that has had no final reply. */
export interface OpenCall {
  readonly call: number;
  readonly from: ActorId;
  readonly to: ActorId;
  /** Whether it asks a hook for a verdict. */
  readonly decisive: boolean;
  /** Undefined once the callee has asked a question, or been stopped by the debugger. */
  deadline: number | undefined;
  parked: boolean;
}

interface Pending {
  readonly open: OpenCall;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: CallFailure) => void;
  readonly onParked: CallOptions["onParked"];
  readonly ms: number | undefined;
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

export class Calls {
  private readonly clock: Clock;
  /** Replaced often: an old Map's discarded tables would keep finished calls alive until a full collection. */
  private recent: Map<number, Pending> | undefined;
  private readonly older = new Map<number, Pending>();
  /** Each process counts from its own place among 2^52, so that no reply is taken for another's. */
  private last = randomInt(2 ** 32) * 2 ** 20;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  open(
    from: ActorId,
    to: ActorId,
    message: Message,
    cause: Cause,
    ms: number,
    options?: CallOptions,
  ): [number, Promise<unknown>] {
    const call = options?.lasting ? -++this.last : ++this.last;
    const open = { call, from, to, decisive: decides(message), deadline: undefined, parked: false };
    return [call, this.reopen(open, cause, ms, options)];
  }

  /** Waits for the reply to a call that was made before, in any process. */
  reopen(open: OpenCall, { player }: Cause, ms: number | undefined, options?: CallOptions): Promise<unknown> {
    open.deadline = ms === undefined ? undefined : this.clock.now() + ms;
    options?.lasting?.(open);
    return new Promise((resolve, reject) => {
      const pending = { open, resolve, reject, onParked: options?.onParked, ms, player, cancelDeadline: undefined };
      if (ms === undefined || ms <= RECENT_MS) return this.keep(pending);
      if (!this.recent) this.clock.after(RECENT_MS, () => this.age());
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
        pending.open.deadline = undefined;
      }
      if (!pending.onParked?.(reply.parking)) return;
    }
    const isSaved = reply.status === "failed" && reply.reason === "saved";
    if (isSaved && isLasting(reply.call)) return;
    this.drop(reply.call);
    if (reply.status !== "failed") pending.resolve(reply.status === "done" ? reply.value : undefined);
    else pending.reject(new CallFailure(isSaved ? "ended" : reply.reason, reply.message, reply.limit));
  }

  /** The open calls that an actor has made. This scans every open call. */
  madeBy(from: ActorId): OpenCall[] {
    const calls: OpenCall[] = [];
    for (const { open } of this.all()) if (open.from === from) calls.push(open);
    return calls;
  }

  /** Whether one of these has made a call for the player, or for none, whose callee has not come to a long wait. */
  isWaitingFor(player: ActorId | undefined, among: (id: ActorId) => boolean): boolean {
    for (const pending of this.all())
      if (pending.player === player && !pending.open.parked && among(pending.open.from)) return true;
    return false;
  }

  /** Ends the calls to actors that were on a node that has died. */
  giveUpOn(wasLost: (id: ActorId) => boolean): void {
    for (const { open } of this.all()) {
      const message = `the node that ran ${open.to} was lost, so the outcome is unknown`;
      // A call with no deadline was waiting on a question to a player, so it ends as that conversation has.
      const reason = open.deadline === undefined ? "ended" : "deadline";
      if (wasLost(open.to)) this.settle({ call: open.call, status: "failed", reason, message });
    }
  }

  /** Leaves the caller waiting for good. Gives false if the call was over. */
  drop(call: number): boolean {
    if (this.recent?.delete(call)) return true;
    this.older.get(call)?.cancelDeadline?.();
    return this.older.delete(call);
  }

  /** Drops them all, at shutdown. */
  abandon(): void {
    for (const { open } of this.all()) this.drop(open.call);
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
    const { call, to, deadline } = pending.open;
    this.older.set(call, pending);
    if (deadline === undefined) return;
    pending.cancelDeadline = this.clock.after(deadline - this.clock.now(), () => {
      const message = `no reply from ${to} within ${(pending.ms ?? 0) / 1000} s, so the outcome is unknown`;
      this.settle({ call, status: "failed", reason: "deadline", message });
    });
  }
}
