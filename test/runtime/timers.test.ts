import { expect, onTestFinished, test } from "vitest";
import { Journal } from "../../src/runtime/journal.ts";
import { Quotas } from "../../src/runtime/quotas.ts";
import { Timers } from "../../src/runtime/timers.ts";
import { openSqliteStore } from "../../src/store/sqlite-store.ts";
import { node } from "./node.ts";

const BELL = "/home/bob/bell";

async function rig() {
  const store = await openSqliteStore(":memory:");
  const rang: string[] = [];
  const bell = { deaf: false };
  const ring = ({ message: { name } }) => {
    const timer = it.timers.due(BELL, name);
    if (!timer || bell.deaf) return;
    rang.push(`${name} at ${clock.now()}`);
    it.timers.fired(timer);
  };
  const { router, clock, limits, received, settle, wait } = node({ [BELL]: ring });
  const journal = new Journal({ store, clock, onFailure: expect.unreachable, onRecovery() {} });
  onTestFinished(() => journal.saved().then(() => store.close()));
  const fresh = (quotas = new Quotas(limits, clock)) => ({
    quotas,
    timers: new Timers({ journal, clock, router, quotas }),
  });
  const set = (name: string, due: number, everyMs = 0) => it.timers.set({ actor: BELL, name, due, everyMs, args: [] });
  async function restart(downMs: number) {
    it.timers.stop();
    await wait(downMs);
    Object.assign(it, fresh());
    await it.timers.load();
    await wait(0);
  }
  const it = { ...fresh(), rang, bell, received, set, restart, settle, wait };
  return it;
}

test("there is one timer to a name, and it is given back when it fires or is cancelled", async () => {
  const { set, wait, rang, timers, quotas } = await rig();
  for (const name of ["moved", "cancelled", "kept"]) set(name, 100);
  set("moved", 300);
  timers.cancel(BELL, "cancelled");
  expect(quotas.held("bob", "timers")).toBe(2);
  await wait(1000);
  expect(rang).toEqual(["kept at 100", "moved at 300"]);
  expect([timers.count(BELL), quotas.held("bob", "timers")]).toEqual([0, 0]);
});

test("a firing is paid for by the timer's owner", async () => {
  const { set, wait, received } = await rig();
  set("once", 100);
  await wait(100);
  expect(received.map(({ cause }) => cause.payer)).toEqual(["bob"]);
});

test("a timer that nobody takes rings once, stays due, and keeps its rhythm afterwards", async () => {
  const { set, wait, settle, rang, received, bell, timers } = await rig();
  set("beat", 100, 100);
  bell.deaf = true;
  await wait(450);
  expect(received).toHaveLength(1);
  bell.deaf = false;
  timers.remind(BELL);
  timers.remind(BELL);
  await settle();
  await wait(150);
  expect(rang).toEqual(["beat at 450", "beat at 500", "beat at 600"]);
});

test("timers outlast a restart: on schedule if not yet due, and once if overdue", async () => {
  const it = await rig();
  it.set("hourly", 3600, 3600);
  it.set("cleared", 3600);
  it.timers.cancel(BELL, "cleared");
  await it.wait(1000);
  await it.restart(800);
  await it.wait(1800);
  await it.restart(10_000);
  await it.wait(800);
  expect(it.rang).toEqual(["hourly at 3600", "hourly at 13600", "hourly at 14400"]);
  expect(it.quotas.held("bob", "timers")).toBe(1);
});
