import { expect, test } from "vitest";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { expectBalanced } from "../support/ledger.ts";
import { openStage } from "../support/stage.ts";
import { anyLine, ECONOMY, startingGold, TRADERS } from "./economy.ts";

const DAY = 86_400;

/** Checks the store, and that staff are told the same. */
async function expectSum(stage, starting = startingGold) {
  const wiz = stage.seats.get("wiz")?.connected ? stage.seats.get("wiz") : await stage.join("Wiz", { role: "wizard" });
  const shown = await wiz.type("ledger");
  const found = await expectBalanced(stage.store, starting);
  expect(shown).toContain(`the sum is ${found.gold} gold, which is the gold in the world.`);
  return { ...found, shown, wiz };
}

async function playAtRandom(stage, seed: number, rounds: number) {
  const random = seededRandom(seed);
  const seats = [];
  for (const name of TRADERS) seats.push(await stage.join(name));
  for (let round = 0; round < rounds; round++) {
    for (const seat of seats) seat.send(anyLine(random));
    await stage.settle();
    if (round % 7 === 0) stage.world.router.sweep(0);
  }
}

function restartWith(stage, ledger_days: number) {
  stage.options.settings.ledger_days = ledger_days;
  return stage.restart();
}

test("whatever four players do at once, the sum is the gold in the world", async () => {
  const stage = await openStage(ECONOMY);
  for (const seed of [1, 2, 3]) {
    await playAtRandom(stage, seed, 60);
    await expectSum(stage);
    await stage.restart();
  }
});

test("the sum holds through a move, a rollback and a rewind", async () => {
  const stage = await openStage(ECONOMY);
  await playAtRandom(stage, 5, 20);
  const { wiz, gold } = await expectSum(stage);
  await stage.wait(60);
  await wiz.type("set /cave/items/chest gold = 500", "mv /cave /den");
  expect(await wiz.type("rollback /den to 30s", "yes", "rewind here to 30s")).toContain("Rolled back 1 script");
  await stage.restart();
  expect((await expectSum(stage)).gold).toBe(gold);
});

test("the sum holds when sleeping holders pass into an area or a home, and out again", async () => {
  const stage = await openStage(ECONOMY);
  const ada = await stage.join("Ada", { role: "admin" });
  await stage.save("/start", 'add_exit("east", "/cave/hall")');
  await stage.save("/cave/hall", 'add_object("npcs/troll") add_exit("west", "/start")');
  await ada.type("east", "west");
  stage.world.router.sweep(0);
  await ada.type("grant ada /cave");
  expect((await expectSum(stage, (id) => (id.startsWith("/cave") ? 0 : startingGold(id)))).shown).toContain(
    "9 gold destroyed",
  );
  stage.world.router.sweep(0);
  await ada.type("areas release /cave yes");
  await expectSum(stage);
  for (const [from, to] of [
    ["/cave", "/home/ada/cave"],
    ["/home/ada/cave", "/den"],
  ]) {
    stage.world.router.sweep(0);
    expect(await ada.type(`mv ${from} ${to}`)).toContain("Moved");
    await expectSum(stage, (id) => (id.startsWith("/home") ? 0 : startingGold(id)));
  }
});

test("a transcript's step waits for an answer that is worked out in slices, however slow the machine", async () => {
  const stage = await openStage(ECONOMY);
  const wiz = await stage.join("Wiz", { role: "wizard" });
  const { journal } = stage.world;
  const scan = journal.scanEncoded.bind(journal);
  journal.scanEncoded = (...args) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
    return scan(...args);
  };
  expect(await wiz.type("ledger")).toContain("which is the gold in the world");
});

test("a world from before the ledger opens with a balance, and a spell with it off makes one entry", async () => {
  const stage = await openStage(ECONOMY, {}, "ledger_days = 0");
  await playAtRandom(stage, 4, 30);
  expect(await stage.store.scan("ledger", "")).toEqual([]);
  await restartWith(stage, 30);
  expect(await expectBalanced(stage.store, startingGold)).toMatchObject({ entries: [], opening: expect.any(Number) });
  await playAtRandom(stage, 5, 10);
  await restartWith(stage, 0);
  await playAtRandom(stage, 6, 30);
  await expect(expectBalanced(stage.store, startingGold)).rejects.toThrow("the ledger's sum");
  await restartWith(stage, 30);
  expect((await expectSum(stage)).shown).toMatch(/gold \w+ \w+ \(the world\) {2}\(while the ledger was off\)/);
});

test("old entries are folded into the opening balance, and deleted", async () => {
  const stage = await openStage(ECONOMY, {}, "ledger_days = 2");
  const ann = await stage.join("Ann");
  for (let n = 0; n < 230; n++) await ann.type("mine");
  await stage.restart(DAY);
  await (await stage.join("Ann")).type("tithe");
  await stage.restart(DAY - 60);
  expect((await stage.store.scan("ledger", "")).length).toBeGreaterThan(230);
  await stage.wait(3600);
  expect(await stage.store.scan("ledger", "")).toHaveLength(1);
  expect(await expectSum(stage)).toMatchObject({ opening: 100 + 11 + 230 * 7 });
});

test("an edit to a script's gold, and the end of a sleeping holder, an instance or a cell, are entered", async () => {
  const stage = await openStage({
    "/start": `add_object("/cave/npcs/troll", {count = 2}) add_exit("east", "/wild/cell@1")
      add_action("enter", nil, function(ob) enter_fieldset("/pit/fieldsets/pit", ob) end)`,
    "/cave/npcs/troll": "set_fields{gold = 9}",
    "/pit/fieldsets/pit": 'fieldset{rooms = {"~/floor"}}',
    "/pit/floor": 'add_object("/cave/npcs/troll") add_action("end", nil, function() instance():close() end)',
    "/wild/cell": 'set_virtual() if room_key() then add_object("/cave/npcs/troll") end add_exit("west", "/start")',
  });
  const { wiz } = await expectSum(stage, (id) => (id.includes("troll") ? 9 : 0));
  const edited = (id) => (id.includes("troll") ? 4 : 0);
  await stage.save("/cave/npcs/troll", "set_fields{gold = 4}");
  expect((await expectSum(stage, edited)).shown).toMatch(/5 gold destroyed from \S+ {2}\/cave\/npcs\/troll/);
  stage.world.router.sweep(0);
  await wiz.type("destroy troll");
  expect((await expectSum(stage, edited)).gold).toBe(4);
  for (const [enter, leave] of [
    ["enter", "end"],
    ["east", "west"],
  ]) {
    await wiz.type(enter);
    expect((await expectSum(stage, edited)).gold).toBe(8);
    await wiz.type(leave);
    await stage.wait(600);
    expect((await expectSum(stage, edited)).gold).toBe(4);
  }
});

test("what std does is put down to the world's script that asked", async () => {
  const stage = await openStage({
    "/start": `add_object("/cave/npcs/rat")
      add_action("reward", nil, function(ob)
        require("/std/lib/mint").pay(ob)
      end)`,
    "/std/lib/mint": 'return {pay = function(ob) ob:add("gold", 5) end}',
    "/cave/npcs/rat": 'inherit("/std/lib/creature") set_name("rat") set_fields{maxhp = 1, gold = 2}',
  });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type("reward", "kill rat");
  await stage.wait(60);
  await wiz.type("loot");
  const { shown, gold } = await expectSum(stage);
  expect(gold).toBe(7);
  expect(shown).toContain("5 gold made for Wiz  /start:3 via /std/lib/mint:1");
  expect(shown).toMatch(/2 gold made for \/std\/items\/coins#\w+ {2}\/cave\/npcs\/rat via \/std\/items\/corpse:\d+/);
});

test("an item passes between players by hand, by the ground or in a bag, but not back to its own", async () => {
  const stage = await openStage({
    "/start": 'add_object("/t/items/gem") add_object("/t/items/bag")',
    "/t/items/gem": 'set_name("gem")',
    "/t/items/bag": 'set_name("bag") set_fields{container = true}',
  });
  const seats = { ann: await stage.join("Ann"), bob: await stage.join("Bob") };
  const steps = [
    ["ann", "get gem", "drop gem", "get gem", "give gem to bob"],
    ["bob", "drop gem"],
    ["ann", "get gem", "get bag", "put gem in bag", "drop bag"],
    ["bob", "get gem from bag", "put gem in bag", "get bag", "give bag to ann"],
  ];
  for (const [who, ...lines] of steps) await seats[who].type(...lines);
  const { entries } = await expectBalanced(stage.store);
  const passes = entries.filter(([, from]) => from).map(([what, from]) => `${/gem|bag/.exec(what)} ${from.slice(7)}`);
  expect(passes).toEqual(["gem ann", "gem bob", "gem ann", "bag ann", "bag bob", "gem bob"]);
});

test("a builder's entries stop for the day at the limit, and the world's go on", async () => {
  const stage = await openStage(
    {
      ...ECONOMY,
      "/home/cat/home": 'add_action("churn", nil, function() for _ = 1, 40 do destroy(clone("items/toy")) end end)',
      "/home/cat/items/toy": "",
    },
    { ledger_entries_per_day: 10 },
  );
  const cat = await stage.join("Cat", { role: "builder", at: "/home/cat/home" });
  const toys = async () => (await expectSum(stage)).entries.filter(([what]) => /toy/.test(what)).length;
  await cat.type("churn", "churn");
  expect(await toys()).toBe(10);
  const ann = await stage.join("Ann");
  await ann.type(...Array(12).fill("mine"));
  const { shown } = await expectSum(stage);
  expect(shown.match(/no more of Cat's entries are kept today/g)).toHaveLength(1);
  expect(shown.match(/7 gold made/g)).toHaveLength(12);
  await stage.wait(DAY);
  await cat.type("churn");
  expect(await toys()).toBe(20);
});
