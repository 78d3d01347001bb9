// What only a player answers.

import type { ActorId, Path } from "./ids.ts";
import type { ClientReply } from "./requests.ts";
import type { Value } from "./values.ts";
import type { View } from "./views.ts";

export interface Choice {
  readonly label: string;
  readonly value: number;
}

interface Asking {
  readonly text: string;
  /** Given if a builder's object asks. It says which, and begins the prompt. */
  readonly mark?: string;
  /** Whether the mark also begins the line of each choice. */
  readonly marksChoices?: boolean;
}

export type Question = Asking /** With `back`, the script deals with `p` itself. */ &
  (
    | { readonly kind: "next"; readonly back?: boolean }
    | { readonly kind: "yes_no" }
    | { readonly kind: "menu"; readonly choices: readonly Choice[] }
    | { readonly kind: "number"; readonly preset: number | null; readonly min: number; readonly max: number }
    | { readonly kind: "lines"; readonly preset: string }
    | { readonly kind: "text"; readonly preset: string | null; readonly min: number; readonly max: number }
  );

/** A positive count goes to the player, and a negative one comes from them. */
export type Goods = { readonly path: Path; readonly count: number } | { readonly id: ActorId; readonly count: number };

export interface Deal {
  readonly gold: number;
  readonly goods: readonly Goods[];
  readonly expect: readonly (readonly [string, Value])[];
  readonly set: readonly (readonly [string, Value])[];
}

export type DealResult = "done" | "gold" | "items" | "full" | "denied" | "budget";

/**
 * A thread is one conversation: a task, and the tasks that it calls. A task joins it with `converse`, and the
 * player then aborts the task when the conversation is broken off.
 */
export type ToPlayer =
  | { readonly type: "hear"; readonly text: string; readonly view?: View }
  /** A line from the log of a script that the player answers for. */
  | { readonly type: "report"; readonly text: string }
  | { readonly type: "show"; readonly view: View }
  /** For a transcript's `@player`, who stands for someone that has played before. */
  | { readonly type: "skip_first_login" }
  /** From the player's room. */
  | { readonly type: "exits_changed" }
  /** From the node of another member, whose room or fields have changed. */
  | { readonly type: "party_changed" }
  /** It is time to send the views that have changed. */
  | { readonly type: "refresh" }
  /** From the player's own script. Answered with the text of the veil, if one falls. */
  | { readonly type: "check_veil" }
  /** From the player's own script: a line to run as if typed. Answered with whether they were free to type it. */
  | { readonly type: "perform"; readonly line: string }
  /** Answered once the new room has been shown. The thread, if any, is the one that made the move. */
  | { readonly type: "moved"; readonly thread: string | undefined }
  | { readonly type: "converse"; readonly thread: string; readonly task: number; readonly question?: Question }
  /** Joins the thread only if that is the player's conversation: the sender has called the task that asked. */
  | { readonly type: "follow"; readonly thread: string; readonly task: number }
  /** A task in the conversation has gone to sleep, so the player's next line need not wait for it. */
  | { readonly type: "resting"; readonly thread: string }
  /** With `cutShort` the task could not be carried over a restart, and the whole conversation ends. */
  | { readonly type: "conversed"; readonly task: number; readonly cutShort?: boolean }
  /** The task has been restored, and is to be aborted unless its conversation still stands. */
  | { readonly type: "rejoin"; readonly thread: string; readonly task: number }
  /** The sender's task is now the player's one activity. */
  | { readonly type: "busy"; readonly task: number; readonly thread: string }
  /** Ends the activity, unless it is this thread. */
  | { readonly type: "interrupt"; readonly thread: string }
  | { readonly type: "exchange"; readonly deal: Deal }
  /** The account has a new name. */
  | { readonly type: "renamed" }
  /** Takes the player out of the game. */
  | { readonly type: "boot"; readonly text: string };

export interface PlayerReplies {
  check_veil: string | null;
  perform: boolean;
  exchange: DealResult;
  workshop: ClientReply;
}
