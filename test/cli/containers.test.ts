// The Dockerfile's health check, run without Docker.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openStage } from "../session/stage.ts";
import { certificate } from "../support/certificate.ts";
import { writeFiles } from "../support/folders.ts";
import { spawnServer } from "../support/process.ts";
import { worldFolder } from "../support/stage.ts";

async function healthCheck(env: Record<string, string>) {
  const [file, ...args] = JSON.parse(/^HEALTHCHECK.*\n +CMD (.*)/m.exec(readFileSync("Dockerfile", "utf8"))?.[1]);
  const [code] = await once(spawn(file, args, { env: { PATH: process.env.PATH, ...env }, stdio: "ignore" }), "exit");
  return code;
}

test.for([
  ["variables", false],
  ["variables", true],
  ["mummer.toml", false],
  ["mummer.toml", true],
])("the health check finds a server by its %s, with TLS %s", async ([source, hasTls], context) => {
  const files = hasTls ? certificate(context) : undefined;
  const world = worldFolder();
  const configure = (http_port: number) => {
    const tls = files && { tls_cert: files.certFile, tls_key: files.keyFile, telnet_tls_port: 0 };
    const settings = Object.entries({ http_port, ...tls });
    if (source === "variables") {
      const variables = settings.map(([key, value]) => [`MUMMER_${key.toUpperCase()}`, String(value)]);
      return { MUMMER_WORLD: world, ...Object.fromEntries(variables) };
    }
    const lines = settings.map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
    writeFiles(world, { "mummer.toml": ['start = "/start"', ...lines].join("\n") });
    return { MUMMER_WORLD: world };
  };
  const server = await spawnServer({ env: configure(0) });
  const env = configure(Number(/^ +https?:\S+:(\d+)\/$/m.exec(server.output.stdout)?.[1]));
  // The image's own setting, which the server is not given so that it stays on loopback.
  expect(await healthCheck({ ...env, MUMMER_HOST: "0.0.0.0" })).toBe(0);
});

test("the health check fails while the world is not ready", async () => {
  const { httpPort, status } = await openStage();
  const env = { MUMMER_HTTP_PORT: String(httpPort) };
  expect(await healthCheck(env)).toBe(0);
  status.ready = false;
  expect(await healthCheck(env)).toBe(1);
});
