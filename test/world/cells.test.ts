// Virtual rooms: what they leave behind, and how the rest of the engine copes with them.

import { describe, expect, test } from "vitest";
import { exploredIn } from "../../actors/player/sight/explored.ts";
import { cellKeyOf, homeOwnerOf, isCell, isRoom, pathOf, resolvePlace, workbenchId } from "../../src/protocol/ids.ts";
import { inBackground } from "../../src/protocol/messages.ts";
import { COLLECTIONS } from "../../src/protocol/store.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { looseEnds } from "../../src/world/loose-ends.ts";
import { openStage } from "../support/stage.ts";

/** Cells 1 to 1000 in a row. */
const row = (more = "") => `set_virtual()
  local n = tonumber(room_key() or 1)
  assert(n and n >= 1 and n <= 1000, "off the map")
  set_short("Cell " .. n)
  add_exit("east", "cell@" .. n + 1) add_exit("west", "cell@" .. n - 1)
  ${more}`;

/** Long enough for two sweeps. */
const A_WHILE = 200;

async function wilderness(more = "", scripts = {}, limits = {}) {
  const stage = await openStage({ "/wild/cell": row(more), "/wild/items/stone": "", ...scripts }, limits);
  return { stage, ann: await stage.join("Ann", { role: "wizard" }) };
}

function cellsIn({ world }, path = "/wild/cell") {
  return [...world.places.instancesOf(path)].flatMap(({ id }) => cellKeyOf(id) ?? []).sort();
}

/** Every key in the store, but for the player's own map. */
async function storedKeys({ world }) {
  const keys = [];
  for (const collection of COLLECTIONS)
    for (const [key] of await world.journal.scan(collection)) keys.push(`${collection} ${key}`);
  return keys.filter((key) => !/ saw |#eval|^audit/.test(key));
}

describe("keys", () => {
  test("whatever resolves is a room of that script and owner, with that key", () => {
    const random = seededRandom(15);
    const pieces = [..."a7,-_:+.@#/ é", "json", ".ftl", ".lua", "/npcs/", "9".repeat(31)];
    let resolved = 0;
    for (let run = 0; run < 3000; run++) {
      const key = Array.from({ length: random() * 5 }, () => pieces[Math.floor(random() * pieces.length)]).join("");
      const id = resolvePlace(`cell@${key}`, "/home/bea/home");
      if (id === undefined) continue;
      resolved++;
      expect([isRoom(id), pathOf(id), homeOwnerOf(id), cellKeyOf(id)]).toEqual([
        true,
        "/home/bea/cell",
        "bea",
        key.trimEnd(),
      ]);
      expect(cellKeyOf(id)).toMatch(/^[^\s@#/]{1,64}$/);
    }
    expect(resolved).toBeGreaterThan(300);
    expect(resolvePlace("items/stone@1", "/wild/cell")).toBeUndefined();
    expect(isCell(workbenchId("ann", "(world)"))).toBe(false);
  });

  test("a key that is rejected is no room, and nothing is logged or kept", async () => {
    const { stage, ann } = await wilderness();
    expect(await ann.type("goto /wild/cell@0")).toMatch(/no room at \/wild\/cell@0\. .*:3: off the map/);
    expect(await ann.type("goto /start@1")).toContain("does not declare set_virtual()");
    expect(await ann.type(`goto /wild/cell@${"1".repeat(65)}`)).toContain("up to 64");
    expect(await ann.type('eval find("/wild/cell@a b")')).toContain("up to 64");
    expect(await ann.type('eval find("/wild/cell@x"), find("/wild/cell@7").short')).toBe('=> nil, "Cell 7"\n');
    expect(await ann.type('eval move(me, "/wild/cell@0")')).toContain("no such place");
    expect(await ann.type('eval call("/wild/cell@0", "x")')).toContain("does not exist");
    expect(await ann.type('eval clone("/wild/items/stone", "/wild/cell@0")')).toContain("does not exist");
    expect(cellsIn(stage)).toEqual([]);
    expect(await ann.type("goto /wild/cell@1", "exits")).toMatch(/east: Cell 2\n.*west: not built yet/);
    expect(await ann.type("evalin here room_key(), this().id, this().path")).toBe(
      '=> "1", "/wild/cell@1", "/wild/cell"\n',
    );
    expect(stage.errors).toEqual([]);
  });

  test("a top level may ask which of its neighbours exist", async () => {
    const { ann } = await wilderness('if find("cell@" .. n - 1) then add_exit("down", "cell@" .. n - 1) end');
    expect(await ann.type("goto /wild/cell@1")).not.toContain("down");
    expect(await ann.type("east")).toContain("down");
  });

  test("a key that looks like a thing's does not collide with it", async () => {
    const { stage, ann } = await wilderness("", { "/wild/any": "set_virtual() set_short(room_key() or 'bare')" });
    await ann.type("goto /wild/any", "clone /wild/items/stone");
    const key = [...stage.world.places.instancesOf("/wild/items/stone")][0].id.slice(-8);
    expect(await ann.type(`goto any@${key}`)).toContain(key);
    expect(await ann.type(`drop stone@${key}`)).toContain("You drop");
    expect(await ann.type(`inspect stone@${key}`)).toContain("/wild/items/stone#");
    expect(await ann.type(`inspect /wild/any@${key}`)).toContain("/wild/any version");
  });
});

describe("what is left", () => {
  const LIVELY = `state.visits = state.visits or 0
    every(5, "wind") every_ticks(9, "wind") function wind() end
    function entered_inv() this():set_attribute("seen", true) this():set_cache("k", 1, 100) end
    add_object("items/box") add_object("npcs/hare")`;
  const STOCK = { "/wild/items/box": 'add_object("stone")', "/wild/npcs/hare": 'inherit("/std/lib/creature")' };

  test.each([
    ["a while", (stage) => stage.wait(A_WHILE)],
    ["a restart", (stage) => stage.restart().then(() => stage.wait(A_WHILE))],
  ])("nothing, %s after a walk", async (_, pass) => {
    const { stage, ann } = await wilderness(LIVELY, STOCK);
    const holdings = () => ["objects", "timers"].map((what) => stage.world.quotas.held("(world)", what));
    const before = [await storedKeys(stage), holdings()];
    await ann.type("goto /wild/cell@1", ...Array(10).fill("east"), "recall");
    expect(cellsIn(stage)).toHaveLength(11);
    await pass(stage);
    expect([await storedKeys(stage), holdings()]).toEqual(before);
    expect(
      [...stage.world.attributes.keys(), ...[...stage.world.router.awake()].map(({ id }) => id)].filter(isCell),
    ).toEqual([]);
    expect(stage.errors).toEqual([]);
  });

  test.each([
    ["state", "evalin here state.x = 1", "state.x = nil"],
    ["a field", 'evalin here this():set("x", 1)', 'this():set("x", nil)'],
    ["the cache", 'evalin here this():set_cache("x", 1)', 'this():set_cache("x", nil)'],
    ["an exit", 'evalin here set_exit("up", "/start")', 'set_exit("up", nil)'],
    ["a timer", 'evalin here after(9000, "idle")', 'cancel("idle")'],
    ["a rhythm", 'evalin here every_ticks(900, "idle")', 'cancel("idle")'],
    ["a thing", 'evalin here clone("items/stone")', "destroy(contents()[2])"],
    ["changed stock", 'evalin here contents()[1]:set("x", 1)', 'contents()[1]:set("x", nil)'],
  ])("%s keeps a cell until it is undone", async (_, change, undo) => {
    const { stage, ann } = await wilderness('function idle() end add_object("items/stone")');
    await ann.type("goto /wild/cell@5", change, "east", "recall");
    await stage.wait(A_WHILE);
    expect(cellsIn(stage)).toEqual(["5"]);
    expect(await ann.type(`evalin /wild/cell@5 ${undo}`)).toMatch(/^=> /);
    await stage.wait(A_WHILE);
    expect(cellsIn(stage)).toEqual([]);
  });

  test("nothing after a route, which follows a sleeping cell's changed exit", async () => {
    const { stage, ann } = await wilderness(LIVELY, STOCK);
    await ann.type('evalin /wild/cell@3 set_exit("up", "cell@58")');
    await stage.wait(2 * A_WHILE);
    const before = await storedKeys(stage);
    expect(await ann.type('eval table.concat(route("/wild/cell@1", "/wild/cell@60"), " ")')).toBe(
      '=> "east east up east east"\n',
    );
    expect(await ann.type('eval route("/wild/cell@1", "/wild/cell@0")')).toBe("=> nil\n");
    expect([await storedKeys(stage), cellsIn(stage)]).toEqual([before, ["3"]]);
  });

  test("stock that was taken is not made again before its time", async () => {
    const { stage, ann } = await wilderness('add_object("items/stone", {respawn = n == 2 and 500 or nil})');
    await ann.type("goto /wild/cell@1", "get stone", "east", "get stone", "recall");
    await stage.wait(A_WHILE);
    expect(await ann.type("goto /wild/cell@1", "east", "recall")).not.toContain("stone");
    await stage.wait(500);
    expect(cellsIn(stage)).toEqual(["1"]);
  });

  test("a sleeping cell goes when the last thing is fetched out of it", async () => {
    const { stage, ann } = await wilderness();
    await ann.type("goto /wild/cell@1", "clone /wild/items/stone", "drop stone", "recall");
    await stage.wait(2 * A_WHILE);
    await ann.type('eval move(find("/wild/items/stone"), me)');
    await stage.wait(A_WHILE);
    expect(cellsIn(stage)).toEqual([]);
  });

  test("so does one when the last thing is fetched out of its stock", async () => {
    const { stage, ann } = await wilderness('add_object("items/box")', { "/wild/items/box": "" });
    await ann.type("goto /wild/cell@1", 'evalin here clone("items/stone", contents()[1])', "recall");
    await stage.wait(2 * A_WHILE);
    expect(cellsIn(stage)).toEqual(["1"]);
    await ann.type('eval move(find("/wild/items/stone"), me)');
    await stage.wait(A_WHILE);
    expect(cellsIn(stage)).toEqual([]);
  });

  test("wandering stock does not breed its way across the map", async () => {
    const { stage, ann } = await wilderness('if room_key() then add_object("npcs/hare") end', {
      "/wild/npcs/hare": 'inherit("/std/lib/creature") set_short("a hare") set_fields{wanders = true}',
    });
    await ann.type("goto /wild/cell@500");
    await stage.wait(5 * A_WHILE);
    expect(ann.take()).toContain("A hare leaves");
    expect(["499", "500", "501"]).toEqual(expect.arrayContaining(cellsIn(stage)));
  });

  test("a patrol of cells passes over a stop that is no path, or off the map", async () => {
    const { stage, ann } = await wilderness('if room_key() == "1" then add_object("npcs/guard") end', {
      "/wild/npcs/guard": `inherit("/std/lib/walker") set_short("a guard")
        set_fields{patrol = {"~/cell@1", "cell@2", "~/cell@0", "~/cell@4"}}`,
    });
    await ann.type("goto /wild/cell@1", "goto cell@4");
    await stage.wait(30);
    expect(ann.take()).toContain("A guard arrives");
    expect(stage.errors).toEqual([]);
  });

  test("a long walk keeps few cells, and a bounded map of the latest", async () => {
    const { stage, ann } = await wilderness();
    const mapped = async () =>
      (await exploredIn({ world: stage.world, id: "player:ann" }, "/wild")).map(({ id }) => Number(cellKeyOf(id)));
    await ann.type("goto /wild/cell@1", ...Array(149).fill("east"));
    expect(cellsIn(stage).length).toBeLessThanOrEqual(101);
    await stage.restart();
    await (await stage.join("Ann")).type(...Array(100).fill("east"), "west");
    expect(await mapped()).toEqual([...Array.from({ length: 198 }, (_, n) => n + 51), 250, 249]);
  });
});

describe("building", () => {
  test("a slip in a live edit is logged, and turns nobody out", async () => {
    const { stage, ann } = await wilderness();
    await ann.type("goto /wild/cell@5");
    await stage.save("/wild/cell", row("if room_key() then set_shrot('x') end"));
    expect(await ann.type("look")).toContain("Cell 5");
    expect(stage.errors).toEqual([expect.stringContaining("set_shrot")]);
  });

  test("players leave when the script is removed, and what they dropped waits for it", async () => {
    const { stage, ann } = await wilderness();
    await ann.type("goto /wild/cell@5", "clone /wild/items/stone", "drop stone");
    expect(await ann.type("rm /wild/cell", "yes")).toContain("no longer exists");
    await stage.wait(A_WHILE);
    await stage.save("/wild/cell", row());
    expect(await ann.type("goto /wild/cell@5")).toContain("stone");
  });

  test("edit opens the script, and dig and describe change one cell", async () => {
    const { stage, ann } = await wilderness();
    await ann.type("goto /wild/cell@1", "describe Thistles.", "describe Nettles.", "dig west A hut");
    expect(await ann.type("west", "east")).toMatch(/A hut.*Cell 1\nNettles/s);
    expect(await ann.type("east", "west", "east")).toMatch(/Cell 2\n(?!Nettles).*Cell 1.*Cell 2/s);
    expect(stage.world.library.source("/wild/cell").text).not.toContain("Thistles");
    expect(await ann.type("dig up /wild/cell@0")).toContain("no room");
    expect(await ann.type("dig up /wild/cell@9", "up", "down")).toMatch(/Cell 9.*Cell 2/s);
    expect(await ann.type("edit here")).toMatch(/\/wild\/cell(?!@)/);
  });

  test("check follows the exits that lead to cells", async () => {
    const { stage } = await wilderness('if n == 7 then add_object("items/lost") end', {
      "/gate": 'add_exit("north", "/wild/cell@7") add_exit("south", "/wild/cell@0") add_exit("up", "/start@1")',
    });
    expect(looseEnds(stage.world, "/gate")).toEqual([
      expect.stringContaining("no item at /wild/items/lost"),
      expect.stringMatching(/no room at \/wild\/cell@0 .*off the map/),
      expect.stringContaining("/start does not declare set_virtual()"),
    ]);
    expect(looseEnds(stage.world, "/wild/cell")).toEqual([]);
  });

  test("a field set is entered from a cell, and lets out into one", async () => {
    const { stage, ann } = await wilderness("", {
      "/wild/cave": 'set_short("A cave")',
      "/wild/fieldsets/cave": 'fieldset{rooms = {"~/cave"}, exit = "~/cell@9", time_limit = 300}',
    });
    expect(await ann.type("goto /wild/cell@1", 'eval enter_fieldset("/wild/fieldsets/cave", me)')).toContain("A cave");
    await stage.wait(301);
    expect(ann.take()).toContain("Cell 9");
    expect(stage.errors).toEqual([]);
  });
});

describe("a builder's wilderness", () => {
  async function home(more: string) {
    const stage = await openStage({ "/home/bea/cell": row(more) }, { builder_objects: 10 });
    return { stage, bea: await stage.join("Bea", { role: "builder" }) };
  }

  test("is wider than the quota, and gives back all that it took", async () => {
    const { stage, bea } = await home("");
    const usage = () => stage.world.quotas.usage("bea");
    const before = usage();
    await bea.type("goto /home/bea/cell@1");
    for (let n = 2; n < 30; n++) expect(await bea.type("east")).toContain(`Cell ${n}`);
    await bea.type("recall");
    await stage.wait(A_WHILE);
    expect(usage()).toEqual(before);
  });

  test("opens no more cells once the changed ones fill the quota", async () => {
    const { stage, bea } = await home("function entered_inv() state.seen = true end");
    expect(await bea.type("goto /home/bea/cell@1", ...Array(12).fill("east"))).toContain("too many things");
    expect(cellsIn(stage, "/home/bea/cell")).toHaveLength(10);
    expect(await bea.type("west")).toContain("Cell 9");
  });

  test("opens for its visitor, though another builder's message comes just before", async () => {
    const { stage } = await home("");
    const wake = (from) => stage.world.router.ask(from, "/home/bea/cell@1", { type: "wake" }, inBackground());
    const outcomes = Promise.allSettled([wake("/home/eve/home"), wake("player:bea")]);
    await stage.settle();
    expect((await outcomes).map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  });

  test("is not for another builder to enter, or to fill with cells", async () => {
    const { stage } = await home("function on_create() state.seen = true end");
    const eve = await stage.join("Eve", { role: "builder" });
    expect(await eve.type("goto /home/bea/cell@0")).toMatch(/^denied/i);
    expect(await eve.type('eval find("/home/bea/cell@1"):get("x")')).toContain("does not exist");
    await eve.type('eval for n = 1, 20 do send("/home/bea/cell@" .. n, "x") end');
    expect(cellsIn(stage, "/home/bea/cell")).toEqual([]);
  });
});
