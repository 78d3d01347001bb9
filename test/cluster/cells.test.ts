// Clearing cells away, when their visitors come from other nodes, and scripts there reach for their stock.

import { expect, test } from "vitest";
import { isCell } from "../../src/protocol/ids.ts";
import { useServices } from "../support/services.ts";
import { BRISKLY, delaying, Huddle, ON_FIRST, ON_SECOND, ON_THIRD } from "./huddle.ts";

const services = useServices();

const WORLD = {
  "/start": `add_exit("east", "/wild/cell@1") add_exit("west", "/wild/cell@48")
    add_action("polish", nil, function(ob)
      local gem = find("/shop/items/gem")
      tell(ob, pcall(gem.set, gem, "shine", 1) and "Polished." or "Gone.")
    end)`,
  "/wild/cell": `set_virtual()
    local n = tonumber(room_key() or 1)
    add_exit("east", "cell@" .. n + 1)
    if room_key() then add_object("/shop/items/gem") add_object("items/reed") end`,
  "/wild/items/reed": 'set_short("reed")',
  "/shop/items/gem": 'set_short("gem") every(3600, "glint") function glint() end',
};
const SLOTS = { "/wild": ON_FIRST, "": ON_SECOND, "/wild/cell@1": ON_THIRD };

async function wilderness(context) {
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(3);
  const cells = async () => Object.keys(await huddle.expectCopiesTrue()).filter(isCell);
  const sweep = async (engines = huddle.engines) => {
    for (const { world } of engines) world.vacancies.sweep();
    await huddle.settle();
  };
  return { huddle, cells, sweep };
}

test("a walk leaves nothing on any node, but the cells that were changed", async (context) => {
  const { huddle, cells, sweep } = await wilderness(context);
  const bob = await huddle.join("Bob", huddle.engines[2]);
  await bob.type("east", "east", "get gem", "east", "drop gem", "east");
  await bob.type("recall");
  expect(await cells()).toHaveLength(4);
  await sweep();
  expect((await cells()).sort()).toEqual(["/wild/cell@2", "/wild/cell@3"]);
  for (const { world } of huddle.engines) {
    expect(world.places.instancesOf("/shop/items/gem").size).toBe(2);
    expect(await world.journal.keys("objects", "/wild/cell@", { limit: 9 })).toEqual(["/wild/cell@2", "/wild/cell@3"]);
  }
  expect(huddle.errors).toEqual([]);
});

test("a block of cells far from the origin is a zone of its own", async (context) => {
  const { huddle, cells, sweep } = await wilderness(context);
  const bob = await huddle.join("Bob");
  const host = () => huddle.engines.findIndex(({ world }) => world.router.hosts("player:bob"));
  await bob.type("west", "get gem", "east");
  expect(host()).toBe(0);
  await bob.type("east", "drop gem");
  expect(host()).toBe(2);
  await bob.type("recall");
  await sweep();
  expect((await cells()).sort()).toEqual(["/wild/cell@48", "/wild/cell@50"]);
  expect(huddle.errors).toEqual([]);
});

test.for([
  ["after", "Gone."],
  ["before", "Polished."],
])(
  "a change to stock that comes from another node just %s the clearing is refused or kept",
  async ([when, said], context) => {
    const { huddle, cells, sweep } = await wilderness(context);
    const [first, second] = huddle.engines;
    const ann = await huddle.join("Ann", second);
    await ann.type("east");
    await ann.type("recall");
    const { post } = first.options.node;
    const slow = delaying(post, "receive");
    ann.send("polish");
    await slow.begun();
    if (when === "after") {
      first.world.vacancies.sweep();
      await expect.poll(() => first.world.places.get("/wild/cell@1"), BRISKLY).toBeUndefined();
    }
    slow.release();
    await sweep();
    await sweep();
    expect(ann.take()).toContain(said);
    expect(await cells()).toHaveLength(said === "Polished." ? 1 : 0);
    expect(huddle.errors).toEqual([]);
  },
);

test("the cells of a node that died are cleared by its heir", async (context) => {
  const { huddle, cells, sweep } = await wilderness(context);
  const bob = await huddle.join("Bob", huddle.engines[2]);
  await bob.type("east");
  await bob.type("recall");
  expect(await cells()).toHaveLength(1);
  await huddle.kill(huddle.engines[0]);
  await expect.poll(() => sweep().then(cells), BRISKLY).toEqual([]);
});
