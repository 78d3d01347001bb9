import { expect, test } from "vitest";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { sized } from "../support/full-run.ts";
import { UNLIMITED } from "../support/market.ts";
import { spawnServer } from "../support/process.ts";
import { openStage, worldFolder } from "../support/stage.ts";
import { audit, BAZAAR, enter, expectConserved, expectWhole, NAMES, randomTrade, stocking, trade } from "./bazaar.ts";

test.each([1, 2, 3])("swaps at once conserve gold and items, and nobody sees half of one: seed %i", async (seed) => {
  const random = seededRandom(seed);
  const stage = await openStage(BAZAAR);
  const seats = [];
  for (const name of NAMES) seats.push(await stage.join(name));
  for (const [n, seat] of seats.entries()) await seat.type(...stocking(n));
  for (const seat of seats) seat.take();
  for (const seat of seats) for (let n = 0; n < 100; n++) seat.send(random() < 0.6 ? randomTrade(random) : "inventory");
  await stage.settle();
  const seen = seats.map((seat) => seat.take());
  expect(seen.join().match(/Swapped/g).length).toBeGreaterThan(30);
  for (const inventory of seen.flatMap((text) => text.match(/.*?You have \d+ gold/gs))) expectWhole(inventory);
  const inventories = [];
  for (const seat of seats) inventories.push(await seat.type("inventory"));
  expectConserved(inventories);
  expect(stage.errors).toEqual([]);
});

const KILLS = sized({ usual: 2, full: 5 });

test(`no swap is half done after any of ${KILLS} SIGKILLs`, { timeout: 300_000 }, async () => {
  const random = seededRandom(4);
  const folders = { world: worldFolder(BAZAAR, UNLIMITED), data: tempFolder() };
  for (let kills = 0; ; kills++) {
    const server = await spawnServer(folders);
    const clients = await Promise.all(
      NAMES.map(async (_, n) => enter(await Client.telnet(server.telnetPort), n, kills === 0)),
    );
    await audit(clients);
    if (kills === KILLS) break;

    let left = 10 + Math.floor(random() * 40);
    const going = (swapped) => {
      // The others are each in the middle of a swap.
      if (swapped && --left === 0) void server.kill("SIGKILL");
      return true;
    };
    await Promise.all(clients.map((client) => trade(client, random, going)));
    expect((await server.exited).stderr).not.toMatch(/"level":(40|50)/);
  }
});
