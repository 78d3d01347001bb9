// Server CPU for each command, beside a bare socket server.

import type { Benchmark, Figure } from "./benchmark.ts";
import type { Player } from "./player.ts";
import { nameOf, ROOM, Server } from "./server.ts";

const PLAYERS = 100;
const PER_ROOM = 10;
const ROUNDS = 300;

const COMMANDS = [
  ["look", /Exits:/],
  ["say Good morning to you all", /You say/],
] as const;

async function cpuPerCommand(
  server: Server,
  players: readonly Player[],
  line: string,
  answer: RegExp,
): Promise<number> {
  const play = async (player: Player): Promise<void> => {
    for (let round = 0; round < ROUNDS; round++) await player.ask(line, answer);
  };
  // The first pass is for the JIT compiler.
  await Promise.all(players.map(play));
  const before = server.cpuMs;
  await Promise.all(players.map(play));
  return (1000 * (server.cpuMs - before)) / (players.length * ROUNDS);
}

async function joinAll(server: Server): Promise<Player[]> {
  const players: Player[] = [];
  for (let n = 0; n < PLAYERS; n++) {
    const player = await server.join(nameOf(n));
    await player.ask(`room${Math.floor(n / PER_ROOM)}`, /Exits: north/);
    players.push(player);
  }
  return players;
}

export const commands: Benchmark = {
  name: "commands",
  about: `${PLAYERS} telnet players in rooms of ${PER_ROOM}, each typing as soon as it is answered`,
  async *run(): AsyncIterable<Figure> {
    const rooms = Array.from({ length: PLAYERS / PER_ROOM }, (_, n) => `room${n}`);
    const mummer = await Server.mummer({
      "/start": rooms.map((room) => `add_exit("${room}", "${room}")`).join("\n"),
      ...Object.fromEntries(rooms.map((room) => [`/${room}`, ROOM])),
    });
    const bare = await Server.bare();
    const [ours, theirs] = [await joinAll(mummer), await joinAll(bare)];
    for (const [line, answer] of COMMANDS) {
      const [verb] = line.split(" ");
      yield { label: `CPU per ${verb}`, value: await cpuPerCommand(mummer, ours, line, answer), unit: "µs" };
      const value = await cpuPerCommand(bare, theirs, line, answer);
      yield { label: `CPU per ${verb}, bare Node server`, value, unit: "µs" };
    }
    await Promise.all([mummer.stop(), bare.stop()]);
  },
};
