// Zones go where there is room for them.

import fc from "fast-check";
import { expect, test } from "vitest";
import { slotsToShed } from "../../src/cluster/loads.ts";
import { UNLIMITED } from "../support/market.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { areaInSlot, Nodes, SLOWLY } from "./nodes.ts";

const services = useServices();
const sum = (loads) => [...loads.values()].reduce((total, load) => total + load, 0);

test("moves by load come to an end, and never make the busiest node busier", () => {
  const node = fc.array(fc.integer({ min: 0, max: 400 }), { maxLength: 12 });
  fc.assert(
    fc.property(fc.array(node, { minLength: 2, maxLength: 6 }), (start) => {
      let slot = 0;
      const nodes = start.map((loads) => new Map(loads.map((load) => [slot++, load])));
      for (let moves = 0; ; moves++) {
        const [lightest, ...others] = nodes.toSorted((a, b) => sum(a) - sum(b));
        const giver = others.find((loads) => slotsToShed(loads, sum(lightest)).length > 0);
        if (!giver) return;
        const before = sum(giver);
        for (const shed of slotsToShed(giver, sum(lightest))) {
          lightest.set(shed, giver.get(shed));
          giver.delete(shed);
        }
        expect(Math.max(sum(giver), sum(lightest))).toBeLessThan(before);
        expect(moves).toBeLessThan(100);
      }
    }),
  );
});

test("equal zones are shared equally, and a lone or a quiet one stays", () => {
  const loads = (...each) => new Map(each.map((load, slot) => [slot, load]));
  expect(slotsToShed(loads(50, 50, 50, 50), 0)).toHaveLength(2);
  expect(slotsToShed(loads(50, 50, 50), 100)).toEqual([]);
  expect(slotsToShed(loads(900, 0, 0), 0)).toEqual([]);
  expect(slotsToShed(loads(4, 4), 0)).toEqual([]);
});

test("two busy zones on one node part, while their players go on with a conversation", async (context) => {
  const mills = [1, 2].map((slot) => `${areaInSlot(slot)}/mill`);
  const mill = `add_action("grind", nil, function(ob)
    for sacks = 1, math.huge do
      local chaff = {}
      for n = 1, 5000 do chaff[n] = "husk" .. n end
      self.sayNext("Sack " .. sacks .. ".")
    end
  end)`;
  const start = 'add_action("visit", nil, function(ob, room) move(ob, room) end)';
  const scripts = { "/start": start, ...Object.fromEntries(mills.map((path) => [path, mill])) };
  const nodes = new Nodes(await services(context), worldFolder(scripts, UNLIMITED));
  await nodes.start("n1");
  await nodes.start("n2");
  await nodes.balanced(2);
  const homes = async () => (await Promise.all(mills.map((path) => nodes.homeOf(path)))).sort();
  expect(await homes()).toEqual(["n1", "n1"]);

  let going = true;
  const millers = ["Ann", "Bob"].map(async (name, n) => {
    const client = await nodes.telnet("n1");
    await client.signUp(name);
    await client.ask(`visit ${mills[n]}`, "Exits:");
    await client.ask("grind", "Sack 1.");
    for (let sacks = 2; going; sacks++) await client.ask("", `Sack ${sacks}.`);
  });
  const parted = async () => {
    await expect.poll(homes, SLOWLY).toEqual(["n1", "n2"]);
    await nodes.balanced(2);
  };
  await Promise.all([...millers, parted().finally(() => (going = false))]);
  expect(await homes()).toEqual(["n1", "n2"]);
  expect(nodes.faults()).toEqual([]);
});
