// What a client asks of its player, besides the lines that it types. All text in a reply is plain, not markup.

import type { DebugReplies, DebugRequest } from "./debugging.ts";
import type { ActorId } from "./ids.ts";
import type { WorkshopReplies, WorkshopRequest } from "./workshop.ts";

export type PlayRequest =
  /** Starts the views that fill a page's panels. */
  | { readonly ask: "watch" }
  /** `key` is that of a thing in a view, or `me`, or `here`. */
  | { readonly ask: "menu"; readonly key: string }
  | { readonly ask: "map"; readonly area: string }
  /** `key` is that of the prompt's `lines` form. */
  | { readonly ask: "question"; readonly key: string }
  | { readonly ask: "answer"; readonly key: string; readonly text: string };

/** What an editor for an answer of several lines opens with. */
export interface AnswerText {
  readonly title: string;
  readonly text: string;
}

export interface MenuItem {
  readonly label: string;
  readonly line: string;
  /** The line is only to be put in the input box: it is unfinished, or a builder wrote it. */
  readonly fills?: true;
}

/** A room as the player last saw it. */
export interface KnownRoom {
  readonly id: ActorId;
  readonly name: string;
  readonly exits: readonly { readonly direction: string; readonly to: ActorId; readonly closed?: boolean }[];
}

export interface Replies extends WorkshopReplies, DebugReplies {
  watch: null;
  menu: readonly MenuItem[];
  map: readonly KnownRoom[];
  question: AnswerText;
  answer: null;
}

export type ClientRequest = WorkshopRequest | DebugRequest | PlayRequest;

export type ClientReply = Replies[keyof Replies];
