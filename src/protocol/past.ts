// What an object tells of the past of its `state`.

import type { ActorId } from "./ids.ts";

export interface KeyChange {
  /** It happened at `time`, or at some point from then to `until`. */
  readonly time: number;
  readonly until: number;
  /** The key, with its old and new values. */
  readonly text: string;
}

export type Rewound =
  | {
      readonly status: "done";
      readonly changes: readonly string[];
      /** What the restored values have handles to, though it no longer exists. */
      readonly gone: readonly ActorId[];
      readonly waitingTasks: number;
    }
  | { readonly status: "busy" }
  | { readonly status: "forgotten"; readonly since: number }
  | { readonly status: "refused"; readonly message: string };
