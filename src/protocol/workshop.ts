// What an editor outside the game asks of its player. All text here is plain, not markup.

import type { DebuggerView } from "./debugging.ts";
import type { Path } from "./ids.ts";

export interface Unsaved {
  readonly text: string;
  /** The version that was live when the work began, as `read` gave it, or 0 if none was. */
  readonly basedOn: number;
  /** The version that the work first began from, if later ones have been merged into it. */
  readonly origin?: number | undefined;
}

/** `tab` names one window of the client, which then has drafts of its own. */
export type WorkshopRequest =
  /** A client that has an editor is told of each change to the list from then on. */
  | { readonly ask: "list" }
  /** Without a version, the live one. An editor with no draft of it then takes over one that another has left. */
  | { readonly ask: "read"; readonly path: Path; readonly version?: number; readonly tab?: string }
  | ({ readonly ask: "save"; readonly path: Path; readonly tab?: string } & Unsaved)
  /** Keeps unsaved text on the server. Null throws it away. */
  | ({ readonly ask: "draft"; readonly path: Path; readonly text: string | null; readonly tab?: string } & Omit<
      Unsaved,
      "text"
    >)
  | { readonly ask: "history"; readonly path: Path }
  | { readonly ask: "rollback"; readonly path: Path; readonly version: number }
  | { readonly ask: "log"; readonly path: Path }
  | { readonly ask: "sdk" };

export interface ListedScript {
  readonly path: Path;
  readonly editable: boolean;
  /** The live version, or 0 if the script has been removed. */
  readonly version: number;
}

export interface HistoryEntry {
  readonly version: number;
  readonly author: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly live: boolean;
  readonly note?: string;
}

/** `line` is given when the fault lies in the script that was asked about. */
export interface Problem {
  readonly message: string;
  readonly line: number | null;
}

export type SaveOutcome =
  | { readonly status: "saved"; readonly version: number; readonly warnings: readonly Problem[] }
  | { readonly status: "refused"; readonly problem: Problem }
  /** Someone else saved first. To overwrite their work, save again based on this version. */
  | { readonly status: "conflict"; readonly version: number; readonly text: string; readonly author: string };

export interface WorkshopReplies {
  list: readonly ListedScript[];
  /** A script that does not exist yet has version 0 and no text. */
  read: {
    readonly path: Path;
    readonly version: number;
    readonly text: string;
    readonly author?: string | undefined;
    readonly editable: boolean;
    /** Why it is not editable. */
    readonly denial?: string | undefined;
    readonly draft: Unsaved | null;
    /** The longest text that is worth sending, in bytes of UTF-8. */
    readonly mostBytes: number;
  };
  save: SaveOutcome;
  draft: null;
  /** Oldest first. */
  history: readonly HistoryEntry[];
  rollback: SaveOutcome;
  /** Errors and printed lines, oldest first. */
  log: readonly (Problem & {
    readonly kind: "error" | "print";
    readonly time: number;
    readonly traceback: readonly string[];
    /** For an error: the version that was running, of each script that it names and that may be read. */
    readonly versions?: Readonly<Record<Path, number>> | undefined;
  })[];
  /** `on` says whether it is a global, a method of handles, or a function of `self`. */
  sdk: readonly {
    readonly name: string;
    readonly on: "global" | "handle" | "self" | "collection";
    readonly signature: string;
    readonly help: string;
  }[];
}

export type WorkshopReply = WorkshopReplies[keyof WorkshopReplies];

export type EditorView =
  /** The player typed `edit`, and the client has an editor of its own. */
  | { readonly shows: "editor"; readonly path: Path }
  /** These have been saved, made or removed. */
  | { readonly shows: "scripts"; readonly scripts: readonly ListedScript[] }
  | DebuggerView;
