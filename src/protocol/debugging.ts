// The debugger: what a person has asked to watch, a stop, and the messages about it. All text is plain.

import type { ActorId, Path } from "./ids.ts";

/** Whose tasks a breakpoint stops besides its setter's. `timers` are all that no player set off. */
export type Reach = "me" | "timers" | "anyone";

export interface Breakpoint {
  readonly path: Path;
  /** In the live version. */
  readonly line: number;
  readonly reach: Reach;
  readonly condition?: string | undefined;
}

/** It is kept with the person's login, so that every node knows of it until they leave the game. */
export interface Watches {
  readonly breakpoints: readonly Breakpoint[];
  readonly traced: readonly ActorId[];
}

export const NO_WATCHES: Watches = { breakpoints: [], traced: [] };

export type Stride = "step" | "next" | "finish";

export type Resumption = Stride | "continue";

export interface FrameReport {
  readonly path: Path;
  readonly version: number;
  readonly line: number;
  /** Such as `function 'ring'`. */
  readonly label: string;
}

export interface VariableReport {
  readonly name: string;
  readonly value: string;
  /** It belongs to an enclosing function, or to the top level. */
  readonly isUpvalue: boolean;
}

export interface StopReport {
  /** Differs from one stop of a task to the next. */
  readonly serial: number;
  readonly actor: ActorId;
  readonly task: number;
  /** What `tasks` calls the task. */
  readonly label: string;
  /** Innermost first, and only those of the person's own scripts. */
  readonly frames: readonly FrameReport[];
  /** Such as why a condition could not be decided. */
  readonly remark?: string | undefined;
}

/** To the object that has the stopped task. A frame is a place in the stop's `frames`. */
export type ToDebuggee =
  /** Answered once the task has stopped again, ended, or begun a long wait. `forGood` keeps it from stopping again. */
  | { readonly type: "debug_resume"; readonly task: number; readonly how: Resumption; readonly forGood?: boolean }
  | { readonly type: "debug_locals"; readonly task: number; readonly frame: number }
  | { readonly type: "debug_eval"; readonly task: number; readonly frame: number; readonly code: string };

export interface DebuggeeReplies {
  debug_locals: readonly VariableReport[];
  debug_eval: readonly string[];
}

/** To the person who is debugging. */
export type ToDebugger =
  | { readonly type: "debug_stopped"; readonly stop: StopReport }
  /** The task is no longer stopped, though the person did not ask for that. */
  | { readonly type: "debug_released"; readonly task: number; readonly why: string }
  /** The person is a builder no longer, and so could not type `continue`. */
  | { readonly type: "debug_forbidden" }
  /** A script was saved, and the breakpoints have followed their lines. `lost` counts those that could not. */
  | { readonly type: "debug_moved"; readonly lost: number };

/** What an editor asks. Each is answered as the typed command would be. */
export type DebugRequest =
  | { readonly ask: "debugger" }
  | { readonly ask: "break" | "unbreak"; readonly path: Path; readonly line: number }
  | { readonly ask: "resume"; readonly how: Resumption }
  | { readonly ask: "locals"; readonly frame: number }
  | { readonly ask: "eval"; readonly frame: number; readonly code: string };

export interface DebuggerState {
  readonly breakpoints: readonly Breakpoint[];
  readonly stop: StopReport | null;
}

export interface DebugReplies {
  debugger: DebuggerState;
  /** The line that it was put on, which is the next that has code. */
  break: Breakpoint;
  unbreak: null;
  resume: null;
  locals: readonly VariableReport[];
  eval: readonly string[];
}

export type DebuggerView = { readonly shows: "debugger" } & DebuggerState;
