// What taking in a world folder changes, by the three-way rule, and the records that it leaves of each file.

import type { Path } from "../protocol/ids.ts";
import type { Clock } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Catalog } from "./catalog.ts";
import { type FolderContents, isUnread } from "./folder-contents.ts";
import { pacer } from "./pacer.ts";
import { hashOf, resolveFile } from "./three-way.ts";
import { hasVersion, NEVER_LIVE, putVersion } from "./versions.ts";

export interface FolderSyncOptions {
  readonly catalog: Catalog;
  readonly journal: Journal;
  readonly clock: Clock;
  /** Gives why a file cannot be a script, if so. */
  readonly tooLong: (path: Path, text: string) => string | undefined;
  /** Runs a step that changes the catalog. */
  readonly write: (step: () => void) => Promise<void>;
}

export interface Differences {
  /** The files that are to be tried as live versions. */
  readonly changed: ReadonlyMap<Path, string>;
  readonly deleted: readonly Path[];
  /** Messages for wizards. */
  readonly conflicts: readonly string[];
  readonly unusable: ReadonlyMap<Path, string>;
}

/** The author of versions that came from files. No account can have this name. */
export const FILE = "(file)";

/** Notes that the file is now as the script was. `text` is undefined when there is no file. */
export function markFile(catalog: Catalog, path: Path, text: string | undefined): void {
  const { latest } = catalog.get(path);
  catalog.update(path, { file: text === undefined ? undefined : { hash: hashOf(text), latest } });
}

/** Settles the files that agree or conflict with the game, and gives those that are yet to be taken in. */
export async function compareFolder(options: FolderSyncOptions, contents: FolderContents): Promise<Differences> {
  const { catalog, tooLong, write } = options;
  const changed = new Map<Path, string>();
  const deleted: Path[] = [];
  const conflicts: string[] = [];
  const unusable = new Map(contents.faults);
  const agreed: Path[] = [];
  const pace = pacer();
  for (const path of new Set([...contents.texts.keys(), ...catalog.pathsOfFiles()])) {
    await pace();
    const text = contents.texts.get(path);
    if (text === undefined && isUnread(contents, path)) continue;
    const resolution = resolveFile(catalog.get(path), text);
    if (resolution === "unchanged") continue;
    const fault = tooLong(path, text ?? "");
    if (resolution === "agreed") agreed.push(path);
    else if (fault) unusable.set(path, fault);
    else if (resolution === "conflict") conflicts.push(...(await recordConflict(options, path, text)));
    else if (text === undefined) deleted.push(path);
    else changed.set(path, text);
  }
  await write(() => {
    for (const path of agreed) markFile(catalog, path, contents.texts.get(path));
  });
  return { changed, deleted, conflicts, unusable };
}

/** Keeps the file's side of a conflict in the history. Gives what wizards should be told, if anything. */
async function recordConflict(options: FolderSyncOptions, path: Path, text: string | undefined): Promise<string[]> {
  const { catalog, journal, clock, write } = options;
  const { live, latest, file } = catalog.get(path);
  const kept = live ? `Version ${live.source.version} by ${live.author} stays live` : "It stays removed";
  if (text === undefined) {
    await write(() => markFile(catalog, path, text));
    return [`${path}: its file was deleted, but it has been edited in the game. ${kept}.`];
  }
  // A file that matches a version saved since the last sync came from an export, so nobody has edited it.
  const exported = await hasVersion(journal, path, (old) => old.version > (file?.latest ?? 0) && old.text === text);
  const version = latest + 1;
  await write(() => {
    if (!exported) {
      putVersion(journal, path, { version, text, author: FILE, time: clock.now(), note: NEVER_LIVE });
      catalog.update(path, { latest: version });
    }
    markFile(catalog, path, text);
  });
  if (exported) return [];
  return [`${path} changed both on disk and in the game. ${kept}; the file is kept as version ${version}.`];
}
