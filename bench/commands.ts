// Server CPU for each command, beside a bare socket server.

import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";
import { LOOK, RING, SAY, settle, type Typed, townOf } from "./town.ts";

const PLAYERS = 100;
const PER_ROOM = 10;
const LINES = 100;
const ROUNDS = 7;
/** For the JIT compiler. */
const UNCOUNTED_ROUNDS = 2;

/** Each with the floor's command that it is held to, and how many times that it may cost. */
const COMMANDS: readonly (readonly [label: string, ours: Typed, floors: Typed, most: number])[] = [
  ["look", LOOK, LOOK, 3],
  ["say", SAY, SAY, 1],
  ["committed action", RING, LOOK, 5],
];

/** `typed` gives what each player types, by their number. */
export async function microsecondsEach(
  server: Server,
  players: readonly Player[],
  typed: (player: number) => Typed,
): Promise<number> {
  const play = async (player: Player, number: number): Promise<void> => {
    const own = typed(number);
    for (let line = 0; line < LINES; line++) await player.ask(...own);
  };
  return (1000 * (await server.cpuMsDuring(() => Promise.all(players.map(play))))) / (players.length * LINES);
}

export const commands: Benchmark = {
  name: "commands",
  about: `${PLAYERS} telnet players in rooms of ${PER_ROOM}, each typing as soon as it is answered`,
  async *run(): AsyncIterable<Figure> {
    const mummer = await Server.mummer(townOf(PLAYERS / PER_ROOM), { players: PLAYERS });
    const bare = await Server.bare(PER_ROOM);
    const [onMummer, onBare] = [await settle(mummer, PLAYERS, PER_ROOM), await settle(bare, PLAYERS, PER_ROOM)];
    for (const [label, ours, floors, most] of COMMANDS) {
      const costs: number[] = [];
      const floorCosts: number[] = [];
      // In turn, so that whatever else the machine does falls on both.
      for (const _ of range(UNCOUNTED_ROUNDS + ROUNDS)) {
        costs.push(await microsecondsEach(mummer, onMummer, () => ours));
        floorCosts.push(await microsecondsEach(bare, onBare, () => floors));
      }
      const value = percentile(costs.slice(UNCOUNTED_ROUNDS), 50);
      const floor = percentile(floorCosts.slice(UNCOUNTED_ROUNDS), 50);
      yield { label: `CPU per ${label}`, value, floor, unit: "µs" };
      yield { label: `${label}, against the floor`, value: value / floor, unit: "times", target: { most } };
    }
    await Promise.all([mummer.stop(), bare.stop()]);
  },
};
