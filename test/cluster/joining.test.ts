// What it takes to start a node: settings, versions, credentials, TLS, and a world from a data folder.

import { spawn } from "node:child_process";
import { chmodSync, chownSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findNats } from "../../src/cluster/local/nats.ts";
import { freePort } from "../../src/cluster/local/service.ts";
import { openPostgresStore } from "../../src/store/postgres-store.ts";
import { certificate } from "../support/certificate.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { runMummer, spawnServer } from "../support/process.ts";
import { query, useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";

const services = useServices();

async function refusal(env, ...args) {
  const flags = ["--world", worldFolder(), "--telnet-port=0", "--http-port=0", ...args];
  const { code, stderr } = await runMummer(["serve", ...flags], { env });
  expect(code).toBe(1);
  return stderr;
}

function withPassword(url, password) {
  return Object.assign(new URL(url), { password }).href;
}

test("half of a cluster's settings is refused", async () => {
  expect(await refusal({}, "--role", "gateway")).toContain("needs both --database-url and --nats-url");
  expect(await refusal({}, "--nats-url", "nats://127.0.0.1:1")).toContain("needs both --database-url and --nats-url");
  const malformed = await refusal({ MUMMER_DATABASE_URL: "mysql://me:hunter2@127.0.0.1/game" });
  expect(malformed).toContain("MUMMER_DATABASE_URL must be a URL like postgres://");
  expect(malformed).not.toContain("hunter2");
});

test("a wrong password for either service is refused, and not shown", async (context) => {
  const { env } = await services(context);
  for (const [name, url] of Object.entries(env)) {
    const message = await refusal({ ...env, [name]: withPassword(url, "hunter2") });
    expect(message).toMatch(
      name.includes("NATS") ? /Cannot use the NATS .*Authorization/ : /Cannot use the PostgreSQL .*password/,
    );
    expect(message).not.toContain("hunter2");
  }
});

test("a node of another protocol is refused while the others run", async (context) => {
  const { env, postgres } = await services(context);
  await (await openPostgresStore(postgres.url)).close();
  await query(postgres.url, "INSERT INTO mummer.leases VALUES ('other', 99, now() + interval '1 hour', 0)");
  expect(await refusal(env)).toContain("The cluster's nodes speak protocol 99, and this version of Mummer speaks 3.");
  await query(postgres.url, "UPDATE mummer.leases SET expires = now()");
  expect((await spawnServer({ world: worldFolder(), env })).claimCode).toBeDefined();
});

test("both services can be reached over TLS, and a certificate that cannot be verified is refused", async (context) => {
  const { env, postgres } = await services(context);
  const { certFile, keyFile } = certificate(context);
  const port = await freePort();
  const flags = [
    "-a",
    "127.0.0.1",
    "-p",
    String(port),
    "--auth",
    "sesame",
    "--tls",
    "--tlscert",
    certFile,
    "--tlskey",
    keyFile,
  ];
  const nats = spawn(findNats(), flags);
  onTestFinished(() => void nats.kill());
  await new Promise((resolve) => nats.stderr.on("data", (text) => /Server is ready/.test(text) && resolve(0)));
  const [{ data_directory }] = await query(postgres.url, "SHOW data_directory");
  const { uid, gid } = statSync(data_directory);
  for (const path of [dirname(keyFile), certFile, keyFile]) chownSync(path, uid, gid);
  chmodSync(keyFile, 0o600);
  for (const [name, value] of Object.entries({ ssl_cert_file: certFile, ssl_key_file: keyFile, ssl: "on" })) {
    await query(postgres.url, `ALTER SYSTEM SET ${name} = '${value}'`);
  }
  await postgres.stop();
  await postgres.start();
  onTestFinished(() => query(postgres.url, "ALTER SYSTEM RESET ALL").then(() => {}));

  const secure = {
    MUMMER_DATABASE_URL: `${env.MUMMER_DATABASE_URL}?sslmode=verify-full&sslrootcert=${certFile}`,
    MUMMER_NATS_URL: `tls://sesame@127.0.0.1:${port}`,
    MUMMER_NATS_CA: certFile,
  };
  expect(await refusal({ ...secure, MUMMER_NATS_CA: "" })).toMatch(/NATS .*self.signed/);
  expect(await refusal({ ...secure, MUMMER_DATABASE_URL: `${env.MUMMER_DATABASE_URL}?sslmode=verify-full` })).toMatch(
    /PostgreSQL .*self.signed/,
  );
  expect(await refusal({ ...env, MUMMER_NATS_URL: env.MUMMER_NATS_URL.replace("nats:", "tls:") })).toContain(
    "Cannot use the NATS",
  );
  const server = await spawnServer({ world: worldFolder(), env: secure });
  await (await Client.telnet(server.telnetPort)).signUp("Ann");
  const links =
    "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name LIKE 'mummer %'";
  expect(await query(postgres.url, links)).toEqual([{ ssl: true }]);
});

test("a world moves from its data folder into PostgreSQL, with its open conversation", async (context) => {
  const { env } = await services(context);
  const script =
    'add_action("count", nil, function() state.n = (state.n or 0) + 1 local n = state.n self.say(n + self.askNumber("Plus?", 0, 0, 99) .. " in all") end)';
  const folders = { world: worldFolder({ "/start": script }), data: tempFolder() };
  const migrate = (data = folders.data) => runMummer(["migrate", "--world", folders.world, "--data", data], { env });
  const alone = await spawnServer(folders);
  const before = await Client.telnet(alone.telnetPort);
  await before.signUp("Ann");
  await before.ask("count", "Plus?");
  expect((await migrate()).stderr).toMatch(/in use/);
  await alone.kill("SIGTERM");
  expect((await migrate(tempFolder())).code).toBe(1);
  expect((await migrate()).stdout).toMatch(/^Copied \d+ records/);
  expect((await migrate()).stderr).toContain("already holds a world");

  const node = await spawnServer({ world: folders.world, env });
  const after = await Client.telnet(node.telnetPort);
  await after.ask("connect Ann open sesame", "Plus?");
  await after.ask("41", "42 in all");
  await after.ask("count\r\n5", "7 in all");
});
