// Turns areas into the scripts of a world.

import { basename } from "node:path";
import { Refusal } from "../../protocol/errors.ts";
import type { Path } from "../../protocol/ids.ts";
import { DEFAULT_LIMITS } from "../../protocol/limits.ts";
import { comment, inherit, script } from "../lua.ts";
import type { Area, Numbered } from "./area.ts";
import { Atlas, folderFor, type Kind } from "./atlas.ts";
import { helpEntries } from "./help.ts";
import { mobileScript } from "./mobile-script.ts";
import { objectScript } from "./object-script.ts";
import { Omissions } from "./omissions.ts";
import { Population } from "./resets.ts";
import { roomScript } from "./room-script.ts";
import { isAllImported, type Rule, rulesFor, SCHOOL } from "./rules.ts";
import { gestures } from "./socials.ts";
import { type Context, RESET_SECONDS } from "./statements.ts";

export interface Conversion {
  readonly scripts: ReadonlyMap<Path, string>;
  /** The scripts that turn on what the areas need, and that later imports share. */
  readonly rules: readonly Rule[];
  /** Where players should begin, if there is any room. */
  readonly start: Path | undefined;
  readonly shops: number;
  readonly helps: number;
  readonly omissions: Omissions;
}

/** Where ROM's players recall to. */
const TEMPLE = 3001;
/** These leave a plugin space to grow when it is edited. */
const PLUGIN_BYTES = DEFAULT_LIMITS.script_bytes / 2;
const HELP_ENTRIES = 200;
/** A player who makes one gesture loads its whole plugin. */
const GESTURES = 40;
/** ROM resets its school every few minutes, so that pupils do not wait on one another. */
const SCHOOL_RESET_SECONDS = 180;

/** `existing` are the scripts already in the world, to which the areas may refer. */
export function convert(areas: readonly Area[], existing: readonly Path[] = []): Conversion {
  const atlas = new Atlas(areas, existing);
  const omissions = new Omissions();
  const population = new Population(areas, atlas, omissions);
  const scripts = new Map<Path, string>();
  const canMiss = isAllImported(existing);
  let helps = 0;
  for (const area of areas) {
    const respawn = area.rooms.some(({ vnum }) => vnum === SCHOOL) ? SCHOOL_RESET_SECONDS : RESET_SECONDS;
    const context: Context = { folder: folderFor(area), atlas, population, omissions, respawn, canMiss };
    const credit = comment(`From ${basename(area.file)}: ${area.credits || area.name}`.replace(/: $/, ""));
    const add = (kind: Kind, { vnum, where }: Numbered, text: string): void => {
      scripts.set(atlas.path(kind, vnum) ?? "", withinLimit(text, `${where}: ${kind} ${vnum}`));
    };
    for (const room of area.rooms) add("room", room, roomScript(context, room, credit));
    for (const mobile of area.mobiles) add("mobile", mobile, mobileScript(context, mobile, credit));
    for (const object of area.objects) add("object", object, objectScript(context, object, credit));

    const addPlugins = (name: string, head: string[], entries: readonly string[], most: number): void => {
      for (const [index, part] of inParts(entries, most).entries()) {
        const path = `${context.folder}/plugins/${name}${index > 0 ? index + 1 : ""}`;
        scripts.set(path, withinLimit(script(head, ...part.map((entry) => [entry])), `${area.file}: its ${name}`));
      }
    };
    const pages = helpEntries(area, omissions).map(({ entry, where }) => {
      withinLimit(script([credit], [entry]), `${where}: this help`);
      return entry;
    });
    helps += pages.length;
    addPlugins("help", [credit], pages, HELP_ENTRIES);
    addPlugins("socials", [credit, inherit("/std/lib/features/gestures")], gestures(area, omissions), GESTURES);
    omissions.add("programs", area.programs);
  }
  const first = areas.find((area) => area.rooms.length > 0)?.rooms[0];
  const start = atlas.path("room", TEMPLE) ?? (first && atlas.path("room", first.vnum));
  return { scripts, rules: rulesFor(atlas, existing), start, shops: population.shops.size, helps, omissions };
}

function withinLimit(text: string, what: string): string {
  const bytes = Buffer.byteLength(text);
  const most = DEFAULT_LIMITS.script_bytes;
  if (bytes > most) throw new Refusal(`${what} would be a script of ${bytes} bytes, and the limit is ${most}`);
  return text;
}

function inParts(entries: readonly string[], most: number): string[][] {
  const parts: string[][] = [];
  let bytes = 0;
  for (const entry of entries) {
    const last = parts.at(-1);
    bytes += Buffer.byteLength(entry);
    if (last && last.length < most && bytes <= PLUGIN_BYTES) last.push(entry);
    else {
      parts.push([entry]);
      bytes = Buffer.byteLength(entry);
    }
  }
  return parts;
}
