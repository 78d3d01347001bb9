// What players wait for an answer while each of many types a command every two seconds.

import { setTimeout as delay } from "node:timers/promises";
import { seededRandom } from "../src/runtime/seeded-random.ts";
import { ABOUT_TENFOLD, type Benchmark, type Figure, type Picture, percentile, written } from "./benchmark.ts";
import { nameOf } from "./folder.ts";
import type { Player } from "./player.ts";
import { plot } from "./plot.ts";
import { Server } from "./server.ts";
import { LOOK, RING, SAY, settle, type Typed, townOf } from "./town.ts";

const COUNTS = [500, 2000, 3500, 5000];
const PER_ROOM = 10;
const CROWD = 500;
const MOST_MS = 50;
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
}

/** Each player keeps to a timetable, and a line that is held up by the one before it counts as waiting. */
async function play(server: Server, players: readonly Player[], uncountedMs: number, countedMs: number): Promise<Load> {
  const random = seededRandom(1);
  const start = performance.now();
  const waits: number[] = [];
  const overheard: number[] = [];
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
      if (due >= start + uncountedMs) waits.push(performance.now() - sent);
    }
  };
  const typing = Promise.all(players.map(keepTyping));
  await delay(uncountedMs);
  const cpuMs = await server.cpuMsDuring(() => typing);
  return {
    median: percentile(waits, 50),
    p99: percentile(waits, 99),
    overheardP99: percentile(overheard, 99),
    cpuPercent: (100 * cpuMs) / countedMs,
  };
}

async function measure(count: number, perRoom: number): Promise<{ ours: Load; floor: Load }> {
  const mummer = await Server.mummer(townOf(count / perRoom, Math.max(10, perRoom / 2)), { players: count });
  const ours = await play(mummer, await settle(mummer, count, perRoom), UNCOUNTED_MS, COUNTED_MS);
  await mummer.stop();
  const bare = await Server.bare(perRoom);
  const floor = await play(bare, await settle(bare, count, perRoom), FLOOR_UNCOUNTED_MS, FLOOR_COUNTED_MS);
  await bare.stop();
  return { ours, floor };
}

function figuresOf(who: string, { ours, floor }: { ours: Load; floor: Load }, most?: number): Figure[] {
  return [
    { label: `${who}: median`, value: ours.median, floor: floor.median, unit: "ms" },
    { label: `${who}: p99`, value: ours.p99, floor: floor.p99, unit: "ms", target: most ? { most } : undefined },
    { label: `${who}: p99 for an onlooker`, value: ours.overheardP99, unit: "ms" },
    { label: `${who}: CPU, of one core`, value: ours.cpuPercent, floor: floor.cpuPercent, unit: "%" },
  ];
}

export const players: Benchmark = {
  name: "players",
  about: `telnet players in rooms of ${PER_ROOM}, each typing a mixed command every ${GAP_MS / 1000} s`,
  async *run(): AsyncIterable<Figure | Picture> {
    const loads: { ours: Load; floor: Load }[] = [];
    for (const count of COUNTS) {
      const load = await measure(count, PER_ROOM);
      const isLast = loads.push(load) === COUNTS.length;
      yield* figuresOf(`${written(count)} players`, load, isLast ? MOST_MS : undefined);
    }
    const value = (loads.at(-1)?.ours.cpuPercent ?? Number.NaN) / (loads[0]?.ours.cpuPercent ?? Number.NaN);
    yield { label: "CPU for ten times the players", value, unit: "times", target: ABOUT_TENFOLD };
    const lines = {
      "Mummer, p99": loads.map(({ ours }) => ours.p99),
      "Mummer, median": loads.map(({ ours }) => ours.median),
      "Floor, p99": loads.map(({ floor }) => floor.p99),
    };
    yield { file: "latency.svg", svg: plot({ across: "Players", up: "Wait for an answer, ms", xs: COUNTS, lines }) };
  },
};

export const crowd: Benchmark = {
  name: "crowd",
  about: `${CROWD} such players in one room`,
  async *run(): AsyncIterable<Figure> {
    yield* figuresOf(`a room of ${CROWD}`, await measure(CROWD, CROWD), 2 * MOST_MS);
  },
};
