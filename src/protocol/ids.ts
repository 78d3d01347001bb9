// Names of actors and scripts. An id says what kind of thing it names and which script that runs.

/**
 * `/town/square` is a room, `/wild/cell@5,7` a virtual room or cell, `/town/items/lamp#4f2k` a thing made from a
 * script, and `player:ann` a player.
 */
export type ActorId = string;

/** An absolute script path, such as `/town/square`. */
export type Path = string;

/** Whose authority a script carries: `WORLD`, the key of a builder's account, or the path of a granted area. */
export type Owner = string;

/** Gives the owner of a script, or of the actor with this id. */
export type OwnerOf = (idOrPath: ActorId | Path) => Owner;

export type ScriptKind = "room" | "npc" | "item" | "fieldset" | "plugin" | "lib" | "data";

/** No account can have this name. */
export const WORLD: Owner = "(world)";

/** Where things come from when they are made or log in. */
export const NOWHERE: ActorId = "nowhere";

const PLAYER_SCRIPT: Path = "/std/lib/player";

const KIND_BY_FOLDER = new Map<string | undefined, ScriptKind>([
  ["npcs", "npc"],
  ["items", "item"],
  ["fieldsets", "fieldset"],
  ["plugins", "plugin"],
  ["lib", "lib"],
]);

const NEAREST_KIND = new RegExp(`^.*/(${[...KIND_BY_FOLDER.keys()].join("|")})/`, "s");

const PATH = /^(\/[\p{L}\p{N}_][\p{L}\p{N}_.+-]*)+$/u;
const VISIBLE_MARKS = /(?<=\p{L})(?:(?!\p{Default_Ignorable_Code_Point})\p{M})+/gu;
/** A dot comes only before a digit, so that no key ends as the name of a file does. */
const CELL_KEY = /^(?:[\w,:+-]|\.(?=\d)){1,64}$/;
export const CELL_KEY_RULE =
  "A virtual room is PATH@KEY: a room's path, and a key of up to 64 ASCII letters, digits and _ , : + - with . only before a digit";
const ASCII = /^[ -~]*$/;

/** Letters may have marks, as in Devanagari, but only composed, so that a path has one spelling. */
export function isPath(text: string): boolean {
  if (text.length > 200) return false;
  return PATH.test(text) || (text === text.normalize() && PATH.test(text.replace(VISIBLE_MARKS, "")));
}

/**
 * What stands for a name in ids, paths and the store: composed, and in lower case. It goes by way of upper case so that
 * ß and ss, σ and ς, and Turkish ı, İ and i each give one key.
 */
export function accountKey(name: string): string {
  const lower = name.toLowerCase();
  if (ASCII.test(lower)) return lower;
  return lower.normalize("NFD").toUpperCase().replaceAll("I\u0307", "I").toLowerCase().normalize();
}

/** Scenarios and catalogues are kept with the scripts, under paths that still end in `.json` and `.ftl`. */
export function scriptKind(path: Path): ScriptKind {
  if (path.endsWith(".json") || path.endsWith(".ftl")) return "data";
  return KIND_BY_FOLDER.get(NEAREST_KIND.exec(path)?.[1]) ?? "room";
}

/** `/town` for `/town/inn/bar`, `/home/ann` for a builder's script, and empty for a script at the top. */
export function areaOf(path: Path): string {
  const first = path.indexOf("/", path.indexOf("/") + 1);
  const second = path.startsWith("/home/") ? path.indexOf("/", first + 1) : -1;
  return path.slice(0, Math.max(first, second, 0));
}

export function folderOf(path: Path): string {
  return path.slice(0, path.lastIndexOf("/"));
}

/** The builder in whose home this lies, or else `WORLD`. Only a world knows its areas, so ask its `ownerOf`. */
export function homeOwnerOf(path: Path | ActorId): Owner {
  if (!path.startsWith("/home/")) return WORLD;
  const end = path.indexOf("/", 6);
  return accountKey(path.slice(6, end < 0 ? undefined : end));
}

export function isStd(idOrPath: ActorId | Path): boolean {
  return idOrPath.startsWith("/std/");
}

export function isArea(owner: Owner): boolean {
  return owner.startsWith("/");
}

/** The path with the name of its home, if it is in one, written as that builder's key. */
export function withHomeKey(path: Path): Path {
  return path.replace(/(?<=^\/home\/)[^/]+(?=\/)/, accountKey);
}

/** The first room of a builder's area. */
export function homeOf(builder: Owner): Path {
  return `/home/${builder}/home`;
}

/** Makes absolute a path written in the script `from`. Undefined if it is no path. */
export function resolvePath(written: string, from: Path): Path | undefined {
  const bare = written.trim().replace(/\.lua$/, "");
  const joined = bare.startsWith("/")
    ? bare
    : bare.startsWith("~/")
      ? areaOf(from) + bare.slice(1)
      : `${folderOf(from)}/${bare}`;
  const parts: string[] = [];
  for (const part of joined.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "" && part !== ".") parts.push(part);
  }
  const path = `/${parts.join("/")}`;
  if (bare === "") return undefined;
  if (isPath(path)) return path;
  return isPath(path.normalize()) ? path.normalize() : undefined;
}

/** Like `resolvePath`, but a room's path may be followed by `@` and the key of a cell. */
export function resolvePlace(written: string, from: Path): Path | ActorId | undefined {
  const mark = written.indexOf("@");
  if (mark < 0) return resolvePath(written, from);
  const path = resolvePath(written.slice(0, mark), from);
  const key = written.slice(mark + 1).trimEnd();
  return path && isRoom(path) && CELL_KEY.test(key) ? `${path}@${key}` : undefined;
}

/** What follows the `@` in the id of a cell. */
export function cellKeyOf(id: ActorId): string | undefined {
  return isCell(id) ? id.slice(id.indexOf("@") + 1) : undefined;
}

/** A wizard's workbench has an `@` too, straight after its first slash. */
export function isCell(id: ActorId): boolean {
  return id.indexOf("@") > 1 && id.startsWith("/");
}

export function playerId(name: string): ActorId {
  return `player:${accountKey(name)}`;
}

export function isPlayer(id: ActorId): boolean {
  return id.startsWith("player:");
}

/** The account's key in a player's id. */
export function accountOf(id: ActorId): string {
  return id.slice(id.indexOf(":") + 1);
}

/** The script that an actor runs. */
export function pathOf(id: ActorId): Path {
  return isCell(id) ? id.slice(0, id.indexOf("@")) : blueprintIdOf(id);
}

/** Whose blueprint an actor starts from: a cell has its own, and any other has its script's. */
export function blueprintIdOf(id: ActorId): Path | ActorId {
  if (isPlayer(id)) return PLAYER_SCRIPT;
  const mark = id.indexOf("#");
  return mark < 0 ? id : id.slice(0, mark);
}

/** The actor in which someone's `eval` runs. A builder's lies in their home or area, and so has its authority. */
export function workbenchId(account: string, owner: Owner): ActorId {
  return `${owner === WORLD ? "/@" : isArea(owner) ? `${owner}/` : "/home/"}${account}/#eval`;
}

/** The player whose workbench this is, if it is one. */
export function workbenchUser(id: ActorId): ActorId | undefined {
  const name = id.endsWith("/#eval") ? /([^/@]+)\/#eval$/.exec(id)?.[1] : undefined;
  return name === undefined ? undefined : playerId(name);
}

/** The actor in which a plugin's web routes run. */
export function routeHostId(plugin: Path): ActorId {
  return `${plugin}/#web`;
}

export function isRouteHost(id: ActorId): boolean {
  return id.endsWith("/#web");
}

export function isRoom(id: ActorId): boolean {
  return id.startsWith("/") && !id.endsWith("/#eval") && scriptKind(id) === "room";
}

/** An instance of a field set and its copies of rooms share what follows the `#` in their ids. */
export function instanceKeyOf(id: ActorId): string | undefined {
  const mark = id.indexOf("#");
  return mark >= 0 && (isRoom(id) || scriptKind(id) === "fieldset") ? id.slice(mark + 1) : undefined;
}

/** The file that holds a script, from the top of the world folder. */
export function fileOf(path: Path): string {
  return scriptKind(path) === "data" ? path : `${path}.lua`;
}

/** Players and NPCs: those who walk, and whose comings and goings are announced. */
export function isLiving(id: ActorId): boolean {
  return isPlayer(id) || scriptKind(id) === "npc";
}

/** The actor that speaks for a node. */
export function overseerId(node: string): ActorId {
  return `node:${node}`;
}

export function sessionId(node: string, number: number): ActorId {
  return `session:${node}:${number}`;
}

/** The node that a session or an overseer is part of. Undefined for any other actor. */
export function nodeIn(id: ActorId): string | undefined {
  return id.startsWith("session:") || id.startsWith("node:") ? id.split(":")[1] : undefined;
}
