// Bots trade while nodes, a gateway and the services are killed, frozen and cut off. `npm run chaos` runs it for longer.

import { once } from "node:events";
import { unpack } from "msgpackr";
import pg from "pg";
import { expect, onTestFailed, test } from "vitest";
import { EMPTY_ROSTER, hashedSlot } from "../../src/cluster/roster.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { openPostgresStore } from "../../src/store/postgres-store.ts";
import { MARKET, Market, TRADERS, UNLIMITED } from "../support/market.ts";
import { query, useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";
import { faultsOf, NAMES, ROLES } from "./faults.ts";
import { Nodes, SLOWLY } from "./nodes.ts";
import { zoneOf } from "./zone-of.ts";

const FAULTS = Number(process.env.CHAOS_FAULTS ?? 4);
const SEED = Number(process.env.CHAOS_SEED ?? 7);
/** Each run has a world and a seed of its own, so that a failure can be repeated in minutes. */
const FAULTS_PER_RUN = Math.min(FAULTS, 20);
const SEEDS = Array.from({ length: Math.ceil(FAULTS / FAULTS_PER_RUN) }, (_, run) => SEED + run);
const CROSSING_MS = 1500;
const DOORS = NAMES.filter((name) => ROLES[name] !== "world");

const services = useServices();

/** The database itself notes which node wrote each object, and each change of the roster and of a place. */
const WITNESS = `
  CREATE TABLE witness (n serial, tx bigint, writer text, collection text, key bytea, value bytea);
  CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO witness (tx, writer, collection, key, value) VALUES (
      txid_current(), split_part(current_setting('application_name'), ' ', 2), NEW.collection, NEW.key,
      CASE WHEN NEW.collection <> 'objects' THEN NEW.value END);
    IF coalesce(NEW.pin, OLD.pin) IS NOT NULL THEN
      PERFORM pg_notify('crossing', convert_from(coalesce(NEW.pin, OLD.pin) || ' ' || coalesce(NEW.zone, ''), 'UTF8'));
    END IF;
    RETURN NULL;
  END $$;
  CREATE TRIGGER witness AFTER INSERT OR UPDATE ON mummer.records
    FOR EACH ROW WHEN (NEW.collection IN ('objects', 'cluster', 'places')) EXECUTE FUNCTION witness()`;

/**
 * Resolves just as an actor has been pinned or handed over, with the names of the nodes that it leaves and goes to.
 * Gives undefined if none is for a while, as when all the halls are on one node.
 */
async function nextCrossing(nodes: Nodes, url: string) {
  const { members, slots } = await nodes.roster();
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  const heard = once(client, "notification", { signal: AbortSignal.timeout(CROSSING_MS) }).catch(() => []);
  await client.query("LISTEN crossing");
  const [notice] = await heard;
  void client.end();
  return notice?.payload.split(" ").map((zone) => members.find(({ id }) => id === slots[hashedSlot(zone)]).name);
}

async function expectOneWriterAtATime(url: string) {
  const rows = await query(url, "SELECT * FROM witness ORDER BY min(n) OVER (PARTITION BY tx), n");
  const writers = new Map();
  const places = {};
  let roster = EMPTY_ROSTER;
  for (const tx of new Set(rows.map((row) => row.tx))) {
    const commit = rows.filter((row) => row.tx === tx);
    const of = (wanted) => commit.filter(({ collection }) => collection === wanted);
    // A commit that gives actors away holds their last changes, so its roster and its moves count from the next.
    const placed = Object.fromEntries(of("places").map(({ key, value }) => [key.toString(), unpack(value)]));
    for (const { writer, key } of of("objects")) {
      // A room on a player's map is a record of that player's, whose key goes on after a space.
      const [actor] = key.toString().split(" ");
      const zone = zoneOf(places[actor] ? places : { ...placed, ...places }, actor);
      expect(writer, `the writer of ${actor}`).toBe(roster.slots[hashedSlot(zone)]);
      writers.set(actor, (writers.get(actor) ?? new Set()).add(writer));
    }
    Object.assign(places, placed);
    for (const { value } of of("cluster")) roster = unpack(value);
  }
  expect(
    [...writers.values()].some((nodes) => nodes.size > 1),
    "some actor changed nodes",
  ).toBe(true);
}

test.for(SEEDS)(
  `seed %i: through ${FAULTS_PER_RUN} faults, every item exists once, gold adds up, and nothing seen is undone`,
  { timeout: 60_000 * FAULTS_PER_RUN },
  async (seed, context) => {
    const given = await services(context);
    const { url } = given.postgres;
    await (await openPostgresStore(url)).close();
    await query(url, WITNESS);
    const nodes = new Nodes(given, worldFolder(MARKET, UNLIMITED));
    const dice = seededRandom(seed);
    const pick = (items) => items[Math.floor(dice() * items.length)];
    const market = new Market(seededRandom(seed + 1000));
    const trading = async () => {
      const enough = market.answered + 20 + Math.floor(dice() * 60);
      await expect.poll(() => market.answered, { ...SLOWLY, interval: 5 }).toBeGreaterThan(enough);
    };
    const faults = await faultsOf(nodes, given, dice, trading);
    const kinds = Object.keys(faults);
    const history = [];
    onTestFailed(() => console.log(history.join("\n")));
    const isWhole = async () => {
      await nodes.balanced(NAMES.length);
      return (await Promise.all(NAMES.map((name) => nodes.ready(name)))).every(Boolean);
    };
    const victim = () => {
      const actor = pick([undefined, "/start", "/east/hall", `player:${pick(TRADERS).toLowerCase()}`]);
      return actor ? nodes.homeOf(actor) : "gate";
    };

    for (let round = 0; ; round++) {
      await expect.poll(isWhole, SLOWLY).toBe(true);
      const clients = await Promise.all(
        TRADERS.map(async (name, n) => {
          const client = await nodes.telnet(DOORS[(n + round) % DOORS.length]);
          await (round === 0 ? client.signUp(name) : client.logIn(name));
          return client;
        }),
      );
      await market.audit(clients);
      expect(nodes.faults()).toEqual([]);
      if (round === FAULTS_PER_RUN) break;

      let going = true;
      const bots = clients.map((client, n) =>
        market.trade(market.enrol(TRADERS[n], client), () => going, SLOWLY.timeout),
      );
      const mayhem = async () => {
        await trading();
        const [kind, anyone, end] = [kinds[round] ?? pick(kinds), await victim(), pick([0, 1])];
        const ends = (round + seed) % 2 === 0 ? await nextCrossing(nodes, url) : undefined;
        const name = ends?.[end] ?? anyone;
        history.push(`${kind} (${name})${ends ? " in mid-crossing" : ""}`);
        await faults[kind](name);
        await expect.poll(isWhole, SLOWLY).toBe(true);
        await trading();
        going = false;
      };
      await Promise.all([mayhem(), ...bots]);
    }
    await expectOneWriterAtATime(url);
    await context.annotate(`${history.filter((fault) => fault.endsWith("crossing")).length} in mid-crossing`);
  },
);
