import { sized } from "../support/full-run.ts";
import "../support/seed.ts";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Stage } from "../../src/cli/play/stage.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { ExitCache } from "../../src/world/exit-cache.ts";
import { countTime } from "../support/counted-time.ts";
import { openStage, settingsFor, worldFolder } from "../support/stage.ts";

const ROOMS = 7;
const DIRECTIONS = ["north", "south", "east", "west"];
const PASSABLE = { false: ["open"], true: ["open", "closed"], '"locked"': ["open", "closed", "locked"] };

const at = (n) => `/maze/r${n}`;
const wayOf = (args) => `eval local way = route(${args}) return way and table.concat(way, " ")`;
const corridor = (length, area = "/maze") =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`${area}/r${n}`, `add_exit("east", "r${n + 1}")`]));

const room = fc.nat(ROOMS - 1);
const direction = fc.constantFrom(...DIRECTIONS);
const script = fc
  .uniqueArray(
    fc.record({
      direction,
      // One more than there are, for exits that lead to nothing.
      to: fc.nat(ROOMS),
      options: fc.constantFrom("", "", "", "hidden = true", 'door = "door"', "closed = true", "locked = true"),
    }),
    { selector: (exit) => exit.direction, minLength: 1 },
  )
  .map((exits) => exits.map((exit) => `add_exit("${exit.direction}", "r${exit.to}", {${exit.options}})`).join("\n"));
const change = fc.oneof(
  fc.record({ does: fc.constant("edit"), room, script }),
  fc.record({ does: fc.constant("set_exit"), room, direction, to: fc.option(room) }),
  fc.record({ does: fc.constant("set_door"), room, direction, state: fc.constantFrom("open", "closed", "locked") }),
  fc.record({ does: fc.constantFrom("sleep", "restart") }),
);

async function apply(stage, { does, room, script, direction, to, state }) {
  const inRoom = (code) => stage.seats.get("wiz").type(`evalin ${at(room)} ${code}`);
  if (does === "edit") await stage.save(at(room), script);
  if (does === "set_exit")
    expect(await inRoom(`set_exit("${direction}", ${to === null ? "nil" : `"${at(to)}"`})`)).toMatch(/^=>/);
  if (does === "set_door")
    expect(await inRoom(`if door("${direction}") then set_door("${direction}", "${state}") end`)).toMatch(/^=>/);
  if (does === "sleep") stage.world.router.sweep(0);
  if (does !== "restart") return;
  await stage.restart();
  await stage.join("Wiz", { role: "wizard" });
}

/** A plain breadth-first search, of what the rooms themselves say when they are woken and asked. */
async function plainSearch({ router, doors, library }, from, passable) {
  const ways = new Map([[from, []]]);
  for (const [here, way] of ways) {
    for (const { direction, to, hidden, door } of await router.ask(ENGINE, here, { type: "exits" }, inBackground())) {
      const isOpen = !hidden && library.source(to) && (!door || passable.includes(doors.state(door)));
      if (isOpen && !ways.has(to)) ways.set(to, [...way, direction]);
    }
  }
  return ways;
}

test("a route is what a plain breadth-first search finds, through edits, set_exit, doors, sleep and restarts", async () => {
  const scripts = fc.array(script, { minLength: ROOMS, maxLength: ROOMS });
  const rounds = fc.array(fc.tuple(change, room, fc.constantFrom(...Object.keys(PASSABLE))), {
    minLength: 12,
    maxLength: 16,
  });
  const property = fc.asyncProperty(scripts, rounds, async (texts, steps) => {
    const world = worldFolder(Object.fromEntries(texts.map((text, n) => [at(n), text])));
    const stage = await Stage.open({ settings: settingsFor(world) });
    try {
      await stage.join("Wiz", { role: "wizard" });
      for (const [step, from, doors] of steps) {
        await apply(stage, step);
        const awake = () => texts.map((_, n) => stage.world.router.isAwake(at(n)));
        const before = awake();
        const lines = texts.map((_, to) => wayOf(`"${at(from)}", "${at(to)}", {doors = ${doors}}`));
        const found = await stage.seats.get("wiz").type(...lines);
        expect(awake()).toEqual(before);
        const ways = await plainSearch(stage.world, at(from), PASSABLE[doors]);
        const expected = texts.map((_, to) => `=> ${JSON.stringify(ways.get(at(to))?.join(" ")) ?? "nil"}\n`);
        expect(found).toBe(expected.join(""));
      }
      expect(stage.errors).toEqual([]);
    } finally {
      await stage.close();
    }
  });
  await fc.assert(property, { numRuns: sized({ usual: 4, full: 12 }) });
}, 60_000);

test("the rooms that are searched gain no record, and those with set_exit are read from the store once", async () => {
  const stage = await openStage(corridor(6));
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type('evalin /maze/r1 set_exit("up", "r3")');
  stage.world.router.sweep(0);
  const get = vi.spyOn(stage.world.journal, "get");
  for (const _ of [1, 2]) expect(await wiz.type(wayOf('"/maze/r0", "/maze/r5"'))).toBe('=> "east up east east"\n');
  expect(get.mock.calls.filter(([, key]) => key.startsWith("/maze"))).toEqual([["objects", "/maze/r1"]]);
  expect([0, 2, 3, 4, 5].filter((n) => stage.world.places.get(at(n)))).toEqual([]);
});

test("set_exit is followed in a room whose card was saved without a digest", async () => {
  const stage = await openStage(corridor(4));
  const wiz = await stage.join("Wiz", { role: "wizard" });
  await wiz.type('evalin /maze/r0 set_exit("east", "r3")');
  const { places, router } = stage.world;
  router.sweep(0);
  const { exitsDigest: _, ...card } = places.get(at(0)).card;
  places.setCard(at(0), card);
  expect(await wiz.type(wayOf('"/maze/r0", "/maze/r3"'))).toBe('=> "east"\n');
  expect(router.isAwake(at(0))).toBe(false);
});

test("a room whose top level declares by its state is asked", async () => {
  const stage = await openStage({ ...corridor(4), "/maze/r0": 'add_exit("east", state.bridge and "r3" or "r1")' });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  expect(await wiz.type(wayOf('"/maze/r0", "/maze/r3"'))).toBe('=> "east east east"\n');
  await wiz.type("evalin /maze/r0 state.bridge = true");
  stage.world.router.sweep(0);
  await wiz.type('eval find("/maze/r0"):exits()');
  expect(await wiz.type(wayOf('"/maze/r0", "/maze/r3"'))).toBe('=> "east"\n');
});

test("limit counts the rooms whose exits are read, and mistakes are named", async () => {
  const stage = await openStage(corridor(5), { route_rooms: 50 });
  const wiz = await stage.join("Wiz", { role: "wizard" });
  for (const [args, answer] of Object.entries({
    '"/maze/r0", "/maze/r3", {limit = 3}': '=> "east east east"',
    '"/maze/r0", "/maze/r3", {limit = 2}': "=> nil",
    '"/maze/r4", "/maze/r5"': "=> nil",
    '"/maze/typo", "/maze/typo"': "=> nil",
    'here, "/start"': '=> ""',
    "here, here, {limit = 51}": "limits.route_rooms is 50",
    "here, here, {limit = 0}": "limit should be 1 or more",
    'here, here, {doors = "yes"}': 'doors should be true, false or "locked"',
    "me, here": "from should be a room, not player:wiz",
    here: "to should be a handle or a path, not nil",
  }))
    expect(await wiz.type(wayOf(args)), args).toContain(answer);
});

test("a builder's search counts as their memory while it runs", async () => {
  const stage = await openStage({ ...corridor(200), "/home/bob/home": "" });
  const bob = await stage.join("Bob", { role: "builder" });
  const { quotas } = stage.world;
  const check = vi.spyOn(quotas, "check");
  const add = vi.spyOn(quotas, "add");
  expect(await bob.type('eval #route("/maze/r0", "/maze/r199")')).toBe("=> 199\n");
  const ofBob = (spy) =>
    spy.mock.calls.filter(([owner, what]) => owner === "bob" && what === "memory").map((call) => call[2]);
  const charged = ofBob(check).reduce((sum, bytes) => sum + bytes, 0);
  expect(charged).toBeGreaterThan(20_000);
  expect(ofBob(add)).toContain(-charged);
});

test("a search takes its turns in slices of its caller's time, and stops when its task has ended", async () => {
  const stage = await openStage({ ...corridor(50), "/home/bob/home": "" });
  const bob = await stage.join("Bob", { role: "builder" });
  const { scheduler, exitCache } = stage.world;
  const inTurn = scheduler.inTurn.bind(scheduler);
  const payers = [];
  vi.spyOn(scheduler, "inTurn").mockImplementation((cause, step) => {
    payers.push(cause.payer);
    return inTurn(cause, () => step(0));
  });
  await bob.type('eval #route("/maze/r0", "/maze/r49")');
  expect(payers.filter((payer) => payer === "bob").length).toBeGreaterThanOrEqual(49);

  const read = vi.spyOn(exitCache, "get");
  await stage.save("/home/bob/items/compass", 'function exports.seek() route("/maze/r0", "/maze/r49") end');
  await bob.type('eval local it = clone("/home/bob/items/compass", me) send(it, "seek") yield() yield() destroy(it)');
  expect(read.mock.calls.length).toBeGreaterThan(0);
  expect(read.mock.calls.length).toBeLessThan(49);
});

test("the cache of exits forgets the oldest rooms first, and keeps a bounded number", () => {
  const cache = new ExitCache({ revision: 1 });
  const exits = DIRECTIONS.map((direction) => ({ direction, to: "/start", hidden: false, door: undefined }));
  const rooms = Array.from({ length: 30_000 }, (_, n) => at(n));
  for (const room of rooms) cache.set(room, undefined, exits);
  const kept = rooms.filter((room) => cache.get(room, undefined));
  expect(kept.length).toBeGreaterThanOrEqual(9000);
  expect(kept.length).toBeLessThanOrEqual(10_000);
  expect(kept).toEqual(rooms.slice(-kept.length));
});

test("a builder's virtual rooms are crossed without being made, as far as the limit", async () => {
  const stage = await openStage({
    "/home/bob/road": 'set_virtual() add_exit("east", "road@" .. tonumber(room_key() or 0) + 1)',
  });
  const bob = await stage.join("Bob", { role: "builder" });
  expect(await bob.type('eval #route("/home/bob/road@1", "/home/bob/road@40")')).toBe("=> 39\n");
  expect(await bob.type('eval route("/home/bob/road@1", "/home/bob/road@0", {limit = 100})')).toBe("=> nil\n");
  expect(stage.world.places.instancesOf("/home/bob/road").size).toBe(0);
});

test("a search that uses up a builder's time for trials waits for more, and still finds the way", async () => {
  const road = 'set_virtual() add_exit("east", "road@" .. tonumber(room_key() or 0) + 1)';
  const stage = await openStage({ "/home/bob/road": road }, { unyielding_ms: 10 });
  const bob = await stage.join("Bob", { role: "builder" });
  countTime(1);
  expect(await bob.type('eval #route("/home/bob/road@1", "/home/bob/road@40")')).toBe("=> 39\n");
});
