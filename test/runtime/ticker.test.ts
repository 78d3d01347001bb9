import { expect, test } from "vitest";
import { Ticker } from "../../src/runtime/ticker.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import { openStage } from "../support/stage.ts";

/** Each alarm rings as late as `lateness` says. */
async function beats(lateness: (alarm: number) => number, forMs: number) {
  const clock = new VirtualClock(0);
  let alarms = 0;
  const ticker = new Ticker(
    { now: () => clock.now(), after: (ms, action) => clock.after(ms + lateness(alarms++), action) },
    640,
  );
  const times: number[] = [];
  const again = () =>
    ticker.after(1, () => {
      times.push(clock.now());
      again();
    });
  again();
  await clock.advance(forMs);
  return times;
}

test.each([7, -1])("alarms that ring %i ms late do not make it drift", async (late) => {
  const times = await beats(() => late, 640_100);
  expect(times).toHaveLength(1000);
  expect(times.at(-1)).toBe(640_000 + late);
});

test("after a stall it takes up the old beat, with no burst", async () => {
  expect(await beats((alarm) => (alarm === 1 ? 5100 : 0), 8000)).toEqual([640, 6380, 7040, 7680]);
});

test("objects in an area without players are not even awake", async () => {
  const stage = await openStage({
    "/moor/heath": 'add_object("npcs/hare", {count = 50})',
    "/moor/npcs/hare": 'every_ticks(1, "hop") function hop() state.hops = (state.hops or 0) + 1 end',
  });
  await stage.join("Ann");
  await stage.wait(1);
  stage.world.router.sweep(0);
  const ticksSoFar = stage.world.ticker.count;
  await stage.wait(10);
  expect([...stage.world.router.awake()].filter(({ id }) => id.startsWith("/moor"))).toEqual([]);
  expect(stage.world.ticker.count).toBe(ticksSoFar);
});

test("with input_on_tick, each player's lines wait for the tick and then all run", async () => {
  const stage = await openStage({}, {}, "input_on_tick = true\ntick_ms = 1000");
  const ann = await stage.join("Ann");
  expect(await ann.type("say one", "say two")).toBe("");
  await stage.wait(0.999);
  expect(await ann.type("say three")).toBe("");
  await stage.wait(0.001);
  expect(ann.take()).toBe('You say, "one"\nYou say, "two"\nYou say, "three"\n');
  expect(await ann.type("say four")).toBe("");
  await stage.wait(1);
  expect(ann.take()).toBe('You say, "four"\n');
});
