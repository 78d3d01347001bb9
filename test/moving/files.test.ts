// Scripts and their files, when one or the other has been renamed.

import { appendFileSync, cpSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../src/cli/play/stage.ts";
import { exportWorld, undeclaredMoves } from "../../src/scripts/export.ts";
import { watchFolder } from "../../src/scripts/world-folder.ts";
import { readFiles, writeFiles } from "../support/folders.ts";
import { expectPlay, settingsFor, worldFolder } from "../support/stage.ts";

const LAMP =
  'set_short("a lamp") add_action("rub", function() state.n = (state.n or 0) + 1 self.say("Rubs: " .. state.n) end)';
const SQUARE = 'set_short("The square") add_object("items/lamp") add_object("items/cup")';

/** Ann has taken the lamp from the square, and rubbed it once. */
async function town() {
  const folder = worldFolder({
    "/town/square": SQUARE,
    "/town/items/lamp": LAMP,
    "/town/items/cup": 'set_short("a cup")',
  });
  const options = { settings: settingsFor(folder) };
  const stage = await Stage.open(options);
  onTestFinished(() => stage.close());
  const ann = () => stage.join("Ann", { role: "wizard" });
  await (await ann()).type("goto /town/square", "get lamp", "rub");
  return {
    stage,
    folder,
    ann,
    rename: (from: string, to: string) => renameSync(join(folder, from), join(folder, to)),
    declare: (lines: string) => appendFileSync(join(folder, "mummer.toml"), `${lines}\n`),
    paths: () => [...stage.world.library.paths()].filter((path) => !/^\/(std|start)/.test(path)).sort(),
    /** Gives what was logged. */
    async restart() {
      options.settings = settingsFor(folder);
      await stage.restart();
      return stage.errors.splice(0).join("\n");
    },
  };
}

const under = (top: string) => [`${top}/items/cup`, `${top}/items/lamp`, `${top}/square`];

test("after mv, the old files bring nothing back, edits to them still count, and export renames them", async () => {
  const { stage, folder, ann, paths, restart } = await town();
  await (await ann()).type("mv /town /city");
  expect([await restart(), paths()]).toEqual(["", under("/city")]);
  writeFiles(folder, { "town/items/lamp.lua": LAMP.replace("Rubs", "Shines") });
  expect([await restart(), paths()]).toEqual(["", under("/city")]);
  expect(await (await ann()).type("rub")).toContain("Shines: 2");
  await stage.save("/town/square", 'set_short("A new square")');
  expect((await exportWorld(stage.world.journal, folder)).faults).toEqual([]);
  const files = readFiles(folder);
  expect(Object.keys(files).filter((name) => name.startsWith("town"))).toEqual(["town/square.lua"]);
  expect([files["town/square.lua"], files["city/square.lua"]]).toEqual(['set_short("A new square")', SQUARE]);
  expect([await restart(), paths()]).toEqual(["", [...under("/city"), "/town/square"]]);
  expect(await (await ann()).type("look")).toContain("The square");
});

test("export names the moves that [moved] lacks", async () => {
  const { stage, ann } = await town();
  const lacking = (...moved: [string, string][]) => undeclaredMoves(stage.world.journal, new Map(moved));
  expect(await lacking()).toEqual([]);
  await (await ann()).type("mv /town /city");
  expect(await lacking()).toEqual(["  [moved]", '  "/town" = "/city"']);
  expect(await lacking(["/town", "/city"])).toEqual([]);
});

test("a transcript can put a player in a room by its old path", async () => {
  const folder = worldFolder({ "/city/square": 'set_short("The square")' }, '[moved]\n"/town" = "/city"');
  await expectPlay("old path", "@player Ann at /town/square\nAnn: The square", folder);
});

test("after mv, a copy of the files under the new name leaves the old ones unread", async () => {
  const { folder, ann, paths, restart } = await town();
  await (await ann()).type("mv /town /city");
  cpSync(join(folder, "town"), join(folder, "city"), { recursive: true });
  for (let n = 0; n < 2; n++) expect([await restart(), paths()]).toEqual(["", under("/city")]);
});

test("renamed files are reported at each start, and nothing is lost until [moved] names them", async () => {
  const { folder, ann, paths, restart, rename, declare } = await town();
  rename("town", "city");
  writeFiles(folder, { "city/items/lamp.lua": LAMP.replace("Rubs", "Shines") });
  for (const rubs of [2, 3]) {
    expect(await restart()).toMatch(/\[moved\]\s+"\/town" = "\/city"\n/);
    expect(paths()).toEqual(under("/town"));
    expect(await (await ann()).type("goto /city/square", "rub")).toContain(`Shines: ${rubs}`);
  }
  declare('[moved]\n"/town" = "/city"');
  for (const rubs of [4, 5]) {
    expect([await restart(), paths()]).toEqual(["", under("/city")]);
    const seen = await (await ann()).type("look", "rub", "history /city/items/lamp");
    expect(seen).toMatch(new RegExp(`You see: a cup\\..*Shines: ${rubs}.*\\b2 `, "s"));
  }
  rename("city", "burg");
  declare('"/city" = "/burg"');
  expect([await restart(), paths()]).toEqual(["", under("/burg")]);
  await (await ann()).type("mv /burg /town");
  expect([await restart(), paths()]).toEqual(["", under("/town")]);
  expect(await (await ann()).type("rub")).toContain("Shines: 6");
});

test("[moved] brings back the objects of files that were changed past knowing", async () => {
  const { folder, ann, restart, declare } = await town();
  const edited = Object.entries(readFiles(join(folder, "town"))).map(([name, text]) => [`city/${name}`, `${text}\n`]);
  rmSync(join(folder, "town"), { recursive: true });
  writeFiles(folder, Object.fromEntries(edited));
  await restart();
  declare('[moved]\n"/town" = "/city"');
  await restart();
  expect(await (await ann()).type("goto /city/square", "rub")).toMatch(/You see: a cup\..*Rubs: 2/s);
});

test("under --watch a renamed file is reported once, and mv settles it", async () => {
  const { stage, folder, ann, paths, rename, restart } = await town();
  const faults: string[] = [];
  const stop = watchFolder(stage.world.library, folder, (report) => faults.push(...report.faults));
  onTestFinished(stop);
  rename("town/items/lamp.lua", "town/items/light.lua");
  await expect.poll(() => faults).toEqual([expect.stringContaining('"/town/items/lamp" = "/town/items/light"')]);
  stop();
  expect(await (await ann()).type("mv /town/items/lamp /town/items/light", "rub")).toContain("Rubs: 2");
  expect([await restart(), paths()]).toEqual(["", ["/town/items/cup", "/town/items/light", "/town/square"]]);
});

test.each([
  ['moved = "/town"', "must be a section"],
  ['[moved]\n"/town" = 3', "must be an old path and a new one"],
  ['[moved]\n"/std/lib" = "/lib"', "/std"],
  ['[moved]\nname = "Mine"', "Move it above the [moved] line"],
  ['"/town" = "/city"', "Move it under a [moved] line"],
])("mummer.toml with %j is refused", (toml, why) => {
  expect(() => settingsFor(worldFolder({}, toml))).toThrow(why);
});
