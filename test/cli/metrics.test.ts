import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { metricsRefusal } from "../../src/net/metrics-route.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { type ServerProcess, spawnServer } from "../support/process.ts";

const WORLD = {
  "mummer.toml": 'start = "/hall"\ntick_ms = 20',
  "hall.lua": `
    add_action("trip", nil, function(ob) tell(ob, "Oops.") error("on purpose") end)
    add_action("count", nil, function(ob) wait_ticks(3) state.counted = true tell(ob, "Three.") end)
    add_action("doze", nil, function(ob) tell(ob, "Dozing.") call("/bed", "rest") end)`,
  "bed.lua": "function exports.rest() sleep(600) end",
};

function get({ httpPort }: ServerProcess, headers = {}) {
  return fetch(`http://127.0.0.1:${httpPort}/metrics`, { headers });
}

async function read(server: ServerProcess) {
  const samples = (await (await get(server)).text()).matchAll(/^(?:mummer_)?(\w+) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
}

test("the metrics follow the play", async () => {
  const server = await spawnServer({ world: tempFolder(WORLD) });
  expect((await get(server)).headers.get("content-type")).toContain("version=0.0.4");
  const before = await read(server);
  expect(before).toMatchObject({ players: 0, command_seconds_count: 0, script_errors_total: 0, paused: 0 });
  const ann = await Client.telnet(server.telnetPort);
  await ann.signUp("Ann");
  await ann.ask("trip", "Oops.");
  await ann.ask("trip", "Oops.");
  await ann.ask("count", "Three.");
  await vi.waitFor(async () => expect((await read(server)).command_seconds_count).toBe(3), 10_000);
  await vi.waitFor(async () => expect((await read(server)).event_loop_lag_seconds_count).toBeGreaterThan(0), 10_000);
  const after = await read(server);
  expect(after).toMatchObject({ players: 1, script_errors_total: 2, commit_failures_total: 0, awake_actors: 2 });
  expect(after.tick_lag_seconds_count).toBeGreaterThanOrEqual(3);
  expect(after.commit_seconds_count).toBeGreaterThan(before.commit_seconds_count);
  expect(after.process_resident_memory_bytes).toBeGreaterThan(0);
  await ann.ask("doze", "Dozing.");
  const oneEach = { awake_actors: 3, mailbox_messages: 2, mailbox_depth_max: 1 };
  await vi.waitFor(async () => expect(await read(server)).toMatchObject(oneEach), 10_000);
});

test("the manual lists each metric with its type", async () => {
  const text = await (await get(await spawnServer({ world: tempFolder(WORLD) }))).text();
  const manual = readFileSync(new URL("../../docs/operating.md", import.meta.url), "utf8");
  const pairs = (from: string, pattern: RegExp) =>
    [...from.matchAll(pattern)].map(([, name, type]) => [name, type]).sort();
  expect(pairs(manual, /^\| `(mummer_\w+)` +\| (\w+)/gm)).toEqual(pairs(text, /^# TYPE (mummer_\w+) (\w+)/gm));
});

test("a token, once set, is needed even on loopback, and is never logged", async () => {
  const server = await spawnServer({ world: tempFolder(WORLD), env: { MUMMER_METRICS_TOKEN: "s3cret" } });
  const status = async (authorization?: string) => (await get(server, authorization ? { authorization } : {})).status;
  expect([await status(), await status("Bearer s3cre"), await status("s3cret")]).toEqual([401, 401, 401]);
  expect([await status("Bearer s3cret"), await status("bearer  s3cret")]).toEqual([200, 200]);
  expect(JSON.stringify(await server.kill("SIGTERM"))).not.toContain("s3cret");
});

test("without a token, what comes through a proxy is refused", async () => {
  const world = tempFolder(WORLD);
  expect((await get(await spawnServer({ world }), { "X-Forwarded-For": "192.0.2.1" })).status).toBe(403);
  const response = await get(await spawnServer({ world, env: { MUMMER_TRUSTED_PROXIES: "127.0.0.1" } }));
  expect([response.status, await response.text()]).toEqual([403, expect.stringContaining("metrics_token")]);
});

test("without a token, only a server bound to loopback gives them", () => {
  const status = (address: string) => metricsRefusal({ headers: {} }, undefined, { address }, false)?.[0];
  expect(["0.0.0.0", "::", "192.0.2.1", "::1:2"].map(status)).toEqual([403, 403, 403, 403]);
  expect(["127.0.0.1", "::1"].map(status)).toEqual([undefined, undefined]);
});
