import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/protocol/errors.ts";
import { ENGINE, inBackground, typedBy } from "../../src/protocol/messages.ts";
import { node } from "./node.ts";

const hear = (text: string) => ({ type: "hear", text }) as const;
const echo = ({ message }) => message.text;
const never = () => new Promise(() => {});
const outcomeOf = (reply: Promise<unknown>) => {
  const outcome = { now: "waiting" };
  reply.then(
    (value) => Object.assign(outcome, { now: "done", value }),
    ({ reason, message, limit }) => Object.assign(outcome, { now: reason, message, limit }),
  );
  return outcome;
};

test("messages arrive once and in order, whoever pays and whether or not the actor sleeps", async () => {
  const step = fc.record({
    to: fc.constantFrom("/a", "/b"),
    payer: fc.constantFrom("ann", "bob", undefined),
    after: fc.constantFrom("nothing", "nothing", "settle", "sleep"),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 40 }), async (steps) => {
      const { router, received, settle } = node({ "/a": echo, "/b": echo });
      for (const [n, { to, payer, after }] of steps.entries()) {
        router.send("/c", to, hear(`${n}`), payer ? { ...inBackground(), payer } : typedBy("player:ann"));
        if (after === "settle") await settle();
        if (after === "sleep") router.sweep(0);
      }
      await settle();
      for (const id of ["/a", "/b"]) {
        const sent = steps.flatMap(({ to }, n) => (to === id ? [`${n}`] : []));
        expect(received.filter(({ to }) => to === id).map(echo)).toEqual(sent);
      }
    }),
  );
});

test("a reply does not overtake what was sent before it", async () => {
  const answer = () => void router.send("/b", "/a", hear("first"), { ...inBackground(), payer: "bob" });
  const { router, received } = node({ "/a": echo, "/b": answer });
  await router.ask(ENGINE, "/a", hear("wake up"), inBackground());
  await router.ask("/a", "/b", hear("asked"), typedBy("player:ann"));
  expect(received.map(echo)).toEqual(["wake up", "asked", "first"]);
});

test("a sender that fills its part of a mailbox is told, and others still get in", async () => {
  const { router, received, settle } = node({ "/a": never }, { mailbox: 2 });
  const send = (from: string, message = hear("hi")) => router.send(from, "/a", message, inBackground())?.message;
  const full = "too many unfinished messages to /a (limits.mailbox is 2)";
  expect([send("/b"), send("/b"), send("/b"), send("/c")]).toEqual([undefined, undefined, full, undefined]);
  expect([send(ENGINE), send(ENGINE), send(ENGINE), send("/b", { type: "abort", task: 1 })]).not.toContain(full);
  const asked = outcomeOf(router.ask("/b", "/a", hear("hi"), inBackground()));
  await settle();
  expect(asked).toEqual({ now: "refused", message: full, limit: "mailbox" });
  expect(received).toHaveLength(7);
});

test("a place in a mailbox comes free when its message has been dealt with, well or badly", async () => {
  const ends = [];
  const hold = () => new Promise((resolve, reject) => ends.push({ resolve, reject }));
  const { router, settle } = node({ "/a": hold }, { mailbox: 1 });
  for (const end of ["resolve", "reject", "resolve"]) {
    expect(router.send("/b", "/a", hear("hi"), inBackground())).toBeUndefined();
    await settle();
    expect(router.send("/b", "/a", hear("hi"), inBackground())?.limit).toBe("mailbox");
    ends.pop()[end](new Refusal("no"));
    await settle();
  }
});

test("a caller learns of an answer, a refusal, a fault and an actor that does not exist", async () => {
  const fault = new TypeError("a secret of the engine");
  const raise = (error) => () => Promise.reject(error);
  const { router, faults, settle } = node({ "/a": echo, "/b": raise(new Refusal("no", "timers")), "/c": raise(fault) });
  const outcomes = ["/a", "/b", "/c", "/d"].map((to) => outcomeOf(router.ask(ENGINE, to, hear("hi"), inBackground())));
  await settle();
  expect(outcomes).toEqual([
    { now: "done", value: "hi" },
    { now: "refused", message: "no", limit: "timers" },
    { now: "error", message: "the server had a fault" },
    { now: "gone", message: "/d does not exist" },
  ]);
  expect([faults, router.isAwake("/d")]).toEqual([[fault], false]);
});

test("a call fails at call_seconds, unless it has a deadline of its own or waits on a question", async () => {
  const parking = (why) => (envelope) => {
    router.park(envelope, why);
    return never();
  };
  const answers = { "/a": never, "/sleeper": parking("sleep"), "/asker": parking("question") };
  const { router, settle, wait } = node(answers, { call_seconds: 3 });
  const ask = (to: string, options?) => outcomeOf(router.ask(ENGINE, to, hear("hi"), inBackground(), options));
  const calls = [ask("/a"), ask("/a", { deadlineMs: 5000 }), ask("/sleeper"), ask("/asker")];
  const givenUp = ask("/sleeper", { onParked: () => true });
  await settle();
  await wait(2999);
  expect([...calls, givenUp].map(({ now }) => now)).toEqual(["waiting", "waiting", "waiting", "waiting", "done"]);
  await wait(1);
  expect(calls.map(({ now }) => now)).toEqual(["deadline", "waiting", "deadline", "waiting"]);
  expect(calls[0].message).toBe("no reply from /a within 3 s, so the outcome is unknown");
  await wait(60_000);
  expect(calls.map(({ now }) => now)).toEqual(["deadline", "deadline", "deadline", "waiting"]);
});

test("an actor wakes once, sleeps when it has been left alone, and wakes again", async () => {
  const { router, wakes, restless, settle } = node({ "/a": echo, "/busy": never, "/restless": echo });
  restless.add("/restless");
  for (const to of ["/a", "/a", "/busy", "/restless"]) router.send(ENGINE, to, hear("hi"), inBackground());
  await settle();
  const awakeAfterSweep = () => {
    router.sweep(1);
    return [...router.awake()].map(({ id }) => id);
  };
  expect(awakeAfterSweep()).toEqual(["/a", "/busy", "/restless"]);
  expect(awakeAfterSweep()).toEqual(["/busy", "/restless"]);
  expect(await router.ask(ENGINE, "/a", hear("again"), inBackground())).toBe("again");
  expect(wakes).toEqual(["/a", "/busy", "/restless", "/a"]);
});

test("a dismissed actor goes as soon as its last message has been dealt with", async () => {
  let finish = () => {};
  const hold = () =>
    new Promise((resolve) => {
      finish = resolve;
    });
  const { router, settle } = node({ "/a": hold });
  router.send(ENGINE, "/a", hear("hi"), inBackground());
  await settle();
  router.dismiss("/a");
  expect(router.isAwake("/a")).toBe(true);
  finish();
  await settle();
  expect(router.isAwake("/a")).toBe(false);
});

test("a player does not wait behind a busy builder who was first to write to the actor", async () => {
  const { router, scheduler } = node({ "/a": echo });
  const bobs = () => ({ ...inBackground(), payer: "bob" });
  let done = 0;
  const runSlice = (ms: number) => {
    for (const end = performance.now() + ms; performance.now() < end; );
    done++;
    return false;
  };
  for (let n = 0; n < 50; n++) scheduler.submit({ runSlice }, bobs());
  router.send("/home/bob/room", "/a", hear("first"), bobs());
  await router.ask("player:ann", "/a", hear("second"), typedBy("player:ann"));
  scheduler.pause();
  expect(done).toBeLessThan(50);
});
