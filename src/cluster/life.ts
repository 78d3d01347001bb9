// A node's life cycle. One that is lost never goes on: its process joins again as another.

import { type Actor, createActor, setup } from "xstate";

export type LifeEvent = "joined" | "drain" | "close" | "lose";

const machine = setup({ types: { events: {} as { type: LifeEvent } } }).createMachine({
  initial: "joining",
  on: { close: ".closed", lose: ".lost" },
  states: {
    joining: { on: { joined: "serving" } },
    serving: { tags: "member", on: { drain: "draining" } },
    draining: { tags: "member" },
    closed: { type: "final" },
    lost: { type: "final" },
  },
});

export class Life {
  private readonly actor: Actor<typeof machine> = createActor(machine).start();

  get isOver(): boolean {
    return this.actor.getSnapshot().status === "done";
  }

  /** Whether the node is on the roster. */
  get isMember(): boolean {
    return this.actor.getSnapshot().hasTag("member");
  }

  /** Gives false if that cannot happen now. */
  advance(type: LifeEvent): boolean {
    if (this.isOver || !this.actor.getSnapshot().can({ type })) return false;
    this.actor.send({ type });
    return true;
  }
}
