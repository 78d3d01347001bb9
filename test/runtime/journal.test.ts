import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Store, Write } from "../../src/protocol/store.ts";
import { Journal } from "../../src/runtime/journal.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";

/** A journal on a store whose commits end when the test says. */
function setUp() {
  const rows = new Map<string, Uint8Array>();
  const commits: string[][] = [];
  const events: string[] = [];
  let pending: { writes: readonly Write[]; resolve(): void; reject(error: Error): void } | undefined;
  const store: Store = {
    get: async (_, key) => rows.get(key),
    scan: async (_, prefix) => [...rows].filter(([key]) => key.startsWith(prefix)),
    commit: (writes) =>
      new Promise((resolve, reject) => {
        commits.push(writes.map(({ key }) => key));
        pending = { writes, resolve, reject };
      }),
    close: async () => {},
  };
  const clock = new VirtualClock();
  const journal = new Journal({
    store,
    clock,
    onFailure: (error) => events.push(`failure: ${(error as Error).message}`),
    onRecovery: () => events.push("recovery"),
  });
  async function finish(error?: Error) {
    await tick();
    const commit = pending;
    pending = undefined;
    if (error) commit?.reject(error);
    else {
      for (const { key, value } of commit?.writes ?? []) value ? rows.set(key, value) : rows.delete(key);
      commit?.resolve();
    }
    await tick();
    await tick();
  }
  const put = (key: string, n = 0) => journal.put("objects", key, { n });
  const show = (text: string) => journal.afterSaved(() => events.push(text));
  return { journal, clock, rows, commits, events, finish, put, show };
}

test("changes of one step share a commit, and those made meanwhile share the next", async () => {
  const { journal, commits, finish, put } = setUp();
  put("a");
  put("b");
  put("a", 1);
  await tick();
  put("c");
  await tick();
  put("d");
  expect(commits).toEqual([["a", "b"]]);
  await finish();
  expect(journal.idle).toBe(false);
  await finish();
  expect(commits).toEqual([
    ["a", "b"],
    ["c", "d"],
  ]);
  expect(journal.idle).toBe(true);
});

test("a record is taken as it is at the end of the step, and read as a copy", async () => {
  const { journal, finish } = setUp();
  const record = { n: 1, text: "\ufeffmarked", bytes: Buffer.from([1]) };
  journal.put("objects", "a", record);
  record.n = 2;
  expect(await journal.get("objects", "a")).not.toBe(record);
  await tick();
  record.n = 3;
  await finish();
  expect(await journal.get("objects", "a")).toMatchObject({ n: 2, text: "\ufeffmarked", bytes: { 0: 1 } });
});

test("a scan waits for earlier changes", async () => {
  const { journal, finish, put } = setUp();
  put("a1", 1);
  put("b1", 2);
  const scan = journal.scan("objects", "a");
  await finish();
  expect(await scan).toEqual([["a1", { n: 1 }]]);
});

test("reads see the latest write and output follows what it tells of, whatever the store does", async () => {
  const step = fc.tuple(fc.constantFrom("put", "delete", "show", "tick", "finish", "fail"), fc.constantFrom("a", "b"));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 40, size: "max" }), async (steps) => {
      const { journal, clock, rows, finish, put } = setUp();
      const model = new Map<string, { n: number }>();
      const asked: number[] = [];
      const shown: number[] = [];
      for (const [n, [action, key]] of steps.entries()) {
        if (action === "put") put(key, model.set(key, { n }) && n);
        if (action === "delete" && model.delete(key)) journal.delete("objects", key);
        if (action === "tick") await tick();
        if (action === "finish") await finish();
        if (action === "fail") await finish(new Error("disk full")).then(() => clock.advance(1000));
        if (action === "show") {
          asked.push(n);
          if (key === "a") put(`told ${n}`);
          journal.afterSaved(() => shown.push(key !== "a" || rows.has(`told ${n}`) ? n : -1));
        }
        expect(await journal.get("objects", key)).toEqual(model.get(key));
      }
      while (!journal.idle) await finish();
      expect(shown).toEqual(asked);
    }),
  );
});

test("output leaves at once when nothing is pending, and otherwise in order", async () => {
  const { journal, events, finish, put, show } = setUp();
  show("first");
  put("a");
  journal.afterSaved(() => show("third"));
  show("second");
  await tick();
  expect(events).toEqual(["first"]);
  await finish();
  expect(events).toEqual(["first", "second", "third"]);
});

test("an action that throws is reported, and does not shut the gate", async () => {
  const { journal, events, finish, put, show } = setUp();
  const later = vi.spyOn(globalThis, "queueMicrotask").mockImplementation(() => {});
  onTestFinished(() => later.mockRestore());
  put("a");
  journal.afterSaved(() => {
    throw new Error("a fault");
  });
  show("next");
  await finish();
  expect(later.mock.calls[0]?.[0]).toThrow("a fault");
  expect([events, journal.idle]).toEqual([["next"], true]);
});

test("a batch stays open until every hold is released, once each", async () => {
  const { journal, commits, put } = setUp();
  const [one, other] = [journal.hold(), journal.hold()];
  put("a");
  one();
  one();
  await tick();
  put("b");
  expect(commits).toEqual([]);
  other();
  await tick();
  expect(commits).toEqual([["a", "b"]]);
});

test("a hold that is never released delays one batch by 20 ms, and no other", async () => {
  const { journal, clock, commits, finish, put } = setUp();
  journal.hold();
  put("a");
  await tick();
  await clock.advance(19);
  expect(commits).toEqual([]);
  await clock.advance(1);
  await finish();
  put("b");
  await tick();
  expect(commits).toEqual([["a"], ["b"]]);
});

test("a longer hold is waited for, and lends none of its time to a shorter one", async () => {
  const { journal, clock, commits, put } = setUp();
  const release = journal.hold(400);
  journal.hold();
  put("a");
  await tick();
  await clock.advance(100);
  expect(commits).toEqual([]);
  release();
  await clock.advance(20);
  expect(commits).toEqual([["a"]]);
});

test("a failing store is reported once and tried until it recovers, while output waits", async () => {
  const { journal, clock, commits, events, finish, put, show } = setUp();
  put("a");
  show("about a");
  await finish(new Error("disk full"));
  put("b");
  show("about b");
  await clock.advance(1000);
  await finish(new Error("still full"));
  expect([events, journal.failing]).toEqual([["failure: disk full"], true]);
  await clock.advance(1000);
  await finish();
  await finish();
  expect([events.slice(1), journal.failing]).toEqual([["recovery", "about a", "about b"], false]);
  expect(commits).toEqual([["a"], ["a"], ["a"], ["b"]]);
});

test("once stopped, a commit that fails is not tried again", async () => {
  const { journal, clock, commits, finish, put } = setUp();
  put("a");
  await tick();
  journal.stop();
  await finish(new Error("disk full"));
  await clock.advance(10_000);
  expect(commits).toEqual([["a"]]);
});
