// The rule between a file and its script: whichever changed since the file was last taken in wins, and the game wins ties.

import { hash } from "node:crypto";
import type { ScriptRecord } from "./catalog.ts";

export type Resolution =
  /** The file is as it was, whatever has happened in the game. */
  | "unchanged"
  /** Both changed, in the same way. */
  | "agreed"
  /** Only the file changed. */
  | "take"
  | "conflict";

export function hashOf(text: string): string {
  return hash("sha256", text, "base64");
}

/** `text` is undefined when there is no file. */
export function resolveFile({ live, file }: ScriptRecord, text: string | undefined): Resolution {
  if (hashIfAny(text) === file?.hash) return "unchanged";
  if (text === live?.source.text) return "agreed";
  return hashIfAny(live?.source.text) === file?.hash ? "take" : "conflict";
}

function hashIfAny(text: string | undefined): string | undefined {
  return text === undefined ? undefined : hashOf(text);
}
