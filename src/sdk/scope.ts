// What an SDK function sees of the script that called it.

import type { LuaValue, Ref, WAIT } from "../lua/api.ts";
import type { ActorId, Path } from "../protocol/ids.ts";
import type { Cause } from "../protocol/messages.ts";
import type { Tier } from "../protocol/object-messages.ts";
import type { Question } from "../protocol/player-messages.ts";
import type { Value } from "../protocol/values.ts";
import type { View } from "../protocol/views.ts";
import type { DoorState, Exit } from "../protocol/world.ts";
import type { CallOptions } from "../runtime/calls.ts";
import type { Timer } from "../runtime/timers.ts";
import type { Agent } from "../world/agent.ts";
import type { Declarations, Where } from "../world/blueprint.ts";
import type { Workflow } from "../world/workflows.ts";
import type { World } from "../world/world.ts";

export type Results = readonly LuaValue<Scope>[];

/** The engine data of the object that a script runs. */
export interface Body {
  /** The nearest enclosing room. */
  here(): ActorId | undefined;
  exits(): readonly Exit[];
  /** Null removes an exit. */
  setExits(changes: Iterable<readonly [direction: string, to: ActorId | null]>): void;
  setTimer(timer: Timer): void;
  rhythmNames(): Iterable<string>;
  /** Starts an `every_ticks`, or stops it if `every` is undefined. */
  setRhythm(name: string, every: number | undefined): void;
  /** Reads the object's own data. Gives undefined if the key has never been written. */
  readOwn(tier: Tier, key: string): Value | undefined;
}

/** What any SDK function may ask of the program that called it. One that declares is given the whole `Program`. */
export interface CallingProgram extends Scope {
  /** Set if the program is a plugin, and so not the script of the object that it runs in. */
  readonly plugin: Path | undefined;
  /** True while the script's top level runs, and no later. */
  readonly declaring: boolean;
  readonly declared: Declarations;
  /** Functions that the engine will look up by name, with where each was named. */
  readonly named: [name: string, where: Where][];
  /** Finds a global function. */
  function(name: string): Ref | undefined;
  require(path: Path): LuaValue<Scope>;
  /** Throws a Refusal if the script is of an earlier edition. */
  needEdition(path: Path, edition: number): void;
  makePublic(fn: Ref): void;
}

export interface Scope {
  readonly world: World;
  readonly id: ActorId;
  readonly program: CallingProgram;
  /** Undefined in a trial load. */
  readonly body: Body | undefined;
  /** Undefined at a top level and in `short()`, which can neither act nor wait. */
  readonly task: Task | undefined;
}

/** What this turn has done but not yet applied, so that the script can read it back. */
export interface Pending {
  readonly doors: Map<string, DoorState>;
  readonly exits: Map<string, ActorId | null>;
  readonly destroyed: Set<ActorId>;
  readonly timers: Set<string>;
  readonly rhythms: Set<string>;
}

/** The script's data in an effect that waits for the end of the turn. */
export interface Cargo {
  /** Counts against `turn_output_bytes`, and as memory too unless `holds` is given. */
  readonly sends?: readonly Value[];
  /** Counts as a builder's memory. */
  readonly holds?: readonly Value[];
}

/** What the engine's work sees of the task that waits for it. */
export interface Waiter extends Agent {
  readonly thread: string;
  /** Options for calls to other scripts. They tell the task's own caller when the callee sleeps or asks a question. */
  readonly patience: CallOptions | undefined;
  /** Undefined if the task did not outlast a restart. The work is then finished without it. */
  readonly task: Task | undefined;
}

export interface Task extends Scope, Agent {
  readonly body: Body;
  readonly number: number;
  /** The object that called or sent to the export that this task runs. */
  readonly caller: ActorId | undefined;
  /** Names the conversation that this task is part of, or would be if it asked a question. */
  readonly thread: string;
  readonly pending: Pending;
  readonly ended: boolean;
  /** Whether it began in an earlier process. */
  readonly wasResumed: boolean;
  /** While it is set, any wait is refused with this message. */
  waitRefusal: string | undefined;
  /** Applies the effect when the turn ends, together with the turn's changes to `state`. */
  defer(effect: () => void, cargo?: Cargo): void;
  /** Removes the thing when the turn ends. Gives false if it has gone, or another turn is removing it. */
  destroy(id: ActorId, cause: Cause): Results;
  show(player: ActorId, view: View, bytes: number): void;
  speak(players: readonly ActorId[], text: string): void;
  /** Ends the turn, then has the engine do this work, which outlasts a crash as the task does. */
  wait(what: string, workflow: Workflow<Waiter, Results>, cause?: Cause): typeof WAIT;
  /** A long wait for something that no other process could take up. After a restart it gives `otherwise`. */
  waitOutside(what: string, begin: () => Promise<Results>, otherwise: readonly Value[]): typeof WAIT;
  sleep(ms: number): typeof WAIT;
  waitTicks(ticks: number): typeof WAIT;
  ask(player: ActorId, question: Question): typeof WAIT;
  acquire(lock: string): Results | typeof WAIT;
  release(lock: string): void;
  spawn(fn: Ref, args: Results): void;
  finally(fn: Ref): void;
}
