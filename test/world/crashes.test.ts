import { expect, test } from "vitest";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { MARKET, Market, TRADERS, UNLIMITED } from "../support/market.ts";
import { spawnServer } from "../support/process.ts";
import { worldFolder } from "../support/stage.ts";

const KILLS = 20;

test(`after each of ${KILLS} SIGKILLs, every item exists once, gold adds up, and nothing seen is undone`, async () => {
  const random = seededRandom(2);
  const market = new Market(random);
  const folders = { world: worldFolder(MARKET, UNLIMITED), data: tempFolder() };
  for (let kills = 0; ; kills++) {
    const server = await spawnServer(folders);
    const clients = await Promise.all(
      TRADERS.map(async (name) => {
        const client = await Client.telnet(server.telnetPort);
        await (kills === 0 ? client.signUp(name) : client.logIn(name));
        return client;
      }),
    );
    await market.audit(clients);
    if (kills === KILLS) break;

    const moment = market.answered + 10 + Math.floor(random() * 150);
    const going = () => {
      // The others are each in the middle of a command.
      if (market.answered >= moment) void server.kill("SIGKILL");
      return true;
    };
    await Promise.all(clients.map((client, n) => market.trade(market.enrol(TRADERS[n], client), going)));
    expect((await server.exited).stderr).not.toMatch(/"level":(40|50)/);
  }
}, 300_000);

test("after a death and a SIGKILL, what the player had exists once", async () => {
  const world = worldFolder({
    "/start": 'add_exit("north", "/cliff")',
    "/cliff": `add_object("/t/items/sword")
      add_action("pray", nil, function(ob) ob:set("gold", 100) tell(ob, "Blessed.") end)
      add_action("jump", nil, function(ob) require("/std/lib/stats").hurt(ob, 1000) end)`,
    "/t/items/sword": 'set_short("a sword")',
  });
  const folders = { world, data: tempFolder() };
  const first = await spawnServer(folders);
  const mortal = await Client.telnet(first.telnetPort);
  await mortal.signUp("Ann");
  await mortal.ask("north\r\nget sword\r\npray\r\njump", "You wake");
  await first.kill("SIGKILL");

  const ann = await Client.telnet((await spawnServer(folders)).telnetPort);
  await ann.logIn("Ann");
  const seen = await ann.ask("north\r\nloot\r\ninventory", /You have \d+ gold/);
  expect(seen.match(/a sword/g)).toHaveLength(1);
  expect(seen).toMatch(/You receive 10 gold.*You have 100 gold/s);
});
