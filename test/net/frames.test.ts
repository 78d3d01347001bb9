import { expect, test } from "vitest";
import { openStage, until } from "../session/stage.ts";
import { serveWorld } from "../support/stage.ts";
import { frameClient } from "./frame-client.ts";

async function playing(limits = {}) {
  const stage = await openStage(limits);
  const ann = await frameClient(stage.httpPort);
  await ann.ask("create ann secret1", "Exits: none");
  return { ...ann, stage, player: stage.player("ann") };
}

test("text comes as styled runs, with plain views and prompts", async () => {
  const { ask, next, player } = await playing();
  expect(await ask("show #r#ered#n#k <b>", "red")).toStrictEqual({
    type: "output",
    messages: [[{ text: "red", colour: "red", bold: true }, { text: " <b>" }]],
    views: [],
    prompt: { text: "> ", mode: "command", choices: [] },
  });
  player.show({ shows: "speech", channel: "say", talker: "Bob", text: "#rhi" });
  expect(await next("output", "Bob")).toStrictEqual({
    type: "output",
    messages: [],
    views: [{ shows: "speech", channel: "say", talker: "Bob", text: "hi" }],
  });
  player.prompt({ text: "#ePick ", mode: "command", choices: [{ label: "#gOne", line: "1" }] });
  expect((await next("output", "Pick")).prompt?.choices).toEqual([{ label: "One", line: "1" }]);
  expect((await ask("password", "New password")).prompt?.mode).toBe("secret");
});

test("limits and pongs come only to a client that asks", async () => {
  const { stage, unread } = await playing({ frame_bytes: 9000 });
  expect(unread.filter(({ type }) => type !== "output" && type !== "token")).toEqual([]);
  const asker = await frameClient(stage.httpPort, { limits: true });
  asker.send({ type: "ping", id: 7 });
  expect(await asker.next("pong")).toEqual({ type: "pong", id: 7 });
  expect(asker.unread[0]).toEqual({ type: "limits", frameBytes: 9000 });
  expect((await asker.next("output", "Name: ")).prompt?.form).toEqual({ kind: "login" });
});

test("a token logs in again until the password changes, and the older connection is told not to return", async () => {
  const { stage, next } = await playing();
  const { token } = await next("token");
  const again = await frameClient(stage.httpPort, { token });
  await again.next("output", "Exits: none");
  expect(await next("goodbye")).toEqual({ type: "goodbye", reconnect: false });
  await (await frameClient(stage.httpPort, { token: `${token}x` })).next("output", "Name: ");
  await stage.accounts.setPassword("ann", "secret2");
  await (await frameClient(stage.httpPort, { token })).next("output", "Name: ");
  await stage.sessions.closeAll("Back soon.");
  expect(await again.next("goodbye")).toEqual({ type: "goodbye", reconnect: true });
});

test("a paste runs in order through a short queue, and also after a clean close", async () => {
  const { send, socket, player, ask } = await playing({ queued_lines: 4, line_bytes: 100 });
  await ask("x".repeat(101), "too long, so it was ignored.");
  const lines = Array.from({ length: 2000 }, (_, n) => `line ${n}`);
  send({ type: "line", text: lines.join("\r\n") });
  send({ type: "line", text: "" });
  send({ type: "line", text: "last" });
  socket.close();
  await until(() => player.log.includes("<detach>"));
  expect(player.log).toEqual(["<attach>", "<input_lost>", ...lines, "", "last", "<detach>"]);
});

test.each([
  ["a line before hello", [{ type: "line", text: "look" }]],
  ["a second hello", [{ type: "hello" }, { type: "hello" }]],
  ["a line that is no string", [{ type: "hello" }, { type: "line", text: 1 }]],
])("%s closes the socket with 1003", async (_, frames) => {
  const client = await frameClient((await openStage()).httpPort, null);
  for (const frame of frames) client.send(frame);
  expect(await client.closed).toBe(1003);
});

test("a socket that never says hello is counted, and closed in time", async () => {
  const stage = await openStage({ connections_per_address: 1 });
  const silent = await frameClient(stage.httpPort, null);
  await expect(frameClient(stage.httpPort)).rejects.toThrow("503");
  await stage.advance(120_000);
  expect(await silent.closed).toBe(1003);
});

test("a client that stops reading misses whole frames, and is told", async () => {
  const { socket, player, stage, next, send, unread } = await playing({ backlog_bytes: 10_000 });
  socket.pause();
  for (let n = 0; n < 200; n++) {
    player.tell("x".repeat(100_000));
    await stage.settle();
  }
  socket.resume();
  await next("output", "was not reading it.");
  expect(stage.logged).toMatchObject([{ setting: "limits.backlog_bytes", value: 10_000, address: "127.0.0.1" }]);
  expect(unread.length).toBeLessThan(200);
  // The system's buffers may have grown meanwhile, so that it began to miss frames a second time.
  const look = () => send({ type: "line", text: "look" }) ?? JSON.stringify(unread.slice(-3));
  await expect.poll(look).toContain("Heard [look]");
});

test("requests are for builders, within their own folder, and are answered in order", async () => {
  const server = await serveWorld();
  const ann = await frameClient(server.httpPort, { editor: true });
  const request = (id: number, body: object) => ann.send({ type: "request", id, request: body });
  const save = { ask: "save", path: "/home/ann/den", text: 'set_short("Den")', basedOn: 0 };
  request(1, save);
  expect(await ann.next("refusal")).toEqual({ type: "refusal", id: 1, message: "Log in first." });
  await ann.ask("create ann secret1", "Exits:");
  request(2, save);
  expect((await ann.next("refusal")).message).toContain("Only builders");
  server.engine.world.accounts.setRole("ann", "builder");
  request(3, save);
  request(4, save);
  request(5, { ask: "read", path: save.path });
  request(6, { ...save, path: "/start", basedOn: 1 });
  expect(await ann.next("reply")).toMatchObject({ id: 3, result: { status: "saved", version: 1 } });
  expect(await ann.next("reply")).toMatchObject({ id: 4, result: { status: "conflict", author: expect.any(String) } });
  expect(await ann.next("reply")).toMatchObject({
    id: 5,
    result: { text: save.text, editable: true, draft: { basedOn: 0 } },
  });
  await until(() => ann.unread.some((frame) => "id" in frame && frame.id === 6));
  await ann.ask(`edit ${save.path}`, '"shows":"editor"');
  expect(server.engine.world.library.source("/start")?.text).toBe('set_short("The start")');
  expect(server.logged).toEqual([]);
});
