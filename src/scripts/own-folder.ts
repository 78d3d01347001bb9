// Keeps one world's folder from being taken into another's saved data, which would remove all of its scripts.

import { Refusal } from "../protocol/errors.ts";
import type { Journal } from "../runtime/journal.ts";
import { type FolderContents, isUnread } from "./folder-contents.ts";
import type { Library } from "./library.ts";

/** A world may be moved, or lose most of its files. One that seems to have done both at once is another world. */
export async function claimFolder(
  { journal, library }: { readonly journal: Journal; readonly library: Library },
  folder: string,
  disk: FolderContents,
): Promise<void> {
  const last = (await journal.get<{ path: string }>("world", "folder"))?.path;
  if (last === folder) return;
  const { contents } = library.locate(disk, true);
  const known = [...library.pathsOfFiles()].filter((path) => !path.startsWith("/std/"));
  const missing = known.filter((path) => !contents.texts.has(path) && !isUnread(contents, path));
  if (last !== undefined && missing.length > known.length / 2) {
    throw new Refusal(
      `The saved data belongs to the world in ${last}, and ${folder} lacks ${missing.length} of its ${known.length} ` +
        "files. Nothing has been changed. Name that world with --world, or give this one its own data with --data.",
    );
  }
  journal.put("world", "folder", { path: folder });
}
