// What is stored of a suspended player besides their tasks.

import type { ActorId } from "./ids.ts";
import type { Question } from "./player-messages.ts";
import type { Value } from "./values.ts";

/** A task that takes part in a conversation. */
export interface Participant {
  readonly actor: ActorId;
  readonly task: number;
}

/** What has been typed so far in answer to `askLines`. */
export interface TypedLines {
  readonly lines: readonly string[];
  readonly isCut: boolean;
}

export interface SavedConversation {
  readonly thread: string;
  readonly participants: readonly Participant[];
  readonly open: (Participant & { readonly question: Question; readonly typed?: TypedLines }) | null;
  readonly pages: readonly string[];
  readonly pagesBack: number;
}

export interface SavedActivity {
  readonly actor: ActorId;
  readonly task: number;
  readonly thread: string;
}

export interface SavedPlayer {
  readonly conversation: SavedConversation | null;
  readonly activity: SavedActivity | null;
  readonly attributes: readonly (readonly [string, Value])[];
  /** Whether they have yet to hear that a conversation was lost. */
  readonly cutShort: boolean;
  /** Whether their process stopped in good order, and so sent them all that it had to. */
  readonly isOrderly?: boolean;
}
