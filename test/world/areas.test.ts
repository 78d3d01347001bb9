// Granting an area, and what its builders cannot get around. test/gameplay/staff/areas.play plays an honest one.

import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WORLD } from "../../src/protocol/ids.ts";
import { openStage } from "../support/stage.ts";

const DAY = 24 * 60 * 60;
const WOOD = {
  "/wood/edge": 'add_exit("out", "/start")',
  "/wood/items/gem": 'set_short("a gem") set_fields{value = 10}',
};

async function granted(scripts = {}, limits = {}) {
  const stage = await openStage({ ...WOOD, ...scripts }, limits);
  const ada = await stage.join("Ada", { role: "admin" });
  const bea = await stage.join("Bea", { at: "/wood/edge" });
  expect(await ada.type("grant bea /wood")).toContain("builds in /wood");
  return { stage, ada, bea };
}

test.for([
  [{ "/wood/plugins/x": "" }, "plugins cannot be kept under /wood"],
  [{ "/wood/lib/x": "return {}", "/town/inn": 'require("/wood/lib/x")' }, "/town/inn:1: require: denied"],
  [{ "/town/lib/x": "return {}", "/wood/hut": 'require("/town/lib/x")' }, "/wood/hut:1: require: denied"],
  [{ "/town/items/x": "", "/wood/hut": 'add_object("/town/items/x")' }, "/wood/hut:1: add_object: denied"],
  [{ "/town/fieldsets/x": 'fieldset{rooms = {"/wood/edge"}}' }, "another owner than this field set"],
  [{ "/wood/hut": 'add_object("~/items/gem", {count = 9})' }, "limits.builder_objects is 5"],
])("a folder is not granted if that would break something: %j", async ([scripts, reason]) => {
  const stage = await openStage({ ...WOOD, ...scripts }, { builder_objects: 5 });
  const ada = await stage.join("Ada", { role: "admin" });
  expect(await ada.type("grant ada /wood")).toContain(reason);
  expect(stage.world.areas.all()).toEqual([]);
  expect([...stage.world.library.faults]).toEqual([]);
});

test("what exists is charged to the area once it is granted, and to the world once it is released", async () => {
  const { stage, ada, bea } = await granted({ "/wood/hut": 'add_object("~/items/gem", {count = 3})' });
  const held = (owner) => stage.world.quotas.held(owner, "objects");
  const all = held(WORLD) + held("/wood");
  expect(held("/wood")).toBe(5);
  expect(stage.world.quotas.held("/wood", "code")).toBeGreaterThan(0);
  expect(stage.world.library.historyBytes("/wood")).toBeGreaterThan(0);
  expect(await bea.type("top")).toContain("/wood: builder_objects");
  await ada.type("areas release /wood yes");
  expect([held("/wood"), held(WORLD), stage.world.quotas.held("/wood", "code")]).toEqual([0, all, 0]);
});

test("a builder's eval that is still running gains nothing from a release", async () => {
  const { stage, ada, bea } = await granted();
  await bea.type('eval sleep(5) return pcall(me.set, me, "gold", 999)');
  await ada.type("areas release /wood yes");
  await stage.wait(6);
  expect(await bea.type("inventory")).not.toContain("999");
});

test("recall is never the answer to an area's question", async () => {
  const { stage, bea } = await granted({ "/wood/hut": 'add_action("pray", nil, function() self.askText("For?") end)' });
  await bea.type("goto /wood/hut", "pray", "recall");
  expect(stage.world.places.roomOf("player:bea")).toBe("/start");
});

test("the budget is renewed each day", async () => {
  const { stage, ada, bea } = await granted();
  await ada.type("areas budget /wood 10 gold");
  const pay = () => bea.type("eval dialog(me).exchange(10)");
  expect(await pay()).toContain("=> true");
  expect(await pay()).toContain('=> false, "budget"');
  await stage.restart(DAY);
  expect(await (await stage.join("Bea")).type("eval dialog(me).exchange(10)")).toContain("=> true");
});

test("an item keeps the value that was paid for, and one that was earned before the grant costs nothing", async () => {
  const stage = await openStage(WOOD);
  const ada = await stage.join("Ada", { role: "admin" });
  await ada.type("clone /wood/items/gem", "grant ada /wood", "clone /wood/items/gem");
  await stage.save("/wood/items/gem", "set_fields{value = 900}");
  const values = 'eval me:contents()[1]:get("value"), me:contents()[2]:get("value")';
  expect(await ada.type(values)).toContain("=> 10, 10");
  expect(await ada.type("areas")).toContain("items 10 of");
});

test("an area's quest cannot pass for the world's, and one begun before the grant goes on", async () => {
  const quest = (goals) =>
    `quest = require("/std/lib/quests").define{id = "q", title = "Q", gold = 5, goals = {${goals}}}`;
  const stage = await openStage({ "/wood/edge": quest(""), "/town/hall": quest('{"Wait", step = "s"}') });
  const ada = await stage.join("Ada", { role: "admin", at: "/wood/edge" });
  await ada.type("evalin here quest:start(me)", "grant ada /wood");
  expect(await ada.type("evalin /town/hall quest:status(me), quest:finish(me)")).toContain('=> "new", false');
  expect(await ada.type("evalin here quest:finish(me), quest:finish(me), quest:status(me)")).toContain(
    'true, false, "done"',
  );
});

test("an area takes gold only from a player who is using its things, and has no say outside its rooms", async () => {
  const { stage, bea } = await granted();
  const vic = await stage.join("Vic", { at: "/wood/edge", fields: [["gold", 9]] });
  await bea.type('eval vic = find_player("vic")');
  expect(await bea.type("eval dialog(vic).exchange(-9)")).toContain('=> false, "denied"');
  await vic.type("out");
  await bea.type('eval call(vic, "area_request", "hurt", 5) call(vic, "area_request", "award", 5)');
  expect(vic.take()).toBe("");
});

test("an area's fields on a player are bounded, and leave the world's room alone", async () => {
  const { bea, stage } = await granted();
  const before = stage.world.quotas.held("/wood", "stored");
  expect(await bea.type('eval for n = 1, 9 do me:set("wood." .. n, ("x"):rep(30000)) end')).toContain("value_bytes");
  expect(stage.world.quotas.held("/wood", "stored") - before).toBeGreaterThan(60_000);
  expect(await bea.type('eval me:set("woods.x", 1)')).toContain("denied");
});

test("an area's charges go with it through moves, there and back, and leave none with the world", async () => {
  const { stage, ada, bea } = await granted({
    "/wood/hut": 'add_object("~/items/gem") every(60, "f") function f() end',
  });
  await bea.type('eval collection("c"):set("k", ("x"):rep(30000)) me:set("wood.x", ("x"):rep(30000))');
  const { quotas } = stage.world;
  const counts = (owner) => [quotas.held(owner, "objects"), quotas.held(owner, "timers")];
  const [own, worlds, code] = [counts("/wood"), counts(WORLD), quotas.held("/wood", "code")];
  for (const [from, to] of [
    ["/wood", "/grov"],
    ["/grov", "/park"],
    ["/park", "/wood"],
  ]) {
    expect(await ada.type(`mv ${from} ${to}`)).toContain("It keeps its builders");
    expect(quotas.owners().filter((owner) => owner.startsWith("/"))).toEqual([to]);
    expect([counts(to), counts(WORLD), quotas.held(to, "code")]).toEqual([own, worlds, code]);
    expect(Math.floor(quotas.held(to, "stored") / 30_000)).toBe(2);
  }
  await ada.type("areas release /wood yes");
  await stage.restart();
  expect(stage.world.areas.all()).toEqual([]);
});

test("an area whose folder is renamed on disk keeps its fence", async () => {
  const stage = await openStage(WOOD, {}, '[moved]\n"/wood" = "/forest"');
  await (await stage.join("Ada", { role: "admin" })).type("grant ada /wood");
  const { world: folder } = stage.options.settings;
  renameSync(join(folder, "wood"), join(folder, "forest"));
  await stage.restart();
  expect(stage.world.library.source("/forest/edge")).toBeDefined();
  expect(stage.world.areas.all()).toMatchObject([{ path: "/forest", builders: ["ada"] }]);
});

test("an item that a wizard moves into an area keeps its value, and one moved on to a home has none", async () => {
  const { stage, ada } = await granted({ "/town/items/cup": 'set_short("a cup") set_fields{value = 7}' });
  await ada.type("clone /town/items/cup", "mv /town/items/cup /wood/items/");
  expect(await ada.type('eval me:contents()[1]:get("value")', "areas")).toMatch(/=> 7\n.*items 0 of/s);
  await ada.type("mv /wood/items/cup /home/bea/items/");
  expect(await ada.type('eval me:contents()[1]:get("value")', "drop cup")).toContain("=> nil");
  await stage.wait(61);
  expect(await ada.type("look")).not.toContain("cup");
});

test("an area's spent budget outlasts a crash", async () => {
  const { stage, ada, bea } = await granted();
  await ada.type("areas budget /wood gold 10");
  await bea.type("eval dialog(me).exchange(10)");
  await stage.engine.abandon();
  await stage.restart();
  expect(await (await stage.join("Bea")).type("eval dialog(me).exchange(1)", "inventory")).toMatch(
    /"budget".*10 gold/s,
  );
});

test("the corpses that an area leaves bring no more than its budget when they are sacrificed", async () => {
  const { stage, ada, bea } = await granted({
    "/town/plugins/sacrifice": 'inherit("/std/lib/features/sacrifice")',
    "/wood/npcs/imp": "",
  });
  await ada.type("areas budget /wood gold 2");
  await bea.type("clone /wood/npcs/imp", 'evalin imp for _ = 1, 5 do call(me, "area_request", "corpse", 0) end');
  expect(stage.world.places.instancesOf("/std/items/corpse").size).toBe(5);
  expect(await bea.type("sacrifice all", "inventory")).toContain("You have 2 gold.");
  expect(stage.world.places.instancesOf("/std/items/corpse").size).toBe(0);
});
