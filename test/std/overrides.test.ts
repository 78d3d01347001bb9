// A world may have its own copy of any file of std, begun from the first release's. `first-release` holds those files.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { PACKAGE_STD } from "../../src/scripts/package-files.ts";
import { openStage, type Scripts } from "../support/stage.ts";

function scriptsIn(folder: string): Scripts {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".lua"));
  const pathOf = (file: string): string => `/std/${file.replaceAll("\\", "/").replace(/\.lua$/, "")}`;
  return Object.fromEntries(files.map((file) => [pathOf(file), readFileSync(join(folder, file), "utf8")]));
}

const TODAY = scriptsIn(PACKAGE_STD);
const RELEASED = scriptsIn(fileURLToPath(new URL("first-release", import.meta.url)));
const LIBRARIES = ["rules", "stats", "gear", "quests", "channels", "gathering"].map((name) => `/std/lib/${name}`);

const released = (wanted: RegExp): Scripts =>
  Object.fromEntries(Object.entries(RELEASED).filter(([path]) => wanted.test(path)));

const captures = (text: string, pattern: string): string[] =>
  [...text.matchAll(new RegExp(pattern, "gm"))].map(([, first = ""]) => first);

const exportsOf = (scripts: Scripts, library: string): string[] =>
  captures(scripts[library] ?? "", `^(?:function )?${posix.basename(library)}\\.(\\w+)`);

/** What a script takes from a library, whether straight from `require` or through a local. */
function usesOf(path: string, text: string, library: string): string[] {
  const written = captures(text, `require\\("([^"]+)"\\)`);
  return written
    .filter((each) => posix.resolve(posix.dirname(path), each) === library)
    .flatMap((each) => {
      const call = `require\\("${each}"\\)`;
      const holders = [call, ...captures(text, `(\\w+) = ${call}(?![.(])`).map((name) => `\\b${name}`)];
      return holders.flatMap((holder) => captures(text, `${holder}\\.(\\w+)`));
    });
}

test.each(LIBRARIES)("%s has all that it was released with, and std takes no more of it unannounced", (library) => {
  const promised = exportsOf(RELEASED, library);
  expect(exportsOf(TODAY, library)).toEqual(expect.arrayContaining(promised));
  const unpromised = Object.entries(TODAY)
    .filter(([, text]) => !captures(text, "needs_edition\\((.*)\\)").some((named) => named.includes(`"${library}"`)))
    .flatMap(([path, text]) => usesOf(path, text, library).map((name) => ({ path, name })))
    .filter(({ name }) => !promised.includes(name));
  expect(unpromised).toEqual([]);
});

const WORLD: Scripts = {
  "/start": `add_object("/w/npcs/rat") add_object("/w/npcs/smith") add_object("/w/npcs/elder") add_exit("north", "/start")
             require("/std/lib/gathering").add{verb = "pick", item = "/w/items/bun", ticks = 1}`,
  "/w/items/club": 'set_short("a club") set_fields{slot = "weapon", damage = 3, value = 4}',
  "/w/items/bun": 'set_short("a bun") set_fields{type = "food", heals = 1}',
  "/w/npcs/rat": 'inherit("/std/lib/creature") set_short("a rat") set_fields{maxhp = 12, damage = 4, gold = 2}',
  "/w/npcs/smith": 'inherit("/std/lib/shopkeeper") set_short("a smith") sells("/w/items/club")',
  "/w/npcs/elder": `inherit("/std/lib/odin") set_short("an elder")
    local quest = require("/std/lib/quests").define{id = "rat", title = "Vermin", goals = {{"A rat", kill = "rat"}}}
    function on_talk(player) return quest:start(player) or quest:finish(player) end`,
};

/** What is typed, and what it must lead to within ten seconds. */
const TOUR = [
  ["class warrior", "You are now a warrior"],
  ["buy club", "club"],
  ["wield club", "You wield a club"],
  ["score", "3 + 2"],
  ["skills", "fighting"],
  ["talk elder", "New quest: Vermin"],
  ["kill rat", "A rat dies"],
  ["journal", "ready to hand in"],
  ["talk elder", "Quest complete"],
  ["loot", "2 gold"],
  ["rest", "You sit down"],
  ["pick", "a bun"],
  ["eat bun", "You eat a bun"],
  ["remove club", "You stop using a club"],
  ["sell club", "2 gold"],
  ["wave", "You wave"],
  ["chat hi", "Ann: hi"],
] as const;

const OVERRIDES = ["lib/", "plugins/", "lib/rules$", "lib/stats$", "lib/creature$"];

test.each(OVERRIDES)("a world plays as before with the released copies of /std/%s", async (which) => {
  const stage = await openStage({ ...released(new RegExp(`^/std/${which}`)), ...WORLD });
  const ann = await stage.join("Ann", { fields: Object.entries({ gold: 4, hp: 50, maxhp: 100 }) });
  for (const [line, expected] of TOUR) {
    const answer = await ann.type(line);
    await stage.wait(10);
    expect(stage.errors, line).toEqual([]);
    expect(answer + ann.take(), line).toContain(expected);
  }
});

test("a feature that needs today's copy of a file is refused, with the file's name, until the world has it", async () => {
  const stage = await openStage(released(/plugins\/combat$/));
  const turnOn = () => stage.save("/w/plugins/duels", 'inherit("/std/lib/features/duels")');
  await expect(turnOn()).rejects.toThrow("needs edition 2 of /std/plugins/combat, and the world's copy is edition 1");
  await stage.save("/std/plugins/combat", TODAY["/std/plugins/combat"] ?? "");
  await turnOn();
  expect(stage.errors).toEqual([]);
});

test("an emptied plugin keeps no feature from being turned on", async () => {
  const stage = await openStage({
    "/std/plugins/socials": "",
    "/w/plugins/g": 'inherit("/std/lib/features/gestures")',
  });
  expect(stage.errors).toEqual([]);
});
