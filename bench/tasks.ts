// What it costs that waiting tasks outlast a crash: for each answer in a conversation, and at the next start.

import { setTimeout as delay } from "node:timers/promises";
import { type Benchmark, type Figure, percentile, range, written } from "./benchmark.ts";
import { microsecondsEach } from "./commands.ts";
import { Folder, nameOf, ROOM } from "./folder.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";
import { RING, settle, type Typed, townOf } from "./town.ts";

const ROOMS = 10;
const PER_ROOM = 10;
const OTHERS = 1000;
const ROUNDS = 7;
/** For the JIT compiler. */
const UNCOUNTED_ROUNDS = 2;

const QUESTION = /That makes \d+/;
const ANSWER: Typed = ["7", QUESTION];

/** Like the bell, it changes its `state` each time. */
const TUTOR = `
  set_name("tutor")
  function on_talk(player)
    local sum = 0
    while true do
      sum = sum + self.askNumber("That makes " .. sum .. ". And then?")
      state.answers = (state.answers or 0) + 1
    end
  end`;

/** The median cost of a line for each group. They take turns, so that whatever else the machine does falls on both. */
async function compare(
  server: Server,
  ...groups: readonly (readonly [players: readonly Player[], typed: Typed])[]
): Promise<number[]> {
  const costs = groups.map((): number[] => []);
  for (const _ of range(UNCOUNTED_ROUNDS + ROUNDS)) {
    for (const [n, [players, typed]] of groups.entries()) {
      costs[n]?.push(await microsecondsEach(server, players, () => typed));
    }
  }
  return costs.map((rounds) => percentile(rounds.slice(UNCOUNTED_ROUNDS), 50));
}

export const answers: Benchmark = {
  name: "answers",
  about: "answers in a conversation, against committed actions and among many other conversations",
  async *run(): AsyncIterable<Figure> {
    const players = ROOMS * PER_ROOM;
    const town = Object.entries(townOf(2 * ROOMS)).map(([path, script]) => [
      path,
      path.startsWith("/town/room") ? `${script} add_object("npcs/tutor")` : script,
    ]);
    const scripts = { ...Object.fromEntries(town), "/town/npcs/tutor": TUTOR };
    const server = await Server.mummer(scripts, { players: 2 * players + OTHERS });
    const settled = await settle(server, 2 * players, PER_ROOM);
    const [pupils, ringers] = [settled.slice(0, players), settled.slice(players)];
    for (const pupil of pupils) await pupil.ask("talk tutor", QUESTION);

    const [action = 0, answer = 0] = await compare(server, [ringers, RING], [pupils, ANSWER]);
    yield { label: "CPU per committed action", value: action, unit: "µs" };
    yield { label: "CPU per answer", value: answer, unit: "µs" };
    yield { label: "an answer, against an action", value: answer / action, unit: "times", target: { most: 3 } };

    for (const n of range(OTHERS)) {
      const other = await server.join(nameOf(2 * players + n));
      await other.ask("visit 0", /Exits:/);
      await other.ask("talk tutor", QUESTION);
    }
    const [inCrowd, apart] = [pupils.slice(0, PER_ROOM), pupils.slice(PER_ROOM, 2 * PER_ROOM)];
    const [alone = 0, crowded = 0] = await compare(server, [apart, ANSWER], [inCrowd, ANSWER]);
    yield { label: `CPU per answer, ${PER_ROOM} players at one NPC`, value: alone, unit: "µs" };
    yield { label: `the same with ${written(OTHERS)} others open there`, value: crowded, unit: "µs" };
    yield { label: "with the others, against without", value: crowded / alone, unit: "times", target: { most: 2 } };
    await server.stop();
  },
};

const TASKS = 10_000;
/** Reports go to so many rooms, to stay within `limits.tasks` in each. */
const INNS = 10;
const LEAST_SLEEP_SECONDS = 10;
const POLL_MS = 100;

/** It counts its tasks in a local, so it reports only if every one of them was resumed with that. */
const SLEEPER = `
  function exports.begin(tasks, seconds, inn)
    local left = tasks
    for n = 1, tasks do
      spawn(function()
        sleep(seconds)
        left = left - 1
        if left == 0 then send(inn, "woke", tasks) end
      end)
    end
    yield()
  end`;

const COUNTER = `${ROOM}
  function exports.woke(tasks) state.woken = (state.woken or 0) + tasks end
  function exports.woken() return state.woken or 0 end`;

async function* restart(objects: number): AsyncIterable<Figure> {
  const inns = Object.fromEntries(range(INNS).map((n) => [`/inn/room${n}`, COUNTER]));
  const folder = await Folder.make({ ...inns, "/inn/npcs/sleeper": SLEEPER });
  const woken = (admin: Player): Promise<number> =>
    admin.evaluate(
      `local sum = 0 for n = 0, ${INNS - 1} do sum = sum + call("/inn/room" .. n, "woken") end return sum`,
    );
  const killed = await Server.on(folder);
  const before = await killed.joinAsAdmin();
  // The sleep is long enough for all to begin before the first wakes, however slow the machine.
  const sleepSeconds = await before.evaluate(`local all, start = {}, now()
    for n = 1, ${objects} do all[n] = clone("/inn/npcs/sleeper", "/inn/room" .. n % ${INNS}) end
    local seconds = ${LEAST_SLEEP_SECONDS} + 3 * (now() - start)
    for n, sleeper in ipairs(all) do call(sleeper, "begin", ${TASKS / objects}, seconds, "/inn/room" .. n % ${INNS}) end
    return seconds`);
  if ((await woken(before)) > 0) throw new Error("Some tasks woke before the server was killed.");
  await killed.stop("SIGKILL");
  await delay(sleepSeconds * 1000);

  const start = performance.now();
  const seconds = (): number => (performance.now() - start) / 1000;
  const server = await Server.on(folder);
  const admin = await server.joinAsAdmin();
  const where = `in ${written(objects)} objects`;
  yield { label: `${where}: until a player is in`, value: seconds(), unit: "s" };
  while ((await woken(admin)) < TASKS) {
    if (seconds() > 60) throw new Error("Some tasks were never resumed.");
    await delay(POLL_MS);
  }
  yield { label: `${where}: until all have finished`, value: seconds(), unit: "s", target: { most: 5 } };
  yield { label: `${where}: CPU for that`, value: server.cpuMs / 1000, unit: "s" };
  await server.stop();
  folder.discard();
}

export const restarts: Benchmark = {
  name: "restarts",
  about: `a start after SIGKILL, with ${written(TASKS)} sleeping tasks that are all due`,
  async *run(): AsyncIterable<Figure> {
    yield* restart(10);
    yield* restart(TASKS);
  },
};
