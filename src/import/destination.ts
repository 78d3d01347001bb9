// The world folder that an import writes into.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { Refusal } from "../protocol/errors.ts";
import { fileOf, isPath, type Path, scriptKind } from "../protocol/ids.ts";

export function scriptsIn(folder: string): Path[] {
  try {
    const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
    const scripts = names.filter((name) => name.endsWith(".lua"));
    return scripts
      .map((name) => `/${name.slice(0, -".lua".length).replaceAll(sep, "/")}`)
      .filter(isPath)
      .sort();
  } catch (error) {
    throw new Refusal(`Cannot use ${folder} as a world folder (${(error as Error).message}).`);
  }
}

/** The plugin among these scripts that inherits that library, if there is one. */
export function pluginInheriting(folder: string, scripts: readonly Path[], library: string): Path | undefined {
  return scripts
    .filter((path) => scriptKind(path) === "plugin")
    .find((path) =>
      new RegExp(`^\\s*inherit\\W+${library}["']`, "m").test(readFileSync(join(folder, fileOf(path)), "utf8")),
    );
}

/** Writes nothing if any of the scripts is there already, unless told to overwrite. */
export function writeScripts(folder: string, scripts: ReadonlyMap<Path, string>, overwrite: boolean): void {
  const files = new Map(Array.from(scripts, ([path, text]) => [join(folder, fileOf(path)), text]));
  const [first, ...others] = overwrite ? [] : [...files.keys()].filter((file) => existsSync(file));
  if (first) {
    const more = others.length > 0 ? ` and ${others.length.toLocaleString("en")} more would` : " would";
    throw new Refusal(`${first}${more} be overwritten, so nothing was written. Add --force, or choose another --out.`);
  }
  for (const [file, text] of files) writeFile(file, text, overwrite);
}

export function writeFile(file: string, text: string, overwrite: boolean): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: overwrite ? "w" : "wx" });
  } catch (error) {
    throw new Refusal(`Cannot write ${file} (${(error as Error).message}).`);
  }
}
