// Between a session and its player. All text is markup.

import type { ClientRequest } from "./requests.ts";
import type { View } from "./views.ts";

/** How the session treats the next line: `secret` is not echoed, and `editor` is exempt from the rate limit. */
export type InputMode = "command" | "secret" | "editor";

/** A form that a client may show beside its input box. It answers with ordinary lines. */
export type PromptForm =
  /** `connect NAME PASSWORD` or `create NAME PASSWORD`. An invitation's code follows the new name after a colon. */
  | { readonly kind: "login"; readonly signUps?: "invitation" | "closed" }
  /** Three lines: the old password, and the new one twice. */
  | { readonly kind: "password" }
  /** Any number of lines and then a full stop, or else the request `answer` with this key. */
  | { readonly kind: "lines"; readonly key: string }
  | { readonly kind: "number"; readonly min?: number; readonly max?: number; readonly default?: number };

export interface Prompt {
  readonly text: string;
  readonly mode: InputMode;
  /** It is the world's own way of asking for a command, and not a question. */
  readonly rendered?: true;
  /** Answers that a client may offer as buttons, each with the line that it types. */
  readonly choices?: readonly { readonly label: string; readonly line: string }[];
  readonly form?: PromptForm;
}

export const COMMAND_PROMPT: Prompt = { text: "> ", mode: "command" };

export type ToSession =
  /** One or more whole lines, without a final line break. */
  | { readonly type: "output"; readonly text: string; readonly view?: View }
  | { readonly type: "view"; readonly view: View }
  /** Holds until the next one. */
  | { readonly type: "prompt"; readonly prompt: Prompt }
  /** The player quit, was booted or logged in elsewhere. */
  | { readonly type: "close"; readonly text: string };

export type FromSession =
  /** The sender is now this player's session. Answered once the room has been shown. */
  | { readonly type: "attach"; readonly hasEditor?: boolean }
  /** A line as typed, less control codes other than tab. Answered when the next may start. */
  | { readonly type: "input"; readonly line: string; readonly hasEditor?: boolean; readonly textOnly?: boolean }
  | { readonly type: "workshop"; readonly request: ClientRequest; readonly hasEditor?: boolean }
  /** A line was refused at the edge for its length, so what it was part of is incomplete. */
  | { readonly type: "input_lost" }
  /** The link dropped. Ignored unless the sender is still the player's session. */
  | { readonly type: "detach" };
