// Bans of addresses, sign-ups and the log of logins.

import { once } from "node:events";
import { connect } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { certificate } from "../support/certificate.ts";
import { Client, PASSWORD } from "../support/client.ts";
import { openStage, serveWorld } from "../support/stage.ts";
import { callFrom, codeIn } from "./callers.ts";

const HOUR = 3600;

test("a ban drops and refuses players over telnet, TLS and WebSocket, but not the admin beside them", async (context) => {
  const { certFile, keyFile, ca } = certificate(context);
  const server = await serveWorld({}, {}, `tls_cert = "${certFile}"\ntls_key = "${keyFile}"\ntelnet_tls_port = 0`);
  await server.engine.world.accounts.create("Root", PASSWORD, "admin");
  const [root, ann] = [await Client.telnet(server.telnetPort), await Client.telnet(server.telnetPort)];
  await root.logIn("Root");
  await ann.signUp("Ann");
  const secure = connect({ host: "127.0.0.1", port: server.telnetTlsPort, ca });
  const web = new WebSocket(`wss://127.0.0.1:${server.httpPort}/ws`, { ca });
  await Promise.all([once(secure, "data"), once(web, "message")]);
  const dropped = Promise.all([ann.closed, once(secure.resume(), "close"), once(web, "close")]);
  await root.ask("ban ::ffff:127.0.0.1 1h #bSpam", "127.0.0.1 is now banned");
  await ann.expect("Your address is banned: #bSpam\nThe ban ends at");
  await dropped;
  // She may leave before or after he reads the answer.
  await expect.poll(() => root.transcript).toContain("Ann leaves");
  for (const line of [`connect Ann ${PASSWORD}`, "Ann", `create Bob ${PASSWORD}`]) {
    const again = await Client.telnet(server.telnetPort);
    again.send(line);
    await again.closed;
    expect(again.transcript).not.toMatch(/Exits|Password/);
  }
  const back = await Client.telnet(server.telnetPort);
  await back.logIn("Root");
  await back.ask("unban 127.0.0.1", "Lifted");
  await (await Client.telnet(server.telnetPort)).logIn("Ann");
});

test("behind a trusted proxy, it is the client who is logged and banned", async () => {
  const server = await serveWorld({}, {}, 'trusted_proxies = ["127.0.0.1"]');
  await server.engine.world.accounts.create("Root", PASSWORD, "admin");
  const root = await Client.telnet(server.telnetPort);
  await root.logIn("Root");
  const through = async (client: string) => {
    const socket = new WebSocket(`ws://127.0.0.1:${server.httpPort}/ws`, { headers: { "x-forwarded-for": client } });
    onTestFinished(() => socket.terminate());
    return { socket, first: String((await once(socket, "message"))[0]) };
  };
  const { socket } = await through("2001:db8:0:1::7");
  socket.send(`create Ann ${PASSWORD}`);
  await root.expect("Ann enters");
  await root.ask("logins 2001:db8::/33", "Ann  2001:db8:0:1::/64  logged in");
  root.send("ban 2001:db8::/48");
  await once(socket, "close");
  expect((await through("192.0.2.1, 2001:db8:0:2::1")).first).toBe("Your address is banned.\n");
  expect((await through("2001:db8:1::1")).first).toContain("Welcome");
});

test("a ban outlasts a restart, runs out, and is outright unless staff may be behind it", async () => {
  const stage = await openStage({}, { address_bans: 2 });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  expect(await wiz.type("ban 192.0.2.0 / 24 for 2 hours", "ban 198.51.100.0/24", "ban 203.0.113.1")).toContain(
    "Too many",
  );
  await stage.restart();
  const isLetIn = async (address: string) => (await callFrom(stage, address)).connected;
  expect(await isLetIn("192.0.2.1")).toBe(true);
  await stage.world.accounts.create("Root", PASSWORD, "admin");
  expect(await (await callFrom(stage, "198.51.100.1")).type(`connect Root ${PASSWORD}`)).toContain("Exits");
  expect([await isLetIn("192.0.2.1"), await isLetIn("198.51.100.2")]).toEqual([false, true]);
  await stage.wait(3 * HOUR);
  expect(await (await callFrom(stage, "192.0.2.1")).type(`create Ann ${PASSWORD}`)).toContain("Exits");
  expect(await stage.world.journal.keys("world", "ban ", { limit: 9 })).toEqual(["ban 198.51.100.0/24"]);
});

test("an invitation works once, until it runs out or is withdrawn", async () => {
  const stage = await openStage({}, {}, 'sign_ups = "invitation"');
  const root = await stage.join("Root", { role: "admin" });
  const [code, brief, withdrawn] = [
    await root.type("invite 2d Ann from the forum"),
    await root.type("invitations new 1m"),
    await root.type("invite"),
  ].map(codeIn);
  await root.type(`uninvite ${withdrawn}`);
  await stage.wait(61);
  expect(await root.type("invitations")).toMatch(new RegExp(`^${code} .* Ann from the forum\n$`));
  const ann = await stage.connect("Ann");
  expect(ann.take()).toContain("you need an invitation");
  await ann.type("Ann", "yes", PASSWORD, PASSWORD);
  for (const wrong of [brief, withdrawn]) expect(await ann.type(wrong)).toContain("not an invitation");
  expect(ann.prompt).toBe("Invitation code: ");
  expect(await ann.type(` "${code.toLowerCase()}"`)).toContain("Exits");
  expect(await (await stage.connect("Bob")).type(`create Bob:${code} ${PASSWORD}`)).toContain("not an invitation");
  const audit = await root.type("audit");
  expect(audit).toContain("Ann signed up with an invitation from Root");
  expect(audit).toContain("Root made an invitation Ann from the forum");
  expect(audit).not.toContain(code);
});

test("a closed world lets in its first admin by the claim code, and then nobody", async () => {
  const stage = await openStage({}, {}, 'sign_ups = "closed"');
  const { claimCode } = stage.world.accounts;
  const [ann, bob] = [await stage.connect("Ann"), await stage.connect("Bob")];
  await bob.type(`create Bob ${PASSWORD}`);
  expect(await ann.type(`create Ann ${PASSWORD}`, claimCode, `claim ${claimCode}`)).toContain("You are now an admin");
  expect(await bob.type(claimCode, "")).toContain("not an invitation");
  for (const line of ["Bob", `create Bob ${PASSWORD}`, "connect Bob x", "help"])
    expect(await bob.type(line)).toMatch(/sign-ups are closed/i);
  expect(stage.world.accounts.all()).toHaveLength(1);
});

test("the log of logins bounds failures, and keeps each entry for the set time", async () => {
  const stage = await openStage({}, { logged_failures: 12, logins_per_minute: 0 }, "logins_days = 0.5");
  await stage.join("Ann");
  const wiz = await stage.join("Wiz", { role: "wizard" });
  const stored = async () => (await stage.world.journal.scan("visits")).length;
  await (await callFrom(stage, "192.0.2.1")).type(...Array(30).fill("connect Ann guess"), "connect hunter x");
  for (const host of [2, 3, 4, 5]) await (await callFrom(stage, `192.0.2.${host}`)).type("connect Ann guess");
  expect(await wiz.type("logins 192.0.2.1")).toMatch(/^(.*password\n){9}.*password, and 20 more within the hour\n$/);
  expect(await wiz.type("logins 192.0.2.2/31")).toMatch(/^.*192.0.2.2 .*\n.*192.0.2.3 .*\n$/);
  expect(await stored()).toBe(2 * 2 + 12 * 3);
  await stage.wait(6 * HOUR);
  await stage.join("Bob");
  await stage.wait(7 * HOUR);
  expect(await wiz.type("logins")).toMatch(/^.* Bob {2}stage {2}logged in\n$/);
  expect(await stored()).toBe(2);
});
