// Keeps the library in step with a world folder, laid over the package's std.

import { type FSWatcher, watch } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { Cancel } from "../runtime/clock.ts";
import { type FolderContents, isIgnored, isScriptFile, isUnread, readFolder } from "./folder-contents.ts";
import type { Library, SyncReport } from "./library.ts";
import { PACKAGE_STD } from "./package-files.ts";

export type { SyncReport };

/** Long enough for an editor to finish a save that takes several steps. */
const QUIET_MS = 100;
const LOST_FOLDER_RETRY_MS = 1000;

/** Syncs whenever files change, and reports if there is news. A report lists only the faults that are new. */
export function watchFolder(
  library: Library,
  worldFolder: string,
  onReport: (report: SyncReport) => void,
  stdFolder: string = PACKAGE_STD,
): Cancel {
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  let latestRun = Promise.resolve();
  let reported = new Set(library.faults.values());
  let cancelled = false;

  const syncAfter = (ms: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      latestRun = latestRun.then(run);
    }, ms);
  };

  // Folders are watched, not files, since many editors save by renaming a new file over the old.
  const watchOne = (folder: string, failures: string[]): void => {
    if (cancelled) return;
    try {
      const watcher = watch(folder, (event, name) => {
        if (name === null || (!isIgnored(name) && (event === "rename" || isScriptFile(name)))) syncAfter(QUIET_MS);
      });
      watchers.push(watcher.on("error", () => syncAfter(QUIET_MS)));
    } catch (error) {
      failures.push(`Cannot watch ${folder} for changes (${(error as Error).message}).`);
    }
  };

  const run = async (): Promise<void> => {
    // A folder may have been replaced by another of the same name, so each is watched afresh.
    const stale = watchers;
    watchers = [];
    const failures: string[] = [];
    const contents = await readWorld(worldFolder, stdFolder, (folder) => watchOne(folder, failures));
    await setImmediate();
    for (const watcher of stale) watcher.close();
    if (cancelled) clearTimeout(timer);
    // If files changed while they were being read, one may be missing or half written.
    if (cancelled || timer) return;
    if (contents.faults.has("")) syncAfter(LOST_FOLDER_RETRY_MS);
    const report = await library.sync(contents, { seekTwins: true });
    const standing = [...report.faults, ...failures.slice(0, 1)];
    const faults = standing.filter((fault) => !reported.has(fault));
    reported = new Set(standing);
    const news = [report.updated, report.removed, report.conflicts, faults].some((list) => list.length > 0);
    if (news && !cancelled) onReport({ ...report, faults });
  };

  syncAfter(0);
  return () => {
    cancelled = true;
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  };
}

export async function readWorld(
  folder: string,
  stdFolder: string = PACKAGE_STD,
  onFolder?: (folder: string) => void,
): Promise<FolderContents> {
  const std = await readFolder(stdFolder, "/std");
  const world = await readFolder(folder, "", onFolder);
  // An unreadable file of the world's may override one of the package's, so the package's is not used in its place.
  const beneath = new Map([...std.texts].filter(([path]) => !world.texts.has(path) && !isUnread(world, path)));
  return {
    texts: new Map([...beneath, ...world.texts]),
    faults: new Map([...std.faults, ...world.faults]),
    packaged: new Set(beneath.keys()),
  };
}
