// Files that have been renamed on disk: those that `[moved]` names, and those that are known by their text.

import { isStd, type Path, scriptKind } from "../protocol/ids.ts";
import { isWithin, type Moves } from "../protocol/renaming.ts";
import type { Catalog } from "./catalog.ts";
import { type FolderContents, isUnread } from "./folder-contents.ts";
import { hashOf } from "./three-way.ts";
import { nameOf } from "./transfer.ts";

const MOST_LINES = 10;
/** Entries may lead round in a circle. */
const MOST_NAMES = 100;

/** Each file's earlier names, other than those that have files again. So an entry may stay in mummer.toml for good. */
export function declaredMoves(files: FolderContents["texts"], moved: Moves): Moves {
  const moves = new Map<Path, Path>();
  for (const path of moved.size > 0 ? files.keys() : []) {
    const names = new Set([path]);
    for (const name of names) {
      for (const [from, to] of moved) {
        const earlier = from + name.slice(to.length);
        if (isWithin(name, to) && !files.has(earlier) && names.size < MOST_NAMES) names.add(earlier);
      }
    }
    for (const name of names) if (name !== path) moves.set(name, path);
  }
  return moves;
}

/** Scripts that were written in the game go with the folder that they are in. */
export function withUnfiled(catalog: Catalog, declared: Moves, moved: Moves): Moves {
  const moves = new Map(declared);
  for (const top of moved.keys()) {
    const [from, to] = [...declared].find(([path]) => path.startsWith(`${top}/`) && catalog.get(path).live) ?? [];
    if (!from || !to) continue;
    const newTop = to.slice(0, top.length - from.length);
    for (const [path, { live, file }] of catalog.entries())
      if (live && !file && isWithin(path, top) && !moves.has(path)) moves.set(path, newTop + path.slice(top.length));
  }
  return moves;
}

/** Pairs the scripts whose files have gone with new files of the same text, and then with others that went the same way. */
export function findTwins(catalog: Catalog, contents: FolderContents, known: Moves): Moves {
  const twins = new Map<Path, Path>();
  const vanished = [...catalog.entries()].filter(
    ([path, { live, file }]) =>
      live && file && !contents.texts.has(path) && !isUnread(contents, path) && !known.has(path),
  );
  if (vanished.length === 0) return twins;
  const taken = new Set(known.values());
  const fresh = [...contents.texts].filter(([path]) => !catalog.get(path).live && !catalog.get(path).file);
  const byHash = new Map<string, Path[]>();
  for (const [path, text] of fresh) byHash.set(hashOf(text), [...(byHash.get(hashOf(text)) ?? []), path]);
  const freshPaths = new Set(fresh.map(([path]) => path));
  const fits = (from: Path, to: Path): boolean =>
    freshPaths.has(to) && !taken.has(to) && scriptKind(from) === scriptKind(to) && !isStd(from) && !isStd(to);
  const pair = (from: Path, candidates: readonly Path[]): void => {
    const [to, rival] = twins.has(from) ? [] : candidates.filter((path) => fits(from, path));
    if (to === undefined || rival !== undefined) return;
    twins.set(from, to);
    taken.add(to);
  };
  const sameText = (hash = ""): Path[] => byHash.get(hash) ?? [];
  for (const [from, { file }] of vanished)
    pair(
      from,
      sameText(file?.hash).filter((to) => nameOf(to) === nameOf(from)),
    );
  const folders = new Map([...known, ...twins].map(([from, to]) => differingParts(from, to)));
  for (const [from] of vanished)
    for (const [top, newTop] of folders) if (isWithin(from, top)) pair(from, [newTop + from.slice(top.length)]);
  for (const [from, { file }] of vanished) pair(from, sameText(file?.hash));
  return twins;
}

/** The section of mummer.toml that declares these moves. A folder is named once if all that `paths` has in it went along. */
export function movedSection(moves: Moves, paths: readonly Path[]): string[] {
  const wholes = new Map<string, boolean>();
  const lines = new Set<string>();
  for (const [from, to] of moves) {
    const [top, newTop] = differingParts(from, to);
    const wentToo = (path: Path): boolean =>
      !isWithin(path, top) || moves.get(path) === newTop + path.slice(top.length);
    const line = `"${top}" = "${newTop}"`;
    if (!wholes.has(line)) wholes.set(line, top !== "" && newTop !== "" && paths.every(wentToo));
    lines.add(wholes.get(line) ? line : `"${from}" = "${to}"`);
  }
  const more = lines.size > MOST_LINES ? [`and ${lines.size - MOST_LINES} more`] : [];
  return ["[moved]", ...[...lines].slice(0, MOST_LINES), ...more].map((line) => `  ${line}`);
}

export function twinsNotice(catalog: Catalog, twins: Moves): string {
  const filed = [...catalog.entries()].flatMap(([path, { live, file }]) => (live && file ? [path] : []));
  return [
    "Some files seem to have been renamed. Their scripts keep their old paths for now, so nothing is lost. " +
      "To move them, use mv, or add this to mummer.toml and restart:",
    ...movedSection(twins, filed),
    "If the new files are other scripts, remove the old ones with rm.",
  ].join("\n");
}

/** `/town` and `/city`, for `/town/inn/bar` and `/city/inn/bar`. */
function differingParts(from: Path, to: Path): [Path, Path] {
  const [a, b] = [from.split("/"), to.split("/")];
  while (a.length > 1 && b.length > 1 && a.at(-1) === b.at(-1)) for (const parts of [a, b]) parts.pop();
  return [a.join("/"), b.join("/")];
}
