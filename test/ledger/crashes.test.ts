import { expect, test } from "vitest";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { openSqliteSnapshot } from "../../src/store/sqlite-store.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { sized } from "../support/full-run.ts";
import { expectBalanced } from "../support/ledger.ts";
import { UNLIMITED } from "../support/market.ts";
import { spawnServer } from "../support/process.ts";
import { worldFolder } from "../support/stage.ts";
import { ECONOMY, startingGold, TRADERS, trade } from "./economy.ts";

const KILLS = sized({ usual: 2, full: 3 });

test(`after each of ${KILLS} SIGKILLs, the ledger's sum is the gold in the store`, async () => {
  const random = seededRandom(16);
  const folders = { world: worldFolder(ECONOMY, UNLIMITED), data: tempFolder() };
  let kept = 0;
  for (let kills = 0; kills < KILLS; kills++) {
    const server = await spawnServer(folders);
    const clients = await Promise.all(
      TRADERS.map(async (name) => {
        const client = await Client.telnet(server.telnetPort);
        await (kills === 0 ? client.signUp(name) : client.logIn(name));
        return client;
      }),
    );
    let left = 150 + Math.floor(random() * 100);
    const going = () => {
      // The others are each in the middle of a command.
      if (--left === 0) void server.kill("SIGKILL");
      return true;
    };
    await Promise.all(clients.map((client) => trade(client, random, going)));
    await server.exited;

    const store = await openSqliteSnapshot(folders.data);
    const { entries } = await expectBalanced(store, startingGold).finally(() => store.close());
    expect(entries.length).toBeGreaterThan(kept + 50);
    kept = entries.length;
  }
}, 120_000);
