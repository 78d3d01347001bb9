// Watches an actor that has broken a limit: restarts it with back-off, and at last quarantines it.

import { type ActorRefFrom, assign, createActor, setup } from "xstate";
import type { Cancel, Clock } from "./clock.ts";

export interface Supervised {
  /** Ends every task and drops the VM, until `resume` is called. */
  suspend(seconds: number): void;
  /** Starts again from saved state. */
  resume(): void;
  quarantine(): void;
  /** It has behaved for long enough to need no supervisor. */
  release(): void;
}

const STRIKES_TO_RESTART = 3;
const BACK_OFF_SECONDS = [2, 10];
const CALM_SECONDS = 300;

const machine = setup({
  types: {
    context: {} as { strikes: number; restarts: number },
    events: {} as { type: "strike" } | { type: "elapsed" },
  },
  guards: {
    hasStrikesLeft: ({ context }) => context.strikes + 1 < STRIKES_TO_RESTART,
    hasRestartsLeft: ({ context }) => context.restarts < BACK_OFF_SECONDS.length,
  },
}).createMachine({
  context: { strikes: 0, restarts: 0 },
  initial: "watched",
  states: {
    watched: {
      on: {
        strike: [
          { guard: "hasStrikesLeft", actions: assign({ strikes: ({ context }) => context.strikes + 1 }) },
          { guard: "hasRestartsLeft", target: "backingOff" },
          { target: "quarantined" },
        ],
        elapsed: "released",
      },
    },
    backingOff: {
      exit: assign({ strikes: 0, restarts: ({ context }) => context.restarts + 1 }),
      on: { elapsed: "watched" },
    },
    quarantined: { type: "final" },
    released: { type: "final" },
  },
});

export class Supervisor {
  private readonly actor: ActorRefFrom<typeof machine> = createActor(machine).start();
  private readonly subject: Supervised;
  private readonly clock: Clock;
  private cancelTimer: Cancel | undefined;

  constructor(subject: Supervised, clock: Clock) {
    this.subject = subject;
    this.clock = clock;
  }

  strike(): void {
    if (this.actor.getSnapshot().matches("watched")) this.step("strike");
  }

  stop(): void {
    this.cancelTimer?.();
    this.actor.stop();
  }

  // The effects stand outside the machine, which an action that threw would stop.
  private step(type: "strike" | "elapsed"): void {
    this.cancelTimer?.();
    this.actor.send({ type });
    const { value, context } = this.actor.getSnapshot();
    switch (value) {
      case "watched":
        this.elapseIn(CALM_SECONDS);
        if (type === "elapsed") this.subject.resume();
        break;
      case "backingOff": {
        const seconds = BACK_OFF_SECONDS[context.restarts] ?? 0;
        this.elapseIn(seconds);
        this.subject.suspend(seconds);
        break;
      }
      case "quarantined":
        this.subject.quarantine();
        break;
      case "released":
        this.subject.release();
        break;
    }
  }

  private elapseIn(seconds: number): void {
    this.cancelTimer = this.clock.after(seconds * 1000, () => this.step("elapsed"));
  }
}
