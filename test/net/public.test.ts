import { once } from "node:events";
import { connect } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { type ClientOptions, createWebSocketStream, WebSocket } from "ws";
import { countedAs } from "../../src/net/addresses.ts";
import { openStage, until } from "../session/stage.ts";
import { certificate } from "../support/certificate.ts";
import { DO, ECHO, GMCP, gmcp, rawSocket, rawStream, WILL } from "./raw.ts";

/** What the server says first. */
async function greeting(url: string, options: ClientOptions = {}) {
  const socket = new WebSocket(url, options);
  onTestFinished(() => socket.terminate());
  return String((await once(socket, "message"))[0]);
}

test("telnet and WebSocket are served over TLS, and plain bytes there cost only their connection", async (context) => {
  const tls = certificate(context);
  const stage = await openStage({}, { tls });
  for (const port of [stage.telnetTlsPort, stage.httpPort]) {
    const { socket, send } = await rawSocket(port);
    send("create ann secret1\r\n");
    await until(() => socket.readableEnded || socket.destroyed);
  }
  const ann = rawStream(connect({ host: "127.0.0.1", port: stage.telnetTlsPort, ca: tls.ca }));
  ann.socket.end("create ann secret1\r\nlook\r\n");
  await ann.through("Heard [look]");
  const origin = `https://127.0.0.1:${stage.httpPort}`;
  expect(await greeting(`wss://127.0.0.1:${stage.httpPort}/ws`, { ca: tls.ca, origin })).toContain("Welcome");
  await stage.join("bob");
});

test("unfinished handshakes are limited by address and in time", async (context) => {
  const tls = certificate(context);
  const stage = await openStage({ connections_per_address: 1 }, { tls });
  const [first, second] = [await rawSocket(stage.telnetTlsPort), await rawSocket(stage.telnetTlsPort)];
  await until(() => second.socket.readableEnded);
  expect(first.socket.readableEnded).toBe(false);
  await stage.advance(15_000);
  await until(() => first.socket.readableEnded);
  const secure = () => rawStream(connect({ host: "127.0.0.1", port: stage.telnetTlsPort, ca: tls.ca }));
  const ann = secure();
  await ann.through("Name: ");
  await secure().through("Too many connections");
  await stage.advance(15_000);
  await ann.ask("create ann secret1\r\n", "Exits:");
});

test("a missing file or another certificate's key is refused by name", async (context) => {
  const [tls, other] = [certificate(context), certificate(context)];
  await expect(openStage({}, { tls: { ...tls, keyFile: `${tls.keyFile}.gone` } })).rejects.toThrow(
    "Cannot read tls_key",
  );
  await expect(openStage({}, { tls: { ...tls, keyFile: other.keyFile } })).rejects.toThrow("its own key");
});

test("telnet.mudstandards.org carries telnet in binary frames", async () => {
  const stage = await openStage();
  const open = () => new WebSocket(`ws://127.0.0.1:${stage.httpPort}/ws`, ["other", "telnet.mudstandards.org"]);
  const socket = open();
  const kinds = new Set<boolean>();
  socket.on("message", (_, isBinary) => kinds.add(isBinary));
  const ann = rawStream(createWebSocketStream(socket));
  await ann.through(WILL + GMCP);
  await ann.ask(`${DO}${GMCP}create ann\r\n`, WILL + ECHO);
  await ann.ask("secret1\r\nsecret1\r\n", "Exits: none");
  await ann.ask(gmcp("Core.Ping"), gmcp("Core.Ping"));
  const closed = once(socket, "close");
  await ann.ask("quit\r\n", "Farewell.");
  await closed;
  expect([...kinds]).toEqual([true]);

  const dropped = open();
  await rawStream(createWebSocketStream(dropped)).ask("create bob secret1\r\n", "Exits: none");
  dropped.terminate();
  await until(() => stage.player("bob").log.includes("<detach>"));
});

test("the pages of listed sites may connect", async () => {
  const url = `ws://127.0.0.1:${(await openStage({}, { allowedOrigins: ["https://Example.org:443/"] })).httpPort}/ws`;
  await greeting(url, { origin: "https://example.org" });
  for (const origin of ["http://example.org", "https://example.org.example.net", "https://example.org:8443", "null"]) {
    await expect(greeting(url, { origin })).rejects.toThrow("403");
  }
  await greeting(`ws://127.0.0.1:${(await openStage({}, { allowedOrigins: ["*"] })).httpPort}/ws`, { origin: "null" });
});

async function behind(trustedProxies: string[]) {
  const { httpPort } = await openStage({ connections_per_address: 1 }, { trustedProxies });
  return async (hops: string) =>
    (await greeting(`ws://127.0.0.1:${httpPort}/ws`, { headers: { "X-Forwarded-For": hops } })).includes("Welcome");
}

test("a trusted proxy's clients count apart, by the last address that is no proxy", async () => {
  const admits = await behind(["127.0.0.1", "198.51.100.0/24"]);
  expect(await Promise.all([admits("192.0.2.1"), admits("192.0.2.2:5000"), admits("[2001:db8::1]:5000")])).toEqual([
    true,
    true,
    true,
  ]);
  expect(await admits("192.0.2.9, 192.0.2.2, 198.51.100.7")).toBe(false);
  expect(await admits("2001:db8::2")).toBe(false);
  expect(await admits("2001:db8:0:1::2")).toBe(true);
  expect([await admits("nonsense"), await admits("other nonsense")]).toEqual([true, false]);
});

test("anybody else's X-Forwarded-For is ignored", async () => {
  const admits = await behind(["198.51.100.0/24"]);
  expect([await admits("192.0.2.1"), await admits("192.0.2.2")]).toEqual([true, false]);
});

test.each([
  ["192.0.2.1", "192.0.2.1"],
  ["::ffff:192.0.2.1", "192.0.2.1"],
  ["::FFFF:c000:201", "192.0.2.1"],
  ["2001:0DB8:0:1:2:3:4:5", "2001:db8:0:1::/64"],
  ["2001:db8::1:2:3:4:5", "2001:db8:0:1::/64"],
  ["fe80::1%eth0", "fe80:0:0:0::/64"],
  ["::", "0:0:0:0::/64"],
])("%s is counted as %s", (address, counted) => {
  expect(countedAs(address)).toBe(counted);
});
