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
  return { all, sayToAll };
}

test("a few listeners get each line at once", async () => {
  const { all, sayToAll } = listeners(10);
  for (const text of ["a", "b"]) await sayToAll(text);
  for (const { writes } of all) expect(writes).toEqual(["a", "b"]);
});

test("a crowd's lines gather into fewer writes, but for a player whose command has finished", async () => {
  const { all, sayToAll } = listeners(500);
  const [typist, ...others] = all;
  for (const text of ["a", "b"]) await sayToAll(text);
  typist?.outbox.prompt();
  await nextPass();
  expect(typist?.writes).toEqual(["a", "b"]);
  await sayToAll("c");
  expect(others.filter(({ outbox }) => outbox.idle)).toEqual([]);
  vi.advanceTimersByTime(40);
  await nextPass();
  expect(typist?.writes).toEqual(["a", "b", "c"]);
  for (const { writes } of others) expect(writes).toEqual(["a", "b,c"]);
});
