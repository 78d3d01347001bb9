import fc from "fast-check";
import { expect, test } from "vitest";
import { PackedChanges, unpack } from "../../actors/object/packed-past.ts";
import type { Stage } from "../../src/cli/play/stage.ts";
import {
  bytesOf,
  type FiledPast,
  type PastStates,
  reassembled,
  thinned,
  valuesAt,
} from "../../src/world/past-states.ts";
import { openStage } from "../support/stage.ts";

const DAY = 24 * 3600;
const COUNTER = `add_action("ring", nil, function() state.rung = (state.rung or 0) + 1 end)
  add_action("price", nil, function(ob, rest) state.price = rest end)`;

async function filed({ world }: Stage) {
  return (await world.journal.scan<FiledPast>("past_states")).map(([id, { bytes }]) => reassembled(unpack(id, bytes)));
}

test("thinning keeps to its bounds, and gives only states that there once were", () => {
  const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 5000 }), fc.constantFrom("a", "b", "c")), {
    maxLength: 250,
    size: "max",
  });
  const property = fc.property(steps, fc.integer({ min: 100, max: 20_000 }), (list, mostBytes) => {
    const states = [{ time: 0, values: { a: 0, b: 0, c: 0 } }];
    let past: PastStates = { since: 0, changes: [] };
    for (const [n, [gap, key]] of list.entries()) {
      const { time: before, values } = states[n];
      const time = before + gap;
      states.push({ time, values: { ...values, [key]: n + 1 } });
      past = { ...past, changes: [...past.changes, { time, until: time, replaced: [[null, key, values[key]]] }] };
      if (n % 20 === 0 || n === list.length - 1) past = thinned(past, time, mostBytes);
    }
    expect(past.changes.length).toBeLessThanOrEqual(100);
    expect(past.changes.reduce((sum, { replaced }) => sum + bytesOf(replaced), 0)).toBeLessThanOrEqual(mostBytes);
    for (const { time } of states.filter((state, n) => n % 10 === 0 && state.time >= past.since)) {
      const earlier = valuesAt(past, time).map(([, key, was]) => [key, was]);
      const rewound = JSON.stringify({ ...states.at(-1).values, ...Object.fromEntries(earlier) });
      expect(states.find(({ values }) => JSON.stringify(values) === rewound)?.time).toBeLessThanOrEqual(time);
    }
  });
  fc.assert(property, { seed: 16, numRuns: 40 });
});

test("changes that are packed in any number of steps come back as they were", () => {
  const was = fc.oneof(fc.constant(null), fc.integer(), fc.string(), fc.record({ handle: fc.string() }));
  const change = fc
    .tuple(fc.nat(2 ** 42), fc.nat(), fc.array(fc.tuple(fc.constant(null), fc.string(), was)), fc.boolean())
    .map(([time, span, replaced, continues]) => ({ time, until: time + span, replaced, continues }));
  const property = fc.property(fc.array(fc.array(change)), (steps) => {
    const packed = new PackedChanges();
    const views = steps.map((changes) => packed.add(changes).bytes);
    for (const [at, bytes] of views.entries()) expect(unpack("/start", bytes)).toEqual(steps.slice(0, at + 1).flat());
  });
  fc.assert(property);
});

test("an object that never rests keeps a value that stood for three seconds, and little else", async () => {
  const stage = await openStage({ "/start": `${COUNTER} every(0.5, "ring") function ring() state.rung = now() end` });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await stage.wait(30);
  await wiz.type("price good");
  await stage.wait(3);
  await wiz.type("price bad");
  await stage.wait(400);
  const [changes] = await filed(stage);
  expect(changes.length).toBeGreaterThanOrEqual(100);
  expect(changes.length).toBeLessThanOrEqual(150);
  expect(await wiz.type("changes here")).toMatch(/12:00:3\d +state.price: "good" -> "bad"/);
  expect(await wiz.type("rewind here to 2030-01-01 12:00:32")).toContain('state.price: "bad" -> "good"');
});

test("however changes come, across filings and restarts, a rewind gives the state from before a pause", async () => {
  const room = `add_action("set", nil, function(ob, rest) state[rest:sub(1, 1)] = rest end)
    add_action("show", nil, function(ob) tell(ob, (state.a or "") .. (state.b or "") .. (state.c or "")) end)`;
  const step = fc.tuple(fc.constantFrom("a", "b", "c"), fc.constantFrom(0, 0, 0, 0.5, 1.5), fc.constantFrom(1, 1, 150));
  const spells = fc.array(fc.tuple(fc.array(step, { maxLength: 25, size: "max" }), fc.boolean()), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.asyncProperty(spells, fc.nat(), async (all, choice) => {
    const stage = await openStage({ "/start": room });
    let wiz = await stage.join("Wiz", { role: "wizard" });
    const pauses = [];
    let count = 0;
    for (const [steps, restarts] of all) {
      await stage.wait(2);
      pauses.push({ time: stage.world.clock.now(), shown: await wiz.type("show") });
      await stage.wait(2);
      for (const [key, gap, length] of steps) {
        await wiz.type(`set ${key}${++count}${".".repeat(length)}`);
        await stage.wait(gap);
      }
      if (restarts) wiz = await stage.restart().then(() => stage.join("Wiz"));
    }
    const { time, shown } = pauses[choice % pauses.length];
    await wiz.type(`rewind here to ${Math.floor((stage.world.clock.now() - time) / 1000)}s`);
    expect(await wiz.type("show")).toBe(shown);
  });
  await fc.assert(property, { numRuns: 12 });
});

test("two changes in one instant stay two, though a third joins the second and they are filed", async () => {
  const stage = await openStage({ "/start": COUNTER });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type(...Array(8).fill("ring"));
  await stage.wait(1);
  await wiz.type("ring", "ring");
  await stage.wait(0.5);
  await wiz.type(`price ${"x".repeat(800)}`);
  await stage.wait(5);
  await wiz.type("price 1");
  expect(await filed(stage)).toHaveLength(1);
  expect(await wiz.type("rewind here to 6s")).toContain("state.rung: 10 -> 8");
});

test("a waiting task keeps the tables that are not rewound, and a sleeping player's plugins are rewound", async () => {
  const stage = await openStage({
    "/start": `${COUNTER} state.orders = state.orders or {}
      add_action("order", nil, function() local orders = state.orders sleep(100) orders.paid = true end)`,
    "/plugins/score": 'command("tally", function(player, rest) state.tally = {best = rest} end)',
  });
  const [wiz, ann] = [await stage.join("Wiz", { role: "wizard" }), await stage.join("Ann")];
  await ann.type("price 1", "tally 1");
  await stage.wait(10);
  await ann.type("price 2", "tally 2", "quit");
  await wiz.type("order");
  expect(await wiz.type("rewind here to 5s")).toContain("its waiting tasks go on");
  await stage.wait(1000);
  expect(stage.world.router.isAwake("player:ann")).toBe(false);
  expect(await wiz.type("inspect here")).toContain('State: {orders = {paid = true}, price = "1"}');
  expect(await wiz.type("rewind ann to 1005s")).toContain('state.tally.best: "2" -> "1" (in /plugins/score)');
  await stage.restart();
  expect(await (await stage.join("Wiz")).type("inspect ann")).toContain('{tally = {best = "1"}}');
});

test("a builder's past values are bounded, and go with the object", async () => {
  const hoard = 'set_name("box") add_action("fill", nil, function(ob, n) state.x = n:rep(12000) end)';
  const stage = await openStage({ "/home/bea/items/box": hoard });
  const bea = await stage.join("Bea", { role: "builder" });
  await bea.type("home", "clone ~/items/box");
  for (let n = 0; n < 10; n++) {
    await bea.type(`fill ${n}`);
    await stage.wait(5);
  }
  const [past] = await filed(stage);
  expect(JSON.stringify(past).length).toBeLessThan(stage.world.limits.builder_past_state_bytes);
  await bea.type("fill 123");
  await stage.wait(5);
  await bea.type("fill 0");
  expect(await bea.type("rewind box to 3s")).toContain("is kept only from");
  await bea.type("destroy box");
  expect(await filed(stage)).toEqual([]);
});

test("past values are trimmed after their time, and none are kept with 0", async () => {
  const rings = Array.from({ length: 8 }, (_, n) => `price ${String(n).repeat(200)}`);
  const stage = await openStage({ "/hall": COUNTER }, {}, "past_state_days = 0.25");
  await (await stage.join("Ann", { at: "/hall" })).type(...rings, "quit");
  expect(await filed(stage)).toHaveLength(1);
  expect(await stage.world.journal.get("objects", "/hall")).toHaveProperty("recent");
  await stage.restart(DAY);
  await stage.wait(601);
  expect(await filed(stage)).toEqual([]);

  const off = await openStage({ "/start": COUNTER }, {}, "past_state_days = 0");
  expect(await (await off.join("Wiz", { role: "wizard" })).type(...rings, "changes")).toContain("past_state_days is 0");
  expect(await off.world.journal.get("objects", "/start")).not.toHaveProperty("recent");
  expect(await filed(off)).toEqual([]);
});
