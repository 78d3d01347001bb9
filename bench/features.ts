// What std's features cost a world that turns none of them on, beside std as it was before it had any.

import { execFileSync } from "node:child_process";
import type { WorldObject } from "../actors/object/world-object.ts";
import type { Seat } from "../src/cli/play/seat.ts";
import { Stage } from "../src/cli/play/stage.ts";
import { playerId } from "../src/protocol/ids.ts";
import { loadSettings } from "../src/server/settings.ts";
import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import { Folder, type Scripts } from "./folder.ts";

const STD = "world-scripts/std";
const LAPS = 3;
const ROUNDS = 600;
/** For the JIT compiler. */
const UNCOUNTED_ROUNDS = 400;

const WORLD: Scripts = {
  "/start": 'add_exit("north", "/w/yard") add_object("/w/items/club") add_object("/w/npcs/ox")',
  "/w/yard": 'add_exit("south", "/start")',
  "/w/items/club": 'set_short("a club") set_fields{slot = "weapon", damage = 2}',
  "/w/npcs/ox": 'inherit("/std/lib/creature") set_short("an ox") set_fields{maxhp = 1000000, damage = 1}',
};

type Lap = (seat: Seat, stage: Stage) => Promise<unknown>;

const LAPS_BY_NAME: Record<string, Lap> = {
  "walking and talking": (seat) => seat.type("look", "say hello", "north", "south", "get club", "drop club"),
  "std's commands": (seat) =>
    seat.type("get club", "wield club", "score", "remove club", "drop club", "wave", "chat hi"),
  "a round of a fight": (seat, stage) => seat.type("kill ox").then(() => stage.wait(2)),
};

const git = (...args: string[]): string => execFileSync("git", args, { encoding: "utf8" }).trim();

/** As a world's own files, these take the place of today's. Those that have been added since are emptied. */
function stdBeforeFeatures(): Scripts {
  const first = git("rev-list", "--reverse", "HEAD", "--", `${STD}/lib/features`).split("\n")[0];
  const filesAt = (commit: string): string[] => git("ls-tree", "-r", "--name-only", `${commit}:${STD}`).split("\n");
  const pathOf = (file: string): string => `/std/${file.replace(/\.lua$/, "")}`;
  return Object.fromEntries([
    ...filesAt("HEAD").map((file) => [pathOf(file), ""]),
    ...filesAt(`${first}^`).map((file) => [pathOf(file), git("show", `${first}^:${STD}/${file}`)]),
  ]);
}

async function open(scripts: Scripts) {
  const folder = await Folder.make(scripts);
  const stage = await Stage.open({ settings: loadSettings({ world: folder.world }, {}) });
  const seat = await stage.join("Ann", { fields: ["hp", "maxhp"].map((key) => [key, 1_000_000]) });
  return {
    async microsecondsEach(lap: Lap): Promise<number> {
      const before = process.cpuUsage();
      for (const _ of range(LAPS)) await lap(seat, stage);
      const { user, system } = process.cpuUsage(before);
      if (stage.errors.length > 0) throw new Error(stage.errors[0]);
      return (user + system) / LAPS;
    },
    kibibytes(): number {
      const player = stage.world.router.recipientOf(playerId("ann")) as WorldObject;
      return Number(player.lifeCycle.script?.vm.measure()) / 1024;
    },
    close: () => stage.close().then(() => folder.discard()),
  };
}

/** The first world of a process is slower than an identical second, so it is not one of the two that are compared. */
async function warmUp(): Promise<void> {
  const world = await open(WORLD);
  for (const lap of Object.values(LAPS_BY_NAME)) for (const _ of range(20)) await world.microsecondsEach(lap);
  await world.close();
}

export const features: Benchmark = {
  name: "features",
  about: "one player in a world with no feature on, against std before it had features",
  async *run(): AsyncIterable<Figure> {
    await warmUp();
    const [today, before] = [await open(WORLD), await open({ ...stdBeforeFeatures(), ...WORLD })];
    for (const [name, lap] of Object.entries(LAPS_BY_NAME)) {
      const costs = new Map([today, before].map((world) => [world, [] as number[]]));
      // In short turns, and each first as often, so that whatever else the machine does falls on both.
      for (const round of range(UNCOUNTED_ROUNDS + ROUNDS)) {
        for (const world of round % 2 ? [today, before] : [before, today])
          costs.get(world)?.push(await world.microsecondsEach(lap));
      }
      // The collector and the compiler work in bursts, and the cheaper turns are those without one.
      const [now = 0, then = 0] = [...costs.values()].map((each) => percentile(each.slice(UNCOUNTED_ROUNDS), 25));
      const value = now / then;
      yield { label: `${name}: CPU, against before`, value, unit: "times", target: { most: 1.1 } };
      const most = Math.ceil(1.05 * before.kibibytes());
      yield { label: `${name}: the player's Lua memory`, value: today.kibibytes(), unit: "KiB", target: { most } };
      yield { label: `${name}: the same before`, value: before.kibibytes(), unit: "KiB" };
    }
    await Promise.all([today.close(), before.close()]);
  },
};
