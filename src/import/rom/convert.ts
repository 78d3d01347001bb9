// Turns areas into the scripts of a world.

import { basename } from "node:path";
import { Refusal } from "../../protocol/errors.ts";
import type { Path } from "../../protocol/ids.ts";
import { DEFAULT_LIMITS } from "../../protocol/limits.ts";
import { call, comment, gameText, literal, script } from "../lua.ts";
import type { Area, Numbered } from "./area.ts";
import { Atlas, folderFor, type Kind } from "./atlas.ts";
import { mobileScript } from "./mobile-script.ts";
import { objectScript } from "./object-script.ts";
import { Omissions } from "./omissions.ts";
import { Population } from "./resets.ts";
import { roomScript } from "./room-script.ts";
import { type Context, keywordsOf } from "./statements.ts";

export interface Conversion {
  readonly scripts: ReadonlyMap<Path, string>;
  /** Where players should begin, if there is any room. */
  readonly start: Path | undefined;
  readonly shops: number;
  readonly helps: number;
  readonly omissions: Omissions;
}

/** Where ROM's players recall to. */
const TEMPLE = 3001;
const HIGHEST_MORTAL_LEVEL = 51;
/** These leave a plugin space to grow when it is edited. */
const HELP_BYTES = DEFAULT_LIMITS.script_bytes / 2;
const HELP_ENTRIES = 200;

/** `existing` are the scripts already in the world, to which the areas may refer. */
export function convert(areas: readonly Area[], existing: readonly Path[] = []): Conversion {
  const atlas = new Atlas(areas, existing);
  const omissions = new Omissions();
  const population = new Population(areas, atlas, omissions);
  const scripts = new Map<Path, string>();
  let helps = 0;
  for (const area of areas) {
    const context: Context = { folder: folderFor(area), atlas, population, omissions };
    const credit = comment(`From ${basename(area.file)}: ${area.credits || area.name}`.replace(/: $/, ""));
    const add = (kind: Kind, { vnum, where }: Numbered, text: string): void => {
      scripts.set(atlas.path(kind, vnum) ?? "", withinLimit(text, `${where}: ${kind} ${vnum}`));
    };
    for (const room of area.rooms) add("room", room, roomScript(context, room, credit));
    for (const mobile of area.mobiles) add("mobile", mobile, mobileScript(context, mobile, credit));
    for (const object of area.objects) add("object", object, objectScript(context, object, credit));

    const entries = helpEntries(area, omissions, credit);
    helps += entries.length;
    for (const [index, part] of inParts(entries).entries()) {
      const path = `${context.folder}/plugins/help${index > 0 ? index + 1 : ""}`;
      scripts.set(path, script([credit], ...part.map((entry) => [entry])));
    }
    for (const kind of ["programs", "specials", "socials"] as const) omissions.add(kind, area[kind]);
  }
  const first = areas.find((area) => area.rooms.length > 0)?.rooms[0];
  const start = atlas.path("room", TEMPLE) ?? (first && atlas.path("room", first.vnum));
  return { scripts, start, shops: population.shops.size, helps, omissions };
}

function withinLimit(text: string, what: string): string {
  const bytes = Buffer.byteLength(text);
  const most = DEFAULT_LIMITS.script_bytes;
  if (bytes > most) throw new Refusal(`${what} would be a script of ${bytes} bytes, and the limit is ${most}`);
  return text;
}

function helpEntries({ helps }: Area, omissions: Omissions, credit: string): string[] {
  const open = helps.filter(({ level }) => level <= HIGHEST_MORTAL_LEVEL);
  omissions.add("immortalHelps", helps.length - open.length);
  return open.flatMap(({ keywords, text, where }) => {
    const topics = keywordsOf(keywords);
    if (topics.length === 0 || text === "") return [];
    const entry = call("add_help", [literal(topics), gameText(text)]);
    withinLimit(script([credit], [entry]), `${where}: this help`);
    return [entry];
  });
}

function inParts(entries: readonly string[]): string[][] {
  const parts: string[][] = [];
  let bytes = 0;
  for (const entry of entries) {
    const last = parts.at(-1);
    bytes += Buffer.byteLength(entry);
    if (last && last.length < HELP_ENTRIES && bytes <= HELP_BYTES) last.push(entry);
    else {
      parts.push([entry]);
      bytes = Buffer.byteLength(entry);
    }
  }
  return parts;
}
