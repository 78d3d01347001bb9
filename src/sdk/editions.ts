// Tells a script that it depends on an older copy of another, such as a world's own copy of a file of std.

import { Refusal } from "../protocol/errors.ts";
import { isStd, type Path } from "../protocol/ids.ts";
import type { Source } from "../scripts/source.ts";

const MARK = /^\s*--\s*edition\s+(\d+)/im;

/** An empty file passes, since that is how a world does without a plugin. */
export function demandEdition(path: Path, source: Source | undefined, needed: number): void {
  if (!source) throw new Refusal(`no script at ${path}`);
  const edition = Number(MARK.exec(source.text)?.[1] ?? 1);
  if (edition >= needed || source.text.trim() === "") return;
  const remedy = isStd(path) ? ". Remove that copy, or make its changes again in a copy of today's" : "";
  throw new Refusal(`this needs edition ${needed} of ${path}, and the world's copy is edition ${edition}${remedy}`);
}
