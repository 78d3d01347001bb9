// The world that players play in: a ring of rooms, each with a bell and some pebbles.

import { range } from "./benchmark.ts";
import { nameOf, ROOM, type Scripts } from "./folder.ts";
import type { Player } from "./player.ts";
import type { Server } from "./server.ts";

export type Typed = readonly [line: string, answer: RegExp];

export const LOOK: Typed = ["look", /has been rung \d+ times[\s\S]*Exits:/];
export const SAY: Typed = ["say Good morning to you all", /You say/];
export const RING: Typed = ["ring bell", /You ring/];

const JOINING_AT_ONCE = 10;

const START = `${ROOM}
  add_action("visit", nil, function(ob, number) move(ob, "/town/room" .. number) end)`;

export const PEBBLE = 'set_name("pebble") set_short("a pebble")';

export const BELL = `add_action("ring", "bell", function(ob)
  state.rung = (state.rung or 0) + 1
  tell(ob, "You ring the bell.")
end)`;

export function townOf(rooms: number, pebbles = 0): Scripts {
  const room = (n: number): string => `${ROOM.replace("/start", `room${(n + 1) % rooms}`)}
    ${pebbles > 0 ? `add_object("items/pebble", {count = ${pebbles}})` : ""}
    ${BELL}`;
  return {
    "/start": START,
    "/town/items/pebble": PEBBLE,
    ...Object.fromEntries(range(rooms).map((n) => [`/town/room${n}`, room(n)])),
  };
}

/** Logs players in, and fills one room after another. */
export async function settle(server: Server, count: number, perRoom: number): Promise<Player[]> {
  const players: Player[] = [];
  const joinNext = async (n: number): Promise<Player> => {
    const player = await server.join(nameOf(n));
    await player.ask(`visit ${Math.floor(n / perRoom)}`, /Exits:/);
    return player;
  };
  while (players.length < count) {
    const numbers = range(Math.min(JOINING_AT_ONCE, count - players.length)).map((n) => players.length + n);
    players.push(...(await Promise.all(numbers.map(joinNext))));
  }
  return players;
}
