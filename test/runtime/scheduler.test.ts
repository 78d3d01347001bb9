import { setImmediate as nextPass } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { WORLD } from "../../src/protocol/ids.ts";
import { DEFAULT_LIMITS } from "../../src/protocol/limits.ts";
import { inBackground, typedBy } from "../../src/protocol/messages.ts";
import { rested, Scheduler } from "../../src/runtime/scheduler.ts";

afterEach(() => vi.restoreAllMocks());

const paidBy = (payer: string) => ({ ...inBackground(), payer });
const typed = (payer = WORLD) => ({ ...typedBy("player:ann"), payer });

/** A scheduler whose time passes only as its work says. */
function rig(limits = {}) {
  let now = 0;
  let horizon = Number.POSITIVE_INFINITY;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const faults = [];
  const scheduler = new Scheduler({ ...DEFAULT_LIMITS, slice_ms: 2, ...limits }, (fault) => faults.push(fault));
  const order: string[] = [];
  const spent: Record<string, number> = {};
  function spend(name: string, ms: number) {
    now += ms;
    order.push(name);
    spent[name] = (spent[name] ?? 0) + ms;
  }
  function job(name: string, total = Number.POSITIVE_INFINITY) {
    let left = total;
    const runSlice = (ms: number) => {
      if (now >= horizon) return false;
      spend(name, Math.min(ms, left));
      left -= ms;
      return left > 0;
    };
    return { runSlice };
  }
  /** A step that cannot be paused, and that comes back by way of a promise, as a task that waits does. */
  async function repeat(name: string, ms: number, cause) {
    while (now < horizon) await scheduler.inTurn(cause, () => spend(name, ms));
  }
  async function run(ms = Number.POSITIVE_INFINITY) {
    horizon = now + ms;
    do await nextPass();
    while (!scheduler.idle);
    horizon = Number.POSITIVE_INFINITY;
  }
  return { scheduler, faults, order, spent, spend, job, repeat, run };
}

test("a player's messages go first, then a player's work, new lines, other messages, then other work", async () => {
  const { scheduler, job, order, run } = rig();
  scheduler.submit(job("work", 0.1), inBackground());
  scheduler.deliver(job("message", 0.1), inBackground());
  const underWay = { ...typed(), usage: { ms: 0.1, deepTasks: 0 } };
  scheduler.deliver(job("new line", 0.1), typed());
  scheduler.submit(job("fresh work", 0.1), underWay);
  scheduler.deliver(job("fresh message", 0.1), underWay);
  await run();
  expect(order).toEqual(["fresh message", "fresh work", "new line", "message", "work"]);
});

test("one owner's long jobs take turns", async () => {
  const { scheduler, job, order, run } = rig();
  for (const name of "abc") scheduler.submit(job(name, 10), { ...paidBy("bob"), usage: { ms: 100, deepTasks: 0 } });
  await run();
  expect(order.join("")).toBe("abc".repeat(5));
});

test.each([
  [WORLD, 4 + 3],
  ["bob", 1 + 4],
])("a typed line that runs long, paid for by %s, loses its place and ends in %i goes", async (payer, goes) => {
  const { scheduler, job, order, run } = rig();
  scheduler.submit(job("long", 8), typed(payer));
  scheduler.submit(job("short", 0.1), typed());
  await run();
  expect(order).toEqual(["long", "short", ...Array(goes - 1).fill("long")]);
});

test("other work keeps a part of the thread however long the passes grow", async () => {
  const { scheduler, job, spend, spent } = rig();
  scheduler.submit(job("work", 200), inBackground());
  while (!scheduler.idle) {
    await nextPass();
    spend("sockets", 12);
  }
  expect(spent.sockets / spent.work).toBeLessThan(2.2);
});

test("a line typed beside a hundred owners' loops waits for at most one slice", async () => {
  const { scheduler, job, order, run } = rig();
  for (let n = 0; n < 100; n++) scheduler.submit(job("loop", 10), paidBy(`builder${n}`));
  for (let n = 0; n < 10; n++) await nextPass();
  order.length = 0;
  // It is too long to finish at the front, and the rest of it must not wait for a whole round.
  scheduler.submit(job("line", 3.5), typed());
  await run();
  expect(order.slice(0, order.lastIndexOf("line")).filter((name) => name === "loop").length).toBeLessThanOrEqual(1);
});

test("a hundred jobs get an owner no more than one does", async () => {
  const { scheduler, job, spent, run } = rig();
  for (let n = 0; n < 100; n++) scheduler.submit(job("bob"), paidBy("bob"));
  scheduler.submit(job("ann"), paidBy("ann"));
  await run(1000);
  expect(spent).toEqual({ ann: 500, bob: 500 });
});

test.each([1, 4, 9])("the world gets %i times a builder's share, as world_share says", async (world_share) => {
  const { scheduler, job, spent, run } = rig({ world_share });
  scheduler.submit(job("world"), paidBy(WORLD));
  scheduler.submit(job("ann"), paidBy("ann"));
  await run(2000);
  expect(spent.world / spent.ann).toBeCloseTo(world_share, 0);
});

test("waiting between overruns does not cancel an owner's debt", async () => {
  const { scheduler, job, repeat, spent, run } = rig();
  scheduler.submit(job("ann"), paidBy("ann"));
  const running = run(1000);
  await Promise.all([running, repeat("bob", 10, paidBy("bob"))]);
  expect(Math.abs(spent.ann - spent.bob)).toBeLessThanOrEqual(20);
});

test("an owner that was idle has saved up no more than a slice", async () => {
  const { scheduler, job, spent, run } = rig();
  scheduler.submit(job("earlier", 2), paidBy("ann"));
  scheduler.submit(job("alone", 500), paidBy("bob"));
  await run();
  for (const name of ["ann", "bob"]) scheduler.submit(job(name), paidBy(name));
  await run(100);
  expect(Math.abs(spent.ann - spent.bob)).toBeLessThanOrEqual(6);
});

test("an owner's storm of messages is delivered out of its own share", async () => {
  const { scheduler, job, spent, run } = rig();
  const storm = typed("bob");
  for (let n = 0; n < 1000; n++) scheduler.deliver(job("bob", 1), storm);
  scheduler.submit(job("ann"), paidBy("ann"));
  await run(200);
  expect(Math.abs(spent.ann - spent.bob)).toBeLessThanOrEqual(4);
});

test("an owner's loops do not hold up its brief work", async () => {
  const { scheduler, job, order, run } = rig();
  for (let n = 0; n < 50; n++) scheduler.submit(job("loop", 20), paidBy("bob"));
  while (order.length < 200) await nextPass();
  order.length = 0;
  scheduler.submit(job("timer", 0.1), paidBy("bob"));
  await run();
  expect(order.indexOf("timer")).toBeLessThanOrEqual(3);
});

test("a builder whose script kept the thread is no longer served first", async () => {
  const { scheduler, job, order, spend, run } = rig();
  await scheduler.inTurn(typed("bob"), () => spend("overrun", 40));
  scheduler.submit(job("bob", 0.1), typed("bob"));
  scheduler.submit(job("ann", 0.1), typed("ann"));
  await run();
  expect(order).toEqual(["overrun", "ann", "bob"]);
});

test("after an overrun the sockets get several passes before the next", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { scheduler, order, spend, run } = rig();
  for (let n = 0; n < 2; n++) void scheduler.inTurn(paidBy("bob"), () => spend("overrun", 40));
  for (let n = 0; n < 10; n++) await nextPass();
  expect(order).toHaveLength(1);
  vi.runAllTimers();
  vi.useRealTimers();
  await run();
  expect(order).toHaveLength(2);
});

test("a task that sleeps does not make its busy siblings fresh again", async () => {
  const { scheduler, job, order, run } = rig();
  const cause = typed("bob");
  cause.usage.ms = 100;
  rested(cause);
  scheduler.submit(job("sibling", 0.1), cause);
  scheduler.submit(job("line", 0.1), typed());
  await run();
  expect(order).toEqual(["line", "sibling"]);
});

test("work that throws is reported, and the rest goes on", async () => {
  const { scheduler, job, order, faults, run } = rig();
  const fault = new Error("broken");
  const runSlice = () => {
    throw fault;
  };
  scheduler.deliver({ runSlice }, typed());
  scheduler.submit({ runSlice }, inBackground());
  scheduler.submit(job("after", 1), inBackground());
  await run();
  expect([faults, order]).toEqual([[fault, fault], ["after"]]);
});

test("nothing runs while it is paused", async () => {
  const { scheduler, job, order, run } = rig();
  scheduler.pause();
  scheduler.deliver(job("message", 0.1), typed());
  scheduler.submit(job("work", 1), inBackground());
  for (let n = 0; n < 5; n++) await nextPass();
  expect(order).toEqual([]);
  scheduler.resume();
  await run();
  expect(order).toEqual(["message", "work"]);
});

test("a payer with much unsaved data sits out until it is saved, while others go on", async () => {
  const { scheduler, job, order, run } = rig();
  scheduler.countUnsaved("bob", 2 ** 21);
  scheduler.countUnsaved("cat", 1000);
  for (const name of ["bob", "cat"]) scheduler.submit(job(name, 4), paidBy(name));
  for (let pass = 0; pass < 10; pass++) await nextPass();
  expect(order).toEqual(["cat", "cat"]);
  scheduler.countUnsaved("bob", -(2 ** 21));
  await run();
  expect(order).toEqual(["cat", "cat", "bob", "bob"]);
});
