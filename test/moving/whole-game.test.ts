// The starter's town is moved in the middle of the whole-game transcript, and the server is killed as it happens.

import { appendFileSync, cpSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { play } from "../../src/cli/play/play.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { ClusterStage, StagedNode } from "../cluster/cluster-stage.ts";
import { tempFolder } from "../support/folders.ts";
import { settingsFor } from "../support/stage.ts";

const GAME = readFileSync(join(STARTER_WORLD, "tests/whole-game.play"), "utf8");
/** Ann has killed one of three rats, behind a trapdoor that she unlocked, in a jerkin from the town's shop. */
const MID_QUEST = "Ann> kill rat\n@wait 8\n";

function withInterlude(after: string, interlude: string): string {
  expect(GAME).toContain(after);
  return GAME.replace(after, after + interlude);
}

test.each(["before", "after"])("with kill -9 just %s the move's commit", async (when) => {
  const nodes = [new StagedNode()];
  onTestFinished(() => nodes[0].kill());
  const settings = { ...settingsFor(STARTER_WORLD), data: tempFolder() };
  const stage = new ClusterStage(nodes, settings, []);
  const restart = stage.restart.bind(stage);
  // The transcript's first restart is the crash.
  stage.restart = async () => {
    await nodes[0].order("dieAtScripts", when);
    stage.seats.get("wiz").send("mv /town /city");
    expect(await nodes[0].exited).toBe("SIGKILL");
    nodes[0] = new StagedNode();
    stage.restart = restart;
    await stage.boot();
  };
  const interlude = `@player Wiz at /guild/yard as wizard
@restart
@player Wiz
Wiz> mv /town /city
Wiz: ${when === "before" ? "Moved /town to /city" : "There is no script or folder at /town"}
Wiz> eval find("/town/cellar")
Wiz: /city/cellar
Wiz> quit
@connect Ann
Ann> connect Ann beeswax9
Ann> journal
Ann: Kill cellar rats (1/3)
Ann> equipment
Ann: a waxed jerkin
`;
  const { failure } = await play("whole-game", withInterlude(MID_QUEST, interlude), { settings }, () => stage.boot());
  expect(failure).toBeUndefined();
});

test("while the chandler waits for an answer", async () => {
  const interlude = "@player Wiz at /guild/yard as wizard\nWiz> mv /town /city\nWiz: Moved\nWiz! Warning\nWiz> quit\n";
  const text = withInterlude("Ann> talk chandler\nAnn> 2\n", interlude);
  expect((await play("whole-game", text, { settings: settingsFor(STARTER_WORLD) })).failure).toBeUndefined();
});

test("from a first start, with the folder renamed on disk and no script changed", async () => {
  const world = tempFolder();
  cpSync(STARTER_WORLD, world, { recursive: true });
  renameSync(join(world, "town"), join(world, "city"));
  appendFileSync(join(world, "mummer.toml"), '\n[moved]\n"/town" = "/city"\n');
  expect((await play("whole-game", GAME, { settings: settingsFor(world) })).failure).toBeUndefined();
});
