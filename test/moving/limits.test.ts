// A builder's moves are bounded, since each leaves a forwarding address and holds up others' commands.

import { expect, test } from "vitest";
import { openStage } from "../support/stage.ts";

async function builderWithin(limits) {
  const stage = await openStage({ "/home/bea/items/box0": "" }, limits);
  const bea = await stage.join("Bea", { role: "builder" });
  const move = (n: number) => bea.type(`mv ~/items/box${n} ~/items/box${n + 1}`);
  return { stage, move, isAt: (n: number) => stage.world.library.source(`/home/bea/items/box${n}`) !== undefined };
}

test("a script can be moved only so often", async () => {
  const { move, isAt } = await builderWithin({ builder_moves: 2 });
  await move(0);
  await move(1);
  expect(await move(2)).toContain("limits.builder_moves is 2");
  expect([isAt(2), isAt(3)]).toEqual([true, false]);
});

test("a burst of moves is refused, until time has passed", async () => {
  const { stage, move, isAt } = await builderWithin({});
  let n = 0;
  while (n < 20 && !(await move(n)).includes("limits.builder_moves_per_second")) n++;
  expect(n).toBeGreaterThanOrEqual(10);
  expect(n).toBeLessThan(12);
  await stage.wait(2);
  await move(n);
  expect(isAt(n + 1)).toBe(true);
});
