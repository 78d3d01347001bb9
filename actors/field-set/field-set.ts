// One instance of a field set: a party's private rooms, and their clock.

import type { ActorId } from "../../src/protocol/ids.ts";
import type { EntryResult } from "../../src/protocol/instance-messages.ts";
import { type Cause, type Envelope, inBackground, type MessageOf } from "../../src/protocol/messages.ts";
import type { View } from "../../src/protocol/views.ts";
import type { Timer } from "../../src/runtime/timers.ts";
import type { Agent } from "../../src/world/agent.ts";
import { denyMoving } from "../../src/world/authority.ts";
import { areTogether } from "../../src/world/entering.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { clockFace, type Instance, roomsOf } from "../../src/world/instances.ts";
import { tell } from "../../src/world/speech.ts";
import type { World } from "../../src/world/world.ts";
import type { StoredObject } from "../object/record.ts";
import { about, WorldObject } from "../object/world-object.ts";
import { eraseInstance, evict, letTasksFinish, moveAll } from "./clearing.ts";
import { type Phases, resumePhases } from "./phases.ts";
import { prepare } from "./preparing.ts";

type Hook = "on_start" | "on_enter" | "on_leave" | "on_timed_out" | "onTimedOut" | "on_close";

const DEADLINE = "@deadline";
const WARNING = "@warning";
const ABANDONED = "@abandoned";
/** How long it stays open for players who have all logged out inside. */
const ABANDONED_MS = 5 * 60 * 1000;
const WARN_AT_SECONDS = [60, 10];

export class FieldSet extends WorldObject {
  private readonly instance: Instance;
  private readonly phases: Phases;
  private working = 0;
  private opened = false;

  constructor(world: World, instance: Instance, stored: StoredObject | undefined) {
    super(world, instance.id, stored);
    this.instance = instance;
    this.phases = resumePhases(instance.phase, (phase) => {
      if (phase === "closed" || this.lifeCycle.suspended) return;
      instance.phase = phase;
      world.instances.save(instance);
    });
  }

  override trySleep(): boolean {
    return this.working === 0 && super.trySleep();
  }

  protected override handle(envelope: Envelope): unknown {
    const { message, cause } = envelope;
    switch (message.type) {
      case "open":
        return this.open(about(envelope, message));
      case "resume":
        return this.resume(cause);
      case "recount":
        return this.recount(message.left, cause);
      case "reset_time_limit":
        return this.resetClock(message.seconds, cause);
      case "transfer_all":
        return moveAll(
          { ...this.agent(cause), thread: message.thread },
          this.world.instances.inside(this.instance),
          message.room,
        );
      case "close_instance":
        return this.close(cause, message.thread);
      case "halt":
      case "suspend":
        // Its tasks are about to be cut short, and no party should enter what is half set up.
        if (this.instance.phase === "preparing") void this.close(cause);
        return super.handle(envelope);
      default:
        return super.handle(envelope);
    }
  }

  protected override engineTimer(timer: Timer, cause: Cause): Promise<void> | undefined {
    if (timer.name === DEADLINE) return this.timeOut(cause);
    if (timer.name === ABANDONED) return this.close(cause);
    if (timer.name !== WARNING) return super.engineTimer(timer, cause);
    this.showClock(cause);
    this.setWarning();
    return undefined;
  }

  private agent(cause: Cause): Agent {
    return { world: this.world, id: this.id, cause };
  }

  private async open(envelope: Envelope<MessageOf<"open">>): Promise<EntryResult> {
    const { world, instance } = this;
    // The instance changed nodes after it was made, and `resume` closed it as one that had been left half set up.
    if (this.instance.phase === "closing") return "busy";
    this.opened = true;
    const party = instance.entering;
    const gathering = world.places.roomOf(party[0] ?? "");
    const { cause } = envelope;
    const setUp = { ...cause, player: undefined, using: undefined };
    const terms = this.declared.fieldSet;
    try {
      await this.lifeCycle.settling;
      await prepare(this.agent(setUp), instance, terms?.scenario, () => world.router.park(envelope, "sleep"));
      if (terms?.timeLimit) this.setClock(terms.timeLimit);
      if (instance.phase === "preparing") await this.hook("on_start", setUp);
      // The leader may have walked out of a builder's rooms before this began.
      const isInReach = denyMoving({ world, id: envelope.from, cause }, party[0] ?? "", this.id) === undefined;
      if (!isInReach || !areTogether(world, party, gathering)) return "absent";
      if (!this.phases.advance("prepared")) return "busy";
    } finally {
      if (instance.phase === "preparing") void this.close(cause);
    }
    await moveAll({ ...this.agent(cause), thread: envelope.message.thread }, party, roomsOf(instance)[0] ?? "");
    instance.entering = [];
    if (instance.phase === "running") world.instances.save(instance);
    for (const player of party) await this.hook("on_enter", cause, player);
    await this.recount(undefined, cause);
    return "entered";
  }

  /** Set-up and closing are not taken up where they stopped, so such an instance is closed. */
  private resume(cause: Cause): Promise<void> {
    const { world, instance, id } = this;
    const timedOut = instance.deadline !== null && !world.timers.get(id, DEADLINE);
    instance.entering = [];
    if (instance.phase === "closing") return this.finishClosing(evict(this.agent(cause), instance), []);
    if (instance.phase === "preparing" || timedOut) return this.close(cause);
    world.instances.save(instance);
    world.timers.cancel(id, ABANDONED);
    return this.recount(undefined, cause);
  }

  private async recount(left: ActorId | undefined, cause: Cause): Promise<void> {
    const { world, instance, id } = this;
    if (left) await this.hook("on_leave", cause, left);
    // A recount before `open` means that a node was lost, perhaps with the actor that was to open this instance.
    if (instance.phase === "preparing" && !this.opened) return this.close(cause);
    if (instance.phase !== "running" || instance.entering.length > 0) return;
    if (world.instances.inside(instance).length === 0) await this.close(cause);
    else if (world.instances.players(instance).length > 0) world.timers.cancel(id, ABANDONED);
    else if (!world.timers.get(id, ABANDONED)) world.timers.after(ABANDONED_MS, id, ABANDONED);
  }

  private resetClock(seconds: number, cause: Cause): void {
    if (this.instance.phase === "closing") return;
    this.setClock(seconds);
    if (this.instance.phase === "running") this.showClock(cause);
  }

  private setClock(seconds: number): void {
    const { world, instance, id } = this;
    if (instance.phase === "closing") return;
    instance.deadline = world.clock.now() + seconds * 1000;
    world.instances.save(instance);
    world.timers.after(seconds * 1000, id, DEADLINE);
    this.setWarning();
  }

  private setWarning(): void {
    const { world, instance, id } = this;
    const msLeft = (instance.deadline ?? 0) - world.clock.now();
    const next = WARN_AT_SECONDS.find((seconds) => msLeft >= 2000 * seconds);
    if (next === undefined) world.timers.cancel(id, WARNING);
    else world.timers.after(msLeft - next * 1000, id, WARNING);
  }

  private showClock(cause: Cause): void {
    const secondsLeft = Math.round(((this.instance.deadline ?? 0) - this.world.clock.now()) / 1000);
    const text = this.world.text.phrase("instance-clock", { time: clockFace(secondsLeft) });
    this.broadcast(text, cause, { shows: "clock", secondsLeft });
  }

  private broadcast(text: string, cause: Cause, view?: View): void {
    for (const player of this.world.instances.players(this.instance)) tell(this.agent(cause), player, text, view);
  }

  private async timeOut(cause: Cause): Promise<void> {
    await this.hook(this.program?.function("on_timed_out") ? "on_timed_out" : "onTimedOut", cause);
    if (this.world.timers.get(this.id, DEADLINE) || this.instance.phase === "closing") return;
    this.broadcast(this.world.text.phrase("instance-timed-out"), cause);
    await this.close(cause);
  }

  /** Resolves once everyone is out. */
  private async close(cause: Cause, thread?: string): Promise<void> {
    const { world, instance, id } = this;
    const leaving = world.instances.inside(instance);
    instance.entering = [];
    if (!this.phases.advance("close")) return;
    for (const name of [DEADLINE, WARNING, ABANDONED]) world.timers.cancel(id, name);
    const evicted = evict({ ...this.agent(cause), thread }, instance);
    void this.finishClosing(evicted, leaving);
    await evicted;
  }

  private async finishClosing(evicted: Promise<void>, leaving: readonly ActorId[]): Promise<void> {
    const cause = inBackground();
    this.working++;
    try {
      await evicted;
      await Promise.all(leaving.map((player) => this.hook("on_leave", cause, player)));
      await this.hook("on_close", cause);
      await letTasksFinish(this.agent(cause), this.instance);
    } finally {
      this.working--;
      if (this.phases.advance("cleared")) await eraseInstance(this.agent(cause), this.instance);
    }
  }

  /**
   * Runs a hook. It never fails, and never takes longer than a call may. Only `on_timed_out` and `on_close` are
   * waited for through a sleep, since what follows them cannot be undone.
   */
  private hook(name: Hook, cause: Cause, player?: ActorId): Promise<void> {
    const { clock, limits } = this.world;
    if (this.lifeCycle.suspended) return new Promise(() => {});
    const fn = this.program?.function(name);
    if (!fn) return Promise.resolve();
    return new Promise((resolve) => {
      const done = (): void => {
        cancel();
        // The next waking takes the instance on from its saved phase.
        if (!this.lifeCycle.suspended) resolve();
      };
      const cancel = clock.after(limits.call_seconds * 1000, done);
      const onParked = ["on_start", "on_enter", "on_leave"].includes(name) ? done : undefined;
      const args = player ? [{ handle: player }] : [];
      void this.start({ label: name, fn, args, cause: { ...cause, player }, onParked })
        .catch(ignoreCallFailure)
        .then(done);
    });
  }
}
