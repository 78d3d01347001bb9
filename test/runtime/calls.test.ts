// Deadlines of calls whose callees are on other nodes.

import { expect, test } from "vitest";
import { inBackground } from "../../src/protocol/messages.ts";
import { Calls } from "../../src/runtime/calls.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";

function call(hasDied, waiter) {
  const clock = new VirtualClock();
  const calls = new Calls(clock, hasDied);
  const open = calls.open("/a", "/b", 10_000, waiter);
  const outcome = [];
  calls.await(open, inBackground()).then(
    (value) => outcome.push(value),
    ({ reason }) => outcome.push(reason),
  );
  return {
    calls,
    reply: () => calls.settle({ call: open.call, status: "done", value: "answered" }),
    async after(ms) {
      await clock.advance(ms, () => new Promise(setImmediate));
      await new Promise(setImmediate);
      return outcome;
    },
  };
}

test("a lasting call fails at its deadline if the callee's node is alive", async () => {
  const { after } = call(async () => false, "/a");
  expect(await after(9999)).toEqual([]);
  expect(await after(1)).toEqual(["deadline"]);
});

test("it waits for the heir if that node turns out to have died", async () => {
  const { after, reply } = call(async () => true, "/a");
  expect(await after(15_000)).toEqual([]);
  reply();
  expect(await after(0)).toEqual(["answered"]);
});

test("its deadline counts afresh from a node's death", async () => {
  const { calls, after } = call(() => undefined, "/a");
  await after(9000);
  calls.giveUpOn(() => true);
  expect(await after(9999)).toEqual([]);
  expect(await after(1)).toEqual(["deadline"]);
});

test("a call that no heir would answer fails as soon as the node is lost", async () => {
  const { calls, after } = call(async () => true, undefined);
  calls.giveUpOn(() => true);
  expect(await after(0)).toEqual(["deadline"]);
});
