// Server CPU for a committed action that sets one key of `state`, against how many keys there are.

import { type Benchmark, type Figure, range, written } from "./benchmark.ts";
import { microsecondsEach } from "./commands.ts";
import { ROOM } from "./folder.ts";
import { Server } from "./server.ts";
import { settle, type Typed, townOf } from "./town.ts";

const PLAYERS = 10;
const [FEW_KEYS, MANY_KEYS] = [10, 10_000];
const ROUNDS = 12;
/** For the JIT compiler, and so that the large states have a long past. */
const UNCOUNTED_ROUNDS = 12;
const MOST_TIMES = 3;

/** Each with the table that has the keys. */
const SHAPES = [
  ["flat", "state"],
  ["nested", "state.scores"],
] as const;

const POKE: Typed = ["poke", /You poke/];

/** Each action goes on to another key, so that no two of a commit share their work. */
function board(table: string, keys: number): string {
  return `${ROOM}
    function on_create()
      state.scores = {}
      for i = 1, ${keys} do ${table}["k" .. i] = 0 end
    end
    add_action("poke", nil, function(ob)
      pokes = (pokes or 0) + 1
      ${table}["k" .. pokes % ${keys} + 1] = pokes
      tell(ob, "You poke it.")
    end)`;
}

export const state: Benchmark = {
  name: "state",
  about: `${PLAYERS} telnet players, each setting one key of their room's state as soon as they are answered`,
  async *run(): AsyncIterable<Figure> {
    for (const [shape, table] of SHAPES) {
      const rooms = { "/town/room0": board(table, FEW_KEYS), "/town/room1": board(table, MANY_KEYS) };
      const server = await Server.mummer({ ...townOf(0), ...rooms }, { players: 2 * PLAYERS });
      const players = await settle(server, 2 * PLAYERS, PLAYERS);
      const small: number[] = [];
      const large: number[] = [];
      for (const _ of range(UNCOUNTED_ROUNDS + ROUNDS)) {
        small.push(await microsecondsEach(server, players.slice(0, PLAYERS), () => POKE));
        large.push(await microsecondsEach(server, players.slice(PLAYERS), () => POKE));
      }
      await server.stop();
      const [few, many] = [small, large].map((costs) => mean(costs.slice(UNCOUNTED_ROUNDS))) as [number, number];
      yield { label: `${shape}: CPU per action, ${written(FEW_KEYS)} keys`, value: few, unit: "µs" };
      yield { label: `${shape}: CPU per action, ${written(MANY_KEYS)} keys`, value: many, unit: "µs" };
      yield { label: `${shape}: large against small`, value: many / few, unit: "times", target: { most: MOST_TIMES } };
    }
  },
};

/** A median would leave out the rounds in which the work that was put off is done. */
function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
