// Starts what docker-compose.yml describes, with its own commands, settings and health checks, but without Docker.
// Only addresses and paths are changed: each container's ports become free ones on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { findNats } from "../../src/cluster/local/nats.ts";
import { startPostgres } from "../../src/cluster/local/postgres.ts";
import { freePort } from "../../src/cluster/local/service.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { needsServices, query, serviceFolder } from "../support/services.ts";

const DOCKERFILE = readFileSync("Dockerfile", "utf8");
const instruction = (pattern: RegExp) => JSON.parse(pattern.exec(DOCKERFILE)[1]);
const IMAGE = {
  command: [...instruction(/^ENTRYPOINT (.*)/m), ...instruction(/^CMD (.*)/m)],
  healthCheck: instruction(/^HEALTHCHECK.*\n +CMD (.*)/m),
};

function composed(variables: Record<string, string>) {
  const text = readFileSync("docker-compose.yml", "utf8");
  const filled = text.replace(/\$\{(\w+):-(.*?)\}/g, (_, name, fallback) => variables[name] ?? fallback);
  return parse(filled, { merge: true }).services;
}

function run([file, ...args], env = {}) {
  const child = spawn(file, args, { env: { PATH: process.env.PATH, ...env }, stdio: ["ignore", "pipe", "ignore"] });
  const started = { child, output: "", exited: once(child, "exit").then(([code]) => code) };
  child.stdout.on("data", (text) => (started.output += text));
  onTestFinished(() => void child.kill("SIGKILL"));
  return started;
}

const untilHealthy = (check, env = {}) =>
  expect.poll(() => run(check, env).exited, { timeout: 60_000, interval: 500 }).toBe(0);

/** The database was made earlier, with another password, as after a change to `.env`. */
async function startDatabase({ postgres, "postgres-password": passwordSetter }) {
  const database = await startPostgres(join(serviceFolder(), "postgres"));
  onTestFinished(() => database.stop());
  await query(database.url, `CREATE DATABASE ${postgres.environment.POSTGRES_USER}`);
  const { port: PGPORT, password: PGPASSWORD } = new URL(database.url);
  await untilHealthy(postgres.healthcheck.test.slice(1), { PGPORT });
  expect(await run(passwordSetter.command, { PGPORT, PGPASSWORD }).exited).toBe(0);
  return PGPORT;
}

async function startBroker({ command, healthcheck }) {
  const [port, monitor] = [await freePort(), await freePort()];
  const moved = (words) => words.map((word) => word.replace("8222", monitor));
  run([findNats(), ...moved(command), "--addr=127.0.0.1", `--port=${port}`]);
  await untilHealthy(moved(healthcheck.test.slice(1)));
  return port;
}

test("WORLD may be a folder's bare name, which the short form of a volume would take for a volume's", () => {
  const mounts = Object.values(composed({ WORLD: "my-world" })).flatMap(({ build, volumes }) =>
    build ? volumes[0] : [],
  );
  expect(mounts).toEqual(Array(4).fill(expect.objectContaining({ type: "bind", source: "my-world" })));
});

test("its services start in its order, and players on both gateways outlast a world node", async (context) => {
  needsServices(context);
  const services = composed({ POSTGRES_PASSWORD: "fresh1", NATS_PASSWORD: "fresh2" });
  const ports = { "postgres:5432": await startDatabase(services), "nats:4222": await startBroker(services.nats) };
  const nodes = {};
  for (const [name, { build, environment, volumes, depends_on }] of Object.entries(services)) {
    if (!build) continue;
    expect(["postgres-password", "nats", ...Object.keys(nodes)]).toEqual(
      expect.arrayContaining(Object.keys(depends_on)),
    );
    const { source } = volumes.find(({ type, target }) => type === "bind" && target === environment.MUMMER_WORLD);
    const env = {
      ...JSON.parse(JSON.stringify(environment).replace(/(?<=@)\w+:\d+/g, (at) => `127.0.0.1:${ports[at]}`)),
      MUMMER_WORLD: source,
      MUMMER_DATA: tempFolder(),
      MUMMER_TELNET_PORT: await freePort(),
      MUMMER_HTTP_PORT: await freePort(),
    };
    nodes[name] = Object.assign(run(IMAGE.command, env), { port: env.MUMMER_TELNET_PORT });
    await untilHealthy(IMAGE.healthCheck, env);
  }
  expect(services.world1.depends_on["postgres-password"].condition).toBe("service_completed_successfully");

  const published = Object.keys(nodes).filter((name) => services[name].ports);
  expect(published).toEqual(["gateway1", "gateway2"]);
  const [ann, bob] = await Promise.all(published.map((name) => Client.telnet(nodes[name].port)));
  await ann.signUp("Ann");
  await bob.signUp("Bob");
  await ann.ask(/claim \S+/.exec(nodes.gateway1.output)[0], "now an admin");
  await ann.ask("nodes", /world1 \(world.*world2 \(world.*gateway1 \(gateway.*gateway2 \(gateway/s);
  nodes.world1.child.kill("SIGTERM");
  expect(await nodes.world1.exited).toBe(0);
  ann.send("say Still here?");
  await bob.expect("Still here?");
}, 120_000);
