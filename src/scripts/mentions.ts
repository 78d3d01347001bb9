// Finds the lines of scripts that a move leaves out of date.

import { folderOf, type Path, pathOf, resolvePlace, scriptKind } from "../protocol/ids.ts";
import { byPath, type Moves } from "../protocol/renaming.ts";
import type { Library } from "./library.ts";
import { linesOf } from "./lines.ts";
import { pacer } from "./pacer.ts";

export interface Mention {
  /** As it will be after the move. */
  readonly path: Path;
  readonly line: number;
  readonly written: string;
  /** What it meant, by its new name. */
  readonly meant: Path;
  /** Set if it will now lead to this other script. */
  readonly misleads?: Path;
}

/** A string that may be a path, or an absolute path inside a longer string or a pattern. */
const WRITTEN =
  /(?<=["'])[\p{L}\p{M}\p{N}_~.][^\s"'\\]{0,300}(?=["'])|(?<![\p{L}\p{M}\p{N}_~./])\/[\p{L}\p{M}\p{N}_./+-]{1,200}/gu;

/** Call it before the move. `folders` are those that go as a whole. */
export async function findMentions(
  library: Library,
  moves: Moves,
  folders: Moves,
  isVisible: (path: Path) => boolean,
): Promise<Mention[]> {
  const rename = byPath((path) => moves.get(path));
  const arriving = new Set(moves.values());
  const found: Mention[] = [];
  const pace = pacer();
  for (const from of [...library.paths()].filter(isVisible).sort()) {
    const path = rename(from);
    for (const [index, text] of linesOf(library.source(from)?.text ?? "").entries()) {
      const isComment = scriptKind(from) !== "data" && text.trimStart().startsWith("--");
      for (const [match] of isComment ? [] : text.matchAll(WRITTEN)) {
        await pace();
        const written = match.replace(/(?<=[^.])\.$/, "");
        // An earlier move may have left the line out of date already.
        const before = library.moves.resolve(written, from) ?? "";
        const isFolder = written.includes("/") && folders.has(before);
        if (!isFolder && !library.source(pathOf(before))) continue;
        const meant = folders.get(before) ?? rename(before);
        const after = resolvePlace(written, path) ?? "";
        const reached = arriving.has(pathOf(after)) ? after : rename(library.moves.path(after));
        const misleads = reached !== meant && (arriving.has(pathOf(reached)) || library.source(pathOf(reached)));
        const isUntouched = path === from && meant === before && !misleads;
        if (after === meant || isUntouched) continue;
        found.push({ path, line: index + 1, written, meant, ...(misleads && { misleads: reached }) });
      }
    }
    await pace();
  }
  return found;
}

/** The folders at and under `from` that hold something which is moved, each with its new name. */
export function foldersOf(moves: Moves, from: Path, to: Path): Moves {
  const folders = new Map<Path, Path>();
  for (const path of moves.keys())
    for (let folder = folderOf(path); folder.length >= from.length; folder = folderOf(folder))
      folders.set(folder, to + folder.slice(from.length));
  return folders;
}
