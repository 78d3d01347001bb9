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
