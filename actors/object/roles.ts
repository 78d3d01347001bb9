// The two sides of an object that its helpers most often need. Each helper adds whatever else it uses.

import type { ActorId } from "../../src/protocol/ids.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import type { Program } from "../../src/sdk/program.ts";
import type { Declarations } from "../../src/world/blueprint.ts";
import type { World } from "../../src/world/world.ts";
import type { Rejoining, TaskSpec } from "../script/task.ts";
import type { ObjectRecord } from "./record.ts";

export interface InWorld {
  readonly world: World;
  readonly id: ActorId;
}

/** An object's engine data, which is there whether or not its script runs. */
export interface ObjectData extends InWorld {
  readonly record: ObjectRecord;
  readonly declared: Declarations;
}

/** An object in which tasks can be started. */
export interface TaskStarter extends InWorld {
  /** Undefined while the script is stopped or does not load. */
  readonly program: Program | undefined;
  /** The promise rejects with a CallFailure, also if the task could not start. */
  start<T>(spec: TaskSpec<T>): Promise<T>;
  /** Stands in for `start` if these steps had started their task before a restart. */
  rejoin<T>(steps: Steps, spec: Rejoining<T>): Promise<T> | undefined;
}
