import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../src/lua/compile.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { REFERENCE, referencePage } from "../../src/sdk/reference.ts";
import { Client } from "../support/client.ts";
import { readFiles, tempFolder, writeFiles } from "../support/folders.ts";
import { runMummer, spawnServer } from "../support/process.ts";
import { worldFolder } from "../support/stage.ts";

test("the reference page is current (vitest -u rewrites it)", () =>
  expect(referencePage()).toMatchFileSnapshot("../../docs/sdk.md"));

test("a new world has annotations for every function, and passes its own check and test", async () => {
  const cwd = tempFolder();
  await runMummer(["init", "."], { cwd });
  const [library] = JSON.parse(readFileSync(join(cwd, ".luarc.json"), "utf8"))["workspace.library"];
  const annotations = readFileSync(join(cwd, library, "sdk.lua"), "utf8");
  compile("sdk", annotations, DEFAULT_LIMITS);
  expect(annotations.match(/^function /gm)).toHaveLength(REFERENCE.length);
  expect(annotations).toContain("---@param key string\n---@return any\nfunction Handle:get(key) end");
  expect(await runMummer(["check"], { cwd })).toMatchObject({ code: 0 });
  expect(await runMummer(["test"], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 passed, 0 failed."),
  });
});

test("mummer check names the file and line of each kind of fault", async () => {
  const cwd = worldFolder({
    "/t/syntax": "\uFEFF-- saved on Windows\r\nif then",
    "/t/top": "\n\nlocal x = nil + 1",
    "/t/ends": 'add_exit("n", "lnae")\nadd_object("npcs/ghost")\nadd_action("a", nil, "missing")\nevery(1, "absent")',
    "/t/items/a": "set_fields{number = 1}",
    "/t/items/b": "set_fields{number = 1}",
  });
  const { code, stdout } = await runMummer(["check"], { cwd });
  expect(code).toBe(1);
  for (const fault of [
    /^t\/syntax\.lua:2: /m,
    /^t\/top\.lua:3: attempt to perform arithmetic/m,
    /^t\/ends\.lua:1: add_exit: no room at \/t\/lnae/m,
    /^t\/ends\.lua:2: add_object: no NPC at \/t\/npcs\/ghost/m,
    /^t\/ends\.lua:3: add_action: there is no global function missing/m,
    /^t\/ends\.lua:4: every: there is no global function absent/m,
    /^t\/items\/b\.lua.*number 1 belongs to \/t\/items\/a/m,
    /7 faults/,
  ]) {
    expect(stdout).toMatch(fault);
  }
});

test("mummer test shows where and how a transcript went otherwise", async () => {
  const cwd = worldFolder();
  writeFiles(cwd, {
    "tests/good.play": "\uFEFF@player Ann\r\nAnn> say hi\r\nAnn: You say\r\n",
    "tests/bad.play": "@player Ann\nAnn> look\nAnn: A palace\n",
  });
  const { code, stdout } = await runMummer(["test"], { cwd });
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /bad\.play:3: expected Ann to see\n {2}- A palace\n {2}but there was\n {2}\+ The start.*1 passed, 1 failed/s,
  );
});

test("a world runs beside a broken script, follows its files, and exports what was built in it", async () => {
  const world = worldFolder({
    "/start": '\uFEFFset_short("Old")\r\n',
    "/broken": "if then",
    "/kept": "\uFEFF-- é\r\n",
  });
  const data = tempFolder();
  const server = await spawnServer({ world, data, args: ["--watch"] });
  expect(server.output.stderr).toContain("/broken:1:");
  const ann = await Client.telnet(server.telnetPort);
  await ann.signUp("Ann");
  writeFiles(world, { "start.lua": 'set_short("New")\n' });
  await expect.poll(() => ann.ask("look", "Exits:"), { timeout: 15_000 }).toContain("New");
  await ann.ask(`claim ${server.claimCode}\r\ndig north Well`, "now leads");
  await ann.ask("shutdown", "The server is stopping.");
  expect((await server.exited).code).toBe(0);

  const out = tempFolder();
  await runMummer(["export", out, "--world", world, "--data", data]);
  expect(readFiles(out)).toMatchObject({
    "kept.lua": "\uFEFF-- é\r\n",
    "start.lua": 'set_short("New")\nadd_exit("north", "well")\n',
    "well.lua": expect.stringContaining('add_exit("south", "start")'),
  });
});
