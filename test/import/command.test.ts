import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type Files, readFiles, tempFolder } from "../support/folders.ts";
import { runMummer } from "../support/process.ts";
import { AREA_LIST, AREAS, importWorld } from "./imported.ts";

const MILL = readFileSync(`${AREAS}/mill.are`, "utf8");

const areaFiles = (files: Files): string[] =>
  Object.keys(files)
    .filter((name) => !name.includes("rules/plugins/"))
    .sort();

async function importFiles(files: Files, ...args: string[]) {
  const cwd = tempFolder(files);
  const exit = await runMummer(["import", "rom", ...args, "--out", "world"], { cwd });
  const written = Object.entries(readFiles(cwd)).filter(([name]) => name.startsWith("world/"));
  return { ...exit, written: Object.fromEntries(written) };
}

test("writes a script for each record, and counts what it made and left out", async () => {
  const { world, stdout } = await importWorld(AREA_LIST);
  const files = readFiles(world);
  expect(areaFiles(files)).toEqual([
    "guide/plugins/help.lua",
    "guide/plugins/socials.lua",
    "mill/200.lua",
    "mummer.toml",
    "weir/100.lua",
    "weir/101.lua",
    ...[100, 101, 102, 103, 104, 105].map((vnum) => `weir/items/${vnum}.lua`),
    "weir/npcs/100.lua",
    "weir/npcs/101.lua",
  ]);
  expect(files["mummer.toml"]).toBe('start = "/weir/100"\n');
  expect(files["mill/200.lua"]).toBe(`-- From mill.are: { 1 5} Mummer The Mill
set_short("The Mill Floor")
set_long("The stones have stopped.")

add_exit("west", "/weir/100", {door = "gate", key = "/weir/items/101", reset = 900})

add_object("/weir/items/100", {respawn = 900}) -- an iron gaff
`);
  expect(files["weir/npcs/101.lua"]).toContain('set_name("heron")');
  expect(files["weir/npcs/101.lua"]).toContain(
    'set_fields{\n  level = 2,\n  maxhp = 18,\n  damage = "1d4+1",\n  armor = 3,\n  gold = 3,\n  pronoun_set = "it",\n  wanders = true,\n',
  );
  expect(files["weir/items/104.lua"]).toContain('{type = "armor", level = 1, value = 15, slot = "legs", armor = 3}');
  expect(stdout).toContain("Read weir.are: 2 rooms, 2 mobiles, 6 objects\n");
  expect(stdout).toMatch(/weir\.are:\d+: the exit west leads to room 900, which is not in these files\n/);
  expect(
    stdout.slice(stdout.indexOf("Imported")),
  ).toBe(`Imported 3 rooms, 2 mobiles, 6 objects, 1 shop and 2 help entries.
Left out:
      1  mob programs
      1  help entries for immortals
      1  resets that shuffle a room's exits
      1  exits that lead nowhere
      1  exits to rooms that were not imported
`);
});

test("overwrites scripts only with --force, and the settings never", async () => {
  const world = tempFolder({ "weir/101.lua": "-- mine", "mummer.toml": 'start = "/mill/200"' });
  const before = readFiles(world);
  const refused = await runMummer(["import", "rom", AREA_LIST, "--out", world]);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/101\.lua would be overwritten, so nothing was written\. Add --force/);
  expect(readFiles(world)).toEqual(before);

  expect((await runMummer(["import", "rom", AREA_LIST, "--out", world, "--force"])).code).toBe(0);
  expect(readFiles(world)["weir/101.lua"]).toContain("The Chandlery");
  expect(readFiles(world)["mummer.toml"]).toBe(before["mummer.toml"]);
});

test("an area links to those of an earlier import", async () => {
  const { world } = await importWorld(`${AREAS}/weir.are`);
  await runMummer(["import", "rom", `${AREAS}/mill.are`, "--out", world]);
  const mill = readFiles(world)["mill/200.lua"];
  expect(mill).toContain('add_exit("west", "/weir/100", {door = "gate", key = "/weir/items/101"');
  expect(mill).toContain('add_object("/weir/items/100"');
});

test("files that a list names in vain are reported first, and can be skipped", async () => {
  const files = { "area.lst": "mill.are\nlost.are\ngone.are\n$\n", "mill.are": MILL };
  const stopped = await importFiles(files, "area.lst");
  expect(stopped).toMatchObject({ code: 1, stdout: "", written: {} });
  expect(stopped.stderr).toMatch(/lost\.are.*\n.*gone\.are.*\nTo go on without them, add --skip-missing/);
  const skipped = await importFiles(files, "area.lst", "--skip-missing");
  expect(skipped.stdout).toMatch(/^area\.lst:2: cannot read lost\.are: there is no such file, so it is skipped/);
  expect(skipped.written["world/mill/200.lua"]).toContain("The Mill Floor");
});

test("a world with rooms and rules of its own gains only what imported scripts need", async () => {
  const { written, stdout } = await importFiles(
    {
      "world/town/square.lua": 'set_short("The square")',
      "world/town/plugins/buffs.lua": 'inherit("/std/lib/features/effects")',
      "world/town/plugins/spells.lua": 'inherit("/std/lib/features/magic")',
    },
    `${AREAS}/fair.are`,
  );
  expect(Object.keys(written).filter((name) => /^world.(rules|std)/.test(name))).toEqual([
    "world/rules/plugins/pets.lua",
  ]);
  expect(stdout).toContain("Make /town/plugins/spells inherit /std/lib/features/more_magic");
});

test("a file's name becomes a folder of rooms, whatever it is", async () => {
  const files = { "Old Mill.ARE": MILL, "items.are": MILL.replace("#200", "#201") };
  const { written } = await importFiles(files, "Old Mill.ARE", "items.are", "./items.are");
  expect(areaFiles(written)).toEqual(["world/items-area/201.lua", "world/mummer.toml", "world/old_mill/200.lua"]);
});

test("other encodings are read when they are named", async () => {
  const files = { "mill.are": Buffer.from(MILL.replace("Floor", "Café"), "latin1") };
  expect((await importFiles(files, "mill.are")).stderr).toContain("mill.are:17: it is not utf-8 text; name its --enc");
  const { written } = await importFiles(files, "mill.are", "--encoding", "latin1");
  expect(written["world/mill/200.lua"]).toContain("The Mill Café");
});

test("much help is spread over plugins that are each within the limits", async () => {
  const entries = Array.from({ length: 900 }, (_, index) => `0 TOPIC${index}~\n${"Words. ".repeat(30)}~\n`);
  const { written } = await importFiles({ "book.are": `#HELPS\n${entries.join("")}0 $~\n#$\n` }, "book.are");
  const plugins = Object.values(written);
  expect(plugins.join("").match(/^add_help/gm)).toHaveLength(900);
  expect(Math.max(...plugins.map((text) => text.length))).toBeLessThan(64 * 1024);
});

test.each<[Files, string, string]>([
  [
    { "area.lst": "mill.are\r\nlost.are\r\n$\r\n" },
    "area.lst",
    "area.lst:2: cannot read lost.are: there is no such file",
  ],
  [{ "area.lst": "mill.are\nbad.are\n", "bad.are": "#ROOMS\n#1\nA" }, "area.lst", "bad.are:3: no ~ ends the name"],
  [{ "area.lst": "mill.are b/mill.are", "b/mill.are": "#$" }, "area.lst", "would both become /mill"],
  [{ "empty.are": "#$" }, "empty.are", "There are no rooms, mobiles, objects or help in empty.are."],
  [{}, ".", "it is a folder; name its area.lst or its .are files"],
])("a fault stops it before anything is written: %j", async (files, given, message) => {
  const { code, stderr, written } = await importFiles({ "mill.are": MILL, ...files }, given);
  expect(stderr).toContain(message);
  expect({ code, written }).toEqual({ code: 1, written: {} });
});
