// Processes that freeze, die or are stopped at the worst moment.

import { setTimeout as delay } from "node:timers/promises";
import { pack } from "msgpackr";
import { expect, test } from "vitest";
import { lastSeq, writeRecords } from "../../src/store/postgres-records.ts";
import { UNLIMITED } from "../support/market.ts";
import { query, useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { holding, queued } from "./huddle.ts";
import { LONG_LEASE, Nodes, SLOWLY } from "./nodes.ts";

const services = useServices();
const LONG = { timeout: 120_000 };
const { timeout: PATIENCE } = SLOWLY;
/** Long enough for a node to have left, if it did not wait. */
const STALL_MS = 4000;
const COUNTER = `add_action("count", nil, function(ob) state.n = (state.n or 0) + 1 tell(ob, "Count " .. state.n .. ".") end)`;

async function cluster(context, roles: Record<string, string>, env = {}) {
  const given = await services(context);
  const nodes = new Nodes(given, worldFolder({ "/start": COUNTER }, UNLIMITED));
  await Promise.all(Object.entries(roles).map(([name, role]) => nodes.start(name, role, env)));
  await nodes.balanced(Object.keys(roles).length);
  const ann = await nodes.telnet(Object.keys(roles)[0]);
  await ann.signUp("Ann");
  return { ...given, nodes, ann, url: given.postgres.url };
}

const exits = ({ exited }) =>
  expect.poll(() => Promise.race([exited, {}]), { timeout: 20_000 }).toMatchObject({ code: 0 });

test("a node that freezes with the lock, while PostgreSQL is writing to it, loses both", LONG, async (context) => {
  const { nodes, ann, url } = await cluster(context, { gate: "gateway", n1: "world", n2: "world" });
  const frozen = nodes.named.get(await nodes.homeOf("/start"));
  const release = await holding(url);
  ann.send("count");
  await queued(url, 1);
  void frozen.kill("SIGSTOP");
  // More than its socket holds, so its transaction is never idle.
  const padding = { collection: "world", key: "padding", value: pack("x".repeat(8_000_000)) };
  await writeRecords(release.client, (await lastSeq(release.client)) + 1, "", [padding]);
  await release();
  await nodes.balanced(2);
  await ann.ask("count", "Count 1.");

  // As a service manager would stop it.
  void frozen.kill("SIGTERM");
  void frozen.kill("SIGCONT");
  await exits(frozen);
});

test("a node that leaves waits for a gateway that has stalled, so no line is lost", LONG, async (context) => {
  const roles = { gate: "gateway", n1: "world", n2: "world" };
  const { nodes, ann } = await cluster(context, roles, { MUMMER_LEASE_SECONDS: "20" });
  const [gate, leaving] = ["gate", await nodes.homeOf("player:ann")].map((name) => nodes.named.get(name));
  void gate.kill("SIGSTOP");
  ann.send("count");
  const left = leaving.kill("SIGTERM");
  await Promise.race([left, delay(STALL_MS)]);
  void gate.kill("SIGCONT");
  await ann.expect("Count 1.");
  await exits(leaving);
});

test("a commit that PostgreSQL dies in is made once, whether or not it had been made", LONG, async (context) => {
  const { nodes, ann, url, postgres } = await cluster(context, { n1: "all", n2: "all" }, LONG_LEASE);
  await ann.ask("count", "Count 1.");
  // Its batch has been cut, and is not yet written.
  await holding(url, "LOCK mummer.records IN SHARE MODE");
  ann.send("count");
  await queued(url, 1);
  await postgres.stop("SIGQUIT");
  await postgres.start();
  await ann.expect("Count 2.", PATIENCE);

  // It is on disk, and waits for a standby that will never come. A renewal that waited too would keep the lease's row from it.
  await query(
    url,
    `CREATE FUNCTION hurry() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN SET LOCAL synchronous_commit = local; RETURN NULL; END';
    CREATE TRIGGER hurry AFTER UPDATE OF expires ON mummer.leases EXECUTE FUNCTION hurry()`,
  );
  const standby = (name) => query(url, `ALTER SYSTEM SET synchronous_standby_names = '${name}'`);
  const release = await holding(url, "LOCK mummer.records IN SHARE MODE");
  ann.send("count");
  await queued(url, 1);
  await standby("absent");
  await query(url, "SELECT pg_reload_conf()");
  await expect
    .poll(async () => (await query(url, "SHOW synchronous_standby_names"))[0].synchronous_standby_names)
    .toBe("absent");
  // It is the checkpointer that makes commits wait, once it has read the setting too.
  await query(url, "CHECKPOINT");
  await release.client.query("ROLLBACK");
  const waits = "SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query LIKE '%commits + 1%'";
  await expect.poll(() => query(url, waits), SLOWLY).toHaveLength(1);
  await standby("");
  await postgres.stop("SIGQUIT");
  await postgres.start();
  await ann.expect("Count 3.", PATIENCE);
  await ann.ask("count", "Count 4.");
  expect(nodes.all.map(({ output }) => output.stderr).join()).not.toContain("drops its memory");
});

test("nodes stop during an outage, and carry on after all have been killed", LONG, async (context) => {
  const { nodes, ann, postgres, nats } = await cluster(context, { n1: "all", n2: "all", n3: "all" });
  await ann.ask("count", "Count 1.");
  for (const [service, name] of [
    [postgres, "n2"],
    [nats, "n3"],
  ]) {
    await service.stop();
    await expect.poll(() => nodes.ready(name), SLOWLY).toBe(false);
    void nodes.named.get(name).kill("SIGTERM");
    await exits(nodes.named.get(name));
    await service.start();
  }
  await nodes.balanced(1);
  await expect.poll(() => nodes.ready("n1"), SLOWLY).toBe(true);
  await ann.ask("count", "Count 2.");
  await nodes.named.get("n1").kill("SIGKILL");
  await nodes.start("n1");
  const back = await nodes.telnet("n1");
  await back.logIn("Ann");
  await back.ask("count", "Count 3.");
  expect(nodes.faults()).toEqual([]);
});
