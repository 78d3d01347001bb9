// Most of what a start costs is reading and compiling the package's own files, which come out the same every time.

import fs from "node:fs";
import { join } from "node:path";
import type { Path } from "../../src/protocol/ids.ts";
import { Catalog, type ScriptRecord } from "../../src/scripts/catalog.ts";
import { PACKAGE_FOLDER, STARTER_WORLD } from "../../src/scripts/package-files.ts";
import type { Read, Source } from "../../src/scripts/source.ts";
import { Blueprints } from "../../src/sdk/blueprints.ts";
import type { Trial } from "../../src/sdk/trial-load.ts";
import { Catalogue, type CatalogueFile } from "../../src/text/catalogue.ts";
import type { World } from "../../src/world/world.ts";
import type { Wrap } from "./wrapper.ts";

interface Loaded {
  layers: unknown;
  templates: Map<string, unknown>;
}

const FOLDERS = [STARTER_WORLD, join(PACKAGE_FOLDER, "text")];
const files = new Map<string, unknown>();
const sources = new Map<Path, Source>();
const trials = new Map<string, { trial: Trial }>();
let english: Loaded | undefined;

export function shortenStarts(wrap: Wrap): void {
  for (const name of ["readFileSync", "readdirSync", "realpathSync"]) {
    wrap(fs, name, (_, read, file: unknown, options: unknown) => {
      if (!FOLDERS.some((folder) => String(file).startsWith(folder))) return read();
      const key = `${name} ${file} ${JSON.stringify(options)}`;
      if (!files.has(key)) files.set(key, read());
      return files.get(key);
    });
  }

  // Compiled code is cached by the identity of its Source.
  wrap(Catalog.prototype, "index", (_, index, path: Path, record: ScriptRecord) => {
    const { live } = record;
    if (live?.author !== "(file)" || live.source.version !== 1) return index();
    const known = sources.get(path);
    if (known?.text === live.source.text) return index(path, { ...record, live: { ...live, source: known } });
    sources.set(path, live.source);
    return index();
  });

  wrap(Blueprints.prototype, "tryLoading", (blueprints: { world(): World }, load, path: Path, read: Read) => {
    if (!path.startsWith("/std/")) return load();
    const { settings, library } = blueprints.world();
    const key = `${settings.name} ${library.moves.latest} ${path}`;
    if (!trials.get(key)?.trial.basis.every(([needed, source]) => read(needed) === source))
      trials.set(key, load() as { trial: Trial });
    return trials.get(key);
  });

  wrap(Catalogue.prototype, "load", (catalogue: Loaded & { loaded: unknown[] }, load, given: CatalogueFile[]) => {
    if (given.length > 1 || catalogue.loaded.length > 0) return load();
    if (!english) load();
    english ??= { layers: catalogue.layers, templates: new Map(catalogue.templates) };
    Object.assign(catalogue, { loaded: [...given], layers: english.layers, templates: new Map(english.templates) });
  });
}
