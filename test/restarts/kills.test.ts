// Bots run errands at a fair while the real program is killed under them. `npm run kills` does it 200 times.

import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { Accounts } from "../../src/accounts/accounts.ts";
import { withJournal } from "../../src/cli/with-journal.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { openSqliteSnapshot, openSqliteStore } from "../../src/store/sqlite-store.ts";
import { Client, PASSWORD } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { sized } from "../support/full-run.ts";
import { expectBalanced } from "../support/ledger.ts";
import { UNLIMITED } from "../support/market.ts";
import { launchServer, type ServerProcess } from "../support/process.ts";
import { worldFolder } from "../support/stage.ts";
import { audit, newVisitors, VISITORS, type Visitor } from "./fair.ts";
import { FAIR, PURSE } from "./fair-world.ts";

const KILLS = Number(process.env.KILLS ?? sized({ usual: 2, full: 4 }));
const SEED = Number(process.env.SEED ?? 1);
const KILLS_PER_AUDIT = 20;
/** Longer than a server waits for the players of a crash before it takes them out of the game. */
const LATE_MS = 3500;

/** With cheap hashes, so that logins fall while the server is still recovering. */
async function dataFolder() {
  const data = tempFolder();
  await withJournal(await openSqliteStore(data), async (journal) => {
    const accounts = await Accounts.open(journal, { cost: 16 });
    for (const name of VISITORS) await accounts.create(name, PASSWORD, "player");
  });
  return data;
}

async function logIn(visitor: Visitor, { telnetPort }: ServerProcess) {
  await visitor.connect(await Client.telnet(telnetPort)).logIn(visitor.name);
}

test(`through ${KILLS} SIGKILLs, every errand that was begun is finished, once`, {
  timeout: 60_000 + 10_000 * KILLS,
}, async () => {
  const folders = { world: worldFolder(FAIR, UNLIMITED), data: await dataFolder() };
  const dice = seededRandom(SEED);
  const visitors = newVisitors(SEED);
  const errands = () => visitors.reduce((sum, visitor) => sum + visitor.errands, 0);
  const faultsIn = ({ stderr }) => stderr.split("\n").filter((line) => /"level":[456]0|^[^{]/.test(line));
  let startMs = 0;

  const comeToRest = async (server: ServerProcess, kills: number) => {
    await Promise.all(visitors.map((visitor) => logIn(visitor, server).then(() => visitor.play(() => false))));
    expect(faultsIn(server.output)).toEqual([]);
    await audit(visitors);
    for (const { transcript } of visitors) expect(transcript.match(/.*did not finish.*/g)).toBeNull();
    if (kills >= KILLS_PER_AUDIT) console.log(`All is in order after ${kills} kills and ${errands()} errands.`);
  };

  /** Kills it a moment after some more errands have begun. */
  const killInPlay = async (server: ServerProcess, areLoggedIn: boolean, someAreLate: boolean) => {
    let isKilled = false;
    const bots = visitors.map(async (visitor, n) => {
      if (someAreLate && n % 2 === 0) await delay(LATE_MS);
      try {
        if (!areLoggedIn) await logIn(visitor, server);
        await visitor.play(() => true);
      } catch (error) {
        if (!isKilled) throw error;
      }
    });
    const [more, lagMs] = [dice() * 60, dice() * 20];
    const kill = async () => {
      if (someAreLate) await delay(LATE_MS);
      const enough = errands() + more;
      await expect.poll(errands, { interval: 2, timeout: 40_000 }).toBeGreaterThan(enough);
      await delay(lagMs);
      isKilled = true;
      await server.kill("SIGKILL");
    };
    await Promise.all([kill(), ...bots]);
  };

  for (let kills = 0; kills < KILLS; kills++) {
    const launched = launchServer(folders);
    const [kind, moment] = [dice(), dice()];
    const isAudited = kills % KILLS_PER_AUDIT === 0;
    if (!isAudited && kind < 0.1) {
      // Most of a start goes on loading the program, and recovery is at its end.
      await Promise.race([delay(startMs * (0.75 + moment / 4)), launched.listening]);
    } else {
      const start = performance.now();
      const server = await launched.listening;
      startMs = performance.now() - start;
      if (isAudited) await comeToRest(server, kills);
      // Tasks are still being resumed as it begins to listen.
      if (!isAudited && kind < 0.2) await delay(moment * 100);
      else await killInPlay(server, isAudited, !isAudited && kind > 0.95);
    }
    const exit = await launched.kill("SIGKILL");
    expect(faultsIn(exit), `the log before kill ${kills + 1}`).toEqual([]);
    expect(exit.code).toBeNull();
  }

  const server = await launchServer(folders).listening;
  await comeToRest(server, KILLS);
  expect(faultsIn(await server.kill("SIGTERM"))).toEqual([]);
  const store = await openSqliteSnapshot(folders.data);
  await expectBalanced(store, (id) => (id.startsWith("player:") ? PURSE : 0)).finally(() => store.close());
});
