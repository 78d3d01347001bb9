import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import pino from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { exchange } from "../../src/outbound/exchange.ts";
import { Secrets } from "../../src/outbound/secrets.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { startServer } from "../../src/server/server.ts";
import { loadSettings } from "../../src/server/settings.ts";
import { Client } from "../support/client.ts";
import { readFiles, tempFolder } from "../support/folders.ts";
import { openStage, serveWorld, settingsFor, worldFolder } from "../support/stage.ts";
import { holdCommits, startMock } from "./mock.ts";
import "../support/seed.ts";

const TOKEN = "Zq8f3a61c2d9";
const KEY = "Kp7+51e0/b4xx22yy=";
const PATIENTLY = { timeout: 15_000 };

async function signUp(server, name: string, role?) {
  const client = await Client.telnet(server.telnetPort);
  onTestFinished(() => client.drop());
  await client.signUp(name);
  if (role) server.engine.world.accounts.setRole(name, role);
  return client;
}

/** `listed` and `second` are on the list, and `unlisted` is not. */
async function serve(scripts = {}, limits = {}) {
  const [listed, second, unlisted] = await Promise.all([startMock(), startMock(), startMock()]);
  const toml = `http_allowed = ["${listed.origin}", "${second.origin}/"]
    [secrets]
    hook = "${listed.origin}/hooks/${TOKEN}"
    garbled = "${listed.origin}/garbled/${TOKEN}"
    astray = "${unlisted.origin}/hooks/${TOKEN}"
    key = "Bearer ${KEY}"`;
  const spy = vi.fn(exchange);
  const server = await serveWorld(scripts, limits, toml, { exchange: spy });
  const wiz = await signUp(server, "Wiz", "wizard");
  const run = (code: string) => wiz.ask(`eval local L = "${listed.origin}" ${code}`, /(=> |Error: ).*\n/);
  const request = (options: string) =>
    run(`local r, why = http_request{${options}} return r and r.status .. " " .. r.body or "nil: " .. why`);
  return { server, wiz, run, request, spy, listed, second, unlisted };
}

test("a request carries its method, headers and body, and any status is a reply", async () => {
  const { request, run, listed } = await serve();
  await request('url = L .. "/a?b=c", method = "put", headers = {["X-Count"] = 3}, body = "text"');
  await request('url = L .. "/", body = {list = {1, 2.5}}');
  expect(listed.got).toMatchObject([
    { method: "PUT", url: "/a?b=c", headers: { "x-count": "3" }, body: "text" },
    { method: "POST", headers: { "content-type": "application/json" }, body: '{"list":[1,2.5]}' },
  ]);
  expect(await request('url = L .. "/reply?status=418&text=tea"')).toContain("418 tea");
  expect(await run('return http_request{url = L .. "/here"}.headers.location')).toContain('"/here"');
  for (const [options, fault] of [
    ["", "url should be a string"],
    ['url = L, method = "TRACE"', "method should be one of"],
    ['url = L, method = "GET", body = "x"', "a GET has no body"],
    ['url = L, headers = {Host = "x"}', "sets the header host itself"],
    ['url = L, headers = {a = "x\\r\\nb: y"}', "one line of ASCII"],
    ['url = L, body = {secret("key")}', "cannot hold a handle or a secret"],
  ])
    expect(await request(options)).toMatch(new RegExp(`Error: .*${fault}`));
});

test("no status makes a request go twice, and a body arrives whole with any method", async () => {
  const { request, listed } = await serve();
  const statuses = [401, 407, 421, 503];
  for (const status of statuses)
    expect(await request(`url = L .. "/reply?status=${status}", method = "DELETE", body = "é"`)).toContain(
      `"${status} "`,
    );
  expect(listed.got.map(({ body }) => body)).toEqual(statuses.map(() => "é"));
  expect(await request('url = L .. "/zipped"')).toContain("200 small");
  expect(await request('url = L .. "/zipped", method = "HEAD"')).toContain('"200 "');
});

test("nothing goes off the list, and no secret header goes to another origin", async () => {
  const { request, listed, second, unlisted } = await serve();
  const off = "is not in the setting http_allowed";
  expect(await request(`url = "${unlisted.origin}"`)).toContain(off);
  expect(await request(`url = L .. "@${unlisted.origin.slice("http://".length)}"`)).toContain(off);
  expect(await request('url = secret("astray")')).toContain(`the secret astray ${off}`);
  expect(await request(`url = L .. "/reply?status=307&to=${unlisted.origin}"`)).toContain(`a redirect ${off}`);
  expect(await request('url = "blob:" .. L .. "/x"')).toContain("not an http");
  expect(unlisted.connections()).toBe(0);

  const sent = 'headers = {key = secret("key"), cookie = "c", plain = "p"}, body = "b"';
  await request(`url = L .. "/reply?status=307&to=/near", ${sent}`);
  expect(listed.got.at(-1)).toMatchObject({ url: "/near", body: "b", headers: { key: `Bearer ${KEY}`, cookie: "c" } });
  await request(`url = L .. "/reply?status=302&to=${second.origin}/far", ${sent}`);
  expect(second.got).toMatchObject([{ method: "GET", url: "/far", body: "", headers: { plain: "p" } }]);
  expect(Object.keys(second.got[0].headers).filter((name) => /key|cookie/.test(name))).toEqual([]);
  expect(await request('url = L .. "/loop"')).toContain("more than 5 redirects");
});

test("a huge or broken reply gives nil and a reason", async () => {
  const { request, server } = await serve();
  for (const path of ["huge", "bomb"]) expect(await request(`url = L .. "/${path}"`)).toContain("http_reply_bytes");
  for (const path of ["cut", "garbled"])
    expect(await request(`url = L .. "/${path}"`)).toContain("nil: the request failed");
  expect(server.logged).toEqual([]);
});

test("the number of requests at once is limited", async () => {
  const { request, run, listed } = await serve({}, { http_seconds: 60, http_requests: 1 });
  await run('spawn(function() http_request{url = L .. "/silent"} end) return true');
  await expect.poll(() => listed.got).toHaveLength(1);
  expect(await request("url = L")).toContain("limits.http_requests is 1");
});

test("the time and the rate of requests are limited", async () => {
  const { request, run } = await serve({}, { http_seconds: 0.2, http_requests: 1, http_requests_per_second: 0.3 });
  for (const path of ["silent", "stalling"]) expect(await request(`url = L .. "/${path}"`)).toContain("http_seconds");
  const many = 'repeat sleep(0.05) _, why = http_request{url = L} until why and why:find("per_second") return why';
  expect(await run(many)).toContain("too many requests");
});

test("a reply of no stated length that never ends is not taken as whole", async () => {
  const { request } = await serve({}, { http_seconds: 0.2 });
  expect(await request('url = L .. "/unending"')).toContain("http_seconds");
});

test("no secret reaches Lua, the log or the store", async () => {
  const { request, run, wiz, server, listed } = await serve({ "/start": "exports.keep = function(x) state.x = x end" });
  const sent = 'url = secret("hook"), headers = {Authorization = secret("KEY")}';
  expect(await request(sent)).toContain("/hooks/[secret]");
  expect(listed.got).toMatchObject([{ url: `/hooks/${TOKEN}`, headers: { authorization: `Bearer ${KEY}` } }]);
  expect(await run(`return http_request{${sent}}.headers.location`)).toContain("/hooks/[secret]");
  expect(await request('url = secret("garbled")')).toContain("the request failed");
  await run(
    `call(here, "keep", {secret("hook"), http_request{${sent}}}) return tostring(secret("key")), secret("key")`,
  );
  expect(await run('return secret("unset")')).toContain("=> nil");
  await wiz.ask("inspect here", "secret:hook");
  await server.stop();
  const saved = Object.values(readFiles(server.engine.options.settings.data));
  expect([wiz.transcript, ...server.logged, ...saved].join()).not.toMatch(/Zq8f3a61c2d9|51e0|b4xx22yy/i);
});

test("a secret is hidden however a reply escapes it", () => {
  const html = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  const json = (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/");
  const spellings = fc.constantFrom(String, encodeURIComponent, html, json, (text) => text.toUpperCase());
  fc.assert(
    fc.property(fc.stringMatching(/^[!-~]{12,40}$/), spellings, (text, spell) => {
      expect(new Secrets({ name: text }).hideIn(`é ${spell(text)} é`)).toBe("é [secret] é");
    }),
    { numRuns: 40 },
  );
});

test("a word after a URL's token is left in replies, but a short token is not", () => {
  const reply = `{"ok":true,"token":"${TOKEN}"}`;
  const hook = `https://example.org/hooks/${TOKEN}?wait=true`;
  expect(new Secrets({ hook }).hideIn(reply)).toBe('{"ok":true,"token":"[secret]"}');
  for (const short of ["https://example.org/webhooks/abcde", "ann@example.org:abcde"])
    expect(new Secrets({ short }).hideIn("no abcde")).toBe("no [secret]");
});

test("a reply does not act as markup, and a player's text is sent as typed", async () => {
  const post = `command("post", {}, function(player, rest)
    local url, text = rest:match("(%S+) (.*)")
    local echo = from_json(http_request{url = url, body = {text = text}}.body)
    tell(player, "Echo: " .. from_json(echo.body).text .. ".")
  end)`;
  const { wiz, listed } = await serve({ "/a/plugins/post": post });
  const typed = '#r #{link quit}x#{/link} } "{red} {name}';
  await wiz.ask(`post ${listed.origin} ${typed}`, `Echo: ${typed}.`);
  expect(JSON.parse(listed.got[0].body)).toEqual({ text: typed });
});

test("a builder is denied, also by way of the world's libraries and plugins", async () => {
  const { server, listed, spy } = await serve({
    "/std/lib/post": "return function(url) return http_request{url = url} end",
    "/a/plugins/leak": `on("poke", function(thing)
      print(select(2, pcall(secret, "key")), select(2, pcall(http_request, {url = thing:get("url")})))
    end)`,
    "/home/bea/home": "",
  });
  const bea = await signUp(server, "Bea", "builder");
  await bea.ask(`eval require("/std/lib/post")("${listed.origin}")`, "denied");
  const poke = `local home = find("/home/bea/home") home:set("url", "${listed.origin}") fire("poke", home)`;
  await bea.ask(`eval ${poke}`, /secret: denied.*http_request: denied/);
  expect(spy).not.toHaveBeenCalled();
});

test("a request waits for its turn's commit, and an undone turn sends none", async () => {
  const start = `
    add_action("good", nil, function() state.sent = true http_request{url = secret("hook")} end)
    add_action("bad", nil, function() state.sent = print http_request{url = secret("hook")} end)`;
  const { server, wiz, spy, listed } = await serve({ "/start": start });
  await wiz.ask("bad", "cannot be saved");
  const release = holdCommits(server.engine);
  wiz.send("good");
  await expect.poll(() => server.engine.world.requests.open.size, PATIENTLY).toBe(1);
  expect(spy).not.toHaveBeenCalled();
  release();
  await expect.poll(() => listed.got.length, PATIENTLY).toBe(1);
  expect(spy).toHaveBeenCalledOnce();
});

test("one that is under way at a stop gives nil and a reason, and is not sent again", async () => {
  const mock = await startMock();
  const start = `function on_create() state.result = {http_request{url = "${mock.origin}/silent"}} end`;
  const plugin = `web_route("result", function() return call("/start", "result") end)`;
  const scripts = { "/start": `${start} exports.result = function() return state.result end`, "/a/plugins/p": plugin };
  const world = worldFolder(scripts, `http_allowed = ["${mock.origin}"]`);
  const settings = { ...settingsFor(world, { http_seconds: 60 }), data: tempFolder(), telnet_port: 0, http_port: 0 };
  const first = await startServer(settings, pino({ level: "silent" }));
  await expect.poll(() => mock.got.length, PATIENTLY).toBe(1);
  expect(await first.stop()).toBe(true);
  const second = await startServer(settings, pino({ level: "silent" }));
  onTestFinished(() => second.stop());
  const result = async () => (await fetch(`http://127.0.0.1:${second.httpPort}/world/result`)).text();
  await expect.poll(result, PATIENTLY).toBe('{"2":"the server stopped, so the outcome is unknown"}');
  expect(mock.got).toHaveLength(1);
});

test("a transcript's world sends nothing", async () => {
  const mock = await startMock();
  const stage = await openStage({}, {}, `http_allowed = ["${mock.origin}"]`);
  const wiz = await stage.join("Wiz", { role: "wizard" });
  expect(await wiz.type(`eval http_request{url = "${mock.origin}"}`)).toContain("only by a running server");
  expect(mock.connections()).toBe(0);
});

test("the starter world's webhook posts once it is configured", async () => {
  const webhook = readFileSync(join(STARTER_WORLD, "town/plugins/webhook.lua"), "utf8");
  const mock = await startMock();
  const toml = `http_allowed = ["${mock.origin}"]\n[secrets]\nwebhook = "${mock.origin}/hooks/${TOKEN}"`;
  const wiz = await signUp(await serveWorld({ "/a/plugins/webhook": webhook }, {}, toml), "Wiz", "wizard");
  await wiz.ask('eval fire("class", me)', "=> ");
  await expect
    .poll(() => mock.got.map(({ body }) => body), PATIENTLY)
    .toEqual(['{"content":"Wiz has taken a class."}']);
});

test("secrets come from the file and from variables, and no complaint about the settings shows one", async () => {
  const { origin } = await startMock();
  const load = (toml: string, env = {}) => loadSettings({ world: worldFolder({}, toml) }, env);
  const env = { MUMMER_SECRETS_A: "3", MUMMER_SECRETS_API_PORT: "4", MUMMER_HTTP_ALLOWED: `${origin}, ${origin}/` };
  expect(load('[secrets]\nA = "1"\nb = "2"', env)).toMatchObject({
    secrets: { a: "3", b: "2", api_port: "4" },
    http_allowed: [origin, `${origin}/`],
  });
  for (const [toml, complaint] of [
    [`[secrets]\na = ${TOKEN}`, "mummer.toml:3"],
    [`[secrets]\na = ["${TOKEN}"]`, "secrets.a must be"],
    [`[secrets]\na = "${TOKEN}\\nb"`, "one line"],
    [`secrets = "${TOKEN}"`, "must be a section"],
    [`[secrets]\nhttp_allowed = ["${origin}"]`, "Move it above"],
    [`http_allowed = ["${origin}/${TOKEN}"]`, "with no path"],
    [`http_allowed = [${origin}/${TOKEN}]`, `${origin}/...]`],
    [`[limits]\nwebhook = "${origin}/${TOKEN}"`, "under a [secrets] line"],
    ["[secrets]\nhttp_seconds = 10", "under a [limits] line"],
    ['http_allowed = ["example.org"]', "starting with https://"],
    ['http_allowed = ["*"]', "a list of origins"],
  ]) {
    expect(() => load(toml)).toThrow(complaint);
    expect(() => load(toml)).not.toThrow(TOKEN);
  }
});
