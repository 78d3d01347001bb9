// What a node does alone within its zones, and how it reaches into others.

import { expect, test, vi } from "vitest";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { SHARE_LOCK } from "../../src/store/postgres-transaction.ts";
import { clearHome } from "../../src/world/home-clearing.ts";
import { destroy, make, relocate } from "../../src/world/things.ts";
import { useServices } from "../support/services.ts";
import { BRISKLY, delaying, Huddle, holding, ON_FIRST, ON_SECOND, queued, stalling } from "./huddle.ts";

const services = useServices();

const GRAB = 'exports.grab = function(it) if destroy(it) then emit(this().short .. " has it.") end end';
const WORLD = {
  "/start": `add_exit("north", "/yard") add_exit("east", "/east/hall")
    add_object("/shop/items/gem") add_object("/shop/items/sack")
    add_object("/left/npcs/crow") add_object("/right/npcs/rook")
    add_action("buy", nil, function() self.exchange(-1, "/shop/items/gem", 1) end)
    add_action("toss", nil, function()
      for _, bird in ipairs{find("/left/npcs/crow"), find("/right/npcs/rook")} do
        send(bird, "grab", find("/shop/items/gem"))
      end
    end)`,
  "/yard": 'add_exit("south", "/start")',
  "/east/hall": 'add_exit("west", "/start") add_object("items/chest")',
  "/east/items/chest": 'set_short("a chest") set_fields{container = true, level = 9} add_object("/east/items/ring")',
  "/east/items/ring": 'set_short("a ring") every(3600, "glint") function glint() end',
  "/shop/items/gem": 'set_short("a gem") function on_moved() after(3600, "fade") end function fade() end',
  "/shop/items/sack": 'set_short("a sack") set_fields{container = true}',
  "/left/npcs/crow": `set_short("A crow") ${GRAB}`,
  "/right/npcs/rook": `set_short("A rook") ${GRAB}`,
  "/home/bea/den": 'set_short("A den")',
  "/home/bea/items/toy": 'set_short("a toy")',
  "/std/lib/player": "set_fields{gold = 100}",
};
const FAR = { "/east": ON_SECOND, "/right": ON_SECOND, "/home/bea": ON_SECOND };
const SLOTS = new Proxy(FAR, { get: (given, zone) => given[zone] ?? ON_FIRST });

async function twoNodes(context) {
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(2);
  const [here, there] = huddle.engines;
  return { huddle, here, there, ann: await huddle.join("Ann", here, { role: "wizard" }) };
}

test("life within a zone shares the lock, reads no other zone, and is news to no other node", async (context) => {
  const { huddle, here, there, ann } = await twoNodes(context);
  await ann.type("north", "south");
  const counts = () => [there.options.node.wire.traffic.received, here.options.node.blockingReader.count];
  const before = counts();
  await holding(huddle.url, SHARE_LOCK);
  expect(await ann.type("toss")).toContain("has it");
  const seen = await ann.type("buy", "get sack", "put gem in sack", "north", "drop sack", "look", "south");
  expect(seen).toMatch(/You receive a gem.*You put a gem in a sack.*You drop a sack/s);
  expect(counts()).toEqual(before);
  await huddle.expectCopiesTrue();
});

test("of two scripts in a zone that destroy one thing, one is told that it did, whatever their areas", async (context) => {
  const { ann } = await twoNodes(context);
  expect((await ann.type("toss")).match(/has it/g)).toHaveLength(1);
});

test("a script reads, moves, makes and destroys things in another node's zone", async (context) => {
  const { huddle, there, ann } = await twoNodes(context);
  const run = async (lua) => (await ann.type(`eval local chest = find("/east/items/chest") ${lua}`)).trim();
  expect(await run("return chest.short, chest.level, chest:environment().id, #chest:contents()")).toBe(
    '=> "a chest", 9, "/east/hall", 1',
  );
  expect(await run('return clone("/shop/items/gem", chest):environment() == chest, #chest:contents()')).toBe(
    "=> true, 2",
  );
  await huddle.expectCopiesTrue();
  expect(await run("move(chest:contents()[1], me) return me:contents()[1].short")).toContain('"a ring"');
  await huddle.expectCopiesTrue();
  expect(await run('destroy(chest) return chest:exists(), find("/east/hall"):contents()[1].short')).toBe(
    '=> false, "a gem"',
  );
  await huddle.expectCopiesTrue();
  expect([...there.world.places.held.contents("/east/hall")].map(({ card }) => card.short)).toEqual(["a gem"]);
  expect(huddle.errors).toEqual([]);
});

test("what is made in a far holder just as its own node destroys that is left where the holder was", async (context) => {
  const { huddle, here, there } = await twoNodes(context);
  const [chest] = there.world.places.instancesOf("/east/items/chest");
  const release = await holding(huddle.url);
  destroy({ world: there.world, id: ENGINE, cause: inBackground() }, chest.id);
  await queued(huddle.url, 1);
  const gem = make(here.world, "/shop/items/gem", chest.id);
  await queued(huddle.url, 2);
  await release();
  await huddle.settle();
  expect((await huddle.expectCopiesTrue())[gem].parent).toBe("/east/hall");
});

test("a node that is slow to hear of its own commit does not put it over what has happened since", async (context) => {
  const { huddle, here, there } = await twoNodes(context);
  const [sack] = here.world.places.instancesOf("/shop/items/sack");
  const hear = stalling(there.options.node.commits, "transact", "after");
  const gem = make(there.world, "/east/items/ring", sack.id);
  await expect.poll(() => here.world.places.held.get(gem), BRISKLY).toBeDefined();
  await here.world.journal.exclusive(() => relocate(here.world, gem, "/start"));
  await here.world.journal.exclusive(() => relocate(here.world, sack.id, "/east/hall"));
  const { zones, commits } = here.options.node;
  await expect.poll(() => zones.crossings.count, BRISKLY).toBe(1);
  await here.world.journal.saved();
  await expect.poll(() => there.options.node.commits.early.has(commits.applied), BRISKLY).toBe(true);
  hear();
  await huddle.settle();
  expect((await huddle.expectCopiesTrue())[gem].parent).toBe("/start");
});

test("gold for a thing that has just been destroyed comes back once, though two nodes turn it down", async (context) => {
  const { huddle, here, there, ann } = await twoNodes(context);
  const [rook] = here.world.places.instancesOf("/right/npcs/rook");
  vi.spyOn(here.options.node.zones, "clearRemains").mockReturnValue();
  await expect.poll(() => here.world.router.dismiss(rook.id) ?? here.world.router.isAwake(rook.id)).toBe(false);
  destroy({ world: here.world, id: ENGINE, cause: inBackground() }, rook.id);
  await huddle.settle();
  expect([here, there].map(({ world }) => world.router.hosts(rook.id))).toEqual([true, true]);
  const commit = stalling(there.options.node.commits, "commit", "before");
  // The first node's own answer must follow in a later commit, as it does when the payer is on a third.
  const refusals = delaying(here.world.mail, "deliver");
  void here.world.mail.pay("player:ann", rook.id, 5, inBackground());
  await expect.poll(() => there.world.journal.idle, BRISKLY).toBe(false);
  refusals.release();
  await expect.poll(() => here.world.mail.gold, BRISKLY).toBe(0);
  await here.world.journal.saved();
  commit();
  await huddle.settle();
  expect(await ann.type("inventory")).toContain("You have 105 gold");
});

test("gold for a far thing comes back though its node has destroyed and forgotten it meanwhile", async (context) => {
  const { huddle, here, there, ann } = await twoNodes(context);
  const gem = make(there.world, "/shop/items/gem", "/east/hall");
  await huddle.settle();
  const commit = stalling(here.options.node.commits, "commit", "before");
  void here.world.mail.pay("player:ann", gem, 5, inBackground());
  destroy({ world: there.world, id: ENGINE, cause: inBackground() }, gem);
  await expect.poll(() => there.world.router.hosts(gem), BRISKLY).toBe(false);
  commit();
  await huddle.settle();
  expect(await ann.type("inventory")).toContain("You have 105 gold");
});

test("a builder's things count against one quota, in whichever zones they are", async (context) => {
  const { huddle, ann } = await twoNodes(context);
  const held = () => huddle.engines.map(({ world }) => world.quotas.held("bea", "objects"));
  await ann.type("clone /home/bea/items/toy", "east", "clone /home/bea/items/toy", "drop toy", "west");
  expect(held()).toEqual([2, 2]);
  await huddle.expectCopiesTrue();
});

test("a visitor whom another node runs is led out of a deleted home before its rooms go", async (context) => {
  const { huddle, here } = await twoNodes(context);
  const bob = await huddle.join("Bob", here, { at: "/home/bea/den" });
  expect(here.world.router.hosts("player:bob")).toBe(false);
  // The other node would lead him out by itself in the end.
  delaying(huddle.engines[1].world.library, "announce");
  await clearHome(here.world, "player:bea");
  await huddle.settle();
  expect(bob.take()).toMatch(/no longer exists, so you have been moved.*Exits: north, east/s);
  await huddle.expectCopiesTrue();
});

test("a party's panel follows a member within another node's zone", async (context) => {
  const { huddle, here, ann } = await twoNodes(context);
  const bob = await huddle.join("Bob");
  await ann.type("party invite bob");
  await bob.type("party join", "east");
  const views = {};
  const write = (output) => Object.assign(views, ...(output.views ?? []).map((view) => ({ [view.shows]: view })));
  const page = here.sessions.accept(
    { address: "page", write, pause() {}, resume() {}, close() {} },
    here.world.accounts.find("Bob"),
  );
  await huddle.settle();
  await page.request({ ask: "watch" });
  await ann.type("north");
  await expect.poll(() => JSON.stringify(views.party), BRISKLY).toContain("yard");
});

test("a script that goes through the players of another node reads them a page at a time", async (context) => {
  const { huddle, here, ann } = await twoNodes(context);
  for (const letter of "abcdefgh") await huddle.join(`Far${letter}`, here, { at: "/east/hall" });
  const names = await ann.type(
    'eval local all = "" for _, it in ipairs(players()) do all = all .. it.name end return all',
  );
  expect(names).toBe('=> "AnnFaraFarbFarcFardFareFarfFargFarh"\n');

  // What was read goes stale while a script is paused, so the reads are counted in one step.
  const { blockingReader, zones } = here.options.node;
  zones.places.far.forget();
  const before = blockingReader.count;
  const rooms = [..."abcdefgh"].map((letter) => zones.places.get(`player:far${letter}`).parent);
  expect(rooms).toEqual(Array(8).fill("/east/hall"));
  expect(blockingReader.count - before).toBe(2);
});
