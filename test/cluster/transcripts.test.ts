// Plays the gameplay and starter world transcripts as they are, with their areas, players and connections on three nodes.
// All of them take five minutes, so `npm test` plays a sample, and `npm run chaos` sets CLUSTER_TRANSCRIPTS=all.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { play } from "../../src/cli/play/play.ts";
import { parseTranscript } from "../../src/cli/play/transcript.ts";
import { areaOf, playerId } from "../../src/protocol/ids.ts";
import { useServices } from "../support/services.ts";
import { settingsFor, worldFolder } from "../support/stage.ts";
import { ClusterStage, StagedNode } from "./cluster-stage.ts";

const folder = new URL("../gameplay/", import.meta.url);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".play"));
const starter = new URL("../../world-scripts/", import.meta.url);
const STARTER_AREAS = ["/town", "/guild", "/fen", "/crypt", "/isle", "/wild"];
/** A transcript waits for three processes at each step, and the first also starts them. */
const LONG = { timeout: 180_000 };
const services = useServices();
const nodes = [new StagedNode(), new StagedNode(), new StagedNode()];

afterAll(() => {
  for (const node of nodes) node.kill();
});

async function playOnThree(context, file: URL, world: string, areasOnDisk: string[] = []) {
  const { postgres, nats } = await services(context);
  const name = context.task.name;
  const text = readFileSync(file, "utf8");
  const steps = parseTranscript(name, text);
  const areas = steps.flatMap((step) => (step.does === "script" ? [areaOf(step.path)] : []));
  const players = steps.flatMap((step) => (step.does === "join" ? [playerId(step.name)] : []));
  const groups = [...new Set([...areasOnDisk, ...areas, ...players, "", "/std"])];
  const settings = { ...settingsFor(world), database_url: postgres.url, nats_url: nats.url, lease_seconds: 30 };
  const { failure } = await play(name, text, { settings }, () => new ClusterStage(nodes, settings, groups).boot());
  expect(failure).toBeUndefined();
}

/** The whole game, its borders, two of the staff's tools that reach across nodes the most, and every sixteenth of the rest. */
function isPlayed(name: string, index: number) {
  return (
    process.env.CLUSTER_TRANSCRIPTS === "all" ||
    /^(staff\/(mv|areas)|whole-game|borders)\./.test(name) ||
    index % 16 === 0
  );
}

test.for(files.sort().filter(isPlayed))("%s", LONG, (name, context) =>
  playOnThree(context, new URL(name, folder), worldFolder()),
);

test.for(readdirSync(new URL("tests/", starter)).filter(isPlayed))("the starter world's %s", LONG, (name, context) =>
  playOnThree(context, new URL(`tests/${name}`, starter), fileURLToPath(starter), STARTER_AREAS),
);
