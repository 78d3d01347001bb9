// A builder's quotas in a cluster.

import { expect, test } from "vitest";
import { Huddle, ON_FIRST, ON_SECOND } from "../cluster/huddle.ts";
import { useServices } from "../support/services.ts";

const services = useServices();

test("a builder's scripts are charged on the node of their home, and cost nothing on one that never runs them", async (context) => {
  const scripts = { "/home/bea/room": 'pcall(inherit, "lib/base")' };
  const huddle = await new Huddle(await services(context), scripts, { "/home/bea": ON_FIRST, "": ON_SECOND }).grow(2);
  await huddle.add("gateway");
  const charges = async () => {
    await huddle.settle();
    return huddle.engines.map(({ world }) => world.quotas.held("bea", "code"));
  };
  const [before, ...others] = await charges();
  expect(others).toEqual([0, 0]);
  const [home, other] = huddle.engines;
  await home.world.library.save({ path: "/home/bea/lib/base", text: 'set_long(("x"):rep(60000))', author: "Bea" });
  const [grown] = await charges();
  expect(grown - before).toBeGreaterThan(120_000);
  expect(await charges()).toEqual([grown, 0, 0]);

  await huddle.remove(home, "stop");
  expect(await charges()).toEqual([grown, 0]);
  await other.world.library.remove("/home/bea/lib/base", "Bea");
  expect(await charges()).toEqual([before, 0]);
});
