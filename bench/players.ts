// What players wait for an answer while each of many types a command every two seconds.

import { setTimeout as delay } from "node:timers/promises";
import { seededRandom } from "../src/runtime/seeded-random.ts";
import { ABOUT_TENFOLD, type Benchmark, type Figure, type Picture, percentile, range, written } from "./benchmark.ts";
import { nameOf } from "./folder.ts";
import type { Player } from "./player.ts";
import { plot } from "./plot.ts";
import { Server } from "./server.ts";
import { LOOK, RING, SAY, settle, type Typed, townOf } from "./town.ts";

const COUNTS = [500, 2000, 5000, 10_000];
/** The count that has targets, which is ten times the first. */
const JUDGED = 5000;
const MOST_MS = { own: 25, onlooker: 100 };
const USABLE_MS = 100;
/** How many more counts are tried, to find the most that is usable. */
const BISECTIONS = 2;
const PER_ROOM = 10;
const CROWD = 500;
const GAP_MS = 2000;
/** Players begin one by one over the first half of this, as the JIT compiler warms up. */
const UNCOUNTED_MS = 12_000;
const COUNTED_MS = 10_000;
const FLOOR_UNCOUNTED_MS = GAP_MS;
const FLOOR_COUNTED_MS = 4000;
/** One player in this many notes when others' words arrive. */
const OVERHEARING = 25;

/** Another player may have been quicker to the pebble. */
const HANDLING: readonly Typed[] = [
  ["get pebble", /You take|no longer there/],
  ["inventory", /You are carrying/],
  ["drop pebble", /You drop|You have no/],
];

const ERRANDS: readonly (readonly Typed[])[] = [
  [LOOK],
  [SAY],
  HANDLING,
  [RING],
  [["north", /Exits:/]],
  [LOOK],
  [["score", /Health/]],
  [SAY],
];

interface Load {
  readonly median: number;
  readonly p99: number;
  /** From one player's `say` until another reads it. The floor's replies name nobody, so it has none. */
  readonly overheardP99: number;
  /** Of one core. */
  readonly cpuPercent: number;
  readonly mainMicrosecondsEach: number;
}

/** Each player keeps to a timetable, and a line that is held up by the one before it counts as waiting. */
async function play(server: Server, players: readonly Player[], uncountedMs: number, countedMs: number): Promise<Load> {
  const random = seededRandom(1);
  const start = performance.now();
  const waits: number[] = [];
  const overheard: number[] = [];
  let answered = 0;
  const spokeAt = new Map<string, number>();
  const noteSpeech = (speaker: string): void => {
    const sent = spokeAt.get(speaker);
    if (sent !== undefined) overheard.push(performance.now() - sent);
  };
  const keepTyping = async (player: Player, n: number): Promise<void> => {
    if (n % OVERHEARING === 0) player.overhear(noteSpeech);
    const first = n % ERRANDS.length;
    const lines = [...ERRANDS.slice(first), ...ERRANDS.slice(0, first)].flat();
    let due = start + random() * Math.max(GAP_MS, uncountedMs / 2);
    for (let turn = 0; due < start + uncountedMs + countedMs; turn++, due += GAP_MS) {
      const isLate = performance.now() >= due;
      if (!isLate) await delay(due - performance.now());
      const sent = isLate ? due : performance.now();
      const typed = lines[turn % lines.length] ?? LOOK;
      if (typed === SAY && due >= start + uncountedMs) spokeAt.set(nameOf(n), sent);
      await player.ask(...typed);
      answered++;
      if (due >= start + uncountedMs) waits.push(performance.now() - sent);
    }
  };
  const typing = Promise.all(players.map(keepTyping));
  await delay(uncountedMs);
  const [countedFrom, mainMs, answeredBefore] = [performance.now(), server.mainThreadMs, answered];
  const cpuMs = await server.cpuMsDuring(() => typing);
  return {
    median: percentile(waits, 50),
    p99: percentile(waits, 99),
    overheardP99: percentile(overheard, 99),
    cpuPercent: (100 * cpuMs) / (performance.now() - countedFrom),
    mainMicrosecondsEach: (1000 * (server.mainThreadMs - mainMs)) / (answered - answeredBefore),
  };
}

async function onMummer(count: number, perRoom = PER_ROOM): Promise<Load> {
  const mummer = await Server.mummer(townOf(count / perRoom, Math.max(10, perRoom / 2)), { players: count });
  const load = await play(mummer, await settle(mummer, count, perRoom), UNCOUNTED_MS, COUNTED_MS);
  await mummer.stop();
  return load;
}

async function onFloor(count: number, perRoom = PER_ROOM): Promise<Load> {
  const bare = await Server.bare(perRoom);
  const load = await play(bare, await settle(bare, count, perRoom), FLOOR_UNCOUNTED_MS, FLOOR_COUNTED_MS);
  await bare.stop();
  return load;
}

function figuresOf(who: string, ours: Load, floor: Load, most: Partial<typeof MOST_MS> = {}): Figure[] {
  const [own, onlooker] = [most.own, most.onlooker].map((ms) => (ms ? { most: ms } : undefined));
  return [
    { label: `${who}: median`, value: ours.median, floor: floor.median, unit: "ms" },
    { label: `${who}: p99`, value: ours.p99, floor: floor.p99, unit: "ms", target: own },
    { label: `${who}: p99 for an onlooker`, value: ours.overheardP99, unit: "ms", target: onlooker },
    { label: `${who}: CPU, of one core`, value: ours.cpuPercent, floor: floor.cpuPercent, unit: "%" },
    {
      label: `${who}: main thread per command`,
      value: ours.mainMicrosecondsEach,
      floor: floor.mainMicrosecondsEach,
      unit: "µs",
    },
  ];
}

/** Halves the gap between the first of the counts that was too many and the one before it. */
async function mostUsable(loads: readonly Load[]): Promise<number> {
  const first = loads.findIndex(({ p99 }) => p99 > USABLE_MS);
  if (first < 0) return Math.max(...COUNTS);
  let [usable, tooMany] = [COUNTS[first - 1] ?? 0, COUNTS[first] ?? 0];
  for (const _ of range(BISECTIONS)) {
    const count = PER_ROOM * Math.round((usable + tooMany) / 2 / PER_ROOM);
    if ((await onMummer(count)).p99 <= USABLE_MS) usable = count;
    else tooMany = count;
  }
  return usable;
}

export const players: Benchmark = {
  name: "players",
  about: `telnet players in rooms of ${PER_ROOM}, each typing a mixed command every ${GAP_MS / 1000} s`,
  async *run(): AsyncIterable<Figure | Picture> {
    const loads: Load[] = [];
    const floors: Load[] = [];
    for (const count of COUNTS) {
      const [ours, floor] = [await onMummer(count), await onFloor(count)];
      loads.push(ours);
      floors.push(floor);
      yield* figuresOf(`${written(count)} players`, ours, floor, count === JUDGED ? MOST_MS : {});
    }
    const value = (loads[COUNTS.indexOf(JUDGED)]?.cpuPercent ?? Number.NaN) / (loads[0]?.cpuPercent ?? Number.NaN);
    yield { label: "CPU for ten times the players", value, unit: "times", target: ABOUT_TENFOLD };
    yield { label: `most players with a p99 of ${USABLE_MS} ms`, value: await mostUsable(loads), unit: "" };
    // The waits of more players than the server keeps up with would flatten all the others.
    const xs = COUNTS.filter((count) => count <= JUDGED);
    const lines = {
      "Mummer, p99": loads.slice(0, xs.length).map(({ p99 }) => p99),
      "Mummer, median": loads.slice(0, xs.length).map(({ median }) => median),
      "Floor, p99": floors.slice(0, xs.length).map(({ p99 }) => p99),
    };
    yield { file: "latency.svg", svg: plot({ across: "Players", up: "Wait for an answer, ms", xs, lines }) };
  },
};

export const crowd: Benchmark = {
  name: "crowd",
  about: `${CROWD} such players in one room`,
  async *run(): AsyncIterable<Figure> {
    const [ours, floor] = [await onMummer(CROWD, CROWD), await onFloor(CROWD, CROWD)];
    yield* figuresOf(`a room of ${CROWD}`, ours, floor, { own: USABLE_MS });
  },
};
