// Reads the scripts in a folder, byte for byte.

import { isUtf8 } from "node:buffer";
import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { fileOf, folderOf, isPath, type Path } from "../protocol/ids.ts";
import { pacer } from "./pacer.ts";
import { notAPath } from "./source.ts";

export interface FolderContents {
  readonly texts: ReadonlyMap<Path, string>;
  /** Files and folders that could not be taken in, and why. The folder at the top has the empty path. */
  readonly faults: ReadonlyMap<Path, string>;
  /** The scripts that come with the package, where the world has no file of its own. */
  readonly packaged?: ReadonlySet<Path>;
}

/** Hidden files and folders, editors' locks and recovery copies, and npm's files. */
export function isIgnored(name: string): boolean {
  return /^[.#~]|~$|^node_modules$|^package(-lock)?\.json$/.test(name);
}

/** Scripts, and the files of scenarios and catalogues. */
export function isScriptFile(name: string): boolean {
  return /\.(lua|json|ftl)$/i.test(name);
}

/** Whether this path, or a folder above it, could not be read. If so, a missing file does not mean a deleted one. */
export function isUnread(contents: FolderContents, path: Path): boolean {
  return contents.faults.has(path) || (path !== "" && isUnread(contents, folderOf(path)));
}

/** The scripts' paths start with `base`. `onFolder` is called with each folder before it is listed. */
export async function readFolder(
  top: string,
  base: Path,
  onFolder?: (folder: string) => void,
): Promise<FolderContents> {
  const texts = new Map<Path, string>();
  const faults = new Map<Path, string>();
  // Many small files are read several times faster by blocking calls than through the thread pool.
  const pace = pacer();

  const attempt = async (file: string, path: Path, read: () => void | Promise<void>): Promise<void> => {
    try {
      await read();
    } catch (error) {
      faults.set(path, `Cannot read ${file} (${(error as Error).message}). What came from it stays as it was.`);
    }
  };

  const readScript = (file: string, path: Path): void => {
    const bytes = readFileSync(file);
    if (!isPath(path)) faults.set(path, `${file}: ${notAPath(path)}`);
    else if (!fileOf(path).endsWith(extname(file)) || !/\.(lua|json|ftl)$/.test(file)) {
      faults.set(
        path,
        `${file}: a script's name must end in .lua, a scenario's in .json and a catalogue's in .ftl, in lower case.`,
      );
    } else if (!isUtf8(bytes)) faults.set(path, `${file} is not UTF-8 text. Save it again as UTF-8.`);
    else texts.set(path, bytes.toString());
  };

  const walk = async (folder: string, path: Path, ancestors: readonly string[]): Promise<void> => {
    const real = realpathSync(folder);
    if (ancestors.includes(real)) return;
    onFolder?.(folder);
    const entries = readdirSync(folder, { withFileTypes: true });
    // An empty top folder is probably an unmounted volume, since a world has at least its mummer.toml.
    if (entries.length === 0 && ancestors.length === 0) throw new Error("it is empty");
    for (const entry of entries) {
      if (isIgnored(entry.name)) continue;
      await pace();
      const file = join(folder, entry.name);
      // macOS may spell an accented letter as two characters.
      const child = `${path}/${entry.name.normalize()}`;
      const script = child.replace(/\.lua$/i, "");
      await attempt(file, script, () => {
        const target = followed(entry, file);
        if (target.isDirectory()) return walk(file, child, [...ancestors, real]);
        return target.isFile() && isScriptFile(entry.name) ? readScript(file, script) : undefined;
      });
    }
  };

  await attempt(top, base, () => walk(top, base, []));
  return { texts, faults };
}

function followed(entry: Dirent, file: string): Pick<Dirent, "isDirectory" | "isFile"> {
  return entry.isSymbolicLink() ? statSync(file) : entry;
}
