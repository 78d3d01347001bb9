// Where each vnum's script goes, across all the areas of an import.

import { parse } from "node:path";
import { Refusal } from "../../protocol/errors.ts";
import { areaOf, type Path, scriptKind } from "../../protocol/ids.ts";
import type { Area, Mobile, RomObject, Room } from "./area.ts";

interface Records {
  readonly room: Room;
  readonly mobile: Mobile;
  readonly object: RomObject;
}

export type Kind = keyof Records;

const FOLDERS: Record<Kind, string> = { room: "", mobile: "/npcs", object: "/items" };
const KINDS = Object.keys(FOLDERS) as Kind[];

/** `/midgaard` for `area/Midgaard.are`. */
export function folderFor({ file }: Area): Path {
  const stem = parse(file).name.normalize().toLowerCase();
  const name = stem.replace(/[^\p{L}\p{N}_-]+/gu, "_").replace(/^-|^$/, "_");
  const reserved = /^(std|home|tests|data|node_modules)$/.test(name) || scriptKind(`/${name}/x`) !== "room";
  return `/${name.slice(0, 100)}${reserved ? "-area" : ""}`;
}

function recordsOf(area: Area, kind: Kind): readonly Records[Kind][] {
  return kind === "room" ? area.rooms : kind === "mobile" ? area.mobiles : area.objects;
}

interface Entry {
  readonly path: Path;
  /** Missing for the script of an earlier import. */
  readonly record?: Records[Kind];
}

export class Atlas {
  private readonly entries = new Map<string, Entry>();

  /** `existing` are the scripts already in the world, to which the areas may refer. */
  constructor(areas: readonly Area[], existing: readonly Path[]) {
    const folders = new Map<Path, Area>();
    for (const area of areas) {
      const folder = folderFor(area);
      const rival = folders.get(folder);
      if (rival) throw new Refusal(`${rival.file} and ${area.file} would both become ${folder}. Rename one.`);
      folders.set(folder, area);
      for (const kind of KINDS) for (const record of recordsOf(area, kind)) this.add(kind, folder, record);
    }
    for (const path of existing) {
      const [, folder = "", vnum] = /^\/[^/]+(\/npcs|\/items)?\/(\d+)$/.exec(path) ?? [];
      const key = `${KINDS.find((kind) => FOLDERS[kind] === folder)} ${vnum}`;
      if (vnum && !this.entries.has(key)) this.entries.set(key, { path });
    }
  }

  path(kind: Kind, vnum: number): Path | undefined {
    return this.entries.get(`${kind} ${vnum}`)?.path;
  }

  /** Only for those whose scripts this import writes. */
  record<K extends Kind>(kind: K, vnum: number): Records[K] | undefined {
    return this.entries.get(`${kind} ${vnum}`)?.record as Records[K] | undefined;
  }

  /** The path as a script in `folder` writes it. */
  reference(kind: Kind, vnum: number, folder: Path): string | undefined {
    const path = this.path(kind, vnum);
    return path && areaOf(path) === folder ? `~${path.slice(folder.length)}` : path;
  }

  private add(kind: Kind, folder: Path, record: Records[Kind]): void {
    const first = this.record(kind, record.vnum);
    if (first) throw new Refusal(`${record.where}: ${kind} ${record.vnum} is already defined at ${first.where}`);
    this.entries.set(`${kind} ${record.vnum}`, { path: `${folder}${FOLDERS[kind]}/${record.vnum}`, record });
  }
}
