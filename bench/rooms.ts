// Starting and restarting a large world, and one a tenth of its size.

import { ABOUT_TENFOLD, type Benchmark, type Figure, range, written } from "./benchmark.ts";
import { Folder, ROOM, type Scripts } from "./folder.ts";
import { Server } from "./server.ts";
import { LOOK, PEBBLE } from "./town.ts";

const ROOMS = 30_000;
const PER_AREA = 100;
const STOCKED_ONE_IN = 5;

/** No two scripts are the same. */
function worldOf(rooms: number): Scripts {
  const path = (n: number): string => `/area${Math.floor(n / PER_AREA)}/room${n}`;
  const room = (n: number): string => `${ROOM.replace("/start", path((n + 1) % rooms))}
    add_exit("south", "${path((n + rooms - 1) % rooms)}")
    add_item("milestone", {"stone"}, "The number ${n} is cut into it.")
    ${n % STOCKED_ONE_IN === 0 ? 'add_object("/town/items/pebble")' : ""}`;
  return { "/town/items/pebble": PEBBLE, ...Object.fromEntries(range(rooms).map((n) => [path(n), room(n)])) };
}

interface Start {
  readonly seconds: number;
  readonly cpuMs: number;
  readonly residentKiB: number;
}

/** From starting the process until a player has logged in and seen its last room. */
async function start(folder: Folder, rooms: number): Promise<Start> {
  const began = performance.now();
  const server = await Server.on(folder);
  const admin = await server.joinAsAdmin();
  await admin.ask(`goto /area${rooms / PER_AREA - 1}/room${rooms - 1}`, LOOK[1]);
  const cost = { seconds: (performance.now() - began) / 1000, cpuMs: server.cpuMs, residentKiB: server.residentKiB };
  await server.stop("SIGTERM");
  return cost;
}

async function measure(rooms: number): Promise<{ first: Start; again: Start }> {
  const folder = await Folder.make(worldOf(rooms));
  const starts = { first: await start(folder, rooms), again: await start(folder, rooms) };
  folder.discard();
  return starts;
}

export const rooms: Benchmark = {
  name: "rooms",
  about: `worlds of ${written(ROOMS / 10)} and ${written(ROOMS)} rooms, each a file of its own`,
  async *run(): AsyncIterable<Figure> {
    const [small, large] = [await measure(ROOMS / 10), await measure(ROOMS)];
    const size = `${written(ROOMS)} rooms`;
    yield { label: `${size}: first start`, value: large.first.seconds, unit: "s" };
    yield { label: `${size}: restart`, value: large.again.seconds, unit: "s", target: { most: 5 } };
    yield { label: `${size}: resident memory after it`, value: large.again.residentKiB / 1024, unit: "MiB" };
    for (const [what, value] of Object.entries({
      "CPU of a first start": large.first.cpuMs / small.first.cpuMs,
      "CPU of a restart": large.again.cpuMs / small.again.cpuMs,
      memory: large.again.residentKiB / small.again.residentKiB,
    })) {
      yield { label: `ten times the rooms: ${what}`, value, unit: "times", target: ABOUT_TENFOLD };
    }
  },
};
