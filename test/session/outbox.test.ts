import { expect, test } from "vitest";
import { COMMAND_PROMPT } from "../../src/protocol/session-messages.ts";
import { openStage, until } from "./stage.ts";

test("a pass's messages and the prompt are one write", async () => {
  const stage = await openStage();
  const ann = await stage.inProcess("ann");
  stage.player("ann").tell("one");
  stage.player("ann").tell("two");
  await stage.settle();
  expect(ann.seen.writes).toEqual([{ messages: ["one", "two"], prompt: COMMAND_PROMPT }]);
});

test("the prompt waits for the last line of a paste", async () => {
  const stage = await openStage({ commands_per_second: 1 });
  const ann = await stage.inProcess("ann");
  await ann.type("a", "b", "c");
  await stage.advance(2000);
  expect(ann.seen.writes.map((write) => write.prompt)).toEqual([undefined, undefined, COMMAND_PROMPT]);
});

test("a line with no output is answered with the prompt", async () => {
  const ann = await (await openStage()).inProcess("ann");
  await ann.type("write");
  await ann.type("text");
  expect(ann.seen.writes).toEqual(Array(2).fill({ messages: [], prompt: { text: "] ", mode: "editor" } }));
});

test("output and closing wait, in order, for the commit, but a notice does not", async () => {
  const stage = await openStage();
  const ann = await stage.inProcess("ann");
  const release = stage.holdCommits();
  stage.journal.put("world", "change", {});
  await ann.type("one");
  await ann.type("quit");
  stage.sessions.notice("The store has failed.");
  expect(ann.seen).toMatchObject({ writes: [{ messages: ["The store has failed."] }], closed: false });
  expect(stage.sessions.idle).toBe(false);
  release();
  await stage.settle();
  expect(ann.seen.writes.slice(1)).toEqual([{ messages: ["Heard [one]", "Farewell."], prompt: undefined }]);
  expect([ann.seen.closed, stage.sessions.idle]).toEqual([true, true]);
});

test("a new player sees nothing of the world until the account is saved", async () => {
  const stage = await openStage();
  const ann = await stage.connect();
  await ann.expect("Name: ");
  const release = stage.holdCommits();
  ann.send("create ann secret1");
  await until(() => stage.player("ann").session);
  await stage.settle();
  stage.sessions.notice("Marker.");
  expect(await ann.expect("Marker.")).toBe("Marker.");
  release();
  await ann.expect("Exits:");
});

test.each(["telnet", "websocket"])("over %s, output that nobody asked for starts a fresh line", async (transport) => {
  const stage = await openStage();
  const ann = await stage.join("ann", transport);
  stage.player("ann").tell("A bell rings.");
  expect(await ann.expect("> ")).toBe("\nA bell rings.\n> ");
  expect(await ann.ask("listen", "> ")).toBe("Heard [listen]\n> ");
});

test("closing all says goodbye to players, to those logging in and to latecomers", async () => {
  const stage = await openStage();
  const clients = [await stage.join("ann"), await stage.connect("websocket")];
  await stage.sessions.closeAll("Shutting down.");
  for (const client of [...clients, await stage.connect()]) {
    await client.expect("Shutting down.\n");
    await client.closed;
  }
});
