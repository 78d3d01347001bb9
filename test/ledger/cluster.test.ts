import { expect, onTestFinished, test } from "vitest";
import { ENGINE, inBackground } from "../../src/protocol/messages.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { openPostgresStore } from "../../src/store/postgres-store.ts";
import { destroy } from "../../src/world/things.ts";
import { Huddle, holding, keepApart, ON_FIRST, ON_THIRD, queued } from "../cluster/huddle.ts";
import { Nodes, SLOWLY } from "../cluster/nodes.ts";
import { expectBalanced } from "../support/ledger.ts";
import { UNLIMITED } from "../support/market.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { ECONOMY, startingGold, TRADERS, trade } from "./economy.ts";

const services = useServices();

async function expectBalancedAt(url: string) {
  const store = await openPostgresStore(url);
  onTestFinished(() => store.close());
  const release = await holding(url);
  return expectBalanced(store, startingGold).finally(release);
}

test("the ledger's sum is the gold in the store, though a node is killed", { timeout: 200_000 }, async (context) => {
  const started = await services(context);
  const nodes = await new Nodes(started, worldFolder(ECONOMY, UNLIMITED)).startThree();
  const random = seededRandom(3);
  const clients = await Promise.all(TRADERS.map((_, n) => nodes.telnet(`n${1 + (n % 3)}`)));
  await Promise.all(clients.map((client, n) => client.signUp(TRADERS[n])));
  let [typed, going] = [0, true];
  const bots = clients.map((client) => trade(client, random, () => ++typed > 0 && going));
  await expect.poll(() => typed, SLOWLY).toBeGreaterThan(120);
  await nodes.named.get(await nodes.homeOf("/start")).kill("SIGKILL");
  await nodes.balanced(2);
  const enough = typed + 60;
  await expect.poll(() => typed, SLOWLY).toBeGreaterThan(enough);
  going = false;
  await Promise.all(bots);
  expect((await expectBalancedAt(started.postgres.url)).entries.length).toBeGreaterThan(60);
});

test.for([
  ["destroys", (world, id) => destroy({ world, id: ENGINE, cause: inBackground() }, id)],
  ["moves", (world, id) => void world.journal.exclusive(() => world.places.move(id, "/start", null))],
])("gold adds up if one node %s a holder as another pays it", async ([, act], context) => {
  keepApart();
  const slots = { "": ON_FIRST, "player:wiz": ON_FIRST, "/cave": ON_THIRD };
  const huddle = await new Huddle(await services(context), ECONOMY, slots).grow(2);
  const [first, second] = huddle.engines.map(({ world }) => world);
  const wiz = await huddle.join("Wiz", undefined, { role: "wizard" });
  await wiz.type("summon");
  const [{ id }] = first.places.instancesOf("/cave/npcs/troll");
  const release = await holding(huddle.url);
  act(first, id);
  await queued(huddle.url, 1);
  await second.router.ask(ENGINE, id, { type: "add", key: "gold", amount: 50 }, inBackground());
  await queued(huddle.url, 2);
  await release();
  await huddle.settle();
  await huddle.expectCopiesTrue();
  const { gold } = await expectBalancedAt(huddle.url);
  const shown = await wiz.type("ledger");
  expect(shown).toContain("50 gold made");
  expect(shown).toContain(`the sum is ${gold} gold, which is the gold in the world`);
});
