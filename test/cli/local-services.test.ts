import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished, test } from "vitest";
import { planPorts } from "../../src/cluster/local/nodes.ts";
import { startPostgres } from "../../src/cluster/local/postgres.ts";
import { tempFolder } from "../support/folders.ts";
import { runMummer } from "../support/process.ts";
import { needsServices, query, serviceFolder, useServices } from "../support/services.ts";

const services = useServices();

test("PostgreSQL comes back at the same address with its rows, and wants its password", async (context) => {
  const { postgres } = await services(context);
  await query(postgres.url, "CREATE TABLE kept AS SELECT 'я' AS letter");
  await postgres.stop();
  await expect(query(postgres.url, "SELECT 1")).rejects.toThrow("ECONNREFUSED");
  await postgres.start();
  expect(await query(postgres.url, "SELECT * FROM kept")).toEqual([{ letter: "я" }]);
  expect(await query(postgres.url, "SHOW listen_addresses")).toEqual([{ listen_addresses: "127.0.0.1" }]);
  await expect(query(postgres.url.replace("@", "x@"), "SELECT 1")).rejects.toThrow("password authentication failed");
});

test("NATS comes back at the same address, and wants its password, which is not among its arguments", async (context) => {
  const { nats } = await services(context);
  const { host, username: user, password: pass } = new URL(nats.url);
  await nats.stop("SIGKILL");
  await expect(connect({ servers: host, user, pass })).rejects.toThrow(/refused/i);
  await nats.start();
  const connection = await connect({ servers: host, user, pass });
  expect(connection.info?.host).toBe("127.0.0.1");
  await connection.close();
  await expect(connect({ servers: host })).rejects.toThrow("Authorization");
  expect(readFileSync(`/proc/${nats.pid}/cmdline`, "utf8")).not.toContain(pass);
});

test("a folder is initialised once, and serves one PostgreSQL at a time", async (context) => {
  needsServices(context);
  const folder = join(serviceFolder(), "my data", "postgres");
  const first = await startPostgres(folder);
  onTestFinished(() => first.stop());
  await query(first.url, "CREATE TABLE kept AS SELECT 7 AS number");
  await expect(startPostgres(folder)).rejects.toThrow(/PostgreSQL did not start.*already exists/s);
  await first.stop();
  const second = await startPostgres(folder);
  onTestFinished(() => second.stop());
  expect(await query(second.url, "SELECT * FROM kept")).toEqual([{ number: 7 }]);
});

test.runIf(process.getuid?.() === 0)("root is told which folder keeps the user postgres out", async (context) => {
  needsServices(context);
  const closed = tempFolder();
  await expect(startPostgres(join(closed, "data", "postgres"))).rejects.toThrow(`may not enter ${closed}.`);
});

test("ports count up, except 0, and may not meet", () => {
  expect(planPorts({ telnet_port: 4000, http_port: 0 }, 2)).toEqual([
    { telnet_port: 4000, http_port: 0 },
    { telnet_port: 4001, http_port: 0 },
  ]);
  expect(() => planPorts({ telnet_port: 4000, telnet_tls_port: 4001 }, 2)).toThrow("would both reach 4001");
  expect(() => planPorts({ http_port: 65_535 }, 2)).toThrow("http_port would pass 65535");
});

test.each(["0", "2.5", "many"])("mummer cluster refuses --nodes %s", async (count) => {
  const { code, stderr } = await runMummer(["cluster", "--nodes", count]);
  expect([code, stderr]).toEqual([1, `error: --nodes must be a whole number from 1 to 16, not '${count}'.\n`]);
});
