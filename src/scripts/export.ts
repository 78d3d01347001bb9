// Writes the live world back to files.

import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileOf, type Path } from "../protocol/ids.ts";
import type { Moves } from "../protocol/renaming.ts";
import type { Journal } from "../runtime/journal.ts";
import { Catalog } from "./catalog.ts";
import { readFolder } from "./folder-contents.ts";
import { Forwarding } from "./forwarding.ts";
import { PACKAGE_STD } from "./package-files.ts";
import { declaredMoves, movedSection } from "./twins.ts";
import { hasVersion } from "./versions.ts";

export interface ExportReport {
  readonly written: number;
  readonly unchanged: number;
  readonly deleted: number;
  /** Why each file that was left alone could not be brought up to date. */
  readonly faults: readonly string[];
}

type Result = "written" | "unchanged" | "deleted";

/** Only reads the journal. A file is replaced or deleted only if its text is in the history, so nothing is lost. */
export async function exportWorld(
  journal: Journal,
  folder: string,
  stdFolder: string = PACKAGE_STD,
): Promise<ExportReport> {
  const catalog = await Catalog.load(journal);
  const std = await readFolder(stdFolder, "/std");
  const counts = { written: 0, unchanged: 0, deleted: 0 };
  const faults: string[] = [];
  // A file that is still under a script's old name holds one of that script's versions.
  const movedFrom = new Map([...catalog.entries()].map(([path, { filedAt }]) => [filedAt, path]));
  for (const [path, { live, filedAt = path, isTwin }] of catalog.entries()) {
    const mover = movedFrom.get(path);
    if (mover && catalog.get(mover).isTwin) continue;
    const file = join(folder, fileOf(isTwin ? filedAt : path));
    const text = live?.source.text;
    // An existing file overrides the package's std, so it is updated even when the live text equals the package's.
    if (!existsSync(file) && (text === undefined || text === std.texts.get(path))) continue;
    try {
      counts[await exportScript(journal, mover ? [path, mover] : [path], file, text)]++;
    } catch (error) {
      faults.push(`${file} was left as it is: ${(error as Error).message}`);
    }
  }
  return { ...counts, faults };
}

/** What `[moved]` lacks for the exported files to answer to their old paths without the saved data. */
export async function undeclaredMoves(journal: Journal, moved: Moves): Promise<string[]> {
  const catalog = await Catalog.load(journal);
  const forwarding = new Forwarding(catalog);
  const entries = [...catalog.entries()];
  const texts = new Map(entries.flatMap(([path, { live }]) => (live ? [[path, live.source.text]] : [])));
  const made = entries
    .map(([path]): [Path, Path] => [path, forwarding.id(path)])
    .filter(([from, to]) => from !== to && texts.has(to));
  const declared = declaredMoves(texts, moved);
  const lacking = new Map(made.filter(([from]) => !declared.has(from)));
  return lacking.size > 0 ? movedSection(lacking, [...texts.keys(), ...made.map(([from]) => from)]) : [];
}

async function exportScript(
  journal: Journal,
  paths: readonly Path[],
  file: string,
  text: string | undefined,
): Promise<Result> {
  if (existsSync(file)) {
    const bytes = await readFile(file);
    if (text !== undefined && bytes.equals(Buffer.from(text))) return "unchanged";
    const isKept = paths.map((path) => hasVersion(journal, path, (version) => bytes.equals(Buffer.from(version.text))));
    if (!(await Promise.all(isKept)).includes(true)) {
      throw new Error("it has changes that the game has not taken in. Move it away and export again.");
    }
  }
  if (text === undefined) {
    await rm(file);
    return "deleted";
  }
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
  return "written";
}
