// What the ledger and the history of `state` add to a committed action, and how a long ledger is read.

import { type Entry, pageKey, stampAt } from "../src/protocol/ledger.ts";
import type { Write } from "../src/protocol/store.ts";
import { encodeRecord } from "../src/runtime/records.ts";
import { openSqliteStore } from "../src/store/sqlite-store.ts";
import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import { microsecondsEach } from "./commands.ts";
import { Folder, nameOf } from "./folder.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";
import { RING, settle, type Typed, townOf } from "./town.ts";

const PLAYERS = 100;
const PER_ROOM = 10;
const ROUNDS = 25;
/** For the JIT compiler. */
const UNCOUNTED_ROUNDS = 2;
const ENTRIES = 1_000_000;
const FILLED_AT_ONCE = 10_000;

const UNRECORDED = { MUMMER_LEDGER_DAYS: "0", MUMMER_PAST_STATE_DAYS: "0" };

const TILL = 'add_action("pay", nil, function() self.exchange(-1) end)';
const SCRIPTS = {
  ...Object.fromEntries(Object.entries(townOf(PLAYERS / PER_ROOM)).map(([path, text]) => [path, `${text}\n${TILL}`])),
  "/std/lib/player": "set_fields{gold = 1000000}",
};

const ACTIONS: readonly (readonly [label: string, typed: (player: number) => Typed])[] = [
  ["a change of `state`", () => RING],
  ["an `exchange` of gold", () => ["pay", /1 gold/]],
  ["a gift of gold", (player) => [`give 1 gold to ${nameOf(player ^ 1)}`, /You give/]],
];

async function town(env: NodeJS.ProcessEnv): Promise<{ server: Server; players: Player[] }> {
  const server = await Server.on(await Folder.make(SCRIPTS, { players: PLAYERS }), env);
  return { server, players: await settle(server, PLAYERS, PER_ROOM) };
}

async function* overheads(): AsyncIterable<Figure> {
  const [on, off] = [await town({}), await town(UNRECORDED)];
  for (const [label, typed] of ACTIONS) {
    const rounds: { cost: number; ratio: number }[] = [];
    // In turn, so that whatever else the machine does falls on both.
    for (const round of range(UNCOUNTED_ROUNDS + ROUNDS)) {
      const offFirst = round % 2 === 1 ? await microsecondsEach(off.server, off.players, typed) : undefined;
      const cost = await microsecondsEach(on.server, on.players, typed);
      rounds.push({ cost, ratio: cost / (offFirst ?? (await microsecondsEach(off.server, off.players, typed))) });
    }
    const median = (key: "cost" | "ratio"): number =>
      percentile(
        rounds.slice(UNCOUNTED_ROUNDS).map((it) => it[key]),
        50,
      );
    yield { label: `CPU for ${label}`, value: median("cost"), unit: "µs" };
    yield { label: `${label}, against both off`, value: median("ratio"), unit: "times", target: { most: 1.15 } };
  }
  await Promise.all([on.server.stop(), off.server.stop()]);
}

/** Writes straight to the store, an entry to a page, which is the slowest to read. */
async function fill({ data }: Folder): Promise<void> {
  const store = await openSqliteStore(data);
  const first = stampAt(Date.now() - ENTRIES);
  const write = (n: number): Write => {
    const entry: Entry = [1, `player:${nameOf(n % 1000)}`, "player:admin", "/town/well:7", null];
    return { collection: "ledger", key: pageKey(first + stampAt(n)), value: encodeRecord([entry]) };
  };
  for (let from = 0; from < ENTRIES; from += FILLED_AT_ONCE)
    await store.commit(range(FILLED_AT_ONCE).map((n) => write(from + n)));
  await store.close();
}

async function* longRead(): AsyncIterable<Figure> {
  const folder = await Folder.make({});
  await fill(folder);
  const server = await Server.on(folder);
  const [admin, bystander] = [await server.joinAsAdmin(), await server.join("Bystander")];
  const start = performance.now();
  const looks = await bystander.lookDuring(admin.ask("ledger", /999960 earlier ones/));
  yield { label: "`ledger` over a million entries", value: (performance.now() - start) / 1000, unit: "s" };
  yield { label: "a bystander's look meanwhile, p99", value: percentile(looks, 99), unit: "ms", target: { most: 50 } };
  await server.stop();
}

export const ledger: Benchmark = {
  name: "ledger",
  about: `${PLAYERS} players act with the ledger and the history of state on, and off; then a long ledger is read`,
  async *run(): AsyncIterable<Figure> {
    yield* overheads();
    yield* longRead();
  },
};
