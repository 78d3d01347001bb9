// What an instance's work needs of its actor.

import type { Program } from "../../src/sdk/program.ts";
import type { Instance } from "../../src/world/instances.ts";
import type { Mover } from "../../src/world/moving.ts";
import type { TaskStarter } from "../object/roles.ts";
import type { Phases } from "./phases.ts";

export interface InstanceAgent extends Mover {
  readonly instance: Instance;
  readonly phases: Phases;
  readonly object: TaskStarter & {
    readonly program: Program | undefined;
    readonly isSuspended: boolean;
    readonly lifeCycle: { readonly settling: Promise<void> | undefined };
  };
}
