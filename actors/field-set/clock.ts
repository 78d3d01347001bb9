// An instance's clock, and the saved timers that it runs on.

import type { View } from "../../src/protocol/views.ts";
import { clockFace } from "../../src/world/instances.ts";
import { tell } from "../../src/world/speech.ts";
import type { InstanceAgent } from "./agent.ts";

export const DEADLINE = "@deadline";
export const WARNING = "@warning";
export const ABANDONED = "@abandoned";
/** How long an instance is kept for players who are all out of the game. */
export const ABANDONED_MS = 5 * 60 * 1000;
const WARN_AT_SECONDS = [60, 10];

/** Players see it only once they are inside. */
export function setClock(by: InstanceAgent, seconds: number): void {
  const { world, instance, id } = by;
  if (instance.phase === "closing") return;
  instance.deadline = world.clock.now() + seconds * 1000;
  world.instances.save(instance);
  world.timers.after(seconds * 1000, id, DEADLINE);
  announceClock(by);
}

/** Shows the time that is left, and sets the next warning. */
export function announceClock(by: InstanceAgent): void {
  const { world, instance, id } = by;
  const msLeft = (instance.deadline ?? 0) - world.clock.now();
  const next = WARN_AT_SECONDS.find((seconds) => msLeft >= 2000 * seconds);
  if (next === undefined) world.timers.cancel(id, WARNING);
  else world.timers.after(msLeft - next * 1000, id, WARNING);
  if (instance.phase !== "running") return;
  const secondsLeft = Math.max(0, Math.round(msLeft / 1000));
  const text = world.text.phrase("instance-clock", { time: clockFace(secondsLeft) });
  broadcast(by, text, { shows: "clock", secondsLeft });
}

export function broadcast(by: InstanceAgent, text: string, view?: View): void {
  for (const player of by.world.instances.players(by.instance)) tell(by, player, text, view);
}
