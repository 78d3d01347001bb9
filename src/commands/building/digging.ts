// Building without Lua: `dig`, `describe` and `home` write ordinary scripts.

import { Refusal } from "../../protocol/errors.ts";
import {
  type ActorId,
  accountOf,
  blueprintIdOf,
  cellKeyOf,
  folderOf,
  homeOf,
  isCell,
  isRoom,
  type Path,
  pathOf,
} from "../../protocol/ids.ts";
import { linesOf, textOf } from "../../scripts/lines.ts";
import { luaString } from "../../text/lua-string.ts";
import { demand, denyEdit, denyExit, denyManagingAreas } from "../../world/authority.ts";
import { DIRECTIONS, directionNamed, opposite } from "../../world/directions.ts";
import { linkAreas } from "../../world/granting.ts";
import { withoutArticle, wordsOf } from "../../world/matching.ts";
import { sentence } from "../../world/speech.ts";
import { exists } from "../../world/things.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { teleport } from "../playing/moving.ts";
import { needs } from "../targets.ts";
import type { Draft } from "./drafts.ts";
import { authorityOf, typedPlace } from "./paths.ts";
import { saveOrRefuse } from "./saving.ts";

export const UNDESCRIBED = "Nothing has been described here yet.";

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;

/** Shown to players exactly as it was typed. */
export function gameText(typed: string): string {
  return luaString(typed.replaceAll("#", "##"));
}

/** A room's script, and its key if it is one of that script's cells. */
type RoomDraft = Draft & { readonly key?: string };

export function liveDraft({ world }: CommandContext, room: Path | ActorId): RoomDraft {
  const path = pathOf(room);
  const live = world.library.source(path);
  return { path, text: live?.text ?? "", basedOn: live?.version ?? 0, key: cellKeyOf(room) };
}

/**
 * Puts a declaration in place of the last one that `same` fits, or else at the end, where it overrides the rest.
 * In a cell it holds for that cell alone.
 */
export function declaring({ key, ...draft }: RoomDraft, declaration: string, same?: RegExp): Draft {
  const [before, after] = key === undefined ? ["", ""] : [`if room_key() == ${luaString(key)} then `, " end"];
  const isSame = (line: string): boolean | undefined =>
    line.startsWith(before) &&
    line.endsWith(after) &&
    same?.test(line.slice(before.length, line.length - after.length));
  const lines = linesOf(draft.text);
  const at = lines.findLastIndex(isSame);
  const line = before + declaration + after;
  return { ...draft, text: textOf(at < 0 ? [...lines, line] : lines.with(at, line)) };
}

function newRoom(path: Path, title: string): Draft {
  return {
    path,
    basedOn: 0,
    text: `set_short(${gameText(title)})\nset_long("${UNDESCRIBED}")\n\n`,
  };
}

function withExit(draft: RoomDraft, direction: string, to: Path): Draft {
  const written = folderOf(to) === folderOf(draft.path) ? to.slice(folderOf(to).length + 1) : to;
  return declaring(draft, `add_exit(${luaString(direction)}, ${luaString(written)})`);
}

export function roomToChange(context: CommandContext): Path | ActorId {
  if (denyEdit(context.world, authorityOf(context), pathOf(context.room)))
    throw new Refusal("This room is not yours. To go to your own, type: home");
  return blueprintIdOf(context.room);
}

/** It passes over the old paths of moved scripts, which other scripts may still name. */
export function freePath({ world }: CommandContext, folder: Path, title: string): Path {
  const words = withoutArticle(
    title
      .toLowerCase()
      .normalize()
      .match(/[\p{L}\p{N}]+/gu) ?? ["room"],
  );
  const base = `${folder}/${[...words.join("_")].slice(0, 40).join("")}`;
  let path = base;
  for (let n = 2; world.library.source(world.library.moves.path(path)); n++) path = `${base}_${n}`;
  return path;
}

export const dig: Command = {
  name: "dig",
  usage: "dig DIRECTION TITLE | dig DIRECTION /PATH",
  help: "Makes a room with that title beside this one, with exits both ways. Given a path, it links to that room, making it if need be.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    const { world } = context;
    const [, word = "", name = ""] = /^(\S+)\s+(?:to\s+)?(.+)$/is.exec(rest) ?? [];
    needs(name, "Dig where, and what? Try: dig north The old well");
    const direction = directionNamed(word);
    const back = opposite(direction);
    if (!back) throw new Refusal(`Dig in one of these directions: ${DIRECTIONS.join(", ")}.`);
    const here = roomToChange(context);
    const isTaken = (room: Path, way: string): boolean => {
      const to = world.blueprint(room)?.declared.exits.get(way)?.to;
      // An exit that leads off the edge of a wilderness can be put to better use.
      return to !== undefined && (!isCell(to) || exists(world, to));
    };
    if (isTaken(here, direction)) throw new Refusal(`There is an exit ${direction} already.`);
    const byPath = /^\S*\/\S+$/.test(name);
    const there = byPath ? typedPlace(context, name) : freePath(context, folderOf(here), name);
    if (!isRoom(there) || there === here) throw new Refusal(`${there} is not the path of another room.`);
    if (!denyManagingAreas(context.player.account)) await linkAreas(world, pathOf(here), pathOf(there));
    demand(denyExit(world, world.ownerOf(here), there));
    if (isCell(there) && !exists(world, there)) throw new Refusal(`There is no room at ${there}.`);
    const title = byPath ? sentence(there.slice(folderOf(there).length + 1).replaceAll("_", " ")) : name;
    const far = world.library.source(pathOf(there)) ? liveDraft(context, there) : newRoom(there, title);
    const bothWays =
      !isTaken(there, back) &&
      !(
        denyEdit(world, authorityOf(context, pathOf(there)), pathOf(there)) ??
        denyExit(world, world.ownerOf(there), here)
      );
    if (bothWays || far.basedOn === 0) await saveOrRefuse(context, bothWays ? withExit(far, back, here) : far);
    await saveOrRefuse(context, withExit(liveDraft(context, here), direction, there));
    context.tell(
      `The way ${direction} now leads to ${there}${bothWays ? `, and ${back} leads back` : ", one way only"}.`,
    );
  },
};

export const describe: Command = {
  name: "describe",
  usage: "describe TEXT | describe title = TEXT | describe THING = TEXT",
  help: "Sets this room's description or its title, or adds a piece of scenery to look at.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    const [, named = "here", text = rest] = /^([\p{L}\p{N}' -]{1,40}?)\s*=\s*(.*)$/su.exec(rest) ?? [];
    needs(text, "Describe it how? Try: describe Moss covers every stone.");
    const draft = liveDraft(context, roomToChange(context));
    const name = wordsOf(named).join(" ");
    const part = name === "title" ? "short" : name === "here" ? "long" : undefined;
    if (part && new RegExp(`^\\s*function\\s+${part}\\s*\\(`, "m").test(draft.text)) {
      throw new Refusal(`That comes from the function ${part}() in this room's script. To change it, type: edit here`);
    }
    const opening = part ? `set_${part}(` : `add_item(${luaString(name)}, {}, `;
    const same = new RegExp(`^${opening.replace(/[({}]/g, "\\$&")}${STRING}\\)\\s*$`);
    await saveOrRefuse(context, declaring(draft, `${opening}${gameText(text)})`, same));
  },
};

export const home: Command = {
  name: "home",
  usage: "home",
  help: "Takes you to /home/NAME/home, the first room of your own area, making it if need be.",
  group: "Building",
  role: "builder",
  async run(context): Promise<void> {
    const { library, settings } = context.world;
    const path = homeOf(accountOf(context.id));
    if (!library.source(path))
      await saveOrRefuse(context, withExit(newRoom(path, `${context.name}'s home`), "out", settings.start));
    await teleport(context, path);
  },
};
