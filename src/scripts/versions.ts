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
}

export function putVersion(journal: Journal, path: Path, version: Version): void {
  journal.put("versions", keyOf(path, version.version), version);
}

export function getVersion(journal: Journal, path: Path, version: number): Promise<Version | undefined> {
  return journal.get<Version>("versions", keyOf(path, version));
}

/** Oldest first. */
export async function versionsOf(journal: Journal, path: Path): Promise<Version[]> {
  return (await journal.scan<Version>("versions", `${path}@`)).map(([, version]) => version);
}

// No path holds an @, and the padding makes key order the order of versions.
function keyOf(path: Path, version: number): string {
  return `${path}@${String(version).padStart(10, "0")}`;
}

/** Even an empty version takes up room, in the store and in memory. */
export function storedSize(text: string): number {
  return Buffer.byteLength(text) + 1024;
}
