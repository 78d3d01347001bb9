// Messages keep their order when their sender or their receiver changes nodes, however slow the way between nodes is.

import { setTimeout as delay } from "node:timers/promises";
import { beforeEach, expect, test } from "vitest";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { useServices } from "../support/services.ts";
import { BRISKLY, delaying, Huddle, keepApart, ON_FIRST, ON_SECOND, onceSuspended } from "./huddle.ts";

const services = useServices();
beforeEach(keepApart);

const SCHOOL = {
  "/start": 'add_object("/school/npcs/tutor")',
  "/desk/top": 'exports.ask = function() return self.askYesNo("Another?") end',
  "/school/npcs/tutor": 'function on_talk(ob) while call(find("/desk/top"), "ask") do tell(ob, "A star.") end end',
};
const ALL_ON_FIRST = {
  "": ON_FIRST,
  "/desk": ON_FIRST,
  "/school": ON_FIRST,
  "player:ann": ON_FIRST,
  "player:bob": ON_FIRST,
};

/** Resolves once the node knows that the leaving actors are its own, and has done all that it can about it. */
async function given(engine) {
  const { placement } = engine.options.node;
  await expect.poll(() => placement.roster.slots[ON_SECOND] === placement.id, BRISKLY).toBe(true);
  await engine.settle(BRISKLY.timeout);
}

/** Stops the second node. What `act` sends to its actors reaches it only after the first has been given them. */
async function stopBehindSlowLink(huddle, act, actAgain = () => {}) {
  const [staying, leaving] = huddle.engines;
  const link = new Promise((resolve) =>
    onceSuspended(leaving, async () => {
      const slow = delaying(leaving.options.node.post, "receive");
      act();
      await slow.begun();
      resolve(slow);
    }),
  );
  const stopped = huddle.remove(leaving, "stop");
  const { release } = await link;
  await given(staying);
  actAgain();
  await given(staying);
  release();
  await stopped;
  await huddle.settle();
}

test.for([
  ["an answer on its way to a script that moves is not asked for again", "/desk"],
  ["a result on its way to a script that moves is not taken for lost", "/school"],
])("%s", async ([, group], context) => {
  const huddle = await new Huddle(await services(context), SCHOOL, { ...ALL_ON_FIRST, [group]: ON_SECOND }).grow(2);
  const ann = await huddle.join("Ann");
  await ann.type("talk tutor");
  await stopBehindSlowLink(huddle, () => ann.send("yes"));
  expect(ann.seen).toBe("A star.\nAnother?\n");
  expect(huddle.errors).toEqual([]);
});

test("what is on its way to a player who moves is not overtaken", async (context) => {
  const huddle = await new Huddle(await services(context), {}, { ...ALL_ON_FIRST, "player:ann": ON_SECOND }).grow(2);
  const [ann, bob] = [await huddle.join("Ann"), await huddle.join("Bob")];
  await stopBehindSlowLink(
    huddle,
    () => bob.send("say one"),
    () => bob.send("say two"),
  );
  expect(ann.seen).toMatch(/one.*two/s);
});

test("what is on its way from a player who moves is not overtaken", async (context) => {
  const huddle = await new Huddle(await services(context), {}, { ...ALL_ON_FIRST, "player:ann": ON_SECOND }).grow(2);
  const [staying, leaving] = huddle.engines;
  const [ann, bob] = [await huddle.join("Ann"), await huddle.join("Bob")];
  const slow = delaying(leaving.options.node.wire, "send", (_, item) => !("writes" in item));
  bob.send("say one");
  await slow.begun();
  const stopped = huddle.remove(leaving, "stop");
  await given(staying);
  bob.send("say two");
  await given(staying);
  slow.release();
  await stopped;
  await huddle.settle();
  expect(ann.seen).toMatch(/one.*two/s);
});

test("actors wake on their new node if the old one dies while it passes on their letters", async (context) => {
  const huddle = await new Huddle(await services(context), SCHOOL, { ...ALL_ON_FIRST, "/desk": ON_SECOND }).grow(2);
  const [survivor, dying] = huddle.engines;
  const ann = await huddle.join("Ann");
  await ann.type("talk tutor");
  dying.options.node.post.flush = () => dying.world.journal.saved().then(() => dying.abandon());
  void huddle.remove(dying, "stop");
  await expect.poll(() => survivor.world.nodes.list(), BRISKLY).toHaveLength(1);
  expect(await ann.type("yes")).toBe("A star.\nAnother?\n");
});

test("a line is given up if a node that could not hear it gives its player away, and then dies", async (context) => {
  const huddle = await new Huddle(await services(context), {}, { ...ALL_ON_FIRST, "player:ann": ON_SECOND }, 3).grow(2);
  const [, deaf] = huddle.engines;
  const ann = await huddle.join("Ann");
  const { post, bound } = deaf.options.node;
  const lost = delaying(post, "receive");
  ann.send("say one", "say two");
  await lost.begun();
  await bound.membership.drain();
  await huddle.remove(deaf, "abandon");
  await expect.poll(() => ann.seen, BRISKLY).toMatch(/did not finish.*two/s);
});

test("a node that is stopped while actors are on their way to it hands them on", async (context) => {
  const huddle = await new Huddle(await services(context), SCHOOL, { ...ALL_ON_FIRST, "/desk": ON_SECOND }).grow(2);
  const [first, second] = huddle.engines;
  const ann = await huddle.join("Ann", await huddle.add("gateway"));
  await ann.type("talk tutor");
  const slow = delaying(second.options.node.post, "receive");
  const stopped = [huddle.remove(second, "stop")];
  await given(first);
  stopped.push(huddle.remove(first, "stop"));
  await expect.poll(() => first.world.nodes.list().filter(({ draining }) => draining), BRISKLY).toHaveLength(2);
  slow.release();
  await Promise.all(stopped);
  await huddle.grow(1);
  ann.take();
  expect(await ann.type("yes")).toBe("A star.\nAnother?\n");
});

test("a read that is asked again of a lost node's actor does not wake it ahead of its stored work", async (context) => {
  const huddle = await new Huddle(await services(context), SCHOOL, { ...ALL_ON_FIRST, "/school": ON_SECOND }).grow(2);
  const [survivor, dying] = huddle.engines;
  const ann = await huddle.join("Ann");
  await ann.type("talk tutor");
  const [tutor] = survivor.world.places.instancesOf("/school/npcs/tutor");
  delaying(dying.options.node.post, "receive");
  const read = survivor.world.router.ask(ENGINE, tutor.id, { type: "wake" }, inBackground());
  const { work } = survivor.world.router;
  const recover = work.recover.bind(work);
  // Longer than it takes to read one actor.
  work.recover = (...args) => delay(300).then(() => recover(...args));
  await huddle.remove(dying, "abandon");
  await read;
  await huddle.settle();
  expect(await ann.type("yes")).toBe("A star.\nAnother?\n");
  expect(huddle.errors).toEqual([]);
});
