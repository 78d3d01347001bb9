import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../src/cli/play/stage.ts";
import { tempFolder } from "../support/folders.ts";
import { runMummer } from "../support/process.ts";
import { settingsFor } from "../support/stage.ts";

const FILES = {
  "town/square.lua": `set_short("Square") add_exit("south", "inn") add_landmark("gate", "north")
    function long() return "It is " .. scenario("season") .. ". Bells: " .. (state.bells or 0) end
    function exports.ring() state.bells = (state.bells or 0) + 1 sleep(10) end`,
  "town/inn.lua":
    'set_short("Inn") function on_create() state.season = scenario("season") end function long() return "Built in " .. state.season end',
  "town/rink.lua": 'set_short("Rink")',
  "town/npcs/skater.lua": 'set_short("a skater")',
  "setup/scenario.json":
    '{"type": "pick", "choices": [{"type": "def", "values": {"season": "summer"}}, {"type": "def", "weight": 0, "values": {"season": "winter"}}]}',
  "setup/setup.json": `[
    {"type": "map_insert", "when": {"season": "winter"}, "path": "/town/rink", "landmark": "gate"},
    {"type": "call", "target": "/town/square", "function": "ring"},
    {"type": "spawn", "path": "/town/npcs/skater", "landmark": "gate"}]`,
};

function world(toml = "", changes = {}) {
  return tempFolder({ ...FILES, ...changes, "mummer.toml": `start = "/town/square"\nscenario = "/setup"\n${toml}` });
}

async function open(folder: string) {
  const stage = await Stage.open({ settings: settingsFor(folder) });
  onTestFinished(() => stage.close());
  return stage;
}

test("the world's scenario runs once, and players wait in the start room until it has", async () => {
  const stage = await open(world());
  const ann = await stage.join("Ann");
  expect(await ann.type("south")).toContain("still being set up");
  await stage.wait(10);
  expect(ann.take()).toContain("The world is ready.");
  expect(await ann.type("south")).toContain("Built in summer");
  await stage.restart();
  expect((await stage.join("Bob")).take()).toBe("Square\nIt is summer. Bells: 1\nExits: south\nHere: a skater.\n");
  expect(stage.errors).toEqual([]);
});

test("a restart halfway goes on with the task that was waiting, and repeats none", async () => {
  const stage = await open(world());
  await stage.restart(4);
  const wiz = await stage.join("Wiz", { role: "wizard" });
  expect(await wiz.type("scenario")).toContain("It is being carried out.");
  await stage.wait(6);
  expect(wiz.take()).toContain("The world is ready.");
  expect(await wiz.type("look")).toContain("Bells: 1\nExits: south\nHere: a skater.\n");
  expect(await wiz.type("scenario")).toContain("call ring of /town/square: ok");
  expect(await wiz.type("scenario")).toContain("It has been carried out.");
});

test("one that the first format stored halfway goes on with the next task", async () => {
  const stage = await open(world("lobby = true"));
  const { journal, scenario } = stage.world;
  journal.put("world", "scenario", { ...scenario.record, phase: "running", outcomes: ["unknown"], runner: "old" });
  await stage.restart();
  expect((await stage.join("Ann")).take()).toContain("Bells: 0\nExits: south\nHere: a skater.\n");
  expect(stage.world.scenario.record).toMatchObject({ phase: "done", outcomes: ["unknown", "ok"] });
});

test("in the lobby a wizard reviews and changes the values first, over a restart too", async () => {
  const stage = await open(world("lobby = true\nscenario_seed = 7"));
  let wiz = await stage.join("Wiz", { role: "wizard" });
  const shown = await wiz.type("scenario show");
  expect(shown).toContain('the seed 7.\nValues:\n  season = "summer"\nTasks:\n  call ring of /town/square\n');
  expect(await wiz.type("scenario set season=winter")).toContain("insert /town/rink at gate");
  await stage.restart(1000);

  wiz = await stage.join("Wiz");
  const ann = await stage.join("Ann");
  expect(await ann.type("south")).toContain("still being set up");
  expect(await ann.type("scenario run")).toContain("You cannot");
  await wiz.type("scenario run");
  expect(await wiz.type("scenario run")).toContain("already been run");
  await stage.wait(10);
  expect(wiz.take()).toContain("Scenario tasks: 3 ok, 0 failed.");
  expect(await ann.type("north", "south", "south")).toMatch(/Rink.*It is winter.*Built in winter/s);
  expect(await wiz.type("scenario set season summer")).toContain("already been run");
  expect(stage.errors).toEqual([]);
});

test("a faulty scenario is reported, and the world runs without it", async () => {
  const stage = await open(
    world("", { "setup/setup.json": '{"type": "include", "file": "setup.json"}', "town/inn.lua": 'set_short("Inn")' }),
  );
  expect(stage.errors).toEqual([expect.stringContaining("/setup/setup.json:1: the files include one another")]);
  expect(await (await stage.join("Ann")).type("south")).toContain("Inn");
});

test("mummer scenario prints what would happen, for a folder or a file, inside a world or not", async () => {
  const cwd = world();
  const expected = `Seed: 3
Values:
  season = "winter"
Tasks:
  1. insert /town/rink at gate
  2. call ring of /town/square
  3. spawn /town/npcs/skater at gate
`;
  for (const target of ["setup", "setup/scenario.json"]) {
    expect(await runMummer(["scenario", target, "--seed", "3", "--set", "season=winter"], { cwd })).toEqual({
      code: 0,
      stdout: expected,
      stderr: "",
    });
  }
  const alone = tempFolder({
    "one.json": '{"type": "def", "values": {"n": 1}}',
    "bad.json": '[\n{"type": "def", "values": {}, "chance": 50}]',
  });
  expect((await runMummer(["scenario", "one.json"], { cwd: alone })).stdout).toMatch(
    /^Seed: \d+\nValues:\n {2}n = 1\n/,
  );
  expect(await runMummer(["scenario", "bad.json"], { cwd: alone })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("bad.json:2: chance should be from 0 to 1"),
  });
});

test("mummer check covers scenarios and field sets", async () => {
  expect(await runMummer(["check"], { cwd: world() })).toMatchObject({ code: 0 });
  const cwd = world("", {
    "setup/setup.json": `[
      {"type": "spawn", "path": "/town/npcs/skater", "landmark": "gaet"},
      {"type": "call", "target": "/town/square", "function": "rnig", "when": {"season": "autumn"}}]`,
    "town/fieldsets/a.lua": 'fieldset{rooms = {"~/cellar"}, scenario = "~/plan"}',
    "town/fieldsets/b.lua": 'fieldset{rooms = {"~/rink"}, scenario = "~/odds"}',
    "town/odds/scenario.json": '[\n{"type": "def", "values": {}, "chance": 50}]',
  });
  const { code, stdout, stderr } = await runMummer(["check"], { cwd });
  expect(code).toBe(1);
  for (const fault of [
    'setup/setup.json:2: no room has the landmark "gaet"',
    "setup/setup.json:3: call: /town/square has no export rnig",
    'setup/setup.json:3: when: no def sets season to "autumn"; it can be "summer", "winter"',
    "town/fieldsets/a.lua:1: fieldset: no room at /town/cellar",
    "town/fieldsets/a.lua:1: fieldset: there is no scenario.json or setup.json in /town/plan",
    "town/odds/scenario.json:2: chance should be from 0 to 1",
  ]) {
    expect(stdout + stderr).toContain(fault);
  }
});

test("a mistyped key is pointed out, in the lobby and on the command line", async () => {
  const cwd = world("lobby = true");
  const wiz = await (await open(cwd)).join("Wiz", { role: "wizard" });
  expect(await wiz.type("scenario set season winter")).not.toContain("Note:");
  expect(await wiz.type("scenario set seasn winter")).toContain("no value called seasn");
  const { stderr } = await runMummer(["scenario", "setup", "--set", "seasn=winter", "season=winter"], { cwd });
  expect(stderr).toBe("Note: no def sets seasn.\n");
});

test("the check finds a field set whose exit lies in another", async () => {
  const cwd = world("", {
    "pit/a.lua": "",
    "pit/b.lua": "",
    "pit/fieldsets/a.lua": 'fieldset{rooms = {"~/a"}, exit = "~/b"}',
    "pit/fieldsets/b.lua": 'fieldset{rooms = {"~/b"}}',
  });
  const { stdout } = await runMummer(["check"], { cwd });
  expect(stdout).toContain("pit/fieldsets/a.lua:1: fieldset: the exit /pit/b belongs to a field set");
});
