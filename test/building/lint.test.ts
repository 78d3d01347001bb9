import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Linter } from "../../src/sdk/lint.ts";
import { AREA_LIST, importWorld } from "../import/imported.ts";
import { runMummer } from "../support/process.ts";
import { openStage, type Scripts, worldFolder } from "../support/stage.ts";

async function warningsIn(scripts: Scripts) {
  const { world } = await openStage(scripts);
  expect([...world.library.faults.values()]).toEqual([]);
  const linter = new Linter(world);
  const warnings: string[] = [];
  for (const path of Object.keys(scripts)) warnings.push(...(await linter.warningsOf(path)));
  return warnings;
}

const MANY_CONSTANTS = `local t = {${Array.from({ length: 300 }, (_, n) => `"s${n}"`)}}\n`;

test("slips are found, with their lines and the likely names", async () => {
  const warnings = await warningsIn({
    "/a": "function onArrive() end\n\nshrot = function()\nend\nfunction on_look() end",
    "/b": "visited = 1\nfunction long()\n  if visted then return visted end\nend",
    "/c": `${MANY_CONSTANTS}late = 1\nlocal x = late, zzz`,
    "/npcs/rat": 'inherit("/std/lib/creature")\nfunction on_deth() end',
    "/lib/tools": "function greet(ob) tel(ob) end\nfunction on_spare() end",
  });
  expect(warnings).toEqual([
    "/a:1: onArrive is not a hook of this script, and nothing calls it. Did you mean on_arrive?",
    "/a:3: shrot is not a hook of this script, and nothing calls it. Did you mean short?",
    "/a:5: on_look is not a hook of this script, and nothing calls it",
    "/b:3: nothing defines the global visted. Did you mean visited?",
    "/c:3: nothing defines the global zzz",
    "/npcs/rat:2: on_deth is not a hook of this script, and nothing calls it. Did you mean on_death?",
    "/lib/tools:1: nothing defines the global tel. Did you mean tell?",
  ]);
});

test("what is defined anywhere among the scripts that share globals is no slip", async () => {
  const warnings = await warningsIn({
    "/lib/base": `function on_talk() say(GREETING, helper()) end
      function on_hear() if extra then extra() end if type(other) == "function" then other() end end`,
    "/lib/helpers": "function helper() end",
    "/lib/late": "function late() return MOOD end",
    "/npcs/a": `inherit("/lib/base") require("/lib/helpers") GREETING = "Hello" MOOD = 1
      function on_create() after(1, "on_bell:north") require "/lib/late" late() pick = 1 end
      function on_bell() return pick, self, state, exports, math end`,
    "/b": '_G["made"] = 1 function long() return made end',
  });
  expect(warnings).toEqual([]);
});

test("a script's warnings are bounded in number", async () => {
  const warnings = await warningsIn({ "/a": Array.from({ length: 2000 }, (_, n) => `x = y${n}`).join("\n") });
  expect(warnings).toHaveLength(11);
  expect(warnings.at(-1)).toBe("/a: and 1990 more like these");
});

test("check names the file and line, and still succeeds", async () => {
  const world = worldFolder({ "/hall": "\nfunction on_arive() end" });
  const { code, stdout } = await runMummer(["check", "--world", world], { cwd: world });
  expect(stdout).toMatch(/^Warning: hall.lua:2: on_arive .* on_arrive\?\n\d+ scripts loaded; 0 faults/);
  expect(code).toBe(0);
});

test.each(["world-scripts", "templates/village", "templates/station", "an import"])("%s has none", async (name) => {
  const world =
    name === "an import"
      ? (await importWorld(AREA_LIST)).world
      : fileURLToPath(new URL(`../../${name}`, import.meta.url));
  const { stdout } = await runMummer(["check", "--world", world], { cwd: world });
  expect(stdout).toContain("scripts loaded");
  expect(stdout).not.toContain("Warning");
});
