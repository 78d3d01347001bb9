// How much of a game tick it takes for many NPCs to act on each.

import { setTimeout as delay } from "node:timers/promises";
import { type Benchmark, type Figure, percentile, range, written } from "./benchmark.ts";
import { ROOM } from "./folder.ts";
import { Server } from "./server.ts";

const ROOMS = 1000;
const PER_ROOM = 10;
const TICK_MS = 640;
const UNCOUNTED_TICKS = 5;
const TICKS = 15;

/** Each changes its `state`, so each is saved on every tick, and speaks. */
const NPC = `
  set_name("sentry")
  every_ticks(1, "pace")
  function pace()
    state.paces = (state.paces or 0) + 1
    emit("A sentry paces " .. (state.paces % 2 == 0 and "up." or "down."))
  end
  function exports.paces() return state.paces or 0 end`;

const ALL_PACES = `local sum = 0 for n = 0, ${ROOMS - 1} do
  for _, npc in ipairs(find("/town/room" .. n):contents()) do sum = sum + call(npc, "paces") end
end return sum`;

export const ticks: Benchmark = {
  name: "ticks",
  about: `${written(ROOMS * PER_ROOM)} NPCs that change their state and speak on every tick of ${TICK_MS} ms`,
  async *run(): AsyncIterable<Figure> {
    const post = `${ROOM} add_object("npcs/sentry", {count = ${PER_ROOM}})`;
    const server = await Server.mummer({
      "/town/npcs/sentry": NPC,
      "/town/gate": ROOM,
      ...Object.fromEntries(range(ROOMS).map((n) => [`/town/room${n}`, post])),
    });
    const admin = await server.joinAsAdmin();
    // Areas tick only while someone is in them.
    const visit = async <T>(stay: () => Promise<T>): Promise<T> => {
      await admin.ask("goto /town/gate", /Exits:/);
      const result = await stay();
      await admin.ask("recall", /Exits:/);
      await delay(TICK_MS);
      return result;
    };
    await visit(() => delay(UNCOUNTED_TICKS * TICK_MS));
    const pacesBefore = await admin.evaluate(ALL_PACES);
    const cpuMs = await server.cpuMsDuring(() => visit(() => delay((TICKS + 0.1) * TICK_MS)));
    const pacesEach = ((await admin.evaluate(ALL_PACES)) - pacesBefore) / (ROOMS * PER_ROOM);
    const looks = await visit(() => admin.lookDuring(delay(UNCOUNTED_TICKS * TICK_MS)));
    yield { label: `acts of each NPC in ${TICKS} ticks`, value: pacesEach, unit: "", target: { least: TICKS } };
    yield { label: "CPU for all to act once", value: cpuMs / pacesEach, unit: "ms", target: { most: TICK_MS / 2 } };
    yield { label: "a look meanwhile, p99", value: percentile(looks, 99), unit: "ms" };
    await server.stop();
  },
};
