// Actors follow their places to other nodes, in order and with nothing lost, whichever node is slow or dies meanwhile.

import { expect, test } from "vitest";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { useServices } from "../support/services.ts";
import { BRISKLY, delaying, Huddle, holdCrossings, ON_FIRST, ON_SECOND, ON_THIRD } from "./huddle.ts";

const services = useServices();

const COUNT = 'add_action("count", nil, function(ob, n) tell(ob, "Count " .. n .. " in " .. this().path .. ".") end)';
const WORLD = {
  "/start": `add_exit("east", "/east/hall") add_exit("up", "/tower/top") ${COUNT}
    add_object("/shop/items/sack") add_object("/shop/items/potion") add_object("/shop/npcs/guide")`,
  "/east/hall": `add_exit("west", "/start") ${COUNT}`,
  "/tower/top": "exports.echo = function(text) sleep(0.2) return text end",
  "/shop/items/sack": 'set_short("a sack") set_fields{container = true} add_object("gem")',
  "/shop/items/gem": 'set_short("a gem") every(3600, "glint") function glint() end',
  "/shop/items/potion": `set_short("a potion")
    add_action("quaff", nil, function(ob)
      destroy(this())
      if self.askYesNo("Another sip?") then tell(ob, call(find("/tower/top"), "echo", "It is empty.")) end
    end)`,
  "/shop/npcs/guide": `set_short("a guide")
    function on_talk(ob)
      move(ob, "/east/hall")
      if self.askYesNo("Far enough?") then self.exchange(5) end
    end`,
};
const SLOTS = { "": ON_FIRST, "/east": ON_SECOND, "/tower": ON_THIRD, "/shop": ON_THIRD };

async function threeNodes(context) {
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(3);
  const [west, east, tower] = huddle.engines;
  const ann = await huddle.join("Ann", tower);
  const hostOf = (id) => huddle.engines.filter(({ world }) => world.router.hosts(id));
  return { huddle, ann, west, east, tower, hostOf };
}

const isSignal = (type) => (_, item) => item.signal?.type === type;

test("a player takes along all that they carry, and the node that they left keeps none of it", async (context) => {
  const { huddle, ann, west, east, hostOf } = await threeNodes(context);
  const [gem] = west.world.places.instancesOf("/shop/items/gem");
  await ann.type("get sack", "east");
  for (const id of ["player:ann", gem.id]) expect(hostOf(id)).toEqual([east]);
  expect([west, east].map(({ world }) => world.timers.byActor.has(gem.id))).toEqual([false, true]);
  expect(west.world.router.isAwake("player:ann")).toBe(false);
  await huddle.expectCopiesTrue();
  await ann.type("drop sack", "west");
  expect([hostOf("player:ann"), hostOf(gem.id)]).toEqual([[west], [east]]);
  await huddle.expectCopiesTrue();
  expect(huddle.errors).toEqual([]);
});

test("lines that are typed ahead, and text from a third node, keep their order through many crossings", async (context) => {
  const { huddle, ann, west, east, tower } = await threeNodes(context);
  const bob = await huddle.join("Bob", tower, { at: "/tower/top" });
  const expected = [];
  for (let n = 0; n < 20; n++) {
    const [way, room] = n % 2 === 0 ? ["east", "/east/hall"] : ["west", "/start"];
    ann.send(way, `count ${2 * n}`, `count ${2 * n + 1}`);
    bob.send(...[0, 1, 2].map((more) => `tell ann word${3 * n + more}`));
    expected.push(`Count ${2 * n} in ${room}`, `Count ${2 * n + 1} in ${room}`);
    await expect.poll(() => ann.seen, { ...BRISKLY, interval: 1 }).toContain(expected.at(-1));
  }
  await huddle.settle();
  expect(ann.seen.match(/Count \d+ in [\w/]+/g)).toEqual(expected);
  expect(ann.seen.match(/word\d+/g)).toEqual(Array.from({ length: 60 }, (_, n) => `word${n}`));
  for (const { options } of [west, east]) expect(options.node.zones.crossings.count).toBeGreaterThan(2);
  expect(huddle.errors).toEqual([]);
});

test("what is on its way to a player through the node that they leave is not overtaken", async (context) => {
  const { huddle, ann, west, east, tower } = await threeNodes(context);
  const tell = (text) => tower.world.router.send(ENGINE, "player:ann", { type: "hear", text }, inBackground());
  const cross = holdCrossings();
  await ann.type("east");
  const slow = delaying(
    tower.options.node.wire,
    "send",
    (node, item) => node === west.world.nodes.id && "seq" in item && !item.writes,
  );
  tell("one");
  await slow.begun();
  cross();
  await expect.poll(() => tower.world.nodes.homeOf("player:ann").id, BRISKLY).toBe(east.world.nodes.id);
  tell("two");
  await expect.poll(() => east.options.node.post.held, BRISKLY).toHaveLength(1);
  slow.release();
  await huddle.settle();
  expect(ann.seen).toMatch(/one.*two/s);
});

test("a client is told of the new room once, and of nothing else again", async (context) => {
  const { huddle, tower } = await threeNodes(context);
  const shown = [];
  const write = ({ views = [] }) => shown.push(...views.map(({ shows }) => shows));
  const connection = { address: "page", write, pause() {}, resume() {}, close() {} };
  const ann = tower.sessions.accept(connection, tower.world.accounts.find("Ann"));
  await huddle.settle();
  shown.length = 0;
  ann.line("east");
  await huddle.settle();
  expect(shown).toEqual(["room"]);
});

test("a player who is in the editor stays where they run until they have finished", async (context) => {
  const { huddle, west, east, tower, hostOf } = await threeNodes(context);
  const [wiz, root] = [
    await huddle.join("Wiz", tower, { role: "wizard" }),
    await huddle.join("Root", tower, { role: "wizard" }),
  ];
  await wiz.type("write /draft/room", 'set_short("Kept")');
  await root.type('eval move(find_player("Wiz"), "/east/hall")');
  expect(hostOf("player:wiz")).toEqual([west]);
  expect(await wiz.type(".")).toContain("Saved /draft/room");
  expect(hostOf("player:wiz")).toEqual([east]);
  await huddle.expectCopiesTrue();
});

test.for(["stays", "dies"])(
  "a thing that has destroyed itself finishes its task if its node %s",
  async (fate, context) => {
    const { huddle, ann, east, tower } = await threeNodes(context);
    await ann.type("get potion", "east");
    expect(await ann.type("quaff potion")).toContain("Another sip?");
    if (fate === "dies") {
      await huddle.kill(east);
      await huddle.settle();
    }
    ann.send("yes");
    await expect.poll(() => ann.seen, BRISKLY).toContain("It is empty.");
    await expect.poll(() => tower.world.journal.scan("remains"), BRISKLY).toEqual([]);
    expect(huddle.errors).toEqual([]);
  },
);

test.for([
  ["the old node", "before it hands the player over"],
  ["the old node", "before it has passed on their letters"],
  ["the new node", "before it is handed the player"],
  ["the new node", "before it has their letters"],
])("a question, its payment and a load outlast the death of %s %s", async ([which, when], context) => {
  const { huddle, ann, west, east, tower } = await threeNodes(context);
  await ann.type("get sack");
  const cross = holdCrossings();
  expect(await ann.type("talk guide")).toContain("Far enough?");
  if (when.includes("letters")) {
    const slow = delaying(west.options.node.wire, "send", isSignal("clear"));
    cross();
    await slow.begun();
  }
  await huddle.remove(which === "the old node" ? west : east, "abandon");
  cross();
  await expect.poll(() => tower.world.nodes.list(), BRISKLY).toHaveLength(2);
  await huddle.settle();
  expect(await ann.type("yes")).toContain("You receive 5 gold");
  expect(await ann.type("inventory", "look")).toMatch(/a sack.*You have 5 gold.*Exits: west/s);
  const places = await huddle.expectCopiesTrue();
  expect(Object.values(places).filter(({ pin }) => pin !== undefined)).toEqual([]);
  expect(huddle.errors).toEqual([]);
});

test("a player whose answer dies with the node that they have left can type the next line", async (context) => {
  const { huddle, ann, west, tower } = await threeNodes(context);
  const slow = delaying(west.options.node.wire, "send", (node, item) => node === tower.world.nodes.id && !item.writes);
  ann.send("east", "count 1");
  await slow.begun();
  await expect.poll(() => west.options.node.zones.crossings.count, BRISKLY).toBe(1);
  await west.world.journal.saved();
  await huddle.remove(west, "abandon");
  await expect.poll(() => ann.seen, BRISKLY).toMatch(/did not finish.*Count 1 in \/east\/hall/s);
});

test("a player who is on their way to a node that is stopping goes on to its heir", async (context) => {
  const { huddle, ann, west, east, tower } = await threeNodes(context);
  const cross = holdCrossings();
  await ann.type("talk guide");
  const slow = delaying(west.options.node.wire, "send", isSignal("clear"));
  cross();
  await slow.begun();
  ann.send("yes");
  const stopped = huddle.remove(east, "stop");
  await expect.poll(() => tower.world.nodes.homeOf("/east/hall").id, BRISKLY).not.toBe(east.world.nodes.id);
  slow.release();
  await stopped;
  await huddle.settle();
  expect(ann.seen).toBe("You receive 5 gold.\n");
  await huddle.expectCopiesTrue();
});
