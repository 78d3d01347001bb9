// The stored history of each script.

import type { Path } from "../protocol/ids.ts";
import type { Journal } from "../runtime/journal.ts";

export interface Version {
  readonly version: number;
  readonly text: string;
  readonly author: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly note?: string;
  /** When the script was removed, if this version was live then. Earlier releases said so only in the note. */
  readonly removed?: number;
}

/** The note on a file's side of a conflict, which was never live. */
export const NEVER_LIVE = "also changed in the game";

const REMOVAL_NOTE = /(^|; )(removed by |its file was deleted)/;

export function putVersion(journal: Journal, path: Path, version: Version): void {
  journal.put("versions", keyOf(path, version.version), version);
}

export function deleteVersion(journal: Journal, path: Path, version: number): void {
  journal.delete("versions", keyOf(path, version));
}

export function getVersion(journal: Journal, path: Path, version: number): Promise<Version | undefined> {
  return journal.get<Version>("versions", keyOf(path, version));
}

/** Oldest first. They are read a hundred at a time, as all at once could hold the thread. */
export async function* versionsOf(journal: Journal, path: Path): AsyncIterable<Version> {
  for (let first = 0; ; first += 100) {
    const page = await journal.scan<Version>("versions", keyOf(path, first).slice(0, -2));
    if (page.length === 0) return;
    for (const [, version] of page) yield version;
  }
}

export async function hasVersion(journal: Journal, path: Path, fits: (version: Version) => boolean): Promise<boolean> {
  for await (const version of versionsOf(journal, path)) if (fits(version)) return true;
  return false;
}

/** The version that was live at that time, if any was. */
export async function versionAt(journal: Journal, path: Path, time: number): Promise<Version | "unknown" | undefined> {
  let found: Version | undefined;
  for await (const version of versionsOf(journal, path)) {
    if (version.time <= time && version.note !== NEVER_LIVE) found = version;
  }
  if (found?.removed !== undefined) return found.removed > time ? found : undefined;
  return REMOVAL_NOTE.test(found?.note ?? "") ? "unknown" : found;
}

// No path holds an @, and the padding makes key order the order of versions.
function keyOf(path: Path, version: number): string {
  return `${path}@${String(version).padStart(10, "0")}`;
}

/** Even an empty version takes up room, in the store and in memory. */
export function storedSize(text: string): number {
  return Buffer.byteLength(text) + 1024;
}
