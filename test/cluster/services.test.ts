// PostgreSQL and NATS as owners really have them: set up in other ways, stalled, or out of one node's reach.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { startNats } from "../../src/cluster/local/nats.ts";
import { folderWith, freePort, searchPath } from "../../src/cluster/local/service.ts";
import { openPostgresStore } from "../../src/store/postgres-store.ts";
import { cableTo } from "../support/cable.ts";
import { tempFolder } from "../support/folders.ts";
import { UNLIMITED } from "../support/market.ts";
import { freeze, query, serviceFolder, useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { holding, queued } from "./huddle.ts";
import { Nodes, SLOWLY } from "./nodes.ts";

const services = useServices();
const LONG = { timeout: 120_000 };
const COUNTER = `add_action("count", nil, function(ob) state.n = (state.n or 0) + 1 tell(ob, "Count " .. state.n .. ".") end)
  add_action("pay", nil, function(ob) sleep(0.2) tell(ob, "Paid: " .. tostring(self.exchange(1))) end)`;

const nodesOn = (given, limits = "") => new Nodes(given, worldFolder({ "/start": COUNTER }, UNLIMITED + limits));
const logOf = (nodes, name) => nodes.named.get(name).output.stderr;

async function player(nodes, node: string, name = "Ann") {
  const client = await nodes.telnet(node);
  await client.signUp(name);
  return client;
}

test("a PostgreSQL that stalls for longer than a lease pauses the world, and no more", LONG, async (context) => {
  const given = await services(context);
  const nodes = await nodesOn(given).startThree();
  const ann = await player(nodes, "n1");
  const thaw = freeze(given.postgres);
  ann.send("count");
  await ann.expect("The world is paused");
  await expect.poll(() => Promise.all(["n2", "n3"].map((name) => nodes.ready(name))), SLOWLY).toEqual([false, false]);
  thaw();
  await ann.expect("Count 1.");
  await expect.poll(() => Promise.all(["n2", "n3"].map((name) => nodes.ready(name))), SLOWLY).toEqual([true, true]);
  await ann.ask("count", "Count 2.");
  expect(nodes.all.map(({ output }) => output.stderr).join()).not.toMatch(/drops its memory|has gone/);
});

test("a call does not run out of time while the world is paused", LONG, async (context) => {
  const given = await services(context);
  const nodes = nodesOn(given, "call_seconds = 5\n");
  await nodes.start("n1");
  const ann = await player(nodes, "n1");
  await holding(given.postgres.url);
  ann.send("pay");
  await queued(given.postgres.url, 1);
  await given.postgres.stop();
  await ann.expect("The world is paused");
  await delay(5500);
  await given.postgres.start();
  await ann.expect("Paid: true");
  expect(nodes.faults()).toEqual([]);
});

test("it commits in its own way whatever the database's defaults, in a schema made for it", LONG, async (context) => {
  const given = await services(context);
  const url = new URL(given.postgres.url);
  const user = `${url.pathname.slice(1)}_user`;
  await query(
    url.href,
    `CREATE ROLE ${user} LOGIN PASSWORD '${url.password}'; CREATE SCHEMA mummer AUTHORIZATION ${user};
    ALTER ROLE ${user} SET default_transaction_isolation = 'repeatable read'; ALTER ROLE ${user} SET synchronous_commit = off`,
  );
  url.username = user;
  await (await openPostgresStore(url.href)).close();
  await query(
    url.href,
    `CREATE FUNCTION mummer.insist() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      ASSERT current_setting('synchronous_commit') = 'on' AND current_setting('transaction_isolation') = 'read committed';
      RETURN NULL;
    END $$;
    CREATE TRIGGER insist AFTER INSERT OR UPDATE OR DELETE ON mummer.records EXECUTE FUNCTION mummer.insist();
    CREATE TRIGGER insist AFTER INSERT OR UPDATE OR DELETE ON mummer.leases EXECUTE FUNCTION mummer.insist()`,
  );
  const nodes = nodesOn({ ...given, env: { ...given.env, MUMMER_DATABASE_URL: url.href } });
  await Promise.all([nodes.start("n1"), nodes.start("n2")]);
  const players = await Promise.all([player(nodes, "n1"), player(nodes, "n2", "Bob")]);
  for (let n = 0; n < 10; n++) await Promise.all(players.map((each) => each.ask("count", /Count \d+\./)));
  await players[0].ask("count", "Count 21.");
  expect(logOf(nodes, "n1") + logOf(nodes, "n2")).not.toMatch(/"level":[456]0/);
});

async function pgBouncer(context, postgresUrl: string) {
  const programs = folderWith("pgbouncer", [...searchPath(), "/usr/sbin"]);
  if (!process.env.CI) context.skip(!programs, "needs PgBouncer: apt-get install pgbouncer");
  const [folder, url, port] = [serviceFolder(), new URL(postgresUrl), await freePort()];
  writeFileSync(join(folder, "users"), `"${url.username}" "${url.password}"`);
  writeFileSync(
    join(folder, "pgbouncer.ini"),
    `[databases]\n* = host=127.0.0.1 port=${url.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}
unix_socket_dir =\npool_mode = session\ndefault_pool_size = 40\nauth_type = scram-sha-256\nauth_file = users\n`,
  );
  // Like PostgreSQL, it will not run as root.
  const { uid, gid } = statSync((await query(postgresUrl, "SHOW data_directory"))[0].data_directory);
  const child = spawn(join(programs, "pgbouncer"), ["pgbouncer.ini"], { cwd: folder, uid, gid });
  const exited = once(child, "exit");
  onTestFinished(() => child.kill("SIGKILL") && exited);
  await new Promise((resolve) => child.stderr.on("data", (text) => /process up/.test(text) && resolve(0)));
  return Object.assign(url, { port }).href;
}

test("behind PgBouncer and under another name, a node that freezes in a commit is cut off", LONG, async (context) => {
  const given = await services(context);
  const pooled = `${await pgBouncer(context, given.postgres.url)}?application_name=game`;
  const nodes = nodesOn({ ...given, env: { ...given.env, MUMMER_DATABASE_URL: pooled } });
  await Promise.all([nodes.start("gate", "gateway"), nodes.start("n1", "world"), nodes.start("n2", "world")]);
  await nodes.balanced(3);
  const ann = await player(nodes, "gate");
  const frozen = nodes.named.get(await nodes.homeOf("/start"));
  const release = await holding(given.postgres.url);
  ann.send("count");
  await queued(given.postgres.url, 1);
  void frozen.kill("SIGSTOP");
  await release();
  await nodes.balanced(2);
  await ann.ask("count", /Count [12]\./);
});

/** A NATS of the test's own, whose user can be denied everything while it runs. */
async function otherNats() {
  const folder = tempFolder();
  const nats = await startNats(folder);
  onTestFinished(() => nats.stop());
  const { port, username: user, password } = new URL(nats.url);
  const permit = (permissions) => {
    const settings = {
      host: "127.0.0.1",
      port: Number(port),
      authorization: { users: [{ user, password, permissions }] },
    };
    writeFileSync(join(folder, "nats.conf"), JSON.stringify(settings, null, 2));
    process.kill(nats.pid, "SIGHUP");
  };
  return { env: { MUMMER_NATS_URL: nats.url }, permit };
}

test.for(["publish", "subscribe"])("a node that may not %s is not ready, and says why", LONG, async (act, context) => {
  const { env, permit } = await otherNats();
  const nodes = nodesOn(await services(context));
  await nodes.start("n1", "all", env);
  permit({ [act]: { deny: ["mummer.*"] } });
  await expect.poll(() => nodes.ready("n1"), SLOWLY).toBe(false);
  await expect.poll(() => logOf(nodes, "n1"), SLOWLY).toMatch(/cannot join again/);
  expect(logOf(nodes, "n1")).toMatch(/Permissions Violation/);
  await expect(nodes.start("n2", "all", env)).rejects.toThrow(/Permissions Violation.*publish and subscribe to mummer/);
  permit({ publish: { allow: ["mummer.*"] }, subscribe: { allow: ["mummer.*"] } });
  await expect.poll(() => nodes.ready("n1"), SLOWLY).toBe(true);
  await (await player(nodes, "n1")).ask("count", "Count 1.");
});

test("a node on a NATS that is not joined to the others' is refused, and takes nothing", LONG, async (context) => {
  const nodes = nodesOn(await services(context));
  await nodes.start("n1");
  const ann = await player(nodes, "n1");
  const short = { ...(await otherNats()).env, MUMMER_LEASE_SECONDS: "2" };
  await expect(nodes.start("n2", "all", short)).rejects.toThrow("Cannot reach n1 through NATS");
  await ann.ask("count", "Count 1.");
  expect(logOf(nodes, "n1")).not.toMatch(/"level":[456]0/);
});

test("a node that alone loses NATS gives up its share, and takes one again when it is back", LONG, async (context) => {
  const given = await services(context);
  const nodes = nodesOn(given);
  const cables = { n1: await cableTo(given.nats.url), n2: await cableTo(given.nats.url) };
  await Promise.all([
    nodes.start("gate", "gateway"),
    ...["n1", "n2"].map((name) => nodes.start(name, "world", { MUMMER_NATS_URL: cables[name].url })),
  ]);
  await nodes.balanced(3);
  const ann = await player(nodes, "gate");
  const name = await nodes.homeOf("/start");
  cables[name].cut("from the service");
  await nodes.balanced(2);
  await expect.poll(() => logOf(nodes, "gate"), SLOWLY).toContain("a node has gone");
  await ann.ask("count", "Count 1.");
  expect(await nodes.ready(name)).toBe(false);
  expect(logOf(nodes, name)).toMatch(/it cannot reach \w+ through NATS/);
  cables[name].mend();
  await nodes.balanced(3);
  await ann.ask("count", "Count 2.");
  expect(nodes.all.filter(({ output }) => output.stderr.includes("drops its memory"))).toHaveLength(1);
});
