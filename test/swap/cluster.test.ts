import { expect, test } from "vitest";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { Huddle, keepApart, ON_FIRST, ON_THIRD } from "../cluster/huddle.ts";
import { areaInSlot, Nodes, SLOWLY } from "../cluster/nodes.ts";
import { longTest } from "../support/full-run.ts";
import { UNLIMITED } from "../support/market.ts";
import { query, useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { audit, BAZAAR, enter, expectWhole, NAMES, STALL, trade } from "./bazaar.ts";

const services = useServices();

/** However three nodes share the slots, they do not all fall to one. */
const STALLS = [0, 43, 86, 127].map(areaInSlot);
const WITH_STALLS = {
  ...BAZAAR,
  "/start": `${BAZAAR["/start"]} add_action("stall", nil, function(ob, area) move(ob, area .. "/stall") end)`,
  ...Object.fromEntries(STALLS.map((area) => [`${area}/stall`, STALL])),
};

longTest("no swap is half done while the traders' nodes are killed", { timeout: 300_000 }, async (context) => {
  const started = await services(context);
  const nodes = await new Nodes(started, worldFolder(WITH_STALLS, UNLIMITED)).startThree();
  const random = seededRandom(5);
  const logIn = (among, isNew) =>
    Promise.all(NAMES.map(async (_, n) => enter(await nodes.telnet(among[n % among.length]), n, isNew)));
  const homes = () => Promise.all(NAMES.map((name) => nodes.homeOf(`player:${name.toLowerCase()}`)));
  let alive = ["n1", "n2", "n3"];
  let clients = await logIn(alive, true);
  // Traders go to the stalls, so that they swap from afar.
  for (const [n, client] of clients.entries()) await client.ask(`stall ${STALLS[n]}`, "Exits:");
  await nodes.atHome();
  while (alive.length > 1) {
    const hosts = await homes();
    // Which node has which slots differs from run to run, but the traders of the first round must be apart.
    if (alive.length === 3) expect(new Set(hosts).size).toBeGreaterThan(1);
    const victim = hosts[Math.floor(random() * hosts.length)];
    let swaps = 0;
    let going = true;
    const bots = clients.map((client) =>
      trade(client, random, (swapped) => {
        if (swapped) swaps++;
        return going;
      }),
    );
    const mayhem = async () => {
      await expect.poll(() => swaps, SLOWLY).toBeGreaterThan(25);
      await nodes.named.get(victim).kill("SIGKILL");
      alive = alive.filter((name) => name !== victim);
      await nodes.balanced(alive.length);
      going = false;
    };
    await Promise.all([mayhem(), ...bots]);
    clients = await logIn(alive, false);
    await audit(clients);
  }
  const mail = () => query(started.postgres.url, "SELECT FROM mummer.records WHERE collection = 'mail'");
  await expect.poll(mail, SLOWLY).toEqual([]);
  expect(nodes.faults().filter((fault) => !/was lost, so the outcome is unknown/.test(fault))).toEqual([]);
});

test("the payee has its gold as soon as its node knows of the swap, and still has it if that node dies then", async (context) => {
  keepApart();
  const slots = { "": ON_FIRST, "/mine2": ON_FIRST, "player:ann": ON_FIRST, "player:bob": ON_THIRD };
  const huddle = await new Huddle(await services(context), BAZAAR, slots).grow(2);
  const [first, second] = huddle.engines;
  const [ann, bob] = [await huddle.join("Ann"), await huddle.join("Bob")];
  await bob.type("stock 5");
  const { places, router } = second.world;
  expect([router.hosts("player:ann"), router.hosts("player:bob")]).toEqual([false, true]);
  const goldWhenGemLeft = new Promise((resolve) => {
    places.watch((id) => {
      if (places.get(id)?.parent !== "player:ann") return;
      queueMicrotask(() => {
        resolve(router.recipientOf("player:bob").field("gold"));
        if (huddle.engines.includes(second)) void huddle.remove(second, "abandon");
      });
    });
  });
  ann.send("trade Bob 0 2");
  expect(await goldWhenGemLeft).toBe(40);
  await expect.poll(() => first.world.router.hosts("player:bob"), SLOWLY).toBe(true);
  await huddle.settle();
  expect(expectWhole(await ann.type("inventory"))).toEqual([5]);
  expect(expectWhole(await bob.type("inventory"))).toEqual([]);
  await huddle.expectCopiesTrue();
});
