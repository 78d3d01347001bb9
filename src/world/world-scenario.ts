// The world's own scenario: resolved at first start, perhaps reviewed in the lobby, and carried out once.

import type { ActorId, Path } from "../protocol/ids.ts";
import type { Steps } from "../runtime/steps.ts";
import type { ScenarioTask, ScenarioValue, Values } from "../scenario/tasks.ts";

export interface ScenarioRecord {
  phase: "lobby" | "running" | "done";
  readonly seed: number;
  pinned: [string, ScenarioValue][];
  values: [string, ScenarioValue][];
  tasks: readonly ScenarioTask[];
  /** How each task that has started ended, or `unknown` until it does. */
  readonly outcomes: ("ok" | "error" | "unknown")[];
  /** Rooms that it could insert and has not. */
  unused: Path[];
  /** The room whose stored work carries it out. The first format has none. */
  host?: ActorId | undefined;
}

export interface WorldScenario {
  readonly values: Values;
  readonly record: Readonly<ScenarioRecord> | undefined;
  /** Whether players must stay in the start room. */
  readonly holdsPlayers: boolean;
  /** Whether a room is not yet to be created, since it may depend on what the scenario comes to. */
  withholds(room: Path): boolean;
  /** Resolves it at the first start. A faulty one is reported and left for the next. */
  begin(): Promise<void>;
  /** Starts it, unless it waits for a wizard or is under way. Resolves when it has ended or a task begins to wait. */
  start(): Promise<void>;
  /** Rejects with a Refusal outside the lobby. */
  set(key: string, value: ScenarioValue): Promise<void>;
  /** Takes in any change to the files first. Rejects with a Refusal outside the lobby. */
  run(onParked: () => void): Promise<void>;
  /** For the room that is sent `run_scenario`. */
  carryOut(steps: Steps, onParked: () => void): Promise<void>;
  /** In the lobby, resolves the files again with the same seed. */
  review(): Promise<void>;
}
