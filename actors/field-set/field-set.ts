// One instance of a field set: a party's private rooms, and their clock.

import type { Cause, Envelope, MessageOf } from "../../src/protocol/messages.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import type { Timer } from "../../src/runtime/timers.ts";
import type { Instance } from "../../src/world/instances.ts";
import { resumeWorkflow, runWorkflow } from "../../src/world/workflows.ts";
import type { World } from "../../src/world/world.ts";
import type { StoredObject } from "../object/record.ts";
import { WorldObject } from "../object/world-object.ts";
import type { InstanceAgent } from "./agent.ts";
import { moveAll } from "./clearing.ts";
import { ABANDONED, announceClock, DEADLINE, setClock, WARNING } from "./clock.ts";
import { abandoning, close, recount, timingOut } from "./closing.ts";
import { open } from "./opening.ts";
import { type Phases, resumePhases } from "./phases.ts";

export class FieldSet extends WorldObject {
  private readonly instance: Instance;
  private readonly phases: Phases;
  /** Scripts' orders that are being carried out. Once the instance has gone, a crash would leave them unfinished. */
  private readonly orders = new Set<Promise<unknown>>();

  constructor(world: World, instance: Instance, stored: StoredObject | undefined) {
    super(world, instance.id, stored);
    this.instance = instance;
    this.phases = resumePhases(instance.phase, (phase) => {
      instance.phase = phase;
      world.instances.save(instance);
    });
  }

  protected override handle(envelope: Envelope): unknown {
    const { world, instance } = this;
    const { message, from, cause } = envelope;
    const steps = (): Steps => world.router.work.stepsOf(envelope);
    switch (message.type) {
      case "open": {
        const onParked = (): void => world.router.park(envelope, "sleep");
        const entry = { usher: from, terms: this.declared.fieldSet, onParked };
        return this.track(open(this.agent(cause, message.thread), steps(), entry));
      }
      case "recount":
        return recount(this.agent(cause), steps(), message.left);
      case "reset_time_limit":
        return setClock(this.agent(cause), message.seconds);
      case "transfer_all": {
        const by = this.agent(cause, message.thread);
        return this.track(moveAll(by, steps(), () => world.instances.inside(instance), message.room));
      }
      case "close_instance":
        return close(this.agent(cause, message.thread), steps());
      case "finish":
        return Promise.allSettled([super.handle(envelope), ...this.orders]).then(() => undefined);
      default:
        return super.handle(envelope);
    }
  }

  protected override engineTimer(timer: Timer, cause: Cause): Promise<void> | undefined {
    const by = this.agent(cause);
    switch (timer.name) {
      case DEADLINE: {
        const hook = this.program?.function("on_timed_out") ? "on_timed_out" : "onTimedOut";
        return runWorkflow(by, timingOut(hook, this.instance.deadline));
      }
      case ABANDONED:
        return runWorkflow(by, abandoning());
      case WARNING:
        return void announceClock(by);
      default:
        return super.engineTimer(timer, cause);
    }
  }

  protected override resumeWork(envelope: Envelope<MessageOf<"workflow">>): Promise<unknown> {
    const { message, cause } = envelope;
    if (message.task !== undefined || message.by !== this.id) return super.resumeWork(envelope);
    return resumeWorkflow(this.agent(cause, message.thread), this.world.router.work.stepsOf(envelope), message);
  }

  private agent(cause: Cause, thread?: string): InstanceAgent {
    const { world, id, instance, phases } = this;
    return { world, id, cause, thread, instance, phases, object: this };
  }

  private track<T>(order: Promise<T>): Promise<T> {
    this.orders.add(order);
    return order.finally(() => this.orders.delete(order));
  }
}
