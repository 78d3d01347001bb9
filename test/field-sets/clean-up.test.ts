import { expect, test } from "vitest";
import type { Stage } from "../../src/cli/play/stage.ts";
import { WORLD } from "../../src/protocol/ids.ts";
import { COLLECTIONS } from "../../src/protocol/store.ts";
import type { Instance } from "../../src/world/instances.ts";
import { sized } from "../support/full-run.ts";
import { openStage } from "../support/stage.ts";

const SCRIPTS = {
  "/start":
    'add_action("enter", nil, function(ob) tell(ob, "Entered " .. tostring(enter_fieldset("/pit/fieldsets/pit", ob))) end)',
  "/pit/fieldsets/pit": `fieldset{rooms = {"~/upper", "~/lower"}, time_limit = 20}
    function on_start() this():set("n", 1) every(7, "nothing") clone("~/items/bag") end
    function nothing() end`,
  "/pit/upper": `add_exit("down", "lower", {door = "hatch", closed = true, reset = 100})
    add_exit("out", "/start")
    add_object("items/bag", {respawn = 500})
    add_action("end", nil, function() instance():close() end)`,
  "/pit/lower":
    'add_exit("up", "upper", {door = "hatch"}) add_object("npcs/rat", {count = 2}) every(50, "f") function f() end',
  "/pit/items/bag": 'set_fields{container = true} add_object("crumb")',
  "/pit/items/crumb": 'function on_create() state.fresh = true after(1000, "rot") end function rot() end',
  "/pit/npcs/rat": `every_ticks(1, "gnaw") function gnaw() state.n = (state.n or 0) + 1 end
    function on_create() this():set_attribute("mood", "hungry") spawn(function() while true do sleep(3) instance():add("n", 1) end end) end`,
};

async function counts(stage: Stage) {
  const { journal, router, quotas, attributes, instances } = stage.world;
  await stage.wait(1);
  router.sweep(0);
  const rows = Object.fromEntries(
    await Promise.all(COLLECTIONS.map(async (name) => [name, (await journal.scan(name)).length])),
  );
  const held = Object.fromEntries(
    (["objects", "timers", "tasks"] as const).map((what) => [what, quotas.held(WORLD, what)]),
  );
  return {
    rows,
    held,
    actors: [...router.awake()].length,
    attributes: attributes.size,
    instances: [...instances.all()].length,
  };
}

const INSTANCES = sized({ usual: 200, full: 1000 });

test(`after ${INSTANCES} instances have opened and closed, actors, timers and stored rows are as they were`, async () => {
  const stage = await openStage(SCRIPTS);
  const names = Array.from({ length: 20 }, (_, i) => `Player${String.fromCharCode(97 + i)}`);
  const players = [];
  for (const name of names) players.push(await stage.join(name));
  const before = await counts(stage);
  const endings = ["out", "end", "recall", "down"];
  let entered = 0;
  for (let round = 0; round < INSTANCES / players.length; round++) {
    for (const player of players) player.send("enter", "open hatch", "get bag", "drop bag");
    await stage.settle();
    await stage.wait(1);
    if (round === 0) expect((await counts(stage)).instances).toBe(20);
    for (const [i, player] of players.entries()) player.send(endings[(i + round) % (round % 10 === 0 ? 4 : 3)] ?? "");
    await stage.settle();
    if (round % 10 === 0) await stage.wait(20);
    entered += players.filter((player) => player.take().includes("Entered true")).length;
  }
  expect(entered).toBe(INSTANCES);
  expect(await counts(stage)).toEqual(before);
  expect(stage.errors).toEqual([]);
});

test("of two parties that ask for the last instance at once, one gets it", async () => {
  const stage = await openStage({
    ...SCRIPTS,
    "/pit/fieldsets/pit": 'fieldset{rooms = {"~/upper"}, max_instances = 1}',
  });
  const players = [await stage.join("Ann"), await stage.join("Bob")];
  for (const player of players) player.send("enter");
  await stage.settle();
  expect(players.map((player) => /Entered (\w+)/.exec(player.take())?.[1]).sort()).toEqual(["false", "true"]);
});

test.each([
  ["walks off", (stage: Stage) => stage.seats.get("bob")?.type("quit"), 10],
  ["never returns from a restart", (stage: Stage) => stage.restart(), 310],
])(
  "a party that %s while its instance is being set up stays outside, and leaves nothing behind",
  async (_, interrupt, seconds) => {
    const stage = await openStage({
      "/start": SCRIPTS["/start"],
      "/pit/upper": "function exports.slow() sleep(5) end",
      "/pit/fieldsets/pit": 'fieldset{rooms = {"~/upper"}, scenario = "~/plan"}',
    });
    await stage.world.library.save({
      path: "/pit/plan/setup.json",
      author: "test",
      text: '{"type": "call", "target": "~/upper", "function": "slow"}',
    });
    const [ann, bob] = [await stage.join("Ann"), await stage.join("Bob")];
    const before = await counts(stage);
    await ann.type("party invite bob");
    await bob.type("party join");
    await ann.type("enter");
    expect((await counts(stage)).instances).toBe(1);
    await interrupt(stage);
    await stage.wait(seconds);
    // A party is saved for as long as it lasts.
    stage.world.parties.leave("player:ann");
    await stage.settle();
    const { rows, held, instances } = await counts(stage);
    expect({ rows, held, instances }).toEqual({ rows: before.rows, held: before.held, instances: 0 });
    expect(stage.world.places.get("player:ann")?.parent).toBe("/start");
  },
);

test("an instance that a clean stop left with nobody in the game is closed five minutes later", async () => {
  const stage = await openStage({ ...SCRIPTS, "/pit/fieldsets/pit": 'fieldset{rooms = {"~/upper"}}' });
  await (await stage.join("Ann")).type("enter");
  await stage.restart(1000);
  await stage.wait(290);
  expect((await counts(stage)).instances).toBe(1);
  await stage.wait(10);
  expect((await counts(stage)).instances).toBe(0);
  expect(stage.world.places.get("player:ann")?.parent).toBe("/start");
});

test.each([
  ["preparing", { phase: "preparing", entering: ["player:ann"] }],
  ["closing", { phase: "closing" }],
  ["out of time", { deadline: 1 }],
])("an instance that the first format stored while %s is cleared away", async (_, stored) => {
  const stage = await openStage({
    ...SCRIPTS,
    "/start": `${SCRIPTS["/start"]} function exports.count() state.closed = (state.closed or 0) + 1 end
      function long() return "Closed: " .. tostring(state.closed) end`,
    "/pit/fieldsets/pit": 'fieldset{rooms = {"~/upper"}} function on_close() call("/start", "count") end',
  });
  const ann = await stage.join("Ann");
  const { held } = await counts(stage);
  await ann.type("enter");
  const { journal } = stage.world;
  for (const [key, { members: _, ...old }] of await journal.scan<Instance>("instances"))
    journal.put("instances", key, { ...old, ...stored });
  await stage.restart();
  expect(await counts(stage)).toMatchObject({ held, instances: 0, rows: { instances: 0, work: 0 } });
  expect((await stage.join("Ann")).take()).toContain("Closed: 1");
  expect(stage.errors).toEqual([]);
});
