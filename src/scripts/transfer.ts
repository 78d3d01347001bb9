// Takes scripts to other paths, with their histories.

import { type Path, WORLD } from "../protocol/ids.ts";
import { type Moves, renamed } from "../protocol/renaming.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Catalog } from "./catalog.ts";
import { deleteVersion, putVersion, storedSize, type Version, versionsOf } from "./versions.ts";

export type Histories = ReadonlyMap<Path, readonly Version[]>;

/** A script that has been removed leaves its history where it is. */
export async function readHistories(catalog: Catalog, journal: Journal, moves: Moves): Promise<Histories> {
  const histories = new Map<Path, Version[]>();
  for (const from of moves.keys()) {
    const versions: Version[] = [];
    if (catalog.get(from).live) for await (const version of versionsOf(journal, from)) versions.push(version);
    histories.set(from, versions);
  }
  return histories;
}

/** Nothing here waits. Gives every script whose record has changed. */
export function transfer(catalog: Catalog, journal: Journal, moves: Moves, histories: Histories): Path[] {
  const at = catalog.nextChange();
  for (const [from, to] of moves) {
    const { live, departures = [] } = catalog.get(from);
    // Versions are numbered after those of any script that was once at the new path.
    const shift = live ? catalog.get(to).latest : 0;
    for (const version of histories.get(from) ?? []) {
      deleteVersion(journal, from, version.version);
      putVersion(journal, to, { ...version, version: version.version + shift });
    }
    transferRecord(catalog, from, to, shift, at);
    const bytes = catalog.get(from).bytes + (catalog.ownerOf(from) === WORLD ? 0 : storedSize(""));
    catalog.update(from, { changed: at, bytes, departures: [...departures, { at, to, shift }] });
  }
  const dependents = catalog.dependentsOf(moves.keys());
  for (const path of dependents) {
    const { live } = catalog.get(path);
    if (!live) continue;
    const { needs, summary } = renamed({ needs: live.needs, summary: live.summary }, (old) => moves.get(old) ?? old);
    catalog.update(path, { live: { ...live, needs, summary } });
  }
  return [...new Set([...moves.keys(), ...moves.values(), ...dependents])];
}

function transferRecord(catalog: Catalog, from: Path, to: Path, shift: number, at: number): void {
  const { live, latest, changed, bytes, file, filedAt = from, formerly = [], departures = [] } = catalog.get(from);
  const target = catalog.get(to);
  if (!live) {
    catalog.update(to, { formerly: [from, ...(target.formerly ?? [])] });
    return;
  }
  const left = catalog.ownerOf(from) === WORLD ? 0 : departures.length * storedSize("");
  const gone = { live: undefined, file: undefined, filedAt: undefined, isTwin: undefined, formerly: undefined };
  catalog.update(from, { ...gone, latest: 0, bytes: left });
  // Objects reload only if their cards may change: these depend on their owner, and on the script's own name.
  const isAlike = catalog.ownerOf(from) === catalog.ownerOf(to) && nameOf(from) === nameOf(to);
  catalog.update(to, {
    live: { ...live, source: { path: to, version: live.source.version + shift, text: live.source.text } },
    latest: latest + shift,
    changed: isAlike ? changed : at,
    bytes: target.bytes + bytes - left,
    formerly: [from, ...formerly],
    isTwin: undefined,
    ...(file && { file: { ...file, latest: file.latest + shift }, filedAt: filedAt === to ? undefined : filedAt }),
  });
}

export function nameOf(path: Path): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
