import { setImmediate as nextPass } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { Courier } from "../../src/session/courier.ts";
import { Outbox } from "../../src/session/outbox.ts";
import { memoryJournal } from "./stage.ts";

function listeners(count: number) {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const courier = new Courier(memoryJournal().journal);
  const all = Array.from({ length: count }, () => {
    const writes: string[] = [];
    const write = ({ messages }: { messages: readonly string[] }) => void writes.push(messages.join());
    return { writes, outbox: new Outbox({ duePrompt: () => undefined, write, hangUp() {} }, courier) };
  });
  const sayToAll = async (text: string) => {
    for (const { outbox } of all) outbox.say(text);
    await nextPass();
  };
  const allWritten = async () => {
    while (!all.every(({ outbox }) => outbox.idle)) await nextPass();
  };
  return { all, sayToAll, allWritten };
}

test("a few listeners get each line at once", async () => {
  const { all, sayToAll } = listeners(10);
  for (const text of ["a", "b"]) await sayToAll(text);
  for (const { writes } of all) expect(writes).toEqual(["a", "b"]);
});

test("a crowd's lines gather into fewer writes, but for a player whose command has finished", async () => {
  const { all, sayToAll, allWritten } = listeners(500);
  const [typist, ...others] = all;
  await sayToAll("a");
  await allWritten();
  await sayToAll("b");
  typist?.outbox.prompt();
  await nextPass();
  expect(typist?.writes).toEqual(["a", "b"]);
  await sayToAll("c");
  expect(others.filter(({ outbox }) => outbox.idle)).toEqual([]);
  vi.advanceTimersByTime(40);
  await allWritten();
  expect(typist?.writes).toEqual(["a", "b", "c"]);
  for (const { writes } of others) expect(writes).toEqual(["a", "b,c"]);
});

test("an answer goes out ahead of onlookers' lines, with what its player had yet to be sent", async () => {
  const { all, sayToAll, allWritten } = listeners(99);
  const [typist, ...others] = all.toReversed();
  await sayToAll("a");
  expect(typist?.writes).toEqual([]);
  typist?.outbox.say("answer");
  typist?.outbox.prompt();
  await nextPass();
  expect(typist?.writes).toEqual(["a,answer"]);
  expect(others.filter(({ writes }) => writes.length > 0)).toHaveLength(64);
  await allWritten();
  expect(typist?.writes).toEqual(["a,answer"]);
  for (const { writes } of others) expect(writes).toEqual(["a"]);
});
