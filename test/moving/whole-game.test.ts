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
/** The chandler waits for her answer. */
const MID_TALK = "Ann> talk chandler\nAnn> 2\n";

const QUIET_MOVE = "@player Wiz at /guild/yard as wizard\nWiz> mv /town /burg\nWiz: Moved\nWiz! Warning\nWiz> quit\n";
const CRASHES = `@player Wiz at /guild/yard as wizard
@restart
@player Wiz
Wiz> eval find("/town/cellar")
Wiz: /burg/cellar
@restart
@player Wiz
Wiz> eval find("/town/cellar")
Wiz: /city/cellar
Wiz> mv /burg /city
Wiz: There is no script or folder at /burg
Wiz> quit
@connect Ann
Ann> connect Ann beeswax9
Ann> journal
Ann: Kill cellar rats (1/3)
Ann> equipment
Ann: a waxed jerkin
`;

test("with kill -9 just before the move's commit, and then just after it", async () => {
  const nodes = [new StagedNode()];
  onTestFinished(() => nodes[0].kill());
  const settings = { ...settingsFor(STARTER_WORLD), data: tempFolder() };
  const stage = new ClusterStage(nodes, settings, []);
  const restart = stage.restart.bind(stage);
  // The transcript's first two restarts are the crashes.
  const crashes = ["before", "after"];
  stage.restart = async (seconds) => {
    if (crashes.length === 0) return restart(seconds);
    await nodes[0].order("dieAtScripts", crashes.shift());
    stage.seats.get("wiz").send("mv /burg /city");
    expect(await nodes[0].exited).toBe("SIGKILL");
    nodes[0] = new StagedNode();
    await stage.boot();
  };
  const text = GAME.replace(MID_TALK, MID_TALK + QUIET_MOVE).replace(MID_QUEST, MID_QUEST + CRASHES);
  const { failure } = await play("whole-game", text, { settings }, () => stage.boot());
  expect([failure, crashes]).toEqual([undefined, []]);
});

test("from a first start, with the folder renamed on disk and no script changed", async () => {
  const world = tempFolder();
  cpSync(STARTER_WORLD, world, { recursive: true });
  renameSync(join(world, "town"), join(world, "city"));
  appendFileSync(join(world, "mummer.toml"), '\n[moved]\n"/town" = "/city"\n');
  expect((await play("whole-game", GAME, { settings: settingsFor(world) })).failure).toBeUndefined();
});
