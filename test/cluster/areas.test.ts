// An area's budget is one, however many nodes spend it.

import { beforeEach, expect, test } from "vitest";
import { useServices } from "../support/services.ts";
import { BRISKLY, Huddle, keepApart, ON_FIRST, ON_SECOND, ON_THIRD } from "./huddle.ts";

const services = useServices();
beforeEach(keepApart);

const WORLD = { "/wood/edge": "", "/wood/items/gem": 'set_short("a gem") set_fields{value = 10}' };
const SLOTS = { "player:ann": ON_FIRST, "player:bob": ON_SECOND, "/wood": ON_THIRD, "/forest": ON_THIRD };

test("of two who spend the last of a budget at once, one does, and neither a move nor a node's death renews it", async (context) => {
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(3);
  const ann = await huddle.join("Ann", huddle.engines[0], { role: "admin", at: "/wood/edge" });
  const bob = await huddle.join("Bob", huddle.engines[1], { at: "/wood/edge" });
  await ann.type("grant bob /wood", "areas budget /wood gold 10 items 10");
  await ann.type("evalin here add = function(p) return dialog(p).exchange(10) end");
  const race = async (line) => {
    for (const seat of [ann, bob]) seat.take();
    await huddle.atOnce(2, () => [ann.send(line), bob.send(line)]);
    return ann.take() + bob.take();
  };
  expect((await race("evalin here add(me)")).match(/You receive 10 gold/g)).toHaveLength(1);
  await race("clone /wood/items/gem");
  for (const { world } of huddle.engines) {
    expect([...world.places.instancesOf("/wood/items/gem")].map(({ worth }) => worth ?? 0).sort()).toEqual([0, 10]);
    expect(world.areas.get("/wood").spent).toMatchObject({ gold: 10, items: 10 });
  }
  await ann.type("mv /wood /forest");
  for (const { world } of huddle.engines) {
    await expect.poll(() => world.quotas.held("/forest", "objects"), BRISKLY).toBe(3);
    expect(world.areas.all()).toMatchObject([{ path: "/forest", builders: ["bob"] }]);
  }
  await huddle.kill(huddle.engines[2]);
  expect(await bob.type("eval dialog(me).exchange(1)")).toContain('false, "budget"');
  expect(huddle.errors).toEqual([]);
});
