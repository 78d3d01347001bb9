// The life cycle of an instance. Its deadlines are saved timers, since the machine's own would not survive a restart.

import { createActor, setup } from "xstate";
import type { Phase } from "../../src/world/instances.ts";

type PhaseEvent = "prepared" | "close";

const machine = setup({ types: { events: {} as { type: PhaseEvent } } }).createMachine({
  initial: "preparing",
  states: {
    preparing: { on: { prepared: "running", close: "closing" } },
    running: { on: { close: "closing" } },
    closing: { type: "final" },
  },
});

export interface Phases {
  /** Gives false if that cannot happen in the present phase. */
  advance(event: PhaseEvent): boolean;
}

export function resumePhases(phase: Phase, onChange: (phase: Phase) => void): Phases {
  const actor = createActor(machine, { snapshot: machine.resolveState({ value: phase, context: {} }) }).start();
  return {
    advance(type: PhaseEvent): boolean {
      if (actor.getSnapshot().status !== "active" || !actor.getSnapshot().can({ type })) return false;
      actor.send({ type });
      onChange(actor.getSnapshot().value);
      return true;
    },
  };
}
