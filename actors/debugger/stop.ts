// A stopped task: what its debugger may see of it, and how long it stays so.

import { StackFrame } from "../../src/lua/stack-frame.ts";
import type { Resumption, StopReport } from "../../src/protocol/debugging.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import type { ActorId } from "../../src/protocol/ids.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import { mayDebug } from "../../src/world/authority.ts";
import type { World } from "../../src/world/world.ts";
import type { ScriptTask } from "../script/task.ts";

const MOST_FRAMES = 30;

/** The stops on each node, by the person that each is for. */
const stopsByWorld = new WeakMap<World, Map<ActorId, Stop>>();

export function stopsIn(world: World): Map<ActorId, Stop> {
  const stops = stopsByWorld.get(world) ?? new Map<ActorId, Stop>();
  stopsByWorld.set(world, stops);
  return stops;
}

export class Stop {
  readonly task: ScriptTask;
  readonly setter: ActorId;
  private readonly frames: readonly StackFrame[];
  private readonly cancelTimeOut: Cancel;
  private readonly goOn: (how: Resumption, forGood: boolean) => Promise<void>;

  constructor(task: ScriptTask, setter: ActorId, remark: string | undefined, goOn: Stop["goOn"]) {
    const { world, id, number, spec, turns, fiber } = task;
    const { stop_seconds } = world.limits;
    this.task = task;
    this.setter = setter;
    this.goOn = goOn;
    this.frames = StackFrame.of(fiber, MOST_FRAMES, (path) => mayDebug(world, setter, path));
    this.cancelTimeOut = world.clock.after(stop_seconds * 1000, () =>
      this.release(`goes on by itself after ${stop_seconds} s (limits.stop_seconds)`),
    );
    stopsIn(world).set(setter, this);
    const frames = this.frames.map(({ name, version, line, label }) => ({ path: name, version, line, label }));
    const stop: StopReport = { serial: turns, actor: id, task: number, label: spec.label, frames, remark };
    if (world.router.send(id, setter, { type: "debug_stopped", stop }, task.cause)) void this.resume("continue", true);
  }

  get isCurrent(): boolean {
    return stopsIn(this.task.world).get(this.setter) === this;
  }

  /** Throws a Refusal if there is no such frame. */
  frame(index: number): StackFrame {
    const frame = this.frames[index];
    if (!frame || !mayDebug(this.task.world, this.setter, frame.name)) throw new Refusal("There is no such frame.");
    return frame;
  }

  /** Resolves once the task has stopped again, ended, or begun a long wait. */
  resume(how: Resumption, forGood: boolean): Promise<void> {
    this.close();
    return this.goOn(how, forGood);
  }

  /** Lets the task run on, to stop no more. `why` follows the words "The stopped task". */
  release(why: string): void {
    this.close(why);
    void this.goOn("continue", true);
  }

  close(why?: string): void {
    const { world, id, number, cause } = this.task;
    this.cancelTimeOut();
    stopsIn(world).delete(this.setter);
    if (why) world.router.send(id, this.setter, { type: "debug_released", task: number, why }, cause);
  }
}
