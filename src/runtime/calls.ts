// Calls that wait for a reply, and their deadlines.

import { Refusal } from "../protocol/errors.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { LimitName } from "../protocol/limits.ts";
import type { Parking } from "../protocol/messages.ts";
import type { Cancel, Clock } from "./clock.ts";

/** `deadline` means that the outcome is unknown, and `ended` that the task which owed the reply was aborted. */
export type FailureReason = "refused" | "error" | "gone" | "deadline" | "ended";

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
}

interface Pending {
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: CallFailure) => void;
  readonly onParked: CallOptions["onParked"];
  readonly cancelDeadline: Cancel;
}

export class Calls {
  private readonly clock: Clock;
  private readonly pending = new Map<number, Pending>();
  private last = 0;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  open(to: ActorId, ms: number, options: CallOptions | undefined): [number, Promise<unknown>] {
    const call = ++this.last;
    const reply = new Promise((resolve, reject) => {
      const cancelDeadline = this.clock.after(ms, () => {
        const message = `no reply from ${to} within ${ms / 1000} s, so the outcome is unknown`;
        this.settle({ call, status: "failed", reason: "deadline", message });
      });
      this.pending.set(call, { resolve, reject, onParked: options?.onParked, cancelDeadline });
    });
    return [call, reply];
  }

  settle(reply: Reply): void {
    const pending = this.pending.get(reply.call);
    if (!pending) return;
    if (reply.status === "parked") {
      // A question has a deadline of its own, which suits people better.
      if (reply.parking === "question") pending.cancelDeadline();
      if (!pending.onParked?.(reply.parking)) return;
    }
    this.pending.delete(reply.call);
    pending.cancelDeadline();
    if (reply.status === "failed") pending.reject(new CallFailure(reply.reason, reply.message, reply.limit));
    else pending.resolve(reply.status === "done" ? reply.value : undefined);
  }

  /** Leaves every caller waiting for good, at shutdown. */
  abandon(): void {
    for (const pending of this.pending.values()) pending.cancelDeadline();
    this.pending.clear();
  }
}
