// How far a task has come and what it waits for: the parts of a task that outlast a restart.

import type { Fiber, Ref } from "../../src/lua/api.ts";
import type { ActorId } from "../../src/protocol/ids.ts";
import type { Question } from "../../src/protocol/player-messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import type { Scope } from "../../src/sdk/scope.ts";

/** What a task waits for. `due` is a time, or a count of this process's ticks. */
export type Wait =
  | { readonly on: "clock" | "ticker"; readonly due: number }
  | { readonly on: "question"; readonly question: Question }
  | { readonly on: "lock" }
  | { readonly on: "outside"; readonly otherwise: readonly Value[] }
  /** The engine's work, which is saved by itself and names the task. */
  | { readonly on: "work" }
  /** A task that had to be saved in mid-turn, and cannot go on. */
  | { readonly on: "turn" };

/** What a restored task starts from. */
export interface TaskProgress {
  readonly number: number;
  readonly thread?: string;
  readonly fiber: Fiber<Scope>;
  readonly startedAt: number;
  readonly turns: number;
  readonly toldPlayer: boolean;
  readonly partner: ActorId | undefined;
  readonly calleeAsked: boolean;
  readonly waitingFor: string | undefined;
  readonly finalizers: readonly Ref[];
}
