// Game-like programs in a room, against the same files under the real `lua5.3`.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";

/** Each file gives a function that plays one round, and returns a number by which the two runs are compared. */
const PROGRAMS = fileURLToPath(new URL("../../bench/lua", import.meta.url));
const WORLD_SCRIPTS = fileURLToPath(new URL("../../world-scripts", import.meta.url));

const ROUNDS = 15;
const WARM_UPS = 2;
const SAMPLES = 5;

const roomFor = (name: string): string => `
  function play()
    local round, result = require("lib/${name}")
    for _ = 1, ${ROUNDS} do result = round() yield() end
    return result
  end`;

function playInLua(name: string): { ms: number; result: string } {
  const input = `
    package.path = [[${WORLD_SCRIPTS}?.lua]]
    local round, result = dofile([[${join(PROGRAMS, name)}.lua]])
    local start = os.clock()
    for _ = 1, ${ROUNDS} do result = round() end
    io.write(1000 * (os.clock() - start), " ", result)`;
  const [ms, result = ""] = execFileSync("lua5.3", ["-"], { input, encoding: "utf8" }).split(" ");
  return { ms: Number(ms), result };
}

async function ratioOf(server: Server, admin: Player, name: string): Promise<number> {
  const real = playInLua(name);
  const ms = await server.cpuMsDuring(async () => {
    const [, result] = await admin.ask(`evalin /games/${name} play()`, /=> (\S+)\s/);
    if (result !== real.result) throw new Error(`${name} gave ${result}, and ${real.result} under lua5.3`);
  });
  return ms / real.ms;
}

export const lua: Benchmark = {
  name: "lua",
  about: "the CPU of game-like programs in a room, against lua5.3 (apt-get install lua5.3)",
  async *run(): AsyncIterable<Figure> {
    const names = readdirSync(PROGRAMS).map((file) => basename(file, ".lua"));
    const scripts = names.flatMap((name) => [
      [`/games/${name}`, roomFor(name)],
      [`/games/lib/${name}`, readFileSync(join(PROGRAMS, `${name}.lua`), "utf8")],
    ]);
    const server = await Server.mummer(Object.fromEntries(scripts));
    const admin = await server.joinAsAdmin();
    // All are warmed before any is timed, so that none has the VM's code tuned to it alone.
    for (const _ of range(WARM_UPS)) for (const name of names) await ratioOf(server, admin, name);
    let product = 1;
    for (const name of names) {
      const ratios: number[] = [];
      for (const _ of range(SAMPLES)) ratios.push(await ratioOf(server, admin, name));
      const value = percentile(ratios, 50);
      product *= value;
      yield { label: `${name}, against lua5.3`, value, unit: "times", target: { most: 8 } };
    }
    await server.stop();
    yield { label: "geometric mean", value: product ** (1 / names.length), unit: "times", target: { most: 4 } };
  },
};
