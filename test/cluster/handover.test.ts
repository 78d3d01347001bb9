// What is under way at the very moment when a node hands over, or dies.

import { beforeEach, expect, test } from "vitest";
import { Seat } from "../../src/cli/play/seat.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { Grace } from "../../src/runtime/grace.ts";
import { destroy, make } from "../../src/world/things.ts";
import { query, useServices } from "../support/services.ts";
import { BRISKLY, Huddle, holding, keepApart, ON_FIRST, ON_SECOND, ON_THIRD, onceSuspended, queued } from "./huddle.ts";

const services = useServices();
beforeEach(keepApart);

const KEEP = {
  "/start": `add_action("enter", nil, function(ob)
    local ok, why = enter_fieldset("/keep/fieldsets/keep", ob)
    tell(ob, ok and "In you go." or "Refused: " .. why)
  end)`,
  "/keep/hall": 'add_exit("south", "/start")',
  "/keep/fieldsets/keep": 'fieldset{rooms = {"/keep/hall"}, exit = "/start", max_instances = 1}',
};

/** An instance's group is its key, which is new each time. */
const instancesOn = (slot, others) => new Proxy(others, { get: (given, group) => given[group] ?? slot });

test("a party is let in though the node that made its instance dies before opening it", async (context) => {
  const huddle = await new Huddle(await services(context), KEEP, instancesOn(ON_FIRST, { "": ON_SECOND })).grow(2);
  const [survivor, usher] = huddle.engines;
  const ann = await huddle.join("Ann");
  const release = await holding(huddle.url);
  ann.send("enter");
  await queued(huddle.url, 1);
  usher.world.journal.afterSaved(() => void huddle.remove(usher, "abandon"));
  await release();
  await expect.poll(() => survivor.world.nodes.list(), BRISKLY).toHaveLength(1);
  await expect.poll(() => ann.seen, BRISKLY).toContain("In you go.");
});

test("a party that is on its way in when the instance moves is let in", async (context) => {
  const slots = instancesOn(ON_SECOND, { "": ON_FIRST, "player:ann": ON_FIRST });
  const huddle = await new Huddle(await services(context), KEEP, slots).grow(2);
  const ann = await huddle.join("Ann");
  const [, leaving] = huddle.engines;
  onceSuspended(leaving, async () => {
    ann.send("enter");
    await expect.poll(() => leaving.options.node.post.departure.held, BRISKLY).toHaveLength(1);
  });
  await huddle.remove(leaving, "stop");
  await expect.poll(() => ann.seen, BRISKLY).toContain("In you go.");
  await huddle.settle();
  expect(huddle.errors).toEqual([]);
});

test.for(["abandon", "stop"] as const)(
  "an instance's set-up goes on when its node leaves by %s",
  async (how, context) => {
    const world = {
      ...KEEP,
      "/keep/hall": `function exports.build()
        instance():add("walls", 1)
        instance():broadcast("Building.")
        while not find("/start"):get("ready") do sleep(0.05) end
      end
      function entered_inv(ob) tell(ob, "Walls: " .. instance():get("walls")) end`,
      "/start": `${KEEP["/start"]} add_action("ready", nil, function() this():set("ready", true) end)`,
      "/keep/fieldsets/keep": `fieldset{rooms = {"/keep/hall"}, scenario = "/keep/plan"}
      function on_start() this():add("walls", 10) end`,
    };
    const slots = instancesOn(ON_SECOND, { "": ON_FIRST, "player:ann": ON_FIRST });
    const huddle = await new Huddle(await services(context), world, slots).grow(2);
    const [staying, leaving] = huddle.engines;
    const text = '{"type": "call", "target": "/keep/hall", "function": "build"}';
    await staying.world.library.save({ path: "/keep/plan/setup.json", author: "test", text });
    const ann = await huddle.join("Ann");
    ann.send("enter");
    await expect.poll(() => ann.seen, BRISKLY).toContain("Building.");
    await huddle.remove(leaving, how);
    ann.send("ready");
    await expect.poll(() => ann.seen, BRISKLY).toContain("In you go.");
    expect(ann.seen.match(/Building\.|Walls: \d+/g)).toEqual(["Building.", "Walls: 11"]);
  },
);

test("an `on_close` that is sleeping when its instance moves is let finish", async (context) => {
  const world = {
    ...KEEP,
    "/keep/fieldsets/keep": `${KEEP["/keep/fieldsets/keep"]}
      function on_close()
        tell(find_player("Ann"), "Closing.")
        while not find("/start"):get("ready") do sleep(0.05) end
        tell(find_player("Ann"), "Closed.")
      end`,
    "/start": `${KEEP["/start"]} add_action("ready", nil, function() this():set("ready", true) end)`,
  };
  const slots = instancesOn(ON_SECOND, { "": ON_FIRST, "player:ann": ON_FIRST });
  const huddle = await new Huddle(await services(context), world, slots).grow(2);
  const ann = await huddle.join("Ann");
  await ann.type("enter");
  ann.send("south");
  await expect.poll(() => ann.seen, BRISKLY).toContain("Closing.");
  await huddle.remove(huddle.engines[1], "stop");
  ann.send("ready");
  await expect.poll(() => ann.seen, BRISKLY).toContain("Closed.");
});

test("a player whose command is still waiting when they move can type the next", async (context) => {
  const world = { "/start": 'add_action("poke", nil, function(ob) tell(ob, "Ow.") end)' };
  const slots = { "player:ann": ON_SECOND, "": ON_THIRD };
  const huddle = new Huddle(await services(context), world, slots);
  // Her call must outlast the handover's graces, which do not count stalls as its deadline does.
  huddle.settings.limits.call_seconds = 60;
  const [, hers, rooms] = (await huddle.grow(3)).engines;
  const ann = await huddle.join("Ann");
  const resume = rooms.world.pauses.begin();
  ann.send("poke", "say next");
  await expect.poll(() => hers.world.router.calls.madeBy("player:ann"), BRISKLY).toHaveLength(1);
  await huddle.remove(hers, "stop");
  resume();
  await expect.poll(() => ann.seen).toContain("next");
  expect(ann.seen).toContain("A restart cut that short");
});

test("two nodes that hand over at once do not hold up each other's last commands", async (context) => {
  const hall = 'add_action("poke", nil, function(ob) tell(ob, "Ow.") end)';
  const slots = { "player:ann": ON_FIRST, "/bobs": ON_FIRST, "player:bob": ON_SECOND, "/anns": ON_SECOND };
  const huddle = await new Huddle(await services(context), { "/anns/hall": hall, "/bobs/hall": hall }, slots).grow(3);
  const [first, second, third] = huddle.engines;
  const seats = [
    await huddle.join("Ann", third, { at: "/anns/hall" }),
    await huddle.join("Bob", third, { at: "/bobs/hall" }),
  ];
  const leaving = [first, second];
  const resumes = leaving.map(({ world }) => world.pauses.begin());
  for (const seat of seats) seat.send("poke");
  await expect.poll(() => leaving.some(({ world }) => world.scheduler.idle), BRISKLY).toBe(false);
  const stopped = leaving.map((engine) => huddle.remove(engine, "stop"));
  await expect.poll(() => leaving.some(({ options }) => options.node.post.idle), BRISKLY).toBe(false);
  for (const resume of resumes) resume();
  const areAnswered = () => seats.every(({ seen }) => seen.includes("Ow."));
  await new Grace(3000).until(areAnswered);
  expect(areAnswered()).toBe(true);
  await Promise.all(stopped);
});

test("a login that arrives after its gateway has died leaves no ghost", async (context) => {
  const huddle = await new Huddle(await services(context), {}, {}).grow(1);
  const [{ world }] = huddle.engines;
  const account = world.accounts.createWithoutPassword("Ann", "player");
  const gateway = await huddle.add("gateway");
  await huddle.settle();
  const resume = world.pauses.begin();
  new Seat({ engine: gateway }, account);
  await expect.poll(() => world.router.isAwake("player:ann"), BRISKLY).toBe(true);
  await huddle.kill(gateway);
  resume();
  await huddle.settle();
  expect(world.logins.get("player:ann")?.session ?? null).toBe(null);
});

test("a crowd of slow reads does not keep a node from renewing its lease", async (context) => {
  const huddle = await new Huddle(await services(context), {}, {}, 2).grow(1);
  const [{ world }] = huddle.engines;
  const release = await holding(huddle.url, "LOCK mummer.records");
  const reads = Array.from({ length: 50 }, (_, n) => world.journal.get("objects", `${n}`));
  await queued(huddle.url, 1);
  const expiry = async () => +(await release.client.query("SELECT expires FROM mummer.leases")).rows[0].expires;
  const before = await expiry();
  await expect.poll(expiry, BRISKLY).toBeGreaterThan(before + 1000);
  await release();
  await Promise.all(reads);
});

test("a question outlives a node that dies between saving it and handing it over", async (context) => {
  const world = {
    "/start": 'add_action("pray", nil, function(ob) tell(ob, self.askYesNo("Sorry?") and "Forgiven.") end)',
  };
  const huddle = await new Huddle(await services(context), world, { "": ON_SECOND, "player:ann": ON_SECOND }, 2).grow(
    2,
  );
  const [survivor, dying] = huddle.engines;
  const ann = await huddle.join("Ann");
  await ann.type("pray");
  onceSuspended(dying, () => dying.world.journal.saved().then(() => dying.abandon()));
  void huddle.remove(dying, "stop");
  await expect.poll(() => survivor.world.nodes.list(), BRISKLY).toHaveLength(1);
  expect(await ann.type("yes")).toContain("Forgiven.");
  await huddle.expectCopiesTrue();
});

test("what is kept for a node that alone cannot reach NATS is bounded, and it keeps up from the log", async (context) => {
  // It gives up its share after a lease and a half, which must be later than this test ends.
  const huddle = await new Huddle(await services(context), {}, {}, 30).grow(2);
  const [writer, deaf] = huddle.engines.map(({ options }) => options.node);
  await deaf.wire.close();
  const { journal } = huddle.engines[0].world;
  const write = (bytes) => {
    journal.put("world", "padding", { text: "x".repeat(bytes) });
    return journal.saved();
  };
  await write(1);
  const link = writer.wire.links.get(deaf.placement.id);
  await expect.poll(() => link.silence, BRISKLY).toBeGreaterThan(20);
  for (let n = 0; n < 40; n++) await write(500_000);
  expect(link.unacknowledged.length).toBeLessThan(20);
  await expect.poll(() => deaf.commits.applied, BRISKLY).toBe(writer.commits.applied);
  await expect.poll(() => query(huddle.url, "SELECT FROM mummer.log"), BRISKLY).toHaveLength(1);
});

test("a node that loses its lease while it stops does not wait for what can never be saved", async (context) => {
  const huddle = await new Huddle(await services(context), {}, {}, 2).grow(1);
  await holding(huddle.url);
  let hasStopped = false;
  void huddle.remove(huddle.engines[0], "stop").then(() => {
    hasStopped = true;
  });
  await queued(huddle.url, 1);
  await query(huddle.url, "DELETE FROM mummer.leases");
  await expect.poll(() => hasStopped, { timeout: 10_000 }).toBe(true);
});

test("things that a node made or destroyed with its last commit come to life, stop and are restocked", async (context) => {
  const world = {
    "/start": 'add_object("/zoo/npcs/owl", {respawn = 1})',
    "/zoo/npcs/owl": "function on_create() spawn(function() while true do sleep(1) end end) end",
    "/zoo/items/egg": 'function on_create() this():set("hatched", true) end',
  };
  const huddle = await new Huddle(await services(context), world, { "": ON_FIRST, "/zoo": ON_FIRST }).grow(2);
  const [{ world: survivor }, dying] = huddle.engines;
  await huddle.join("Ann");
  const owls = () => [...survivor.places.instancesOf("/zoo/npcs/owl")].map(({ id }) => id);
  const [owl] = owls();
  const { journal } = dying.world;
  const egg = make(dying.world, "/zoo/items/egg", "/start");
  journal.afterSaved(() => void huddle.remove(dying, "abandon"));
  destroy({ world: dying.world, id: ENGINE, cause: inBackground() }, owl);
  await expect.poll(() => survivor.nodes.list(), BRISKLY).toHaveLength(1);

  const outcome = async () => ({
    hatched: (await survivor.journal.get("objects", egg))?.created,
    haunts: survivor.router.isAwake(owl),
    owls: owls().length,
  });
  await expect.poll(outcome, { timeout: 10_000 }).toEqual({ hatched: true, haunts: false, owls: 1 });
  expect(huddle.errors).toEqual([]);
});

test("a conversation that is between two questions is not sealed off before it reaches the next", async (context) => {
  const world = {
    "/start": 'add_object("/school/npcs/tutor")',
    "/desk/top": 'exports.ask = function() return self.askYesNo("Another?") end',
    "/mint/press": 'exports.stamp = function() return "A star." end',
    "/school/npcs/tutor": `function on_talk(ob)
      while call(find("/desk/top"), "ask") do tell(ob, call(find("/mint/press"), "stamp")) end
    end`,
  };
  const slots = { "": ON_FIRST, "player:ann": ON_FIRST, "/desk": ON_FIRST, "/school": ON_SECOND, "/mint": ON_THIRD };
  const huddle = await new Huddle(await services(context), world, slots).grow(3);
  const [, leaving, { world: mint }] = huddle.engines;
  const ann = await huddle.join("Ann");
  await ann.type("talk tutor", "yes");
  const {
    post,
    bound: { host },
  } = leaving.options.node;
  const { release } = host;
  // The answer comes when the tutor has been halted.
  const answer = async ({ unblock }) => {
    const resume = mint.pauses.begin();
    ann.send("yes");
    await expect.poll(() => post.departure.held, BRISKLY).toHaveLength(1);
    unblock();
    await expect.poll(() => mint.scheduler.idle, BRISKLY).toBe(false);
    resume();
    return false;
  };
  host.release = (departure) => {
    host.release = release;
    return release({ ...departure, keepStep: () => answer(departure) });
  };
  await huddle.remove(leaving, "stop");
  await huddle.settle();
  expect(ann.seen).toBe("A star.\nAnother?\n");
});
