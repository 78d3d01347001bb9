// What every room, NPC, item and player answers.

import type { ActorId, Path } from "./ids.ts";
import type { KeyChange, Rewound } from "./past.ts";
import type { Question } from "./player-messages.ts";
import type { Swap, SwapResult } from "./swap.ts";
import type { Value } from "./values.ts";
import type { Description, Exit } from "./world.ts";

export type Tier = "field" | "cache" | "attribute";

/** The hooks that others set off, and which are therefore named on an object's card. */
export const HOOKS = [
  "on_moved",
  "entered_inv",
  "left_inv",
  "on_arrive",
  "on_depart",
  "on_hear",
  "on_talk",
  "on_given",
  "can_enter",
  "can_leave",
  "can_take",
  "can_put",
  "can_remove",
] as const;

export type Hook = (typeof HOOKS)[number];

/**
 * Only `handled` ends the search. Otherwise the script is `stopped`, or the handler `failed` silently,
 * or the object has the verb but `no_noun` to match, or the verb is `unknown` to it.
 */
export type ActionResult = "handled" | "stopped" | "failed" | "no_noun" | "unknown";

/** Its actor is the object that it is sent to. */
export interface GameEvent {
  readonly name: string;
  readonly target?: ActorId;
  readonly item?: ActorId;
  readonly details?: Value;
}

/** Names one of the engine's workflows. */
export interface WorkflowCall {
  readonly name: string;
  readonly args: readonly unknown[];
}

export type ToObject =
  /** Answered once the object has been created and has taken its newest code. */
  | { readonly type: "wake" }
  | { readonly type: "describe"; readonly viewer: ActorId }
  /** The description of the scenery by this name, if there is any. */
  | { readonly type: "scenery"; readonly words: string }
  | { readonly type: "exits" }
  /** Has the start room carry out the world's scenario. */
  | { readonly type: "run_scenario" }
  /** The lines that its script offers this player. */
  | { readonly type: "menu"; readonly player: ActorId }
  /** The verb comes as typed, and in English and in full if it may mean a command, all without accents. */
  | {
      readonly type: "act";
      readonly player: ActorId;
      readonly verbs: readonly string[];
      readonly rest: string;
      /** The thing that `rest` begins by naming, and the words after its name. */
      readonly named?: {
        readonly id: ActorId;
        readonly rest: string;
        /** The words are its whole short description, or end in its key. */
        readonly isExact: boolean;
        /** The line named several, and has been dealt with for the first. */
        readonly isRepeat: boolean;
      };
    }
  /** Answered with the hook's first two results, or with none if the script lacks it. */
  | { readonly type: "hook"; readonly name: Hook; readonly args: readonly Value[] }
  /** Runs an export. It takes part in the caller's conversation, if there is one. */
  | { readonly type: "call"; readonly name: string; readonly args: readonly Value[]; readonly thread?: string }
  | { readonly type: "read"; readonly tier: Tier; readonly key: string }
  | {
      readonly type: "write";
      readonly tier: Tier;
      readonly key: string;
      readonly value: Value;
      readonly seconds?: number;
    }
  | { readonly type: "add"; readonly key: string; readonly amount: Value }
  /** Durable: the record under `mail` is deleted in the commit that applies it. */
  | {
      readonly type: "credit";
      readonly gold: number;
      readonly payer: ActorId;
      readonly mail: string;
      readonly returned: boolean;
    }
  /** To the payee, which passes it on to the payer as `settle_swap`, naming the object whose script asked. */
  | { readonly type: "swap"; readonly swap: Swap }
  | { readonly type: "settle_swap"; readonly swap: Swap; readonly by: ActorId }
  /** Resumes a task at its question. */
  | { readonly type: "answer"; readonly task: number; readonly value: Value }
  /** With `thoroughly`, the answer waits for the first turn of each `finally`. */
  | { readonly type: "abort"; readonly task: number; readonly thoroughly?: boolean }
  | { readonly type: "timer"; readonly name: string }
  | { readonly type: "tick"; readonly tick: number }
  /** Answered with whether a plugin's handler took it. */
  | { readonly type: "event"; readonly to: "triggers" | "watchers"; readonly event: GameEvent }
  /** `quiet` means that something else will answer the line if the plugin fails. */
  | {
      readonly type: "plugin_command";
      readonly plugin: Path;
      readonly verb: string;
      readonly rest: string;
      readonly quiet: boolean;
    }
  /** Points a room's exit somewhere, and is answered with where it led before. */
  | { readonly type: "link"; readonly direction: string; readonly to: ActorId }
  /** It is about to be removed: ends the tasks that sleep or ask, and is answered when the rest have ended. */
  | { readonly type: "finish" }
  /** Something that `add_object` keeps here has gone. */
  | { readonly type: "restock" }
  | { readonly type: "destroyed"; readonly room: ActorId | undefined }
  /** The first half of `suspend`: no sleeper wakes any more, and tasks that cannot be kept end with their `finally`. */
  | { readonly type: "halt" }
  /** Saves its waiting tasks for its next waking. Once this is answered it refuses every message, and leaves those that must last. */
  | { readonly type: "suspend" }
  /** Answered with null if it has no such task, and otherwise with the question that the task has open. */
  | { readonly type: "holds"; readonly task: number }
  /** Work that the object began, on behalf of `by`, before a restart. One of its tasks may be waiting for the result. */
  | (WorkflowCall & {
      readonly type: "workflow";
      readonly by: ActorId;
      readonly thread: string | undefined;
      readonly task: number | undefined;
    })
  /** The past of its `state`, or of one key, which is given in lower case. */
  | { readonly type: "changes"; readonly key: string | undefined; readonly withPlugins: boolean }
  | { readonly type: "rewind"; readonly time: number; readonly withPlugins: boolean }
  /** Answered with the results, shown as text. */
  | { readonly type: "eval"; readonly code: string; readonly player: ActorId };

export interface ObjectReplies {
  describe: Description;
  scenery: string | null;
  exits: readonly Exit[];
  menu: readonly { readonly line: string; readonly label: string }[];
  act: ActionResult;
  plugin_command: ActionResult;
  event: boolean;
  link: ActorId | null;
  hook: readonly Value[];
  call: readonly Value[];
  read: Value;
  add: Value;
  swap: SwapResult;
  settle_swap: SwapResult;
  abort: boolean;
  holds: { readonly question: Question | null } | null;
  changes: readonly KeyChange[];
  rewind: Rewound;
  eval: readonly string[];
}
