// Which commits wait for one another, and what a node makes of one whose answer is lost.

import { beforeEach, expect, test } from "vitest";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { SHARE_LOCK, TAKE_LOCK } from "../../src/store/postgres-transaction.ts";
import { query, useServices } from "../support/services.ts";
import { BRISKLY, Huddle, holding, keepApart, ON_FIRST, ON_SECOND, queued } from "./huddle.ts";

const services = useServices();
beforeEach(keepApart);

const WORLD = {
  "/start": `add_object("/mine/items/clock")
    add_action("count", nil, function(ob) state.n = (state.n or 0) + 1 tell(ob, "Count " .. state.n .. ".") end)
    add_action("mint", nil, function(ob) clone("/mine/items/coin", ob) tell(ob, "Minted.") end)
    add_action("smash", nil, function() destroy(find("/mine/items/clock")) end)`,
  "/home/bea/home": `add_action("doze", nil, function(ob) this():set_cache("k", 1, 0.1) sleep(0.3) tell(ob, "Up.") end)`,
  "/mine/items/coin": 'set_short("a coin")',
  "/mine/items/clock": 'set_short("a clock")',
};
const SLOTS = { "": ON_FIRST, "player:ann": ON_FIRST, "/mine": ON_SECOND };

async function twoNodes(context) {
  const huddle = await new Huddle(await services(context), WORLD, SLOTS).grow(2);
  const ann = await huddle.join("Ann");
  await ann.type("count");
  return { huddle, ann, url: huddle.url };
}

test("a commit of a node's own actors runs beside another's, and no other node hears of it", async (context) => {
  const { huddle, ann, url } = await twoNodes(context);
  const heard = () => huddle.engines[1].options.node.wire.traffic.received;
  const before = heard();
  const release = await holding(url, SHARE_LOCK);
  expect(await ann.type("count")).toBe("Count 2.\n");
  expect(heard()).toBe(before);

  ann.send("mint");
  await queued(url, 1);
  await release();
  await huddle.settle();
  expect(ann.take()).toContain("Minted.");
  await huddle.expectCopiesTrue();
});

test("such a commit does not bring back what another node has just destroyed", async (context) => {
  const { huddle, ann, url } = await twoNodes(context);
  const { router, places } = huddle.engines[1].world;
  const [clock] = places.instancesOf("/mine/items/clock");
  const release = await holding(url);
  ann.send("smash");
  await queued(url, 1);
  router.send(ENGINE, clock.id, { type: "write", tier: "field", key: "wound", value: 1 }, inBackground());
  await queued(url, 2);
  await release();
  await huddle.settle();
  expect(await huddle.expectCopiesTrue()).not.toHaveProperty([clock.id]);
});

test.for([
  ["count", "Count 2."],
  ["mint", "Minted."],
])("the commit for `%s` is not made twice when its answer is lost", async ([line, answer], context) => {
  const { huddle, ann, url } = await twoNodes(context);
  const { lease, commits } = huddle.engines[0].options.node;
  const { commit } = lease;
  Object.defineProperty(lease, "commit", {
    configurable: true,
    get() {
      if (line === "mint" && !commits.entry) return commit;
      delete lease.commit;
      return `${commit}; SELECT pg_terminate_backend(pg_backend_pid())`;
    },
  });
  ann.send(line);
  await expect.poll(() => ann.seen, BRISKLY).toContain(answer);
  await huddle.settle();
  expect(ann.take()).toContain("The world is paused");
  const coins = Object.keys(await huddle.expectCopiesTrue()).filter((id) => id.includes("coin"));
  expect(coins).toHaveLength(line === "mint" ? 1 : 0);
  expect(await query(url, "SELECT FROM mummer.leases")).toHaveLength(2);
});

test("a builder's task can end after a cached value has expired, which changes its object's size", async (context) => {
  const { huddle } = await twoNodes(context);
  const bob = await huddle.join("Bob", huddle.engines[0], { at: "/home/bea/home" });
  bob.send("doze");
  await expect.poll(() => bob.seen, BRISKLY).toContain("Up.");
  expect(huddle.errors).toEqual([]);
});

test("a node ends its own transaction if the connection broke without PostgreSQL's noticing", async (context) => {
  const { huddle, ann, url } = await twoNodes(context);
  const { lease, commits } = huddle.engines[0].options.node;
  await holding(url, `${lease.begin}; ${TAKE_LOCK}`);
  commits.options.pool.emit("error", new Error("the connection has broken"));
  ann.send("count");
  await expect.poll(() => ann.seen, BRISKLY).toContain("Count 2.");
});
