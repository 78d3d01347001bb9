// Plays every gameplay transcript as it is, with its areas, players and connections dealt out among three nodes.

import { readdirSync, readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { play } from "../../src/play/play.ts";
import { parseTranscript } from "../../src/play/transcript.ts";
import { areaOf, playerId } from "../../src/protocol/ids.ts";
import { useServices } from "../support/services.ts";
import { settingsFor, worldFolder } from "../support/stage.ts";
import { ClusterStage, StagedNode } from "./cluster-stage.ts";

const folder = new URL("../gameplay/", import.meta.url);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".play"));
const services = useServices();
const nodes = [new StagedNode(), new StagedNode(), new StagedNode()];

afterAll(() => {
  for (const node of nodes) node.kill();
});

test.for(files.sort())("%s", async (name, context) => {
  const { postgres, nats } = await services(context);
  const text = readFileSync(new URL(name, folder), "utf8");
  const steps = parseTranscript(name, text);
  const areas = steps.flatMap((step) => (step.does === "script" ? [areaOf(step.path)] : []));
  const players = steps.flatMap((step) => (step.does === "join" ? [playerId(step.name)] : []));
  const groups = [...new Set([...areas, ...players, "", "/std"])];
  const settings = { ...settingsFor(worldFolder()), database_url: postgres.url, nats_url: nats.url, lease_seconds: 30 };
  const { failure } = await play(name, text, { settings }, () => new ClusterStage(nodes, settings, groups).boot());
  expect(failure).toBeUndefined();
});
