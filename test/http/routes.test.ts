import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { join } from "node:path";
import pino from "pino";
import { expect, onTestFinished, test } from "vitest";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { startServer } from "../../src/server/server.ts";
import { Client } from "../support/client.ts";
import { serveFolder, serveWorld } from "../support/stage.ts";
import { holdCommits, startMock } from "./mock.ts";

const PLUGIN = "/site/plugins/routes";
const ROUTES = `
  web_route("echo", function(request) return request end)
  web_route("page", function() return "<script>alert(1)</script>", 201 end)
  web_route("quiet", function() end)
  web_route("count", function() state.n = (state.n or 0) + 1 return {state.n} end)
  web_route("shout", function(request) tell(find_player("ann"), request.body .. request.query.q .. ".") end)
  web_route("broken", function() error("private words") end)
  web_route("odd", function() return {}, 99 end)
  web_route("large", function() return ("x"):rep(100000) end)
  web_route("slow", function() finally(function() print("ended") end) sleep(60) end)
  web_route("spin", function() local ann = find_player("ann") while ann.level ~= 7 do end end)
  command("rise", {}, function(player) player:set("level", 7) end)`;
const PATIENTLY = { timeout: 15_000 };

function routesOf({ httpPort }) {
  return (path: string, options?: RequestInit) => fetch(`http://127.0.0.1:${httpPort}/world/${path}`, options);
}

async function serve(limits = {}, toml = "", overrides = {}) {
  const server = await serveWorld({ [PLUGIN]: ROUTES }, { web_requests_per_address: 0, ...limits }, toml, overrides);
  const { world } = server.engine;
  const tasks = () => world.quotas.held("(web)", "tasks");
  return { ...server, world, tasks, get: routesOf(server) };
}

async function signUp({ telnetPort }, name: string) {
  const client = await Client.telnet(telnetPort);
  onTestFinished(() => client.drop());
  await client.signUp(name);
  return client;
}

test("a route is given the request without credentials, and its text comes back as it was sent", async () => {
  const { get } = await serve({}, '[secrets]\nkey = "Zq8f3a61c2d9"');
  const headers = { Cookie: "a", Authorization: "b", "X-Forwarded-User": "c", "X-Token": "d", Key: "Zq8f3a61c2d9" };
  const response = await get("echo/a%20b%zz?q=1&q=%23r+%7B", { method: "POST", headers, body: "#{red} é }" });
  expect(response.headers.get("content-type")).toBe("application/json; charset=utf-8");
  const request = await response.json();
  expect(request).toMatchObject({
    method: "POST",
    path: "/world/echo/a b%zz",
    query: { q: "#r {" },
    headers: { "x-token": "d", key: "[secret]" },
    body: "#{red} é }",
  });
  expect(Object.keys(request.headers).filter((name) => /cookie|authorization|forwarded/.test(name))).toEqual([]);
});

test("a string is never HTML, and a visitor's text is never markup", async () => {
  const server = await serve();
  const page = await server.get("page");
  expect([page.status, await page.text()]).toEqual([201, "<script>alert(1)</script>"]);
  expect(Object.fromEntries(page.headers)).toMatchObject({
    "content-type": "text/plain; charset=utf-8",
    "x-content-type-options": "nosniff",
    "content-security-policy": expect.stringMatching(/default-src 'none'.*sandbox/),
  });
  const ann = await signUp(server, "Ann");
  expect((await server.get("shout?q=%23r", { method: "POST", body: "#{link quit}x#{/link}" })).status).toBe(204);
  await ann.expect("#{link quit}x#{/link}#r.");
});

test("errors are plain, and only the log has the details", async () => {
  const { get, logged } = await serve({ web_body_bytes: 100 });
  for (const name of ["broken", "odd", "large"]) {
    const response = await get(name);
    expect([response.status, await response.text()]).toEqual([500, "The world's script for this address failed.\n"]);
  }
  expect(logged.join()).toMatch(/private words.*200 to 599.*value_bytes/s);
  for (const name of ["", "none", "__proto__", "%"]) expect((await get(name)).status).toBe(404);
  expect((await get("echo", { method: "POST", body: "x".repeat(101) })).status).toBe(413);
  expect((await get("echo", { method: "PROPFIND" })).status).toBe(501);
});

test("any site's page may read, and only an allowed one may write", async () => {
  const [friend, stranger] = await Promise.all([startMock(), startMock()]);
  const { get } = await serve({}, `allowed_origins = ["${friend.origin}"]`);
  const from = ({ origin }, method: string) => get("quiet", { method, headers: { Origin: origin } });
  const read = await from(stranger, "GET");
  expect([read.status, read.headers.get("access-control-allow-origin")]).toEqual([204, "*"]);
  expect((await from(stranger, "POST")).status).toBe(403);
  expect((await from(stranger, "OPTIONS")).headers.get("access-control-allow-methods")).toBe("GET, HEAD");
  expect((await from(friend, "POST")).status).toBe(204);
});

test("the answer waits for the commit, and `state` outlasts an edit and a restart", async () => {
  const { get, world, engine, stop } = await serve();
  expect(await (await get("count")).json()).toEqual([1]);
  const release = holdCommits(engine);
  let isAnswered = false;
  const second = get("count").finally(() => (isAnswered = true));
  await expect.poll(() => world.journal.idle, PATIENTLY).toBe(false);
  expect((await get("none")).status).toBe(404);
  expect(isAnswered).toBe(false);
  release();
  expect(await (await second).json()).toEqual([2]);

  await world.library.save({
    path: PLUGIN,
    text: 'web_route("total", function() return {state.n} end)',
    author: "Wiz",
  });
  expect((await get("count")).status).toBe(404);
  expect(await (await get("total")).json()).toEqual([2]);
  await stop();
  const again = await startServer(engine.options.settings, pino({ level: "silent" }));
  onTestFinished(() => again.stop());
  expect(await (await routesOf(again)("total")).json()).toEqual([2]);
});

test("a slow handler or client is cut off, and only so many are answered at once", async () => {
  const clock = new VirtualClock();
  const { get, tasks, world, httpPort } = await serve({ web_requests: 1 }, "", { clock });
  const upload = httpRequest({ host: "127.0.0.1", port: httpPort, path: "/world/echo", method: "POST" });
  upload.setHeader("Expect", "100-continue").flushHeaders();
  await once(upload, "continue");
  const refused = once(upload, "response");
  const slow = get("slow");
  await expect.poll(tasks, PATIENTLY).toBe(2);
  expect((await get("quiet")).status).toBe(429);
  await clock.advance(10_000);
  expect([(await slow).status, (await refused)[0].statusCode]).toEqual([504, 504]);
  upload.destroy();
  await expect.poll(() => world.reports.of("(world)", "print").length, PATIENTLY).toBe(1);
  // Its place is free once its `finally` has ended, a moment after that has printed.
  await expect.poll(async () => (await get("quiet")).status, PATIENTLY).toBe(204);
});

test("rates are limited by address and overall", async () => {
  const clock = new VirtualClock();
  const statuses = async ({ get }) => [(await get("quiet")).status, (await get("quiet")).status];
  for (const limit of ["web_requests_per_address", "web_requests_per_second"]) {
    const server = await serve({ [limit]: 0.1 }, "", { clock });
    expect(await statuses(server)).toEqual([204, 429]);
    expect(server.logged.join()).toContain(limit);
    await clock.advance(10_000);
    expect(await statuses(server)).toEqual([204, 429]);
  }
});

test("players are served while a route spins, and a stop ends a handler", async () => {
  const server = await serve({ turn_ms: 60_000 });
  const ann = await signUp(server, "Ann");
  const slow = server.get("slow").then(({ status }) => status, String);
  await expect.poll(server.tasks, PATIENTLY).toBe(2);
  const spin = server.get("spin");
  await expect.poll(server.tasks, PATIENTLY).toBe(3);
  await ann.ask("say hello", "You say");
  ann.send("rise");
  expect((await spin).status).toBe(204);
  await server.stop();
  expect(await slow).toBe(503);
});

test("the starter world shows who is online", async () => {
  const server = await serveFolder(STARTER_WORLD);
  const who = async () => (await routesOf(server)("who")).json();
  expect(await who()).toEqual({ count: 0, players: [] });
  await signUp(server, "Ann");
  expect(await who()).toMatchObject({ count: 1, players: [{ name: "Ann" }] });
  expect(server.logged).toEqual([]);
});

test("its answer still fits when thousands are online", async () => {
  const crowd = `local function players()
    local all = {}
    for n = 1, 5000 do all[n] = {name = "Bartholomew" .. n, level = 1, class = "warrior"} end
    return all
  end\n`;
  const who = readFileSync(join(STARTER_WORLD, "town/plugins/who_online.lua"), "utf8");
  const response = await routesOf(await serveWorld({ [PLUGIN]: crowd + who }))("who");
  expect(await response.json()).toMatchObject({ count: 5000, players: { length: 200 } });
});
