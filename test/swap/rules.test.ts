import { expect, test } from "vitest";
import { MAX_INTEGER } from "../../src/protocol/values.ts";
import { openStage } from "../support/stage.ts";

const WORLD = {
  "/start": `for _, name in ipairs{"gem", "bag", "anvil"} do add_object("/t/items/" .. name) end
    add_object("/t/npcs/clerk")`,
  "/t/far": "",
  "/t/items/gem": 'set_short("a gem")',
  "/t/items/helm": 'set_short("a helm") set_fields{type = "armour", slot = "head"}',
  "/t/items/bag": 'set_short("a bag") set_fields{container = true}',
  "/t/items/anvil": "set_fields{fixed = true}",
  "/t/npcs/clerk": `set_fields{gold = 7}
    function short() return "a clerk with " .. this():get("gold") end
    function can_put() return false end
    function entered_inv(item) emit(("Got %s, with %d left."):format(item.short, this():get("gold"))) end`,
  "/home/bea/home": 'add_object("items/toy") add_object("items/box")',
  "/home/bea/items/toy": 'set_short("a toy")',
  "/home/bea/items/box": 'set_short("a box") set_fields{container = true}',
};
const NAMES = `local ann, bob = find_player("ann"), find_player("bob")
  local gem, bag, anvil, clerk = find("/t/items/gem"), find("/t/items/bag"), find("/t/items/anvil"), find("/t/npcs/clerk")
  local toy, box = find("/home/bea/items/toy"), find("/home/bea/items/box")`.replaceAll("\n", " ");

async function market(limits = {}) {
  const stage = await openStage(WORLD, limits);
  const ann = await stage.join("Ann", { fields: [["gold", 10]] });
  const bob = await stage.join("Bob", { fields: [["gold", 10]] });
  const bea = await stage.join("Bea", { role: "builder", at: "/home/bea/home" });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  const run = async (code, seat = wiz) => /^(=> |Error: ).*/m.exec(await seat.type(`eval ${NAMES} ${code}`))?.[0];
  const holdings = async () => [
    [...stage.world.places.all()].map(({ id, parent }) => [id, parent]),
    await run('return ann:get("gold"), bob:get("gold"), clerk:get("gold")'),
  ];
  return { stage, ann, bob, bea, run, holdings };
}

test("both sides change hands, players are told, and hooks see it done", async () => {
  const { ann, bob, run } = await market();
  await run("move(gem, ann) move(bag, bob)");
  for (const seat of [ann, bob]) seat.take();
  expect(await run("return swap(ann, {gold = 2, items = {gem}}, bob, {gold = 5, items = {bag}})")).toBe("=> true");
  expect(ann.take()).toBe("You hand over 2 gold, a gem.\nYou receive 5 gold, a bag.\n");
  expect(bob.take()).toBe("You hand over 5 gold, a bag.\nYou receive 2 gold, a gem.\n");
  expect(await ann.type("inventory")).toMatch(/a bag.*You have 13 gold/s);
  await run("swap(bob, {items = {gem}}, clerk, {gold = 3})");
  expect(bob.take()).toContain("Got a gem, with 4 left.");
  expect(await bob.type("look", "inventory")).toMatch(/clerk with 4.*You have 10 gold/s);
});

test("a side may be logged out, a container or a room that has never woken", async () => {
  const { stage, bob, run } = await market();
  await run('move(gem, bag) here:set("away", bob)');
  await bob.type("quit");
  expect(await run('return swap(here:get("away"), {gold = 4}, bag, {items = {gem}})')).toBe("=> true");
  expect(await run('return swap(bag, {gold = 3}, "/t/far", {})')).toBe("=> true");
  await stage.restart();
  expect(await (await stage.join("Bob")).type("inventory")).toMatch(/a gem.*You have 6 gold/s);
  const wiz = await stage.join("Wiz");
  expect(await wiz.type('eval find("/t/items/bag"):get("gold"), find("/t/far"):get("gold")')).toBe("=> 1, 3\n");
});

test.each([
  ["gold", "", "ann, {gold = 11}, bob, {gold = 5}"],
  ["gold", 'bob:set("gold", 1)', "ann, {gold = 9}, bob, {gold = 5}"],
  ["items", "", "ann, {items = {gem}}, bob, {gold = 1}"],
  ["items", "move(gem, ann)", "ann, {items = {gem, gem}}, bob, {gold = 1}"],
  ["items", "move(gem, ann)", "ann, {items = {gem}}, bob, {items = {gem}}"],
  ["items", "move(gem, ann)", "here, {items = {gem}}, bob, {gold = 1}"],
  ["items", "move(gem, bag)", "here, {items = {bag, gem}}, bob, {gold = 1}"],
  ["items", "move(gem, bag)", "here, {items = {gem}}, bag, {}"],
  ["items", 'move(gem, bag) bag:set("closed", true)', "here, {items = {gem}}, bob, {gold = 1}"],
  ["items", "move(gem, bag)", "here, {items = {bag}}, gem, {}"],
  ["items", "", "bag, {items = {bag}}, bob, {gold = 1}"],
  ["items", "", "here, {items = {anvil}}, bob, {gold = 1}"],
  ["items", "", "here, {items = {clerk}}, bob, {gold = 1}"],
  ["items", "", "here, {items = {ann}}, bob, {gold = 1}"],
  ["full", 'bob:set("capacity", 1)', "here, {items = {gem, bag}}, bob, {gold = 1}"],
  ["full", `bob:set("gold", ${MAX_INTEGER - 1}) move(gem, bob)`, "ann, {gold = 2}, bob, {items = {gem}}"],
  ["full", "move(toy, box)", "box:environment(), {items = {box}}, bob, {}"],
  ["same", "", "ann, {gold = 1}, ann, {}"],
  ["gone", "", 'ann, {gold = 1}, "/t/nowhere", {}'],
  ["denied", "move(toy, box)", "ann, {gold = 1}, box, {items = {toy}}"],
  ["denied", "move(gem, ann) move(gem, box)", "box, {items = {gem}}, bob, {}"],
  ["denied", "move(gem, ann) move(gem, box)", "box:environment(), {items = {box}}, bob, {}"],
])("%s, and nothing changes: %s swap(%s)", async (reason, setUp, sides) => {
  const { run, holdings } = await market({ builder_carried: 1 });
  await run(setUp);
  const before = await holdings();
  expect(await run(`return swap(${sides})`)).toBe(`=> false, "${reason}"`);
  expect(await holdings()).toEqual(before);
});

test("what a side gives makes room, and a builder's item is shown with its maker", async () => {
  const { ann, run } = await market({ builder_carried: 1 });
  await run('move(toy, ann) move(box, bob) ann:set("capacity", 1) bob:set("capacity", 1)');
  expect(await run("return swap(ann, {items = {toy}}, bob, {items = {box}})")).toBe("=> true");
  expect(ann.take()).toContain("You receive a box (made by Bea).");
});

test("what is worn comes off", async () => {
  const { run } = await market();
  await run('ann:set("equipment", {head = clone("/t/items/helm", ann)})');
  await run('swap(ann, {items = {find("/t/items/helm")}}, bob, {})');
  expect(await run('return (ann:get("equipment") or {}).head, #bob:contents()')).toBe("=> nil, 1");
});

test("a builder swaps only their own items between their own objects", async () => {
  const { bea, run } = await market();
  expect(await run("return swap(here, {items = {toy}}, box, {})", bea)).toBe("=> true");
  await run("move(gem, box)");
  for (const sides of ["box, {items = {gem}}, here, {}", "box, {gold = 1}, here, {}", "box, {items = {toy}}, me, {}"])
    expect(await run(`return swap(${sides})`, bea), sides).toBe('=> false, "denied"');
  await run("move(box, ann)");
  expect(await run("return swap(box, {items = {toy}}, here, {})", bea)).toBe('=> false, "denied"');
});

test("mistakes in the call are errors that say what is wrong", async () => {
  const { run } = await market({ swap_items: 2 });
  for (const [gives, error] of [
    ["{gold = -1}", "gold should be 0 or more"],
    ["{gem}", "a_gives should be like {gold = 5, items = {sword}}, not a list"],
    ["{items = gem}", "items should be a list of handles"],
    ["{items = {[2] = gem}}", "gaps"],
    ['{items = {"/t/items/gem"}}', "each item should be a handle"],
    ["{item = {gem}}", "there is no option item"],
    ["{items = {gem, bag, anvil}}", "limits.swap_items is 2"],
  ])
    expect(await run(`return swap(ann, ${gives}, bob, {})`)).toContain(error);
});

test("swaps at once cannot overfill a purse, and gold that is owed to a full one waits for room", async () => {
  const { stage, run } = await market();
  await run(`clerk:set("gold", ${MAX_INTEGER - 8})`);
  await run("for _, ob in ipairs{ann, bob} do spawn(swap, ob, {gold = 5}, clerk, {}) end");
  expect(await run('return ann:get("gold") + bob:get("gold"), clerk:get("gold")')).toBe(`=> 15, ${MAX_INTEGER - 3}`);
  const [{ id }] = stage.world.places.instancesOf("/t/npcs/clerk");
  stage.world.mail.owe("player:ann", id, 4, undefined);
  expect(await run('return clerk:get("gold")')).toBe(`=> ${MAX_INTEGER - 3}`);
  expect(await run('clerk:set("gold", 0) return clerk:get("gold")')).toBe("=> 4");
});
