// Scripts are moved between the nodes of a cluster, in the middle of play and while a node dies.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { play } from "../../src/cli/play/play.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { UNLIMITED } from "../support/market.ts";
import { runMummer, spawnServer } from "../support/process.ts";
import { useServices } from "../support/services.ts";
import { settingsFor, worldFolder } from "../support/stage.ts";
import { ClusterStage, StagedNode } from "./cluster-stage.ts";
import { Nodes, SLOWLY } from "./nodes.ts";

const services = useServices();

test("the whole game is played through moves of its town and of a running crypt", async (context) => {
  const { postgres, nats } = await services(context);
  const nodes = [new StagedNode(), new StagedNode(), new StagedNode()];
  onTestFinished(() => void nodes.map((node) => node.kill()));
  const mv = (paths: string) => `$&@player Wiz at /guild/yard as wizard\nWiz> mv ${paths}\nWiz: Moved\nWiz> quit\n`;
  const text = readFileSync(join(STARTER_WORLD, "tests/whole-game.play"), "utf8")
    .replace("Ann> talk chandler\nAnn> 2\n", mv("/town /city"))
    .replace("Ann> kill rat\n", mv("/city /town"))
    .replace("Ann> turn winch\n", mv("/crypt /vault") + mv("/town/chapel /city/chapel").slice(2));
  expect(text.match(/Wiz: Moved/g)).toHaveLength(4);
  const settings = { ...settingsFor(STARTER_WORLD), database_url: postgres.url, nats_url: nats.url, lease_seconds: 30 };
  const groups = ["/town", "/city", "player:ann", "/crypt", "/vault"];
  const { failure } = await play("whole-game", text, { settings }, () =>
    new ClusterStage(nodes, settings, groups).boot(),
  );
  expect(failure).toBeUndefined();
}, 120_000);

const TOWN = {
  "/start": 'add_exit("in", "/town/square")',
  "/town/square": 'set_short("The square") add_object("items/lamp")',
  "/town/items/lamp": `set_short("a lamp")
    add_action("rub", function(ob) state.n = (state.n or 0) + 1 tell(ob, "Rubs: " .. state.n .. ".") end)`,
};

test("a move outlasts backup and migrate, and is whole or undone if its node is killed", async (context) => {
  const given = await services(context);
  const world = worldFolder(TOWN, UNLIMITED);
  const [cwd, data] = [tempFolder(), tempFolder()];
  const alone = await spawnServer({ world, data });
  const first = await Client.telnet(alone.telnetPort);
  await first.signUp("Ann");
  await first.ask(`claim ${alone.claimCode}`, "admin");
  for (const [line, answer] of [
    ["in", "The square"],
    ["get lamp", "lamp"],
    ["rub", "Rubs: 1."],
    ["mv /town /t0", "Moved"],
  ])
    await first.ask(line, answer);
  const run = async (args: string[], env = {}) =>
    expect(await runMummer([...args, "--world", world], { cwd, env })).toMatchObject({ code: 0 });
  await run(["backup", "one.db", "--data", data]);
  await alone.kill("SIGKILL");
  await run(["restore", "one.db", "--data", "copy"]);
  await run(["migrate", "--data", "copy"], given.env);

  const nodes = new Nodes(given, world);
  await Promise.all([nodes.start("n1"), nodes.start("n2")]);
  await nodes.balanced(2);
  const mover = await nodes.homeOf("player:ann");
  const survivor = mover === "n1" ? "n2" : "n1";
  const ann = await nodes.telnet(survivor);
  expect(await ann.logIn("Ann")).toContain("The square");
  for (let n = 0; n < 3; n++) {
    await ann.ask(`mv /t${n} /t${n + 1}`, "Moved");
    await ann.ask("rub", `Rubs: ${n + 2}.`);
  }
  for (let n = 3; n < 20; n++) ann.send(`mv /t${n} /t${n + 1}`);
  await ann.expect("Moved /t4 ");
  await nodes.named.get(mover).kill("SIGKILL");
  await nodes.balanced(1);

  const again = await nodes.telnet(survivor);
  await again.logIn("Ann");
  again.send("rub");
  await again.expect("Rubs: 5.", SLOWLY.timeout);
  const where = await again.ask('eval find("/town/square").id .. " " .. find_all("/town/items/lamp")[1].id', /lamp#/);
  const [, top] = /(\/t\d+)\/square \1\/items\/lamp#/.exec(where) ?? [];
  await again.ask(`mv ${top} /town`, "2 scripts and 2 objects");
  expect(nodes.faults()).toEqual([]);
}, 180_000);
