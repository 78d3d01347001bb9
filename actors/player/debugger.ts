// A person's side of the debugger: the one task that they have stopped, and the frame that they are looking at.

import { stopText } from "../../src/commands/debugging/stop-text.ts";
import { type DebuggerState, NO_WATCHES, type StopReport } from "../../src/protocol/debugging.ts";
import type { ActorId } from "../../src/protocol/ids.ts";
import { type Cause, inBackground, type MessageOf } from "../../src/protocol/messages.ts";
import type { View } from "../../src/protocol/views.ts";
import { plain } from "../../src/text/markup.ts";
import type { Host } from "./host.ts";

interface DebuggerHost extends Host {
  readonly status: { show(view: View, cause: Cause): void };
}

export class Debugger {
  stop: StopReport | null = null;
  frame = 0;
  private readonly player: DebuggerHost;

  constructor(player: DebuggerHost) {
    this.player = player;
  }

  get state(): DebuggerState {
    const { world, id } = this.player;
    return { breakpoints: (world.logins.get(id)?.watches ?? NO_WATCHES).breakpoints, stop: this.stop };
  }

  stopped(stop: StopReport, cause: Cause): void {
    const { player } = this;
    // Each node stops one task for a person, so two nodes may each have stopped one.
    if (this.stop || !player.presence.session) this.dismiss(stop);
    else {
      this.setStop(stop, cause);
      player.tell(stopText(player.world, stop), cause);
    }
  }

  released({ task, why }: Pick<MessageOf<"debug_released">, "task" | "why">, cause: Cause): void {
    if (this.stop?.task !== task) return;
    this.setStop(null, cause);
    this.player.tell(plain(`The stopped task ${why}.`), cause);
  }

  moved(lost: number, cause: Cause): void {
    this.showState(cause);
    if (lost > 0) this.player.tell(`A change of script has removed ${lost} of your breakpoints.`, cause);
  }

  /** For when the person has gone, may debug no more, or is about to move to another node. */
  letGo(): void {
    const { stop } = this;
    if (!stop) return;
    this.dismiss(stop);
    this.released({ task: stop.task, why: "goes on by itself" }, inBackground());
  }

  handleLostActors(wasLost: (id: ActorId) => boolean): void {
    const { stop } = this;
    if (stop && wasLost(stop.actor)) this.released({ task: stop.task, why: "was lost with its node" }, inBackground());
  }

  setStop(stop: StopReport | null, cause: Cause): void {
    this.stop = stop;
    this.frame = 0;
    this.showState(cause);
  }

  showState(cause: Cause): void {
    this.player.status.show({ shows: "debugger", ...this.state }, cause);
  }

  private dismiss({ actor, task }: StopReport): void {
    const { world, id } = this.player;
    world.router.send(id, actor, { type: "debug_resume", task, how: "continue", forGood: true }, inBackground());
  }
}
