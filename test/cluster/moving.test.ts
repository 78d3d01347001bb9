// The starter's town goes to another node's area while one of its NPCs waits for an answer, and comes back.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { play } from "../../src/cli/play/play.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { useServices } from "../support/services.ts";
import { settingsFor } from "../support/stage.ts";
import { ClusterStage, StagedNode } from "./cluster-stage.ts";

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
