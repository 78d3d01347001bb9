// The scripts that turn on the standard rules' features in an imported world, and that receive its new players.

import { type Path, scriptKind } from "../../protocol/ids.ts";
import { call, comment, inherit, literal, quoted, script } from "../lua.ts";
import type { Atlas } from "./atlas.ts";
import { listOf } from "./statements.ts";

export interface Rule {
  readonly path: Path;
  readonly text: string;
  /** The libraries of which any one, in a plugin of the world's, makes this needless. The first is its own. */
  readonly libraries: readonly string[];
}

export const SCHOOL = 3700;

/** Imported scripts depend on these. */
const NEEDED = ["effects", "more_magic", "pets"];
/** These make a world play more like ROM, so they would change one that has rules of its own. */
const CUSTOMARY = [
  "missing",
  "wimpy",
  "darkness",
  "calendar",
  "weather",
  "sleep",
  "sacrifice",
  "repeating",
  "running",
  "diku",
  "profiles",
  "boards",
  "mail",
  "trade",
  "parties",
  "duels",
];

/** Commands of the feature `diku` that a sleeper keeps. */
const WHILE_ASLEEP = listOf(`
  save, st, worth, commands, count, whois, gossip, ooc, grats, question, answer, idea, autoloot, autogold, autosac`).map(
  (verb) => `while_asleep.${verb} = true`,
);

const CLASSES = ["mage", "cleric", "rogue", "warrior"];

/** The vnums of a weapon for each class, and then of the banner, vest, shield and map that all are given. */
const KIT: readonly (readonly [vnum: number, only?: string])[] = [
  [3701, "mage"],
  [3700, "cleric"],
  [3701, "rogue"],
  [3702],
  [3716],
  [3703],
  [3704],
  [3162],
];

/** Whether the world has no rooms but those of earlier imports. */
export function isAllImported(existing: readonly Path[]): boolean {
  return existing.every((path) => scriptKind(path) !== "room" || /^\/[^/]+\/\d+$|^\/(home|std)\//.test(path));
}

export function rulesFor(atlas: Atlas, existing: readonly Path[]): Rule[] {
  if (!isAllImported(existing)) return NEEDED.map((name) => feature(name));
  const school = atlas.record("room", SCHOOL) && atlas.path("room", SCHOOL);
  const kit = KIT.flatMap(([vnum, only]) => {
    const path = atlas.path("object", vnum);
    return path ? call("kit", [quoted(path), ...(only ? [quoted(only)] : [])]) : [];
  });
  const features = [...NEEDED, ...CUSTOMARY].map((name) => feature(name, name === "sleep" ? WHILE_ASLEEP : []));
  return school ? [...features, feature("kit", kit), playerScript(school)] : features;
}

function feature(name: string, declarations: readonly string[] = []): Rule {
  const libraries = [name, ...(name === "more_magic" ? ["magic"] : [])].map((each) => `/std/lib/features/${each}`);
  return {
    path: `/rules/plugins/${name}`,
    text: script([inherit(`/std/lib/features/${name}`)], declarations),
    libraries,
  };
}

function playerScript(school: Path): Rule {
  const text = `${comment("Every player runs this. A new one chooses a class, and begins at the school.")}
inherit("character")

function long() return phrase("player-long", {player = this().name}) end

function on_first_login(player)
  local classes, labels = ${literal(CLASSES)}, {}
  for n, class in ipairs(classes) do
    labels[n] = phrase("class-name", {class = class}) .. ": " .. phrase("class-about", {class = class})
  end
  player:set("class", classes[self.askMenu(phrase("class-question"), labels)])
  move(player, ${quoted(school)})
end

function render_prompt()
  local me = this()
  return phrase("prompt-vitals", {hp = me:get("hp"), maxhp = me:get("maxhp"), mp = me:get("mp") or 0}) .. " "
end
`;
  return { path: "/std/lib/player", text, libraries: [] };
}
