// Actors come to rest before they leave a node, and lose nothing because the world is busy or the machine is slow.

import { beforeEach, expect, test } from "vitest";
import type { Parcel } from "../../src/cluster/letter.ts";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { Grace } from "../../src/runtime/grace.ts";
import { useServices } from "../support/services.ts";
import { BRISKLY, Huddle, holding, keepApart, ON_FIRST, ON_SECOND, queued } from "./huddle.ts";

const services = useServices();
beforeEach(keepApart);

const GROUPS = ["", "/desk", "/mint", "/school", "/shop", "player:ann", "player:bob"];
const MINT = {
  "/start": 'add_object("/school/npcs/tutor")',
  "/mint/press": 'exports.stamp = function() return "A star." end',
};
/** Twice the grace that a running turn has. */
const SLOW_MS = 2000;

/** Two nodes, with only that group on the second. */
async function huddleWith(context, world, group) {
  const slots = Object.fromEntries(GROUPS.map((other) => [other, other === group ? ON_SECOND : ON_FIRST]));
  return new Huddle(await services(context), { ...MINT, ...world }, slots).grow(2);
}

function departing({ options }) {
  return expect.poll(() => options.node.post.idle, BRISKLY).toBe(false);
}

test.for(["/school", "/shop"])(
  "%s comes to rest though its conversations never wait at the same time",
  async (group, context) => {
    const world = {
      "/desk/top": "exports.nap = function() sleep(0.01) end",
      "/shop/till": 'exports.sell = function() return call(find("/mint/press"), "stamp") end',
      "/school/npcs/tutor": `function on_talk(ob)
      while true do
        call(find("/desk/top"), "nap")
        tell(ob, call(find("/shop/till"), "sell"))
      end
    end`,
    };
    const huddle = await huddleWith(context, world, group);
    const [, leaving] = huddle.engines;
    const seats = [await huddle.join("Ann"), await huddle.join("Bob")];
    // Each star arrives only when the next is on its way, so one conversation is always in the middle of a call.
    const { post } = leaving.options.node;
    const receive = post.receive.bind(post);
    let kept: Parcel | undefined;
    post.receive = (parcel) => {
      if (parcel.letter?.reply?.value?.[0] !== "A star.") return receive(parcel);
      if (kept) receive(kept);
      kept = parcel;
    };
    const goOn = async () => {
      for (const seat of seats) seat.take();
      await expect.poll(() => seats.every(({ seen }) => seen.includes("A star.")), BRISKLY).toBe(true);
    };
    for (const seat of seats) seat.send("talk tutor");
    await goOn();
    const stopped = huddle.remove(leaving, "stop");
    const trouble = () => [...huddle.errors, ...seats.flatMap(({ seen }) => seen.match(/.*cut short.*/) ?? [])];
    await expect.poll(() => post.departure?.held?.length > 0 || trouble().length > 0, BRISKLY).toBe(true);
    post.receive = receive;
    receive(kept);
    await stopped;
    expect(trouble()).toEqual([]);
    await goOn();
  },
);

test("a conversation that waits for a slow node is not cut short", async (context) => {
  const tutor =
    'function on_talk(ob) while self.askYesNo("Another?") do tell(ob, call(find("/mint/press"), "stamp")) end end';
  const huddle = await huddleWith(context, { "/school/npcs/tutor": tutor }, "/school");
  const [{ world: slow }, leaving] = huddle.engines;
  const ann = await huddle.join("Ann");
  await ann.type("talk tutor");
  const resumeTutor = leaving.world.pauses.begin();
  ann.send("yes");
  await expect.poll(() => leaving.world.scheduler.idle, BRISKLY).toBe(false);
  const resume = slow.pauses.begin();
  resumeTutor();
  const stopped = huddle.remove(leaving, "stop");
  await departing(leaving);
  await new Grace(SLOW_MS).until(() => false);
  resume();
  await stopped;
  await huddle.settle();
  expect(ann.seen).toBe("A star.\nAnother?\n");
});

test("a player is not suspended while a trade of theirs waits for the lock", async (context) => {
  const huddle = await huddleWith(context, { "/school/npcs/tutor": "" }, "player:ann");
  const [{ world: staying }, leaving] = huddle.engines;
  await huddle.join("Ann");
  const { journal, router } = leaving.world;
  const { host } = leaving.options.node.bound;
  const { release } = host;
  const exclusive = journal.exclusive.bind(journal);
  let traded: Promise<unknown> | undefined;
  // The trade comes when she has been halted.
  const keepStep = async () => {
    journal.exclusive = async (...args) => {
      journal.exclusive = exclusive;
      await new Grace(SLOW_MS).until(() => false);
      return exclusive(...args);
    };
    const deal = { gold: 5, goods: [], expect: [], set: [] };
    traded = router.ask("/start", "player:ann", { type: "exchange", deal }, { ...inBackground(), depth: 1 });
    return false;
  };
  host.release = async (departure) => {
    host.release = release;
    await release({ ...departure, keepStep });
    expect(await traded).toBe("done");
  };
  await huddle.remove(leaving, "stop");
  expect(
    await staying.router.ask(ENGINE, "player:ann", { type: "read", tier: "field", key: "gold" }, inBackground()),
  ).toBe(5);
  expect(huddle.errors).toEqual([]);
});

test("a trade that outlasts every grace is still made before its player is saved", async (context) => {
  const huddle = await new Huddle(await services(context), {}).grow(1);
  const [engine] = huddle.engines;
  await huddle.join("Ann");
  const ask = (from, message) => engine.world.router.ask(from, "player:ann", message, inBackground());
  const release = await holding(huddle.url);
  const traded = ask("/start", { type: "exchange", deal: { gold: 5, goods: [], expect: [], set: [] } });
  const suspended = ask(ENGINE, { type: "suspend" });
  await queued(huddle.url, 1);
  await release();
  expect(await traded).toBe("done");
  await suspended;
  engine.world.router.detach("player:ann");
  expect(await ask(ENGINE, { type: "read", tier: "field", key: "gold" })).toBe(5);
});

test("work that was held is let in when a conversation cannot come to rest without it", async (context) => {
  const world = {
    "/school/class": "function can_enter() return true end",
    "/desk/top": 'exports.summon = function() return move(find_player("Bob"), "/school/class") end',
    "/school/npcs/tutor": `function on_talk(ob)
      while self.askYesNo("Another?") do tell(ob, call(find("/desk/top"), "summon") and "He is in class.") end
    end`,
  };
  const huddle = await huddleWith(context, world, "/school");
  const [{ world: staying }, leaving] = huddle.engines;
  const ann = await huddle.join("Ann");
  await huddle.join("Bob");
  await ann.type("talk tutor");
  const resumeTutor = leaving.world.pauses.begin();
  ann.send("yes");
  await expect.poll(() => leaving.world.scheduler.idle, BRISKLY).toBe(false);
  const resume = staying.pauses.begin();
  resumeTutor();
  const stopped = huddle.remove(leaving, "stop");
  await departing(leaving);
  resume();
  await stopped;
  await huddle.settle();
  expect(ann.seen).toContain("He is in class.\nAnother?\n");
});

test("a stall of the whole process does not use up a grace", async () => {
  let polls = 0;
  const waiting = new Grace(200).until(() => ++polls > 2);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  await waiting;
  expect(polls).toBe(3);
});
