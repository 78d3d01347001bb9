// The steps that one piece of the engine's work has taken. After a crash the work runs again from its start, and each
// step that it had taken gives its first result and has no second effect.

import { Refusal } from "../protocol/errors.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { LimitName } from "../protocol/limits.ts";
import type { Parking } from "../protocol/messages.ts";
import { CallFailure, type CallOptions, type FailureReason, type OpenCall } from "./calls.ts";

/** Plain data. A step is found again by its name, and among those of one name by their order. */
export interface Step {
  readonly name: string;
  done?: true;
  result?: unknown;
  failure?: { readonly reason: FailureReason; readonly message: string; readonly limit: LimitName | undefined };
  /** What an unfinished step waits for: a reply, a task of its own actor, or steps within it. */
  call?: OpenCall;
  parking?: Parking;
  task?: number;
  inner?: Step[];
}

/** The work to which steps belong. */
export interface StepOwner {
  readonly actor: ActorId;
  /** It has been left for another process, and must take no more steps in this one. */
  readonly isLeft: boolean;
  changed(): void;
  /** Waits again for a reply that an earlier process was waiting for. */
  reopen(call: OpenCall, options: CallOptions): Promise<unknown>;
  giveUp(call: OpenCall): void;
}

interface Reopened {
  readonly reply: Promise<unknown>;
  onParked: CallOptions["onParked"];
}

const reopened = new WeakMap<Step, Reopened>();

export class Steps {
  private readonly owner: StepOwner | undefined;
  private readonly log: Step[];
  /** The steps of an earlier run that this one has yet to come to. */
  private readonly earlier: Step[] | undefined;

  constructor(owner: StepOwner | undefined, log: Step[]) {
    this.owner = owner;
    this.log = log;
    this.earlier = log.length > 0 ? [...log] : undefined;
  }

  get isSaved(): boolean {
    return this.owner !== undefined;
  }

  /** Listens for the replies that restored steps wait for, since those may come before the work has got that far. */
  listen(log = this.log): void {
    for (const step of log) {
      if (step.inner) this.listen(step.inner);
      if (!step.call || !this.owner) continue;
      const onParked = (parking: Parking): boolean => this.parked(step, parking, reopened.get(step)?.onParked);
      reopened.set(step, { reply: this.settle(step, this.owner.reopen(step.call, { onParked })), onParked: undefined });
    }
  }

  /** The step of this name that an earlier run took at this point, if it got so far. */
  recall(name: string): Step | undefined {
    if (this.owner?.isLeft) throw new CallFailure("saved", `${this.owner.actor} was suspended`);
    const at = this.earlier?.findIndex((step) => step.name === name) ?? -1;
    return at < 0 ? undefined : this.earlier?.splice(at, 1)[0];
  }

  /** Whether an earlier run took such a step, which must then be seen through though nothing would call for it now. */
  hasTaken(name: string): boolean {
    return this.earlier?.some((step) => step.name === name) ?? false;
  }

  /** For a change, or for a reading that later steps depend on. The result must be plain data. */
  once<T>(name: string, act: () => T): T {
    const earlier = this.recall(name);
    if (earlier) return earlier.result as T;
    const result = act();
    this.add({ name, done: true, result });
    return result;
  }

  /** For a part that waits. It is passed over if it has finished, and otherwise goes on from its own steps. */
  part<T>(name: string, run: (steps: Steps) => Promise<T>): Promise<T> {
    if (!this.owner) return run(this);
    const step = this.recall(name) ?? this.add({ name, inner: [] });
    if (!step.inner) return outcomeOf(step);
    const result = run(new Steps(this.owner, step.inner));
    result.then(
      (value) => this.finish(step, value),
      () => {},
    );
    return result;
  }

  /** For a request, which `send` must make with the options that it is given. It is sent once, and answered once. */
  ask<T>(name: string, options: CallOptions | undefined, send: (options?: CallOptions) => Promise<T>): Promise<T> {
    const { owner } = this;
    if (!owner) return send(options);
    const earlier = this.recall(name);
    if (earlier) return this.awaitReply(earlier, owner, options);
    const step = this.add({ name });
    const reply = send({
      deadlineMs: options?.deadlineMs,
      untilParked: options?.untilParked,
      onParked: (parking) => this.parked(step, parking, options?.onParked),
      waiter: owner.actor,
      onOpen(call: OpenCall): void {
        step.call = call;
      },
    });
    return this.settle(step, reply);
  }

  /** Notes a task whose first turn has ended. From then on it is saved with its script, and must not be started again. */
  started(task: number, ending: Promise<unknown>): void {
    if (this.owner) this.settle(this.add({ name: "task", task }), ending);
  }

  /** Gives the ending of the task that an earlier run started at this point, if it did. */
  rejoin<T>(endingOf: (task: number) => Promise<T>): Promise<T> | undefined {
    const step = this.recall("task");
    return step && (step.task === undefined ? outcomeOf(step) : this.settle(step, endingOf(step.task)));
  }

  private awaitReply<T>(step: Step, owner: StepOwner, options: CallOptions | undefined): Promise<T> {
    const waiting = reopened.get(step);
    if (!step.call || !waiting) return outcomeOf(step);
    waiting.onParked = options?.onParked;
    if (step.parking && waiting.onParked?.(step.parking)) owner.giveUp(step.call);
    return waiting.reply as Promise<T>;
  }

  private parked(step: Step, parking: Parking, onParked: CallOptions["onParked"]): boolean {
    if (step.parking !== parking) this.owner?.changed();
    step.parking = parking;
    return onParked?.(parking) ?? false;
  }

  private add(step: Step): Step {
    if (this.owner) this.log.push(step);
    this.owner?.changed();
    return step;
  }

  /** No commit comes between a promise's settling and its callbacks, so the outcome is saved with what led to it. */
  private settle<T>(step: Step, outcome: Promise<T>): Promise<T> {
    outcome.then(
      (value) => this.finish(step, value),
      (error: unknown) => {
        if (this.owner?.isLeft || !(error instanceof Refusal)) return;
        const reason = error instanceof CallFailure ? error.reason : "refused";
        step.failure = { reason, message: error.message, limit: error.limit };
        this.finish(step, undefined);
      },
    );
    return outcome;
  }

  private finish(step: Step, result: unknown): void {
    if (this.owner?.isLeft) return;
    step.done = true;
    step.result = result;
    step.call = step.task = step.inner = undefined;
    this.owner?.changed();
  }
}

/** For work that a crash may cut short. */
export const UNSAVED: Steps = new Steps(undefined, []);

function outcomeOf<T>({ failure, result }: Step): Promise<T> {
  if (!failure) return Promise.resolve(result as T);
  return Promise.reject(new CallFailure(failure.reason, failure.message, failure.limit));
}
