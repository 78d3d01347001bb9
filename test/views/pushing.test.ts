// Views come when the world changes, whoever changed it.

import { expect, test } from "vitest";
import { messageFor } from "../../src/net/telnet/gmcp/views.ts";
import { openStage } from "../support/stage.ts";
import { joinWatching } from "./viewer.ts";

const START = `
  set_short("The hall")
  add_exit("east", "/town/vault", {door = "gate", closed = true, key = "/town/items/key", reset = 60})
  add_exit("down", "/town/vault", {hidden = true})
  add_object("/town/items/key")
  add_object("/town/items/bun", {count = 3})
  add_object("/town/npcs/cat")`;

const TOWN = {
  "/start": START,
  "/town/vault": 'set_short("The vault") add_exit("west", "/start", {door = "gate"})',
  "/town/attic": 'set_short("The attic")',
  "/town/items/key": 'set_short("a #rred#k key")',
  "/town/items/bun": 'set_name("bun") function short() return this():get("bitten") and "half a bun" or "a bun" end',
  "/town/npcs/cat": 'set_short("the cat")',
};

const east = (viewer) => viewer.views.room.exits.find(({ direction }) => direction === "east");

async function hall(scripts = {}) {
  const stage = await openStage({ ...TOWN, ...scripts });
  const ann = await joinWatching(stage, "Ann");
  const bob = await joinWatching(stage, "Bob", { role: "wizard" });
  return { stage, ann, bob };
}

test("a door is followed whoever works it, from either side, and when it resets", async () => {
  const { stage, ann, bob } = await hall();
  expect(east(ann).closed).toBe(true);
  await ann.type("open gate");
  expect([east(ann).closed, east(bob).closed]).toEqual([false, false]);
  await bob.type("east", "close gate");
  expect(east(ann).closed).toBe(true);
  await bob.type('evalin /start set_door("east", "open")');
  expect(east(ann).closed).toBe(false);
  await stage.wait(61);
  expect(east(ann).closed).toBe(true);
});

test("a locked door can be unlocked for just as long as its key is carried", async () => {
  const { ann, bob } = await hall();
  await bob.type("get key", "lock gate");
  expect([east(ann).unlockable, east(bob).unlockable]).toEqual([undefined, true]);
  await bob.type("give key to ann");
  expect([east(ann).unlockable, east(bob).unlockable]).toEqual([true, undefined]);
  await ann.type("unlock east");
  expect(east(ann)).toEqual({ direction: "east", to: "/town/vault", closed: true });
});

test("exits and the room's name follow scripts and edits, and a hidden exit is never sent", async () => {
  const { stage, ann, bob } = await hall();
  const ways = () => ann.views.room.exits.map(({ direction, to }) => `${direction} ${to}`);
  await bob.type('evalin here set_exit("up", "/town/vault")');
  expect(ways()).toEqual(["east /town/vault", "up /town/vault"]);
  await bob.type('evalin here set_exit("up", "/town/attic")');
  expect(ways()).toEqual(["east /town/vault", "up /town/attic"]);
  await stage.save("/start", `${START} set_short("The great hall") add_exit("north", "/town/attic")`);
  await stage.wait(1);
  expect(ways()).toContain("north /town/attic");
  expect(ann.views.room.name).toBe("The great hall");
  expect(JSON.stringify(ann.all.filter(({ shows }) => shows === "room"))).not.toContain("down");
});

test("a client that did not ask for panels gets only the room again, and only when that has changed", async () => {
  const { stage, bob } = await hall();
  const cyd = await joinWatching(stage, "Cyd", { watch: false });
  cyd.all.length = 0;
  await bob.type("get bun", "drop bun");
  expect(cyd.all).toEqual([]);
  const closed = messageFor(cyd.views.room);
  await bob.type("open gate");
  expect(cyd.all.map(({ shows }) => shows)).toEqual(["room"]);
  expect(closed).toContain('"closed":["e"]');
  expect(messageFor(cyd.views.room)).toBe(closed.replace(',"closed":["e"]', ""));
});

test("what is here and what is carried follow every change, and give away no script", async () => {
  const { ann, bob } = await hall();
  expect(ann.names("here")).toEqual(["the cat", "Bob", "a red key", "a bun (3)"]);
  await bob.type("get bun", "get key", "give bun to ann", 'eval destroy(match("cat"))');
  expect([ann.names("here"), ann.names("inventory")]).toEqual([["Bob", "a bun (2)"], ["a bun"]]);
  await bob.type('evalin bun this():set("bitten", true) state.x = 1', "quit");
  expect(ann.names("here")).toEqual(["half a bun", "a bun"]);
  await ann.type("open gate", "east");
  expect(ann.names("here")).toEqual([]);
  expect(JSON.stringify([ann.views.inventory, ann.all.filter(({ shows }) => shows === "here")])).not.toContain("/");
});

test("a busy room sends few views, and the last is right", async () => {
  const { stage, ann, bob } = await hall();
  ann.all.length = 0;
  await bob.type('eval for i = 1, 150 do clone("/town/items/key", here) sleep(0.01) end');
  await stage.wait(2);
  expect(ann.all.length).toBeLessThan(20);
  expect(ann.views.here).toMatchObject({ more: 56 });
});

test("a party's view has its invitations, its members and where they are", async () => {
  const { ann, bob } = await hall();
  await ann.type("party invite bob");
  expect(bob.views.party).toMatchObject({ members: [], inviters: ["Ann"] });
  await bob.type("party join", "goto /town/attic");
  const members = [
    { name: "Ann", place: "The hall" },
    { name: "Bob", place: "The attic" },
  ];
  expect([ann.views.party, bob.views.party]).toEqual(Array(2).fill({ shows: "party", members, inviters: [] }));
  await bob.type("quit");
  expect(ann.views.party.members).toEqual([]);
});

test("a plugin's panel runs again for its own fields and for what is carried, and a broken one is passed over", async () => {
  const purse = `
    add_panel("Broken", {}, function() error("oops") end)
    add_panel("Purse", {"gold"}, function(player)
      runs = (runs or 0) + 1
      if player:get("gold") then return "#e" .. player:get("gold") .. "#n after " .. runs end
    end)`;
  const { stage, ann, bob } = await hall({ "/town/plugins/purse": purse });
  const text = () => ann.views.Purse.runs.map((run) => run.text).join("");
  expect(text()).toBe("");
  await bob.type('eval match("ann"):set("gold", 5)');
  expect(text()).toBe("5 after 2");
  await bob.type('eval match("ann"):set("mood", 5)');
  await ann.type("get bun");
  expect(text()).toBe("5 after 3");
  expect(ann.views.Broken).toBeUndefined();
  expect(stage.errors[0]).toContain("oops");
});

test("panels come and go with their plugin", async () => {
  const { stage, ann } = await hall();
  await stage.save("/town/plugins/tides", 'add_panel("Tides", {}, function() return "High" end)');
  await stage.wait(1);
  expect(ann.views.Tides.runs).toEqual([{ text: "High" }]);
  await stage.save("/town/plugins/tides", "");
  await stage.wait(1);
  expect(ann.views.Tides.runs).toEqual([]);
});

test("the explored map is the account's: it outlasts the connection and a restart, and forgets removed rooms", async () => {
  const stage = await openStage(TOWN);
  await (await stage.join("Ann", { role: "wizard" })).type("open gate", "east", "goto /town/attic", "recall");
  await stage.restart();
  const [ann, bob] = [await joinWatching(stage, "Ann"), await joinWatching(stage, "Bob")];
  const rooms = async (viewer, area) => (await viewer.ask({ ask: "map", area })).map(({ name }) => name);
  expect(await rooms(ann, "/town")).toEqual(["The attic", "The vault"]);
  expect(await rooms(bob, "/town")).toEqual([]);
  expect(await ann.ask({ ask: "map", area: "" })).toEqual([
    { id: "/start", name: "The hall", exits: [{ direction: "east", to: "/town/vault" }] },
  ]);
  await stage.world.library.remove("/town/attic", "Ann");
  expect(await rooms(ann, "/town")).toEqual(["The vault"]);
});

test("the explored map follows a move, in the game or out of it, and not a new room at an old path", async () => {
  const stage = await openStage(TOWN);
  const bob = await stage.join("Bob", { role: "wizard" });
  await bob.type("open gate", "east", "goto /town/attic", "recall", "quit");
  const ann = await joinWatching(stage, "Ann", { role: "wizard" });
  await ann.type("goto /town/vault", "goto /town/attic", "recall");
  expect(await ann.type("mv /town /city")).toContain("Moved");
  await stage.save("/town/attic", 'set_short("A new attic")');
  const expectMoved = async (viewer) => {
    const rooms = (area) => viewer.ask({ ask: "map", area });
    expect((await rooms("/city")).map(({ id }) => id)).toEqual(["/city/attic", "/city/vault"]);
    expect(await rooms("/town")).toEqual([]);
    expect((await rooms(""))[0].exits).toEqual([{ direction: "east", to: "/city/vault" }]);
  };
  await expectMoved(ann);
  await stage.restart();
  for (const name of ["Ann", "Bob"]) await expectMoved(await joinWatching(stage, name));
});

test("one login adds only so much of a builder's rooms to a map", async () => {
  const cell = 'for i = 1, 50 do add_exit("way" .. i, "/start") end';
  const cells = Array.from({ length: 120 }, (_, n) => [`/home/bea/cell${n}`, cell]);
  const stage = await openStage(Object.fromEntries(cells));
  const ann = await joinWatching(stage, "Ann", { role: "wizard" });
  await ann.type(...cells.map(([path]) => `goto ${path}`));
  await stage.wait(60);
  const rooms = await ann.ask({ ask: "map", area: "/home/bea" });
  expect([rooms.length, rooms[0].exits.length]).toEqual([100, 12]);
});
