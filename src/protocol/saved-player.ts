// What is stored of a suspended player besides their tasks.

import type { ActorId } from "./ids.ts";
import type { Question } from "./player-messages.ts";
import type { Prompt } from "./session-messages.ts";
import type { Value } from "./values.ts";
import type { RoomView } from "./views.ts";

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

export interface SavedStatus {
  readonly identity: string | undefined;
  readonly vitals: string | undefined;
  readonly hasClock: boolean;
}

export interface SavedSight {
  readonly room: ActorId | undefined;
  readonly lastRoomView: RoomView | undefined;
  readonly sent: (readonly [string, string])[] | undefined;
  readonly titles: readonly string[];
}

/** What a session has asked for and been told, so that a player who changes nodes is sent nothing twice. */
export interface SavedLink {
  readonly session: ActorId;
  readonly lastLine: string | undefined;
  readonly hasEditor: boolean;
  readonly textOnly: boolean;
  readonly followsLog: boolean;
  readonly watchesScripts: boolean;
  readonly prompt: Prompt;
  readonly status: SavedStatus;
  readonly sight: SavedSight;
}

export interface SavedPlayer {
  readonly conversation: SavedConversation | null;
  readonly activity: SavedActivity | null;
  readonly attributes: readonly (readonly [string, Value])[];
  /** Whether they have yet to hear that a conversation was lost. */
  readonly cutShort: boolean;
  /** Whether their process stopped in good order, and so sent them all that it had to. */
  readonly isOrderly?: boolean;
  /** Only if it did, and they were connected. */
  readonly link?: SavedLink | undefined;
}
