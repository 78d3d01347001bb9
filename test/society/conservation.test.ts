import { setTimeout as delay } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { Stage } from "../../src/cli/play/stage.ts";
import { openThrowawayStore } from "../../src/cli/play/throwaway-store.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { openSqliteSnapshot } from "../../src/store/sqlite-store.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { everyNth, sized } from "../support/full-run.ts";
import { expectBalanced } from "../support/ledger.ts";
import { UNLIMITED } from "../support/market.ts";
import { spawnServer } from "../support/process.ts";
import { settingsFor, worldFolder } from "../support/stage.ts";
import { audit, everyone, MARKET, NAMES, playRound, type Race } from "./market-day.ts";

/** `SOCIETY_ROUNDS=5` plays longer, and kills more often. */
const ROUNDS = Number(process.env.SOCIETY_ROUNDS ?? 2);

async function raceOn(stage: Stage): Promise<Race> {
  const seats = {};
  for (const name of NAMES) seats[name] = await stage.join(name);
  return async (lines) => {
    for (const name in lines) seats[name].send(...lines[name]);
    await stage.settle();
    return Object.fromEntries(NAMES.map((name) => [name, seats[name].take()]));
  };
}

test("a crash after any commit loses nothing, copies nothing and strands nothing", { timeout: 900_000 }, async () => {
  const random = seededRandom(2);
  const settings = settingsFor(worldFolder(MARKET));
  const store = openThrowawayStore();
  const commits = [];
  const commit = (writes) => {
    commits.push(structuredClone(writes));
    return store.commit(writes);
  };
  const live = await Stage.open({ settings, store: { ...store, commit } });
  const race = await raceOn(live);
  await race(everyone("stock"));
  const stocked = commits.length;
  let log = "";
  for (let round = 0; round < ROUNDS; round++) log += await playRound(race, random);
  for (const deed of ["has sold", "outbid", "A letter has come", "The bank holds for you", "The trade is done"])
    expect(log).toContain(deed);
  const cuts = commits.map((_, at) => at + 1).slice(stocked);
  expect(live.errors).toEqual([]);
  await live.close();

  for (const cut of everyNth(5, cuts)) {
    const survivor = openThrowawayStore();
    for (const writes of commits.slice(0, cut)) await survivor.commit(writes);
    const stage = await Stage.open({ settings, store: survivor });
    try {
      await stage.wait(6);
      await audit(await raceOn(stage));
      // No depot has any work left, though a trade's table waits to be cleared away.
      const { places, timers } = stage.world;
      const depots = ["lot", "parcel", "vault"].flatMap((kind) => [...places.instancesOf(`/std/depots/${kind}`)]);
      expect(depots.length).toBeGreaterThan(0);
      expect(depots.filter(({ id }) => timers.count(id) > 0)).toEqual([]);
      expect(stage.errors).toEqual([]);
    } catch (error) {
      throw new Error(`after commit ${cut} of ${cuts.at(-1)}`, { cause: error });
    } finally {
      await stage.close();
    }
  }
});

function raceOver(clients: Record<string, Client>): Race {
  let pings = 0;
  return async (lines) => {
    const word = `ping${pings++}`;
    const ask = async (name: string) => [
      name,
      await clients[name].ask([...lines[name], word].join("\r\n"), `"${word}"`),
    ];
    return Object.fromEntries(await Promise.all(Object.keys(lines).map(ask)));
  };
}

/** The steps of a round at which to kill: mail, bank and a new lot; bids; a buyout; and both sides accepting a trade. */
const FATAL_STEPS = [0, 1, 2, 4];
const KILLS = sized({ usual: ROUNDS, full: 2 * ROUNDS });

test(`nor does any of ${KILLS} SIGKILLs`, { timeout: 900_000 }, async () => {
  const random = seededRandom(3);
  const folders = { world: worldFolder(MARKET, UNLIMITED), data: tempFolder() };
  for (let kills = 0; ; kills++) {
    const server = await spawnServer(folders);
    const enter = async (name: string) => {
      const client = await Client.telnet(server.telnetPort);
      await (kills === 0 ? client.signUp(name) : client.logIn(name));
      return [name, client];
    };
    const race = raceOver(Object.fromEntries(await Promise.all(NAMES.map(enter))));
    if (kills === 0) await race(everyone("stock"));
    // What a kill cut short is settled by a timer.
    if (kills === KILLS) return vi.waitFor(() => audit(race), { timeout: 60_000, interval: 1000 });

    let steps = FATAL_STEPS[kills % FATAL_STEPS.length];
    const doomed: Race = async (lines) => {
      const racing = race(lines);
      if (steps-- > 0) return racing;
      await Promise.allSettled([racing, delay(random() * 60).then(() => server.kill("SIGKILL"))]);
      throw new Error("killed");
    };
    await race(everyone("withdraw all"));
    await expect(playRound(doomed, random)).rejects.toThrow("killed");
    expect((await server.exited).stderr).not.toMatch(/"level":(40|50)/);
    const store = await openSqliteSnapshot(folders.data);
    await expectBalanced(store).finally(() => store.close());
  }
});
